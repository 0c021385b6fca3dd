"""Writing one team's games from the lanes into its lineup, game by game, as the desk would."""

import datetime
from collections import defaultdict
from functools import partial

from league.exchange.checks.balls import checked
from league.exchange.days import takes_new_day
from league.exchange.findings import About
from league.exchange.identify.lanes import LaneBowler, LaneTeam
from league.exchange.job import ImportJob
from league.exchange.questions import ALL, Question
from league.exchange.reading.fields import quoted
from league.exchange.writing.later_exports import Given, fold_into, updated
from league.exchange.writing.previews import in_words, marks_of, team_preview
from league.models import Change, Match
from league.models.history import LoggedRow
from league.queries.desk.dating import warning_about
from league.queries.desk.lineups import FIRST_PACER, Line
from league.queries.desk.order import order_in
from league.queries.history.changes import net_rows
from league.queries.league_tables import parents_first
from league.rules.entry.cursor import Spot
from league.rules.facts import AWAY, GameFact
from league.rules.words import listed, short_date
from league.services.changes import Log
from league.services.desk.absences import record_game
from league.services.desk.editing import Edit
from league.services.desk.late_scores import final_matches_moved, tell_secretary
from league.services.desk.lineups import take_over
from league.services.desk.order import renumber_positions, set_turns

_ORDER = ""  # in place of a bowler in `Given`: the team's order has been taken for that game


def write_games(job: ImportJob, sides: list[LaneTeam]) -> list[int]:
    """Returns the weeks that have changed."""
    job.log.entry.kind = Change.Kind.ENTRY
    given = Given(job.league)
    weeks = set()
    moved: dict[Match, set[Match]] = defaultdict(set)  # the final matches that each one changes
    points_before: dict[Match, str] = {}  # of those, before any team's games were written
    job.shown["teams"] = []
    for side in sides:
        lineups = side.lineups
        pins_before = lineups.fact().pins
        writer = TeamWriter(job, side, given)
        writer.write()
        job.shown["teams"].append(team_preview(side, writer.written, writer.typed))
        if not writer.written:
            continue
        weeks.add(lineups.week)
        finals = final_matches_moved(lineups, pins_before)
        if finals:
            job.note(About.CLOSED, warning_about(finals))
            moved[lineups.match].update(finals)
            points_before = finals | points_before
        if lineups.match.final:
            job.log.entry.kind = Change.Kind.CORRECTION
            job.note(About.CLOSED, f"{lineups.match} is final, and changes.")

    differences = [key for key in job.findings.questions if key.startswith("differs:")]
    job.shown["differences"] = len(differences)
    if len(differences) > 1:
        job.findings.offer(Question(f"differs:{ALL}", "Wherever a game differs", {"take": "Take the scorer’s"}), "")

    def finish(log: Log) -> None:
        given.store_in(log.entry)
        for match, finals in moved.items():
            tell_secretary(job.actor.name, match, {final: points_before[final] for final in finals})
        if job.findings.is_unattended:
            fold_into(log.entry)

    job.on_save.append(finish)
    job.log.entry.rows = _in_runs(job.log.entry.rows)
    return sorted(weeks)


def _in_runs(rows: list[LoggedRow]) -> list[LoggedRow]:
    """Each row once, with those of a kind together, which are saved in one statement. Removals go first."""
    names = [model._meta.model_name for model in parents_first()]

    def order(row: LoggedRow) -> tuple[int, int, bool]:
        rank = names.index(row["model"])
        return (0, -rank, False) if row["after"] is None else (1, rank, row["before"] is not None)

    for row in rows:
        row.pop("opens", None)  # a lineup that the import writes down is undone with it
    return sorted(net_rows(rows), key=order)


