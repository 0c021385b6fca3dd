"""The usual kinds of league, as a start for a new one's rules."""

from typing import Any, NamedTuple


class Preset(NamedTuple):
    name: str
    about: str
    settings: dict[str, Any]  # those that differ from the defaults, as in league.toml


PRESETS = {
    "four-point": Preset("Four-point handicap", "A point for each game and one for the series, on 90% of 220.", {}),
    "seven-point": Preset(
        "Seven-point", "Two points for each game and one for the series, on 90% of 220.", {"points.team_game": 2}
    ),
    "match-points": Preset(
        "Match points",
        "Each bowler also plays the one opposite for a point a game and one for the series. Team points count double.",
        {"points.team_game": 2, "points.team_series": 2, "points.bowler_game": 1, "points.bowler_series": 1},
    ),
    "scratch": Preset(
        "Scratch", "No handicap. A point for each game and one for the series.", {"handicap.method": "none"}
    ),
    "no-tap": Preset(
        "No-tap",
        "Nine pins with the first ball is a strike. Four points, on 90% of 240.",
        {"scoring": "no-tap-9", "handicap.base": 240},
    ),
}
