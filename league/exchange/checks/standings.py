"""Checking a table of standings: its points must be level and fit what was on offer, and its pins must be in order."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from statistics import mode

from league.exchange.checks.columns import (
    ACCEPT,
    Figures,
    answer_or_stop,
    ask_for_column,
    column_value,
    figures_of,
    spare_columns,
    spare_figures,
)
from league.exchange.job import ImportJob
from league.exchange.reading.fields import number_in
from league.exchange.reading.headings import heading_key
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.rows import FileTable, Row
from league.rules.facts import NightKind
from league.rules.settings import MAX_WEEKS
from league.rules.words import count, plain

_MOST_POINTS = 9_999
_FEWEST_PINS = 100
_POINT_KEYS = ("won", "lost", "unearned")
_PIN_KEYS = ("scratch_pins", "handicap_pins")
_EITHER_PINS = {"pins", "pinfall", "totalpins", "totpins"}  # headings that do not say which pins they are
_ABOUT_POINTS = re.compile(r"won|win|lost|pts|points|pct|record|^wlt?$")  # in a heading's key
_EITHER_NUMBER = {"no", "id"}  # headings that may be over places or over team numbers


def check_team_numbers(job: ImportJob, table: FileTable) -> None:
    """A column headed # that runs 1, 2, 3 down a table in order of points may be places."""
    numbers, won = figures_of(table, "team"), [points or 0 for points in figures_of(table, "won")]
    is_in_order = numbers == list(range(1, len(numbers) + 1)) and won == sorted(won, reverse=True) and len(set(won)) > 1
    if not (is_in_order and table.has_any("name") and heading_key(table.heading("team")) in _EITHER_NUMBER):
        return
    known = [[team.number for team in job.teams_called(row.text("name"))] for row in table.rows]
    if all(known):
        are_places = known != [[number] for number in numbers]
    else:
        options = [Option("teams", "Team numbers", remember=True), Option("places", "Places", remember=True)]
        text = f"Does “{table.heading('team')}” hold the teams’ numbers, or their places in the table?"
        by_chance = job.on_command_line("teams") if len(numbers) < 4 else None
        are_places = (
            answer_or_stop(job, Question("standings:numbers", text, options, by_chance), table.name) == "places"
        )
    if are_places:
        table.rematch({"team": None})


def check_figures(job: ImportJob, table: FileTable, week: int) -> None:
    """`week` is the one after which the table was printed, or 0 if nobody has said."""
    if table.has_any("carry_won", "carry_week") or not table.rows:
        return  # one of our own exports
    _find_points(job, table)
    if table.has_any("won") and not job.rules.has_bonus_points:  # bonus points are won from nobody
        _Points(job, table, week).check()
        if not week and not job.rules.segment_starts:
            _ask_for_week(job, table)
    _find_pins(job, table)
    _check_pins(job, table)


def _find_points(job: ImportJob, table: FileTable) -> None:
    if not table.has_any("won"):
        spare = spare_figures(job, table, 0, _MOST_POINTS)
        pairs = combinations([*spare.values(), figures_of(table, "lost")], 2)
        is_likely = table.has_any("lost") or any(_is_level(*pair) for pair in pairs)
        ask_for_column(job, table, "won", list(spare), is_likely=is_likely)
    if table.has_any("won") and not table.has_any("lost"):
        spare = spare_figures(job, table, 0, _MOST_POINTS)
        level = [index for index, figures in spare.items() if _is_level(figures_of(table, "won"), figures)]
        ask_for_column(job, table, "lost", level or list(spare), is_likely=bool(level))
    for key in ("won", "lost"):
        was_asked = any(asked.startswith(f"column:{key}") for asked in job.findings.questions)
        if not (table.has_any(key) or was_asked):
            _ask_to_do_without(job, table, key)
        if not table.has_any(key):
            return


def _ask_to_do_without(job: ImportJob, table: FileTable, key: str) -> None:
    """A list of teams needs no points. A percentage, or a record such as 5-3, is not points."""
    near = [index for index in spare_columns(job, table) if _ABOUT_POINTS.search(heading_key(table.headings[index]))]
    if not (near or table.has_any("won", "lost", *_PIN_KEYS)):
        return
    beside = f", and {table.title_of(near[0])} cannot be read as them" if near else ""
    text = f"No column holds the points {key}{beside}. Add one to the file, or go on without?"
    options = [Option("none", f"Carry in no points {key}", remember=True)]
    default = None if near and key == "won" else job.on_command_line("none")
    answer_or_stop(job, Question(f"without:{key}", text, options, default), table.name)


