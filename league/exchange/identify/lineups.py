"""Which position in its team's lineup each series has, beside the series that are stored there already."""

from collections import defaultdict

from league.exchange.findings import About
from league.exchange.identify.series import FoundSeries
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import Source
from league.models import Entry, Match
from league.queries.desk.lineups import Line, stored_lines
from league.rules.facts import AWAY, GameFact, Kind
from league.rules.season.results import Season
from league.rules.words import count


def find_positions(job: ImportJob, season: Season, found: list[FoundSeries]) -> list["FileLineup"]:
    """The file's series for each side of each match. A side in which one has no position is left out."""
    sides: dict[tuple[Match, int], list[FoundSeries]] = defaultdict(list)
    for each in found:
        sides[each.match, each.side].append(each)
    stored = defaultdict(list)
    for line in stored_lines({match.pk for match, _ in sides}):
        stored[line.series.match_id, line.series.side].append(line)
    lineups = [FileLineup(job, series, stored[match.pk, side], season) for (match, side), series in sides.items()]
    return [lineup for lineup in lineups if lineup.assign_positions()]


class FileLineup:
    """One team's series for one week, as the file has them, and its stored `lines`."""

    def __init__(self, job: ImportJob, series: list[FoundSeries], lines: list[Line], season: Season) -> None:
        first = series[0]
        self.job = job
        self.series = series
        self.lines = lines
        self.match = first.match
        self.side = first.side
        self.title = f"{first.team} in week {first.week}"
        self.roster = {place.entry_id: place.position for place in season.roster(first.team.pk, first.week)}
        self.rules = season.rules_for(first.week)
        self._claims: dict[int, dict[int, Source]] = defaultdict(dict)  # by position and game: the row that has it

    def assign_positions(self) -> bool:
        """The file's; else the one that the bowler has tonight; else the roster's; else by the order of the rows.

        Returns whether every row has one.
        """
        if not self._has_each_game_once():
            return False
        stated_fit = self._claim_stated_positions()
        unnamed = [found for found in self.series if found.record.stands_for is Kind.ABSENT]
        self.series = [found for found in self.series if found not in unnamed]
        self._find_stored_lines()
        for found in self._waiting():
            self._claim(found, found.line.series.position if found.line else None)
        for found in self._waiting():
            self._claim(found, self.roster.get(found.entry.pk) if found.entry else None)
        for done, blind in enumerate(unnamed):
            self._place_blind(blind, len(unnamed) - done)
        return self._claim_free_positions() and stated_fit

    def _waiting(self) -> list[FoundSeries]:
        return [found for found in self.series if not (found.position or found.record.is_pacer)]

    def _place_blind(self, blind: FoundSeries, blinds_left: int) -> None:
        """A row called BLIND is the absence of a member whom the file does not list for those games."""
        if not blind.position and not self._claim(blind, self._blinds_position(blind, blinds_left)):
            return
        assert blind.position
        blind.entry = self._absentee(blind.position, blind)
        kind = Kind.ABSENT if blind.entry else Kind.VACANT
        blind.games = {number: GameFact(kind) if game.kind in AWAY else game for number, game in blind.games.items()}
        meaning = f"{blind.entry}, absent" if blind.entry else "a vacancy"
        blind.source.read_as["bowler"] = meaning
        self.job.note(About.LOOK, f"{self.title}: “{blind.record.name}” is taken for {meaning}.")
        for found in self.series:
            if blind.entry and (found.entry, found.position) == (blind.entry, blind.position):  # they bowled the rest
                found.games |= blind.games
                return
        self.series.append(blind)
        self._find_stored_lines()

    def _blinds_position(self, blind: FoundSeries, blinds_left: int) -> int | None:
        """None if the row is left out, or nobody has said."""
        positions = self._open_positions(blind)
        if 0 < len(positions) <= blinds_left:
            return positions[0]
        options = {}
        for position in positions:
            options[str(position)] = str(self._absentee(position, blind) or f"Nobody: position {position} is vacant")
        options["skip"] = "Leave the row out"
        name = blind.record.name
        text = f"{self.title} has a row called “{name}”. Who was absent?"
        if not positions:
            text = f"{self.title} has a full lineup without its row called “{name}”. Correct the file, or leave it out?"
        answer = blind.source.ask(Question(f"blind:row {blind.source.number}", text, options), "bowler")
        if answer == "skip":
            blind.source.note(About.LEFT_OUT, f"“{name}” is nobody’s score.")
        return int(answer) if answer and answer != "skip" else None

    def _open_positions(self, blind: FoundSeries) -> list[int]:
        """Those that no row has in the blind's games, less any that a vacancy needs or that has scores already."""
        free = [position for position in self.rules.positions if self._claims[position].keys().isdisjoint(blind.games)]
        unheld = [position for position in free if position not in self.roster.values()]
        vacancies = unheld[: sum(found.is_vacancy for found in self._waiting())]
        free = [position for position in free if position not in vacancies]
        bowled = {line.series.position for line in self.lines if any(line.game(n).counts for n in blind.games)}
        return [position for position in free if position not in bowled] or free

    def _absentee(self, position: int, blind: FoundSeries) -> Entry | None:
        """The member who holds that position, unless they bowled those games in another."""
        bowling = [found.entry for found in self.series if not found.games.keys().isdisjoint(blind.games)]
        members = (entry for entry in self.job.entries.values() if self.roster.get(entry.pk) == position)
        return next((entry for entry in members if entry not in bowling), None)

    def _has_each_game_once(self) -> bool:
        first_rows: dict[tuple[str, int], Source] = {}
        for found in self.series:
            if found.entry is None or found.record.is_pacer:
                continue
            for number, game in found.games.items():
                if found.position and not game.counts:  # one bowler can be the absentee in two stated positions
                    continue
                first = first_rows.setdefault((found.entry.name, number), found.source)
                if first is not found.source:
                    found.source.refuse("bowler", f"Row {first.number} already has {found.entry}’s game {number}.")
                    return False
        return True

    def _claim(self, found: FoundSeries, position: int | None) -> bool:
        """Give the row that position, unless another row has one of its games there."""
        if not position or position > self.rules.team_size:
            return False
        if not self._claims[position].keys().isdisjoint(found.games):
            return False
        found.position = position
        self._claims[position] |= dict.fromkeys(found.games, found.source)
        return True

    def _claim_stated_positions(self) -> bool:
        fits = True
        for found in self.series:
            if found.position and not self._claim(found, found.position):
                other = next(row for number, row in self._claims[found.position].items() if number in found.games)
                found.source.refuse("position", f"Row {other.number} already has this game for this position.")
                fits = False
        return fits

    def _claim_free_positions(self) -> bool:
        listed = [found.line for found in self.series]
        bowled = {line.series.position for line in self.lines if line not in listed and line.has_scores}
        fits = True
        for found in self._waiting():
            if not any(self._claim(found, position) for position in self._likeliest_positions(found, bowled)):
                positions = count(self.rules.team_size, "position")
                found.source.refuse("", f"{self.title} has more bowlers than its {positions}.")
                fits = False
        return fits

    def _likeliest_positions(self, found: FoundSeries, bowled: set[int | None]) -> list[int]:
        """A row that starts after game 1 took over from another row. Any other goes where nobody has bowled yet."""
        took_over = min(found.games, default=1) > 1

        def unlikeliness(position: int) -> tuple[bool, bool]:
            is_claimed = bool(self._claims[position])
            return is_claimed != took_over, position in bowled

        return sorted(self.rules.positions, key=unlikeliness)

    def _find_stored_lines(self) -> None:
        """Each row's own series: at the row's position if it is there, else wherever it is in the lineup."""
        if not self.lines:
            return
        for found in self.series:
            in_position = [line for line in self._free_lines(found) if line.series.position == found.position]
            found.line = found.line or next(iter(in_position), None)
        for found in self.series:
            if not (found.line or (found.is_vacancy and found.position)):  # a vacancy is known only by its position
                found.line = next(iter(self._free_lines(found)), None)

    def _free_lines(self, found: FoundSeries) -> list[Line]:
        """The stored series of the row's bowler that no row has yet."""
        taken = [each.line for each in self.series]
        who = (found.entry, found.record.guest, found.record.is_pacer)
        free = [line for line in self.lines if line not in taken]
        return [line for line in free if (line.series.entry, line.series.guest, line.series.position is None) == who]
