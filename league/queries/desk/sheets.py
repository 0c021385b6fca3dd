"""A match as its scoresheet shows it: at the desk, on a phone, overhead and in public."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from league.queries.desk.closing import is_carried_in
from league.queries.desk.earlier_games import result_of
from league.queries.desk.lineups import Line, Lineups
from league.queries.desk.order import game_to_pair_up
from league.queries.desk.who_is_up import team_sheet
from league.rules.entry.cells import write_cell
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.figures import Explained, Figure
from league.rules.match.in_play import GameSoFar, game_so_far, pins_needed, progress, score_so_far
from league.rules.match.lineups import SeriesResult, Slot
from league.rules.match.matches import SideResult, TeamGame
from league.rules.match.open_play import Win, winners
from league.rules.season.bonuses import sweeps
from league.rules.season.calendar import UNFINISHED, MatchState, match_state
from league.rules.words import short_date

_NOTES = {
    Kind.ABSENT: "Absent",
    Kind.VACANT: "Vacant",
    Kind.LATE: "Came late",
    Kind.HURT: "Left hurt",
    Kind.WALKED_OUT: "Walked out",
    Kind.SHARED: "Finished by a substitute",
    Kind.PARTIAL: "Part of a game",
    Kind.VOID: "Void",
}
_OPEN_PLAY_NOTES = {Kind.ABSENT: "Not playing", Kind.WALKED_OUT: "Stopped early"}
_PREFIXES = {Kind.BOWLED: "", Kind.ABSENT: "a", Kind.VACANT: "v", Kind.VOID: "void "}
_STATUSES = {
    MatchState.CARRIED_IN: "Carried in",
    MatchState.TO_COME: "Not started",
    MatchState.BEING_BOWLED: "In progress",
    MatchState.BOWLED: "All bowled",
    MatchState.POSTPONED: "Postponed",
    MatchState.FINAL: "Final",
    MatchState.NOTHING_TO_BOWL: "Nothing to bowl",
}
FAR_FROM_AVERAGE = 75  # nearly three times a league bowler's usual spread


class Box(NamedTuple):
    """One bowler's game."""

    spot: Spot
    series: SeriesResult
    game: GameFact
    score: Figure | int | None  # so far, if it is still being bowled
    prefix: str  # as a recap sheet writes it: the a of a140
    note: str
    up: bool
    struck_out: bool  # it is not among the best scores, which alone count
    counts_as: int | None  # for a newcomer: what the team gets instead
    unusual_scoring: bool  # the night's is not the season's, so a high score is no surprise
    name: str  # of whoever bowls it now: a substitute, if one took over in mid-game
    figures: str  # the average and handicap that it is scored with, in words

    @property
    def pins(self) -> int | None:
        """The score as a bare number."""
        return self.score.value if isinstance(self.score, Figure) else self.score

    @property
    def text(self) -> str:
        """What its cell of the grid shows."""
        return f"{self.prefix}{self.score}" if self.game.settled else ""

    @property
    def cell(self) -> str:
        """The game in full, as a scores file has it."""
        return write_cell(self.game)

    @property
    def query(self) -> str:
        """Why a typed total may be a slip of the finger."""
        average, total = self.series.average, self.game.total
        if total is None or self.game.balls or not self.game.counts or self.counts_as is not None:
            return ""
        if average is None or average.provisional or abs(total - average.value) < FAR_FROM_AVERAGE:
            return ""
        if self.unusual_scoring and total > average.value:
            return ""
        return f"{total} is far from {self.series.name}’s average of {average}. It is saved: check it."


class RecapRow(NamedTuple):
    """One bowler's games in one place."""

    series: SeriesResult
    spot: Spot  # the first that it holds
    boxes: list[Box | None]  # by game; None where someone else has the position
    total: int | None
    points: Explained | None
    key: str  # tells the row from its team's others, and stays the same when the order changes

    @property
    def is_pacer(self) -> bool:
        return self.series.fact.position is None

    @property
    def is_vacancy(self) -> bool:
        return not (self.series.entry or self.series.fact.guest)


class GameView(NamedTuple):
    """One team's game."""

    number: int
    boxes: list[Box]  # in bowling order
    result: TeamGame
    so_far: GameSoFar
    started: bool
    needs: str

    @property
    def has_balls(self) -> bool:
        return any(box.game.balls for box in self.boxes)


class Totals(NamedTuple):
    """A team's pins over the games begun."""

    scratch: int
    handicap: int
    total: int


