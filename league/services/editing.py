"""What every write to a match shares: the right to make it, and the lineup's rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from league.models import Change, Game, Match, Sheet
from league.queries.access import Actor
from league.queries.lineups import Line, Lineups, match_numbered
from league.rules.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import NotAllowed, Refused
from league.services.changes import Log, change, must_score, snapshot


@dataclass
class Edit:
    log: Log
    lineups: Lineups

    def say(self, what: str) -> None:
        """Name the change in the log, unless it is a step of a larger one."""
        self.log.entry.what = self.log.entry.what or what

    def open(self, side: int) -> None:
        """Turn the roster's lineup into rows. A team with nobody on it has nothing to wait for, so it opens too."""
        for each in self.lineups.sides:
            lines = self.lineups.side_lines(each)
            if each == side or all(line.is_vacancy for line in lines):
                first = len(self.log.entry.rows)
                for line in lines:
                    if line.series.pk is None:
                        self.log.save(line.series)
                        self.log.create_all(list(line.games.values()))
                for row in self.log.entry.rows[first:]:
                    row["opens"] = [self.lineups.match.pk, side]

    def write(self, line: Line, number: int, fact: GameFact | None) -> None:
        """Make that the line's game. None removes it, and with it any claim on the position."""
        self.open(line.series.side)
        row = line.games.get(number)
        if fact is None:
            if row:
                self.log.delete(line.games.pop(number))
            return
        if line.is_vacancy and fact.kind is not Kind.VACANT:
            raise Refused("That place is vacant. Put a bowler in it first.")
        if (
            fact.has_score
            and self.lineups.visiting
            and not line.has_scores
            and self.lineups.match.visit_date != self.lineups.match.day
        ):
            line.series.date = self.lineups.match.visit_date
            self.log.save(line.series)
        before = snapshot(row) if row else None
        row = line.games.setdefault(number, Game(series=line.series, number=number))
        row.kind, row.total, row.frames_missed, row.balls = fact.kind.value, fact.total, fact.frames_missed, fact.balls
        self.log.save(row, before=before)

    def clear(self, line: Line, number: int) -> None:
        """Back to not yet bowled. Where a position is shared, an empty game stays to show whose it is."""
        row = line.series
        shared = sum(each.series.position == row.position for each in self.lineups.side_lines(row.side)) > 1
        self.write(line, number, GameFact() if shared or row.position is None else None)

    def remove(self, line: Line) -> None:
        for number in list(line.games):
            self.write(line, number, None)
        self.log.delete(line.series)
        self.lineups.lines.remove(line)

    def point_cursor(self, side: int, up: Spot | None = None, alone: int | None = None) -> None:
        Sheet.objects.update_or_create(
            match=self.lineups.match, side=side, defaults={"cursor": {"up": up, "alone": alone}}
        )
        self.log.sides.add((self.lineups.match.pk, side))


def check_right(actor: Actor, match: Match, why: str = "") -> None:
    if actor.link_key:
        if actor.link_key != match.link_key or match.final:
            raise NotAllowed("This link no longer scores this match. Ask at the desk.")
    else:
        must_score(actor, match.league)
    if match.night and match.night.cancelled:
        raise Refused("That week was cancelled.")
    if match.final:
        if match.league is None:
            raise Refused("This open play has finished.")
        if not actor.runs(match.league):
            raise NotAllowed("This match is final. Only the league's secretary can correct it.")
        if not why.strip():
            raise Refused("This match is final, so a change needs a reason. Open the game to correct it.")


@contextmanager
def editing(actor: Actor, match: Match, why: str = "", *, staff_only: bool = False) -> Iterator[Edit]:
    if staff_only:
        must_score(actor, match.league)
    with change(actor, match.league, "", why, kind=Change.Kind.ENTRY, match=match) as log:
        lineups = Lineups(match_numbered(match.pk))
        check_right(actor, lineups.match, why)
        if lineups.match.final:
            log.entry.kind = Change.Kind.CORRECTION
        yield Edit(log, lineups)
        reopen_if_owed(log, lineups)


def reopen_if_owed(log: Log, lineups: Lineups) -> None:
    """A final match has every score. When a correction takes one away, the desk can enter it again."""
    if lineups.match.final and lineups.league and lineups.gaps():
        lineups.match.final = False
        log.save(lineups.match)
