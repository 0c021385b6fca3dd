"""What figures from a run of weeks still wait for, in a few words."""

from collections import Counter
from collections.abc import Iterable

from league.rules.season.carried_in import ALL_EARLIER, Figures
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON
from league.rules.words import numbered


def weeks_so_far(season: Season) -> list[int]:
    """The weeks with points on offer that the standings have reached."""
    return [week for week in season.counted_weeks if week <= season.calendar.through]


def still_to_bowl(season: Season, weeks: Iterable[int] | None = None) -> list[str]:
    """The caveats of figures that count those weeks, or with None, the season so far."""
    counted = weeks_so_far(season) if weeks is None else list(weeks)
    return part_bowled(season, counted) + to_make_up(season, counted)


def part_bowled(season: Season, weeks: list[int]) -> list[str]:
    """The caveat for nights that are under way or half entered, if there are any."""
    found = [week for week in weeks if week in season.calendar.part_bowled]
    if not found:
        return []
    verb = "is" if len(found) == 1 else "are"
    return [f"{numbered('Week', found)} {verb} only part bowled"]


def to_make_up(season: Season, weeks: list[int]) -> list[str]:
    """The caveat for the matches that other nights have left behind, if there are any."""
    calendar = season.calendar
    found = [week for week in weeks if week not in calendar.part_bowled and calendar.unfinished(week)]
    if not found:
        return []
    matches = sum(len(calendar.unfinished(week)) for week in found)
    return [f"{_matches(matches)} to make up from {numbered('week', found)}"]


def not_carried_in(season: Season, segment: int, week: int) -> list[str]:
    """The caveat of a segment's standings after a week, if they lack points from before the league moved here."""
    carried = season.carried_in
    said = []
    if segment in (WHOLE_SEASON, carried.segment):
        said = carried.caveats(Figures.POINTS, carried.lacking(Figures.POINTS), week)
    if segment == WHOLE_SEASON and carried.earlier_segments and not carried.has_earlier_points(ALL_EARLIER):
        said = said or carried.caveats(Figures.EARLIER_POINTS, carried.teams, week)
    return said


def matches_in_hand(season: Season, weeks: list[int], team_ids: list[int]) -> dict[int, str]:
    """By team: the caveat of each that has more of those weeks' matches to come than a rival has."""
    to_come: Counter[int] = Counter()
    for week in weeks:
        for match in season.calendar.unfinished(week):
            to_come.update(side.team_id for side in match.sides if not side.has_result)
    last_week = max(weeks, default=0)
    rivals = [team_id for team_id in team_ids if season.teams[team_id].bowls_in(last_week)]
    fewest = min((to_come[team_id] for team_id in rivals), default=0)
    return {pk: f"{_matches(to_come[pk] - fewest)} to bowl" for pk in team_ids if to_come[pk] > fewest}


def _matches(number: int) -> str:
    return "1 match" if number == 1 else f"{number} matches"
