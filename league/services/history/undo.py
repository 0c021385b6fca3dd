"""Putting a change back, as a new change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.db.models import Count, Q

from league.models import Change, Game, Match, Place, Series
from league.models.history import LoggedRow
from league.queries.access import Actor
from league.queries.databases import database
from league.queries.desk.lineups import Lineups
from league.queries.history.changes import can_undo, ids_in, makes_league, matches_in, touches_final_match, undone_in
from league.queries.pots.nights import touches_begun_pots
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.services.changes import Log, change, must_run, snapshot
from league.services.desk.editing import reopen_if_owed
from league.services.desk.late_scores import withdraw_notices
from league.services.history.lasting import without_what_lasts
from league.services.history.reverting import UNDO_LATER_FIRST, revert
from league.services.pots.keeping import refuse_broken_pots


def undo(actor: Actor, entry: Change, why: str = "") -> None:
    """Restore every row to "before", provided that each still equals "after"."""
    with undoing(actor, entry, why) as log:
        take_back(log, entry)


@contextmanager
def undoing(actor: Actor, entry: Change, why: str) -> Iterator[Log]:
    """The change in which an earlier one is undone."""
    must_run(actor, entry.league)
    kind = Change.Kind.CORRECTION if entry.kind == Change.Kind.ENTRY else entry.kind
    match = Match.objects.filter(pk=entry.match_id or 0).first()
    with change(actor, entry.league, "", why, kind=kind, match=match) as log:
        must_be_undoable(entry, why)
        _describe(log.entry, entry)
        yield log


def take_back(log: Log, entry: Change) -> None:
    """Put the change's rows back, unless that would clash with anything done since."""
    teams = _teams_of_series(entry)
    try:
        with transaction.atomic(using=database.get()):
            log.record(revert(entry, without_what_lasts(_rows_to_revert(entry))))
    except IntegrityError:
        raise Refused(f"Something else has taken its place since. {UNDO_LATER_FIRST}") from None
    _refuse_scores_handed_over(teams, _teams_of_series(entry))
    _refuse_doubled_lineups(log)
    _refuse_doubled_places(entry)
    _refuse_doubled_matches(entry)
    refuse_broken_pots(entry)
    may_leave_gaps = [row for row in entry.rows if not _swaps_one_score_for_another(row)]
    for match in matches_in(may_leave_gaps).filter(final=True):
        reopen_if_owed(log, Lineups(match))
    withdraw_notices({match_id for match_id, _ in log.sides})


def must_be_undoable(entry: Change, why: str) -> None:
    if makes_league(entry):
        raise Refused("Making a league cannot be undone. Hide or delete the league instead.")
    if not can_undo(entry):
        raise Refused("Making or withdrawing a link cannot be undone. Withdraw it, or make a new one, instead.")
    if not Change.objects.filter(pk=entry.pk, action=entry.action).exists():
        raise Refused("That game has ended since, and is now one line of the history. Undo that, or correct the game.")
    if entry.pk in undone_in(entry.league):
        raise Refused("That change has already been undone.")
    if not why.strip() and touches_final_match(entry):
        raise Refused("That changes a final match, so it needs a reason.")
    if not why.strip() and touches_begun_pots(entry):
        raise Refused("That changes the entries or the draw of pots whose games have begun, so it needs a reason.")


def _describe(new: Change, entry: Change) -> None:
    """Undoing an undo is a redo of the change that began it all, and so on in turn."""
    original, is_redo = entry, False
    while original.undoes:
        original, is_redo = original.undoes, not is_redo
    new.undoes = entry
    new.action = Change.Action.REDO if is_redo else Change.Action.UNDO
    new.what = original.title


def _rows_to_revert(entry: Change) -> list[LoggedRow]:
    """A side's first score also writes down its lineup, which has to stay for anything entered there since."""
    lineups: dict[tuple[int, ...], list[LoggedRow]] = defaultdict(list)
    for row in entry.rows:
        if "opens" in row:
            lineups[tuple(row["opens"])].append(row)
    others = [row for row in entry.rows if "opens" not in row]
    in_use = {sheet for sheet, opened in lineups.items() if _is_in_use(sheet, opened, others)}
    return [row for row in entry.rows if tuple(row.get("opens", ())) not in in_use]


