"""The admin site's list of people, across leagues and seasons."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from league.admin.base import LeagueFilter, OfficeAdmin, links
from league.models import Bowler, Entry
from league.models.people import CONTACT_DETAILS, contact_details
from league.rules.names import near_names
from league.rules.words import listed
from league.services.office.contacts import edit_contact, is_someone_elses
from league.services.office.records import delete_person, may_edit, must_be_in_no_league, save_person
from league.views.access import actor_of, own_address


class _LeaguesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]  # generic only in the stubs
    """A tick box for each of a person's entries, labelled with its league."""

    def label_from_instance(self, entry: Entry) -> str:
        own = [detail for detail in contact_details(entry).values() if detail]
        if entry.own_contact and own:
            return f"{entry.league} (now has {listed(own)})"
        return str(entry.league)


class BowlerForm(forms.ModelForm):  # type: ignore[type-arg]
    someone_new = forms.BooleanField(label="This is someone new, even if the name is like another", required=False)
    shared_with = _LeaguesField(
        Entry.objects.none(),
        label="Shared with",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="These leagues' secretaries see the details above. Any other sees only what it entered itself.",
    )

    is_for_a_secretary = False
    own_member_id = ""  # one that a secretary typed and another record holds: it is kept for their leagues alone

    class Meta:
        help_texts = {
            "name": "Each league prints its own spelling, which is changed on the bowler's page there.",
            "phone": "Contact details are never public.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields.get("shared_with")
        if self.instance.pk and isinstance(field, _LeaguesField):
            field.queryset = self.instance.entries.select_related("league").order_by("league__name")
            field.initial = self.instance.entries.filter(own_contact=False)

    def clean_member_id(self) -> str:
        typed: str = self.cleaned_data["member_id"]
        if self.is_for_a_secretary and is_someone_elses(typed, self.instance):
            self.own_member_id = typed
            return str(self.instance.member_id)
        return typed

    def clean(self) -> None:
        super().clean()
        if self.instance.pk or "name" not in self.cleaned_data or self.cleaned_data["someone_new"]:
            return
        near = near_names(self.cleaned_data["name"], Bowler.objects.values_list("name", flat=True))
        if near:
            self.add_error("name", f"Already here: {listed(near)}. If this is someone else, check the box below.")


@admin.register(Bowler)
class BowlerAdmin(OfficeAdmin):
    about = (
        "People, across leagues and seasons. A bowler joins a league on that league's Bowlers page. "
        "If another league holds someone's record, a secretary finds them only there."
    )
    league_path = "entries__league"
    form = BowlerForm
    list_display = ("name", "member_id", "email", "phone", "leagues")
    list_filter = (LeagueFilter,)
    search_fields = ("name", "member_id", "email", "phone")
    search_help_text = "A name, member ID, email or phone number."
    readonly_fields = ("leagues",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bowler]:
        """A secretary's list, and so their search, holds only the records that one of their leagues may see."""
        actor = actor_of(request)
        entries = Entry.objects.filter(league__in=actor.run_leagues())
        people = Bowler.objects.prefetch_related(
            Prefetch("entries", entries.select_related("league"), to_attr="visible_entries")
        )
        if actor.is_manager:
            return people
        return people.filter(pk__in=entries.filter(own_contact=False).values("bowler"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fields = ["name", *CONTACT_DETAILS]
        if obj is None:
            return [*fields, "someone_new"]
        if actor_of(request).is_manager and obj.entries.exists():
            fields.append("shared_with")
        return [*fields, "leagues"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if "shared_with" not in self.get_fields(request, obj):
            form.base_fields.pop("shared_with", None)
        form.is_for_a_secretary = not actor_of(request).is_manager  # type: ignore[attr-defined]  # a BowlerForm
        return form

    def leagues(self, person: Any) -> str:
        pages = [
            (entry.league, reverse("office-bowler", args=[entry.league.slug, entry.pk]))
            for entry in person.visible_entries
        ]
        return links(*pages)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return actor_of(request).is_manager

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_edit(actor_of(request), obj) if obj else request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_manager

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        if not self.has_change_permission(request, options.get("obj")):
            context["about"] = (
                "Other leagues see these details too, so a manager changes them here. "
                "To change them for your league alone, open the bowler's page there."
            )
        return super().render_change_form(request, context, *args, **options)

    def save_model(self, request: HttpRequest, obj: Bowler, form: Any, change: bool) -> None:
        actor = actor_of(request)
        save_person(actor, obj, form.cleaned_data.get("shared_with"))
        if form.own_member_id:
            for entry in obj.entries.filter(own_contact=False):
                for warning in edit_contact(actor, entry, {"member_id": form.own_member_id}):
                    messages.warning(request, warning)

    def response_post_save_change(self, request: HttpRequest, obj: Bowler) -> HttpResponseRedirect:
        back = own_address(request.GET.get("next", ""))
        return HttpResponseRedirect(back) if back else super().response_post_save_change(request, obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if self.has_delete_permission(request):
            must_be_in_no_league(self.found(request, object_id))
        return super().delete_view(request, object_id)

    def delete_model(self, request: HttpRequest, obj: Bowler) -> None:
        delete_person(actor_of(request), obj)