def _is_level(won: Figures, lost: Figures) -> bool:
    totals = {one + other for one, other in zip(won, lost, strict=True) if one is not None and other is not None}
    return len(totals) == 1 and len(won) > 1


def _has_readable_points(row: Row) -> bool:
    """A slip such as "2.5." is not nought. It has no place in a sum, and is refused when its row is read."""
    return all(number_in(row.text(key)) is not None or row.can_read(key) for key in _POINT_KEYS)


class _Points:
    """Each team's points won, lost and unearned should add up to the same number: all that were on offer."""

    def __init__(self, job: ImportJob, table: FileTable, week: int) -> None:
        self.job, self.table, self.week = job, table, week
        self.on_offer = _points_on_offer(job, week)
        self.unearned = figures_of(table, "unearned")

    def check(self) -> None:
        totals = self._totals(figures_of(self.table, "won"), figures_of(self.table, "lost"))
        totals = {row: total for row, total in totals.items() if _has_readable_points(row)}
        if not totals:
            return
        is_whole = self.table.has_any("lost")
        due = self.on_offer or (mode(sorted(totals.values(), reverse=True)) if is_whole else max(totals.values()))
        odd = {row: total for row, total in totals.items() if total > due or (is_whole and total < due)}
        if odd:
            self._ask(odd, due)

    def _totals(self, won: Figures, lost: Figures) -> dict[Row, Decimal]:
        rows = zip(self.table.rows, won, lost, self.unearned, strict=True)
        totals = {}
        for row, *parts in rows:
            if any(part is not None for part in parts):
                totals[row] = sum(filter(None, parts), Decimal(0))
        return totals

    def _is_explained(self, total: Decimal, due: Decimal) -> bool:
        """A team is short by whole matches after a snow week, a postponement or a late start.

        It is short by any amount after a bye, on a sheet that does not print unearned points.
        """
        a_match = self.job.rules.points_a_match
        if total < due and len(self.table.rows) % 2 and not self.table.has_any("unearned"):
            return True
        return bool(a_match) and (total < due or not self.on_offer) and (due - total) % a_match == 0

    def _ask(self, odd: dict[Row, Decimal], due: Decimal) -> None:
        row, total = max(odd.items(), key=lambda each: abs(each[1] - due))
        others = self._other_readings()
        options = [Option(value, self._label(*pair), remember=True) for value, pair in others.items()]
        options.append(Option(ACCEPT, "Yes, the figures are right"))
        may_be_right = not others and all(self._is_explained(each, due) for each in odd.values())
        default = self.job.on_command_line(ACCEPT) if may_be_right else None
        question = Question("standings:points", self._text(row, total, due, len(odd)), options, default)
        answer = answer_or_stop(self.job, question, row.where("won"))
        if answer in others:
            self.table.rematch(dict(zip(("won", "lost"), others[answer], strict=True)))

    def _text(self, row: Row, total: Decimal, due: Decimal, odd_rows: int) -> str:
        team = row.text("name") or row.text("team")
        team = f"Team {team}" if team.isdigit() else team
        parts = " + ".join(f"{row.text(key)} {key}" for key in _POINT_KEYS if key in row.cells)
        expected = (
            f"{plain(due)} were on offer by week {self.week}" if self.on_offer else f"other teams have {plain(due)}"
        )
        more = f" {count(odd_rows, 'team')} do not add up." if odd_rows > 1 else ""
        return (
            f"{team} has {count(total, 'point')} ({parts}), but {expected}.{more} "
            "Check the file, the week and the league’s points. Is it right?"
        )

    def _other_readings(self) -> dict[str, tuple[int, int]]:
        """By an answer's value, the other pairs of columns that do add up, as won and lost."""
        table = self.table
        columns = spare_figures(self.job, table, 0, _MOST_POINTS)
        columns |= {table.found[key]: figures_of(table, key) for key in ("won", "lost") if key in table.found}
        readings = {}
        for won, lost in combinations(sorted(columns), 2):
            if won == table.found.get("lost") or lost == table.found["won"]:
                won, lost = lost, won
            totals = set(self._totals(columns[won], columns[lost]).values())
            is_same = (won, lost) == (table.found["won"], table.found.get("lost"))
            if len(totals) == 1 and not is_same and self.on_offer in (0, *totals):
                readings[f"{column_value(table, won)}, {column_value(table, lost)}"] = won, lost
        return readings

    def _label(self, won: int, lost: int) -> str:
        return f"No: points won are {self.table.title_of(won)} and lost are {self.table.title_of(lost)}, which add up"


