"""Who meets whom, from "Lane Assignments" or from the lane printed beside each team."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from league.exchange.standing_sheet.lines import SheetLine
from league.exchange.standing_sheet.tables import Remarks
from league.rules.schedule.planning import Pairing
from league.rules.settings import MAX_LANE

_PAIR = re.compile(r"(?<![\d/-])(\d{1,3}) ?[-–] ?(\d{1,3})(?![\d/-])")
_LABEL = re.compile(r"(?:wk|week) ?(\d\d?)\b|today|tonight|this week|next week", re.IGNORECASE)
_DATE = re.compile(r"\b\d\d?/\d\d?(?:/\d{2,4})?\b")
_NOT_YET_DRAWN = re.compile(r"position|manual assignment|roll.?off", re.IGNORECASE)


@dataclass
class PrintedWeek:
    """One week's row of lanes, which may be printed in several blocks."""

    line: SheetLine
    week: int | None  # None where the sheet says only "Today" or "Next Week": it is the one after the row above
    date: str = ""  # as printed, if it is
    pairings: dict[int, Pairing] = field(default_factory=dict)  # by odd lane, with team numbers
    is_position_round: bool = False
    is_cut_short: bool = False  # a line of it has more or fewer matches than there are pairs of lanes above it


def printed_weeks(lines: list[SheetLine], remarks: Remarks) -> list[PrintedWeek]:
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
                remarks.lines.append(line)
        elif pairs and all(odd % 2 and even == odd + 1 <= MAX_LANE for odd, even in pairs):
            lanes = [odd for odd, _ in pairs]
        else:
            remarks.lines.append(line)
    for week in weeks.values():
        numbers = [team for pair in week.pairings.values() for team in pair]
        # Until such a week is drawn, BLS prints 1-2, 3-4 and so on.
        if _NOT_YET_DRAWN.search(week.line.text) and numbers == list(range(1, len(numbers) + 1)):
            week.pairings = {}
    return list(weeks.values())


def lane_assignments(lines: list[SheetLine], teams: Collection[int], remarks: Remarks) -> list[PrintedWeek]:
    """The coming weeks. One keeps its matches only if it has each team once. `teams` are without the bye."""
    weeks = printed_weeks(lines, remarks)
    for week in weeks:
        checked = _pairings(week.pairings, teams)
        if week.pairings and not checked:
            remarks.lines.append(week.line)
        week.pairings = checked
    return weeks


def lanes_beside_teams(
    lanes: Mapping[int, int], names: Mapping[int, str], last_week: list[SheetLine]
) -> list[PrintedWeek]:
    """Next week, if every team has a lane of its own and they are not just the lanes that it bowled on last."""
    on_lane = {lane: team for team, lane in lanes.items() if team in names and 1 <= lane <= MAX_LANE}
    odd_lanes = sorted({lane - 1 + lane % 2 for lane in on_lane})
    pairings = _pairings({lane: (on_lane.get(lane), on_lane.get(lane + 1)) for lane in odd_lanes}, names)
    reviewed = [line.text for line in last_week if _PAIR.match(line.text)]
    as_drawn = tuple(f"{lane}-{lane + 1} {names[odd][:10]}" for lane, (odd, _) in pairings.items() if odd)
    are_last_weeks = reviewed and sum(text.startswith(as_drawn) for text in reviewed) == len(as_drawn)
    if not pairings or are_last_weeks:
        return []
    return [PrintedWeek(SheetLine(0, ()), None, pairings=pairings)]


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
