"""Putting teams in order: by their points, and then by each of the league's tie-breaks in turn."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from league.rules.match.points import ZERO
from league.rules.season.team_records import Standing
from league.rules.settings import TIE_BREAKS, Rules
from league.rules.words import listed, ordinal, plain

MOST_RIVALS_NAMED = 4  # in the working of a tie-break

Level = list[Standing]  # teams that nothing has parted so far


class Ranked(NamedTuple):
    """Teams that share a place."""

    rows: Level
    reasons: tuple[Callable[[Standing], str], ...] = ()  # for each tie-break that was tried: how one of them fared


def merit(rules: Rules, row: Standing) -> Decimal | Fraction:
    return row.share if rules.rank_by == "percentage" else row.points_in_all


def levels_by_merit(rules: Rules, rows: Sequence[Standing]) -> list[Level]:
    in_order = sorted(rows, key=lambda row: merit(rules, row), reverse=True)
    return [list(level) for _, level in groupby(in_order, lambda row: merit(rules, row))]


def break_ties(level: Level, tie_breaks: Sequence[str]) -> list[Ranked]:
    """Each tie-break is used once, among the teams that are still level when its turn comes."""
    groups = [Ranked(level)]
    for name in tie_breaks:
        groups = [part for group in groups for part in _split(group, name)]
    return groups


def _split(group: Ranked, name: str) -> list[Ranked]:
    if len(group.rows) == 1 or not all(row.knows(name) for row in group.rows):
        return [group]
    figures = {row: _figure(name, row, group.rows) for row in group.rows}

    def reason(row: Standing) -> str:
        others = {other: figure for other, figure in figures.items() if other is not row}
        better = sum(figure > figures[row] for figure in others.values())
        fared = {0: "ahead", len(others): "behind"}.get(better, f"{ordinal(better + 1)} of {len(figures)}")
        if figures[row] in others.values():
            fared = "tied"
        rivals = [f"{other.team.name} {_shown(figure)}" for other, figure in others.items()]
        if len(rivals) > MOST_RIVALS_NAMED:
            rivals[MOST_RIVALS_NAMED:] = [f"{len(rivals) - MOST_RIVALS_NAMED} more"]
        return f"{fared} on {TIE_BREAKS[name]}: {_shown(figures[row])} against {listed(rivals)}"

    in_order = sorted(group.rows, key=figures.__getitem__, reverse=True)
    return [Ranked(list(rows), (*group.reasons, reason)) for _, rows in groupby(in_order, figures.__getitem__)]


def _figure(name: str, row: Standing, level: Level) -> Decimal:
    if name != "head_to_head":
        return Decimal(getattr(row, name))
    rivals = {other.team.id for other in level}
    return sum((side.record.won for side in row.sides if side.opponent_id in rivals), ZERO)


def _shown(figure: Decimal) -> str:
    return f"{Decimal(plain(figure)):,}"
