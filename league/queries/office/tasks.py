"""What needs a secretary's attention, for the league's overview."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse

from league.models import LateScores, League
from league.queries.access import Actor
from league.queries.desk.late_balls import matches_with_late_balls
from league.queries.house.tasks import house_tasks
from league.queries.office.planning import has_begun, lane_clashes
from league.queries.office.playoffs import playoff_tasks
from league.rules.facts import NightKind, TeamFact
from league.rules.playoffs.outcome import playoffs_of
from league.rules.schedule.roll_offs import misdated_roll_offs, roll_off_needed
from league.rules.season.calendar import MatchState
from league.rules.season.gaps import gaps, gaps_in_words
from league.rules.season.results import Season
from league.rules.words import count, listed

OPEN_NIGHTS_LISTED = 3
SOON = 4  # weeks: a team that joins within this many needs its bowlers


class Task(NamedTuple):
    what: str
    action: str
    url: str


class ClosedWeeksChanged(NamedTuple):
    """Scores that came late, and what they did to matches that were final."""

    notice: LateScores
    results: list[str]  # one line for each match whose points moved
    weeks: str


def tasks(actor: Actor, league: League, season: Season, checklist_week: int | None = None) -> list[Task]:
    """The checklist has its own step for closing the week that it shows."""
    clashes = lane_clashes(actor, league, season.calendar.first_open_week)
    return [
        *(Task(*each) for each in house_tasks(actor, league, season)),
        *_not_carried_in(league, season),
        *_rosters(league, season),
        *_draw(league, season),
        *_open_nights(league, season, checklist_week),
        *_late_balls(league),
        *_roll_offs(league, season),
        *(Task(clash, "Change lanes", _url(league, "draw")) for clash in clashes),
        *(Task(*each) for each in playoff_tasks(league, season)),
        *_season_end(league, season),
    ]


def _url(league: League, name: str, *args: object) -> str:
    return reverse(f"office-{name}", args=[league.slug, *args])


def _not_carried_in(league: League, season: Season) -> Iterator[Task]:
    if missing := gaps(season):
        what = f"Not carried in: {gaps_in_words(missing)}. Prizes that depend on them wait."
        yield Task(what, "Type them", _url(league, "carried-in"))


def _rosters(league: League, season: Season) -> Iterator[Task]:
    if season.calendar.is_over(season.weeks):
        return
    coming = season.calendar.first_open_week
    empty: list[TeamFact] = []
    for team in season.teams.values():
        week = max(coming, team.first_week)
        if week <= coming + SOON and team.bowls_in(week) and not season.members(team.id, week):
            empty.append(team)
    if empty:
        who = f"{empty[0].name} has" if len(empty) == 1 else f"{len(empty)} teams have"
        yield Task(f"{who} no bowlers yet.", "Type them in", _url(league, "roster-sheet"))
    if not season.entries and not has_begun(league):
        yield Task(
            "Has the season begun in BLS?", "Move in from a standing sheet", reverse("move-in", args=[league.slug])
        )


def _draw(league: League, season: Season) -> Iterator[Task]:
    week = season.calendar.next
    if week is None or week not in season.weeks or season.by_week[week]:
        return
    if season.nights[week].kind == NightKind.POSITION:
        yield Task(f"Week {week} is a position round.", "Pair it", _url(league, "position-round", week))
    else:
        yield Task(f"Week {week} has no matches.", "Draw the schedule", _url(league, "draw"))


def _open_nights(league: League, season: Season, checklist_week: int | None) -> Iterator[Task]:
    calendar = season.calendar
    for week in calendar.left_open()[-OPEN_NIGHTS_LISTED:]:
        if week != checklist_week:
            yield Task(f"Week {week} is still open.", "Close it", reverse("desk-close", args=[league.slug, week]))
    made_up = [match.fact for match in season.matches if calendar.state(match) is MatchState.BOWLED]
    for week in sorted({match.week for match in made_up if match.postponed}):
        close = reverse("desk-close", args=[league.slug, week])
        yield Task(f"A make-up of week {week} has been bowled, and is still open.", "Close it", close)
    if owed := calendar.owed():
        yield Task(f"{count(len(owed), 'make-up')} still owed.", "See which", _url(league, "schedule"))


def _late_balls(league: League) -> Iterator[Task]:
    for match in matches_with_late_balls(league):
        yield Task(f"{match}: some scores did not get in before it was made final.", "See them", match.desk_url)


def _roll_offs(league: League, season: Season) -> Iterator[Task]:
    if needed := roll_off_needed(season):
        names = listed(team.name for team in needed.teams)
        yield Task(f"{names} need a roll-off.", "Arrange it", _url(league, "roll-off"))
    for week in misdated_roll_offs(season):
        what = "A roll-off that has been bowled is dated after nights still to come, whose games will change it."
        yield Task(what, "Give it its real date", _url(league, "week", week))


def _season_end(league: League, season: Season) -> Iterator[Task]:
    playoffs = playoffs_of(season)
    if not season.calendar.season_over or (playoffs and not playoffs.is_finished):
        return
    if not league.next_seasons.exists():
        yield Task("The last week has been bowled.", "Start next season", _url(league, "next-season"))


def closed_weeks_changed(league: League, season: Season) -> list[ClosedWeeksChanged]:
    notices = LateScores.objects.filter(match__night__league=league).order_by("-when")
    found = []
    for notice in notices.select_related("match__night", "match__odd_team", "match__even_team"):
        matches = [match for match in season.matches if str(match.fact.id) in notice.points_before]
        results = []
        for match in matches:
            before = notice.points_before[str(match.fact.id)]
            if before != match.score:
                results.append(f"Week {match.fact.week}, {season.title(match.fact)}: {before} is now {match.score}")
        found.append(ClosedWeeksChanged(notice, results, listed(sorted({match.fact.week for match in matches}))))
    return found