def _is_in_use(sheet: tuple[int, ...], opened: list[LoggedRow], others: list[LoggedRow]) -> bool:
    """Whether the sheet will hold anything but that lineup, once the change's other rows have been put back."""
    match_id, side = sheet
    written = {(row["model"], row["id"]): row["after"] or {} for row in opened}
    sides = {side, *(state["side"] for (model, _), state in written.items() if model == "series")}
    series = Series.objects.filter(match=match_id, side__in=sides)
    games = Game.objects.filter(series__in=series)
    left = {(str(each._meta.model_name), each.pk): snapshot(each) for each in (*series, *games)}
    for row in reversed(others):
        key = (row["model"], row["id"])
        if row["before"] is None:
            left.pop(key, None)
        elif key in left or key in written:
            left[key] = left.get(key, {}) | row["before"]
    return left.keys() != written.keys() or any(not written[key].items() <= left[key].items() for key in written)


def _swaps_one_score_for_another(row: LoggedRow) -> bool:
    before, after = row["before"], row["after"]
    if row["model"] != "game" or not before or not after or before["total"] is None:
        return False
    return all(before[name] == after[name] for name in ("series_id", "number", "kind"))


def _teams_of_series(entry: Change) -> dict[int, int | None]:
    """By series: whose it is, in the matches that the change rewrote."""
    series = Series.objects.filter(match__in=ids_in(entry.rows, "match"))
    rows = series.values_list("id", "side", "match__odd_team", "match__even_team")
    return {pk: teams[side] for pk, side, *teams in rows}


def _refuse_scores_handed_over(before: dict[int, int | None], after: dict[int, int | None]) -> None:
    """Putting a match's teams back must not give one team's scores to another."""
    if any(before[series] != after[series] for series in before.keys() & after.keys()):
        raise Refused(f"One of those matches has been bowled since. {UNDO_LATER_FIRST}")


def _refuse_doubled_lineups(log: Log) -> None:
    """Those who share a position each have a game of it, and no game is held twice."""
    series = Series.objects.filter(match__in={match_id for match_id, _ in log.sides}, position__isnull=False)
    games = Game.objects.filter(series__in=series).values("series__match", "series__side", "series__position", "number")
    doubled_games = games.annotate(rows=Count("id")).filter(rows__gt=1)
    positions = series.values("match", "side", "position")
    holders = positions.annotate(rows=Count("id", distinct=True), idle=Count("id", filter=Q(games=None)))
    doubled = [(each["series__match"], each["series__side"]) for each in doubled_games]
    doubled += [(each["match"], each["side"]) for each in holders.filter(rows__gt=1, idle__gt=0)]
    if doubled:
        match_id, side = min(doubled)
        match = Match.objects.get(pk=match_id)
        where = f"{match}, on lane {match.lane + side}"
        raise Refused(f"A place in the lineup has been filled again since ({where}). {UNDO_LATER_FIRST}")


def _refuse_doubled_places(entry: Change) -> None:
    restored = ids_in(entry.rows, "place")
    if not restored:
        return
    places = list(Place.objects.filter(team__league=entry.league).select_related("entry", "team"))
    for place in places:
        if place.pk not in restored:
            continue
        for other in places:
            if other is not place and _clash(place, other):
                raise Refused(f"The roster has changed since: it now has {other}. {UNDO_LATER_FIRST}")


def _clash(place: Place, other: Place) -> bool:
    """Whether they give one bowler two places, or one position two bowlers, in some week."""
    same_position = place.position is not None and (place.team_id, place.position) == (other.team_id, other.position)
    if not same_position and place.entry_id != other.entry_id:
        return False
    last_week = min(place.last_week or MAX_WEEKS, other.last_week or MAX_WEEKS)
    return max(place.first_week, other.first_week) <= last_week


def _refuse_doubled_matches(entry: Change) -> None:
    nights = Match.objects.filter(pk__in=ids_in(entry.rows, "match")).values("night")
    rows = Match.objects.filter(night__in=nights).values_list("night__week", "odd_team__number", "even_team__number")
    appearances = Counter((week, team) for week, *teams in rows for team in teams if team)
    for (week, team), times in appearances.items():
        if times > 1:
            raise Refused(f"Team {team} has been given another match in week {week} since. {UNDO_LATER_FIRST}")
