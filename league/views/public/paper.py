"""What a league posts and hands out: its rules, its schedule, and the sheets laid out for printing."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from league.queries.public import paper, teams, weeks
from league.queries.public.bowlers import bowlers_table
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.public.sweepers import sweeper_tables
from league.rules.facts import EXTRA_NIGHTS
from league.rules.wording import RulesInWords
from league.views.public.pages import league_page, member_ids, night_of, public_league, public_page


@public_page
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    wording = RulesInWords(public.rules, public.calendar.first_open_week, with_money=False)
    return league_page(request, public, "rules", wording=wording)


@public_page
def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    return league_page(
        request, public, "schedule", schedule=teams.schedule_table(public), teams=teams.teams_table(public)
    )


@public_page
def sheets(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    last = public.calendar.last_finished
    bowled = None if last is None or public.calendar.is_carried_in(last) else last
    return league_page(request, public, "print", bowled=bowled, coming=public.calendar.in_hand)


@public_page
def standing_sheet(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    public = public_league(request, slug)
    return league_page(request, public, "standing_sheet", **standing_sheet_context(public, week))


def standing_sheet_context(public: PublicLeague, week: int) -> dict[str, Any]:
    night, position, coming = night_of(public, week), Position(public, week), public.calendar.after(week)
    everyone, ranking = bowlers_table(public, week), sweeper_tables(public, week)[:1]
    has_games = any(match.fact.pins for match in public.season.by_week[week])
    return {
        "night": night,
        "day": public.fixtures.day_of_night(week),
        "note": public.rules.note_for(week),
        "is_latest": not public.calendar.is_before(week, public.calendar.last_finished),
        "position": position,
        "standings": position.table(),
        "results": ranking or [weeks.matches_table(public, week, "results")],
        "is_ranked": bool(ranking),
        "coming_day": coming and public.fixtures.day_of_night(coming),
        "make_ups": paper.make_ups(public, week),
        "coming_note": coming and public.night_note(coming),
        "lanes": coming and weeks.matches_table(public, coming, "lanes", scores=False),
        "highs": paper.high_scores(public, week),
        "everyone": everyone,
        "shows_next_average": paper.shows_next_average(everyone),
        "rosters": paper.rosters(public, week, everyone),
        "games_shown": public.season.rules_for(week).games_per_night if has_games else 0,
    }


@public_page
def recap_sheets(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    public = public_league(request, slug)
    return league_page(request, public, "recap_sheets", **recap_context(public, week))


def recap_context(public: PublicLeague, week: int) -> dict[str, Any]:
    night = night_of(public, week)
    matches = [fixture.expected for fixture in public.fixtures.in_week(week)]
    return {
        "night": night,
        "note": public.rules.note_for(week),
        "sheets": paper.recap_sheets(public, matches),
        "lineups": weeks.scores_table(public, matches),
    }


@public_page
def final_averages(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    ids, nights, begun = member_ids(request, public), public.season.nights, public.calendar.begun
    extras = [week for week in begun if nights[week].kind in EXTRA_NIGHTS]
    context = {
        "averages": paper.final_averages(public, ids),
        "with_ids": ids is not None,
        "dates": sorted(filter(None, map(public.fixtures.day_of_night, [*public.season.weeks, *extras]))),
        "has_extras": bool(extras),
    }
    return league_page(request, public, "final_averages", **context)
