"""A captain's own page: today's match, scores to agree, later corrections, and who could fill in next."""

import datetime
from typing import NamedTuple

from django.db.models import Q

from league.models import Captain, Change, Match
from league.queries.captains.links import is_bowled_today
from league.queries.captains.signing import Signing, TeamsWord, signings_in
from league.queries.captains.substitutes import FreeSubstitute, free_substitutes
from league.queries.desk.lineups import lane_today, matches
from league.queries.history.wording import worded
from league.queries.seasons import season_of
from league.rules.match.matches import MatchResult
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season

CORRECTION_SHOWN_FOR = datetime.timedelta(days=14)  # to a captain who has never answered for that match


class MatchCard(NamedTuple):
    match: Match
    day: datetime.date | None
    against: str
    is_today: bool
    signing: Signing
    own: TeamsWord
    changes: list[str]

    @property
    def can_score(self) -> bool:
        return self.is_today and not self.match.final


class Coming(NamedTuple):
    week: int
    day: datetime.date
    is_today: bool
    against: str
    substitutes: list[FreeSubstitute]


class CaptainsPage:
    def __init__(self, captain: Captain) -> None:
        self.captain, self.league = captain, captain.team.league
        self.season = season_of(self.league)
        self.fixtures = Fixtures(self.season)
        self.cards = self._cards()
        self.coming = self._coming()

    def _is_on_team(self, week: int) -> bool:
        return any(place.entry_id == self.captain.entry_id for place in self.season.roster(self.captain.team_id, week))

    def _cards(self) -> list[MatchCard]:
        """Today's match and the last one bowled, and any earlier one that has been corrected. The latest is first."""
        team = self.captain.team_id
        rows = matches().filter(Q(odd_team=team) | Q(even_team=team)).in_bulk()
        own = []
        for result in self.season.matches:
            match = rows.get(result.fact.id)
            if match and self._is_on_team(result.fact.week) and (self._has_begun(result) or is_bowled_today(match)):
                own.append(result)
        own.sort(key=lambda result: (is_bowled_today(rows[result.fact.id]), self.season.calendar.day_of(result)))
        corrections = self._corrections([result.fact.id for result in own])

        cards: list[MatchCard] = []
        for result, signing in zip(own, signings_in(self.league, self.season, own), strict=True):
            match = rows[result.fact.id]
            changes = signing.changes_for(team)
            if not changes and not any(each.team_id == team for each in signing.signatures):
                changes = corrections.get(match.pk, [])
            card = MatchCard(
                match,
                day=self.fixtures.of(result).day,
                against=self._against(result, lane_today(match)),
                is_today=is_bowled_today(match),
                signing=signing,
                own=signing.word_of(team),
                changes=changes,
            )
            cards.insert(0, card)
        bowled = [card for card in cards if card.signing.is_ready]
        return [card for card in cards if card.is_today or card.changes or card in bowled[:1]]

    def _has_begun(self, result: MatchResult) -> bool:
        return result.fact.final or result.fact.last_bowled is not None

    def _corrections(self, match_ids: list[int]) -> dict[int | None, list[str]]:
        """By match: recent corrections after it was closed. Who made them, and why, is for the secretary."""
        since = self.season.facts.today - CORRECTION_SHOWN_FOR
        changes = self.league.changes.filter(kind=Change.Kind.CORRECTION, match__in=match_ids, when__date__gte=since)
        found: dict[int | None, list[str]] = {}
        for each in worded(list(changes.exclude(why="").order_by("pk"))):
            for what, before, after in each.differences:
                found.setdefault(each.change.match_id, []).append(
                    f"{what}: {before or 'blank'} is now {after or 'blank'}."
                )
        return found

    def _against(self, result: MatchResult, lane: int) -> str:
        side = next(side for side in result.sides if side.team_id == self.captain.team_id)
        opponent = self.season.team_name(side.opponent_id, result.fact.week) if side.opponent_id else "a bye"
        return f"Lanes {lane}–{lane + 1}, against {opponent}"

    def _coming(self) -> Coming | None:
        outing = self.fixtures.next_of_team(self.captain.team_id)
        if outing is None or not self._is_on_team(outing.week):
            return None
        fixture = self.fixtures.of_team(outing.team_id, outing.week)
        return Coming(
            outing.week,
            outing.day,
            is_today=outing.day == self.season.facts.today,
            against=self._against(fixture.match, fixture.match.fact.lane) if fixture else "",
            substitutes=free_substitutes(self.league, self.season, outing.week, outing.day),
        )


def has_left_team(captain: Captain, season: Season) -> bool:
    """Whether the captain has had no place on the team since before the latest night. Their link then opens nothing."""
    week = season.calendar.through
    for place in season.facts.places:
        is_own = (place.entry_id, place.team_id) == (captain.entry_id, captain.team_id)
        if is_own and (place.last_week is None or place.last_week >= week):
            return False
    return True
