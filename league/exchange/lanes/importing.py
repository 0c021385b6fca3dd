"""Importing a scorer's export: read it once, work it out on a draft, then save all of that or none."""

import datetime
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field, replace

from league.exchange.job import ImportJob
from league.exchange.lanes import game_rows, qubica
from league.exchange.lanes.bowlers import LaneBowler, identify
from league.exchange.lanes.games import Export, LaneGame
from league.exchange.lanes.history import Given, fold_into
from league.exchange.lanes.job import LanesJob, Side
from league.exchange.lanes.names import unmarked
from league.exchange.lanes.previews import TeamPreview, preview_of
from league.exchange.lanes.teams import Teams
from league.exchange.lanes.writing import TeamWriter
from league.exchange.reading.choices import Choices
from league.exchange.reading.fields import quoted
from league.exchange.reading.findings import About, Findings
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.reader import read_table
from league.exchange.reading.rows import FileTable
from league.exchange.reading.sources import File
from league.exchange.tables.repeats import ask_if_repeated
from league.models import Change, League, Match
from league.models.history import LoggedRow
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.desk.closing import is_carried_in
from league.queries.desk.dating import warning_about, why_date_is_unknown
from league.queries.history.changes import net_rows
from league.rules.names import name_key
from league.rules.refusal import Refused
from league.rules.words import count, listed, numbered, short_date
from league.services.changes import change, must_score
from league.services.desk.late_scores import final_matches_moved, tell_secretary
from league.services.draft_saving import save_as_seen
from league.services.drafts import Draft, draft_of
from league.services.previews import Token, fingerprint, new_token

_WRITING_ORDER = ["bowler", "entry", "series", "game"]


def is_from_lanes(file: File, choices: Choices) -> bool:
    """Whether a file of scores is a scorer's export, and not a table with a row for each series."""
    return qubica.is_xml(file) or game_rows.has_row_for_each_game(file, choices)


@dataclass
class _Outcome:
    """What an export does to a draft of its league."""

    draft: Draft
    given: Given
    weeks: set[int] = field(default_factory=set)
    moved: dict[Match, dict[Match, str]] = field(default_factory=dict)  # the final matches that each one changes

    @property
    def fingerprint(self) -> str:
        return fingerprint(None, self.draft.log.entry.rows, [])


