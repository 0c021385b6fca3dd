"""Who meets whom, from "Lane Assignments" or from the lane printed beside each team."""

import re
from collections.abc import Collection, Mapping

from league.exchange.standing_sheet.lines import SheetLine
from league.exchange.standing_sheet.sheet import PrintedWeek, StandingSheet
from league.rules.schedule.planning import Pairing
from league.rules.settings import MAX_LANE

_PAIR = re.compile(r"(?<![\d/-])(\d{1,3}) ?[-–] ?(\d{1,3})(?![\d/-])")
_LABEL = re.compile(r"(?:wk|week) ?(\d\d?)\b|today|tonight|this week|next week", re.IGNORECASE)
_DATE = re.compile(r"\b\d\d?/\d\d?(?:/\d{2,4})?\b")
_NOT_YET_DRAWN = re.compile(r"position|manual assignment|roll.?off", re.IGNORECASE)


def printed_weeks(sheet: StandingSheet, lines: list[SheetLine]) -> list[PrintedWeek]:
    """Each week as it is printed, with the bye under its number."""
    lanes: list[int] = []
    weeks: dict[str, PrintedWeek] = {}
    for line in lines:
        pairs = [(int(odd), int(even)) for odd, even in _PAIR.findall(line.text)]
        label, date = _LABEL.match(line.text), _DATE.search(line.text)
        if label:
            number = int(label[1]) if label[1] else None
            week = weeks.setdefault(label[0].casefold(), PrintedWeek(line, number, date[0] if date else ""))
            week.is_position_round |= "position" in line.text.casefold()
            if len(pairs) == len(lanes):
                week.pairings |= zip(lanes, pairs, strict=True)
            elif pairs:
                week.is_cut_short = True
                sheet.unused_lines.append(line)
        elif pairs and all(odd % 2 and even == odd + 1 <= MAX_LANE for odd, even in pairs):
            lanes = [odd for odd, _ in pairs]
        else:
            sheet.unused_lines.append(line)
    for week in weeks.values():
        numbers = [team for pair in week.pairings.values() for team in pair]
        # Until such a week is drawn, BLS prints 1-2, 3-4 and so on.
        if _NOT_YET_DRAWN.search(week.line.text) and numbers == list(range(1, len(numbers) + 1)):
            week.pairings = {}
    return list(weeks.values())


def read_coming_weeks(sheet: StandingSheet, lines: list[SheetLine], last_week: list[SheetLine]) -> None:
    """From the lane assignments, or else next week from the lane beside each team, unless those are last week's."""
    names = {row.team: row.name for row in sheet.teams if row.team}
    sheet.coming = printed_weeks(sheet, lines)
    for week in sheet.coming:
        checked = _pairings(week.pairings, names)
        if week.pairings and not checked:
            sheet.unused_lines.append(week.line)
        week.pairings = checked
    if sheet.coming:
        return

    on_lane = {row.lane: row.team for row in sheet.teams if row.lane and row.lane <= MAX_LANE}
    odd_lanes = sorted({lane - 1 + lane % 2 for lane in on_lane})
    pairings = _pairings({lane: (on_lane.get(lane), on_lane.get(lane + 1)) for lane in odd_lanes}, names)
    reviewed = [line.text for line in last_week if _PAIR.match(line.text)]
    as_drawn = tuple(f"{lane}-{lane + 1} {names[odd][:10]}" for lane, (odd, _) in pairings.items() if odd)
    are_last_weeks = reviewed and sum(text.startswith(as_drawn) for text in reviewed) == len(as_drawn)
    if pairings and not are_last_weeks:
        sheet.coming = [PrintedWeek(SheetLine(0, ()), None, pairings=pairings)]


def _pairings(pairs: Mapping[int, Pairing], teams: Collection[int]) -> dict[int, Pairing]:
    """Empty unless each team bowls once. Any other number stands for a bye."""
    numbers = [team for pair in pairs.values() for team in pair if team and team in teams]
    if sorted(numbers) != sorted(teams):
        return {}
    pairings = {}
    for lane, (odd, even) in pairs.items():
        if odd in teams or even in teams:
            pairings[lane] = (odd if odd in teams else None, even if even in teams else None)
    return pairings
