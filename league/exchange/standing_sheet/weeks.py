"""Which week a standing sheet ends with. Its banner names that one in some leagues, and the coming one in others."""

import datetime
from collections.abc import Iterable
from decimal import Decimal

from league.exchange.reading.dates import possible_dates
from league.exchange.standing_sheet.sections import Banner
from league.exchange.standing_sheet.sheet import StandingSheet
from league.rules.settings import Rules

MOST_PRE_BOWLS = 2  # teams whose bowlers may have bowled a week ahead of the rest


def banner_dates(banner: Banner, nights: Iterable[datetime.date] = ()) -> list[datetime.date]:
    """What the banner's date may mean. Its day of the week, or else the league's, tells 09/08 from 08/09."""
    readings = possible_dates(banner.date, []) if banner.date else []
    weekdays = {night.weekday() for night in nights} if banner.weekday is None else {banner.weekday}
    return [date for date in readings if date.weekday() in weekdays] or readings


def last_week_bowled(sheet: StandingSheet, rules: Rules) -> int | None:
    """The banner's week or the one before, as the games, the points and the lane rows show.

    None if they show nothing, or disagree.
    """
    named = sheet.banner.week
    if named is None:
        return None
    if named == 1:
        has_bowled = any(row.figures.get(key) for row in sheet.teams + sheet.people for key in ("won", "lost", "games"))
        return 1 if has_bowled or sheet.in_doubt else 0
    shown = {_by_games(sheet, rules, named), _by_points(sheet, rules, named), _by_lane_rows(sheet, named)} - {None}
    return shown.pop() if len(shown) == 1 else None


def _by_games(sheet: StandingSheet, rules: Rules, named: int) -> int | None:
    """Some bowler in nearly every league has missed no game."""
    a_night = sheet.games_a_night or rules.games_per_night
    members = [row for row in sheet.people if row.team and not row.doubt]
    most = max((row.figures.get("games", 0) for row in members), default=0)
    if most == a_night * (named - 1):
        return named - 1
    teams_beyond = {row.team for row in members if row.figures.get("games", 0) > a_night * (named - 1)}
    if most <= a_night * (named + 1) and len(teams_beyond) > min(MOST_PRE_BOWLS, len(sheet.teams) // 2):
        return named
    return None


def _by_points(sheet: StandingSheet, rules: Rules, named: int) -> int | None:
    fitting = [week for week in (named - 1, named) if points_on_offer(rules, week) == sheet.points_each]
    return fitting[0] if len(fitting) == 1 else None


def _by_lane_rows(sheet: StandingSheet, named: int) -> int | None:
    """The first numbered row of lanes is the coming week's."""
    first = sheet.coming[0].week if sheet.coming else None
    return first - 1 if first in (named, named + 1) and first else None


def weeks_of_segment(rules: Rules, week: int) -> list[int]:
    """The weeks that the standings count after that one."""
    return [each for each in range(1, week + 1) if rules.segment_of(each) == rules.segment_of(week)]


def points_on_offer(rules: Rules, week: int) -> Decimal:
    """What each team has bowled for in the standings, after a week."""
    return sum((rules.for_week(each).points_a_match for each in weeks_of_segment(rules, week)), Decimal(0))
