"""Which week a standing sheet ends with. Its banner names that one in some leagues, and the coming one in others."""

from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.when import points_on_offer
from league.rules.settings import Rules

MOST_PRE_BOWLS = 2  # teams whose bowlers may have bowled a week ahead of the rest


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
