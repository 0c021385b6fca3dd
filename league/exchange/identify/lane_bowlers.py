"""Telling which of the league's bowlers each name on a lane is."""

from collections import Counter, defaultdict

from league.exchange.checks.series import teams_bowled_for
from league.exchange.findings import About
from league.exchange.identify.lanes import LaneBowler, LaneTeam
from league.exchange.identify.people import enter, entries_spelled, suspects, who_key
from league.exchange.job import ImportJob
from league.exchange.questions import LEAVE_OUT, Question, Typed, plain_key
from league.exchange.reading.fields import quoted, tidy
from league.exchange.records import GameRecord
from league.models import Entry
from league.rules.names import Fit, fit, is_anyones, name_key, near_names, usual_name
from league.rules.refusal import Refused
from league.rules.words import count
from league.services.office.rosters import places_from

_NAMED = "named "  # begins an answer that gives a full name: a new bowler's, unless the league has it
_MOST_SUSPECTS = 5


def is_known(side: LaneTeam, name: str) -> bool:
    """Whether the name goes to show that a lane's games are this team's."""
    is_answered = _said(side, name, name) not in (None, LEAVE_OUT)
    return is_answered or any(fit(name, entry.name) >= Fit.NICKNAME for entry in side.people)


def _said(side: LaneTeam, name: str, label: str) -> str | None:
    """Who someone has said that a name is: on this team, or anywhere. What is said now comes before what was."""
    findings = side.job.findings
    for answer_for in (findings.given_for, findings.remembered_for):
        if answer := answer_for(_key(side, label)) or answer_for(who_key(name)):
            return answer
    return None


def _key(side: LaneTeam, label: str) -> str:
    """One team's Mike is not another's, and this week's "Player 2" is not next week's."""
    scope = side.tonight if is_anyones(label) else f"team {side.team.number}"
    return f"name:{name_key(label)} on {scope}"


def identify(job: ImportJob, sides: list[LaneTeam]) -> None:
    """Give each team its bowlers and blinds."""
    on_each_lane = [{name_key(game.bowler) for game in side.games} for side in sides]
    times_named = Counter(name for names in on_each_lane for name in names)
    bowled_for = teams_bowled_for(job, {side.lineups.week for side in sides})
    substitutes = {}  # by week: the league's bowlers who are on no team
    for week in {side.lineups.roster_week for side in sides}:
        substitutes[week] = list(job.league.entries.exclude(places__in=places_from(week).filter(first_week__lte=week)))
    for side in sides:
        # A name that is on another team's lane too, or has bowled for another team this week, needs a question.
        elsewhere = {name for name, times in times_named.items() if times > 1}
        for (week, name), teams in bowled_for.items():
            if week == side.lineups.week and name and side.team.name not in teams:
                elsewhere.add(name_key(name))
        side.bowlers = _Identifier(side, substitutes[side.lineups.roster_week], elsewhere).run()


def _lane_bowlers(games: list[GameRecord]) -> list[LaneBowler]:
    """Namesakes are told apart by position, and so are blinds."""
    positions = defaultdict(set)
    for game in games:
        positions[name_key(game.bowler), game.number].add(game.position)
    shared = {key for (key, _), each in positions.items() if len(each) > 1}
    bowlers: dict[object, LaneBowler] = {}
    for game in games:
        name = game.bowler
        label = f"{name} in position {game.position}" if name_key(name) in shared else name
        key = name_key(label) if name else game
        bowlers.setdefault(key, LaneBowler(name, label)).games[game.number].append(game)
    return list(bowlers.values())


