"""What differs between two versions of a season: the heart of every preview."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from league.rules.facts import MatchFact, NightKind, PlaceFact, TeamFact
from league.rules.house.awards import Awards
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult
from league.rules.match.points import Outcome
from league.rules.money.books import Books
from league.rules.money.cash import Cash
from league.rules.money.records import NOTHING
from league.rules.playoffs.knockout import THIRD_PLACE, Knockout
from league.rules.playoffs.outcome import playoff_warnings, playoffs_of
from league.rules.season.results import Season
from league.rules.season.standings import standings
from league.rules.wording import rule_changes
from league.rules.words import balance, count, money, ordinal, plain, short_date


class Heading(StrEnum):
    """The parts of a preview, in order."""

    RULES = "Rules"
    PEOPLE = "Teams and bowlers"
    SCHEDULE = "Schedule"
    SCORES = "Scores"
    AVERAGES = "Averages and handicaps"
    POINTS = "Points"
    STANDINGS = "Standings"
    PLAYOFFS = "Playoffs"
    POTS = "Brackets and pots"
    AWARDS = "Awards"
    FEES = "Fees owed"
    CASH = "The league’s money"

    @property
    def is_result(self) -> bool:
        return self in (Heading.POINTS, Heading.STANDINGS, Heading.PLAYOFFS, Heading.POTS, Heading.AWARDS)


class FigureChange(NamedTuple):
    """One figure that a change moves, in words."""

    heading: Heading
    what: str
    before: str  # empty when there was nothing
    after: str


class _Reading(NamedTuple):
    """One figure of one season, in words."""

    heading: Heading
    what: str
    text: str
    outcome: Outcome | None = None  # of a game or series, which has not moved if it is only won by another margin

    def agrees_with(self, other: "_Reading") -> bool:
        return self.outcome == other.outcome if self.outcome else self.text == other.text


def moves(before: Season, after: Season) -> list[FigureChange]:
    """Every figure that differs, under its heading."""
    names = _team_names(before, after)
    unmoved = _shared_matches(before, after)
    old = _Wording(before, names).readings(unmoved)
    new = _Wording(after, names).readings(unmoved)
    found = [FigureChange(Heading.RULES, *each) for each in rule_changes(before.rules, after.rules)]
    for key in new | old:
        was, now = old.get(key), new.get(key)
        if not (was and now and was.agrees_with(now)):
            found.append(FigureChange(*key, was.text if was else "", now.text if now else ""))
    order = list(Heading)
    return sorted(found, key=lambda move: order.index(move.heading))


def award_moves(before: Awards, after: Awards) -> list[FigureChange]:
    """The awards that are earned or taken away."""
    old = {earned.identity: earned for earned in before.earned}
    new = {earned.identity: earned for earned in after.earned}
    found = []
    for identity, earned in (old | new).items():
        what = f"Week {earned.occasion.week}, {earned.bowler}: {earned.award.name}"
        if identity not in new:
            progress = f", and {earned.mark.progress}" if earned.mark else ""
            found.append(FigureChange(Heading.AWARDS, what, f"Earned with {earned.score}{progress}", "Taken away"))
        elif identity not in old:
            found.append(FigureChange(Heading.AWARDS, what, "", f"Earned with {earned.score}"))
    return found


def dues_moves(before: Books, after: Books) -> list[FigureChange]:
    """Whose debt changes."""
    old = {account.key: account for account in before.active}
    new = {account.key: account for account in after.active}
    found = []
    for key, account in (old | new).items():
        was = old[key].owing if key in old else NOTHING
        now = new[key].owing if key in new else NOTHING
        if was != now:
            found.append(FigureChange(Heading.FEES, account.name, balance(was), balance(now)))
    return found


def cash_moves(before: Books, after: Books) -> list[FigureChange]:
    """What changes in the totals of a league that keeps a cashbook."""
    if not (before.has_cashbook or after.has_cashbook):
        return []
    old, new = _cash_totals(before), _cash_totals(after)
    return [FigureChange(Heading.CASH, what, old[what], new[what]) for what in old if old[what] != new[what]]


def _cash_totals(books: Books) -> dict[str, str]:
    return {"Cash held": money(Cash(books).held), "Prize fund": money(books.fund)}


def _team_names(before: Season, after: Season) -> dict[int, str]:
    """By number: one name for both seasons, so that a new name is one move and not a whole season's."""
    names = {team.number: team.name for team in [*before.teams.values(), *after.teams.values()]}
    uses = Counter(names.values())
    return {number: name if uses[name] == 1 else f"{name} (team {number})" for number, name in names.items()}


