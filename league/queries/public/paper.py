"""What only the printed sheets need."""

from dataclasses import replace
from typing import Any

from league.queries.public.leagues import PublicLeague
from league.queries.public.weeks import match_row, recap_table
from league.queries.tables import Column, Table
from league.rules.bowlers import bowler_records
from league.rules.expected import team_average
from league.rules.matches import MatchResult
from league.rules.prizes import prize_lists


def high_scores(public: PublicLeague, week: int) -> list[tuple[str, list[tuple[str, str]]]]:
    """For teams and for each division: every list's title, and its first three in a line."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for each in prize_lists(public.season, week):
        top = [contender for contender in each.contenders if contender.place][:3]
        if top:
            heading = "Teams" if each.whose == "teams" else each.division.capitalize() or "Bowlers"
            line = " · ".join(f"{contender.who.name} {contender.figure}" for contender in top)
            groups.setdefault(heading, []).append((each.title, line))
    return list(groups.items())


def night_highs(public: PublicLeague, week: int) -> list[tuple[str, str]]:
    """That week's best scratch games and series."""
    bowled = [
        (series.name, series.fact.scores)
        for match in public.season.by_week[week]
        for side in match.sides
        for series in side.series
        if series.entry and series.fact.scores
    ]
    lists = {
        "High game": [(max(scores), name) for name, scores in bowled],
        "High series": [(sum(scores), name) for name, scores in bowled if len(scores) == public.rules.games_per_night],
    }
    return [
        (title, " · ".join(f"{name} {pins}" for pins, name in sorted(found, reverse=True)[:3]))
        for title, found in lists.items()
        if found
    ]


def rosters(public: PublicLeague, week: int, everyone: Table) -> list[Table]:
    """Those bowlers by team, then the others who have bowled."""
    season, coming = public.season, public.going_into(week)
    rows = {row["id"]: row for row in everyone.rows}
    groups = [
        (f"{team.number}. {team.name}", [rows[place.entry_id] for place in season.roster(team.id, coming)])
        for team in season.teams.values()
    ]
    listed = {row["id"] for _, members in groups for row in members}
    groups.append(
        ("Substitutes and former members", [row for pk, row in rows.items() if row["games"] and pk not in listed])
    )
    columns = [
        Column("pins", "Pins"),
        Column("games", "Gms"),
        Column("next_average", "Avg"),
        Column("handicap", "Hdcp" if public.handicapped else ""),
        Column("high_scratch_game", "HG"),
        Column("high_scratch_series", "HS"),
        Column("points", "Pts" if public.rules.has_bowler_points else ""),
    ]
    return [
        Table(title, [Column("bowler", title, text=True), *columns], members) for title, members in groups if members
    ]


def recap_sheets(public: PublicLeague, matches: list[MatchResult]) -> list[dict[str, Any]]:
    """One for each match, with anything already bowled and a spare line for a substitute."""
    sheets = []
    for match in matches:
        sides = []
        for side in match.sides:
            table = recap_table(public, match, side)
            sides.append((match.fact.lane + side.side, team_average(side), replace(table, rows=[*table.rows, {}])))
        sheets.append(match_row(public, match) | {"sides": sides})
    return sheets


def final_averages(public: PublicLeague, member_ids: dict[int, str] | None) -> Table:
    rows = [
        {
            "name": record.entry.name,
            "member_id": (member_ids or {}).get(record.entry.id),
            "games": record.games,
            "pins": record.pins,
            "average": record.average,
        }
        for record in bowler_records(public.season)
        if record.games
    ]
    columns = [
        Column("name", "Name", text=True),
        *([Column("member_id", "Member ID", text=True)] if member_ids is not None else []),
        Column("games", "Games"),
        Column("pins", "Pins"),
        Column("average", "Average"),
    ]
    return Table("Final averages", columns, rows, "Nobody has bowled yet.", "averages")