class _Identifier:
    """Settles the surest names first, since each one settled leaves fewer people for the rest to be."""

    def __init__(self, side: LaneTeam, substitutes: list[Entry], elsewhere: set[str]) -> None:
        self.job = side.job
        self.side = side
        self.substitutes = substitutes
        self.elsewhere = elsewhere
        self.bowlers = _lane_bowlers(side.games)
        self.asked: set[LaneBowler] = set()
        lines = side.lineups.side_lines(side.index)
        self.positions = {line.series.entry: line.series.position for line in lines}
        self.guests = [line.series.guest for line in lines if line.series.guest]

    def run(self) -> list[LaneBowler]:
        for bowler in self._waiting():
            if self.job.findings.given_for(_key(self.side, bowler.label)):
                self._ask(bowler)
        self._settle_by_fit(Fit.WHOLE)
        self._settle_by_fit(Fit.PART)
        for bowler in self._waiting():
            if _said(self.side, bowler.name, bowler.label):
                self._ask(bowler)
            else:
                bowler.entry = self._substitute_named(bowler)
        self._settle_by_fit(Fit.NICKNAME)
        for bowler in self._waiting():
            if self._is_extra(bowler):
                self.bowlers.remove(bowler)
                games = count(len(bowler.games), "game")
                self.side.note(About.LEFT_OUT, f"{games} of {quoted(bowler.name)}, taken for a pacer.")
            else:
                self._ask(bowler)
        return self.bowlers

    def _waiting(self) -> list[LaneBowler]:
        return [each for each in self.bowlers if each.name and each.entry is None and each not in self.asked]

    def _is_free(self, entry: Entry, bowler: LaneBowler) -> bool:
        """Nobody bowls one game twice, though a name may be retyped between games."""
        return all(other.entry != entry or other.games.keys().isdisjoint(bowler.games) for other in self.bowlers)

    def _settle_by_fit(self, level: Fit) -> None:
        """A name that fits one person is theirs, unless another name fits them too. Then the position decides."""
        fitting = {bowler: self._fitting(bowler, level) for bowler in self._waiting()}
        for bowler, entries in fitting.items():
            rivals = [
                other
                for other, theirs in fitting.items()
                if other is not bowler and set(theirs) & set(entries) and other.games.keys() & bowler.games.keys()
            ]
            if level is Fit.NICKNAME or rivals or len(entries) > 1:
                entries = [entry for entry in entries if bowler.position == self.positions.get(entry, 0)]
            if len(entries) == 1 and self._is_free(entries[0], bowler):
                self._settle(bowler, entries[0], level)

    def _fitting(self, bowler: LaneBowler, level: Fit) -> list[Entry]:
        free = [entry for entry in self.side.people if self._is_free(entry, bowler)]
        return [entry for entry in free if fit(bowler.name, entry.name) is level]

    def _settle(self, bowler: LaneBowler, entry: Entry, level: Fit) -> None:
        if level is Fit.NICKNAME:
            if any(fit(bowler.name, other.name) >= Fit.PART for other in self.substitutes):
                return  # Bob may be the substitute of that name, in Robert's place
            self.side.note(About.LOOK, f"{quoted(bowler.name)} is taken for {entry}.")
        bowler.entry = entry

    def _substitute_named(self, bowler: LaneBowler) -> Entry | None:
        """One of the league's substitutes, by their whole name."""
        if name_key(bowler.name) in self.elsewhere:
            return None
        named = [entry for entry in self.substitutes if fit(bowler.name, entry.name) is Fit.WHOLE]
        return named[0] if len(named) == 1 and self._is_free(named[0], bowler) else None

    def _is_extra(self, bowler: LaneBowler) -> bool:
        """A pacer by name, or someone more when every position is filled."""
        first = bowler.games[min(bowler.games)][0]
        if first.is_pacer or any(fit(bowler.name, guest) >= Fit.PART for guest in self.guests):
            return True
        settled = [each for each in self.bowlers if each.entry or not each.name]
        filled = Counter(number for each in settled for number in each.games)
        return all(filled[number] >= self.side.lineups.rules.team_size for number in bowler.games)

    # Asking

    def _ask(self, bowler: LaneBowler) -> None:
        self.asked.add(bowler)
        key = _key(self.side, bowler.label)
        listed = [each.entry.name for each in self.bowlers if each.entry and not self._is_free(each.entry, bowler)]
        values = suspects(self.job, bowler.name, [self.side.team], listed)[:_MOST_SUSPECTS]
        own = sorted(self.side.people, key=lambda entry: self.positions.get(entry) != bowler.position)
        values += [entry.name for entry in own]
        if not (is_anyones(bowler.name) or self._entry_for(bowler.name)):
            values.append(_NAMED + usual_name(bowler.name))
        values += self._adopt_answer(bowler, key)

        options = {}
        for value in values:
            entry = self._entry_for(value)
            if entry is None:
                options[value] = f"A new substitute, {value.removeprefix(_NAMED)}"
            elif self._is_free(entry, bowler):
                options[value] = entry.name if entry in self.side.people else f"{entry}, as a substitute"

        def read_name(text: str) -> str:
            """A name that can be taken is among the options by now."""
            raise Refused(f"{self._entry_for(text)} has one of those games already.")

        text = f"Who is {quoted(bowler.name)}{bowler.label.removeprefix(bowler.name)} on {self.side.name}?"
        typed = Typed("Someone else, by full name", read_name, suggestions="league-names")
        question = Question(key, text, options, remember=options, typed=typed)
        answer = self.job.findings.ask_or_leave_out(question, self.side.where)
        if answer:
            bowler.entry = self._entry_for(answer) or self._enter(answer.removeprefix(_NAMED))

    def _adopt_answer(self, bowler: LaneBowler, key: str) -> list[str]:
        """Make what has been said of the name, anywhere, this team's answer. Returns it as an option, if it is one."""
        findings = self.job.findings
        said = _said(self.side, bowler.name, bowler.label)
        if said is None or said == LEAVE_OUT:
            return []
        entry = self._entry_for(said)
        if said.startswith(_NAMED):
            value = said
        elif entry:
            value = entry.name
        elif findings.given_for(key):  # it was typed
            value = _NAMED + tidy(said)[:100]
        elif name_key(findings.given_for(who_key(said)) or "") == name_key(said):  # it was said to be new
            value = _NAMED + usual_name(said)
        else:
            return []
        if said != findings.remembered_for(key):
            findings.given[plain_key(key)] = value
        return [value]

    def _entry_for(self, value: str) -> Entry | None:
        return next(iter(entries_spelled(self.job, value.removeprefix(_NAMED))), None)

    def _enter(self, name: str) -> Entry:
        near = near_names(name, self.job.entries)
        entry = enter(self.job, name, self.side.where)
        self.job.flush()
        doubt = f". The league also has {' and '.join(near)}" if near else ""
        self.job.note(About.NEW_BOWLERS, f"{entry}: substitute for {self.side.name}{doubt}")
        return entry
