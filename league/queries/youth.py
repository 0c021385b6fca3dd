"""Rows of a youth league as the public may see them. They are changed in memory only, and must never be saved."""

from collections.abc import Iterable

from django.db.models import QuerySet

from league.models import Entry, League, Match, Team
from league.queries.desk.lineups import Lineups
from league.rules.short_names import NameShortener, short_name


def shorten_teams(teams: Iterable[Team | None], league: League) -> None:
    shorten = NameShortener(league.entries.values_list("name", flat=True))
    for team in filter(None, teams):
        team.name, team.former_names = shorten(team.name), shorten.in_each(team.former_names)


def shorten_match(match: Match) -> None:
    if match.league and match.league.youth:
        shorten_teams([*match.teams, match.forfeited_by], match.league)


def shorten_lineups(lineups: Lineups) -> None:
    shorten_match(lineups.match)
    for entry in lineups.entries:
        entry.name = short_name(entry.name)
    for line in lineups.lines:
        line.series.guest = short_name(line.series.guest)
        line.series.finished_by = short_name(line.series.finished_by)


def leagues_shown_together(leagues: QuerySet[League], bowler_id: int) -> QuerySet[League]:
    """For one person's page. Beside a league that gives their full name, a youth league would be given it too."""
    return leagues.filter(youth=not is_named_in_full(leagues, bowler_id))


def is_named_in_full(leagues: QuerySet[League], bowler_id: int) -> bool:
    return Entry.objects.filter(bowler=bowler_id, league__in=leagues, league__youth=False).exists()
