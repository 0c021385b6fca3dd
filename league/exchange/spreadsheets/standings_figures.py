"""Finding the columns of standings by what they hold: points add up to what was on offer, and pins are in order."""

import re
from decimal import Decimal
from itertools import combinations
from statistics import mode

from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.reading.fields import number_in
from league.exchange.reading.headings import heading_key
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.rows import FileTable, Row
from league.exchange.records import PIN_KEYS, POINT_KEYS
from league.exchange.spreadsheets.spare_columns import (
    ACCEPT,
    Figures,
    Readings,
    ask_for_column,
    column_value,
    figures_of,
    settle_columns,
    spare_columns,
    spare_figures,
)
from league.exchange.when import points_on_offer, week_in_titles, week_option, week_question
from league.rules.settings import MAX_WEEKS
from league.rules.words import count, plain

_MOST_POINTS = 9_999
_FEWEST_PINS = 100
_EITHER_PINS = {"pins", "pinfall", "totalpins", "totpins"}  # headings that do not say which pins they are
_ABOUT_POINTS = re.compile(r"won|win|lost|pts|points|pct|record|^wlt?$")  # in a heading's key
_WITH_HANDICAP = re.compile(r"h(andi|d)?ca?p")  # in a heading's key
_EITHER_NUMBER = {"no", "id"}  # headings that may be over places or over team numbers


def check_team_numbers(job: ImportJob, table: FileTable) -> None:
    """A column headed # that runs 1, 2, 3 down a table in order of points may be places."""
    numbers, won = figures_of(table, "team"), [points or 0 for points in figures_of(table, "won")]
    is_in_order = numbers == list(range(1, len(numbers) + 1)) and won == sorted(won, reverse=True) and len(set(won)) > 1
    if not (is_in_order and table.has_any("name") and heading_key(table.heading("team")) in _EITHER_NUMBER):
        return
    known = [[team.number for team in teams_called(job, row.text("name"))] for row in table.rows]
    if all(known):
        are_places = known != [[number] for number in numbers]
    else:
        options = [Option("teams", "Team numbers", remember=True), Option("places", "Places", remember=True)]
        text = f"Does “{table.heading('team')}” hold the teams’ numbers, or their places in the table?"
        are_places = job.findings.settle(Question("standings:numbers", text, options), table.name) == "places"
    if are_places:
        table.rematch({"team": None})


def check_figures(job: ImportJob, table: FileTable, week: int | None) -> int | None:
    """Returns the week after which the table was printed: the one given, or else the one that is found."""
    _find_points(table)
    if not week and table.has_any(*POINT_KEYS, *PIN_KEYS):
        week = _find_week(job, table)
    if table.has_any("won") and not job.rules.has_bonus_points:  # bonus points are won from nobody
        _check_points(table, week or 0, points_on_offer(job, week or 0))
    if job.rules.has_handicaps:
        _tell_pins_apart(table)
    for key in PIN_KEYS if job.rules.has_handicaps else PIN_KEYS[:1]:
        if key not in table.found:
            spare = list(spare_figures(table, _FEWEST_PINS, 99_999_999))
            named = [index for index in spare if "pin" in heading_key(table.headings[index])]
            ask_for_column(table, key, named or spare)
    _check_pins(job, table)
    return week


def _find_points(table: FileTable) -> None:
    """A list of teams needs no points. A percentage, or a record such as 5-3, is not points."""
    for key in ("won", "lost"):
        if table.has_any(key):
            continue
        spare = spare_figures(table, 0, _MOST_POINTS)
        level = [index for index, figures in spare.items() if _is_level(figures_of(table, "won"), figures)]
        near = [index for index in spare_columns(table) if _ABOUT_POINTS.search(heading_key(table.headings[index]))]
        if spare:
            ask_for_column(table, key, level or list(spare))
        elif near or table.has_any("won", "lost", *PIN_KEYS):
            beside = f", and {table.title_of(near[0])} cannot be read as them" if near else ""
            text = f"No column holds the points {key}{beside}. Add one to the file, or go on without?"
            options = [Option("none", f"Carry in no points {key}", remember=True)]
            table.findings.settle(Question(f"without:{key}", text, options), table.name)
        if not table.has_any(key):
            return


