"""The names of what screens watch. A write renews the topics that it may have changed."""

from collections.abc import Iterable

from django.db.models import CharField, OuterRef, Subquery, Value
from django.db.models.functions import Cast, Concat

from league.models import Topic

HOUSE = "house"  # anything but a score: what is on which lanes, who may see what
EDITS = "edits"  # anything but keys at an entry screen: no page may trail it


def match_topic(match_id: int) -> str:
    return f"match:{match_id}"


def match_version() -> Subquery:
    """To annotate matches with. Every write to a match's series or games renews it."""
    name = Concat(Value("match:"), Cast(OuterRef("pk"), CharField()))
    return Subquery(Topic.objects.filter(name=name).values("version"))


def pair_topic(lane: int) -> str:
    """Either lane names its pair."""
    odd_lane = lane if lane % 2 else lane - 1
    return f"pair:{odd_lane}"


def league_topic(league_id: int) -> str:
    """Anything in the league but keys at an entry screen: it may move any sheet's handicaps."""
    return f"league:{league_id}"


def season_topic(league_id: int) -> str:
    """The league's stamp has moved."""
    return f"season:{league_id}"


def pots_topic(league_id: int) -> str:
    """An entry or a payout in the league's pots."""
    return f"pots:{league_id}"


def versions(names: Iterable[str]) -> dict[str, str]:
    """A topic that nobody has written yet has the empty version."""
    found = dict.fromkeys(names, "")
    return found | dict(Topic.objects.filter(name__in=list(found)).values_list("name", "version"))
