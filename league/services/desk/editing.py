"""What every write to a match shares: the right to make it, and the lineup's rows."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from league.models import Change, Match, Sheet
from league.queries.access import Actor
from league.queries.captains.links import link_scores
from league.queries.clock import today
from league.queries.desk.closing import is_carried_in
from league.queries.desk.dating import why_date_is_unknown
from league.queries.desk.lineups import Line, Lineups, match_numbered
from league.queries.desk.who_is_up import Cursor
from league.rules.facts import GameFact, Kind
from league.rules.refusal import AskFirst, NeedsConfirmation, NotAllowed, Refused
from league.services.changes import Log, change, must_score
from league.services.desk.late_scores import follow_up
from league.services.desk.lineup_writer import LineupWriter, SavedAtOnce


@dataclass
class Edit:
    """One change to a match, while it is being made."""

    log: Log
    lineups: Lineups
    added_a_score: bool = False
    questions: list[NeedsConfirmation] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._pins_before = self.lineups.fact().pins

    def say(self, what: str) -> None:
        """Name the change in the log, unless it is a step of a larger one."""
        self.log.entry.what = self.log.entry.what or what

    def ask(self, question: str, button: str, names: Sequence[str] = ()) -> None:
        """Doubt the change. Unless the user is sure, `editing` takes it back and puts all its questions together."""
        self.questions.append(NeedsConfirmation(question, button=button, names=names))

    def writer(self, side: int) -> LineupWriter:
        return LineupWriter(SavedAtOnce(self.log), self.lineups.match, side, self.lineups.lines)

    def open(self, side: int) -> None:
        """Turn the roster's lineup into rows. A team with nobody on it has nothing to wait for, so it opens too."""
        if any(line.series.pk is None for line in self.lineups.side_lines(side)):
            refuse_carried_in(self.lineups.match)
        first_row = len(self.log.entry.rows)
        for each in self.lineups.sides:
            lines = self.lineups.side_lines(each)
            if each == side or all(line.is_vacancy for line in lines):
                self._save_stand_ins(lines)
        for row in self.log.entry.rows[first_row:]:
            row["opens"] = [self.lineups.match.pk, side]

    def _save_stand_ins(self, lines: list[Line]) -> None:
        for line in lines:
            if line.series.pk is None:
                self.log.save(line.series)
                self.log.create_all(list(line.games.values()))

    def write(self, line: Line, number: int, fact: GameFact) -> None:
        """Make that the line's game."""
        self.open(line.series.side)
        if line.is_vacancy and fact.kind is not Kind.VACANT:
            raise Refused("That place is vacant. Put a bowler in it first.")
        self._date(line, fact)
        self.writer(line.series.side).write_game(line, number, fact)

    def _date(self, line: Line, fact: GameFact) -> None:
        """The date bowled is stored with a series' first score or absence, so that no figure depends on the clock."""
        if line.has_scores or fact == GameFact():
            return
        self.added_a_score |= fact.has_score
        day = self.lineups.date_for_new_series
        if day is None and fact.has_score and why_date_is_unknown(self.lineups):
            day = today()  # a ball is never refused, and it is typed as it is thrown
        day = day or line.day_in(self.lineups.match)
        self.set_date(line, day, self.lineups.sitting_on(day))

    def set_date(self, line: Line, day: datetime.date, sitting: int = 0) -> None:
        date = None if day == self.lineups.match.day else day
        if (date, sitting) == (line.series.date, line.series.sitting):
            return
        line.series.date, line.series.sitting = date, sitting
        self.log.save(line.series)

    def date_unscored(self, day: datetime.date) -> None:
        """Absentees who have no date of their own are absent on that day."""
        for line in self.lineups.lines:
            if line.series.pk and line.series.date is None and not line.has_scores:
                self.set_date(line, day, self.lineups.sitting_on(day))

    def set_postponed_from(self, line: Line, number: int | None) -> None:
        SavedAtOnce(self.log).update(line.series, postponed_from=number)

    def date_the_rest(self, day: datetime.date | None) -> None:
        """Note which begun series of a postponed match go on after their own day. None is a day not yet agreed."""
        lineups = self.lineups
        if not (lineups.match.postponed and lineups.gaps()):
            return
        for line in lineups.lines:
            next_game = line.last_finished + 1
            is_under_way = line.has_scores and next_game in lineups.rules.game_numbers
            is_made_up_in_part = next_game > (line.series.postponed_from or next_game)
            if is_under_way and not is_made_up_in_part:
                own_day = line.day_in(lineups.match)
                self.set_postponed_from(line, None if day == own_day else next_game)

    def finish(self, *, sure: bool = True) -> None:
        """Tell the secretary if this has changed a final match. Unless `sure`, ask instead."""
        try:
            follow_up(self.log, self.lineups, self._pins_before, sure=sure)
        except NeedsConfirmation as warning:
            self.questions.append(warning)

    def clear(self, line: Line, number: int) -> None:
        """Back to not yet bowled. A pacer, or a bowler who shares a position, keeps an empty game as theirs."""
        self.open(line.series.side)
        writer, position = self.writer(line.series.side), line.series.position
        if position is None or len(writer.in_position(position)) > 1:
            self.write(line, number, GameFact())
        else:
            writer.remove_game(line, number)

    def cursor(self, side: int) -> Cursor:
        return Cursor.of(self.lineups.sheets[side])

    def set_cursor(self, side: int, cursor: Cursor) -> None:
        """Change who is up, on every screen."""
        if cursor == self.cursor(side):
            return
        stored, _ = Sheet.objects.update_or_create(
            match=self.lineups.match, side=side, defaults={"cursor": cursor.to_json()}
        )
        self.lineups.sheets[side] = stored
        self.log.sides.add((self.lineups.match.pk, side))

    def forget_turn(self, side: int) -> None:
        """Whoever was last chosen is no longer up for that reason."""
        self.set_cursor(side, self.cursor(side)._replace(bowler=""))