def _shared_matches(before: Season, after: Season) -> set[MatchResult]:
    """The results that both seasons hold, which need no comparing unless a team has changed its number."""
    for pk in before.teams.keys() & after.teams.keys():
        if before.teams[pk].number != after.teams[pk].number:
            return set()
    return set(before.matches) & set(after.matches)


class _Wording:
    """Puts each figure of a season into words."""

    def __init__(self, season: Season, team_names: dict[int, str]) -> None:
        self.season = season
        self.team_names = team_names

    def readings(self, skipped: set[MatchResult]) -> dict[tuple[Heading, str], _Reading]:
        found = [*self._people(), *self._schedule()]
        for match in self.season.matches:
            if match not in skipped:
                found += self._results(match)
        found += [*self._adjustments(), *self._averages_now(), *self._standings(), *self._playoffs()]
        return {(each.heading, each.what): each for each in found}

    def _team(self, team_id: int | None) -> str:
        return self.team_names[self.season.teams[team_id].number] if team_id else "bye"

    def _people(self) -> Iterator[_Reading]:
        season = self.season
        for team in season.teams.values():
            yield _Reading(Heading.PEOPLE, f"Team {team.number}", _team_details(team))
        spells: dict[int, list[str]] = {entry_id: [] for entry_id in season.entries}
        for place in sorted(season.facts.places, key=lambda place: place.first_week):
            spells[place.entry_id].append(self._spell(place))
        for entry in season.entries.values():
            parts = spells[entry.id] or ["Substitute"]
            for rerate in entry.rerates:
                floor = "at least " if rerate.at_least else ""
                parts.append(f"re-rated to {floor}{rerate.average}{_weeks(rerate.first_week, rerate.last_week)}")
            yield _Reading(Heading.PEOPLE, entry.name, "; ".join(parts))

    def _spell(self, place: PlaceFact) -> str:
        position = f"position {place.position}" if place.position else "extra member"
        return f"{self._team(place.team_id)}, {position}{_weeks(place.first_week, place.last_week)}"

    def _schedule(self) -> Iterator[_Reading]:
        for night in self.season.nights.values():
            kind = "" if night.kind == NightKind.REGULAR else f", {night.kind}"
            text = "Canceled" if night.cancelled else short_date(night.date) + kind
            yield _Reading(Heading.SCHEDULE, f"Week {night.week}", text)
        for match in self.season.facts.matches:
            what = f"Week {match.week}, lanes {match.lane}–{match.lane + 1}"
            yield _Reading(Heading.SCHEDULE, what, self._fixture(match))

    def _fixture(self, match: MatchFact) -> str:
        parts = [" v ".join(map(self._team, match.team_ids))]
        if match.date != self.season.nights[match.week].date:
            parts.append(f"on {short_date(match.date)}")
        if match.postponed:
            parts.append("postponed")
        if match.forfeited_by:
            parts.append(f"forfeited by {self._team(match.forfeited_by)}")
        return ", ".join(parts)

    def _results(self, match: MatchResult) -> Iterator[_Reading]:
        week = match.fact.week
        for side in match.sides:
            team = self._team(side.team_id)
            for series in side.series:
                position = f"position {series.fact.position}" if series.fact.position else "pacer"
                yield from _scores(f"Week {week}, {series.name} ({team}, {position})", series)
            if side.has_result:
                yield from _team_points(f"Week {week}, {team}", side, match.opponent(side))
                yield from _bowler_points(f"Week {week}, {team}", side)
                yield _Reading(Heading.POINTS, f"Week {week}, {team}", _record(side))

    def _adjustments(self) -> Iterator[_Reading]:
        for each in self.season.facts.adjustments:
            what = f"Week {each.week}, {self._team(each.team_id)}, adjusted: {each.reason}"
            yield _Reading(Heading.POINTS, what, f"Won {plain(each.won)}, lost {plain(each.lost)}")

    def _averages_now(self) -> Iterator[_Reading]:
        for entry in self.season.entries.values():
            average, handicap = self.season.going_in(entry, None)
            if average:
                yield _Reading(Heading.AVERAGES, f"Now, {entry.name}", f"average {average}, handicap {handicap}")

    def _standings(self) -> Iterator[_Reading]:
        season = self.season
        for segment in range(season.rules.segment_of(max(season.calendar.with_points, default=0)), 0, -1):
            which = f"Segment {segment}, " if season.rules.segment_starts else ""
            for row in standings(season, segment=segment).rows:
                place = f"{ordinal(row.place.value)} on {count(row.points_in_all, 'point')}"
                yield _Reading(Heading.STANDINGS, which + self._team(row.team.id), place)

    def _playoffs(self) -> Iterator[_Reading]:
        playoffs = playoffs_of(self.season)
        if playoffs is None:
            return
        for seed, team in enumerate(playoffs.seeds, 1):
            yield _Reading(Heading.PLAYOFFS, f"Seed {seed}", self._team(team.id))
        if isinstance(playoffs, Knockout):
            yield from self._knockout(playoffs)
        for place, level in enumerate(playoffs.order if playoffs.is_finished else (), 1):
            yield _Reading(Heading.PLAYOFFS, f"{ordinal(place)} place", self._team(level[0].id))
        warnings = playoff_warnings(playoffs)
        if warnings:
            yield _Reading(Heading.PLAYOFFS, "Warning", " ".join(warnings))

    def _knockout(self, knockout: Knockout) -> Iterator[_Reading]:
        for each in knockout.rounds:
            for pairing in each.contests:
                if pairing.result:
                    teams = " v ".join(self._team(entrant.team.id) for entrant in pairing.entrants)
                    what = f"{THIRD_PLACE if pairing is each.third_place else each.name}, {teams}"
                    yield _Reading(Heading.PLAYOFFS, what, f"Won by {self._team(pairing.result.team.id)}")


