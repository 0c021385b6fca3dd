"""A league's rows as facts, and the season worked out from them."""

from typing import Any

from django.db.models import QuerySet

from league.models import Adjustment, Entry, Game, League, Match, Place, Rerate, Series
from league.queries.cache import StampedCache
from league.rules.facts import (
    HIGHS,
    AdjustmentFact,
    EntryFact,
    GameFact,
    Kind,
    MatchFact,
    NightFact,
    NightKind,
    PlaceFact,
    RerateFact,
    SeasonFacts,
    SeriesFact,
    TeamFact,
)
from league.rules.season import Season

_seasons = StampedCache(12)
_HIGH_FIELDS = [f"high_{name}" for name in HIGHS]
_KINDS = {kind.value: kind for kind in Kind}


def season_of(league: League) -> Season:
    """The same number of queries whatever the league's size, and none while its stamp stands."""
    return _seasons.get(league, "season", lambda: Season(season_facts(league)))


def season_facts(league: League) -> SeasonFacts:
    # Each query may see a later write than the one before, and the cache then loads again. Until it does, children
    # are read before their parents, and one whose parent has gone is dropped.
    games = list(
        Game.objects.filter(series__match__night__league=league)
        .order_by("number")
        .values_list("series_id", "number", "kind", "total", "frames_missed")
    )
    series_rows = list(
        Series.objects.filter(match__night__league=league)
        .order_by("id")
        .values_list(
            "match", "id", "entry", "side", "position", "date", "average_override", "handicap_override", "guest"
        )
    )
    match_rows = list(
        Match.objects.filter(night__league=league)
        .order_by("night__week", "lane")
        .values_list("id", "night__week", "lane", "date", "odd_team", "even_team", "final", "postponed", "forfeited_by")
    )
    places = Place.objects.filter(team__league=league).order_by("id")
    adjustments = Adjustment.objects.filter(team__league=league).order_by("week", "id")
    facts = SeasonFacts(
        league.rules,
        places=[PlaceFact(*row) for row in places.values_list("entry", "team", "position", "first_week", "last_week")],
        adjustments=[AdjustmentFact(*row) for row in adjustments.values_list("team", "week", "won", "lost", "reason")],
        teams=_teams(league),
        entries=entry_facts(Entry.objects.filter(league=league)),
        nights={
            night.week: NightFact(night.week, night.date, NightKind(night.kind), night.cancelled, night.decides)
            for night in league.nights.all()
        },
        matches=[],
    )
    matches = {
        pk: MatchFact(pk, week, lane, date or facts.nights[week].date, (odd, even), final, postponed, forfeited_by)
        for pk, week, lane, date, odd, even, final, postponed, forfeited_by in match_rows
        if week in facts.nights
    }
    series = {}
    for match_id, pk, entry_id, side, position, date, average, handicap, guest in series_rows:
        if match := matches.get(match_id):
            series[pk] = SeriesFact(pk, entry_id, side, position, date or match.date, average, handicap, guest)
            match.series.append(series[pk])
    for series_id, number, kind, total, frames_missed in games:
        if series_id in series:
            series[series_id].games[number] = GameFact(_KINDS[kind], total, frames_missed)
    facts.matches = list(matches.values())
    return facts


def entry_facts(entries: QuerySet[Entry]) -> dict[int, EntryFact]:
    fields = ("id", "name", "bowler_id", "division", "entering_average", "carry_pins", "carry_games")
    facts = {
        row["id"]: EntryFact(**{name: row[name] for name in fields}, carry_highs=_highs(row))
        for row in entries.order_by("name").values(*fields, *_HIGH_FIELDS)
    }
    rerates = Rerate.objects.filter(entry__in=entries).order_by("first_week", "id")
    for entry_id, first, last, average in rerates.values_list("entry_id", "first_week", "last_week", "average"):
        if entry_id in facts:
            facts[entry_id].rerates.append(RerateFact(first, last, average))
    return facts


def _teams(league: League) -> dict[int, TeamFact]:
    fields = [name for name in TeamFact.__dataclass_fields__ if name != "carry_highs"]
    return {
        row["id"]: TeamFact(**{name: row[name] for name in fields}, carry_highs=_highs(row))
        for row in league.teams.values(*fields, *_HIGH_FIELDS)
    }


def _highs(row: dict[str, Any]) -> dict[str, int]:
    return {name: pins for name in HIGHS if (pins := row[f"high_{name}"]) is not None}