@dataclass
class TeamView:
    """One team's side of the sheet."""

    match: "MatchView"
    result: SideResult

    def __post_init__(self) -> None:
        lineups = self.match.lineups
        self.side = self.result.side
        self.name = lineups.team_name(self.side)
        self.lane = lineups.lane + self.side
        self.state = lineups.sheets[self.side]
        self.cursor = None if lineups.match.final else team_sheet(lineups, self.side).cursor
        results = {lineups.lines[series.fact.id]: series for series in self.result.series}
        in_order = lineups.in_bowling_order(self.side)
        self.boxes = {spot: self._box(spot, line, results[line]) for spot, line in in_order.items()}

    def _box(self, spot: Spot, line: Line, series: SeriesResult) -> Box:
        game, slot, rules = line.game(spot.game), series.slots[spot.game], self.match.rules
        if self.match.league:
            is_worked_out = slot.working is not None and slot.set_score is None
            score: Figure | int | None = slot.working if is_worked_out else series.own_score(spot.game)
            prefix, note = _PREFIXES.get(game.kind, "p"), _NOTES.get(game.kind, "")
        else:  # nobody gets pins that they did not knock down
            score, prefix, note = game.total, "", _OPEN_PLAY_NOTES.get(game.kind, "")
        if score is None and game.balls:
            score = score_so_far(rules, slot, game)
        struck_out = self.result.is_struck_out(series.fact.position, spot.game)
        note = note or self._remark(series, game, struck_out, slot.set_score)
        unusual = rules.scoring != self.match.lineups.season_rules.scoring
        name = line.bowler_in(spot.game)
        if name != line.name:
            note = f"{'Finished' if game.settled else 'Finishing'} for {line.name}"
        is_up, figures = spot == self.cursor, self._figures(series, slot)
        return Box(spot, series, game, score, prefix, note, is_up, struck_out, slot.set_score, unusual, name, figures)

    def _figures(self, series: SeriesResult, slot: Slot) -> str:
        average, handicap = series.average, series.handicap
        if slot.figures_of:
            average, handicap = slot.average, slot.handicap
        if average is None or not self.match.league:
            return ""
        words = f"Avg {average}"
        if self.match.handicapped:
            words += f" · Hcp {handicap}"
        return f"{words} ({slot.figures_of}’s)" if slot.figures_of else words

    def _remark(self, series: SeriesResult, game: GameFact, struck_out: bool, counts_as: int | None) -> str:
        """What is worth saying of a game that was simply bowled."""
        if series.fact.position is None:
            return "Pacer"
        if struck_out:
            return "Does not count"
        if counts_as is not None:
            return f"Counts as {counts_as}"
        return self._feat(series, game)

    def _feat(self, series: SeriesResult, game: GameFact) -> str:
        feat = progress(game.balls, self.match.rules.scoring).feat if game.balls else ""
        best_before = self.match.bests.get(series.fact.entry_id or 0)
        if best_before is None or game.total is None or game.total <= best_before:
            return feat
        if game.total < max(series.fact.scores) or not self.match.rules.counts_in_averages:
            return feat
        return f"{feat}, personal best" if feat else "Personal best"

    @cached_property
    def games(self) -> list[GameView]:
        rules, opponent = self.match.rules, self.match.result.opponent(self.result)
        views = []
        for number, game in enumerate(self.result.games, 1):
            boxes = [box for spot, box in self.boxes.items() if spot.game == number]
            started = game.settled or any(box.game.has_score for box in boxes)
            needs = pins_needed(rules, self.result, opponent, number) if started else ""
            views.append(GameView(number, boxes, game, game_so_far(rules, self.result, number), started, needs))
        return views

    @property
    def current(self) -> GameView:
        """The game that the next ball goes into."""
        return self.games[self.cursor.game - 1] if self.cursor else self.games[-1]

    @property
    def latest(self) -> GameView:
        """The same, except that a finished game stays up until the next one starts."""
        begun = [game for game in self.games[: self.current.number] if game.started]
        return begun[-1] if begun else self.current

    @property
    def bowled(self) -> list[GameView]:
        """The games that have balls to show, the latest first."""
        return [game for game in reversed(self.games) if game.has_balls]

    @property
    def up(self) -> str:
        """Who bowls next, in words."""
        if not self.cursor:
            return ""
        box = self.boxes[self.cursor]
        frame = progress(box.game.balls, self.match.rules.scoring).frame
        return f"{box.name}, game {self.cursor.game}, frame {frame}"

    @cached_property
    def recap(self) -> list[RecapRow]:
        rows: list[RecapRow] = []
        for series in self.result.series:
            held = {spot.game: box for spot, box in self.boxes.items() if box.series is series}
            if held:
                rows.append(self._recap_row(series, held, [row.key for row in rows]))
        return rows

    def _recap_row(self, series: SeriesResult, held: dict[int, Box], keys_taken: list[str]) -> RecapRow:
        rules, position, first = self.match.rules, series.fact.position, held[min(held)].spot
        scores = [box.pins for box in held.values() if box.pins is not None]
        # A position's points are shown beside whoever held it at the end.
        has_points = rules.has_bowler_points and position and rules.games_per_night in held
        points = self.result.position_points(position) if has_points else None
        key = f"bowler{series.fact.entry_id}"
        if series.fact.entry_id is None or key in keys_taken:
            key = f"place{first.place}"
        boxes = [held.get(number) for number in rules.game_numbers]
        return RecapRow(series, first, boxes, sum(scores) if scores else None, points, key)

    @property
    def sweeps(self) -> bool:
        return sweeps(self.match.rules, self.result)

    @cached_property
    def totals(self) -> Totals | None:
        races = [game.so_far for game in self.games if game.started]
        if not races:
            return None
        scratch, total = sum(each.scratch for each in races), sum(each.total for each in races)
        return Totals(scratch, total - scratch, total)


