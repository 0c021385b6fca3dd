"""A standing sheet's rows as the records that every import takes, and notes on what the records leave unsaid."""

from functools import partial

from league.exchange.findings import About, Findings
from league.exchange.reading.fields import quoted
from league.exchange.records import HIGH_KEYS, PIN_KEYS, POINT_KEYS, RosterRecord, Source, TeamRecord
from league.exchange.standing_sheet.sheet import LABELS, SheetRow, StandingSheet, is_given_average
from league.rules.settings import Rules
from league.rules.words import count, listed, numbered, plain


def team_records(sheet: StandingSheet, findings: Findings) -> list[TeamRecord]:
    """An empty cell of points or pins is a 0, which replaces the figure from an earlier sheet. A high of 0 is none."""
    records = []
    for row in sorted(sheet.teams, key=lambda row: row.team or 0):
        record = TeamRecord(Source(findings, sheet.name, row.line.number, "line"), str(row.team), row.name)
        record.values = {"division": row.division} if row.division else {}
        record.figures = dict.fromkeys(POINT_KEYS + PIN_KEYS, 0)
        for key, figure in row.figures.items():
            if figure or key not in HIGH_KEYS:
                record.figures[key] = figure if figure % 1 else int(figure)
        records.append(record)
    return records


def bowler_records(sheet: StandingSheet, rules: Rules, findings: Findings) -> dict[SheetRow, RosterRecord]:
    has_games = any("games" in row.figures for row in sheet.people)  # or else its rosters have averages alone
    stand_in = sheet.stand_in_average
    records = {}
    for row in sheet.bowlers:
        source = Source(findings, sheet.name, row.line.number, "line")
        record = records[row] = RosterRecord(source, row.name, is_substitute=row.team is None)
        record.team = TeamRecord(source, str(row.team)) if row.team else None
        record.so_far = {key: int(row.figures[key]) for key in HIGH_KEYS if row.figures.get(key)}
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


def _is_entering_average(row: SheetRow, rules: Rules) -> bool:
    """Whether the printed average is one that the bowler came with. One that the league assigned has no bk."""
    games = row.figures.get("games", 0)
    return row.is_book_average or not games or (is_given_average(row.figures) and games < rules.entering_games)


def is_set_average(row: SheetRow, rules: Rules) -> bool:
    """Whether a bowler with games enough for an average of their own is printed with another."""
    return is_given_average(row.figures) and not (_is_entering_average(row, rules) or row.is_on_book)


def note_the_rest(sheet: StandingSheet, findings: Findings) -> None:
    """Tell the secretary what the sheet lacks, and what of it is not used."""
    look = partial(findings.note, About.LOOK)
    if sheet.pages_without_text:
        look(f"There is no text to read on {numbered('page', sheet.pages_without_text)}. Is it a scan?")
    if sheet.stand_in_average:
        shown = f"The sheet shows {plain(sheet.stand_in_average)} for everyone who has no games and no book average."
        look(f"{shown} That is not carried in: each sets an average with their first series.")
    if sheet.unclear_figures:
        unclear = listed(LABELS[key] for key in sheet.unclear_figures)
        look(f"In some rows the text does not show which figure is the {unclear}, so those are not carried in.")
    for row in sheet.teams:
        points = sum(row.figures.get(key, 0) for key in POINT_KEYS)
        if "lost" not in row.figures:
            look("The standings have no points lost, so the points won could not be checked.")
        elif sheet.points_each and points != sheet.points_each:
            odd = f"{row.name} has bowled for {count(points, 'point')}, and most teams for {plain(sheet.points_each)}."
            look(f"{odd} If it still owes a match, that is not on the schedule here as postponed.")

    left_out = partial(findings.note, About.LEFT_OUT)
    for line in sorted(sheet.unused_lines):
        left_out(f"Line {line.number}: {quoted(line.text)}")
    if sheet.unknown_headings:
        left_out(f"Words among the headings that are not known: {listed(map(quoted, sheet.unknown_headings))}")
    if sheet.unused_sections:
        left_out(f"Parts with nothing to carry in: {listed(map(quoted, sheet.unused_sections))}")
