"""Where each team stands on a match's scores. It is worked out, so no kind of change can forget to clear it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from league.models import Entry, League, Match, Signature
from league.queries.desk.earlier_games import result_of
from league.queries.desk.lineups import Lineups
from league.rules.match.matches import MatchResult
from league.rules.match.signed_figures import (
    Person,
    SignedFigures,
    figures_of,
    fingerprint,
    what_changed,
    with_todays_names,
)
from league.rules.season.expected import expected
from league.rules.season.results import Season


class TeamsWord(NamedTuple):
    """What one team has said of the scores as they now are."""

    team_id: int
    name: str
    signature: Signature | None  # None if it has said nothing, or the scores have changed since
    cleared: Signature | None  # what it said of earlier scores

    @property
    def is_query(self) -> bool:
        return self.signature is not None and self.signature.answer == Signature.Answer.QUERIED

    @property
    def is_signed(self) -> bool:
        return self.signature is not None and not self.is_query


class Signing:
    """One match's figures, and both teams' word on them."""

    def __init__(
        self,
        result: MatchResult,
        team_names: dict[int, str],
        people: dict[int, Person],
        signatures: Iterable[Signature],
    ) -> None:
        self._people = people.values()
        self.figures = figures_of(result, team_names, people)
        self.match_id, self.week, self.lane = result.fact.id, result.fact.week, result.fact.lane
        self.is_ready = result.is_bowled
        self.fingerprint = fingerprint(self.figures)
        self.signatures = sorted(signatures, key=lambda each: each.pk)
        self.words = [self._word(team_id, name) for team_id, name in team_names.items()]

    def _figures_in(self, signature: Signature) -> SignedFigures:
        return with_todays_names(signature.figures, self._people)

    def _word(self, team_id: int, name: str) -> TeamsWord:
        latest = self._latest_of(team_id)
        if latest and fingerprint(self._figures_in(latest)) == self.fingerprint:
            return TeamsWord(team_id, name, latest, None)
        return TeamsWord(team_id, name, None, latest)

    def _latest_of(self, team_id: int) -> Signature | None:
        own = [each for each in self.signatures if each.team_id == team_id]
        return own[-1] if own else None

    def word_of(self, team_id: int) -> TeamsWord:
        return next(word for word in self.words if word.team_id == team_id)

    @property
    def is_signed(self) -> bool:
        return all(word.is_signed for word in self.words)

    @property
    def is_queried(self) -> bool:
        return any(word.is_query for word in self.words)

    def changes_for(self, team_id: int) -> list[str]:
        """What differs from the figures that a team last answered, or if it never has, that its opponent first did."""
        earlier = self._latest_of(team_id) or next(iter(self.signatures), None)
        return what_changed(self._figures_in(earlier), self.figures) if earlier else []


def signing_of(match: Match) -> Signing:
    """From that match's own rows, so it is quick enough to be read under the write lock."""
    lineups = Lineups(match)
    result = result_of(lineups)
    names = {side.team_id: lineups.team_name(side.side) for side in result.sides}
    return Signing(result, names, _people_in(match.league), match.signatures.all())


def signings_in(league: League, season: Season, matches: Iterable[MatchResult]) -> list[Signing]:
    """The same for several matches of a season, with two queries."""
    facts, people = [match.fact for match in matches], _people_in(league)
    signatures = defaultdict(list)
    for signature in Signature.objects.filter(match__in=[fact.id for fact in facts]):
        signatures[signature.match_id].append(signature)
    found = []
    for fact in facts:
        result = expected(season, fact)
        names = {side.team_id: season.team_name(side.team_id, fact.week) for side in result.sides}
        found.append(Signing(result, names, people, signatures[fact.id]))
    return found


def _people_in(league: League | None) -> dict[int, Person]:
    """By entry."""
    rows = Entry.objects.filter(league=league).values_list("pk", "name", "bowler__uid")
    return {pk: Person(name, str(uid)) for pk, name, uid in rows}
