"""The prize lists, who is eligible for them, and most improved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from league.rules.facts import HIGHS, EntryFact, TeamFact
from league.rules.figures import Explained, Figure
from league.rules.match.matches import SideResult
from league.rules.season.bowlers import BowlerRecord, bowler_records, member_records, since_the_move, without_pre_bowls
from league.rules.season.calendar import UNFINISHED
from league.rules.season.carried_in import FIRST_GAMES, Figures, Lacking
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON, standings
from league.rules.season.team_records import Standing
from league.rules.settings import PRIZE_LISTS
from league.rules.words import count, cut

PLACES_SHOWN = 3  # the winners of a list that pays no money
MOST_IMPROVED = "most_improved"


class Eligibility(NamedTuple):
    """Whether a bowler has the games that a prize needs. Both are empty once they have."""

    barred: str = ""  # why they cannot reach that many
    note: str = ""  # how far they have got, while they still can


@dataclass(eq=False)
class Contender:
    """A bowler or a team on one prize list."""

    who: EntryFact | TeamFact
    merit: Fraction | int
    figure: Explained | Figure
    barred: str = ""  # why no prize here, whatever the figure
    note: str = ""  # short of the minimum, but can still reach it
    place: int | None = None  # among those not barred; equal figures share it


@dataclass(eq=False)
class PrizeList:
    key: str  # in PRIZE_LISTS, or MOST_IMPROVED
    whose: str  # "bowlers" or "teams"
    division: str
    amounts: tuple[Decimal, ...]  # from first place down
    contenders: list[Contender]  # best first
    caveats: list[str] = field(default_factory=list)  # which weeks it covers, in a league that moved in
    waits_for: list[Figures] = field(default_factory=list)  # what was not carried in. Until it is, nobody has won

    @property
    def title(self) -> str:
        return "Most improved" if self.key == MOST_IMPROVED else PRIZE_LISTS[self.key]

    @property
    def winners(self) -> list[Contender]:
        return [each for each in self.contenders if each.place and each.place <= (len(self.amounts) or PLACES_SHOWN)]


def season_games(season: Season) -> int:
    """With any weeks before a mid-season start."""
    return _games_in(season, {*season.weeks, *range(1, season.calendar.carried + 1)})


def _games_in(season: Season, weeks: Iterable[int]) -> int:
    """Of those that count in averages."""
    each_week = [season.rules.for_week(week) for week in weeks]
    return sum(rules.games_per_night for rules in each_week if rules.counts_in_averages)


def games_needed(season: Season) -> int:
    """Where games count from the move, the same share of those that are left."""
    counted = whole = season_games(season)
    if season.carried_in.counts_from_the_move(Figures.GAMES):
        counted -= _games_in(season, range(1, season.calendar.carried + 1))
    if season.rules.prize_minimum_games is not None:
        return ceil(season.rules.prize_minimum_games * Fraction(counted, whole)) if whole else 0
    return ceil(counted * season.rules.prize_minimum)


class Prizes:
    """The prizes as things stand after a week. Each bowler's record is worked out once for all of them."""

    def __init__(self, season: Season, week: int | None = None) -> None:
        self.season, self.week = season, week
        self.records = bowler_records(season, week)
        self._carried = season.carried_in
        self._through = season.calendar.through if week is None else week

    def lacking(self, figures: Figures) -> Lacking:
        """Whose figures from before the move are awaited. A bowler who cannot win anything holds nothing up."""
        lacking = self._carried.lacking(figures)
        if figures is Figures.ENTERING_AVERAGES or figures.startswith("bowlers"):
            return [each for each in lacking if isinstance(each, EntryFact) and not self.eligibility[each.id].barred]
        return lacking

    def _with_caveats(self, prizes: PrizeList, *needs: Figures) -> PrizeList:
        """Say what a list lacks of the figures that it needs. The first of them that has anything to say says it."""
        for figures in needs:
            lacking = self.lacking(figures)
            prizes.caveats = prizes.caveats or self._carried.caveats(figures, lacking, self._through)
            if lacking:
                prizes.waits_for.append(figures)
        return prizes

    def _counted(self, record: BowlerRecord, figures: Figures) -> BowlerRecord:
        return since_the_move(self.season, record) if self._carried.counts_from_the_move(figures) else record

    @cached_property
    def _member_records(self) -> list[BowlerRecord]:
        return member_records(self.season, self.records)

    @cached_property
    def _members(self) -> list[BowlerRecord]:
        """Those who have bowled for their own team. Games carried in by someone on no roster were a substitute's."""
        rostered = {place.entry_id for place in self.season.facts.places}
        unknown = set(self._carried.lacking(Figures.GAMES))
        bowled = [record for record in self._member_records if record.games or record.entry in unknown]
        return [record for record in bowled if record.entry.id in rostered]

    @cached_property
    def eligibility(self) -> dict[int, Eligibility]:
        """By entry."""
        return self._eligibility(self.records, "")

    @cached_property
    def eligibility_for_average(self) -> dict[int, Eligibility]:
        """Games bowled as a substitute do not count toward high average or most improved."""
        return self._eligibility(self._member_records, " as a member")

    def _eligibility(self, records: list[BowlerRecord], proviso: str) -> dict[int, Eligibility]:
        season, needed = self.season, games_needed(self.season)
        needs = f"Needs {count(needed, 'game')}{proviso}"
        through = self._through
        unknown = set(self._carried.lacking(Figures.GAMES))
        counts_carried = not self._carried.counts_from_the_move(Figures.GAMES)
        later = {week: _games_in(season, [week]) for week in season.weeks if week > through}
        owed = _games_owed(season, through)
        found = {}
        for record in records:
            games = (record.entry.carry_games if counts_carried else 0) + sum(record.games_by_week.values())
            to_come = sum(games for week, games in later.items() if week not in record.games_by_week)
            reach = games + to_come + owed[record.entry.id]
            if games < needed and record.entry in unknown:
                found[record.entry.id] = Eligibility(note=f"{needs}, and has {games} since the move")
            elif reach < needed:
                found[record.entry.id] = Eligibility(barred=f"{needs} and can reach only {reach}")
            elif games < needed:
                found[record.entry.id] = Eligibility(note=f"{needs} and has {games}")
            else:
                found[record.entry.id] = Eligibility()
        return found

    def lists(self) -> list[PrizeList]:
        """Every list: the teams' first, then the bowlers' by division."""
        rules = self.season.rules
        keys = [key for key in PRIZE_LISTS if rules.has_handicaps or not key.startswith("handicap")]
        lists = list(self._team_lists(keys))
        for division, records in by_division(self._members).items():
            lists += [self._bowler_list(key, division, records) for key in keys]
        award(lists, rules.prize_order)
        return lists

    def _team_lists(self, keys: list[str]) -> Iterator[PrizeList]:
        season = self.season
        table = standings(season, self.week, WHOLE_SEASON).rows
        weeks = {side: match.fact.week for match, side in season.sides()}
        for key in keys:
            if key in HIGHS:
                figures = Figures.high("teams", key)
                contenders = []
                for row in table:
                    highs = row.highs_since_the_move if self._carried.counts_from_the_move(figures) else row.highs
                    if key in highs:
                        contenders.append(_team_high(row, key, highs[key], weeks))
                prizes = PrizeList(key, "teams", "", getattr(season.rules, f"teams_{key}"), contenders)
                yield self._with_caveats(prizes, figures)

    def _bowler_list(self, key: str, division: str, records: list[BowlerRecord]) -> PrizeList:
        eligible = self.eligibility_for_average if key == "average" else self.eligibility
        figures = Figures.GAMES if key == "average" else Figures.high("bowlers", key)
        contenders = []
        for record in records:
            if key == "average":
                contender = _average(self._counted(record, figures))
            else:
                contender = _high(self._counted(self._for_highs(record), figures), key)
            if contender:
                contender.barred, contender.note = eligible[record.entry.id]
                contenders.append(contender)
        prizes = PrizeList(key, "bowlers", division, getattr(self.season.rules, f"bowlers_{key}"), contenders)
        self._with_caveats(prizes, figures)
        if key != "average" and self.lacking(Figures.GAMES):  # they decide who is eligible
            prizes.waits_for.append(Figures.GAMES)
        return prizes

    def _for_highs(self, record: BowlerRecord) -> BowlerRecord:
        return record if self.season.rules.pre_bowls_count else without_pre_bowls(self.season, record)

    def most_improved(self) -> list[Contender]:
        """It goes by the same games as high average."""
        first_games = 12 if season_games(self.season) <= 30 else FIRST_GAMES
        contenders = []
        for record in self._members:
            if self._carried.counts_from_the_move(Figures.ENTERING_AVERAGES) and record.entry.carry_games:
                contender: Contender | None = _improvement_since_the_move(record)
            else:
                contender = _improvement(self._counted(record, Figures.GAMES), first_games)
            if contender:
                contender.barred, contender.note = self.eligibility_for_average[record.entry.id]
                contenders.append(contender)
        return ranked(contenders)

    def most_improved_list(self) -> PrizeList:
        prizes = PrizeList(MOST_IMPROVED, "bowlers", "", self.season.rules.bowlers_most_improved, self.most_improved())
        return self._with_caveats(prizes, Figures.GAMES, Figures.ENTERING_AVERAGES)


