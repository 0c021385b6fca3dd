from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.admin.base import LeagueFilter, LeagueRowsAdmin, links
from league.forms.office.leagues import YOUTH_HELP
from league.models import League, LeagueNight, Role, Team, User
from league.services.office.records import edit_league
from league.views.access import actor_of

_DETAILS = ("name", "start_time", "hidden", "youth")


class LeagueDetailsForm(forms.ModelForm):  # type: ignore[type-arg]  # generic only in the stubs
    start_time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    class Meta:
        help_texts = {"hidden": "Only staff who are signed in can see its pages.", "youth": YOUTH_HELP}


@admin.register(League)
class LeagueAdmin(LeagueRowsAdmin):
    league_path = "pk"
    form = LeagueDetailsForm
    list_display = ("name", "start_time", "hidden", "pages")
    list_filter = ("hidden",)
    search_fields = ("name",)
    autocomplete_fields = ("secretaries",)
    readonly_fields = ("association", "slug", "pages")

    @admin.display(description="Certification number")
    def association(self, league: League) -> str:
        number = league.certification.number if league.is_certified else ""
        return links((number or "Add one, to keep association cards", reverse("certification", args=[league.slug])))

    @admin.display(description="Go to")
    def pages(self, league: League) -> str:
        tabs = {"Overview": "league", "Teams": "teams", "Schedule": "schedule", "Rules": "rules"}
        own = ((label, reverse(f"office-{name}", args=[league.slug])) for label, name in tabs.items())
        return links(*own, ("Public pages", league.get_absolute_url()))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*_DETAILS, *["secretaries"] * actor_of(request).is_manager, "association", "slug", "pages"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "secretaries":  # without the pop-up for a new account
            secretaries = User.objects.exclude(role=Role.DESK)
            field = self.formfield_for_manytomany(db_field, request, queryset=secretaries, **options)
            assert field
            field.help_text = "Type an account's name. They can run this league, and see no other in the admin."
            return field
        return super().formfield_for_dbfield(db_field, request, **options)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_delete_permission = has_change_permission

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect("office-new-league")

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect("office-delete", self.found(request, object_id).slug)

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        edit_league(actor_of(request), obj, {name: form.cleaned_data[name] for name in _DETAILS})

    def response_post_save_change(self, request: HttpRequest, obj: League) -> Any:
        return redirect("office-league", obj.slug)


@admin.register(Team)
class TeamAdmin(LeagueRowsAdmin):
    about = "Teams join, withdraw and change their rosters on their league's Teams page, where each step is previewed."
    list_display = ("name", "number", "in_league", "first_week", "last_week", "pages")
    fields = readonly_fields = list_display
    list_filter = (LeagueFilter,)
    list_select_related = ("league",)
    search_fields = ("name", "league__name")

    @admin.display(description="League", ordering="league__name")
    def in_league(self, team: Team) -> str:
        return links((team.league, reverse("office-teams", args=[team.league.slug])))

    @admin.display(description="Change")
    def pages(self, team: Team) -> str:
        steps = {"Roster": "roster", "Rename": "team", "Withdraw": "withdraw", "Replace": "replace"}
        return links(
            *((label, reverse(f"office-{name}", args=[team.league.slug, team.number])) for label, name in steps.items())
        )

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        team = self.found(request, object_id)
        return redirect("office-remove-team", team.league.slug, team.number)


@admin.register(LeagueNight)
class LeagueNightAdmin(LeagueRowsAdmin):
    about = "Dates and matches are changed on a league's Schedule page, where each step is previewed."
    list_display = ("night", "date", "kind", "cancelled", "pages")
    fields = readonly_fields = list_display
    list_filter = (LeagueFilter, "kind", "cancelled")
    list_select_related = ("league",)
    search_fields = ("league__name",)

    @admin.display(ordering="week")
    def night(self, night: LeagueNight) -> str:
        return str(night)

    @admin.display(description="Go to")
    def pages(self, night: LeagueNight) -> str:
        pages = {"Change": "office-week", "Desk": "desk-night", "Public page": "week"}
        return links(*((label, reverse(name, args=[night.league.slug, night.week])) for label, name in pages.items()))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        night = self.found(request, object_id)
        return redirect("office-remove-week", night.league.slug, night.week)
