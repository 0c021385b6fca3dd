"""The list of leagues, a league's overview, and starting one."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Count, DateField, Max, Min, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.forms.office.base import OfficeForm
from league.forms.office.leagues import NewLeagueForm, NextSeasonForm
from league.models import League, LeagueNight
from league.queries.clock import today
from league.queries.office import tasks
from league.queries.planning import has_begun, week_in_hand
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.services.leagues import delete_league, start_league, start_next_season
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.office.steps import page, show_refusal, step

# A date for each day of the week that a league bowls on, its usual day first.
_nights_by_weekday = (
    LeagueNight.objects.filter(league=OuterRef("pk"))
    .values("date__week_day")
    .annotate(nights=Count("id"), first=Min("date"))
    .order_by("-nights")
    .values("first")
)


@office_page
def index(request: HttpRequest) -> HttpResponse:
    bowled = Q(nights__cancelled=False)
    leagues = (
        actor_of(request)
        .run_leagues()
        .annotate(
            weeks=Count("nights", filter=bowled),
            usual_night=Subquery(_nights_by_weekday[:1], DateField()),
            last_night=Max("nights__date", filter=bowled),
            next_night=Min("nights__date", filter=bowled & Q(nights__date__gte=today())),
        )
    )
    finished = [league for league in leagues.order_by("-last_night") if league.weeks and not league.next_night]
    current = [league for league in leagues.order_by("next_night", "name") if league not in finished]
    groups = [("This season", current), ("Finished seasons", finished)]
    return render(
        request, "office/index.html", {"title": "Leagues", "tab": "leagues", "groups": groups, "any": leagues}
    )


@office_page
def overview(request: HttpRequest, league: League) -> HttpResponse:
    season = season_of(league)
    return page(
        request,
        league,
        "league",
        league.name,
        night=season.nights.get(week_in_hand(season)),
        season=season,
        tasks=tasks(actor_of(request), league, season),
        position=Position(PublicLeague(league)),
    )


@office_page
def new_league(request: HttpRequest) -> HttpResponse:
    form = NewLeagueForm(request)
    return _start(
        request,
        form,
        lambda: start_league(form.actor, form.plan, form.rules, form.cleaned_data["team_names"]),
        title="New league",
        tab="leagues",
        intro="This makes the teams, the nights and the lane schedule. Bowlers come next.",
    )


@office_page
def next_season(request: HttpRequest, league: League) -> HttpResponse:
    form, season = NextSeasonForm(request, league), season_of(league)
    unfinished = any(not match.settled for match in season.matches)
    return _start(
        request,
        form,
        lambda: start_next_season(form.actor, league, form.plan),
        league=league,
        title="Start next season",
        tab="league",
        intro="The rules, teams and rosters are copied, and final averages become entering averages. "
        "This season stays as it is, at its own address.",
        warnings=["This season still has matches to bowl, so today's averages are the ones copied."] * unfinished,
    )


def _start(request: HttpRequest, form: OfficeForm, start: Callable[[], League], **context: object) -> HttpResponse:
    if form.is_valid():
        try:
            league = start()
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, f"{league} is ready, with its teams and schedule.")
            return redirect("office-league", league.slug)
    return render(request, "office/step.html", {"form": form, "submit": "Start the league", "back": "../"} | context)


@office_page
def delete(request: HttpRequest, league: League) -> HttpResponse:
    begun = has_begun(league)
    return step(
        request,
        league,
        "league",
        f"Delete {league}",
        OfficeForm(request),
        lambda why: delete_league(actor_of(request), league),
        done="/admin/",
        preview=False,
        intro="Its teams, rosters, schedule and history go with it. This cannot be undone." * (not begun),
        warnings=["It holds scores, so it cannot be deleted. Hide it from the public instead, under Details."] * begun,
        submit="Delete it",
        blocked=begun,
    )