def prize_lists(season: Season, week: int | None = None) -> list[PrizeList]:
    return Prizes(season, week).lists()


def most_improved(season: Season, week: int | None = None) -> list[Contender]:
    return Prizes(season, week).most_improved()


def eligibility(season: Season, week: int | None = None) -> dict[int, Eligibility]:
    return Prizes(season, week).eligibility


def _games_owed(season: Season, through: int) -> Counter[int]:
    """By entry: the games of the weeks so far that a member could yet make up."""
    owed: Counter[int] = Counter()
    for match, side in season.sides(last=through):
        if season.calendar.state(match) in UNFINISHED and match.rules.counts_in_averages:
            for place in season.roster(side.team_id, match.fact.week):
                owed[place.entry_id] += len(_games_open_to(place.entry_id, side))
    return owed


def _games_open_to(entry_id: int, side: SideResult) -> set[int]:
    """The numbers of the games that the team has not finished, and in which that bowler has no score yet."""
    numbers = {number for number, game in enumerate(side.games, 1) if not game.settled}
    for series in side.series:
        if series.fact.entry_id == entry_id:
            numbers -= {number for number, slot in series.slots.items() if slot.score is not None}
    return numbers


def award(lists: list[PrizeList], order: tuple[str, ...]) -> None:
    """Rank each list. Whoever places in one of the lists in `order` is passed over in the later ones."""
    won: dict[EntryFact | TeamFact, str] = {}
    awaited: dict[str, list[Figures]] = defaultdict(
        list
    )  # by the earlier lists in the order, for bowlers and for teams
    for each in sorted(lists, key=lambda each: order.index(each.key) if each.key in order else len(order)):
        limited = each.key in order
        for contender in each.contenders:
            if limited and contender.who in won:
                contender.barred = f"One prize each: already placed in {won[contender.who]}"
        each.contenders = ranked(each.contenders)
        if limited:
            won |= {winner.who: each.title.lower() for winner in each.winners}
            each.waits_for = awaited[each.whose] = list(dict.fromkeys(each.waits_for + awaited[each.whose]))


