"""Which leagues are under way. Lists of leagues go by dates alone, so that past seasons cost them almost nothing."""

import datetime
from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from league.models import League, LeagueNight, Match
from league.queries.clock import today
from league.rules.facts import EXTRA_NIGHTS
from league.rules.schedule.planning import weeks_between

RECENT = datetime.timedelta(days=21)  # after its last night, while a season is still listed with those under way
FORGOTTEN = datetime.timedelta(days=120)  # after its last night, when the desk stops listing a season's open matches


class LeagueCard(NamedTuple):
    league: League
    weeks: int
    days: str  # when it usually bowls: "Tuesdays", or "Every other Tuesday"
    last_night: datetime.date | None
    next_night: datetime.date | None


def _is_current(grace: datetime.timedelta) -> Q:
    nights = LeagueNight.objects.filter(league=OuterRef("pk"), cancelled=False)
    make_ups = Match.objects.filter(night__league=OuterRef("pk"), night__cancelled=False, date__gte=today() - grace)
    return Q(Exists(nights.filter(date__gte=today() - grace))) | Q(~Exists(nights)) | Q(Exists(make_ups))


def current_leagues(leagues: QuerySet[League], grace: datetime.timedelta = RECENT) -> QuerySet[League]:
    """Those with a night or make-up to come, one within `grace`, or no schedule yet."""
    return leagues.filter(_is_current(grace))


def past_leagues(leagues: QuerySet[League], grace: datetime.timedelta = RECENT) -> list[tuple[str, str]]:
    """The short name and name of each of the others, the newest first."""
    return list(leagues.exclude(_is_current(grace)).order_by("-pk").values_list("slug", "name"))


def league_cards(leagues: QuerySet[League]) -> list[LeagueCard]:
    """The current leagues, the next to bowl first."""
    return cards_of(list(current_leagues(leagues).defer("settings")))


def cards_of(found: list[League]) -> list[LeagueCard]:
    """Those leagues, the next to bowl first."""
    weeks, days = defaultdict(list), _days_of_bowling(found)
    nights = LeagueNight.objects.filter(league__in=found, cancelled=False).exclude(kind__in=EXTRA_NIGHTS)
    for league_id, date in nights.values_list("league", "date"):
        weeks[league_id].append(date)
    cards = [_card(league, weeks[league.pk], days[league.pk]) for league in found]
    return sorted(cards, key=lambda card: card.next_night or datetime.date.max)


def _days_of_bowling(leagues: list[League]) -> defaultdict[int, list[datetime.date]]:
    """By league: the day of each match between two teams, and of each night that is not drawn yet."""
    nights = LeagueNight.objects.filter(league__in=leagues, cancelled=False)
    contests = Match.objects.filter(night__in=nights, odd_team__isnull=False, even_team__isnull=False)
    dated = contests.exclude(postponed=True, date=None).annotate(due=Coalesce("date", "night__date"))
    days = defaultdict(list)
    for league_id, day in dated.values_list("night__league", "due").distinct():
        days[league_id].append(day)
    for league_id, day in nights.filter(matches=None).values_list("league", "date"):
        days[league_id].append(day)
    return days


def _card(league: League, weeks: list[datetime.date], days: list[datetime.date]) -> LeagueCard:
    """`weeks` has the date of each regular night, and `days` every day on which it bowls."""
    weekdays = Counter(f"{date:%A}" for date in weeks)
    usual = max(weekdays, key=weekdays.__getitem__, default="")
    when = f"{usual}s" if weeks_between(weeks) == 1 else f"Every other {usual}"
    now = today()
    coming = [day for day in days if day >= now]
    return LeagueCard(league, len(weeks), when, max([*weeks, *days], default=None), min(coming, default=None))
