"""The standings table, what must be said beside it, and the race for first."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from league.queries.cells import HIGH_KEYS, standing_cells
from league.queries.public.charts import Chart
from league.queries.public.leagues import PublicLeague
from league.queries.tables import CAVEAT, Column, Movement, Table
from league.rules.facts import NightKind
from league.rules.figures import Explained
from league.rules.season.caveats import matches_in_hand, not_carried_in, part_bowled, still_to_bowl
from league.rules.season.expected import team_average, usual_lineup
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON, DivisionTable, Standings, segment_weeks, standings
from league.rules.season.team_records import Standing
from league.rules.season.titles import champion, title_contenders
from league.rules.words import cut, listed, ordinal, plain

RACERS = 5


class Position:
    """How things stand after a night. With none given, how they stand now, pre-bowled matches included."""

    def __init__(self, public: PublicLeague, night: int | None = None, segment: int | None = None) -> None:
        self.public, season, calendar = public, public.season, public.calendar
        self._unbowled = night if night and night in season.nights and not calendar.has_reached(night) else None
        if night is None or self._unbowled:
            reached = calendar.through
        else:
            reached = calendar.table_week(night)
            segment = segment or _segment_played_for(season, night)
        self.standings: Standings = standings(season, night and reached, segment)
        self.segment = self.standings.segment
        span = segment_weeks(season, self.segment)
        self.week = min([reached, *span[-1:]])
        current = min(season.rules.segment_of(reached), public.segments)
        self.is_current = night is None and self.segment in (WHOLE_SEASON, current)
        self.coming = calendar.next if self.is_current else calendar.after(night or self.week)
        counted = sorted(calendar.with_points.intersection(span))
        self.weeks = [each for each in counted if each <= self.week]
        self.ahead = [each for each in counted if self.week < each <= self.standings.week]
        self.unfinished = [each for each in calendar.part_bowled if each in span and each <= self.week]
        self._counted = [each for each in span if each <= self.week]

    @property
    def next_night(self) -> str:
        """Which night its averages and handicaps are for, in words."""
        return self.public.next_night if self.is_current else self.public.name_of_night(self.coming)

    @cached_property
    def in_hand(self) -> dict[int, str]:
        """By team: the caveat of its own row, such as "1 match to bowl"."""
        found: dict[int, str] = {}
        for division in self.standings.divisions.values():
            found |= matches_in_hand(self.public.season, self._counted, [row.team.id for row in division.rows])
        return found

    @cached_property
    def waits_for(self) -> list[str]:
        """Every caveat, for a place that shows only part of the table."""
        return still_to_bowl(self.public.season, self._counted) + self._not_carried_in

    @cached_property
    def _not_carried_in(self) -> list[str]:
        return not_carried_in(self.public.season, self.segment, self.week)

    @cached_property
    def caveats(self) -> list[str]:
        """The table's own. Make-ups are not said again where the rows are marked."""
        said = part_bowled(self.public.season, self._counted) + self._not_carried_in if self.in_hand else self.waits_for
        if self._unbowled:
            return [f"Week {self._unbowled} has not been bowled", *said]
        return said

    def table(self) -> Table:
        """Every team, one division after another."""
        return self._table

    @cached_property
    def _table(self) -> Table:
        public = self.public
        before = standings(public.season, self.weeks[-2], self.segment).rows if len(self.weeks) > 1 else []
        places = {row.team.id: row.place.value for row in before}
        title = "Standings" if public.segments == 1 else f"Standings, {public.segment_name(self.segment).lower()}"
        lines = [self._row(row, places.get(row.team.id)) for row in self.standings.rows]
        empty = "No teams yet. The secretary adds them in the admin."
        return Table(title, self._columns(has_moves=bool(before)), lines, empty, "standings", caveats=self.caveats)

    def _columns(self, *, has_moves: bool) -> list[Column]:
        public, rows = self.public, self.standings.rows
        has_bonus = any(rules.has_bonus_points for rules in public.rules.variants)
        by_share = public.rules.rank_by == "percentage"
        return [
            Column("place", "Place"),
            Column("tied_for", "Tied" if any(row.tied for row in rows) else ""),
            Column("moved", "Move" if has_moves else ""),
            Column("team", "No."),
            Column("name", "Team", text=True),
            *([Column("points", "Points")] if has_bonus else []),
            Column("won", "Won"),
            Column("lost", "Lost" if self._is_known("lost") else ""),
            Column("unearned", "Unearned" if any(row.record.unearned for row in rows) else "", minor=True),
            *([Column("bonus", "Bonus", minor=True)] if has_bonus else []),
            Column("percentage", "" if has_bonus or not self._is_known("lost") else "Won %", minor=not by_share),
            *(column._replace(minor=True) for column in self._pins_columns()),
            *map(Column, HIGH_KEYS),
            *([Column("division")] if len(public.season.divisions) > 1 else []),
            Column(CAVEAT),
        ]

    def _pins_columns(self) -> list[Column]:
        handicapped, method = self.public.handicapped, self.public.season.rules_for(self.coming).handicap_method
        scratch_label = "Scratch pins" if handicapped else "Pins"
        return [
            Column("handicap_pins", "Pins + hdcp" if handicapped and self._is_known("handicap_pins") else ""),
            Column("scratch_pins", scratch_label if self._is_known("scratch_pins") else ""),
            Column("average", "Average"),
            Column("handicap", "Handicap" if method in ("individual", "team") else ""),
        ]

    def _is_known(self, figure: str) -> bool:
        """A league that moved in without those pins, or points lost, has none to show."""
        return any(row.knows(figure) for row in self.standings.rows)

    def division_tables(self) -> list[tuple[str, Table]]:
        """Each division's heading and rows. A league without divisions has one table, with no heading."""
        table = self.table()
        if len(self.standings.divisions) < 2:
            return [("", table)]
        found: list[tuple[str, Table]] = []
        for name in self.standings.divisions:
            caveats = () if found else table.caveats  # they are said once
            rows = [row for row in table.rows if (row["division"] or "") == name]
            heading = name or "No division"
            found.append((heading, replace(table, title=f"{table.title}, {heading}", rows=rows, caveats=caveats)))
        return found

    def _row(self, row: Standing, was: int | None) -> dict[str, Any]:
        season = self.public.season
        coming = self.public.fixtures.next_week_of_team(row.team.id) if self.is_current else self.coming
        lineup = usual_lineup(season, row.team.id, coming)
        average = team_average(lineup)
        has_own_handicap = average and season.rules_for(coming).handicap_method != "difference"
        return standing_cells(row) | {
            "moved": None if was is None else Movement(was - row.place.value),
            "name": self.public.team(row.team.id),
            "points": Explained(
                row.points_in_all,
                lambda: f"{plain(row.record.won)} won and {row.bonus} bonus is {plain(row.points_in_all)}",
            ),
            "percentage": row.percentage,
            "average": average,
            "handicap": lineup.games[0].handicap if has_own_handicap else None,
            "tied_for": ordinal(row.tied[0].place.value) if row.tied else None,
            CAVEAT: self.in_hand.get(row.team.id),
        }

    def verdicts(self) -> list[str]:
        """Who has won, or must roll off. The winner of any playoffs is named with their bracket."""
        table, public = self.standings, self.public
        if table.unknown:
            said = [verdict for division in table.divisions.values() for verdict in self._segment_verdict(division)]
            return [f"The {public.segment_name(self.segment)} was bowled before this league moved here.", *said]
        said = [verdict for division in table.divisions.values() for verdict in self._segment_verdict(division)]
        if table.ended and self.segment in (WHOLE_SEASON, public.segments):
            said += self._title_verdicts()
        return said

    def _segment_verdict(self, division: DivisionTable) -> Iterator[str]:
        public, where = self.public, _in_division(division.name)
        if division.roll_off_needed:
            names = listed(team.name for team in division.roll_off_needed)
            yield f"Roll-off needed: {names} are tied for first{where}."
        elif division.leader and self.standings.ended:
            top = division.rows[0].team
            passed = "" if top is division.leader else f", as {top.name} withdrew"
            if public.segments == 1:
                is_for_the_title = not public.season.has_playoffs and len(public.season.divisions) == 1
                feat = "won the league" if is_for_the_title else "finished top of the table"
                yield f"{division.leader.name} {feat}{where}{passed}."
            elif self.segment != WHOLE_SEASON:
                yield f"{division.leader.name} won the {public.segment_name(self.segment)}{where}{passed}."

    def _title_verdicts(self) -> Iterator[str]:
        season = self.public.season
        for division, teams in title_contenders(season).items() if self.public.segments > 1 else ():
            names, where = listed(team.name for team in teams), _in_division(division)
            yield (
                f"Roll-off needed: {names} meet for the title{where}."
                if teams[1:]
                else f"{names} won the title{where}."
            )
        overall = champion(season) if len(season.divisions) > 1 and not season.has_playoffs else None
        if overall:
            yield f"{overall.name} won the title."

    def notes(self) -> list[str]:
        rows = self.standings.rows
        said = [f"Includes matches bowled ahead for week {listed(self.ahead)}."] if self.ahead else []
        if any(row.tied for row in rows):
            said.append("At the end, teams tied on points share those places: tie-breaks only order the table.")
        for row in rows:
            if row.team.last_week is not None and row.team.last_week <= self.week:
                said.append(f"{row.team.name} withdrew after week {row.team.last_week}.")
            for each in row.adjustments:
                moved = listed(f"{_signed(n)} {what}" for what, n in (("won", each.won), ("lost", each.lost)) if n)
                said.append(f"{row.team.name}, week {each.week}: {moved or 'no change'}. {each.reason}")
        return said

    def race(self) -> Chart | None:
        """The leading teams, week by week. A league in divisions has no one race."""
        if len(self.weeks) < 2 or len(self.standings.divisions) > 1:
            return None
        rows = self.standings.rows
        by_share = self.public.rules.rank_by == "percentage"
        records = [row.week_by_week(self.weeks) for row in rows]
        keys = [f"team_{row.team.number}" for row in rows[:RACERS]]
        lines = []
        for week, after in zip(self.weeks, zip(*records, strict=True), strict=False):
            top = max(won for won, _ in after)
            figures = (_share(won, played) if by_share else top - won for won, played in after)
            lines.append({"week": self.public.night(week), **dict(zip(keys, figures, strict=False))})
        columns = [Column("week", "Week"), *(Column(key, row.team.name) for key, row in zip(keys, rows, strict=False))]
        table = Table("The race for first", columns, lines, name="race")
        return Chart(
            table, "week", keys, "Percentage won" if by_share else "Points behind first", downward=not by_share
        )


def _segment_played_for(season: Season, week: int) -> int | None:
    """The segment that a night helps to decide, however late it is bowled. None for a night that is for the title."""
    night = season.nights.get(week)
    if night is None:
        return None
    if night.is_regular:
        return season.rules.segment_of(week)
    return night.decides if night.kind == NightKind.ROLL_OFF and season.rules.segment_starts else None


def _in_division(name: str) -> str:
    return f" in {name}" if name else ""


def _signed(points: Decimal) -> str:
    return f"+{plain(points)}" if points > 0 else plain(points)


def _share(won: Decimal, played: Decimal) -> Decimal | None:
    return cut(Fraction(won) / Fraction(played) * 100, 1) if played else None
