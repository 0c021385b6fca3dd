"""Teams and bowlers: their own pages, and the lists that rank them."""

from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse

from league.exchange.calendars import CONTENT_TYPE, team_calendar
from league.queries.addresses import shared_address
from league.queries.public import bowlers, leaders, teams
from league.queries.public.glance import Glances
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.youth import is_named_in_full
from league.rules.facts import TeamFact
from league.rules.season.prizes import Prizes, games_needed
from league.views.access import actor_of
from league.views.downloads import download
from league.views.public.pages import league_page, member_ids, public_league, public_page


@public_page
def leader_lists(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    prizes = Prizes(public.season)
    groups, short = leaders.leaderboards(public, prizes), leaders.ineligible_table(public, prizes)
    return league_page(request, public, "leaders", groups=groups, short=short, needed=games_needed(public.season))


@public_page
def honours(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    table = leaders.honours_table(public, leaders.league_honours(public), member_ids(request, public))
    return league_page(request, public, "honours", honours=table, kinds=leaders.by_honour(table))


@public_page
def averages(request: HttpRequest, slug: str) -> HttpResponse:
    public = public_league(request, slug)
    return league_page(request, public, "bowlers", bowlers=bowlers.bowlers_table(public))


@public_page
def bowler(request: HttpRequest, slug: str, entry_id: int) -> HttpResponse:
    public = public_league(request, slug)
    if entry_id not in public.season.entries:
        raise Http404
    own = bowlers.BowlerSeason(public, public.season.entries[entry_id])
    glance = Glances(public).of_bowler(own.entry)
    table = leaders.honours_table(public, leaders.bowler_honours(public, entry_id))
    table.columns = [column for column in table.columns if column.key != "bowler"]
    visible = actor_of(request).visible_leagues()
    # "This is me" opens the person's own page, which would give a junior's surname from their adult league.
    hides_person = public.league.youth and is_named_in_full(visible, own.entry.bowler_id)
    return league_page(
        request,
        public,
        "bowler",
        own=own,
        glance=glance,
        share_summary=glance.summary,
        series=own.series_table(),
        chart=own.chart(),
        honours=table,
        elsewhere=own.elsewhere(visible.filter(youth=public.league.youth)),
        hides_person=hides_person,
    )


def _team(public: PublicLeague, number: int) -> TeamFact:
    for team in public.season.teams.values():
        if team.number == number:
            return team
    raise Http404


@public_page
def team(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    public = public_league(request, slug)
    team = _team(public, number)
    standing = next((row for row in Position(public).table().rows if row["team"] == number), None)
    results, schedule = teams.fixture_tables(public, team)
    roster, glance = teams.roster_table(public, team), Glances(public).of_team(team.id)
    return league_page(
        request,
        public,
        "team",
        team=team,
        shared_host=urlsplit(shared_address(request)).netloc,
        glance=glance,
        share_summary=glance.summary,
        standing=standing,
        next_night=public.name_of_night(public.fixtures.next_week_of_team(team.id)),
        roster=roster,
        results=results,
        schedule=schedule,
    )


@public_page
def calendar(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    public = public_league(request, slug)
    events = team_calendar(public, _team(public, number), f"{shared_address(request)}/")
    if "download" in request.GET:
        return download(events, CONTENT_TYPE, f"{slug}-team-{number}.ics")
    return HttpResponse(events, content_type=CONTENT_TYPE)
