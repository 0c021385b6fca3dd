"""The table: teams in order within their divisions, for a segment or the whole season."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from league.rules.facts import NightKind, TeamFact
from league.rules.figures import Figure
from league.rules.match.matches import MatchResult, SideResult
from league.rules.match.points import ZERO, Record
from league.rules.season.bonuses import pins_bonus
from league.rules.season.carried_in import ALL_EARLIER, Figures
from league.rules.season.ranking import Level, Ranked, break_ties, levels_by_merit
from league.rules.season.results import Season
from league.rules.season.team_records import Standing
from league.rules.settings import Rules
from league.rules.words import count, ordinal

WHOLE_SEASON = 0

_PARTS = {2: "half", 3: "third", 4: "quarter"}


@dataclass(eq=False)
class DivisionTable:
    """The teams of one division in order. A league without divisions has one, called ""."""

    name: str
    levels: list[Level]  # the rows, grouped where they would share prizes
    roll_off_needed: list[TeamFact] = field(default_factory=list)
    leader: TeamFact | None = None  # the highest team that has not withdrawn: at the end, the winner
    awaits_winner: bool = False  # its segment was won before the league moved here, and the points do not show by whom

    @property
    def rows(self) -> list[Standing]:
        return [row for level in self.levels for row in level]


@dataclass(eq=False)
class Standings:
    week: int
    segment: int  # from 1, or WHOLE_SEASON
    ended: bool  # the segment has nothing left to bowl
    unknown: bool  # the segment was over before the league moved here, and none of its points came along
    divisions: dict[str, DivisionTable] = field(default_factory=dict)

    @cached_property
    def rows(self) -> list[Standing]:
        """One division after another."""
        return [row for division in self.divisions.values() for row in division.rows]

    @property
    def roll_off_needed(self) -> list[TeamFact]:
        return [team for division in self.divisions.values() for team in division.roll_off_needed]

    @property
    def is_decided(self) -> bool:
        return self.ended and not self.unknown


def segment_weeks(season: Season, segment: int) -> list[int]:
    """Those with points on offer."""
    return [week for week in season.counted_weeks if segment in (WHOLE_SEASON, season.rules.segment_of(week))]


def segment_count(season: Season) -> int:
    return season.rules.segment_of(max(season.weeks, default=0))


def segment_name(season: Season, segment: int) -> str:
    return f"{ordinal(segment)} {_PARTS.get(segment_count(season), 'segment')}"


def standings(season: Season, week: int | None = None, segment: int | None = None) -> Standings:
    """The table after a week, for the segment that holds it. With no week, as it stands now, pre-bowls included."""
    calendar = season.calendar
    if segment is None:
        segment = min(season.rules.segment_of(calendar.through if week is None else week), segment_count(season))
    span = segment_weeks(season, segment)
    if week is None:
        week = max([calendar.through, *calendar.with_points.intersection(span)])
    if (week, segment) not in season.tables:
        season.tables[week, segment] = _table(season, week, segment, span)
    return season.tables[week, segment]


def _table(season: Season, week: int, segment: int, span: list[int]) -> Standings:
    calendar = season.calendar
    rows, ended = _rows(season, week, segment, span), _has_ended(season, week, segment, span)
    unknown = ended and all(map(calendar.is_carried_in, span)) and not any(sum(row.record) for row in rows)
    table = Standings(week, segment, ended, unknown)
    for name in season.divisions:
        own = [row for row in rows if row.team.division == name]
        if own:
            table.divisions[name] = _division_table(season, table, name, own)
    return table


def _has_ended(season: Season, week: int, segment: int, span: list[int]) -> bool:
    if not span:  # the schedule of a league that moved in may start after this segment
        return 0 < segment < season.rules.segment_of(season.calendar.carried + 1)
    return season.calendar.is_over(span) and week >= span[-1]


def _division_table(season: Season, table: Standings, name: str, rows: list[Standing]) -> DivisionTable:
    rules = season.rules
    # Each of these is a run of teams that would share prizes, in the order that the tie-breaks give.
    levels = [break_ties(level, rules.tie_breaks) for level in levels_by_merit(rules, rows)]
    if rules.tie_breaks_decide:
        levels = [[group] for level in levels for group in level]
    division = DivisionTable(name, [])

    # A team that has withdrawn keeps its place, but first place is contested by the best of the others.
    last_week = max(season.weeks, default=1)
    staying = [row for row in rows if row.team.bowls_in(last_week)]
    top = next((index for index, level in enumerate(levels) if set(staying) & set(_rows_in(level))), 0)
    first = [row for row in _rows_in(levels[top]) if row in staying]

    named = next((row for row in staying if table.segment in row.team.segments_won), None)
    is_earlier = table.segment in season.carried_in.earlier_segments
    if named and table.ended and season.carried_in.week >= max(segment_weeks(season, table.segment), default=0):
        ahead = [Ranked([named], (lambda row: "won it before the league moved here",))]
        levels = [ahead, *filter(None, (_without(level, named) for level in levels))]
    elif table.unknown:
        division.awaits_winner = True
    elif table.is_decided and len(first) > 1 and (table.segment != WHOLE_SEASON or not rules.segment_starts):
        winner_id = roll_off_winner(season, table.segment or 1, name)
        winner = next((row for row in first if row.team.id == winner_id), None)
        if winner:
            ahead = [Ranked([winner], (lambda row: "won the roll-off",))]
            levels[top : top + 1] = [ahead, _without(levels[top], winner)]
        elif is_earlier:
            division.awaits_winner = True
        elif not season.has_playoffs:
            division.roll_off_needed = [row.team for row in first]
    division.levels = [_rows_in(level) for level in levels]
    if not division.awaits_winner:
        division.leader = next((row.team for row in division.rows if row in staying), None)
    _give_places(rules, levels, decided=table.is_decided)
    return division


def _rows_in(level: list[Ranked]) -> Level:
    return [row for group in level for row in group.rows]


def _without(level: list[Ranked], winner: Standing) -> list[Ranked]:
    groups = [group._replace(rows=[row for row in group.rows if row is not winner]) for group in level]
    return [group for group in groups if group.rows]


def _give_places(rules: Rules, levels: list[list[Ranked]], *, decided: bool) -> None:
    above = 0
    for level in levels:
        sharing = _rows_in(level)
        for group in level:
            for row in group.rows:
                row.tied = sharing if decided and len(sharing) > 1 else []
                row.place = _place(rules, row, group, above)
            above += len(group.rows)


def _place(rules: Rules, row: Standing, group: Ranked, above: int) -> Figure:
    def words() -> str:
        merit = f"{row.percentage}%" if rules.rank_by == "percentage" else count(row.points_in_all, "point")
        if not group.reasons and len(group.rows) == 1:
            return f"On {merit}, with {count(above, 'team')} ahead" if above else f"Top, on {merit}"
        said = "; ".join([f"Tied on {merit}", *(reason(row) for reason in group.reasons)])
        return f"{said}. At the end that only orders the table: these teams are tied" if row.tied else said

    return Figure(above + 1, words)


def _rows(season: Season, week: int, segment: int, span: list[int]) -> list[Standing]:
    rules = season.rules

    def within(each: int) -> bool:
        return segment in (WHOLE_SEASON, rules.segment_of(each))

    rows = {team.id: _first_row(season, team, within(team.carry_week)) for team in season.teams.values()}
    if segment == WHOLE_SEASON or segment in season.carried_in.earlier_segments:
        _add_earlier_points(season, segment, rows)
    for match, side in season.sides(span[0], min(week, span[-1])) if span else ():
        if side.has_result:
            row = rows[side.team_id]
            row.sides.append(side)
            row.parts.append((match.fact.week, f"Week {match.fact.week}", side.record))
            row.bonuses += season.bonuses.get(side, ())
    if rules.per_pins:
        _add_pins_bonuses(season, rules.per_pins, list(rows.values()))
    for adjustment in season.facts.adjustments:
        if adjustment.week <= max(week, 1) and within(adjustment.week):
            row = rows[adjustment.team_id]
            row.adjustments.append(adjustment)
            source = f"Week {adjustment.week} adjustment ({adjustment.reason})"
            row.parts.append((adjustment.week, source, Record(adjustment.won, adjustment.lost, ZERO)))
    return [row for row in rows.values() if row.sides or row.team.first_week <= max(week, 1) + 1]


def _first_row(season: Season, team: TeamFact, carried: bool) -> Standing:
    """A team's row before any match here is added to it."""
    row = Standing(team, carried, usual_games=season.rules.games_per_night)
    if carried and not season.carried_in.counts_from_the_move(Figures.POINTS):
        row.parts.append((team.carry_week, "Carried in", Record(team.carry_won, team.carry_lost, team.carry_unearned)))
    return row