def refuse_carried_in(match: Match) -> None:
    if match.night and is_carried_in(match):
        raise Refused(
            f"Week {match.night.week} was carried in from a standing sheet, so its points are already counted. "
            "Choose a later week."
        )


def check_right(actor: Actor, match: Match, why: str = "") -> None:
    """Refuse anyone who may not change the match as it now is. A final one needs a reason."""
    if actor.link_key:
        if match.final or not link_scores(actor.link_key, match):
            raise NotAllowed("This link no longer scores this match. Ask at the desk.")
    else:
        must_score(actor, match.league)
    if match.night and match.night.cancelled:
        raise Refused("That week was canceled.")
    if match.final:
        if match.league is None:
            raise Refused("This open play has finished.")
        if not actor.runs(match.league):
            raise NotAllowed("This match is final. Only the league's secretary can correct it.")
        if not why.strip():
            raise Refused("This match is final, so a change needs a reason. Open the game to correct it.")


@contextmanager
def editing(
    actor: Actor, match: Match, why: str = "", *, staff_only: bool = False, sure: bool = False
) -> Iterator[Edit]:
    """One change to a match. `sure` is a yes to its questions, such as the warning that it changes closed weeks."""
    if staff_only:
        must_score(actor, match.league)
    with change(actor, match.league, "", why, kind=Change.Kind.ENTRY, match=match) as log:
        lineups = Lineups(match_numbered(match.pk))
        check_right(actor, lineups.match, why)
        if lineups.match.final:
            log.entry.kind = Change.Kind.CORRECTION
        if not any(line.has_scores for line in lineups.lines):
            refuse_carried_in(lineups.match)
        was_final, date_question = lineups.match.final, why_date_is_unknown(lineups)
        edit = Edit(log, lineups)
        yield edit
        if edit.added_a_score and date_question:
            raise AskFirst(date_question)
        if not was_final:  # a correction to a final match is the secretary's own, and has been previewed
            edit.finish(sure=sure or lineups.match.asked_on == today())
        if edit.questions and not sure:
            raise NeedsConfirmation.together(edit.questions)
        reopen_if_owed(log, lineups)


def reopen_if_owed(log: Log, lineups: Lineups) -> None:
    """A final match has every score. When a correction takes one away, the desk can enter it again."""
    if lineups.match.final and lineups.league and lineups.gaps():
        lineups.match.final = False
        log.save(lineups.match)
