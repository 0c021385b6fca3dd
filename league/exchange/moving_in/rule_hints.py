"""Where a standing sheet shows that the league's rules are not the ones set here, and what they seem to be."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from math import ceil
from statistics import median
from typing import Any, NamedTuple

from league.exchange.standing_sheet.sheet import StandingSheet, is_given_average
from league.exchange.when import points_on_offer
from league.rules.settings import Rules
from league.rules.words import count, listed, numbered, plain

EXTRA_GAMES = Decimal("0.1")  # of a bowler's a night, which pre-bowls and roll-offs can add to a team

_OTHER_WEEKS = "Or in these weeks, such as 12, 23"


class Hint(NamedTuple):
    """One rule that the sheet disagrees with."""

    about: str  # a word, such as "handicap"
    evidence: str
    words: Callable[[Rules], str] = str  # that rule, as the league has it or as it would be
    changes: dict[str, Any] | None = None  # by field of Rules. None if the sheet does not show what the rule is
    or_typed: str = ""  # the label of a box for the one field in `changes`, where the sheet shows only part of the rule
    basis: str = "as on the sheet"  # of those changes


def games_hint(sheet: StandingSheet, rules: Rules) -> Hint | None:
    games = sheet.games_a_night
    if games is None or games == rules.games_per_night or games > 12:
        return None
    evidence = f"The sheet has columns for {count(games, 'game')} a night."
    return Hint("games", evidence, lambda each: f"{each.games_per_night} a night", {"games_per_night": games})


def team_size_hint(sheet: StandingSheet, rules: Rules, week: int) -> Hint | None:
    size = _team_size(sheet, rules.games_per_night * week)
    if not 1 <= size <= 10 or size in (rules.team_size, rules.counted_scores):
        return None
    evidence = f"The sheet’s teams seem to bowl {size} at a time."
    return Hint("size", evidence, lambda each: f"Teams of {each.team_size}", {"team_size": size})


def _team_size(sheet: StandingSheet, games_so_far: int) -> int:
    """Rosters may be longer than the lineup, so their length is the last thing to go by. 0 if nothing shows it."""
    members = [row for row in sheet.people if row.team]
    own_averages = [row.figures["average"] for row in members if row.figures.get("average")]
    team_averages = [row.figures["average"] for row in sheet.teams if row.figures.get("average")]
    if own_averages and team_averages:
        return round(median(team_averages) / median(own_averages))

    checked = [row.figures for row in sheet.people if not row.doubt]
    games = sum(each.get("games", 0) for each in checked)
    pins = sum(each.get("pins", 0) for each in checked)
    if games and pins and games_so_far:
        # Absentees bowl no games, so the games give the fewest that a team can be. Its pins include theirs.
        with_rosters = len({row.team for row in members}) or len(sheet.teams)
        fewest = ceil(Decimal(games) / (games_so_far * with_rosters) - EXTRA_GAMES)
        team_pins = median(row.figures.get("scratch_pins", Decimal(0)) for row in sheet.teams)
        return max(fewest, round(team_pins * games / (pins * games_so_far)))

    lengths = Counter(Counter(row.team for row in sheet.bowlers if row.team).values())
    return min(lengths, key=lambda length: (-lengths[length], length), default=0)


def segments_hint(sheet: StandingSheet, rules: Rules, week: int) -> Hint | None:
    """Points for the year beside fewer for the standings show when this part of a split season began."""
    teams = [row.figures for row in sheet.teams if not row.doubt and "won" in row.figures]
    part = sum(each["won"] for each in teams)
    year = sum(each.get("season_won", each["won"] + each.get("won_1", 0)) for each in teams)
    if not part or year <= part or all(each.get("won_1") == each["won"] for each in teams):
        return None
    start = week - round(Decimal(part) * week / year) + 1
    if start in rules.segment_starts or not 1 < start <= week:
        return None
    weeks = sheet.banner.weeks or week
    earlier = [each for each in rules.segment_starts if each < start - 1]
    later = [each for each in rules.segment_starts if each > week]
    starts = (*earlier, start, *later)
    if (start - 1) * 2 < weeks - 1 and len(starts) == 1:  # a first part this short is one of three or four
        starts = tuple(range(start, weeks, start - 1))
    evidence = f"The sheet’s points last started again in week {start}. It does not show any other such weeks."
    basis = "as on the sheet" if len(starts) == 1 else f"of which the sheet shows week {start}"
    return Hint("segments", evidence, _segments, {"segment_starts": starts}, _OTHER_WEEKS, basis)


def unshown_segments_hint(sheet: StandingSheet, rules: Rules, week: int) -> Hint | None:
    """With no points for the year, a split season shows only in a footnote, or in points for too few weeks."""
    has_year = any(key in row.figures for row in sheet.teams for key in ("season_won", "won_1"))
    if has_year or rules.segment_of(week) > 1 or not points_doubt(sheet, rules, week):
        return None
    fitting = [each for each in range(2, week + 1) if (week - each + 1) * rules.points_a_match == sheet.points_each]
    start = fitting[0] if fitting else (sheet.banner.weeks or 2 * week) // 2 + 1
    if start > week or not (fitting or sheet.says_it_is_split):
        return None
    evidence = f"{points_doubt(sheet, rules, week)} If the season is split, it does not say when: see the by-laws."
    basis = "which fits the points" if fitting else "which is halfway"
    return Hint("segments", evidence, _segments, {"segment_starts": (start,)}, _OTHER_WEEKS, basis)


def _segments(rules: Rules) -> str:
    return f"Points start again in {numbered('week', rules.segment_starts)}" if rules.segment_starts else "No split"


def points_doubt(sheet: StandingSheet, rules: Rules, week: int) -> str:
    """Empty if the teams have bowled for the points that these rules offer, or the sheet cannot show it."""
    on_offer = points_on_offer(rules, week)
    if not (sheet.points_each and week) or sheet.points_each == on_offer or rules.has_bonus_points:
        return ""
    return (
        f"On the sheet each team has bowled for {count(sheet.points_each, 'point')}, but at "
        f"{plain(rules.points_a_match)} a match, {plain(on_offer)} were on offer by week {week}."
    )


def points_hint(sheet: StandingSheet, rules: Rules, week: int) -> Hint | None:
    evidence = points_doubt(sheet, rules, week)
    if not (evidence and sheet.points_each):
        return None
    weeks = sum(rules.segment_of(each) == rules.segment_of(week) for each in range(1, week + 1))
    changes = _usual_points(sheet, rules, sheet.points_each / weeks)
    return Hint("points", evidence, _points, changes) if changes else None


def _usual_points(sheet: StandingSheet, rules: Rules, a_match: Decimal) -> dict[str, Any] | None:
    """The usual way to share out that many points: the series is worth as nearly as may be what a game is."""
    games = rules.games_per_night
    bowler_game, bowler_series = _bowler_points(sheet, games)
    for_team = a_match - rules.team_size * (games * bowler_game + bowler_series)
    if for_team < 0 or for_team % 1:
        return None
    ways = [(game, for_team - games * game) for game in range(int(for_team // games) + 1)]
    team_game, team_series = min(ways, key=lambda way: abs(way[0] - way[1]))
    if team_series > 2 * team_game:
        return None
    team = {"team_game": Decimal(team_game), "team_series": team_series}
    return team | {"bowler_game": Decimal(bowler_game), "bowler_series": Decimal(bowler_series)}


def _bowler_points(sheet: StandingSheet, games: int) -> tuple[int, int]:
    """A bowler's points for a game and for the series, if the rosters print what each has won and lost."""
    a_night = [
        (row.figures.get("points_won", 0) + row.figures["points_lost"]) * games / row.figures["games"]
        for row in sheet.people
        if row.figures.get("games") and "points_lost" in row.figures
    ]
    points = round(median(a_night)) if a_night else 0
    game = ceil(points / (games + 1))
    return game, max(points - games * game, 0)


def _points(rules: Rules) -> str:
    parts = f"{plain(rules.team_game)} a game, {plain(rules.team_series)} the series"
    words = f"{plain(rules.points_a_match)} a match: {parts}"
    if rules.has_bowler_points:
        words += f", and for each bowler {listed(map(plain, (rules.bowler_game, rules.bowler_series)))}"
    return words


def entering_games_hint(sheet: StandingSheet, rules: Rules) -> Hint | None:
    """A bowler who is still on a book average after some games shows that it stands for longer."""
    on_book = [row.figures for row in sheet.people if is_given_average(row.figures) and row.is_on_book]
    longest = int(max((each["games"] for each in on_book), default=0))
    if not longest or longest < rules.entering_games:
        return None
    evidence = f"On the sheet a book average still stands after {count(longest, 'game')}."
    games = (longest // rules.games_per_night + 1) * rules.games_per_night
    if games > 200:
        return Hint("entering", evidence)
    evidence += " It may stand for longer: see the by-laws."
    return Hint("entering", evidence, _entering_games, {"entering_games": games}, "Or until this many games")


def _entering_games(rules: Rules) -> str:
    return f"It stands until {count(rules.entering_games, 'game')} are bowled"
