"""Writing whole series into their lineups. An empty cell erases nothing."""

from league.exchange.findings import About
from league.exchange.identify.lineups import FileLineup
from league.exchange.job import ImportJob
from league.exchange.writing.previews import in_words
from league.models import Match
from league.queries.desk.disputes import disputed_games_by_match
from league.rules.facts import GameFact
from league.rules.match.stand_ins import stand_ins
from league.rules.words import short_date
from league.services.desk.lineup_writer import LineupWriter
from league.services.desk.match_day import end_links
from league.services.office.playoff_rounds import draw_when_ready


def write_series(job: ImportJob, lineups: list[FileLineup]) -> set[Match]:
    """As at the desk: whoever had those games gives them up, and an empty position is vacant.

    Returns the matches that have changed.
    """
    changed = set()
    for lineup in lineups:
        rows_before = job.rows_written
        writer = write_lines(job, lineup)
        _make_way(job, lineup, writer)
        if job.rows_written > rows_before:
            _fill_vacancies(job, lineup, writer)
            changed.add(lineup.match)
    job.flush()
    return changed


def make_final(job: ImportJob, matches: set[Match]) -> None:
    """Make final those that have every score and no dispute.

    As at the desk, their phone codes end, and the next round of the playoffs may be drawn.
    """
    complete = {match.fact.id for match in job.season_now().matches if match.settled}
    disputed = disputed_games_by_match(job.league)
    for match in sorted(matches, key=lambda match: match.pk):
        if match.pk not in complete:
            job.note(About.LOOK, f"{match} still lacks scores, so it stays open.")
            continue
        if disputed.get(match.pk):
            games = "; ".join(disputed[match.pk])
            job.note(About.LOOK, f"{match} stays open: two screens disagree about {games}. Open the match, and choose.")
            continue
        if not match.final:
            job.note(About.FINAL, str(match))
        job.update(match, final=True, postponed=False)
    final = [match for match in matches if match.final]
    job.on_save.append(lambda log: end_links(log, final))  # a draft has no codes
    for week in sorted({match.night.week for match in matches if match.night}):
        draw_when_ready(job.log, job.nights[week])


def write_lines(job: ImportJob, lineup: FileLineup) -> LineupWriter:
    """The file's own series for one side of one match, and no more."""
    writer = LineupWriter(job, lineup.match, lineup.side, lineup.lines)
    for found in lineup.series:
        line = found.line = found.line or writer.add_series(entry=found.entry, guest=found.record.guest)
        changed_fields = job.update(line.series, position=found.position, **found.values)
        if changed_fields and line.series.pk:
            now = {key: getattr(line.series, key) for key in changed_fields}
            now["date"] = short_date(line.day_in(lineup.match))
            changes = [f"{key.replace('_', ' ')} {now[key] or 'none'}" for key in changed_fields]
            job.note(About.REPLACED, f"{lineup.title}: {line.name} now has {', '.join(changes)}", changed="lineup")

        for number, game in found.games.items():
            old = line.game(number)
            if number in line.games and game in (old, old._replace(balls="")):  # the total of the stored balls
                continue
            writer.write_game(line, number, game)
            if old == GameFact():
                job.findings.added["game"] += 1
            else:
                text = f"{line.name}, game {number}: {in_words(old)} becomes {in_words(game)}"
                job.note(About.REPLACED, f"{lineup.title}: {text}", changed="game")
    return writer


def _make_way(job: ImportJob, lineup: FileLineup, writer: LineupWriter) -> None:
    """Take the games that were written from whoever else had them in those positions."""
    listed = [found.line for found in lineup.series if found.line]
    for line in listed:
        for name, number, game in writer.take_position(line, keep=listed):
            if game != GameFact():
                job.findings.removed["game"] += 1
                text = f"{name}, game {number}: {in_words(game)} gives way to {line.name}"
                job.note(About.REPLACED, f"{lineup.title}: {text}")


def _fill_vacancies(job: ImportJob, lineup: FileLineup, writer: LineupWriter) -> None:
    """A position that nobody on the roster holds, and that nobody filled, is vacant."""
    if not lineup.roster:
        return
    taken = {line.series.position for line in lineup.lines}
    placed = {line.series.entry_id for line in lineup.lines}
    for position, entry_id in stand_ins(lineup.rules.positions, taken, placed, lineup.roster.items()).items():
        if entry_id is None:
            writer.add_vacancy(position, lineup.rules.game_numbers)
            job.note(About.LOOK, f"{lineup.title}: nobody has position {position}, so it is vacant.")
