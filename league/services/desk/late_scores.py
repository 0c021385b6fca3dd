"""Scores that come late and change matches that are already final: the clerk is warned, and the secretary told."""

from collections.abc import Collection, Sequence

from league.models import LateScores, League, Match
from league.queries.access import Actor
from league.queries.desk.dating import matches_after, warning_about
from league.queries.desk.earlier_games import history, result_of
from league.queries.desk.lineups import Lineups, match_numbered, matches
from league.rules.facts import Pins
from league.rules.match.averages import Averages
from league.rules.match.matches import MatchResult, score_match
from league.rules.refusal import NeedsConfirmation
from league.services.changes import Log, locked, must_run


def follow_up(log: Log, lineups: Lineups, before: Sequence[Pins], *, sure: bool) -> None:
    """A match's pins were `before`. Refresh the later sheets that use them, and tell the secretary of any final one.

    Unless `sure`, a change to a final match is asked about instead.
    """
    later = _later_matches(lineups, before)
    for match in later:
        log.touch(match)
    moved = _moved(lineups, before, later)
    if moved and not sure:
        raise NeedsConfirmation(warning_about(moved), button="Save, and tell the secretary")
    if moved:
        tell_secretary(log.entry.who, lineups.match, moved)


def final_matches_moved(lineups: Lineups, before: Sequence[Pins]) -> dict[Match, str]:
    """The final matches whose averages have moved since this match's pins were `before`, with the score that each had.

    Those that the secretary has already been told about for this match are left out.
    """
    return _moved(lineups, before, _later_matches(lineups, before))


def _later_matches(lineups: Lineups, before: Sequence[Pins]) -> list[Match]:
    changed = set(before).symmetric_difference(lineups.fact().pins)
    if lineups.league is None or not changed:
        return []
    earliest = min(each.when for each in changed)
    return list(matches_after(lineups, {each.entry_id for each in changed}, earliest))


def _moved(lineups: Lineups, before: Sequence[Pins], others: list[Match]) -> dict[Match, str]:
    later = [match for match in others if match.final]
    if not later:
        return {}
    now = lineups.fact().pins
    told = LateScores.objects.filter(match=lineups.match).values_list("points_before", flat=True).first() or {}
    moved = {}
    for match in later:
        if str(match.pk) not in told:
            was, is_now = _scored_both_ways(Lineups(match), before, now)
            if _averages_used(was) != _averages_used(is_now):
                moved[match] = was.score
    return moved


def _scored_both_ways(final: Lineups, before: Sequence[Pins], now: Sequence[Pins]) -> list[MatchResult]:
    entries, bowled_games = history(final.entries, final.season_rules)
    return [
        score_match(Averages(final.rules, entries, each, final.week, final.roster_week), final.fact())
        for each in (bowled_games.swapping(now, before), bowled_games)
    ]


def _averages_used(match: MatchResult) -> list[tuple[int, int | None]]:
    return [(slot.average.value, slot.score) for side in match.sides for game in side.games for slot in game.slots]


def tell_secretary(who: str, match: Match, moved: dict[Match, str]) -> None:
    notice, _ = LateScores.objects.get_or_create(match=match, defaults={"who": who})
    notice.points_before |= {str(each.pk): score for each, score in moved.items()}
    notice.save()


def withdraw_notices(match_ids: Collection[int]) -> None:
    """After an undo in those matches, drop each notice whose scores are gone, or whose points are all back."""
    for notice in LateScores.objects.filter(match__in=match_ids):
        finals = matches().filter(pk__in=notice.points_before)
        is_back = all(result_of(Lineups(final)).score == notice.points_before[str(final.pk)] for final in finals)
        if is_back or not Lineups(match_numbered(notice.match_id)).fact().pins:
            notice.delete()


def dismiss(actor: Actor, league: League, notice_id: int) -> None:
    """The secretary has seen it."""
    must_run(actor, league)
    with locked(league):
        LateScores.objects.filter(pk=notice_id, match__night__league=league).delete()
