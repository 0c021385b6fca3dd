"""The version of what a public page shows: a value that changes whenever the page may.

Each function takes its route's arguments. It gives None if the public can see no such page.
"""

from collections.abc import Hashable

from league.models import Entry, Game, League, Match
from league.queries import topics
from league.queries.access import PUBLIC
from league.rules.settings import MAX_LANE

_LANE_TOPICS = [topics.HOUSE, *(topics.pair_topic(lane) for lane in range(1, MAX_LANE + 1, 2))]


def of_league(slug: str, **others: object) -> Hashable:
    """For a page of one league's results, rosters or rules."""
    stamps = PUBLIC.visible_leagues().filter(slug=slug).order_by().values_list("stamp")
    return tuple(stamps) or None


def of_bowler(slug: str, entry_id: int) -> Hashable:
    """A bowler's page also shows the same person's other leagues, and each ball of a game in progress."""
    leagues = PUBLIC.visible_leagues().filter(entries__bowler__entries__id=entry_id)
    stamps = frozenset(leagues.order_by().values_list("stamp"))
    in_progress = Game.objects.filter(series__entry=entry_id, total=None).values_list("pk", "balls")
    return (stamps, frozenset(in_progress)) if stamps else None


def of_person(bowler_id: int) -> Hashable:
    """For a page of one person in all their leagues."""
    leagues = PUBLIC.visible_leagues().filter(entries__bowler=bowler_id)
    return frozenset(leagues.order_by().values_list("stamp")) or None


def of_match(slug: str, week: int, lane: int) -> Hashable:
    """For a scoresheet, which shows every ball, and marks personal bests by its bowlers' games in any league."""
    match = Match.objects.filter(night__league__slug=slug, night__league__hidden=False, night__week=week, lane=lane)
    own = tuple(match.values_list("night__league__stamp", topics.match_version()))
    everywhere = Entry.objects.filter(bowler__entries__series__match__in=match)
    return (own, frozenset(everywhere.order_by().values_list("pk", "stamp"))) if own else None


def of_centre() -> Hashable:
    """For a page that draws on every league."""
    return frozenset(PUBLIC.visible_leagues().order_by().values_list("stamp"))


def of_lanes() -> Hashable:
    """For a page that also shows the balls being bowled now. A hidden league's games count toward personal bests."""
    stamps = frozenset(League.objects.order_by().values_list("stamp"))
    return stamps, frozenset(topics.versions(_LANE_TOPICS).items())
