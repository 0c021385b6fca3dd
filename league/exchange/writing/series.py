"""Writing whole series into their lineups. An empty cell erases nothing."""

from league.exchange.identify.lineups import FileLineup
from league.exchange.identify.series import FoundSeries
from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.models import Change, Match
from league.queries.desk.lineups import Line
from league.rules.entry.cells import write_cell
from league.rules.facts import GameFact
from league.rules.match.stand_ins import stand_ins
from league.services.desk.lineup_writer import LineupWriter


def write_series(job: ImportJob, lineups: list[FileLineup]) -> set[Match]:
    """As at the desk: whoever had those games gives them up, and an empty position is vacant.

    Returns the matches that have changed.
    """
    changed = set()
    for lineup in lineups:
        writer = SeriesWriter(job, lineup)
        writer.write()
        writer.make_way()
        if writer.has_changed:
            writer.fill_vacancies()
            changed.add(lineup.match)
    job.flush()
    return changed


def make_final(job: ImportJob, matches: set[Match]) -> None:
    """Those of these that now have every score."""
    complete = {match.fact.id for match in job.season_now().matches if match.settled}
    for match in sorted(matches, key=lambda match: match.pk):
        if match.pk not in complete:
            job.note(About.LOOK, f"{match} still lacks scores, so it stays open.")
            continue
        if not match.final:
            job.note(About.FINAL, str(match))
        job.update(match, final=True, postponed=False)


class SeriesWriter:
    """One side of one match."""

    def __init__(self, job: ImportJob, lineup: FileLineup) -> None:
        self.job = job
        self.lineup = lineup
        self.rows = LineupWriter(job, lineup.match, lineup.side, lineup.lines)
        self.has_changed = False

    def write(self) -> None:
        for found in self.lineup.series:
            line = self._write_line(found)
            for number, game in found.games.items():
                self._write_game(line, number, game)

    def _write_line(self, found: FoundSeries) -> Line:
        if found.line is None:
            found.line = self.rows.add_series(entry=found.entry, guest=found.record.guest)
            self.has_changed = True
        series = found.line.series
        changed_fields = self.job.update(series, position=found.position, **found.values)
        if changed_fields and series.pk:
            self.job.findings.changed["lineup"] += 1
            changes = [f"{key.replace('_', ' ')} {getattr(series, key) or 'none'}" for key in changed_fields]
            self._note_replaced(f"{found.line.name} now has {', '.join(changes)}")
        return found.line

    def _write_game(self, line: Line, number: int, game: GameFact) -> None:
        old = line.game(number)
        # A total that the stored balls make says nothing new.
        if number in line.games and game in (old, old._replace(balls="")):
            return
        self.rows.write_game(line, number, game)
        self.has_changed = True
        if old == GameFact():
            self.job.findings.added["game"] += 1
        else:
            self.job.findings.changed["game"] += 1
            self._note_replaced(f"{line.name}, game {number}: {_in_words(old)} becomes {_in_words(game)}")

    def make_way(self) -> None:
        """Take the games that were written from whoever else had them in those positions."""
        listed = [found.line for found in self.lineup.series if found.line]
        lines_before = len(self.rows.lines)
        for line in listed:
            for name, number, game in self.rows.take_position(line, keep=listed):
                self.has_changed = True
                if game != GameFact():
                    self.job.findings.removed["game"] += 1
                    self._note_replaced(f"{name}, game {number}: {_in_words(game)} gives way to {line.name}")
        if len(self.rows.lines) != lines_before:
            self.has_changed = True

    def fill_vacancies(self) -> None:
        """A position that nobody on the roster holds, and that nobody filled, is vacant."""
        lineup = self.lineup
        if not lineup.roster:
            return
        taken = {line.series.position for line in lineup.lines}
        placed = {line.series.entry_id for line in lineup.lines}
        for position, entry_id in stand_ins(lineup.rules.positions, taken, placed, lineup.roster.items()).items():
            if entry_id is None:
                self.rows.add_vacancy(position, lineup.rules.game_numbers)
                self.job.note(About.LOOK, f"{lineup.title}: nobody has position {position}, so it is vacant.")

    def _note_replaced(self, text: str) -> None:
        self.has_changed = True
        self.job.log.entry.kind = Change.Kind.CORRECTION
        self.job.note(About.REPLACED, f"{self.lineup.title}: {text}")


def _in_words(game: GameFact) -> str:
    if game.counts:
        return f"{game.total} (ball by ball)" if game.balls else str(game.total)
    if game.total is None and game.settled:
        return game.kind.value
    return write_cell(game)
