"""A standing sheet's rows as the records that every import takes."""

from decimal import Decimal

from league.exchange.reading.findings import Findings
from league.exchange.records import HIGH_KEYS, PIN_KEYS, POINT_KEYS, BowlerRecord, Source, TeamRecord
from league.exchange.standing_sheet.bowler_figures import is_given_average
from league.exchange.standing_sheet.rosters import VACANT
from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.standing_sheet.tables import SheetRow
from league.rules.settings import Rules
from league.rules.words import plain


class LineSource(Source):
    def where(self, key: str = "") -> str:
        return f"{self.file}, line {self.number}"


def team_records(sheet: StandingSheet, findings: Findings) -> list[TeamRecord]:
    """An empty cell of points or pins is a 0, which replaces the figure from an earlier sheet."""
    records = []
    for row in sorted(sheet.teams, key=lambda row: row.team or 0):
        record = TeamRecord(LineSource(findings, sheet.name, row.line.number), str(row.team), row.name)
        record.values = {"division": row.division} if row.division else {}
        record.so_far = {f"carry_{key}": row.figures.get(key, Decimal(0)) for key in POINT_KEYS}
        record.so_far |= {f"carry_{key}": int(row.figures.get(key, 0)) for key in PIN_KEYS}
        record.so_far |= _highs(row)
        of_the_year = ("season_won", "season_lost", "won_", "lost_")
        record.year = {key: figure for key, figure in row.figures.items() if key.startswith(of_the_year)}
        records.append(record)
    return records


def bowler_records(sheet: StandingSheet, rules: Rules, findings: Findings) -> dict[SheetRow, BowlerRecord]:
    has_games = any("games" in row.figures for row in sheet.people)  # or else its rosters have averages alone
    stand_in = sheet.stand_in_average
    records = {}
    for row in sheet.bowlers:
        source = LineSource(findings, sheet.name, row.line.number)
        record = records[row] = BowlerRecord(source, row.name, is_vacancy=row.name == VACANT)
        record.team = TeamRecord(source, str(row.team)) if row.team else None
        record.is_substitute = row.team is None
        record.so_far = _highs(row)
        if has_games:
            record.so_far |= {f"carry_{key}": int(row.figures.get(key, 0)) for key in ("pins", "games")}

        average = row.figures.get("average")
        if not (row.is_book_average or row.figures.get("games")) and average == stand_in:
            average = None
        entering = row.figures.get("entering_average")
        if average and _is_entering_average(row, rules):
            entering = average
        if entering:
            record.values["entering_average"] = int(entering)

        if average and not is_set_average(row, rules):
            record.stated = {key: plain(row.figures[key]) for key in ("average", "handicap") if key in row.figures}
        if average == entering:  # ours would be the average of the games since
            record.stated.pop("average", None)
    return records


def _highs(row: SheetRow) -> dict[str, int]:
    """Sheets print 0 for none."""
    return {key: int(row.figures[key]) for key in HIGH_KEYS if row.figures.get(key)}


def _is_entering_average(row: SheetRow, rules: Rules) -> bool:
    """Whether the printed average is one that the bowler came with. One that the league assigned has no bk."""
    games = row.figures.get("games", 0)
    return row.is_book_average or not games or (is_given_average(row.figures) and games < rules.entering_games)


def is_set_average(row: SheetRow, rules: Rules) -> bool:
    """Whether a bowler with games enough for an average of their own is printed with another."""
    is_on_book = row.figures.get("average") == row.figures.get("entering_average")
    return is_given_average(row.figures) and not (_is_entering_average(row, rules) or is_on_book)
