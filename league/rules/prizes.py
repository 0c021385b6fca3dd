"""The prize lists, who is eligible for them, and most improved."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil

from league.rules.bowlers import BowlerRecord, bowler_records
from league.rules.facts import HIGHS, EntryFact, TeamFact
from league.rules.figures import Explained
from league.rules.season import Season
from league.rules.settings import PRIZE_LISTS
from league.rules.standings import WHOLE_SEASON, standings
from league.rules.words import count, cut

PLACES_SHOWN = 3  # the winners of a list that pays no money


@dataclass(eq=False)
class Contender:
    who: EntryFact | TeamFact
    merit: Fraction
    figure: Explained
    barred: str = ""  # why no prize here, whatever the figure
    note: str = ""  # short of the minimum, but can still reach it
    place: int | None = None  # among those not barred; equal figures share it


@dataclass(eq=False)
class PrizeList:
    key: str  # in PRIZE_LISTS
    whose: str  # "bowlers" or "teams"
    division: str
    amounts: tuple[Decimal, ...]  # from first place down
    contenders: list[Contender]  # best first

    @property
    def title(self) -> str:
        return PRIZE_LISTS[self.key]

    @property
    def winners(self) -> list[Contender]:
        return [each for each in self.contenders if each.place and each.place <= (len(self.amounts) or PLACES_SHOWN)]


def season_games(season: Season) -> int:
    """With any weeks before a mid-season start."""
    carried = max((team.carry_week for team in season.teams.values()), default=0)
    return len({*season.weeks, *range(1, carried + 1)}) * season.rules.games_per_night


def eligibility(season: Season, week: int | None = None) -> dict[int, tuple[str, str]]:
    """For each entry: why it is barred from prizes, and what it still needs. Both are empty once it is eligible."""
    needed = ceil(season_games(season) * season.rules.prize_minimum)
    through = season.latest_week if week is None else week
    to_come = sum(each > through for each in season.weeks) * season.rules.games_per_night
    owed: dict[int, int] = defaultdict(int)  # games of earlier weeks that a member's team has yet to make up
    for match, side in season.sides(last=through):
        if not match.fact.final and not match.settled:
            for place in season.roster(side.team_id, match.fact.week):
                slots = [game.slots[place.position - 1] for game in side.games if place.position]
                owed[place.entry_id] += sum(slot.score is None for slot in slots)
    found = {}
    for record in bowler_records(season, week):
        reach = record.games + to_come + owed[record.entry.id]
        if reach < needed:
            found[record.entry.id] = (f"Needs {count(needed, 'game')} and can reach only {reach}", "")
        else:
            short = record.games < needed
            found[record.entry.id] = ("", f"Needs {count(needed, 'game')} and has {record.games}" if short else "")
    return found


def prize_lists(season: Season, week: int | None = None) -> list[PrizeList]:
    """Every list, as things stand after a week: the teams' first, then the bowlers' by division."""
    rules = season.rules
    keys = [key for key in PRIZE_LISTS if rules.handicap_method != "none" or not key.startswith("handicap")]
    table = standings(season, week, WHOLE_SEASON).rows
    lists = [
        PrizeList(
            key,
            "teams",
            "",
            getattr(rules, f"teams_{key}"),
            [_high(row.team, row.highs[key]) for row in table if key in row.highs],
        )
        for key in keys
        if key in HIGHS
    ]
    standing = eligibility(season, week)
    for division, records in _by_division(bowler_records(season, week, as_member=True)).items():
        for key in keys:
            contenders = []
            for record in records:
                if key == "average" or key in record.highs:
                    contender = _average(record) if key == "average" else _high(record.entry, record.highs[key])
                    contender.barred, contender.note = standing[record.entry.id]
                    contenders.append(contender)
            lists.append(PrizeList(key, "bowlers", division, getattr(rules, f"bowlers_{key}"), contenders))
    won: dict[EntryFact | TeamFact, str] = {}
    order = rules.prize_order
    for each in sorted(lists, key=lambda each: order.index(each.key) if each.key in order else len(order)):
        limited = each.key in order
        for contender in each.contenders:
            if limited and contender.who in won:
                contender.barred = f"One prize each: already placed in {won[contender.who]}"
        _rank(each.contenders)
        if limited:
            won |= {winner.who: each.title.lower() for winner in each.winners}
    return lists


def most_improved(season: Season, week: int | None = None) -> list[Contender]:
    first = 12 if season_games(season) <= 30 else 21
    standing, contenders = eligibility(season, week), []
    members = {record.entry.id for record in bowler_records(season, week, as_member=True) if record.games}
    for record in bowler_records(season, week):
        if record.entry.id in members and (contender := _improvement(record, first)):
            contender.barred, contender.note = standing[record.entry.id]
            contenders.append(contender)
    _rank(contenders)
    return contenders


def _improvement(record: BowlerRecord, first: int) -> Contender | None:
    if record.entry.entering_average is not None:
        start, source = Fraction(record.entry.entering_average), "the entering average"
    elif record.games > first:
        # Games carried in have no order, so they all stand at the start.
        early = record.scores[: max(first - record.entry.carry_games, 0)]
        games = record.entry.carry_games + len(early)
        start, source = Fraction(record.entry.carry_pins + sum(early), games), f"the first {games} games"
    else:
        return None
    gain = record.exact_average - start
    words = f"{_exactly(record)}, less {cut(start)} from {source}, is {cut(gain):+}"
    return Contender(record.entry, gain, Explained(f"{cut(gain):+}", lambda: words))


def _by_division(records: list[BowlerRecord]) -> dict[str, list[BowlerRecord]]:
    divisions = defaultdict(list)
    for record in records:
        if record.games:
            divisions[record.entry.division.casefold()].append(record)
    return {records[0].entry.division: records for _, records in sorted(divisions.items())}


def _exactly(record: BowlerRecord) -> str:
    return f"{count(record.pins, 'pin')} in {count(record.games, 'game')} is {cut(record.exact_average)}"


def _average(record: BowlerRecord) -> Contender:
    figure = Explained(str(cut(record.exact_average)), lambda: f"{_exactly(record)}, without games as a substitute")
    return Contender(record.entry, record.exact_average, figure)


def _high(who: EntryFact | TeamFact, pins: int) -> Contender:
    return Contender(who, Fraction(pins), Explained(str(pins), lambda: f"The best of {who.name} in this list"))


def _rank(contenders: list[Contender]) -> None:
    contenders.sort(key=lambda each: (-each.merit, each.who.name))
    places: dict[Fraction, int] = {}
    for place, contender in enumerate((each for each in contenders if not each.barred), 1):
        contender.place = places.setdefault(contender.merit, place)
