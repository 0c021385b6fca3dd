"""The secretary's side of the playoffs."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, reverse

from league.forms.office.base import OfficeForm
from league.forms.office.playoffs import RoundForm, SetUpForm, TieForm
from league.models import League
from league.queries.office import playoffs as office
from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import bracket_of
from league.queries.seasons import season_of
from league.rules.playoffs.knockout import Knockout
from league.rules.playoffs.outcome import have_begun, playoffs_of
from league.rules.settings import MAX_WEEKS
from league.services.office import playoffs as service
from league.services.office.schedule import owed_before
from league.views.office.access import office_page
from league.views.office.steps import page, step


@office_page
def overview(request: HttpRequest, league: League) -> HttpResponse:
    public = PublicLeague(league, for_staff=True)
    bracket = bracket_of(public)
    if bracket is None:
        return page(request, league, "playoffs", "Playoffs", set_aside=public.season.playoff_nights)
    playoffs = bracket.playoffs
    return page(
        request,
        league,
        "playoffs",
        "Playoffs",
        bracket=bracket,
        steps=office.next_steps(league, playoffs),
        warnings=office.warnings(playoffs),
        rulings=[(tie, office.tie_address(league, tie)) for tie in playoffs.level_teams if tie.is_ordered],
        nights=office.night_rows(league, playoffs),
        have_begun=have_begun(public.season),
    )


@office_page
def set_up(request: HttpRequest, league: League) -> HttpResponse:
    season = season_of(league)
    if have_begun(season):
        return _too_late(request, league, "The playoffs have begun, so their seeds stand.")
    form = SetUpForm(request, league)
    return step(
        request,
        league,
        "playoffs" if season.has_playoffs else "schedule",
        "Change the playoffs" if playoffs_of(season) else "Set up playoffs",
        form,
        lambda why: service.set_up(form.actor, league, form.plan, why),
        done=reverse("office-playoffs", args=[league.slug]),
        intro="They decide the title and the place prizes. Their games count in averages, and not in the table.",
        warnings=owed_before(league, MAX_WEEKS + 1),
        beside=office.seeding_table(season),
    )


def _too_late(request: HttpRequest, league: League, reason: str) -> HttpResponse:
    """For a link or a form that the playoffs have moved on from."""
    messages.warning(request, f"Nothing was changed. {reason}")
    return redirect("office-playoffs", league.slug)


@office_page
def draw_round(request: HttpRequest, league: League, number: int) -> HttpResponse:
    knockout = playoffs_of(season_of(league))
    if not isinstance(knockout, Knockout):
        return _too_late(request, league, "This league has no knockout.")
    if not 1 <= number <= len(knockout.rounds):
        raise Http404
    wanted = knockout.rounds[number - 1]
    form = RoundForm(request, league, knockout, wanted)
    return step(
        request,
        league,
        "playoffs",
        f"Draw the {wanted.name.lower()}{' again' if wanted.is_drawn else ''}",
        form,
        lambda why: service.draw_round(form.actor, league, number, **form.cleaned_data, why=why),
        intro="The bracket says who meets whom, from the scores as they stand now.",
    )


@office_page
def settle_tie(request: HttpRequest, league: League, week: int, number: int) -> HttpResponse:
    playoffs = playoffs_of(season_of(league))
    ties = [each for each in playoffs.level_teams if each.week == week] if playoffs else []
    tie = next((each for each in ties if any(team.number == number for team in each.teams)), None)
    if tie is None:
        return _too_late(request, league, "Those teams are not waiting for a ruling.")
    form = TieForm(request, league, tie)
    return step(
        request,
        league,
        "playoffs",
        "Put tied teams in order" if tie.teams[2:] else "Name the winner",
        form,
        lambda why: service.order_level_teams(form.actor, league, week, form.order, why),
        intro=f"{office.describe_tie(tie)} Settle it as your by-laws say, such as by a ninth and tenth frame roll-off.",
    )


@office_page
def call_off(request: HttpRequest, league: League) -> HttpResponse:
    form = OfficeForm(request)
    return step(
        request,
        league,
        "playoffs",
        "Call off the playoffs",
        form,
        lambda why: service.call_off(form.actor, league, why),
        intro="Their nights leave the schedule, and the table decides the title.",
    )


_pages = [
    path("", overview, name="office-playoffs"),
    path("set-up/", set_up, name="office-set-up-playoffs"),
    path("rounds/<int:number>/", draw_round, name="office-playoff-round"),
    path("ties/<int:week>/<int:number>/", settle_tie, name="office-playoff-tie"),
    path("call-off/", call_off, name="office-call-off-playoffs"),
]
urlpatterns = [path("admin/leagues/<slug:slug>/playoffs/", include(_pages))]
