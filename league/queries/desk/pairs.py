"""What is on the lanes today, and on one pair now."""

import datetime

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from league.models import League, LeagueNight, Match, Sheet
from league.queries.clock import today
from league.queries.desk.lineups import Lineups, matches
from league.rules.facts import DAY_STARTS

WARM_UP = datetime.timedelta(minutes=15)  # before its start, a league takes over the overhead screen
LONGEST_MATCH = datetime.timedelta(hours=4)  # so long after its start and its last ball, a match has left the lanes
OPEN_PLAY_LASTS = datetime.timedelta(hours=2)  # walk-ins who start less than this before a league are in its way


def matches_on(leagues: QuerySet[League], day: datetime.date) -> QuerySet[Match]:
    """Those leagues' matches of that day, pre-bowls and make-ups included, and open play still going."""
    nights = LeagueNight.objects.filter(date=day)
    due = Q(date=day) | Q(date=None, night__in=nights) | Q(visit_date=day)
    in_leagues = Q(night__league__in=leagues, night__cancelled=False)
    open_play = Q(night=None, final=False)
    return matches().filter(due).filter(in_leagues | open_play)


def lane_on(match: Match, day: datetime.date) -> int:
    """Where the match is that day, which for a pre-bowl or make-up may not be where it is scheduled."""
    return match.visit_lane if match.visit_date == day and match.visit_lane else match.lane


def has_ended(match: Match) -> bool:
    """Whether phones may no longer score it. Open play ends with its day, even if nobody finished it."""
    return match.final or (match.night is None and match.day < today())


def on_pair(leagues: QuerySet[League], lane: int) -> list[Match]:
    """What the screen over that lane shows: one league match, or the open play on either lane."""
    here = _today_on_pair(leagues, lane)
    walk_ins = [match for match in here if match.night_id is None]
    league_matches = [match for match in here if match.night_id]
    if not league_matches:
        return walk_ins
    first = max(league_matches, key=_precedence) if len(league_matches) > 1 else league_matches[0]
    if walk_ins and not _keeps_screen_from(first, walk_ins):
        return walk_ins
    return [first]


def league_in_the_way(lane: int) -> Match | None:
    """The league match, hidden or not, that is on that lane's pair now or is soon to be."""
    for match in _today_on_pair(League.objects.all(), lane):
        if match.night and _is_to_be_bowled(match):
            latest = _latest_sign(match)
            if latest is None and _start(match) - timezone.now() < OPEN_PLAY_LASTS:
                return match
            if latest is not None and _is_under_way(match, latest):
                return match
    return None


def _today_on_pair(leagues: QuerySet[League], lane: int) -> list[Match]:
    """Without their nights and teams: an overhead screen asks after every ball, and seldom needs them."""
    day, odd = today(), lane - 1 + lane % 2
    nearby = Q(lane__in=(odd, odd + 1)) | Q(visit_lane=odd)
    found = matches_on(leagues, day).select_related(None).filter(nearby).order_by("lane", "pk")
    return [match for match in found if lane_on(match, day) in (odd, odd + 1)]


def _is_visiting(match: Match) -> bool:
    """Whether the desk put it on these lanes today, as a pre-bowl or make-up."""
    return match.visit_date == today()


def _is_to_be_bowled(match: Match) -> bool:
    return not match.final and (_is_visiting(match) or not match.postponed)


def _start(match: Match) -> datetime.datetime:
    """When its league starts today. A start in the small hours is the end of the day, not its beginning."""
    assert match.league
    start = datetime.datetime.combine(today(), match.league.start_time, timezone.get_current_timezone())
    if datetime.timedelta(hours=start.hour) < DAY_STARTS:
        return start + datetime.timedelta(days=1)
    return start


def _latest_sign(match: Match) -> datetime.datetime | None:
    """When a league match last showed that it is on the lanes: its warm-up, or its last ball. None if it has not."""
    now = timezone.now()
    last_ball: datetime.datetime | None = match.sheets.exclude(echo="").aggregate(last=Max("touched"))["last"]
    if last_ball and timezone.localtime(last_ball - DAY_STARTS).date() < today():
        last_ball = None
    if _is_visiting(match):
        return last_ball or now
    signs = [moment for moment in (last_ball, _start(match) - WARM_UP) if moment and moment <= now]
    return max(signs, default=None)


def _is_under_way(match: Match, latest_sign: datetime.datetime) -> bool:
    return timezone.now() - latest_sign < LONGEST_MATCH and bool(Lineups(match).gaps())


def _precedence(match: Match) -> tuple[bool, bool, float]:
    """Of two league matches on a pair, the one that showed a sign of life last comes first. Failing that, the next."""
    to_be_bowled, latest = _is_to_be_bowled(match), _latest_sign(match)
    if latest is None:
        return False, to_be_bowled, -_start(match).timestamp()
    return to_be_bowled, to_be_bowled, latest.timestamp()


def _keeps_screen_from(match: Match, walk_ins: list[Match]) -> bool:
    """A league match gives way to open play only before its warm-up, or to people who bowl once it is over."""
    latest = _latest_sign(match)
    if latest is None or (match.postponed and not _is_visiting(match)):
        return False
    if not match.final and _is_under_way(match, latest):
        return True
    return not Sheet.objects.filter(match__in=walk_ins, touched__gt=latest).exists()