class MatchView:
    """A match's whole sheet."""

    def __init__(self, lineups: Lineups, bests: Mapping[int, int] | None = None) -> None:
        """`bests` are the bowlers' best games elsewhere, by entry."""
        self.lineups, self.bests = lineups, bests or {}
        self.match, self.league, self.rules = lineups.match, lineups.league, lineups.rules
        self.result = result_of(lineups)
        self.handicapped = self.rules.handicap_method != "none"
        self.teams = [TeamView(self, side) for side in self.result.sides]

    @property
    def title(self) -> str:
        if not self.league:
            return "Open play"
        return " v ".join(team.name_in(self.lineups.roster_week) if team else "Bye" for team in self.match.teams)

    @property
    def lanes(self) -> str:
        lane = self.lineups.lane
        return f"Lanes {lane}–{lane + 1}" if self.league else f"Lane {lane}"

    @property
    def started(self) -> bool:
        return any(line.has_scores for line in self.lineups.lines)

    @property
    def state(self) -> MatchState:
        night = self.match.night
        if night and not self.started and is_carried_in(self.match):
            return MatchState.CARRIED_IN
        state = match_state(self.rules, self.result, night.date if night else self.match.day)
        # Open play has no opponent and no points, and is bowled all the same.
        if state is MatchState.NOTHING_TO_BOWL and (self.started or not night):
            return MatchState.BEING_BOWLED if self.started else MatchState.TO_COME
        return state

    @property
    def day(self) -> datetime.date | None:
        """None while it is postponed with no date agreed."""
        match = self.match
        if self.state is MatchState.POSTPONED and match.night and match.day == match.night.date:
            return None
        return match.day

    @cached_property
    def status(self) -> str:
        """The match's state in a word or two."""
        match, state = self.match, self.state
        if match.forfeited_by_id:
            forfeit = f"Forfeited by {match.forfeited_by}"
            return forfeit if match.final else f"{forfeit} (provisional)"
        if state in UNFINISHED and match.visit_date and self.lineups.visiting and match.visit_date != match.day:
            return "Pre-bowl" if match.visit_date < match.day else "Make-up"
        if state is MatchState.POSTPONED and self.day:
            return f"Make-up on {short_date(self.day, year=False)}"
        if state is MatchState.BOWLED and self.lineups.unnamed_teams():
            return "Waiting for names"
        if state is MatchState.TO_COME and self.started:
            return "Pre-bowled in part"
        return _STATUSES[state]

    @property
    def other_day(self) -> datetime.date | None:
        """The day on which a make-up or pre-bowl was finished, if that is not the match's own."""
        last = self.result.fact.last_bowled
        return last if self.result.settled and last != self.match.day else None

    @cached_property
    def can_pair_up(self) -> bool:
        """With bowler points and absentees on both teams, whether those present could face each other and do not."""
        return game_to_pair_up(self.lineups) is not None

    @cached_property
    def winners(self) -> list[Win]:
        """Of open play. A league match has points instead."""
        return [] if self.league else winners(self.result.fact.series, self.rules.game_numbers)
