"""Reading a standing sheet's parts, and putting them together."""

from league.exchange.standing_sheet.lanes import read_coming_weeks
from league.exchange.standing_sheet.rosters import read_rosters
from league.exchange.standing_sheet.sections import Part, read_sections
from league.exchange.standing_sheet.sheet import VACANT, SheetRow, StandingSheet
from league.exchange.standing_sheet.source import SheetText
from league.exchange.standing_sheet.standings import is_bye, read_standings
from league.rules.names import name_key
from league.rules.refusal import Refused


def read_sheet(text: SheetText) -> StandingSheet:
    sheet = StandingSheet(text.name, text.pages_without_text)
    sheet.says_it_is_split = any("points only for the current" in line.text for line in text.lines)
    lines = read_sections(sheet, text.lines)
    try:
        rosters = read_rosters(sheet, lines[Part.ROSTERS], lines[Part.SUBSTITUTES])
        read_standings(sheet, lines[Part.STANDINGS], {number: row.name for number, row in rosters.items()})
    except Refused as refusal:
        raise Refused(f"{text.name}: {refusal}") from None
    sheet.teams = _teams(sheet, rosters)
    if len(sheet.teams) < 2:
        raise Refused(
            f"No teams were found in {text.name}. A BLS standing sheet has them under “Team Standings” and "
            "“Team Rosters”, each on a line of its own. Copy the whole sheet, or send its PDF."
        )
    read_coming_weeks(sheet, lines[Part.LANES], lines[Part.LAST_WEEK])

    teams = {None, *(row.team for row in sheet.teams)}
    sheet.unused_lines += [row.line for row in sheet.bowlers if row.team not in teams]
    sheet.bowlers = _each_once([row for row in sheet.bowlers if row.team in teams])
    return sheet


def _teams(sheet: StandingSheet, rosters: dict[int, SheetRow]) -> list[SheetRow]:
    """Every team of the standings or the rosters, but the bye."""
    teams: dict[int | None, SheetRow] = {}
    for row in sheet.teams:
        first = teams.setdefault(row.team, row)
        if first.line.text != row.line.text:
            raise Refused(
                f"{sheet.name} has team {row.team} twice in its standings, in lines {first.line.number} and "
                f"{row.line.number}. Paste its text, with only the table that is to be carried in."
            )
    has_bowled = bool(teams) or any(row.figures.get("games") for row in sheet.bowlers)
    if has_bowled and rosters and not teams:
        raise Refused(f"{sheet.name} has rosters, but no “Team Standings” that can be read. Send the whole sheet.")
    for number, heading in rosters.items():
        row = teams.setdefault(number, heading)
        row.lane = row.lane or heading.lane
        if row is heading and has_bowled:
            row.doubt = "It has a roster, but is not in the standings."
        shorter, longer = sorted((row.name, heading.name), key=len)  # either may be cut to fit its column
        if name_key(longer).startswith(name_key(shorter)):
            row.name = longer if row.figures else heading.name
        else:
            row.doubt = f"Team {number} is {heading.name} in the rosters."
    return [row for row in teams.values() if not is_bye(row.name)]


def _each_once(bowlers: list[SheetRow]) -> list[SheetRow]:
    """BLS may list a bowler again, as a substitute with no games. Any other second row with one name is in doubt."""
    kept: list[SheetRow] = []
    first_rows: dict[str, SheetRow] = {}
    for row in bowlers:
        first = row if row.name == VACANT else first_rows.setdefault(name_key(row.name), row)
        if first is row:
            kept.append(row)
        elif (row.team, row.line.text) == (first.team, first.line.text) or _is_idle_substitute(row):
            continue
        elif _is_idle_substitute(first):
            kept[kept.index(first)] = first_rows[name_key(row.name)] = row
        else:
            row.namesake = first
            kept.append(row)
    return kept


def _is_idle_substitute(row: SheetRow) -> bool:
    return row.team is None and not row.doubt and not row.figures.get("games")
