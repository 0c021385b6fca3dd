"""What to tell the secretary about a sheet itself: what it lacks, and what of it was not used."""

from collections.abc import Iterator

from league.exchange.reading.fields import quoted
from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.standing_sheet.tables import LABELS
from league.rules.words import count, listed, numbered, plain


def worth_a_look(sheet: StandingSheet) -> Iterator[str]:
    if sheet.pages_without_text:
        yield f"There is no text to read on {numbered('page', sheet.pages_without_text)}. Is it a scan?"
    if sheet.stand_in_average:
        yield (
            f"The sheet shows {plain(sheet.stand_in_average)} for everyone who has no games and no book average. "
            "That is not carried in: each sets an average with their first series."
        )
    if sheet.remarks.figures:
        unclear = listed(LABELS[key] for key in sheet.remarks.figures)
        yield f"In some rows the text does not show which figure is the {unclear}, so those are not carried in."
    yield from _about_points(sheet)


def _about_points(sheet: StandingSheet) -> Iterator[str]:
    checked = [row for row in sheet.teams if not row.doubt]
    for row in checked:
        points = sum(row.figures.get(key, 0) for key in ("won", "lost", "unearned"))
        if sheet.points_each and points != sheet.points_each:
            yield (
                f"{row.name} has bowled for {count(points, 'point')}, and most teams for {plain(sheet.points_each)}. "
                "If it still owes a match, that is not on the schedule here as postponed."
            )
    if any("lost" not in row.figures for row in checked):
        yield "The standings have no points lost, so the points won could not be checked."


def left_out(sheet: StandingSheet) -> Iterator[str]:
    for line in sheet.remarks.lines:
        yield f"Line {line.number}: {quoted(line.text)}"
    if sheet.remarks.headings:
        yield f"Words among the headings that Scoresheet does not know: {listed(map(quoted, sheet.remarks.headings))}"
    if sheet.passed_over:
        yield f"Parts with nothing to carry in: {listed(map(quoted, sheet.passed_over))}"
