"""One league night: its matches, each team's recap, and what was corrected afterwards."""

import datetime
from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from league.models import Change
from league.queries.public.leagues import PublicLeague
from league.queries.tables import CAVEAT, Column, StruckOut, Table
from league.rules.facts import Kind
from league.rules.figures import Explained, Figure
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult
from league.rules.playoffs.names import FOR_THIRD_PLACE, match_title
from league.rules.season.bonuses import added_up
from league.rules.settings import Rules

SIDE_NAMES = ("odd", "even")


def _beside_the_playoffs(public: PublicLeague, match: MatchResult) -> str:
    """A playoff night is named for its round, so a match that is not in that round says so."""
    night = public.season.nights[match.fact.week]
    if not night.seeds:
        return ""
    return {"": "Not in the playoffs", FOR_THIRD_PLACE: "For third place"}.get(
        match_title(public.playoffs, match.fact), ""
    )


def match_row(public: PublicLeague, match: MatchResult) -> dict[str, Any]:
    fact, fixture = match.fact, public.fixtures.of(match)
    row: dict[str, Any] = {
        "week": public.night(fact.week),
        "date": fixture.day,
        "moved_note": fixture.moved_note,
        "lanes": public.lanes(fact),
        "note": fixture.note or _beside_the_playoffs(public, match),
    }
    row |= {
        f"{name}_team": public.team(team_id, fact.week) for name, team_id in zip(SIDE_NAMES, fact.team_ids, strict=True)
    }
    for side in match.sides:
        if side.has_result:
            row |= {f"{SIDE_NAMES[side.side]}_pins": side.handicap_pins, f"{SIDE_NAMES[side.side]}_points": side.won}
        if side in public.season.bonuses:
            row[f"{SIDE_NAMES[side.side]}_bonus"] = added_up(public.season.bonuses[side])
    if match.settled and len(match.sides) == 2 and (lead := match.sides[0].record.won - match.sides[1].record.won):
        row["beaten"] = SIDE_NAMES[lead > 0]
    if games := max((side.games_counted for side in match.sides), default=0):
        of_all = match.rules.games_per_night
        row["pins_are"] = pins_heading(match, "series" if games == of_all else f"{games} of {of_all} games")
    row["has_points"] = match.rules.counts_in_standings
    row["has_bonus"] = any(side in public.season.bonuses for side in match.sides)
    return row


def pins_heading(match: MatchResult, which: str) -> str:
    """What the pins on a match's card are."""
    return f"{_pins_label(match.rules)}, {which}"


def _pins_label(rules: Rules) -> str:
    return "Pins" if rules.handicap_method == "none" else "Pins + hdcp"


def matches_table(public: PublicLeague, week: int, name: str, *, scores: bool = True) -> Table:
    """Results where there are any, and otherwise just who is on which lanes."""
    rows = [match_row(public, match) for match in public.season.by_week[week]]
    scored = scores and any("pins_are" in row for row in rows)
    figures = _result_figures(public.season.rules_for(week), rows) if scored else {}
    columns = [Column("week"), Column("date"), Column("lanes", "Lanes", text=True)]
    for side in SIDE_NAMES:
        columns.append(Column(f"{side}_team", f"{side.title()} lane", text=True))
        columns += [Column(f"{side}_{figure}", label) for figure, label in figures.items()]
    columns.append(Column("note", "Note" if scores and any(row["note"] for row in rows) else "", text=True))
    empty = "This week was canceled." if public.season.nights[week].cancelled else "The lanes are not drawn yet."
    return Table(f"Week {week} {'results' if scored else 'lanes'}", columns, rows, empty, name)


def _result_figures(rules: Rules, rows: list[dict[str, Any]]) -> dict[str, str]:
    """The heading of each, by its key."""
    figures = {"pins": _pins_label(rules), "points": "Points"}
    return figures | {"bonus": "Bonus"} if any(row["has_bonus"] for row in rows) else figures


def game_cell(side: SideResult, series: SeriesResult, number: int) -> object:
    """As a recap sheet writes it: 187, a140, v120 or p158. A newcomer's has what it counts as too: 187 (120)."""
    slot, cell = series.slots[number], _score_cell(series, number)
    if cell is None or not side.is_struck_out(series.fact.position, number):
        return cell
    why = slot.working.working if slot.working else f"Bowled {slot.score}"
    return StruckOut(str(cell), lambda: f"{why}. Not among the team’s best scores, so it does not count")


def _score_cell(series: SeriesResult, number: int) -> Explained | int | None:
    slot = series.slots[number]
    if slot.working is None:
        return slot.score
    prefix = {Kind.BOWLED: "", Kind.ABSENT: "a", Kind.VACANT: "v", Kind.VOID: "void "}.get(slot.kind, "p")
    shown = slot.score if slot.set_score is None else f"{series.fact.games[number].total} ({slot.score})"
    return Explained(f"{prefix}{shown}", slot.working.words, slot.working.provisional)


def series_columns(public: PublicLeague, matches: Sequence[MatchResult]) -> list[Column]:
    """Enough for a series of any of those matches."""
    each = [match.rules for match in matches] or [public.rules]
    games = max(rules.games_per_night for rules in each)
    return [
        Column("average", "Avg"),
        Column("handicap", "Hdcp" if public.handicapped else ""),
        *(Column(f"game{number}", f"G{number}") for number in range(1, games + 1)),
        Column("total", "Total"),
        *([Column("points", "Pts")] if any(rules.has_bowler_points for rules in each) else []),
    ]


