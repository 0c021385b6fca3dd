"""The list of leagues, a league's overview, and starting one."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from league.forms.office.base import OfficeForm
from league.forms.office.leagues import NewLeagueForm, TickOffForm
from league.forms.office.next_season import NextSeasonForm
from league.forms.refusals import show_refusal
from league.models import League
from league.queries.clock import today
from league.queries.current import league_cards, past_leagues
from league.queries.house.figures import House
from league.queries.house.lanes import WeekOfLanes
from league.queries.office.new_names import names_to_check
from league.queries.office.planning import has_begun
from league.queries.office.tasks import closed_weeks_changed, tasks
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.rules.season.titles import champion
from league.services.desk.late_scores import dismiss
from league.services.office.leagues import delete_league, start_league, start_next_season
from league.services.office.new_names import confirm_name
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.office.steps import page, step
from league.views.office.this_week import checklist_context


@office_page
def index(request: HttpRequest) -> HttpResponse:
    """A secretary's leagues, or for a manager, the figures of the whole house."""
    actor = actor_of(request)
    leagues = actor.run_leagues()
    current = league_cards(leagues)
    context: dict[str, object] = {"title": "Leagues", "tab": "leagues"}
    context |= {"current": current, "past": past_leagues(leagues)}
    if actor.is_manager:
        context |= {"house": House(current), "week": WeekOfLanes(today())}
    return render(request, "office/index.html", context)


@office_page
def overview(request: HttpRequest, league: League) -> HttpResponse:
    if request.method == "POST":
        _tick_off(request, league)
        return redirect(request.get_full_path())
    public = PublicLeague(league)
    season = public.season
    checklist = checklist_context(request, public)
    checklist_week = checklist["round"].week if checklist["round"] else None
    return page(
        request,
        league,
        "league",
        league.name,
        champion=champion(season),
        new_names=names_to_check(league),
        changed=closed_weeks_changed(league, season),
        season=season,
        has_bonus=any(rules.has_bonus_points for rules in season.rules.variants),
        tasks=tasks(actor_of(request), league, season, checklist_week),
        position=Position(public),
        **checklist,
    )


def _tick_off(request: HttpRequest, league: League) -> None:
    """The secretary has seen one of the overview's notices."""
    form = TickOffForm(request)
    if not form.is_valid():
        raise Refused("That notice could not be found. Open the overview again.")
    if form.cleaned_data["seen"]:
        dismiss(form.actor, league, form.cleaned_data["seen"])
    for entry in league.entries.filter(pk=form.cleaned_data["checked"] or 0):
        confirm_name(form.actor, entry)


@office_page
def new_league(request: HttpRequest) -> HttpResponse:
    form = NewLeagueForm(request)

    def start() -> League:
        data = form.cleaned_data
        return start_league(form.actor, form.plan, form.rules, data["team_names"], data["divisions"])

    return _start(
        request,
        form,
        start,
        title="New league",
        tab="leagues",
        intro=format_html(
            "This makes the teams, the nights and the lane schedule. Bowlers come next. "
            'Has its season begun in BLS? <a href="{}">Move in from a standing sheet</a> instead.',
            reverse("move-in-new"),
        ),
    )


@office_page
def next_season(request: HttpRequest, league: League) -> HttpResponse:
    form, season = NextSeasonForm(request, league), season_of(league)
    entering = " ".join(said for key, said in league.rules.sentences().items() if key.startswith("entering."))
    change_rule = reverse("office-change-rules", args=[league.slug, "entering-averages"])
    warnings = []
    if league.next_seasons.exists():
        warnings.append("The next season has already been started. Going on makes a second league beside it.")
    if not season.calendar.season_over:
        warnings.append(
            "This season still has matches to bowl, so today's averages are the ones copied. "
            "The new season's Overview will offer to bring them up to date."
        )
    return _start(
        request,
        form,
        lambda: start_next_season(form.actor, league, form.plan, form.leaving),
        league=league,
        title="Start next season",
        tab="league",
        intro=f"The rules, teams and rosters are copied. {entering} This season stays as it is, at its own address.",
        links=[("Change where entering averages come from", change_rule)],
        warnings=warnings,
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
    refusal = "It holds scores, so it cannot be deleted. Hide it from the public instead, under Details."
    return step(
        request,
        league,
        "league",
        f"Delete {league}",
        OfficeForm(request),
        lambda why: delete_league(actor_of(request), league),
        done="/admin/",
        preview=False,
        intro="" if begun else "Its teams, rosters, schedule and history go with it. This cannot be undone.",
        warnings=[refusal] if begun else [],
        submit="Delete it",
        blocked=begun,
    )
