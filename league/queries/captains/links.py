"""Whose a private link is, and which match it scores."""

from django.db.models import Q, QuerySet

from league.models import Captain, League, Match, Place
from league.queries.clock import today
from league.queries.desk.lineups import roster_week_of


def captains_of(league: League) -> QuerySet[Captain]:
    captains = Captain.objects.filter(team__league=league)
    return captains.select_related("team", "entry__bowler").order_by("team__number")


def has_captains(league: League) -> bool:
    return Captain.objects.filter(team__league=league).exists()


def captain_with_link(key: str) -> Captain | None:
    if not key:
        return None
    return Captain.objects.select_related("team__league", "entry").filter(link_key=key).first()


def leads_in(captain: Captain, match: Match) -> bool:
    """Whether it is a match of the captain's team, on a night when the captain is on its roster."""
    if match.night is None or captain.team_id not in (match.odd_team_id, match.even_team_id):
        return False
    week = roster_week_of(match.night)
    places = Place.objects.filter(entry=captain.entry_id, team=captain.team_id, first_week__lte=week)
    return places.filter(Q(last_week=None) | Q(last_week__gte=week)).exists()


def is_bowled_today(match: Match) -> bool:
    """On its own day, or on a day when the desk has put it on the lanes as a pre-bowl or make-up."""
    if match.night is None or match.night.cancelled:
        return False
    has_no_day = match.postponed and match.date is None
    return match.visit_date == today() or (match.day == today() and not has_no_day)


def captain_scoring(key: str, match: Match) -> Captain | None:
    """The captain whose link that is, if it scores this match today."""
    captain = captain_with_link(key)
    if captain and is_bowled_today(match) and leads_in(captain, match):
        return captain
    return None


def link_scores(key: str, match: Match) -> bool:
    """Whether a phone's key is the match's own code, or today, the link of one of its captains."""
    return key == match.link_key or captain_scoring(key, match) is not None