class TeamWriter:
    """Call `write`. Then `written` has the games that it changed, and `typed` the lane's name for each bowler."""

    def __init__(self, job: ImportJob, side: LaneTeam, given: Given) -> None:
        self.job = job
        self.side = side
        self.given = given
        self.lineups = side.lineups
        self.edit = Edit(job.log, side.lineups)
        self.written: set[tuple[Line, int]] = set()
        self.typed: dict[Line, str] = {}
        self._named = {bowler.entry for bowler in side.bowlers if bowler.entry}

    def write(self) -> None:
        for number in self.lineups.rules.game_numbers:
            has_desks_scores = any(self._is_desks(line, number) for line in self._holders(number).values())
            places = self._find_places(number)
            for bowler, place in places.items():
                self._write_game(bowler, Spot(number, place))
            if not (has_desks_scores or self.lineups.match.final):
                self._follow_order(number, places)

    def _holders(self, number: int) -> dict[int, Line]:
        """By place."""
        return {spot.place: line for spot, line in self.lineups.spots(self.side.index).items() if spot.game == number}

    def _name_of(self, who: object, number: int) -> str:
        """A game's name in `Given`."""
        return f"{self.lineups.match.pk}/{self.side.index}/{number}/{who}"

    def _last(self, who: object, number: int) -> GameFact | None:
        return self.given.last(self._name_of(who, number))

    def _is_desks(self, line: Line, number: int) -> bool:
        return line.game(number).has_score and self._last(line.name, number) is None

    # Places

    def _find_places(self, number: int) -> dict[LaneBowler, int]:
        """Those in the lineup keep their places. Blinds, and then anyone else, share out the rest."""
        free = self._holders(number)
        present = [each for each in self.side.bowlers if number in each.games and (each.entry or not each.name)]
        places = _own_places(present, number, free)
        free = {place: line for place, line in free.items() if place < FIRST_PACER and place not in places.values()}
        waiting = sorted((each for each in present if each not in places), key=lambda each: bool(each.name))
        for bowler in waiting:
            place = self._free_place(bowler, number, free, [each for each in waiting if each not in places])
            if place:
                places[bowler] = place
                del free[place]
        return places

    def _free_place(
        self, bowler: LaneBowler, number: int, free: dict[int, Line], waiting: list[LaneBowler]
    ) -> int | None:
        game = bowler.games[number][0]
        if not free:
            who = quoted(game.name)
            self.side.note(About.LEFT_OUT, f"game {number} of {who}, since every position is filled.")
            return None
        order = order_in(self.lineups, self.side.index, number)
        in_turn = [place for place in free if order.index(place) + 1 == game.position]
        if not (bowler.name or in_turn) and len(free) > sum(not each.name for each in waiting):
            return self._ask_who_is_away(game.name, free)

        def unlikeliness(place: int) -> tuple[bool, ...]:
            line = free[place]
            is_elsewhere = line.series.entry in self._named and place not in in_turn
            return not self._was_renamed(bowler, line), self._is_desks(line, number), is_elsewhere, place not in in_turn

        return min(free, key=unlikeliness)

    def _ask_who_is_away(self, typed: str, free: dict[int, Line]) -> int | None:
        places = {line.name: place for place, line in free.items()}
        text, labels = f"Whose place is {quoted(typed)} in?", {name: name for name in places}
        return places.get(self.side.choose(f"away:{typed} {self.side.tonight}", text, labels) or "")

    def _was_renamed(self, bowler: LaneBowler, line: Line) -> bool:
        """Whether the desk has given this line a game that came in as that bowler's."""
        if bowler.entry is None or line.series.entry in self._named:
            return False
        scored = [number for number in line.games if line.game(number).has_score]
        return any(line.game(number) == self._last(bowler.entry, number) for number in scored)

    # Games

    def _write_game(self, bowler: LaneBowler, spot: Spot) -> None:
        theirs = checked(self.side, bowler, spot.game)
        line = self._bring_in(bowler, spot, theirs) if theirs else None
        if theirs is None or line is None:
            return
        if bowler.name:
            self.typed[line] = bowler.name
        who = bowler.entry or line.name
        ours = line.game(spot.game)
        game, differs = updated(ours, theirs, self._last(who, spot.game), self.lineups.rules.scoring)
        if self.lineups.match.final and game._replace(balls="") != ours._replace(balls=""):
            game, differs = ours, True
        if differs and self._takes_scorers(spot, (line.name, game), (line.name, theirs)):
            game = theirs
        is_begun = line.has_scores
        if game != ours:
            self._store(line, spot.game, game)
            self.given.record(self._name_of(who, spot.game), theirs)
        day = self.side.days_bowled.get(bowler.games[spot.game][0].day)
        if day and is_begun:
            self._follow_date(line, spot.game, day)
        elif day and game != ours:
            self.edit.set_date(line, day, self.lineups.sitting_on(day))

    def _bring_in(self, bowler: LaneBowler, spot: Spot, theirs: GameFact) -> Line | None:
        """The line that is to have the game, brought into the lineup if need be. None if the lineup is to stand."""
        holder = self.lineups.holder(self.side.index, spot)
        if bowler.entry in (None, holder.series.entry) or self._was_renamed(bowler, holder):
            return holder
        assert bowler.entry
        ours = holder.game(spot.game)
        is_open = holder.is_vacancy or not (ours.settled or ours.has_score) or ours == self._last_away(holder, spot)
        if self.lineups.match.final or not is_open:
            if not self._takes_scorers(spot, (holder.name, ours), (bowler.entry.name, theirs)):
                return None
            replaced = f"{holder.name}, game {spot.game}: {in_words(ours)}"
            self.side.note(About.REPLACED, f"{replaced} gives way to {bowler.entry}")
            record_game(self.edit, holder, spot.game, None if not holder.is_vacancy else ours)
        elif self._was_put_in(holder, spot.game):
            answer = self._ask_who_bowled(bowler, holder)
            if answer != bowler.entry.name:
                return holder if answer else None
        self.edit.open(self.side.index)
        later = [each for each in self.lineups.rules.game_numbers[spot.game :] if self._is_unclaimed(spot, each)]
        take_over(self.edit, self.side.index, spot.place, [spot.game, *later], bowler.entry)
        self.side.note(About.LOOK, f"{bowler.entry} bowls for {holder.name} from game {spot.game}.")
        return self.lineups.holder(self.side.index, spot)

    def _last_away(self, holder: Line, spot: Spot) -> GameFact | None:
        """A blind that came from the scorer is the scorer's to take back."""
        last = self._last(holder.name, spot.game)
        return last if last and last.kind in AWAY else None

    def _is_unclaimed(self, spot: Spot, number: int) -> bool:
        """Whether a later game of that place goes with it to a bowler who takes over."""
        holders = self._holders(number)
        line = holders[spot.place]
        is_idle = line is self.lineups.holder(self.side.index, spot) and line.game(number) == GameFact()
        return line.is_vacancy or is_idle

    def _was_put_in(self, line: Line, number: int) -> bool:
        """Whether the desk gave this game to someone whose name is not on the lane."""
        return number in line.games and not line.is_vacancy and line.series.entry not in self._named

    def _ask_who_bowled(self, bowler: LaneBowler, holder: Line) -> str | None:
        names = [holder.name, str(bowler.entry)]
        text = f"The lineup has {holder.name} where the scorer has {quoted(bowler.name)}. Who bowled?"
        key = f"bowled-by:{bowler.label} or {holder.name} {self.side.tonight}"
        return self.side.choose(key, text, {name: name for name in names})

    def _takes_scorers(self, spot: Spot, ours: tuple[str, GameFact], theirs: tuple[str, GameFact]) -> bool:
        """Each is a bowler's name and their game. Ours stays unless someone says otherwise."""
        if self.lineups.match.final and not theirs[1].settled:
            return False
        here, there = in_words(ours[1]), in_words(theirs[1])
        if ours[0] != theirs[0]:
            there += f" for {theirs[0]}"
        elif here == there:
            here, there = marks_of(ours[1]), marks_of(theirs[1])
        text = f"{ours[0]}, game {spot.game}: {here} here, but the scorer has {there}. Which is right?"
        options = {"keep": "Keep what is here", "take": "Take the scorer’s"}
        question = Question(f"differs:{ours[0]} game {spot.game} {self.side.tonight}", text, options, default="keep")
        return self.job.ask(question, self.side.where) == "take"

    def _store(self, line: Line, number: int, game: GameFact) -> None:
        ours = line.game(number)
        record_game(self.edit, line, number, game)
        self.written.add((line, number))
        findings = self.job.findings
        (findings.added if ours == GameFact() else findings.changed)["game"] += 1
        if ours.settled and (ours.kind, ours.total) != (game.kind, game.total):
            self.side.note(About.REPLACED, f"{line.name}, game {number}: {in_words(ours)} becomes {in_words(game)}")

    def _follow_date(self, line: Line, number: int, day: datetime.date) -> None:
        """A series is dated by its first game."""
        match = self.lineups.match
        ours = line.day_in(match)
        if day == ours or number != line.first_scored:
            return
        if takes_new_day(match, ours, day, partial(self.job.ask, where=str(match))):
            self.edit.set_date(line, day, self.lineups.sitting_on(day))
            self.written.add((line, number))
            self.job.findings.changed["date"] += 1
            self.side.note(About.REPLACED, f"{line.name}: {short_date(ours)} becomes {short_date(day)}")

    # The order

    def _follow_order(self, number: int, places: dict[LaneBowler, int]) -> None:
        """Take the scorer's order once, when it first has the whole team. After that the order is the desk's."""
        turns = {place: bowler.games[number][0].position for bowler, place in places.items() if place < FIRST_PACER}
        size = self.lineups.rules.team_size
        is_begun = any(written == number for _, written in self.written)
        if len(set(turns.values()) - {None}) < size or not is_begun or self._last(_ORDER, number):
            return
        self.given.record(self._name_of(_ORDER, number), GameFact())
        order = sorted(turns, key=lambda place: turns[place] or 0)
        if order == order_in(self.lineups, self.side.index, number):
            return
        holders = self._holders(number)
        names = listed(holders[place].name for place in order)
        self.side.note(About.LOOK, f"from game {number} the order is {names}.")
        if number == 1:
            renumber_positions(self.edit, self.side.index, order)
        else:
            set_turns(self.edit, self.side.index, order, number)


def _own_places(bowlers: list[LaneBowler], number: int, holders: dict[int, Line]) -> dict[LaneBowler, int]:
    """A member's absentee score may fill one place while they bowl in another."""
    places = {}
    for bowler in bowlers:
        own = [place for place, line in holders.items() if bowler.entry and line.series.entry == bowler.entry]
        if own:
            places[bowler] = min(own, key=lambda place: holders[place].game(number).kind in AWAY)
    return places
