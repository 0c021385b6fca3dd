"""Who owes the weekly fee for each position. Like points, charges are worked out and never stored."""

import datetime
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from league.rules.facts import AWAY, EntryFact, Kind, TeamFact
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult
from league.rules.money.records import NOTHING, Payer
from league.rules.season.calendar import UNFINISHED, MatchState
from league.rules.season.fixtures import Fixture
from league.rules.season.results import Season
from league.rules.settings import Rules


class Charge(NamedTuple):
    """One weekly fee, by the rules of its own week."""

    week: int
    day: datetime.date  # its match's
    team: TeamFact
    position: int
    payer: Payer
    why: str  # empty for a member who bowled
    member: bool  # the payer was on the roster, so the week earns a share of the team's prize money
    due: bool  # the match has a settled game; until then the fee is only expected
    lineage: Decimal
    expenses: Decimal
    prize_fund: Decimal

    @property
    def amount(self) -> Decimal:
        return self.lineage + self.expenses + self.prize_fund


def charges(season: Season) -> Iterator[Charge]:
    """Every fee of the season, by week, lane and position. Roll-offs, cancelled and carried-in weeks cost nothing."""
    for week in season.weeks:
        for match in season.by_week[week]:
            due = _has_settled_game(match)
            day = Fixture(season, match).day or match.fact.date  # until a make-up has a day, the one that it had
            for side in match.sides if _will_be_charged(season, match) else ():
                yield from _team_charges(season, week, day, season.teams[side.team_id], side.series, due)
        for team in unpaired_teams(season, week):
            yield from _team_charges(season, week, season.date_of(week), team, [], due=False)


def unpaired_teams(season: Season, week: int) -> list[TeamFact]:
    """Those that will bowl in a week to come whose matches are not drawn yet, such as a position round."""
    if week <= season.calendar.through or any(match.sides for match in season.by_week[week]):
        return []
    return [team for team in season.teams.values() if team.bowls_in(week)]


def _will_be_charged(season: Season, match: MatchResult) -> bool:
    """A carried-in week costs nothing here, and nor does a match that is over with no game, such as a bye."""
    calendar, state = season.calendar, season.calendar.state(match)
    if state is MatchState.CARRIED_IN:
        return False
    if state in UNFINISHED or _has_settled_game(match):
        return True
    may_yet_be_bowled = match.fact.week not in calendar.begun or match.fact.week == calendar.in_hand
    return may_yet_be_bowled and state is not MatchState.FINAL


def _has_settled_game(match: MatchResult) -> bool:
    games = zip(*(side.games for side in match.sides), strict=True)
    return match.fact.forfeited_by is not None or any(all(game.settled for game in pair) for pair in games)


def _team_charges(
    season: Season, week: int, day: datetime.date, team: TeamFact, series: list[SeriesResult], due: bool
) -> list[Charge]:
    roster = {season.entries[place.entry_id]: place.position for place in season.roster(team.id, week)}
    rules = season.rules_for(week)
    payers = _Payers(rules, roster)
    for position in rules.positions:
        payers.charge_whoever_is_there(position, [each for each in series if each.fact.position == position])
    payers.charge_members_replaced()
    if rules.vacancy_charged:
        payers.charge_vacancies(team)
    found = []
    for position, (payer, why) in sorted(payers.by_position.items()):
        lineage = rules.lineage
        if position in payers.unbowled and not rules.absentee_pays_lineage:
            lineage, why = NOTHING, "absent, no lineage"
        parts = lineage, rules.expenses, rules.prize_fund
        found.append(Charge(week, day, team, position, payer, why, payer in roster, due, *parts))
    return found


class _Payers:
    """Works out who pays for each position of one team's night, and why."""

    def __init__(self, rules: Rules, roster: dict[EntryFact, int | None]) -> None:
        self.rules = rules
        self.members = set(roster)
        self.uncharged = dict(roster)  # each member's usual position
        self.by_position: dict[int, tuple[Payer, str]] = {}
        # Positions that a member may be missing from: the substitute there, or None while no lineup is entered.
        self.undecided: dict[int, EntryFact | None] = {}
        self.unbowled: set[int] = set()  # positions whose member was absent all night, with nobody bowling instead

    def charge_whoever_is_there(self, position: int, rows: list[SeriesResult]) -> None:
        was_absent = _people_in(rows)
        member = self._member_among(was_absent)
        substitute = next((entry for entry in was_absent if entry not in self.members), None)
        substitute_pays = substitute is not None and self.rules.substitute_pays
        if member and not (was_absent[member] and substitute_pays):
            self._charge_member(position, member, "absent" if was_absent[member] else "")
            if all(was_absent.values()):
                self.unbowled.add(position)
        elif substitute and substitute_pays:
            self.by_position[position] = substitute, "substitute"
        elif substitute or not rows:
            self.undecided[position] = substitute

    def _member_among(self, people: Iterable[EntryFact]) -> EntryFact | None:
        """One who has not been charged yet, if there is a choice."""
        members = [entry for entry in people if entry in self.members]
        return min(members, key=lambda entry: entry not in self.uncharged, default=None)

    def charge_members_replaced(self) -> None:
        """Those whose own position it is come first, since a reordered lineup says nothing of who replaced whom."""
        for position in sorted(self.undecided, key=lambda position: position not in self.uncharged.values()):
            substitute = self.undecided[position]
            member = next((entry for entry, usual in self.uncharged.items() if usual == position), None)
            if substitute and not member:
                member = next(iter(self.uncharged), None)
            if member:
                self._charge_member(position, member, f"{substitute.name} substituted" if substitute else "")
            elif substitute:
                self.by_position[position] = substitute, "substitute in a vacant place"

    def charge_vacancies(self, team: TeamFact) -> None:
        for position in self.rules.positions:
            self.by_position.setdefault(position, (team, "vacant place"))

    def _charge_member(self, position: int, member: EntryFact, why: str) -> None:
        self.by_position[position] = member, why
        self.uncharged.pop(member, None)


def _people_in(rows: list[SeriesResult]) -> dict[EntryFact, bool]:
    """Each person who holds a position for part of the night, and whether they were away for all of their part."""
    people = {}
    for series in rows:
        kinds = _kinds(series)
        if series.entry and kinds != {Kind.VACANT}:
            people[series.entry] = kinds <= AWAY
    return people


def _kinds(series: SeriesResult) -> set[Kind]:
    """As entered: part of a game with no average scores as a vacancy, but the bowler was there."""
    return {series.fact.games[n].kind if n in series.fact.games else Kind.BOWLED for n in series.slots}
