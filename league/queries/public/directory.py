"""Finding a league, a team or a bowler."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery

from league.models import Entry, League, Match, Team
from league.queries.access import PUBLIC
from league.queries.cache import StampedCache
from league.queries.clock import today
from league.queries.current import RECENT
from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import Bracket, bracket_of
from league.queries.public.standings import Position
from league.queries.tables import Link
from league.rules.names import name_key, near_names
from league.rules.season.standings import Standings
from league.rules.season.team_records import Standing
from league.rules.season.titles import champion
from league.rules.short_names import NameShortener, short_name
from league.rules.words import plain

Named = TypeVar("Named", Team, Entry)
MOST_FOUND = 100
MOST_CHAMPIONS = 20  # each needs its whole season worked out, and a center gains finished ones every year
_leaders = StampedCache(256)


class Leaders(NamedTuple):
    """The top of a league's table."""

    week: int
    segment: str  # which part of a split season the table is for
    teams: list[tuple[str, Link | str, str]]  # the place or division, name and points of each
    caveats: Sequence[str] = ()
    champion: Link | str = ""

    @property
    def summary(self) -> str:
        teams = ", ".join(f"{name} {merit}" for _, name, merit in self.teams)
        if not teams:
            return ""
        said = [f"{self.champion} won the league."] if self.champion else []
        said.append(f"After week {self.week}: {teams}.")
        return " ".join(said + [f"{caveat}." for caveat in self.caveats])


class Listing(NamedTuple):
    league: League
    last: datetime.date | None  # its last night or make-up

    @property
    def current(self) -> bool:
        return self.last is None or self.last + RECENT >= today()

    @property
    def leaders(self) -> Leaders:
        return leaders_of(self.league)

    @property
    def next(self) -> datetime.date | None:
        return _leaders.get(self.league, ("next", today()), lambda: PublicLeague(self.league).fixtures.next_day())

    @property
    def has_ended(self) -> bool:
        """Whether its last day is past. With none to come before then, its matches are waiting for dates."""
        return self.last is not None and self.last < today()


class Finished(NamedTuple):
    """A season that is over, as the home page lists it."""

    listing: Listing
    champion: Link | str  # empty if it has none, or is too far back


def finished_seasons(leagues: list[Listing]) -> list[Finished]:
    """Those that are no longer current, the latest first."""
    past = [listing for listing in leagues if not listing.current]
    past.sort(key=lambda listing: str(listing.last), reverse=True)
    latest = [Finished(listing, champion_of(listing.league)) for listing in past[:MOST_CHAMPIONS]]
    earlier = [Finished(listing, "") for listing in past[MOST_CHAMPIONS:]]
    return latest + earlier


def champion_of(league: League) -> Link | str:
    """The team that won a finished season. It is kept from day to day, since the date no longer matters to it."""
    return _leaders.get(league, "champion", lambda: _champion(PublicLeague(league)))


def _champion(public: PublicLeague) -> Link | str:
    winner = champion(public.season)
    return public.team(winner.id) if winner else ""


def leaders_of(league: League) -> Leaders:
    def read() -> Leaders:
        public = PublicLeague(league)
        position, bracket = Position(public), bracket_of(public)
        if bracket and bracket.places:
            return _finalists(bracket)
        by_share = league.rules.rank_by == "percentage"
        teams = [
            (label, public.team(row.team.id), f"{row.percentage}%" if by_share else plain(row.points_in_all))
            for label, row in (_top(position.standings) if position.week else [])
        ]
        segment = public.segment_name(position.segment) if public.segments > 1 else ""
        return Leaders(position.week, segment, teams, position.waits_for, _champion(public))

    return _leaders.get(league, today(), read)


def _finalists(bracket: Bracket) -> Leaders:
    """Once playoffs are over, they and not the table say who came first."""
    public = bracket.public
    first_two = zip(bracket.places, ("Champions", "Runners-up"), strict=False)
    teams = [(str(each.place), public.team(each.team.id), title) for each, title in first_two]
    return Leaders(public.season.playoff_nights[-1].week, "", teams)


def _top(table: Standings) -> list[tuple[str, Standing]]:
    """The first three teams, or the leader of each division."""
    if len(table.divisions) > 1:
        return [(name or "No division", division.rows[0]) for name, division in table.divisions.items()]
    return [(str(row.place), row) for row in table.rows[:3]]


def listings(leagues: QuerySet[League]) -> list[Listing]:
    make_ups = Match.objects.filter(night__league=OuterRef("pk"), night__cancelled=False, date__isnull=False)
    with_days = leagues.annotate(
        last_night=Max("nights__date", filter=Q(nights__cancelled=False)),
        last_make_up=Subquery(make_ups.order_by("-date").values("date")[:1]),
    )
    found = []
    for league in with_days.order_by("name"):
        days = filter(None, [league.last_night, league.last_make_up])
        found.append(Listing(league, max(days, default=None)))
    return found


def work_out_listings() -> None:
    """Work out what the home page says of each league, so that its first visitor waits for no season."""
    leagues = listings(PUBLIC.visible_leagues())
    finished_seasons(leagues)  # first, so that the seasons still cached afterward are the current ones
    for listing in leagues:
        if listing.current:
            leaders_of(listing.league)


class Found(NamedTuple):
    teams: list[Team]
    bowlers: list[Entry]
    near: bool  # nothing has that name, so these are near spellings
    more: bool  # than are shown


def find(leagues: QuerySet[League], query: str, named_in_full: QuerySet[League] | None = None) -> Found:
    """Those whose names hold every word, whatever the case or accents. Failing that, near spellings.

    A youth league is searched by the names that the public sees, unless it is among those `named_in_full`.
    """
    words = name_key(query).split()
    if not words:
        return Found([], [], near=True, more=False)
    youth = leagues.filter(youth=True).exclude(pk__in=League.objects.none() if named_in_full is None else named_in_full)
    young_teams, young_entries = _with_short_names(youth)
    others = leagues.exclude(pk__in=youth)
    teams, entries = Team.objects.filter(league__in=others), Entry.objects.filter(league__in=others)
    names = {*teams.values_list("name", flat=True), *entries.values_list("name", flat=True)}
    names |= {team.name for team in young_teams} | {entry.name for entry in young_entries}
    matching = sorted(name for name in names if all(word in name_key(name) for word in words))
    chosen = matching[: MOST_FOUND + 1] or near_names(query, sorted(names))
    found_teams = _in_order([*teams.filter(name__in=chosen).select_related("league"), *young_teams], chosen)
    bowlers = _in_order([*entries.filter(name__in=chosen).select_related("league"), *young_entries], chosen)
    more = max(len(matching), len(found_teams), len(bowlers)) > MOST_FOUND
    return Found(found_teams[:MOST_FOUND], bowlers[:MOST_FOUND], not matching, more)


def _with_short_names(leagues: QuerySet[League]) -> tuple[list[Team], list[Entry]]:
    teams: list[Team] = []
    entries: list[Entry] = []
    for league in leagues.prefetch_related("teams", "entries"):
        shorten = NameShortener(entry.name for entry in league.entries.all())
        for team in league.teams.all():
            team.name = shorten(team.name)
            teams.append(team)
        for entry in league.entries.all():
            entry.name = short_name(entry.name)
            entries.append(entry)
    return teams, entries


def _in_order(rows: list[Named], chosen: list[str]) -> list[Named]:
    """Those with a chosen name: by name, and then the latest league first."""
    return sorted((row for row in rows if row.name in chosen), key=lambda row: (row.name, -row.league_id))
