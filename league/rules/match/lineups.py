"""What fills each place in a lineup, and what it is worth to the team."""

from dataclasses import dataclass, replace
from fractions import Fraction

from league.rules.facts import AWAY, PARTIAL, EntryFact, GameFact, Kind, SeriesFact
from league.rules.figures import Figure, rounded
from league.rules.match.averages import Averages, series_average
from league.rules.match.handicap import SCRATCH, bowler_handicap
from league.rules.settings import Rules
from league.rules.words import count, numbered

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
    absentee: Figure | None = None  # for part of a game: the absentee score that fills the frames missed
    set_score: int | None = None  # a newcomer's: what the team gets, whatever is bowled
    figures_of: str = ""  # for an absence on another member's score: that member's name

    @property
    def away(self) -> bool:
        return self.kind in AWAY

    @property
    def makes_lineup_legal(self) -> bool:
        return self.kind not in AWAY and self.kind not in (Kind.LATE, Kind.VOID)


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

    @property
    def borrowed(self) -> dict[int, Slot]:
        """The games for which another member's absentee score is used."""
        return {number: slot for number, slot in self.slots.items() if slot.figures_of}

    @property
    def figures_used(self) -> tuple[Figure | None, Figure | None]:
        """The average and handicap that its games are scored with: its own, unless every game borrows a member's."""
        borrowed = list(self.borrowed.values())
        if borrowed and len(borrowed) == len(self.slots):
            return borrowed[0].average, borrowed[0].handicap
        return self.average, self.handicap

    @property
    def whose_figures(self) -> str:
        """Says which games are scored on another member's figures. Empty if none is."""
        borrowed = self.borrowed
        if not borrowed:
            return ""
        slot = borrowed[min(borrowed)]
        if len(borrowed) == len(self.slots):
            return f"on {slot.figures_of}’s average"
        handicap = f", handicap {slot.handicap}" if slot.handicap.value else ""
        return f"{numbered('game', list(borrowed))} on {slot.figures_of}’s {slot.average}{handicap}"

    def own_score(self, number: int) -> int | None:
        """What stands against the name for a game. For a newcomer that is what they bowled, not what it counts as."""
        slot = self.slots[number]
        return slot.score if slot.set_score is None else self.fact.games.get(number, NOT_BOWLED).total

    @property
    def own_scores(self) -> list[int]:
        return [score for score in map(self.own_score, self.slots) if score is not None]


def series_result(averages: Averages, series: SeriesFact, held: list[int]) -> SeriesResult:
    """A series worked out, for the games in which it holds its position."""
    rules, entry = averages.rules, averages.entries.get(series.entry_id or 0)
    bowled_so_far = averages.newcomers_games(entry, series) if entry else None
    if entry and bowled_so_far is not None:
        return _newcomers_series(averages, series, entry, held, bowled_so_far)
    average = (
        series_average(rules, series, averages.going_in(entry, series.date, series.sitting), held) if entry else None
    )
    handicap = _handicap(rules, series, average, entry.division if entry else "") if average else None
    slots = {}
    for number in held:
        game = series.games.get(number, NOT_BOWLED)
        if game.kind is Kind.BOWLED and average and handicap:
            slots[number] = Slot(Kind.BOWLED, game.total, average, handicap)
        else:
            slots[number] = _slot(rules, series, entry, game, average, handicap, _absentee_slot(averages, series))
    result = SeriesResult(series, entry, average, handicap, slots)
    if average is None:
        _show_score_for_average(result)
    return result if rules.absent_uses_average else _with_first_figures(result)


def _show_score_for_average(result: SeriesResult) -> None:
    """For a vacancy, or an absentee with no average, the fixed score stands as the average."""
    for slot in result.slots.values():
        if slot.away:
            result.average, result.handicap = slot.average, slot.handicap
            return


def _newcomers_series(
    averages: Averages, series: SeriesFact, entry: EntryFact, held: list[int], bowled_so_far: int
) -> SeriesResult:
    """The team gets a set score for each game that a newcomer bowls. What they really bowl is only their own."""
    rules = averages.rules
    needed = count(rules.newcomer_games, "game")
    score = Figure(rules.newcomer_score, lambda: f"A newcomer, with {bowled_so_far} of {needed}, counts as {score}")
    handicap = _handicap(rules, series, score, entry.division, rules.newcomer_handicap)
    slots = {}
    for number in held:
        game = series.games.get(number, NOT_BOWLED)
        if game.kind in AWAY or game.kind is Kind.VOID:
            average = score if game.kind is Kind.VOID else None
            slots[number] = _slot(rules, series, entry, game, average, None, _absentee_slot(averages, series))
        else:
            counted = score if game.settled else None
            slots[number] = Slot(
                game.kind, counted.value if counted else None, score, handicap, counted, set_score=score.value
            )
    return _with_first_figures(SeriesResult(series, entry, score, handicap, slots))


def _with_first_figures(result: SeriesResult) -> SeriesResult:
    """A series that is away in every game shows the average and handicap that its first game was scored with."""
    slots = list(result.slots.values())
    if slots and all(slot.away for slot in slots):
        result.average, result.handicap = slots[0].average, slots[0].handicap
    return result