class LanesImport:
    """One export for one league. After `dry_run` or `run`, `findings` and `teams` say what it does.

    Both raise Refused for a problem or an open question. Only `run` takes the write lock, and only to write.
    """

    def __init__(
        self,
        actor: Actor,
        league: League,
        file: File,
        choices: Choices,
        *,
        is_unattended: bool = False,
        prefers_scorer: bool = False,
    ) -> None:
        must_score(actor, league)
        self.actor, self.league, self.choices = actor, league, choices
        self.is_unattended, self.prefers_scorer = is_unattended, prefers_scorer
        self.file_name = file.name
        self.findings = self._read_findings = Findings()
        self.teams: list[TeamPreview] = []
        self.table: FileTable | None = None
        self._export: Export | None = None
        if qubica.is_xml(file):
            self._export = qubica.read_xml(file)
        else:
            self.table = read_table(file, game_rows.LAYOUT, choices, self.findings)

    @property
    def warnings(self) -> list[str]:
        """The closed weeks that it changes."""
        return list(self.findings.notes[About.CLOSED])

    def dry_run(self) -> str:
        """Returns the token of this outcome, for `run`."""
        return new_token(self._work_out().fingerprint)

    def run(self, why: str = "", seen: str | None = None) -> bool:
        """Import it. With `seen`, it does so only if the outcome is still the one that had that token."""
        return save_as_seen(seen, self._work_out, lambda outcome, shown: self._save(outcome, why, shown))

    def _work_out(self) -> _Outcome:
        if self._export is None:
            assert self.table
            nights = set(self.league.nights.values_list("date", flat=True))
            self._export = game_rows.read_game_rows(self.table, self.choices, nights)
        self.findings, self.teams = deepcopy(self._read_findings), []
        given, may_correct = Given(self.league), self.actor.runs(self.league)
        with draft_of(self.league) as draft:
            draft.log.entry.kind = Change.Kind.ENTRY
            base = ImportJob(draft.log, League.objects.get(pk=self.league.pk), self.choices, self.findings)
            job = LanesJob(base, self.file_name, given, may_correct, self.is_unattended, self.prefers_scorer)
            outcome = _Outcome(draft, given)
            sides = _sides_with_games(job, _scratch_games(job, self._export))
            bowlers = {side: identify(job, side) for side in sides if self._may_change(job, side)}
            for side in _without_repeats(job, bowlers):
                self._write_side(job, side, bowlers[side], outcome)
        self.findings.refuse_if_any()
        draft.log.entry.rows = _in_runs(draft.log.entry.rows)
        return outcome

    def _may_change(self, job: LanesJob, side: Side) -> bool:
        if job.may_correct or not side.lineups.match.final:
            return True
        games = count(len(side.games), "game")
        job.note(About.LEFT_OUT, f"{side.where}: {games}. The match is final, so only the secretary can change it.")
        return False

    def _write_side(self, job: LanesJob, side: Side, bowlers: list[LaneBowler], outcome: _Outcome) -> None:
        lineups = side.lineups
        writer = TeamWriter(job, side, bowlers, _day_bowled(job, side))
        pins_before = lineups.fact().pins
        writer.write()
        self.teams.append(preview_of(writer))
        if not writer.written:
            return
        outcome.weeks.add(lineups.week)
        moved = final_matches_moved(lineups, pins_before)
        if moved:
            job.note(About.CLOSED, warning_about(moved))
            outcome.moved[lineups.match] = moved | outcome.moved.get(lineups.match, {})
        if lineups.match.final:
            job.base.log.entry.kind = Change.Kind.CORRECTION
            job.note(About.CLOSED, f"{lineups.match} is final, and changes.")

    def _save(self, outcome: _Outcome, why: str, shown: Token | None) -> None:
        draft = outcome.draft
        if not draft.log.entry.rows:
            return
        weeks = f" for {numbered('week', sorted(outcome.weeks))}" if outcome.weeks else ""
        what = f"Scores from the lanes{weeks}"
        if not self.is_unattended:
            what += f", from {self.file_name}: {self.findings.summary or 'answers remembered'}"
        with change(self.actor, self.league, what, why, kind=draft.log.entry.kind) as log:
            log.record(draft.save())
            outcome.given.store_in(log.entry)
            for match, moved in outcome.moved.items():
                tell_secretary(self.actor.name, match, moved)
            if shown:
                log.entry.preview = shown.page
            if self.is_unattended:
                fold_into(log.entry)


def _scratch_games(job: LanesJob, export: Export) -> list[LaneGame]:
    if not export.doubtful_heading:
        return export.games
    options = [Option("scratch", "No, it is scratch", remember=True)]
    if any(game.handicap for game in export.games):
        options.append(Option("handicap", "Yes: take the handicap off", remember=True))
    text = f"Does the column {quoted(export.doubtful_heading)} have the handicap in it?"
    answer = job.ask(Question(f"scratch:{export.doubtful_heading}", text, options), export.name)
    if answer == "handicap":
        return [replace(game, total=game.total and max(game.total - game.handicap, 0)) for game in export.games]
    job.base.findings.refuse_if_any()
    return export.games if answer else []


def _sides_with_games(job: LanesJob, games: list[LaneGame]) -> list[Side]:
    """Whatever is left out is counted. A file with nothing for the league is refused, unless nobody is watching."""
    teams = Teams(job)
    sides = teams.match(games)
    left_out = teams.left_out_in_words()
    if not (sides or job.base.findings.questions or job.is_unattended):
        raise Refused(_why_nothing(job, left_out) if games else f"{job.file_name} has no games.")
    for sentence in left_out:
        job.note(About.LEFT_OUT, sentence)
    missing = [side.name for side in teams.without_games if not side.lineups.match.final]
    if missing:
        job.note(About.LOOK, f"No games for {listed(missing)}.")
    for side in sides:
        _keep_league_games(job, side)
    named = {(side, name_key(unmarked(game.name).name)) for side in sides for game in side.games}
    job.times_named = Counter(name for _, name in named)
    return sides


