"""Trying a change to the center's awards, to see who gains or loses one."""

from collections.abc import Callable

from league.models import Award, League
from league.queries.clock import today
from league.queries.current import current_leagues
from league.queries.house.average_book import leagues_of_year
from league.queries.house.awards import award_fact, marks_of
from league.queries.seasons import season_of
from league.rules.differences import FigureChange, award_moves
from league.rules.house.average_book import bowling_year
from league.rules.house.awards import AwardFact, Awards
from league.services.previews import Preview, try_service

Terms = dict[int, AwardFact]  # by award


def preview_or_save_awards(service: Callable[[], object], seen: str | None) -> Preview:
    """`preview_or_save`, for a change to the terms of awards."""
    return try_service(None, service, seen, _terms, _gains_and_losses)


def _terms() -> Terms:
    return {award.pk: award_fact(award) for award in Award.objects.all()}


def _gains_and_losses(before: Terms, after: Terms) -> list[FigureChange]:
    """In the leagues of this bowling year, and any other that is under way."""
    # A new name takes nothing away, so an award goes by its stored name on both sides, as its marks do.
    renamed = {pk: award._replace(name=before.get(pk, award).name) for pk, award in after.items()}
    old = [award for pk, award in before.items() if award != renamed.get(pk)]
    new = [award for pk, award in renamed.items() if award != before.get(pk)]
    if not old and not new:
        return []

    found = []
    for league in leagues_of_year(bowling_year(today())) | current_leagues(League.objects.all()):
        season, marks = season_of(league), marks_of(league)
        for move in award_moves(Awards(season, old, marks), Awards(season, new, marks)):
            found.append(move._replace(what=f"{league}: {move.what}"))
    return found
