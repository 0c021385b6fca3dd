"""Who has earned an award: the association's for a 300 or an 800, or one of the center's own."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from league.rules.house.average_book import has_usual_scoring
from league.rules.season.honours import established_average, every_series, game_totals, is_unopposed_pre_bowl, remarks
from league.rules.season.results import BowledSeries, Season
from league.rules.words import count, short_date

MOST_AWARDS = 100
SERIES_GAMES = (1, 2, 3)  # a longer night's series is its first three games
WHOLE_SERIES = 0  # as a game's number


class AwardKind(StrEnum):
    GAME = "game"
    SERIES = "series"
    GAME_OVER_AVERAGE = "game over average"
    SERIES_OVER_AVERAGE = "series over average"

    @property
    def is_for_series(self) -> bool:
        return self in (AwardKind.SERIES, AwardKind.SERIES_OVER_AVERAGE)

    @property
    def is_over_average(self) -> bool:
        return self in (AwardKind.GAME_OVER_AVERAGE, AwardKind.SERIES_OVER_AVERAGE)


class AwardFact(NamedTuple):
    name: str
    kind: AwardKind
    threshold: int
    highest_average: int | None = None
    minimum_games: int = 0  # bowled in the league before that series
    division: str = ""
    once_a_season: bool = False
    first_day: datetime.date | None = None
    last_day: datetime.date | None = None

    @property
    def is_local(self) -> bool:
        return self not in HONOR_SCORES

    @property
    def terms(self) -> str:
        """What it takes, in words."""
        what = "series" if self.kind.is_for_series else "game"
        if self.kind.is_over_average:
            parts = [f"A {what} {self.threshold} or more over average"]
        else:
            parts = [f"A {what} of {self.threshold} or more"]
        if self.highest_average is not None:
            parts.append(f"on an average up to {self.highest_average}")
        if self.minimum_games:
            parts.append(f"after {count(self.minimum_games, 'game')}")
        if self.division:
            parts.append(f"for {self.division}")
        parts.append("once a season" if self.once_a_season else "every time")
        if self.first_day:
            parts.append(f"from {short_date(self.first_day, weekday=False)}")
        if self.last_day:
            parts.append(f"until {short_date(self.last_day, weekday=False)}")
        return ", ".join(parts)


HONOR_SCORES = (AwardFact("300 game", AwardKind.GAME, 300), AwardFact("800 series", AwardKind.SERIES, 800))


class Occasion(NamedTuple):
    """Which award was earned by whom, and where in the season."""

    award: str
    entry_id: int | None
    guest: str
    week: int
    team_number: int
    game: int


class MarkFact(NamedTuple):
    """That the award of one occasion was reported or presented."""

    id: int
    occasion: Occasion
    reported: datetime.date | None
    presented: datetime.date | None

    @property
    def progress(self) -> str:
        steps = {"reported": self.reported, "presented": self.presented}
        return " and ".join(step for step, day in steps.items() if day)


@dataclass
class Earned:
    """An award that the scores give."""

    award: AwardFact
    occasion: Occasion
    bowler: str
    date: datetime.date
    games: list[int]
    average: int | None  # taken into the series
    remark: str = ""
    mark: MarkFact | None = None

    @property
    def score(self) -> int:
        return sum(self.games)

    @property
    def games_in_words(self) -> str:
        """Which game it was, or a series' three."""
        if self.award.kind.is_for_series:
            return " + ".join(map(str, self.games))
        return f"Game {self.occasion.game}"

    @property
    def key(self) -> str:
        """Its name in a form."""
        return "/".join(map(str, self.occasion))

    @property
    def is_urgent(self) -> bool:
        """Whether it is a 300 or an 800 of which the association has had no word."""
        return not self.award.is_local and not self.reported

    @property
    def identity(self) -> Occasion:
        return _identity(self.award, self.occasion)

    @property
    def reported(self) -> datetime.date | None:
        return self.mark.reported if self.mark else None

    @property
    def presented(self) -> datetime.date | None:
        return self.mark.presented if self.mark else None