def _absentee_slot(averages: Averages, series: SeriesFact) -> Slot | None:
    """What an absence is worth where the series names another member, whose absentee score is to be used."""
    member = averages.entries.get(series.absentee_id or 0)
    if member is None:
        return None
    rules, average = averages.rules, averages.going_in(member, series.date, series.sitting)
    handicap = _handicap(rules, None, average, member.division) if average else None
    slot = _slot(rules, replace(series, handicap_override=None), member, GameFact(Kind.ABSENT), average, handicap, None)
    own = slot.working
    assert own
    slot.working = Figure(own.value, lambda: f"{member.name}’s absentee score. {own.words()}")
    slot.absentee = Figure(own.value, lambda: f"{member.name}’s {own}")
    slot.figures_of = member.name
    return slot


def _handicap(rules: Rules, series: SeriesFact | None, average: Figure, division: str, given: bool = True) -> Figure:
    if rules.handicap_method == "none":
        return SCRATCH
    override = series.handicap_override if series else None
    if override is not None:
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
    stand_in: Slot | None,
) -> Slot:
    """What one game is worth. `stand_in` is an absence on another member's score, where the series names one."""
    if stand_in and game.kind is Kind.ABSENT:
        return stand_in
    if game.kind is Kind.VACANT or (game.kind in PARTIAL and average is None and game.settled):
        return _vacancy(rules, series, game)
    if game.kind is Kind.VOID:
        return Slot(Kind.VOID, 0, average or _VOID, _VOID, _VOID)
    flat_absence = game.kind is Kind.ABSENT and not rules.absent_uses_average
    if average is None or handicap is None or flat_absence:
        return _with_no_average(rules, series, entry, game)
    absentee = absentee_score(rules, average)
    if game.kind is Kind.ABSENT:
        return Slot(Kind.ABSENT, absentee.value, average, handicap, absentee)
    filler = _filler(absentee, stand_in)
    if game.total is None:
        return Slot(game.kind, None, average, handicap, absentee=filler)
    partial = _partial_score(game, game.total, filler)
    return Slot(game.kind, partial.value, average, handicap, partial, filler)


def _filler(own: Figure, stand_in: Slot | None) -> Figure:
    """The absentee score that fills missed frames, worded to go inside a part game's working."""
    if stand_in and stand_in.absentee:
        return stand_in.absentee
    return Figure(own.value, lambda: str(own), own.provisional)


def _with_no_average(rules: Rules, series: SeriesFact, entry: EntryFact | None, game: GameFact) -> Slot:
    if game.kind is not Kind.ABSENT:
        return Slot(game.kind, game.total, _NO_AVERAGE_YET, _NO_AVERAGE_YET)
    who = "Absent with no average" if rules.absent_uses_average else "An absentee"
    score = Figure(rules.no_average_score, lambda: f"{who} scores {rules.no_average_score}")
    handicap = _handicap(rules, series, score, entry.division if entry else "", rules.no_average_handicap)
    return Slot(Kind.ABSENT, score.value, score, handicap, score)


def _vacancy(rules: Rules, series: SeriesFact, game: GameFact) -> Slot:
    why = "A vacancy" if game.kind is Kind.VACANT else "Part of a game with no average is a vacancy, and"
    score = Figure(rules.vacancy_score, lambda: f"{why} scores {rules.vacancy_score}")
    average = score
    if rules.vacancy_average is not None:
        average = Figure(rules.vacancy_average, lambda: f"A vacancy is rated at {rules.vacancy_average}")
    # A bowler's override is no part of a vacancy in that bowler's row.
    handicap = _handicap(rules, None if series.entry_id else series, average, "", rules.vacancy_handicap)
    return Slot(Kind.VACANT, score.value, average, handicap, score)


def absentee_score(rules: Rules, average: Figure) -> Figure:
    if not rules.absent_uses_average:
        return Figure(rules.no_average_score, lambda: f"An absentee scores {rules.no_average_score}")
    score = max(rules.absent_deduction.taken_from(average.value), 0)

    def words() -> str:
        deduction = rules.absent_deduction
        result = score if deduction.part is None else rounded(score, average.value * (1 - deduction.part))
        return f"{average.words()}; absent, {average} less {deduction} is {result}"

    return Figure(score, words, average.provisional)


_PARTIAL_WORDS = {
    Kind.LATE: "Came late",
    Kind.HURT: "Left hurt",
    Kind.WALKED_OUT: "Walked out",
    Kind.SHARED: "Finished by a substitute",
    Kind.PARTIAL: "Part of a game",
}


def frames_credit(absentee: Figure, frames_missed: int) -> int:
    """A tenth of the absentee score for each frame, with the fraction dropped only once."""
    return absentee.value * frames_missed // 10


def _partial_score(game: GameFact, pins: int, absentee: Figure) -> Figure:
    credit = frames_credit(absentee, game.frames_missed)

    def words() -> str:
        said = f"{_PARTIAL_WORDS[game.kind]}: {pins}"
        if game.frames_missed:
            added = rounded(credit, Fraction(absentee.value * game.frames_missed, 10))
            said += f" + {added} for {count(game.frames_missed, 'frame')} missed, a tenth of {absentee.words()} each"
            said += f", is {pins + credit}"
        return f"{said}. Not in the average"

    return Figure(pins + credit, words, absentee.provisional and bool(game.frames_missed))
