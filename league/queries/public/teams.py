"""A team's roster and matches, and the whole season's schedule."""

import datetime
from typing import Any

from league.queries.public.bowlers import bowler_columns, bowler_rows
from league.queries.public.leagues import PublicLeague
from league.queries.tables import CAVEAT, Column, Table
from league.rules.facts import NightFact, TeamFact
from league.rules.playoffs.planning import is_still_in
from league.rules.season.bowlers import bowler_record
from league.rules.season.calendar import UNFINISHED, MatchState
from league.rules.season.fixtures import Fixture
from league.rules.words import short_date


def roster_table(public: PublicLeague, team: TeamFact) -> Table:
    """In lineup order, then those who have left or are yet to join."""
    season = public.season
    week = min(public.calendar.roster_week(public.calendar.next), team.last_week or 1000)
    places = season.members(team.id, week)
    notes = {place.entry_id: "" for place in places}
    for place in season.facts.places:
        if place.team_id == team.id:
            later = place.first_week > week
            notes.setdefault(
                place.entry_id, f"From week {place.first_week}" if later else f"Until week {place.last_week}"
            )
    rows = bowler_rows(public, (bowler_record(season, season.entries[pk]) for pk in notes))
    rows = [row | {"note": notes[row["id"]]} for row in rows]
    columns = [*bowler_columns(public, rows), Column("note", "Note" if any(notes.values()) else "", text=True)]
    return Table("Roster", columns, rows, "Nobody is on the roster yet.", "roster")


def team_schedule(public: PublicLeague, team: TeamFact) -> list[dict[str, Any]]:
    """A row for each of the team's matches, and for each week whose lanes are not drawn yet. Undated ones come last."""
    rows, calendar = [], public.calendar
    for week, night in public.season.nights.items():
        fixture = public.fixtures.of_team(team.id, week)
        if fixture:
            rows.append(_fixture_row(public, fixture, team))
        elif not public.season.by_week[week] and team.bowls_in(week) and _may_bowl(public, team, night):
            row = {
                "week": public.night(week),
                "date": night.date,
                "note": public.night_note(week) or "Lanes not drawn yet",
                "to_bowl": not (calendar.is_carried_in(week) or calendar.is_before(week, calendar.latest)),
                "cancelled": night.cancelled,
            }
            rows.append(row)
    return sorted(rows, key=lambda row: row["date"] or datetime.date.max)


def _fixture_row(public: PublicLeague, fixture: Fixture, team: TeamFact) -> dict[str, Any]:
    match, side = fixture.match, fixture.side_of(team.id)
    other = match.opponent(side)
    row = {
        "week": public.night(match.fact.week),
        "match": match.fact.id,
        "date": fixture.day,
        "lanes": public.lanes(match.fact),
        "starts_on": match.fact.lane + side.side,
        "opponent": public.team(side.opponent_id, match.fact.week),
        "note": fixture.note or public.match_note(match),
        "to_bowl": fixture.state in UNFINISHED,
    }
    if fixture.is_moved and not side.has_result:  # beside the date, since a phone has no room for the note
        row[CAVEAT] = "Moved" if fixture.day else "Postponed"
    if side.has_result:
        row |= side.record._asdict() | {"won": side.won, "pins": side.handicap_pins}
        row["pins_against"] = other.handicap_pins if other else None
    return row


def _may_bowl(public: PublicLeague, team: TeamFact, night: NightFact) -> bool:
    """A playoff night that is not drawn yet is no part of the schedule of a team that is out."""
    playoffs = public.playoffs
    return playoffs is None or night not in public.season.playoff_nights or is_still_in(playoffs, team, night.week)


def fixture_tables(public: PublicLeague, team: TeamFact) -> tuple[Table, Table]:
    """Results, latest first, and what is still to bowl."""
    rows = team_schedule(public, team)
    results, coming = [row for row in reversed(rows) if "won" in row], [row for row in rows if row["to_bowl"]]
    coming = [row for row in coming if "won" not in row]
    week, opponent = Column("week", "Week"), Column("opponent", "Against", text=True)
    date, lanes = Column("date", "Date", text=True), Column("lanes", "Lanes", text=True)

    def note(rows: list[dict[str, Any]]) -> Column:
        return Column("note", "Note" if any(row["note"] for row in rows) else "", text=True)

    scores = [
        Column("won", "Won"),
        Column("lost", "Lost"),
        Column("unearned", "Unearned" if any(row["unearned"] for row in results) else ""),
        Column("pins", "Pins"),
        Column("pins_against", "Their pins"),
    ]
    return (
        Table(
            "Results", [week, opponent, *scores, date, lanes, note(results)], results, "Nothing bowled yet.", "results"
        ),
        Table("Schedule", [week, date, lanes, opponent, note(coming)], coming, "No more matches.", "schedule"),
    )


def teams_table(public: PublicLeague) -> Table:
    rows = [{"team": team.number, "name": public.team(team.id)} for team in public.season.teams.values()]
    return Table("Teams", [Column("team", "No."), Column("name", "Team", text=True)], rows, "No teams yet.", "teams")


def schedule_table(public: PublicLeague) -> Table:
    """Weeks down, pairs of lanes across, teams by number: as a league posts it."""
    season = public.season
    rows = []
    for week in season.nights:
        day = public.fixtures.day_of_night(week)
        row: dict[str, Any] = {"week": public.night(week), "date": day}
        notes, night_date = [public.night_note(week)], season.nights[week].date
        if day != night_date:
            notes.append(f"Moved from {short_date(night_date, year=False)}" if day else "Postponed")
        for fixture in public.fixtures.in_week(week):
            fact = fixture.match.fact
            teams = " v ".join(str(season.teams[pk].number) if pk else "bye" for pk in fact.team_ids)
            row[f"lane_{fact.lane}"] = teams
            if fixture.day != day and fixture.state is not MatchState.NOTHING_TO_BOWL:
                row[f"lane_{fact.lane}"] = f"{teams} †"
                notes.append(f"† {teams}: {fixture.moved_note}")
        rows.append(row | {"note": ". ".join(filter(None, notes))})
    lanes = sorted({match.fact.lane for match in season.matches})
    columns = [
        Column("week", "Week"),
        Column("date", "Date", text=True),
        *(Column(f"lane_{lane}", f"{lane}–{lane + 1}") for lane in lanes),
        Column("note", "Note" if any(row["note"] for row in rows) else "", text=True),
    ]
    empty = "No nights are set yet. The secretary draws the schedule in the admin."
    return Table("Schedule", columns, rows, empty, "schedule")
