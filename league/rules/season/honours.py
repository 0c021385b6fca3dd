"""Feats that an association or a league gives an award for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from league.rules.season.results import BowledSeries, Season
from scoring import Game

HONOURS = {
    "300 game": "A perfect game.",
    "800 series": "800 or more in the first three games of a night.",
    "11 strikes in a row": "In one game, short of a 300.",
    "Dutch 200": "Strikes and spares in turn, all the way.",
    "All spares": "A spare in every frame.",
    "Triplicate": "The same score three games running.",
    "100 pins over average": "A game 100 or more above the average taken into the series.",
    "Clean game": "No open frame.",
}


Balls = Mapping[tuple[int, int], str]  # each game's balls, by series id and game number


class _Feat(NamedTuple):
    name: str
    score: int
    detail: str


class Honour(NamedTuple):
    name: str  # in HONOURS
    bowled_series: BowledSeries
    score: int
    detail: str


def honours(season: Season, balls: Balls, entry_id: int | None = None) -> list[Honour]:
    """Everyone's, or one bowler's. Latest first."""
    found = []
    for bowled_series in every_series(season, entry_id):
        for name, score, detail in [*_in_games(season, bowled_series, balls), *_in_series(bowled_series)]:
            found.append(Honour(name, bowled_series, score, ". ".join([detail, *remarks(season, bowled_series)])))
    return sorted(found, key=lambda each: (each.bowled_series.series.fact.date, each.score), reverse=True)


def every_series(season: Season, entry_id: int | None = None) -> Iterator[BowledSeries]:
    """The series that can earn an honor. Unlike `season.all_series`, they include those bowled as a pacer."""
    for match in season.matches:
        if entry_id is not None and entry_id not in match.fact.entry_ids:
            continue
        for side in match.sides if match.rules.counts_in_averages else ():
            for series in side.series:
                if entry_id in (None, series.fact.entry_id):
                    yield BowledSeries(match, side, series)


def remarks(season: Season, bowled_series: BowledSeries) -> Iterator[str]:
    """What an association would want to know of how a series was bowled."""
    if bowled_series.series.fact.position is None:
        yield "As a pacer"
    if is_unopposed_pre_bowl(season, bowled_series):
        yield "Not eligible: bowled unopposed before its night"


def is_unopposed_pre_bowl(season: Season, bowled_series: BowledSeries) -> bool:
    match, series = bowled_series.match.fact, bowled_series.series.fact
    opposed = any(other.side != series.side and other.date == series.date and other.scores for other in match.series)
    return series.date < season.nights[match.week].date and not opposed


def game_totals(bowled_series: BowledSeries) -> dict[int, int]:
    """By game number, for the games bowled in full."""
    return {number: game.total or 0 for number, game in bowled_series.series.fact.games.items() if game.counts}


def _in_games(season: Season, bowled_series: BowledSeries, balls: Balls) -> Iterator[_Feat]:
    series_id, average = bowled_series.series.fact.id, bowled_series.series.average
    for number, total in game_totals(bowled_series).items():
        name = (
            "300 game"
            if total == 300
            else game_honour(balls.get((series_id, number), ""), bowled_series.match.rules.scoring)
        )
        if name:
            yield _Feat(name, total, f"Game {number}")
        if average and total >= average.value + 100 and established_average(season, bowled_series) is not None:
            yield _Feat("100 pins over average", total, f"Game {number}, on an average of {average}")


def _in_series(bowled_series: BowledSeries) -> Iterator[_Feat]:
    games = game_totals(bowled_series)
    first_three = [games[number] for number in (1, 2, 3) if number in games]
    if sum(first_three) >= 800:
        yield _Feat("800 series", sum(first_three), " + ".join(map(str, first_three)))
    for number, total in games.items():
        begins_a_run = games.get(number - 1) != total
        if begins_a_run and games.get(number + 1) == total and games.get(number + 2) == total:
            yield _Feat("Triplicate", total, f"Games {number} to {number + 2}")


def established_average(season: Season, bowled_series: BowledSeries) -> int | None:
    """The average that a bowler took into a series. None if they had none, so that the series set its own."""
    series = bowled_series.series
    if series.fact.average_override is not None:
        return series.fact.average_override
    if series.entry is None:
        return None
    earlier = season.averages(bowled_series.match.fact.week).going_in(
        series.entry, series.fact.date, series.fact.sitting
    )
    return earlier.value if earlier else None


def game_honour(balls: str, scoring: str) -> str:
    """The rarest honour that a finished game's balls earn, short of a 300; else nothing."""
    # Each needs ten marks, so most of a season's games are never parsed. A no-tap strike is written as its count.
    marks = "X/98" if scoring.startswith("no-tap") else "X/"
    return _game_honour(balls, scoring) if sum(map(balls.count, marks)) >= 10 else ""


def _game_honour(balls: str, scoring: str) -> str:
    frames = Game.from_notation(balls, scoring).frames
    marks = "".join(mark for frame in frames for mark in frame.marks)
    if "X" * 11 in marks:
        return "11 strikes in a row"
    if not all(frame.is_strike or frame.is_spare for frame in frames):
        return ""
    if "".join(mark for mark in marks if mark in "X/") in ("X/X/X/X/X/X", "/X/X/X/X/X/"):
        return "Dutch 200"
    return "All spares" if all(frame.is_spare for frame in frames) else "Clean game"
