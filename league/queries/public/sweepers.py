"""A night that counts for nothing in the standings has a result of its own: everyone ranked by pins with handicap."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from league.queries.public.leagues import PublicLeague
from league.queries.tables import Column, Link, Table
from league.rules.figures import Figure, sum_of
from league.rules.season.caveats import still_to_bowl


class _Pins(NamedTuple):
    """What one team or bowler has bowled so far that night."""

    name: Link | str
    games: list[int]
    handicap: int

    @property
    def total(self) -> int:
        return sum(self.games) + self.handicap


def sweeper_tables(public: PublicLeague, week: int) -> list[Table]:
    """The teams' ranking and the bowlers'. Empty for a night that counts, or that has no scores yet."""
    if public.season.rules_for(week).counts_in_standings:
        return []
    tables = [
        _ranking(public, f"Week {week} results: teams", "Team", f"week-{week}-teams", list(_teams(public, week))),
        _ranking(
            public, f"Week {week} results: bowlers", "Bowler", f"week-{week}-bowlers", list(_bowlers(public, week))
        ),
    ]
    caveats = still_to_bowl(public.season, [week])
    return [replace(table, caveats=caveats) for table in tables if table.rows]


def _teams(public: PublicLeague, week: int) -> Iterator[_Pins]:
    for match in public.season.by_week[week]:
        for side in match.sides:
            games = [game for game in side.games if game.settled]
            handicap = sum(game.handicap.value for game in games)
            yield _Pins(public.team(side.team_id, week), [game.scratch for game in games], handicap)


def _bowlers(public: PublicLeague, week: int) -> Iterator[_Pins]:
    for match in public.season.by_week[week]:
        for side in match.sides:
            for series in side.series:
                scores = series.fact.scores
                each_game = series.handicap.value if series.handicap else 0
                yield _Pins(public.who(series), scores, each_game * len(scores))


def _ranking(public: PublicLeague, title: str, who: str, name: str, everyone: list[_Pins]) -> Table:
    in_order = sorted((each for each in everyone if each.games), key=lambda each: each.total, reverse=True)
    totals = [each.total for each in in_order]
    rows = [
        {
            "place": totals.index(each.total) + 1,
            "name": each.name,
            "games": len(each.games),
            "scratch_pins": sum(each.games),
            "handicap_pins": _total(each),
        }
        for each in in_order
    ]
    columns = [
        Column("place", "Place"),
        Column("name", who, text=True),
        Column("handicap_pins", "Pins + hdcp" if public.handicapped else "Pins"),
        Column("scratch_pins", "Scratch pins" if public.handicapped else ""),
        Column("games", "Games"),
    ]
    return Table(title, columns, rows, name=name)


def _total(pins: _Pins) -> Figure:
    handicap = f", and with {pins.handicap} of handicap, {pins.total}" if pins.handicap else ""
    return Figure(pins.total, lambda: sum_of(pins.games) + handicap)
