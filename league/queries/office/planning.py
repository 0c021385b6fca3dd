"""What planning a schedule needs to know: dates, lanes and clashes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Min, Q, QuerySet

from league.models import Game, League, LeagueNight, Match, Team
from league.queries import centre
from league.queries.access import Actor
from league.queries.clock import today
from league.rules.facts import EXTRA_NIGHTS
from league.rules.house.lanes import past_the_house, time_on_the_lanes
from league.rules.schedule.planning import weeks_between
from league.rules.season.calendar import roster_week
from league.rules.season.results import Season
from league.rules.words import listed, numbered, short_date

FAR_OFF = datetime.timedelta(weeks=20)


def scores() -> QuerySet[Game]:
    """Games with a ball or a total. An absentee or a vacancy in a lineup is not yet a score."""
    return Game.objects.filter(Q(total__isnull=False) | ~Q(balls=""))


def has_begun(league: League) -> bool:
    return (
        scores().filter(series__match__night__league=league).exists()
        or Match.objects.filter(night__league=league, final=True).exists()
    )


def weeks_with_games(league: League) -> set[int]:
    """Those with a score, or a match that is final."""
    scored = scores().filter(series__match__night__league=league).values_list("series__match__night__week", flat=True)
    closed = league.nights.filter(matches__final=True).values_list("week", flat=True)
    return {*scored.order_by().distinct(), *closed}


def week_to_offer(season: Season) -> int | None:
    """The week from which a change of rules is offered: the next night. None, the whole season, before the first."""
    calendar = season.calendar
    if calendar.latest is None:
        return None
    if calendar.first_open_week > calendar.through:
        return calendar.first_open_week
    return next((night.week for night in season.playoff_nights if night.week not in calendar.begun), None)


def week_to_offer_fees(league: League, season: Season) -> int | None:
    """The same for the fees. A past night whose envelopes were taken is left alone, even if its scores are not in."""
    offered = week_to_offer(season)
    collected = league.payments.filter(date__lt=today(), week__in=season.weeks).values_list("week", flat=True)
    latest = max(filter(None, collected), default=0)
    if latest < (offered or 1):
        return offered
    return next((week for week in season.weeks if week > latest), offered)


def weeks_apart(league: League) -> int:
    """2 for a league that bowls every other week, and 1 for any other."""
    return weeks_between(league.nights.exclude(kind__in=EXTRA_NIGHTS).values_list("date", flat=True))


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
    if same_day := [each for each, day in others.items() if day == date]:
        return [f"{short_date(date)} is also the night of {numbered('week', same_day)}, so both would be bowled then."]
    return []


def first_lane(league: League) -> int:
    """Where most of its nights start."""
    starts = league.nights.annotate(lane=Min("matches__lane")).exclude(lane=None).values_list("lane", flat=True)
    return next((lane for lane, _ in Counter(starts).most_common(1)), 1)


def roster_weeks(league: League) -> dict[int, int]:
    """For each night, the week whose rosters hold on it."""
    nights = [night.fact for night in league.nights.all()]
    return {night.week: roster_week(night, nights) for night in nights}


def lane_clashes(actor: Actor, league: League, first_week: int = 1, last_week: int | None = None) -> list[str]:
    """A warning for lanes that the house has not, and for each other league that wants the same at the same time.

    Only the actor's own leagues are named.
    """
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
    too_far = past_the_house(max((lane + 1 for _, lane in wanted), default=0), centre.current().lanes)
    clashes = [
        _clash(other.name if actor.runs(other) else "Another league", shared[other.pk])
        for other in League.objects.filter(pk__in=list(shared))
        if _on_the_lanes_at(league, other.start_time) or _on_the_lanes_at(other, league.start_time)
    ]
    return [too_far, *clashes] if too_far else clashes


def _bookings(matches: QuerySet[Match]) -> Iterable[tuple[datetime.date, int]]:
    return ((own or date, lane) for own, date, lane in matches.values_list("date", "night__date", "lane"))


def _on_the_lanes_at(league: League, time: datetime.time) -> bool:
    start = league.start_time
    since_start = datetime.timedelta(hours=time.hour - start.hour, minutes=time.minute - start.minute)
    return datetime.timedelta() <= since_start < time_on_the_lanes(league.rules)


def _clash(name: str, bookings: list[tuple[datetime.date, int]]) -> str:
    first, *more = sorted({day for day, _ in bookings})
    lanes = listed(f"{lane}–{lane + 1}" for lane in sorted({lane for _, lane in bookings}))
    nights = f" and {len(more)} more of these nights" if more else ""
    return f"{name} wants lanes {lanes} at the same time on {short_date(first)}{nights}."