def _team_details(team: TeamFact) -> str:
    division = f", in {team.division}" if team.division else ""
    return team.name + division + _weeks(team.first_week, team.last_week)


def _weeks(first: int, last: int | None) -> str:
    start = f" from week {first}" if first > 1 else ""
    end = "" if last is None else f" to week {last}"
    return start + end


def _scores(who: str, series: SeriesResult) -> Iterator[_Reading]:
    scored = {number: slot for number, slot in series.slots.items() if slot.score is not None}
    for number, slot in scored.items():
        kind = "" if slot.kind == "bowled" else f" ({slot.kind})"
        yield _Reading(Heading.SCORES, f"{who}, game {number}", f"{slot.score}{kind}")
    if series.average and scored:
        yield _Reading(Heading.AVERAGES, who, f"average {series.average}, handicap {series.handicap}")


def _team_points(who: str, side: SideResult, other: SideResult | None) -> Iterator[_Reading]:
    for number, game in enumerate(side.games, 1):
        if game.point:
            against = other.games[number - 1].total if other else None
            yield _contest(f"{who}, game {number}", game.point.outcome, game.total, against)
    if side.series_point and side.series_point.on_offer:
        against = other.handicap_pins if other else None
        yield _contest(f"{who}, series", side.series_point.outcome, side.handicap_pins, against)
    if side.high_game_point:
        yield _Reading(Heading.POINTS, f"{who}, high game", side.high_game_point.outcome.value)


def _contest(what: str, outcome: Outcome, pins: int, against: int | None) -> _Reading:
    score = str(pins) if against is None else f"{pins}–{against}"
    return _Reading(Heading.POINTS, what, f"{outcome} {score}", outcome)


def _bowler_points(who: str, side: SideResult) -> Iterator[_Reading]:
    for position, points in side.points_by_position.items():
        for title, point in points.titled.items():
            yield _Reading(Heading.POINTS, f"{who}, position {position}, {title.lower()}", point.outcome.value)


def _record(side: SideResult) -> str:
    won, lost, unearned = side.record
    text = f"Won {plain(won)}, lost {plain(lost)}"
    return f"{text}, unearned {plain(unearned)}" if unearned else text
