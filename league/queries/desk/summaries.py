"""The desk's summary of each match on the lanes."""

import datetime
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from league.models import Match
from league.queries import topics
from league.queries.clock import today
from league.queries.desk.disputes import disputed_games
from league.queries.desk.late_balls import what_came_late
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.sheets import MatchView, TeamView
from league.rules.words import numbered, plain

QUIET = datetime.timedelta(minutes=15)  # without a ball, before the desk is told
ABANDONED = datetime.timedelta(hours=2)  # after which nobody is waiting for the next


class Side(NamedTuple):
    """One team in a line."""

    name: str
    where: str  # its game and frame
    total: int | None
    points: str


class MatchSummary(NamedTuple):
    """One match in a line or two."""

    match: Match
    lane: int
    lanes: str
    status: str
    sides: list[Side]
    warnings: list[str]
    last_ball: datetime.datetime | None  # while balls are still owed
    is_settled: bool  # every score is in

    @property
    def attention(self) -> list[str]:
        """Whatever needs the desk."""
        quiet = timezone.now() - self.last_ball if self.last_ball else datetime.timedelta()
        if QUIET < quiet < ABANDONED:
            return [*self.warnings, f"No ball for {quiet.seconds // 60} minutes"]
        return self.warnings


def sheet_topics(match: Match) -> list[str]:
    """What its sheet depends on."""
    names = [topics.match_topic(match.pk)]
    if match.night:
        names.append(topics.league_topic(match.night.league_id))
    return names


def watched(found: Iterable[Match]) -> dict[int, list[str]]:
    """Each match's topics, by its id."""
    return {match.pk: sheet_topics(match) for match in found}


def summaries(found: Iterable[Match]) -> list[MatchSummary]:
    """In the order of the lanes."""
    topics_of = watched(found)
    versions = topics.versions(name for names in topics_of.values() for name in names)
    seen = [_summary(pk, today(), tuple(versions[name] for name in names)) for pk, names in topics_of.items()]
    return sorted(seen, key=lambda each: (each.lane, each.match.pk))


@lru_cache(maxsize=512)
def _summary(match_id: int, day: datetime.date, versions: tuple[str, ...]) -> MatchSummary:
    """The day and the topics' versions are only the cache's key: one ball then costs the desk one match, not all."""
    view = MatchView(Lineups(match_numbered(match_id)))
    sides = [_side(team) for team in view.teams]
    touched = [team.state.touched for team in view.teams if team.cursor and team.state.echo]
    lane, last_ball = view.lineups.lane, max(touched, default=None)
    warnings, is_settled = _warnings(view), view.result.is_bowled
    return MatchSummary(view.match, lane, view.lanes, view.status, sides, warnings, last_ball, is_settled)


def _side(team: TeamView) -> Side:
    game = team.latest
    points = plain(team.result.record.won) if team.match.league else ""
    if not game.started:
        return Side(team.name, "", None, points)
    where = f"Game {game.number}"
    if game.has_balls and not game.so_far.over:
        where += f", frame {game.so_far.frame}"
    return Side(team.name, where, game.so_far.total, points)


def _warnings(view: MatchView) -> list[str]:
    if not view.league:
        return []
    if view.match.final:
        return [f"A score did not get in: {each.game}" for each in what_came_late(view.lineups)]
    warnings = [warning for team in view.teams for warning in _lineup_warnings(team)]
    warnings += [f"Two versions of {game}" for game in disputed_games(view.lineups)]
    if view.can_pair_up:
        warnings.append("Absentees on both teams: line up those present")
    if view.result.is_bowled and not view.lineups.unnamed_teams():
        warnings.append("Ready to make final")
    return warnings


def _lineup_warnings(team: TeamView) -> list[str]:
    view, warnings = team.match, []
    short = [game.number for game in team.games if game.result.forfeited]
    if short and not view.match.forfeited_by_id:
        warnings.append(f"{team.name}: no legal lineup in {numbered('game', short)}")
    has_vacancy = any(box.series.entry is None and box.series.fact.position for box in team.latest.boxes)
    if has_vacancy and not view.started:
        warnings.append(f"{team.name} has a vacant place")
    return warnings
