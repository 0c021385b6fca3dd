"""Typing what a league moved in without, and ruling on what will never come."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from league.models import Entry, League, Team
from league.queries.access import Actor
from league.queries.seasons import season_facts
from league.rules.season.carried_in import ALL_EARLIER, CarriedIn, Figures, weeks_in_words
from league.rules.season.gaps import gaps, gaps_in_words
from league.rules.season.results import Season
from league.rules.words import count, plain
from league.services.changes import Log, change, must_run


class TypedFigures(NamedTuple):
    """What the page for missing figures was sent."""

    teams: Mapping[int, Mapping[str, Any]]  # fields of Team, by its id
    entries: Mapping[int, Mapping[str, Any]]  # fields of Entry, by its id
    rulings: Mapping[str, str]  # the whole of League.move_rulings


def type_carried_figures(actor: Actor, league: League, typed: TypedFigures, why: str = "") -> list[str]:
    """Returns what is worth a second look, and what is still awaited."""
    must_run(actor, league)
    with change(actor, league, "Typed figures from before the move", why) as log:
        league = League.objects.get(pk=league.pk)
        awaited = {each.id for each in CarriedIn(season_facts(league)).without(Figures.GAMES)}
        has_games = {pk for pk, fields in typed.entries.items() if "carry_games" in fields}
        is_ruled = Figures.GAMES in typed.rulings
        _update(log, league, {"move_rulings": dict(typed.rulings)})
        for team in league.teams.all():
            _update(log, team, typed.teams.get(team.pk, {}))
        for entry in league.entries.all():
            # Once a teammate has games, only this mark tells one who was left blank from one who bowled none.
            is_left_blank = entry.pk in awaited and (entry.awaits_games or bool(has_games))
            awaits_games = is_left_blank and entry.pk not in has_games and not is_ruled
            fields: dict[str, Any] = {"awaits_games": awaits_games, **typed.entries.get(entry.pk, {})}
            if was_average_at_the_move(entry, fields.get("carry_pins", 0), fields.get("carry_games", 0)):
                fields.setdefault("entering_average", None)
            _update(log, entry, fields)
        await_games(log, league)
        season = Season(season_facts(league))
        left = gaps(season)
        if left:
            return [*_too_many_points(season.carried_in), f"Still to be carried in: {gaps_in_words(left)}."]
        return _too_many_points(season.carried_in)


def was_average_at_the_move(entry: Entry, pins: int, games: int) -> bool:
    """Whether pins and games that come late show a bowler's entering average to have been the one at the move.

    Most improved must not start from that.
    """
    is_first_given = bool(games) and not entry.carry_games
    return is_first_given and games >= entry.league.rules.entering_games and entry.entering_average == pins // games


def _update(log: Log, row: League | Team | Entry, fields: Mapping[str, Any]) -> None:
    if any(getattr(row, name) != value for name, value in fields.items()):
        for name, value in fields.items():
            setattr(row, name, value)
        log.save(row, check=True)


def _too_many_points(carried: CarriedIn) -> list[str]:
    """The usual slip is to type the points for the year where the earlier ones alone are asked for."""
    rules, last = carried.rules, carried.first_week_of(carried.segment) - 1
    if not carried.has_earlier_points(ALL_EARLIER) or rules.has_bonus_points:
        return []
    a_team = sum((rules.for_week(week).points_a_match for week in range(1, last + 1)), Decimal(0))
    on_offer = a_team * ((len(carried.teams) + 1) // 2)
    each = [carried.earlier_points(team, ALL_EARLIER) for team in carried.teams]
    won = sum((points.won for points in each if points), Decimal(0))
    if won <= on_offer:
        return []
    return [
        f"The teams’ earlier points come to {plain(won)}, but {weeks_in_words(1, last)} had only "
        f"{count(on_offer, 'point')} on offer. If these are for the year to date, take off the points since then."
    ]


def await_games(log: Log, league: League) -> None:
    """Let the averages stand of those who have moved in with no pins and games, and have yet to bowl here.

    Otherwise their first night would be taken for their whole season.
    """
    if not league.teams.filter(carry_week__gt=0).exists():
        return
    awaited = [each.id for each in CarriedIn(season_facts(league)).lacking(Figures.GAMES)]
    for entry in league.entries.filter(pk__in=awaited, awaits_games=False).exclude(series__games__total__isnull=False):
        _update(log, entry, {"awaits_games": True})