def _why_nothing(job: LanesJob, left_out: list[str]) -> str:
    league, week = job.base.league, job.base.choices.week
    has = f" It has {listed(sentence.rstrip('.') for sentence in left_out)}." if left_out else ""
    if week is None:
        return f"{job.file_name} has no games of {league}.{has} For a pre-bowl or make-up, give the week (--week)."
    night = job.base.nights.get(week)
    if night is None:
        return f"This league has no week {week}. Import or make its schedule first."
    if night.cancelled:
        return f"Week {week} was cancelled."
    if any(map(is_carried_in, night.matches.all())):
        return f"Week {week} was carried in from a standing sheet, so its points are already counted."
    day = short_date(job.base.choices.bowled_on.get(week, night.date))
    return (
        f"{job.file_name} has no games of week {week} on {day}.{has} "
        "If a match was on other lanes, move it at the desk first. If on another day, give the date bowled (--bowled)."
    )


def _keep_league_games(job: LanesJob, side: Side) -> None:
    """A lane's count of games may take in practice before the league's, or bowling for fun afterwards."""
    nightly = side.lineups.rules.games_per_night
    bowled = sorted({game.number for game in side.games if game.total or game.balls})
    first = _ask_first_game(job, side, bowled) if bowled and bowled[-1] > nightly else 1
    kept = range(first, first + nightly) if first else range(0)
    side.games = [replace(game, number=kept.index(game.number) + 1) for game in side.games if game.number in kept]
    if extra := [number for number in bowled if number not in kept]:
        why = f", since the league bowls {count(nightly, 'game')}" if first else ""
        job.note(About.LEFT_OUT, f"{side.where}: the scorer’s {numbered('game', extra)}{why}.")


def _ask_first_game(job: LanesJob, side: Side, bowled: list[int]) -> int | None:
    """The scorer's number for the league's first game. If it has a game 1, that is assumed."""
    nightly = side.lineups.rules.games_per_night
    firsts = bowled[: max(len(bowled) - nightly, 0) + 1]
    options = [Option(str(number), f"Its game {number}", remember=True) for number in firsts]
    text = f"The scorer has {numbered('game', bowled)} for {side.name}. Which is the league’s first?"
    question = Question(f"first-game:{side.tonight}", text, options)
    answer = job.base.ask(replace(question, default="1"), side.where) if 1 in bowled else job.ask(question, side.where)
    return int(answer) if answer else None


def _without_repeats(job: LanesJob, bowlers: dict[Side, list[LaneBowler]]) -> list[Side]:
    """A file with no dates may be last week's, sent again."""
    undated = [side for side in bowlers if not any(game.day for game in side.games)]
    weeks: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for side in undated:
        for bowler in bowlers[side]:
            if bowler.entry:
                weeks[side.lineups.week][bowler.entry.pk] = bowler.totals
    repeated = {week for week, totals in weeks.items() if not ask_if_repeated(job.base, job.file_name, week, totals)}
    return [side for side in bowlers if side.lineups.week not in repeated]


def _day_bowled(job: LanesJob, side: Side) -> datetime.date | None:
    """The file's day, or the one that was given. None leaves it to the desk's own rule."""
    choices, lineups = job.base.choices, side.lineups
    day = min((game.day for game in side.games if game.day), default=None) or choices.bowled_on.get(lineups.week)
    why_unknown = why_date_is_unknown(lineups)
    if day and day > today() and day != lineups.match.day:
        job.base.findings.problem("", 0, f"Week {lineups.week} cannot have been bowled on {short_date(day)} yet.")
    if day or not why_unknown:
        return day
    if choices.must_date:
        job.base.findings.problem("", 0, f"{lineups.match}: {why_unknown} Give the date bowled.")
    job.note(About.LOOK, f"{lineups.match} counts as bowled today. If that is wrong, say when it was (--bowled).")
    return today()


def _in_runs(rows: list[LoggedRow]) -> list[LoggedRow]:
    """Each row once, with those of a kind together, which are saved in one statement. Removals go first."""

    def order(row: LoggedRow) -> tuple[int, int, bool]:
        rank = _WRITING_ORDER.index(row["model"]) if row["model"] in _WRITING_ORDER else len(_WRITING_ORDER)
        return (0, -rank, False) if row["after"] is None else (1, rank, row["before"] is not None)

    for row in rows:
        row.pop("opens", None)  # a lineup that the import writes down is undone with it
    return sorted(net_rows(rows), key=order)