class Awards:
    """A season's awards, each with its mark, and the marks of those that a correction has taken away."""

    def __init__(self, season: Season, local_awards: Sequence[AwardFact] = (), marks: Sequence[MarkFact] = ()) -> None:
        self.season = season
        self.offered = [*HONOR_SCORES, *local_awards] if season.rules.local_awards else list(HONOR_SCORES)
        by_identity: dict[Occasion, Earned] = {}
        for earned in sorted(_every_time_earned(season, self.offered), key=_order_bowled):
            by_identity.setdefault(earned.identity, earned)
        self.earned = list(by_identity.values())  # in the order bowled
        self.taken_away: list[MarkFact] = []
        by_name = {award.name: award for award in self.offered}
        for mark in marks:
            award = by_name.get(mark.occasion.award)
            if award is None:
                continue  # the league no longer takes part in the center's awards
            identity = _identity(award, mark.occasion)
            if identity in by_identity:
                by_identity[identity].mark = mark
            else:
                self.taken_away.append(mark)

    @property
    def unreported_honors(self) -> list[Earned]:
        return [each for each in self.earned if each.is_urgent]

    def loss_in_words(self, mark: MarkFact) -> str:
        occasion = mark.occasion
        entry = self.season.entries.get(occasion.entry_id or 0)
        award = f"{entry.name if entry else occasion.guest}’s {occasion.award} of week {occasion.week}"
        return f"A correction has taken away {award}, which was already {mark.progress}."


def _identity(award: AwardFact, occasion: Occasion) -> Occasion:
    """An award that is given once a season is the same award, whichever night turns out to have earned it."""
    if award.once_a_season:
        return occasion._replace(week=0, team_number=0, game=0)
    return occasion


def _order_bowled(earned: Earned) -> tuple[datetime.date, int, int]:
    return earned.date, earned.occasion.week, earned.occasion.game


def _every_time_earned(season: Season, awards: Sequence[AwardFact]) -> Iterator[Earned]:
    for bowled_series in every_series(season):
        totals = game_totals(bowled_series)
        if not totals or not has_usual_scoring(bowled_series.match.rules):
            continue
        for award in awards:
            for number, games in _attempts(award, totals):
                if sum(games) < award.threshold:
                    continue  # nearly all end here, before any average is worked out
                earned = _as_earned(season, award, bowled_series, number, games)
                if _is_enough(earned) and _is_eligible(season, earned, bowled_series):
                    earned.remark = ". ".join(remarks(season, bowled_series))
                    yield earned


def _attempts(award: AwardFact, totals: dict[int, int]) -> list[tuple[int, list[int]]]:
    """Each game's number with its score, or the whole series with its three."""
    if not award.kind.is_for_series:
        return [(number, [total]) for number, total in totals.items()]
    if all(number in totals for number in SERIES_GAMES):
        return [(WHOLE_SERIES, [totals[number] for number in SERIES_GAMES])]
    return []


def _as_earned(season: Season, award: AwardFact, bowled_series: BowledSeries, number: int, games: list[int]) -> Earned:
    match, side, series = bowled_series
    team_number = season.teams[side.team_id].number
    occasion = Occasion(award.name, series.fact.entry_id, series.fact.guest, match.fact.week, team_number, number)
    average = established_average(season, bowled_series)
    return Earned(award, occasion, series.name, series.fact.date, games, average)


def _is_enough(earned: Earned) -> bool:
    award, average = earned.award, earned.average
    if not award.kind.is_over_average:
        return earned.score >= award.threshold
    return average is not None and earned.score - average * len(earned.games) >= award.threshold


def _is_eligible(season: Season, earned: Earned, bowled_series: BowledSeries) -> bool:
    """Whether the bowler meets an award's terms. Every 300 and 800 is listed, for the association to judge."""
    award, entry = earned.award, bowled_series.series.entry
    if not award.is_local:
        return True
    if entry is None or is_unopposed_pre_bowl(season, bowled_series):
        return False
    if not (award.first_day or earned.date) <= earned.date <= (award.last_day or earned.date):
        return False
    if award.division and award.division.casefold() != entry.division.casefold():
        return False
    if award.highest_average is not None and (earned.average is None or earned.average > award.highest_average):
        return False
    when = bowled_series.series.fact.when(earned.occasion.week)
    _, games_before = season.bowled_games.before(entry, when)
    return games_before >= award.minimum_games