def series_row(side: SideResult, series: SeriesResult) -> dict[str, Any]:
    scores = series.own_scores
    finished = series.fact.position in side.points_by_position and len(side.games) in series.slots
    return {
        "average": series.average,
        "handicap": series.handicap,
        **{f"game{number}": game_cell(side, series, number) for number in series.slots},
        "total": sum(scores) if scores else None,
        "points": side.position_points(series.fact.position) if finished else None,
    }


def recap_table(public: PublicLeague, match: MatchResult, side: SideResult) -> Table:
    """One team's night, with its totals and points at the foot."""
    rows = []
    for series in side.series:
        row = series_row(side, series)
        row["bowler"] = public.who(series) if series.fact.position else f"{series.name} (pacer)"
        if series.whose_figures:
            row["average"], row["handicap"] = series.figures_used
            row[CAVEAT] = series.whose_figures
        rows.append(row)
    columns = [Column("bowler", "Bowler", text=True), *series_columns(public, [match])]
    name = public.season.team_name(side.team_id, match.fact.week)
    return Table(name, columns, rows, "No scores yet.", footer=_recap_footer(public, match, side))


def _recap_footer(public: PublicLeague, match: MatchResult, side: SideResult) -> list[dict[str, Any]]:
    games = side.games
    footer = [_summed_row("Scratch", [game.scratch if game.settled else None for game in games])]
    if public.handicapped:
        footer.append(_summed_row("Handicap", _known_handicaps(public, match, side)))
        footer.append(_summed_row("With handicap", [game.total if game.settled else None for game in games]))
    targets = _targets(public, match, side)
    if any(targets):
        footer.append(_footer_row("Target", targets, None))
    if match.rules.counts_in_standings:
        footer.append(_footer_row("Points", [game.point for game in games], side.series_point))
    if match.rules.high_game and match.rules.counts_in_standings:
        footer.append(_footer_row("High game", [], side.high_game_point))
    if side in public.season.bonuses:
        footer.append(_footer_row("Bonus", [], added_up(public.season.bonuses[side])))
    return footer


def _footer_row(label: str, cells: list[Any], total: object) -> dict[str, Any]:
    return {"bowler": label, "total": total, **{f"game{number}": cell for number, cell in enumerate(cells, 1)}}


def _summed_row(label: str, cells: list[Any]) -> dict[str, Any]:
    known = [cell.value if isinstance(cell, Figure) else cell for cell in cells if cell is not None]
    return _footer_row(label, cells, sum(known) if known else None)


def _known_handicaps(public: PublicLeague, match: MatchResult, side: SideResult) -> list[Figure | None]:
    """Each game's handicap, once the game is settled or every average that it depends on is known."""
    depends_on = match.sides if match.rules.handicap_method == "difference" else [side]
    handicaps = []
    for index, game in enumerate(side.games):
        known = all(slot.average.value for each in depends_on for slot in each.games[index].slots)
        handicaps.append(game.handicap if game.settled or known else None)
    return handicaps


def _targets(public: PublicLeague, match: MatchResult, side: SideResult) -> list[Figure | None]:
    """For each game, the scratch score that earns its points against a bye or a forfeit."""
    other, rules = match.opponent(side), match.rules
    earned = (rules.forfeit_points if other else rules.bye_points) == "earn" and rules.counts_in_standings
    return [
        game.target(rules)
        if earned
        and not match.fact.forfeited_by
        and not game.forfeited
        and (other is None or other.games[index].forfeited)
        and all(slot.average.value for slot in game.slots)
        else None
        for index, game in enumerate(side.games)
    ]


def scores_table(public: PublicLeague, matches: list[MatchResult]) -> Table:
    """Every recap of the night in one table, for a file."""
    rows = [
        {
            "week": match.fact.week,
            "team": public.team(side.team_id, match.fact.week),
            "position": series.fact.position,
            "bowler": series.name,
        }
        | series_row(side, series)
        for match in matches
        for side in match.sides
        for series in side.series
    ]
    columns = [*map(Column, ("week", "team", "position", "bowler")), *series_columns(public, matches)]
    return Table("Every score", columns, rows, name="scores")


def corrections(public: PublicLeague) -> dict[int, datetime.date]:
    """By match: the day of its latest correction. Who made it, and why, is for the secretary."""
    match_of = {series.id: match.id for match in public.season.facts.matches for series in match.series}
    changes = Change.objects.filter(league=public.league, kind=Change.Kind.CORRECTION).order_by("id")
    found = {}
    for match_id, when, rows in changes.values_list("match", "when", "rows"):
        # An import names no match: it may correct several, and bring in others for the first time.
        replaced = [row for row in rows if row["before"] and row["model"] in ("game", "series")]
        owners = (
            match_of.get(row["before"]["series_id"])
            if row["model"] == "game"
            else row["before"].get("match_id") or match_of.get(row["id"])
            for row in replaced
        )
        for each in {match_id, *owners}:
            if each:
                found[each] = timezone.localdate(when)
    return found