def _improvement(record: BowlerRecord, first: int) -> Contender | None:
    """The gain on the entering average, or without one, on the average of the `first` so many games."""
    if not record.games:
        return None
    if record.entry.entering_average is not None:
        start, source = Fraction(record.entry.entering_average), "the entering average"
    elif record.games > first:
        # Games carried in have no order, so they all stand at the start.
        carried_pins, carried_games = record.pins - sum(record.scores), record.games - len(record.scores)
        early = record.scores[: max(first - carried_games, 0)]
        games = carried_games + len(early)
        start, source = Fraction(carried_pins + sum(early), games), f"the first {games} games"
    else:
        return None
    return _gain(record, start, source)


def _improvement_since_the_move(record: BowlerRecord) -> Contender:
    return _gain(record, Fraction(record.entry.carry_pins, record.entry.carry_games), "the average at the move")


def _gain(record: BowlerRecord, start: Fraction, source: str) -> Contender:
    gain = record.exact_average - start
    words = f"{_exactly(record)}, less {cut(start)} from {source}, is {cut(gain):+}"
    words += ". It is worked out exactly, and further decimals are dropped"
    return Contender(record.entry, gain, Explained(f"{cut(gain):+}", lambda: words))


def by_division(records: list[BowlerRecord]) -> dict[str, list[BowlerRecord]]:
    divisions = defaultdict(list)
    for record in records:
        divisions[record.entry.division.casefold()].append(record)
    return {records[0].entry.division: records for _, records in sorted(divisions.items())}


def _exactly(record: BowlerRecord) -> str:
    return f"{count(record.pins, 'pin')} in {count(record.games, 'game')} is {cut(record.exact_average)}"


def _average(record: BowlerRecord) -> Contender | None:
    if not record.games:
        return None
    proviso = "with further decimals dropped. Games as a substitute, in roll-offs and in playoffs are left out"
    figure = Explained(str(cut(record.exact_average)), lambda: f"{_exactly(record)}, {proviso}")
    return Contender(record.entry, record.exact_average, figure)


def _high(record: BowlerRecord, key: str) -> Contender | None:
    high = record.high(key)
    return Contender(record.entry, high.value, high) if high else None


def _team_high(row: Standing, key: str, pins: int, weeks: dict[SideResult, int]) -> Contender:
    def words() -> str:
        for side in row.sides:
            if row.highs_of(side).get(key) == pins:
                games = [game.total if key.startswith("handicap") else game.scratch for game in side.games]
                if key.endswith("series"):
                    return f"Week {weeks[side]}: {' + '.join(map(str, games))} = {pins}"
                return f"Week {weeks[side]}: game {games.index(pins) + 1}"
        return "Carried in"

    return Contender(row.team, pins, Figure(pins, words))


def ranked(contenders: list[Contender]) -> list[Contender]:
    """Best first, each with its place."""
    contenders = sorted(contenders, key=lambda each: (-each.merit, each.who.name))
    places: dict[Fraction | int, int] = {}
    for place, contender in enumerate((each for each in contenders if not each.barred), 1):
        contender.place = places.setdefault(contender.merit, place)
    return contenders
