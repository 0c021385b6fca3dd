"""All that a standing sheet says, with each row either checked by its own arithmetic or in doubt."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from league.exchange.standing_sheet.headings import Budget
from league.exchange.standing_sheet.lanes import PrintedWeek, lane_assignments, lanes_beside_teams
from league.exchange.standing_sheet.rosters import VACANT, SheetRosters, read_rosters
from league.exchange.standing_sheet.sections import Banner, Part, sections_of
from league.exchange.standing_sheet.source import SheetText
from league.exchange.standing_sheet.standings import is_bye, read_standings
from league.exchange.standing_sheet.tables import Remarks, SheetRow
from league.rules.names import name_key
from league.rules.refusal import Refused

FEWEST_STAND_INS = 3  # bowlers with no games and one average, before it is taken to be nobody's own


@dataclass
class StandingSheet:
    name: str  # the file's
    banner: Banner
    teams: list[SheetRow]  # in the order of the standings
    bowlers: list[SheetRow]  # the members, with vacancies, and then the substitutes
    coming: list[PrintedWeek]
    points_each: Decimal | None  # won, lost and unearned, which most teams have in common
    games_a_night: int | None
    remarks: Remarks
    passed_over: list[str]  # the titles of sections
    pages_without_text: list[int]
    says_it_is_split: bool  # by BLS's footnote, that the standings go by "points only for the current split"

    @property
    def people(self) -> list[SheetRow]:
        return [row for row in self.bowlers if row.name != VACANT]

    @property
    def in_doubt(self) -> list[SheetRow]:
        return [row for row in self.teams + self.bowlers if row.doubt]

    @property
    def stand_in_average(self) -> Decimal | None:
        """The average that BLS prints, with no bk, for everyone who has neither games nor a book average."""
        unmarked = [row.figures for row in self.people if row.figures.get("average") and not row.is_book_average]
        averages = Counter(figures["average"] for figures in unmarked if figures.get("games") == 0)
        for average, bowlers in averages.most_common(1):
            if bowlers >= FEWEST_STAND_INS and 2 * bowlers > averages.total():
                return average
        return None


def read_sheet(text: SheetText) -> StandingSheet:
    sections, remarks, budget = sections_of(text), Remarks(), Budget()
    lines = sections.lines
    try:
        rosters = read_rosters(lines[Part.ROSTERS], lines[Part.SUBSTITUTES], remarks, budget)
        roster_names = {number: heading.name for number, heading in rosters.teams.items()}
        standings = read_standings(lines[Part.STANDINGS], roster_names, sections.banner.week, remarks, budget)
    except Refused as refusal:
        raise Refused(f"{text.name}: {refusal}") from None
    teams = _teams(text.name, standings.teams, rosters)
    if len(teams) < 2:
        raise Refused(
            f"No teams were found in {text.name}. A BLS standing sheet has them under “Team Standings” and "
            "“Team Rosters”, each on a line of its own. Copy the whole sheet, or send its PDF."
        )
    names = {row.team: row.name for row in teams if row.team}
    lanes = {number: heading.lane for number, heading in rosters.teams.items() if heading.lane} | standings.lanes
    coming = lane_assignments(lines[Part.LANES], names, remarks)
    remarks.lines += [row.line for row in rosters.bowlers if row.team and row.team not in names]
    remarks.lines.sort()
    return StandingSheet(
        name=text.name,
        banner=sections.banner,
        teams=teams,
        bowlers=_each_once([row for row in rosters.bowlers if row.team is None or row.team in names]),
        coming=coming or lanes_beside_teams(lanes, names, lines[Part.LAST_WEEK]),
        points_each=standings.points_each,
        games_a_night=rosters.games_a_night,
        remarks=remarks,
        passed_over=sections.passed_over,
        pages_without_text=text.pages_without_text,
        says_it_is_split=any("points only for the current" in line.text for line in text.lines),
    )


def _teams(file_name: str, rows: list[SheetRow], rosters: SheetRosters) -> list[SheetRow]:
    """Every team of the standings or the rosters, but the bye."""
    teams: dict[int | None, SheetRow] = {}
    for row in rows:
        first = teams.setdefault(row.team, row)
        if first.line.text != row.line.text:
            raise Refused(
                f"{file_name} has team {row.team} twice in its standings, in lines {first.line.number} and "
                f"{row.line.number}. Paste its text, with only the table that is to be carried in."
            )
    has_bowled = bool(rows) or any(row.figures.get("games") for row in rosters.bowlers)
    if has_bowled and not rows and rosters.teams:
        raise Refused(f"{file_name} has rosters, but no “Team Standings” that can be read. Send the whole sheet.")
    for number, heading in rosters.teams.items():
        if number not in teams:
            doubt = "It has a roster, but is not in the standings." if has_bowled else ""
            teams[number] = SheetRow(heading.line, heading.name, number, doubt=doubt)
        row = teams[number]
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
