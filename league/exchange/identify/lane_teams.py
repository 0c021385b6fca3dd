"""Telling which team bowled each of a scorer's games, by date, lane and names."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from league.exchange.days import day_given
from league.exchange.findings import About
from league.exchange.identify.lane_bowlers import is_known
from league.exchange.identify.lanes import LaneTeam
from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import quoted
from league.exchange.records import GameRecord
from league.exchange.when import week_of_scores, week_of_undated_scores
from league.models import Match
from league.queries.desk.closing import carried_in, is_carried_in
from league.queries.desk.lineups import Lineups, matches
from league.rules.names import name_key
from league.rules.refusal import Refused
from league.rules.words import count, listed, numbered, short_date

_IN_TURN = "in turn"
_MOST_LISTED = 8


def identify(job: ImportJob, games: list[GameRecord], file_name: str) -> list[LaneTeam]:
    """The teams that have games. A file with nothing for the league is refused, unless nobody is watching."""
    week = week_of_scores(job, file_name)
    if any(game.week is None and game.day is None for game in games):
        week = week_of_undated_scores(job, week, file_name)
    day = day_given(job, week or 0, file_name)

    sorter = _Sorter(job, file_name, week, day)
    questions_before = len(job.findings.questions)
    sides = sorter.match(games)
    left_out = sorter.left_out_in_words()
    has_asked = len(job.findings.questions) > questions_before
    if not (sides or has_asked or job.findings.is_unattended):
        raise Refused(_why_nothing(job, sorter, left_out) if games else f"{file_name} has no games.")
    for sentence in left_out:
        job.note(About.LEFT_OUT, sentence)
    missing = [side.name for side in sorter.without_games if not side.lineups.match.final]
    if missing:
        job.note(About.LOOK, f"No games for {listed(missing)}.")
    for side in sides:
        side.day = min((game.day for game in side.games if game.day), default=day)
    return sides


def _why_nothing(job: ImportJob, sorter: "_Sorter", left_out: list[str]) -> str:
    name, week = sorter.file_name, sorter.week
    has = f" It has {listed(sentence.rstrip('.') for sentence in left_out)}." if left_out else ""
    if week is None:
        return f"{name} has no games of {job.league}.{has} For a pre-bowl or make-up, give the week (--week)."
    night = job.nights.get(week)
    if night is None:
        return f"This league has no week {week}. Import or make its schedule first."
    if night.cancelled:
        return f"Week {week} was canceled."
    if any(map(is_carried_in, night.matches.all())):
        return f"Week {week} was carried in from a standing sheet, so its points are already counted."
    day = short_date(sorter.day or night.date)
    return (
        f"{name} has no games of week {week} on {day}.{has} "
        "If a match was on other lanes, move it at the desk first. If on another day, give the date bowled (--bowled)."
    )


class _Sorter:
    """Hands each game to its team, and counts the games that are nobody's. `week` and `day` are a person's word."""

    def __init__(self, job: ImportJob, file_name: str, week: int | None, day: datetime.date | None) -> None:
        self.job = job
        self.file_name = file_name
        self.week = week
        self.day = day
        self.left_out: dict[str, list[GameRecord]] = defaultdict(list)  # by the reason
        found = matches().filter(night__league=job.league, night__cancelled=False).exclude(carried_in())
        if week:
            found = found.filter(night__week=week)
        self._matches = list(found.order_by("night__week", "lane"))
        self._sides: dict[Match, list[LaneTeam]] = {}
        self._due: dict[tuple[int | None, datetime.date | None], list[LaneTeam]] = {}

    def match(self, games: list[GameRecord]) -> list[LaneTeam]:
        """The sides that have games."""
        sessions: dict[tuple[object, ...], _Session] = {}
        for together in _bowled_together(games):
            side, first = self._side_of(together), together[0]
            if side:
                key = (side.lineups, first.day, first.session, _pair(first.lane) if first.day else None)
                sessions.setdefault(key, _Session(side, first, defaultdict(list))).games[side] += together
        for sides in self._sides.values():
            for side in sides:
                self._choose_sessions(side, [each for each in sessions.values() if side in each.games])
        return [side for sides in self._sides.values() for side in sides if side.games]

    @property
    def without_games(self) -> list[LaneTeam]:
        """The teams that were due on a night of the file, and are not in it."""
        return [side for sides in self._sides.values() for side in sides if not side.games]

    def left_out_in_words(self) -> list[str]:
        sentences = []
        for reason, games in self.left_out.items():
            days = [short_date(day) for day in sorted({game.day for game in games if game.day})]
            lanes = sorted({game.lane for game in games if game.lane})
            said = reason.format(days=_some(days), lanes=numbered("lane", lanes) if lanes else "the lanes")
            sentences.append(f"{count(len(games), 'game')} {said}.")
        return sentences

    def _side_of(self, games: list[GameRecord]) -> LaneTeam | None:
        """The likeliest by team and lane, unless the names fit another better."""
        first = games[0]
        due = self._sides_due(first)
        if not due:
            self.left_out["of other days: {days}" if first.day else "of other weeks"] += games
            return None
        likely = self._likely_sides(first, due)
        if not likely and first.lane and not self._is_out_of_place(first, due):
            self.left_out["on other lanes: {lanes}"] += games
            return None
        fits = {side: sum(is_known(side, game.bowler) for game in games) for side in likely or due}
        best = max(fits, key=lambda side: fits[side])
        if likely or list(fits.values()).count(fits[best]) == 1:
            return best
        if first.lane or first.team:
            self.left_out["of other teams, on {lanes}"] += games
            return None
        return self._ask_team(first, due)

    def _likely_sides(self, game: GameRecord, due: list[LaneTeam]) -> list[LaneTeam]:
        """The team that the game names, the one that starts on its lane, and the other on that pair."""
        teams = teams_called(self.job, game.team) if game.team else []
        on_pair = [side for side in due if _pair(game.lane) == side.pair_on(game.day)]
        on_pair.sort(key=lambda side: side.index == (game.lane or 0) % 2)
        return [side for side in due if side.team in teams] + on_pair

    def _ask_team(self, game: GameRecord, due: list[LaneTeam]) -> LaneTeam | None:
        """For a table with neither lanes nor teams."""
        sides = {str(side.team.number): side for side in due}
        options = {number: side.name for number, side in sides.items()}
        key = f"team:{game.name} week {due[0].lineups.week}"
        question = Question(key, f"Which team did {quoted(game.name)} bowl for?", options)
        return sides.get(self.job.findings.ask_or_leave_out(question, self.file_name) or "")

    def _is_out_of_place(self, game: GameRecord, due: list[LaneTeam]) -> bool:
        """A match that is bowled on a day that the schedule does not know may be on any lanes."""
        return game.day is not None and any(game.day not in side.lineups.match.known_days for side in due)

    def _sides_due(self, game: GameRecord) -> list[LaneTeam]:
        week = game.week or self.week
        if (week, game.day) not in self._due:
            due = [match for match in self._matches if self._is_due(match, game)]
            self._due[week, game.day] = [side for match in due for side in self._sides_in(match)]
        return self._due[week, game.day]

    def _is_due(self, match: Match, game: GameRecord) -> bool:
        assert match.night
        week = match.night.week
        if game.week or game.day is None:  # the file gives the week, or leaves it to a person
            return game.week in (week, None)
        if self.day and self.week:  # a person has said on what day that week was bowled
            return game.day == self.day
        return game.day in match.known_days and self.day in (game.day, None)

    def _sides_in(self, match: Match) -> list[LaneTeam]:
        if match not in self._sides:
            lineups = Lineups(match)
            self._sides[match] = [LaneTeam(self.job, lineups, index) for index in lineups.sides]
        return self._sides[match]

    def _choose_sessions(self, side: LaneTeam, sessions: list["_Session"]) -> None:
        """The lanes may have had open play, practice or another league on the same day."""
        chosen = [session for session in sessions if session.is_sure]
        if _overlap(side, chosen):
            chosen = [session for session in chosen if not session.is_early] or chosen
        if _overlap(side, chosen):
            chosen = self._ask_session(side, chosen)
        elif not chosen:
            chosen = self._doubtful_session(side, [session for session in sessions if session.is_expected])
        for session in sessions:
            if session in chosen:
                side.games += session.games[side]
            else:
                self.left_out["on {lanes}, taken for open play or practice"] += session.games[side]

    def _ask_session(self, side: LaneTeam, sessions: list["_Session"]) -> list["_Session"]:
        by_value = {session.title: session for session in sessions}
        labels = {title: f"The games of {title}" for title in by_value} | {_IN_TURN: "All of them, one after another"}
        text = "The scorer has this team’s games more than once. Which are the league’s?"
        answer = side.choose(f"session:{side.tonight}", text, labels)
        if answer != _IN_TURN:
            return [by_value[answer]] if answer else []
        games_before = 0
        for session in sorted(sessions, key=lambda each: each.title):
            renumbered = [replace(game, number=games_before + game.number) for game in session.games[side]]
            session.games[side] = renumbered
            games_before = max(game.number for game in renumbered)
        return sessions

    def _doubtful_session(self, side: LaneTeam, sessions: list["_Session"]) -> list["_Session"]:
        """Too few names are known. Saying who they are settles it, and so does saying that these are the games."""
        if not sessions:
            return []
        best = max(sessions, key=lambda each: (sum(each.known.values()), not each.is_early, len(each.games[side])))
        names = _some([quoted(name) for name in dict.fromkeys(game.name for game in best.games[side])])
        text = f"The scorer has {names} here, and few of the match’s bowlers. Are these the games of {side.name}?"
        labels = {"yes": "Yes. If the match was moved to other lanes, move it at the desk first"}
        return [best] if side.choose(f"games:{side.tonight} {best.title}", text, labels) else []


@dataclass(eq=False)
class _Session:
    """One opening of a match's lanes."""

    side: LaneTeam  # either of the match's
    first: GameRecord  # which gives its day and lanes
    games: dict[LaneTeam, list[GameRecord]]

    @property
    def title(self) -> str:
        first = self.first
        parts = [str(first.day or ""), first.session, f"lane {_pair(first.lane)}" if first.lane else ""]
        return " ".join(filter(None, parts)).replace("=", " ") or "the file"

    def _names(self, side: LaneTeam) -> set[str]:
        return {name_key(game.bowler) for game in self.games[side] if game.bowler}

    @cached_property
    def known(self) -> dict[LaneTeam, int]:
        """How many of each team's names are its own bowlers'."""
        return {side: sum(is_known(side, name) for name in self._names(side)) for side in self.games}

    @property
    def is_early(self) -> bool:
        """Whether it was over before the league's time."""
        first, league = self.first, self.side.lineups.league
        assert league
        return bool(first.day and first.ended and first.ended < datetime.datetime.combine(first.day, league.start_time))

    @property
    def is_expected(self) -> bool:
        """Whether the match should have been on these lanes then."""
        match, first = self.side.lineups.match, self.first
        if first.day is None or first.week:
            return True
        is_off = match.forfeited_by_id or (match.postponed and first.day == match.day and match.date is None)
        return not is_off and _pair(first.lane) in (None, self.side.pair_on(first.day))

    @property
    def is_sure(self) -> bool:
        """Half of the names are known. One bowler may only be practising, and before the league's time, one team."""
        first, known = self.first, sum(self.known.values())
        if first.team and any(side.team in teams_called(side.job, first.team) for side in self.games):
            return True
        if known * 2 < sum(len(self._names(side)) for side in self.games):
            return False
        if first.day is None or first.lane is None:
            return True
        if self.is_early:
            return sum(map(bool, self.known.values())) == len(self.side.lineups.sides)
        return known >= min(2, len(self.side.lineups.sides) * self.side.lineups.rules.team_size)


def _bowled_together(games: Iterable[GameRecord]) -> list[list[GameRecord]]:
    """One team's game each, since teams may change lanes between games. With no lane or team, one bowler's."""
    groups = defaultdict(list)
    for game in games:
        who = (game.lane, game.team) if game.lane or game.team else name_key(game.name)
        groups[game.week, game.day, game.session, game.number, who].append(game)
    return list(groups.values())


def _overlap(side: LaneTeam, sessions: list[_Session]) -> bool:
    """Whether someone has the same game in two of them."""
    seen: Counter[tuple[str, int]] = Counter()
    for session in sessions:
        seen.update({(name_key(game.name), game.number) for game in session.games[side]})
    return any(times > 1 for times in seen.values())


def _pair(lane: int | None) -> int | None:
    return lane - 1 + lane % 2 if lane else None


def _some(items: list[str]) -> str:
    more = len(items) - _MOST_LISTED
    return listed([*items[:_MOST_LISTED], f"{more} more"] if more > 0 else items)
