"""Everything that a league's rules need from before its move, and that it has not been given."""

from typing import NamedTuple

from league.rules.facts import HIGHS
from league.rules.season.carried_in import Figures, Lacking, how_many
from league.rules.season.prizes import Prizes
from league.rules.season.results import Season
from league.rules.season.standings import segment_name
from league.rules.season.titles import divisions_without_winner
from league.rules.settings import PRIZE_LISTS
from league.rules.words import listed

_NAMES = {
    Figures.POINTS: "the teams’ points",
    Figures.TEAM_PINS: "the teams’ total pins",
    Figures.GAMES: "bowlers’ pins and games",
    Figures.ENTERING_AVERAGES: "entering averages",
    **{
        Figures.high(whose, name): f"{whose}’ {PRIZE_LISTS[name].lower()}"
        for whose in ("bowlers", "teams")
        for name in HIGHS
    },
}


class Gap(NamedTuple):
    figures: Figures
    name: str  # such as "the points of the 1st half"
    lacking: Lacking  # empty for winners

    @property
    def whose(self) -> str:
        return how_many(self.lacking)


def name_of(season: Season, figures: Figures) -> str:
    if figures is Figures.EARLIER_POINTS:
        return f"the points of the {_segments(season, list(season.carried_in.earlier_segments))}"
    if figures is Figures.WINNERS:
        segments = sorted({segment for segment, _ in divisions_without_winner(season)})
        return f"who won the {_segments(season, segments or list(season.carried_in.earlier_segments))}"
    return _NAMES[figures]


def _segments(season: Season, segments: list[int]) -> str:
    return listed(segment_name(season, segment) for segment in segments)


def gaps(season: Season) -> list[Gap]:
    """What is still awaited, the weightiest first."""
    carried = season.carried_in
    if not carried.week:
        return []
    prizes = Prizes(season)
    found = []
    for figures in Figures:
        lacking = prizes.lacking(figures)
        is_winner_awaited = figures is Figures.WINNERS and figures not in season.facts.move_rulings
        if lacking or (is_winner_awaited and divisions_without_winner(season)):
            found.append(Gap(figures, name_of(season, figures), lacking))
    return found


def gaps_in_words(found: list[Gap]) -> str:
    """One phrase, in which several highs are named together."""
    names = [gap.name for gap in found if gap.figures.partition("_")[2] not in HIGHS]
    for whose in ("bowlers", "teams"):
        own = [gap for gap in found if gap.figures.startswith(f"{whose}_")]
        kinds = {gap.figures.split("_")[1] for gap in own}
        if len(own) == 1:
            names.append(own[0].name)
        elif own:
            names.append(f"{whose}’ {kinds.pop()} highs" if len(kinds) == 1 else f"{whose}’ highs")
    return listed(names)
