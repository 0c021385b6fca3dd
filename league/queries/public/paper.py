"""What only the printed sheets need."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from django.utils.text import capfirst

from league.queries.public.leagues import PublicLeague
from league.queries.public.weeks import match_row, recap_table
from league.queries.tables import Column, Table
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult
from league.rules.playoffs.names import match_title
from league.rules.season.bowlers import bowler_records
from league.rules.season.expected import team_average
from league.rules.season.prizes import PLACES_SHOWN, prize_lists
from league.rules.words import ordinal


def high_scores(public: PublicLeague, week: int) -> Table:
    """A row for each list, with its first three: that night's best, then the season's prize lists."""
    lists: dict[str, Sequence[tuple[str, object]]] = {
        f"Week {week}: {title}": best for title, best in _night_highs(public, week).items()
    }
    for each in prize_lists(public.season, public.calendar.table_week(week)):
        whose = "Teams" if each.whose == "teams" else capfirst(each.division) or "Bowlers"
        covers = "".join(f" ({caveat[0].lower()}{caveat[1:]})" for caveat in each.caveats)
        lists[f"{whose}: {each.title.lower()}{covers}"] = [
            (one.who.name, one.figure) for one in each.contenders if one.place
        ]
    columns = [Column("list", "List", text=True)]
    for place in range(1, PLACES_SHOWN + 1):
        columns += [Column(f"name_{place}", ordinal(place), text=True), Column(f"score_{place}", "Score")]
    keys = [column.key for column in columns]
    rows = [dict(zip(keys, chain([title], *best), strict=False)) for title, best in lists.items() if best]
    return Table("High scores", columns, rows, "None yet.", "high-scores")


def _night_highs(public: PublicLeague, week: int) -> dict[str, list[tuple[str, int]]]:
    """That week's scratch games and series, best first."""
    bowled = [
        (series.name, series.fact.scores)
        for match in public.season.by_week[week]
        for side in match.sides
        for series in side.series
        if series.entry and series.fact.scores
    ]
    games = public.season.rules_for(week).games_per_night
    lists = {
        "high series": [(name, sum(scores)) for name, scores in bowled if len(scores) == games],
        "high game": [(name, max(scores)) for name, scores in bowled],
    }
    return {title: sorted(found, key=lambda each: (-each[1], each[0])) for title, found in lists.items()}


def make_ups(public: PublicLeague, week: int) -> list[dict[str, Any]]:
    """The matches of earlier nights that are still to be made up. That week's own are among its results."""
    calendar = public.calendar
    earlier = [each for each in calendar.begun if calendar.is_before(each, week)]
    return [match_row(public, match) for each in earlier for match in calendar.unfinished(each) if match.fact.postponed]


def shows_next_average(everyone: Table) -> bool:
    """Whether that table has a "Bowls on" column: someone's handicap comes from another average than their own."""
    return any(column.key == "next_average" and column.label for column in everyone.columns)


def rosters(public: PublicLeague, week: int, everyone: Table) -> list[Table]:
    """Those bowlers by team, then the others who have bowled."""
    season, coming = public.season, public.calendar.after(week)
    rows = {row["id"]: row for row in everyone.rows}
    groups = [
        (f"{team.number}. {team.name}", [rows[place.entry_id] for place in season.roster(team.id, coming)])
        for team in season.teams.values()
    ]
    listed = {row["id"] for _, members in groups for row in members}
    groups.append(("Subs and others", [row for pk, row in rows.items() if row["games"] and pk not in listed]))
    differs = shows_next_average(everyone)
    games = _games_of_week(public, week)
    numbers = season.rules_for(week).game_numbers if games else ()
    columns = [
        *(Column(f"last_game{number}", f"G{number}") for number in numbers),
        Column("last_series", "Ser" if games else ""),
        Column("pins", "Pins"),
        Column("games", "Gms"),
        Column("average", "Avg"),
        Column("next_average", "Bowls on" if differs else ""),
        Column("handicap", "Hdcp" if public.handicapped else ""),
        Column("high_scratch_game", "HG"),
        Column("high_scratch_series", "HS"),
        Column("points", "Pts" if public.has_bowler_points else ""),
    ]
    tables = []
    for title, members in groups:
        lines = []
        for row in members:
            first, *others = games.get(row["id"], [{}])
            lines.append(row | first)
            lines += [{"bowler": "and again", **other} for other in others]
        if lines:
            tables.append(Table(title, [Column("bowler", title, text=True), *columns], lines))
    return tables


def _games_of_week(public: PublicLeague, week: int) -> dict[int, list[dict[str, int]]]:
    """By entry: the games and total of each series bowled that week. Absentee scores are not their own."""
    found = defaultdict(list)
    for match in public.season.by_week[week]:
        for series in match.fact.series:
            if series.entry_id and series.scores:
                cells = {f"last_game{number}": score for number, score in series.numbered_scores}
                found[series.entry_id].append(cells | {"last_series": sum(series.scores)})
    return found


def recap_sheets(public: PublicLeague, matches: list[MatchResult]) -> list[dict[str, Any]]:
    """One for each match, with anything already bowled and a spare line for a substitute."""
    sheets = []
    for match in matches:
        sides = []
        for side in match.sides:
            average = None if _lacks_names(public, match, side) else team_average(side)
            sides.append((match.fact.lane + side.side, average, _recap_to_fill_in(public, match, side)))
        sheet = {
            "sides": sides,
            "round": match_title(public.playoffs, match.fact),
            "vacancy_note": _vacancy_note(match),
        }
        sheets.append(match_row(public, match) | sheet)
    return sheets


def _unnamed(match: MatchResult, side: SideResult) -> list[SeriesResult]:
    """The places that have no name, and may get one. Once a team has bowled without them, they were vacant."""
    if match.fact.final or side.side in match.fact.last_bowled_by_side:
        return []
    return [series for series in side.series if series.entry is None and series.fact.position]


def _lacks_names(public: PublicLeague, match: MatchResult, side: SideResult) -> bool:
    """Whether a team's totals would be guesses: it has nobody, or has unnamed places on its first night."""
    unnamed = _unnamed(match, side)
    is_first_night = match.fact.week <= public.season.teams[side.team_id].first_week
    return bool(unnamed) and (is_first_night or len(unnamed) == len(side.series))


def _recap_to_fill_in(public: PublicLeague, match: MatchResult, side: SideResult) -> Table:
    table, unnamed = recap_table(public, match, side), _unnamed(match, side)
    rows = [{} if series in unnamed else row for series, row in zip(side.series, table.rows, strict=True)]
    footer = table.footer
    lacking = [each for each in match.sides if _lacks_names(public, match, each)]
    if lacking and len(match.sides) == 2:  # nobody has forfeited, so there is no target to bowl against
        footer = [row for row in footer if row["bowler"] != "Target"]
    if side in lacking or (lacking and match.rules.handicap_method == "difference"):
        footer = [{"bowler": row["bowler"]} for row in footer]
    return replace(table, rows=[*rows, {}], footer=footer)


def _vacancy_note(match: MatchResult) -> str:
    unnamed = [series for side in match.sides for series in _unnamed(match, side)]
    if not unnamed or not unnamed[0].slots:
        return ""
    slot = next(iter(unnamed[0].slots.values()))
    handicap = f", with a handicap of {slot.handicap}" if slot.handicap.value else ""
    return f"Write each missing name on a blank line. A place that nobody fills scores {slot.score}{handicap}."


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
    return Table("Final averages", columns, rows, "Nobody has bowled yet.", "averages", caveats=public.caveats)
