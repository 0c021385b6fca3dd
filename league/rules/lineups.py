"""What fills each place in a lineup, and what it is worth to the team."""

from dataclasses import dataclass

from league.rules.averages import Ledger, series_average
from league.rules.facts import AWAY, PARTIAL, EntryFact, GameFact, Kind, SeriesFact
from league.rules.figures import Figure
from league.rules.handicap import SCRATCH, bowler_handicap
from league.rules.settings import Rules
from league.rules.words import count

NOT_BOWLED = GameFact()
_NO_AVERAGE_YET = Figure(0, lambda: "No average yet: the first complete game sets one", provisional=True)
_VOID = Figure(0, lambda: "Void: the bowler was not eligible")


@dataclass(slots=True, eq=False)
class Slot:
    """One position in one game."""

    kind: Kind  # as it counts: part of a game by someone with no average is a vacancy
    score: int | None  # for the team; None until settled
    average: Figure
    handicap: Figure
    working: Figure | None = None  # the score, where it is not simply what was bowled

    @property
    def away(self) -> bool:
        return self.kind in AWAY

    @property
    def makes_lineup_legal(self) -> bool:
        return self.kind not in AWAY and self.kind is not Kind.LATE


UNFILLED = Slot(Kind.BOWLED, None, _NO_AVERAGE_YET, _NO_AVERAGE_YET)


@dataclass(slots=True, eq=False)
class SeriesResult:
    """One bowler's night, or a vacancy's."""

    fact: SeriesFact
    entry: EntryFact | None
    average: Figure | None  # going in; None until there is one, or a score that stands for one
    handicap: Figure | None
    slots: dict[int, Slot]  # by game number, for the games in which it holds the position

    @property
    def name(self) -> str:
        return self.entry.name if self.entry else self.fact.guest or "Vacant"


def series_result(
    rules: Rules, ledger: Ledger, week: int, series: SeriesFact, entry: EntryFact | None, held: list[int]
) -> SeriesResult:
    average = series_average(rules, entry, ledger, week, series, held) if entry else None
    handicap = _handicap(rules, series, average, entry.division if entry else "") if average else None
    slots = {}
    for number in held:
        game = series.games.get(number, NOT_BOWLED)
        if game.kind is Kind.BOWLED and average and handicap:
            slots[number] = Slot(Kind.BOWLED, game.total, average, handicap)
        else:
            slots[number] = _slot(rules, series, entry, game, average, handicap)
    if average is None and (first := next((slot for slot in slots.values() if slot.away), None)):
        average, handicap = first.average, first.handicap
    return SeriesResult(series, entry, average, handicap, slots)


def _handicap(rules: Rules, series: SeriesFact | None, average: Figure, division: str, given: bool = True) -> Figure:
    if rules.handicap_method == "none":
        return SCRATCH
    if series and (override := series.handicap_override) is not None:
        return Figure(override, lambda: f"Handicap set to {override} by the secretary for this series")
    if not given:
        return Figure(0, lambda: f"{average.words()}, with no handicap")
    return bowler_handicap(rules, average, division)


def _slot(
    rules: Rules,
    series: SeriesFact,
    entry: EntryFact | None,
    game: GameFact,
    average: Figure | None,
    handicap: Figure | None,
) -> Slot:
    if game.kind is Kind.VACANT or (game.kind in PARTIAL and average is None and game.settled):
        why = "A vacancy" if game.kind is Kind.VACANT else "Part of a game with no average is a vacancy, and"
        score = Figure(rules.vacancy_score, lambda: f"{why} scores {rules.vacancy_score}")
        # A bowler's override is no part of a vacancy in that bowler's row.
        handicap = _handicap(rules, None if entry else series, score, "", rules.vacancy_handicap)
        return Slot(Kind.VACANT, score.value, score, handicap, score)
    if game.kind is Kind.VOID:
        return Slot(Kind.VOID, 0, average or _VOID, _VOID, _VOID)
    if average is None or handicap is None:
        if game.kind is not Kind.ABSENT:
            return Slot(game.kind, game.total, _NO_AVERAGE_YET, _NO_AVERAGE_YET)
        score = Figure(rules.no_average_score, lambda: f"Absent with no average scores {rules.no_average_score}")
        handicap = _handicap(rules, series, score, entry.division if entry else "", rules.no_average_handicap)
        return Slot(Kind.ABSENT, score.value, score, handicap, score)
    absentee = absentee_score(rules, average)
    if game.kind is Kind.ABSENT:
        return Slot(Kind.ABSENT, absentee.value, average, handicap, absentee)
    if game.total is None:
        return Slot(game.kind, None, average, handicap)
    partial = _partial_score(game, game.total, absentee)
    return Slot(game.kind, partial.value, average, handicap, partial)


def absentee_score(rules: Rules, average: Figure) -> Figure:
    score = max(average.value - rules.absent_deduction, 0)
    return Figure(
        score,
        lambda: f"{average.words()}; absent, {average} less {rules.absent_deduction} is {score}",
        average.provisional,
    )


_PARTIAL_WORDS = {
    Kind.LATE: "Came late",
    Kind.HURT: "Left hurt",
    Kind.WALKED_OUT: "Walked out",
    Kind.SHARED: "Finished by a substitute",
    Kind.PARTIAL: "Part of a game",
}


def frames_credit(absentee: Figure, frames_missed: int) -> int:
    return absentee.value * frames_missed // 10


def _partial_score(game: GameFact, pins: int, absentee: Figure) -> Figure:
    credit = frames_credit(absentee, game.frames_missed)

    def words() -> str:
        missed = f" + {credit} for {count(game.frames_missed, 'frame')} missed, a tenth of {absentee} each"
        return f"{_PARTIAL_WORDS[game.kind]}: {pins}{missed if game.frames_missed else ''}. Not in the average"

    return Figure(pins + credit, words, absentee.provisional and bool(game.frames_missed))
