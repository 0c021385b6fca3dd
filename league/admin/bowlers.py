from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.admin.base import LeagueFilter, OfficeAdmin, links
from league.models import Bowler, Entry
from league.rules.names import near_names
from league.rules.words import listed
from league.services.records import delete_person, may_edit, must_be_in_no_league, save_person
from league.views.access import actor_of


class BowlerForm(forms.ModelForm):  # type: ignore[type-arg]  # generic only in the stubs
    someone_new = forms.BooleanField(label="This is someone new, even if the name is like another", required=False)

    class Meta:
        help_texts = {
            "name": "Each league prints its own spelling, which is changed on the bowler's page there.",
            "phone": "Contact details are never public.",
        }

    def clean(self) -> None:
        super().clean()
        if self.instance.pk is None and "name" in self.cleaned_data and not self.cleaned_data["someone_new"]:
            known = Bowler.objects.values_list("name", flat=True)
            if near := near_names(self.cleaned_data["name"], known):
                self.add_error("name", f"Already here: {listed(near)}. If this is someone else, tick the box below.")


@admin.register(Bowler)
class BowlerAdmin(OfficeAdmin):
    about = "People, across leagues and seasons. A bowler joins a league on that league's Bowlers page."
    league_path = "entries__league"
    form = BowlerForm
    list_display = ("name", "member_id", "email", "phone", "leagues")
    list_filter = (LeagueFilter,)
    search_fields = ("name", "member_id", "email", "phone")
    search_help_text = "A name, member ID, email or phone number."
    readonly_fields = ("leagues",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bowler]:
        actor = actor_of(request)
        own = Entry.objects.filter(league__in=actor.run_leagues())
        people = Bowler.objects.prefetch_related(Prefetch("entries", own.select_related("league"), "shown"))
        return people if actor.is_manager else people.filter(pk__in=own.values("bowler"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name", "member_id", "email", "phone", "leagues" if obj else "someone_new"]

    def leagues(self, person: Any) -> str:
        return links(
            *((entry.league, reverse("office-bowler", args=[entry.league.slug, entry.pk])) for entry in person.shown)
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return actor_of(request).is_manager

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_edit(actor_of(request), obj) if obj else request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_manager

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        if not self.has_change_permission(request, options.get("obj")):
            context["about"] = "This bowler is in other leagues too, so a manager changes these details."
        return super().render_change_form(request, context, *args, **options)

    def save_model(self, request: HttpRequest, obj: Bowler, form: Any, change: bool) -> None:
        save_person(actor_of(request), obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if self.has_delete_permission(request):
            must_be_in_no_league(self.found(request, object_id))
        return super().delete_view(request, object_id)

    def delete_model(self, request: HttpRequest, obj: Bowler) -> None:
        delete_person(actor_of(request), obj)