def _is_level(won: Figures, lost: Figures) -> bool:
    totals = {one + other for one, other in zip(won, lost, strict=True) if one is not None and other is not None}
    return len(totals) == 1 and len(won) > 1


def _has_readable_points(row: Row) -> bool:
    """A slip such as "2.5." is not nought. It has no place in a sum, and is refused when its row is read."""
    return all(number_in(row.text(key)) is not None or row.can_read(key) for key in POINT_KEYS)


def _totals(table: FileTable, won: Figures, lost: Figures) -> dict[Row, Decimal]:
    """Each team's points won, lost and unearned, added up."""
    totals = {}
    for row, *parts in zip(table.rows, won, lost, figures_of(table, "unearned"), strict=True):
        if any(part is not None for part in parts) and _has_readable_points(row):
            totals[row] = sum(filter(None, parts), Decimal(0))
    return totals


def _check_points(table: FileTable, week: int, on_offer: Decimal) -> None:
    """Every team's points should add up to the same number: all that were on offer."""
    totals = _totals(table, figures_of(table, "won"), figures_of(table, "lost"))
    if not totals:
        return
    if table.has_any("lost"):
        due = on_offer or mode(sorted(totals.values(), reverse=True))
        odd = [row for row in totals if totals[row] != due]
    else:
        due = on_offer or max(totals.values())
        odd = [row for row in totals if totals[row] > due]
    if not odd:
        return

    row = max(odd, key=lambda each: abs(totals[each] - due))
    team = row.text("name") or row.text("team")
    team = f"Team {team}" if team.isdigit() else team
    parts = " + ".join(f"{text} {key}" for key, text in row.texts(*POINT_KEYS).items())
    expected = f"{plain(due)} were on offer by week {week}" if on_offer else f"other teams have {plain(due)}"
    more = f" {count(len(odd), 'team')} do not add up." if len(odd) > 1 else ""
    text = (
        f"{team} has {count(totals[row], 'point')} ({parts}), but {expected}.{more} "
        "Check the file, the week and the league’s points. Is it right?"
    )
    readings = _other_point_columns(table, on_offer)
    readings[Option(ACCEPT, "Yes, the figures are right")] = {}
    settle_columns(table, "standings:points", text, readings, row.where("won"))


def _other_point_columns(table: FileTable, on_offer: Decimal) -> Readings:
    """The other pairs of columns that do add up, as won and lost."""
    columns = spare_figures(table, 0, _MOST_POINTS)
    columns |= {table.found[key]: figures_of(table, key) for key in ("won", "lost") if key in table.found}
    readings: Readings = {}
    for won, lost in combinations(sorted(columns), 2):
        if won == table.found.get("lost") or lost == table.found["won"]:
            won, lost = lost, won
        totals = set(_totals(table, columns[won], columns[lost]).values())
        is_same = (won, lost) == (table.found["won"], table.found.get("lost"))
        if len(totals) == 1 and not is_same and on_offer in (0, *totals):
            value = f"{column_value(table, won)}, {column_value(table, lost)}"
            label = f"No: points won are {table.title_of(won)} and lost are {table.title_of(lost)}, which add up"
            readings[Option(value, label, remember=True)] = {"won": won, "lost": lost}
    return readings


