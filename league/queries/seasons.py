"""A league's rows as facts, and the season worked out from them."""

from functools import cache
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from league.models import Adjustment, Entry, Game, League, Match, Place, Rerate, Series
from league.queries import topics
from league.queries.cache import StampedCache
from league.queries.clock import today
from league.rules.facts import (
    HIGHS,
    AdjustmentFact,
    EntryFact,
    GameFact,
    Kind,
    MatchFact,
    NightFact,
    PlaceFact,
    RerateFact,
    SeasonFacts,
    SeriesFact,
    TeamFact,
)
from league.rules.season.results import Season
from league.rules.short_names import NameShortener, short_name, shorten_names

_seasons = StampedCache(24)  # a page for the whole house may need twenty at once
_entry_values = attrgetter(*EntryFact.__dataclass_fields__)
_HIGH_FIELDS = [f"high_{name}" for name in HIGHS]


def season_of(league: League, *, short_names: bool = False) -> Season:
    """The same number of queries whatever the league's size, and none while its stamp stands.

    With `short_names` it is the season as the public sees a youth league.
    """

    key = (today(), short_names)

    def work_out() -> Season:
        earlier: Season | None = _seasons.latest(league, key)
        return Season(season_facts(league, earlier.facts if earlier else None, short_names=short_names), earlier)

    return _seasons.get(league, key, work_out)


def season_facts(league: League, earlier: SeasonFacts | None = None, *, short_names: bool = False) -> SeasonFacts:
    """Matches and entries that are as they were `earlier` are the same objects, and their scores are not read again."""
    # Each query may see a later write than the one before, and the cache then loads again. Until it does, versions
    # are read before what they cover, and a row whose parent is missing is dropped.
    nights = {night.week: night.fact for night in league.nights.all()}
    matches = _matches(league, nights, {match.id: match for match in earlier.matches} if earlier else {})
    entries = entry_facts(Entry.objects.filter(league=league))
    full_names = [entry.name for entry in entries.values()]
    for entry in entries.values() if short_names else ():
        entry.name = short_name(entry.name)
    for pk, entry in earlier.entries.items() if earlier else ():
        if pk in entries and _entry_values(entries[pk]) == _entry_values(entry):
            entries[pk] = entry
    places = Place.objects.filter(team__league=league).order_by("id")
    adjustments = Adjustment.objects.filter(team__league=league).order_by("week", "id")
    facts = SeasonFacts(
        league.rules,
        places=[PlaceFact(*row) for row in places.values_list("entry", "team", "position", "first_week", "last_week")],
        adjustments=[AdjustmentFact(*row) for row in adjustments.values_list("team", "week", "won", "lost", "reason")],
        teams=_teams(league),
        entries=entries,
        nights=nights,
        matches=matches,
        today=today(),
        move_rulings=league.move_rulings,
    )
    if short_names:
        shorten_names(facts, NameShortener(full_names))
    return facts


def _matches(league: League, nights: dict[int, NightFact], earlier: dict[int, MatchFact]) -> list[MatchFact]:
    rows = (
        Match.objects.filter(night__league=league, night__week__in=list(nights))
        .annotate(version=topics.match_version())
        .order_by("night__week", "lane")
        .values_list(
            "id",
            "night__week",
            "lane",
            "date",
            "odd_team",
            "even_team",
            "final",
            "postponed",
            "forfeited_by",
            "version",
        )
    )
    matches, unread = [], {}
    for pk, week, lane, date, odd, even, final, postponed, forfeited_by, written in rows:
        head = (pk, week, lane, date or nights[week].date, (odd, even), final, postponed, forfeited_by)
        match = earlier.get(pk)
        if not (written and match and match.version == (written, head)):
            match = unread[pk] = MatchFact(*head, version=(written, head))
        matches.append(match)
    _read_series(unread)
    return matches


def _read_series(matches: dict[int, MatchFact]) -> None:
    series = {}
    rows = Series.objects.filter(match__in=list(matches)).order_by("id")
    fields = ("date", "average_override", "handicap_override", "guest", "absentee", "turns", "sitting")
    for match_id, pk, entry_id, side, position, postponed_from, *rest in rows.values_list(
        "match", "id", "entry", "side", "position", "postponed_from", *fields
    ):
        date, average, handicap, guest, absentee, turns, sitting = rest
        match = matches[match_id]
        day = date or match.date
        series[pk] = SeriesFact(
            pk, entry_id, side, position, day, average, handicap, guest, {}, absentee, turns, sitting, postponed_from
        )
        match.series.append(series[pk])
    games = Game.objects.filter(series__match__in=list(matches)).order_by("number")
    for series_id, number, kind, total, missed in games.values_list(
        "series_id", "number", "kind", "total", "frames_missed"
    ):
        if series_id in series:
            series[series_id].games[number] = _game(kind, total, missed)


@cache  # a season's thousands of games have a few hundred different values
def _game(kind: str, total: int | None, frames_missed: int) -> GameFact:
    return GameFact(Kind(kind), total, frames_missed)


def entry_facts(entries: QuerySet[Entry]) -> dict[int, EntryFact]:
    fields = [name for name in EntryFact.__dataclass_fields__ if name not in ("carry_highs", "rerates")]
    facts = {
        row["id"]: EntryFact(**{name: row[name] for name in fields}, carry_highs=_highs(row))
        for row in entries.order_by("name").values(*fields, *_HIGH_FIELDS)
    }
    rerates = Rerate.objects.filter(entry__in=entries).order_by("first_week", "id")
    for entry_id, *values in rerates.values_list("entry_id", *RerateFact._fields):
        if entry_id in facts:
            facts[entry_id].rerates.append(RerateFact(*values))
    return facts


def _teams(league: League) -> dict[int, TeamFact]:
    fields = [name for name in TeamFact.__dataclass_fields__ if name != "carry_highs"]
    return {
        row["id"]: TeamFact(**{name: row[name] for name in fields}, carry_highs=_highs(row))
        for row in league.teams.values(*fields, *_HIGH_FIELDS)
    }


def _highs(row: dict[str, Any]) -> dict[str, int]:
    return {name: pins for name in HIGHS if (pins := row[f"high_{name}"]) is not None}