def _ask_for_week(job: ImportJob, table: FileTable) -> None:
    """With no week, nothing says how many points were on offer, so level totals may still be percentages."""
    won, lost, unearned = (figures_of(table, key) for key in _POINT_KEYS)
    total = max(sum(filter(None, parts), Decimal(0)) for parts in zip(won, lost, unearned, strict=True))
    if not total:
        return
    text = f"These standings have up to {count(total, 'point')} a team, and no week was given. When were they?"
    options = [Option("0", "Before this league’s week 1")]
    default = job.on_command_line("0")
    if total == 100 and any(points % Decimal("0.5") for points in filter(None, won)):
        text = "Won and lost add up to 100, as percentages do. Correct the file, or are they points?"
        options, default = [Option("0", "They are points")], None
    elif table.has_any("lost"):
        weeks = [week for week in range(1, MAX_WEEKS + 1) if _points_on_offer(job, week) == total]
        options[:0] = [Option(str(week), f"Week {week}", f"--week {week}") for week in weeks]
    week = int(answer_or_stop(job, Question("standings:week", text, options, default), table.name))
    job.choices = replace(job.choices, week=week or None)


def _points_on_offer(job: ImportJob, week: int) -> Decimal:
    """To each team, from the start of that week's segment. A week that the schedule lacks is taken as bowled."""
    total = Decimal(0)
    for each in range(1, week + 1):
        night = job.nights.get(each)
        gives_points = not night or (not night.cancelled and night.kind in (NightKind.REGULAR, NightKind.POSITION))
        if gives_points and job.rules.segment_of(each) == job.rules.segment_of(week):
            total += job.rules.for_week(each).points_a_match
    return total


def _find_pins(job: ImportJob, table: FileTable) -> None:
    wanted = _PIN_KEYS if job.rules.has_handicaps else _PIN_KEYS[:1]
    found = [key for key in _PIN_KEYS if key in table.found]
    if job.rules.has_handicaps and len(found) == 1 and heading_key(table.heading(found[0])) in _EITHER_PINS:
        _ask_which_pins(job, table, found[0])
    for key in wanted:
        if key not in table.found:
            spare = list(spare_figures(job, table, _FEWEST_PINS, 99_999_999))
            named = [index for index in spare if "pin" in heading_key(table.headings[index])]
            ask_for_column(job, table, key, named or spare, is_likely=bool(named) and not table.has_any(*_PIN_KEYS))


def _ask_which_pins(job: ImportJob, table: FileTable, key: str) -> None:
    heading = table.heading(key)
    options = [Option(each, table.layout.by_key[each].label, remember=True) for each in _PIN_KEYS]
    if heading in job.choices.columns:
        return
    text = f"Does “{heading}” hold scratch pins, or pins with handicap?"
    answer = answer_or_stop(job, Question(f"pins:{heading}", text, options, job.on_command_line(key)), table.name)
    if answer != key:
        table.rematch({answer: table.found[key], key: None})


def _check_pins(job: ImportJob, table: FileTable) -> None:
    """Sheets print 0 for pins that they do not keep."""
    scratch, with_handicap = (figures_of(table, key, thousands=True) for key in _PIN_KEYS)
    pins = [(row, low, high) for row, low, high in zip(table.rows, scratch, with_handicap, strict=True) if low and high]
    below = [row for row, low, high in pins if high < low]
    if not below or any(rules.handicap_negative for rules in job.rules.variants):
        return
    first, second = (table.title_of(table.found[key]) for key in _PIN_KEYS)
    options = [Option("scratch", f"Leave {second} out"), Option(ACCEPT, "The figures are right")]
    if len(below) == len(pins):
        options[:0] = [
            Option("swap", f"The other way round: {first} has the handicap in it", remember=True),
            Option("add", f"{second} is the handicap alone: add it to the scratch pins", remember=True),
        ]
    row = below[0]
    text = (
        f"Pins with handicap cannot be below scratch pins, but {row.text('handicap_pins')} is below "
        f"{row.text('scratch_pins')}. How should they be read?"
    )
    answer = answer_or_stop(job, Question("standings:pins", text, options), row.where("handicap_pins"))
    _mend_pins(table, answer, pins)


def _mend_pins(table: FileTable, answer: str, pins: list[tuple[Row, Decimal, Decimal]]) -> None:
    if answer == "swap":
        table.rematch({"scratch_pins": table.found["handicap_pins"], "handicap_pins": table.found["scratch_pins"]})
    elif answer == "scratch":
        table.rematch({"handicap_pins": None})
    elif answer == "add":
        for row, scratch, handicap in pins:
            row.cells["handicap_pins"] = plain(scratch + handicap)