def _find_week(job: ImportJob, table: FileTable) -> int:
    """The one in the title, or the one before the schedule starts. Failing those, it is a question."""
    titled = week_in_titles(job, table)
    if titled:
        week, title = titled
        question = week_question(f"“{title[:60]}” is week {week}. When were they?", [week_option(week)], str(week))
        return int(job.findings.settle(question, table.name))
    before_schedule = min(job.nights, default=1) - 1
    won = figures_of(table, "won")
    total = max(_totals(table, won, figures_of(table, "lost")).values(), default=Decimal(0))
    has_pins = any(any(figures_of(table, key, thousands=True)) for key in PIN_KEYS)
    if before_schedule or not (total or has_pins):
        return before_schedule

    text = f"These standings have up to {count(total, 'point')} a team, and no week was given. When were they?"
    if total == 100 and any(points % Decimal("0.5") for points in filter(None, won)):
        text = "Won and lost add up to 100, as percentages do. Correct the file, or if they are points, when were they?"
    options = [week_option(week) for week in range(1, MAX_WEEKS + 1) if total and points_on_offer(job, week) == total]
    if not job.rules.segment_starts:
        options.append(Option("0", "Before this league’s week 1"))
    return int(job.findings.settle(week_question(text, options), table.name))


def _tell_pins_apart(table: FileTable) -> None:
    """A heading such as Total Pins does not say which they are. Beside larger pins with handicap, they are scratch."""
    columns = spare_figures(table, _FEWEST_PINS, 99_999_999)
    found = [key for key in PIN_KEYS if key in table.found]
    columns |= {table.found[key]: figures_of(table, key, thousands=True) for key in found}
    either = [index for index in columns if heading_key(table.headings[index]) in _EITHER_PINS]
    with_handicap = [index for index in columns if _WITH_HANDICAP.search(heading_key(table.headings[index]))]
    if len(found) != 1 or table.findings.given_for(f"heading:{table.heading(found[0])}"):
        return

    if len(either) == len(with_handicap) == 1 and table.found[found[0]] in (*either, *with_handicap):
        pairs = zip(columns[either[0]], columns[with_handicap[0]], strict=True)
        if all((plain_pins or 0) <= (more_pins or 0) for plain_pins, more_pins in pairs):
            table.rematch({"scratch_pins": either[0], "handicap_pins": with_handicap[0]})
            return

    [key] = found
    if table.found[key] in either:
        options = [Option(each, table.layout.by_key[each].label, remember=True) for each in PIN_KEYS]
        text = f"Does “{table.heading(key)}” hold scratch pins, or pins with handicap?"
        answer = table.findings.settle(Question(f"pins:{table.heading(key)}", text, options), table.name)
        if answer != key:
            table.rematch({answer: table.found[key], key: None})


def _check_pins(job: ImportJob, table: FileTable) -> None:
    """Sheets print 0 for pins that they do not keep."""
    scratch, with_handicap = (figures_of(table, key, thousands=True) for key in PIN_KEYS)
    pins = [(row, low, high) for row, low, high in zip(table.rows, scratch, with_handicap, strict=True) if low and high]
    below = [row for row, low, high in pins if high < low]
    if not below or any(rules.handicap_negative for rules in job.rules.variants):
        return
    first, second = (table.title_of(table.found[key]) for key in PIN_KEYS)
    readings: Readings = {}
    if len(below) == len(pins):
        swapped = Option("swap", f"The other way round: {first} has the handicap in it", remember=True)
        readings[swapped] = {"scratch_pins": table.found["handicap_pins"], "handicap_pins": table.found["scratch_pins"]}
        readings[Option("add", f"{second} is the handicap alone: add it to the scratch pins", remember=True)] = {}
    readings[Option("scratch", f"Leave {second} out")] = {"handicap_pins": None}
    readings[Option(ACCEPT, "The figures are right")] = {}
    row = below[0]
    text = (
        f"Pins with handicap cannot be below scratch pins, but {row.text('handicap_pins')} is below "
        f"{row.text('scratch_pins')}. How should they be read?"
    )
    if settle_columns(table, "standings:pins", text, readings, row.where("handicap_pins")) == "add":
        for row, low, high in pins:
            row.cells["handicap_pins"] = plain(low + high)
