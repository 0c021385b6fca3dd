"""How far a season has got, and what its schedule still needs."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Min, Q, QuerySet

from league.models import Game, League, LeagueNight, Match, Team
from league.queries.access import Actor
from league.queries.clock import today
from league.rules.facts import MatchFact
from league.rules.matches import MatchResult
from league.rules.season import Season
from league.rules.words import listed, short_date

MINUTES_A_GAME = 10  # for each bowler on a lane: three games for teams of four take two hours
FAR_OFF = datetime.timedelta(weeks=20)


def scores() -> QuerySet[Game]:
    """Games with a ball or a total. An absentee or a vacancy in a lineup is not yet a score."""
    return Game.objects.filter(Q(total__isnull=False) | ~Q(balls=""))


def has_begun(league: League) -> bool:
    return (
        scores().filter(series__match__night__league=league).exists()
        or Match.objects.filter(night__league=league, final=True).exists()
    )


def teams_in(league: League, week: int) -> QuerySet[Team]:
    return league.teams.filter(Q(last_week=None) | Q(last_week__gte=week), first_week__lte=week)


def dates_of(league: League) -> dict[int, datetime.date]:
    return dict(league.nights.filter(cancelled=False).values_list("week", "date"))


def doubts_about(league: League, week: int, date: datetime.date | None) -> list[str]:
    """A warning if that date for that week looks like a slip, such as the wrong year."""
    others = {each: day for each, day in dates_of(league).items() if each != week}
    if date is None or not others:
        return []
    if date < min(others.values()) and week > min(others):
        return [f"{short_date(date)} is before the season starts. Averages go by date: check the year."]
    if not min(others.values()) - FAR_OFF < date < max(others.values()) + FAR_OFF:
        return [f"{short_date(date)} is months from the rest of the season. Averages go by date: check the year."]
    return []


def first_lane(league: League) -> int:
    """Where most of its nights start."""
    starts = league.nights.annotate(lane=Min("matches__lane")).exclude(lane=None).values_list("lane", flat=True)
    return next((lane for lane, _ in Counter(starts).most_common(1)), 1)


def last_bowled(season: Season) -> int:
    """The last week bowled on its own night, which pre-bowls do not move on; 0 before the first."""
    bowled = (
        week
        for week in reversed(season.weeks)
        if any(
            match.fact.final or any(series.scores and series.date == night for series in match.fact.series)
            for match in season.by_week[week]
            if (night := season.nights[week].date) == match.fact.date
        )
    )
    return next(bowled, _carried_week(season))


def _carried_week(season: Season) -> int:
    return max((team.carry_week for team in season.teams.values()), default=0)


def coming_week(season: Season) -> int:
    """The next week to bowl, or the last once all are bowled."""
    last = last_bowled(season)
    return _soonest(season, [week for week in season.weeks if week > last])


def week_in_hand(season: Season) -> int:
    """The night whose scores come next: one still being typed in, or a snow week's make-up or roll-off if sooner."""
    last, carried = last_bowled(season), _carried_week(season)
    since = season.nights[last].date if last in season.nights else datetime.date.min
    unfinished = [
        week
        for week, results in season.by_week.items()
        if week > carried
        and season.nights[week].date >= since
        and any(not (match.settled or match.fact.postponed) for match in results)
    ]
    return _soonest(season, [*unfinished, *(week for week in season.weeks if week > last)])


def _soonest(season: Season, weeks: Iterable[int]) -> int:
    """By date, since a week that is made up later keeps its number."""
    return min(weeks, key=lambda week: (season.nights[week].date, week), default=max(season.weeks, default=1))


def make_ups(season: Season) -> list[MatchResult]:
    """Matches still owed: postponed ones, and those of a week that the league has left behind."""
    carried, bowled = _carried_week(season), last_bowled(season)

    def left_behind(match: MatchFact) -> bool:
        return carried < match.week <= bowled and (match.week < bowled or match.date < today())

    owed = (match for match in season.matches if not (match.settled or match.fact.final))
    return [match for match in owed if match.fact.postponed or left_behind(match.fact)]


def lane_clashes(actor: Actor, league: League, first_week: int = 1, last_week: int | None = None) -> list[str]:
    """A warning for each other league that wants the same lanes at the same time. Only the actor's own are named."""
    booked = Match.objects.filter(night__cancelled=False, final=False).exclude(postponed=True, date=None)
    own = booked.filter(night__league=league, night__week__gte=first_week)
    wanted = set(_bookings(own.filter(night__week__lte=last_week) if last_week else own))
    days = {day for day, _ in wanted}
    theirs = booked.filter(Q(date__in=days) | Q(date=None, night__in=LeagueNight.objects.filter(date__in=days)))
    shared: dict[int, list[tuple[datetime.date, int]]] = defaultdict(list)
    for other, own_date, date, lane in theirs.exclude(night__league=league).values_list(
        "night__league", "date", "night__date", "lane"
    ):
        if (booking := (own_date or date, lane)) in wanted:
            shared[other].append(booking)
    return [
        _clash(other.name if actor.runs(other) else "Another league", shared[other.pk])
        for other in League.objects.filter(pk__in=list(shared))
        if _on_the_lanes_at(league, other.start_time) or _on_the_lanes_at(other, league.start_time)
    ]


def _bookings(matches: QuerySet[Match]) -> Iterable[tuple[datetime.date, int]]:
    return ((own or date, lane) for own, date, lane in matches.values_list("date", "night__date", "lane"))


def _on_the_lanes_at(league: League, time: datetime.time) -> bool:
    since_start = (time.hour - league.start_time.hour) * 60 + time.minute - league.start_time.minute
    return 0 <= since_start < league.rules.team_size * league.rules.games_per_night * MINUTES_A_GAME


def _clash(name: str, bookings: list[tuple[datetime.date, int]]) -> str:
    first, *more = sorted({day for day, _ in bookings})
    lanes = listed(f"{lane}–{lane + 1}" for lane in sorted({lane for _, lane in bookings}))
    nights = f" and {len(more)} more of these nights" if more else ""
    return f"{name} wants lanes {lanes} at the same time on {short_date(first)}{nights}."
