"""One bowler seldom bowls for two teams in a week. The desk asks, and so does a file."""

from collections import defaultdict
from collections.abc import Collection

from league.exchange.identify.series import FoundSeries
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.models import Series
from league.rules.words import listed


def teams_bowled_for(job: ImportJob, weeks: Collection[int]) -> dict[tuple[int, str], set[str]]:
    """By week and bowler's name: the teams for which they have a score stored."""
    series = Series.objects.filter(match__night__league=job.league, match__night__week__in=weeks)
    series = series.filter(position__isnull=False, games__total__isnull=False)
    columns = ("match__night__week", "entry__name", "side", "match__odd_team__name", "match__even_team__name")
    teams: dict[tuple[int, str], set[str]] = defaultdict(set)
    for week, name, side, *both in series.values_list(*columns).distinct():
        teams[week, name].add(both[side])
    return teams


def check_one_team_each(job: ImportJob, found: list[FoundSeries]) -> None:
    teams = teams_bowled_for(job, {each.week for each in found})
    for each in found:
        if each.entry is None or each.record.is_pacer or not any(game.counts for game in each.games.values()):
            continue
        own = teams[each.week, each.entry.name]
        if own and each.team.name not in own:
            both = listed([*sorted(own), each.team])
            text = f"{each.entry} would bowl for {both} in week {each.week}. Correct the file, or is that right?"
            options = {"yes": "Yes, the same person bowled for each"}
            each.source.ask(Question(f"two teams:{each.entry} week {each.week}", text, options), "bowler")
        own.add(each.team.name)
