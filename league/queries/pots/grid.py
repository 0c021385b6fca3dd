"""The grid on which a night's entries are taken."""

from decimal import Decimal
from typing import NamedTuple

from league.models import League, PotEntry
from league.rules.money.records import total
from league.rules.pots.draw import bracket_count, short_of_another
from league.rules.pots.nights import NightPots, PotResult, entries_in_words
from league.rules.words import count

NIGHTS_REMEMBERED = 3  # so that "same as last week" still works for someone who was away
HANDICAP = "handicap"  # stands in a cell's id where a pot's name would


def cell_id(entry_id: int, pot_name: str | None) -> str:
    """It names the pot and not its column, since the pots may change while a grid is open."""
    return f"{entry_id}-{HANDICAP if pot_name is None else pot_name.encode().hex()}"


class EntriesCell(NamedTuple):
    id: str
    result: PotResult
    entries: int
    last_time: int


class EntriesLine(NamedTuple):
    """One bowler."""

    entry_id: int
    name: str
    cells: list[EntriesCell]
    handicap: int | None
    is_newcomer: bool  # the league has no handicap for them, so the clerk gives one

    @property
    def total(self) -> Decimal:
        return total(cell.result.pot.entry * cell.entries for cell in self.cells)

    @property
    def handicap_cell(self) -> str:
        return cell_id(self.entry_id, None)

    @property
    def last_time(self) -> str:
        """What they entered when they last did, such as "3 + 1 + 0". Empty if they have not."""
        numbers = [cell.last_time for cell in self.cells]
        return " + ".join(map(str, numbers)) if any(numbers) else ""


class EntriesGrid:
    """Tonight's bowlers by team, then anyone who entered and is not bowling after all."""

    def __init__(self, league: League, night: NightPots) -> None:
        self.night = night
        self.has_handicaps = any(result.pot.handicap for result in night.results)
        self.has_brackets = any(result.pot.is_brackets for result in night.results)
        self._last_time = _last_entries(league, night)
        season, listed = night.season, set[int]()
        self.teams: list[tuple[str, list[EntriesLine]]] = []
        for team in season.teams.values():
            bowlers = [pk for pk in night.scores.lineups.get(team.id, ()) if pk not in listed]
            listed.update(bowlers)
            if bowlers:
                lines = [self._line(pk) for pk in bowlers]
                self.teams.append((f"{team.number}. {season.team_name(team.id, night.week)}", lines))
        away = [pk for pk in season.entries if pk in night.entrants - listed]
        self.not_bowling = [self._line(pk) for pk in away]
        if self.not_bowling:
            self.teams.append(("Entered, but not in tonight’s lineups", self.not_bowling))

    def _line(self, entry_id: int) -> EntriesLine:
        leagues = self.night.scores.handicap(entry_id) if self.has_handicaps else 0
        handicap, cells = leagues, []
        for result in self.night.results:
            name, stake = result.pot.name, result.stakes.get(entry_id)
            last_time = min(self._last_time.get(entry_id, {}).get(name, 0), result.pot.most_entries)
            cells.append(EntriesCell(cell_id(entry_id, name), result, stake.entries if stake else 0, last_time))
            if stake and result.pot.handicap:
                handicap = result.handicap(entry_id)
        name = self.night.season.entries[entry_id].name
        return EntriesLine(entry_id, name, cells, handicap, leagues is None)

    @property
    def lines(self) -> list[EntriesLine]:
        return [line for _, lines in self.teams for line in lines]

    @property
    def saved(self) -> dict[str, str]:
        """What each cell holds, by its id."""
        texts: dict[str, str] = {}
        for line in self.lines:
            texts |= {cell.id: str(cell.entries or "") for cell in line.cells}
            texts[line.handicap_cell] = "" if line.handicap is None else str(line.handicap)
        return texts

    @property
    def layout(self) -> object:
        """All that its lines show, besides what is in their cells."""
        pots = [(result.pot.name, result.pot.entry) for result in self.night.results]
        lines = [
            (each.entry_id, each.name, each.last_time, each.is_newcomer or str(each.handicap)) for each in self.lines
        ]
        return pots, [(title, len(own)) for title, own in self.teams], lines

    @property
    def cash(self) -> Decimal:
        return total(result.taken for result in self.night.results)

    @property
    def tallies(self) -> list[tuple[str, str, str]]:
        """For each pot: its name, how it stands, and what would fill another bracket."""
        return [(result.pot.name, *_tally(result, self.night.records.closed)) for result in self.night.results]


def _tally(result: PotResult, is_closed: bool) -> tuple[str, str]:
    pot = result.pot
    bought = [stake.entries for stake in result.stakes.values()]
    if not pot.is_brackets:
        return entries_in_words(sum(bought)), ""
    if is_closed:
        return count(len(result.brackets), "bracket"), entries_in_words(sum(bought))
    brackets = bracket_count(bought, byes=pot.byes)
    short = short_of_another(bought, byes=pot.byes)
    hint = f"{short} more {'fills' if short == 1 else 'fill'} {'another' if brackets else 'one'}"
    if any(entries > brackets for entries in bought):  # more from them would find no seat
        hint += f", from those with {f'{brackets} or fewer' if brackets else 'none yet'}"
    return count(brackets, "bracket"), hint


def _last_entries(league: League, night: NightPots) -> dict[int, dict[str, int]]:
    """By bowler and pot: what each bought on the last night that they bought anything."""
    calendar = night.season.calendar
    earlier = [week for week in calendar.order if calendar.is_before(week, night.week)][-NIGHTS_REMEMBERED:]
    rows = PotEntry.objects.filter(night__league=league, night__week__in=earlier)
    by_night: dict[int, dict[int, dict[str, int]]] = {week: {} for week in earlier}
    for week, entry_id, pot, entries in rows.values_list("night__week", "entry", "pot", "entries"):
        by_night[week].setdefault(entry_id, {})[pot] = entries
    latest: dict[int, dict[str, int]] = {}
    for week in earlier:
        latest |= by_night[week]
    return latest
