"""Reading a league's change log."""

import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, OuterRef, Q, QuerySet, Subquery

from league.models import Change, League, Match, Series
from league.queries.lineups import matches
from league.rules.words import listed

LoggedRow = dict[str, Any]  # model, id, before and after; with "opens" if it only wrote down the roster's lineup


def ids_of(entry: Change, model: str) -> set[int]:
    return {row["id"] for row in entry.rows if row["model"] == model}


def makes_league(entry: Change) -> bool:
    return any(row["model"] == "league" and row["before"] is None for row in entry.rows)


def can_undo(entry: Change) -> bool:
    return not makes_league(entry)


def undone_in(league: League | None) -> set[int]:
    """The changes that stand undone: an undo that has itself been undone does not count."""
    undone: set[int] = set()
    for pk, undoes in Change.objects.filter(league=league, undoes__gt=0).order_by("-id").values_list("id", "undoes"):
        if undoes and pk not in undone:
            undone.add(undoes)
    return undone


def touches_final_match(entry: Change) -> bool:
    states = [state for row in entry.rows for state in (row["before"], row["after"]) if state]
    series = ids_of(entry, "series") | {state["series_id"] for state in states if "series_id" in state}
    match_ids = ids_of(entry, "match") | {state["match_id"] for state in states if "match_id" in state}
    return Match.objects.filter(
        Q(pk__in=match_ids) | Q(pk__in=Series.objects.filter(pk__in=series).values("match")), final=True
    ).exists()


def changes_of(league: League, kind: str) -> QuerySet[Change]:
    """Newest first. Entry that belongs to no one match goes with the set-up."""
    loose = Q(kind=Change.Kind.ENTRY, match=None) if kind == Change.Kind.SETUP else Q()
    return league.changes.filter(Q(kind=kind) | loose)


def entered_matches(league: League) -> QuerySet[Match]:
    """The matches with ordinary entry, the latest worked on first."""
    latest = Change.objects.filter(match=OuterRef("pk"), kind=Change.Kind.ENTRY).values("id")[:1]
    return (
        matches()
        .filter(night__league=league)
        .annotate(latest=Subquery(latest))
        .exclude(latest=None)
        .order_by("-latest")
    )


class MatchEntry(NamedTuple):
    match: Match
    entries: int
    who: str
    first: datetime.datetime
    last: datetime.datetime


def summarise(found: list[Match]) -> list[MatchEntry]:
    rows = Change.objects.filter(match__in=found, kind=Change.Kind.ENTRY).values("match", "who").order_by("who")
    sums = list(rows.annotate(entries=Count("id"), first=Min("when"), last=Max("when")))
    return [
        MatchEntry(
            match,
            sum(each["entries"] for each in own),
            listed(each["who"] for each in own),
            min(each["first"] for each in own),
            max(each["last"] for each in own),
        )
        for match in found
        if (own := [each for each in sums if each["match"] == match.pk])
    ]