def _add_earlier_points(season: Season, segment: int, rows: dict[int, Standing]) -> None:
    """The points of the segments that ended before the league moved here. Their pins do not come with them."""
    carried = season.carried_in
    which = ALL_EARLIER if segment == WHOLE_SEASON else segment
    if not carried.has_earlier_points(which):
        return
    last_week = carried.first_week_of((segment or carried.segment - 1) + 1) - 1
    for team in carried.teams:
        points, row = carried.earlier_points(team, which), rows[team.id]
        assert points
        record = Record(points.won, points.lost or ZERO, ZERO)
        row.parts.insert(0, (last_week, f"Carried in, to week {last_week}", record))
        row.unknown = {"scratch_pins", "handicap_pins", *(["lost"] if points.lost is None else [])}


def _add_pins_bonuses(season: Season, per_pins: int, rows: list[Standing]) -> None:
    """The count of pins starts again with each segment."""
    weeks = {side: match.fact.week for match, side in season.sides()}
    for row in rows:
        nights = [(row.team.carry_week, row.team.carry_handicap_pins)] if row.carried else []
        nights += [(weeks[side], side.handicap_pins) for side in row.sides]
        segments: dict[int, tuple[int, int]] = {}  # the latest week of each, and its pins
        for week, pins in nights:
            segment = season.rules.segment_of(week)
            segments[segment] = week, segments.get(segment, (0, 0))[1] + pins
        row.bonuses += [pins_bonus(week, pins, per_pins) for week, pins in segments.values() if pins >= per_pins]


def roll_off_winner(season: Season, segment: int | None, division: str | None) -> int | None:
    """The team that won the latest roll-off for a segment (None: the title): on points between two, else on pins.

    `division` is the one that all its teams are in, or None for a roll-off between divisions.
    """
    wanted = {segment} if season.rules.segment_starts else {1, None}
    for week in reversed(season.calendar.order):
        night, matches = season.nights[week], season.by_week[week]
        is_for_it = night.kind == NightKind.ROLL_OFF and night.decides in wanted
        if is_for_it and matches and _division_of(season, matches) == division:
            return None if season.calendar.unfinished(week) else _best_team(matches)
    return None


def _division_of(season: Season, matches: Sequence[MatchResult]) -> str | None:
    names = {season.teams[side.team_id].division for match in matches for side in match.sides}
    return names.pop() if len(names) == 1 else None


def _best_team(matches: Sequence[MatchResult]) -> int | None:
    def merit(side: SideResult) -> tuple[Decimal, int]:
        points = side.record.won if len(matches) == 1 else ZERO
        return points, sum(game.total for game in side.games)

    first, *rest = sorted((side for match in matches for side in match.sides), key=merit, reverse=True)
    return None if rest and merit(rest[0]) == merit(first) else first.team_id
