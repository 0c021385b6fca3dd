"""What follows a write, in the same transaction: sheets get new versions, caches expire and screens are told."""

from collections.abc import Iterable

from django.utils import timezone

from league.models import Change, Entry, League, Match, Sheet, Topic
from league.models.leagues import new_stamp
from league.queries import topics
from league.queries.history.changes import ids_in, makes_league
from league.services import bulk
from league.services.log import Log


def publish(log: Log) -> None:
    if log.entry.kind == Change.Kind.MONEY:
        return  # money moves no result, and no screen shows it
    if _is_only_pot_money(log.entry):
        announce([topics.pots_topic(log.entry.league_id or 0)])
        return
    if log.entry.rows and not log.by_keys:
        _renew_sheets(log.sides)
        log.topics |= _topics_of_edit(log)
    log.topics |= _expire_seasons(log)
    announce(log.topics)


def _is_only_pot_money(entry: Change) -> bool:
    """Entries and payouts show only at the desk. The public sees a night's pots from the moment that they close."""
    return entry.kind == Change.Kind.POTS and not ids_in(entry.rows, "potdraw")


def _renew_sheets(sides: set[tuple[int, int]]) -> None:
    """Tell the entry screens that these sheets have been written on by someone else."""
    existing = set(Match.objects.filter(pk__in={match_id for match_id, _ in sides}).values_list("pk", flat=True))
    first = {"version": 1, "touched": timezone.now()}
    rows = [{"match_id": match_id, "side": side} | first for match_id, side in sorted(sides) if match_id in existing]
    bulk.insert_or_update(Sheet, rows, unique="match_id, side", update="version = league_sheet.version + 1, echo = ''")


def _topics_of_edit(log: Log) -> set[str]:
    """The topics of any write but an entry screen's balls."""
    league = log.entry.league
    names = {topics.match_topic(match_id) for match_id, _ in log.sides}
    names.add(topics.EDITS)
    if any(row["model"] != "game" for row in log.entry.rows):
        names.add(topics.HOUSE)
    if league:
        names.add(topics.league_topic(league.pk))
    if league and makes_league(log.entry):
        # A new league's rows are not logged, and a match with no version is read again for every season.
        made = Match.objects.filter(night__league=league).values_list("pk", flat=True)
        names.update(map(topics.match_topic, made))
    return names


def _expire_seasons(log: Log) -> set[str]:
    """Renew the stamp of each league whose results or people may have changed. Returns those leagues' topics."""
    league = log.entry.league
    names = set()
    if league and log.moves_results:
        renew_stamp(league, log.finished if log.by_keys else None)
        names.add(topics.season_topic(league.pk))
    if league is None:
        for touched in _leagues_touched(log):
            renew_stamp(touched, None if log.people else set())
            names |= {topics.league_topic(touched.pk), topics.season_topic(touched.pk)}
    return names


def _leagues_touched(log: Log) -> Iterable[League]:
    """For a change that is no one league's: every league shows the centre's settings and notices."""
    if any(row["model"] in ("centre", "notice") for row in log.entry.rows):
        return League.objects.order_by("pk")
    return League.objects.filter(entries__bowler__in=log.people).distinct().order_by("pk")


def renew_stamp(league: League, only: set[Entry] | None = None) -> None:
    """Expire all that is cached for a league and for its bowlers, or for `only` those whose averages can have moved."""
    league.stamp = new_stamp()
    League.objects.filter(pk=league.pk).update(stamp=league.stamp)
    entries = league.entries.all()
    if only is not None:
        entries = entries.filter(pk__in=[entry.pk for entry in only])
        for entry in only:
            entry.stamp = league.stamp
    entries.update(stamp=league.stamp)


def announce(names: Iterable[str]) -> None:
    """Give these topics new versions, which the screens that watch them will notice."""
    # Sorted, so that two writers on PostgreSQL take the rows' locks in the same order.
    rows = [{"name": name, "version": new_stamp()} for name in sorted(names)]
    bulk.insert_or_update(Topic, rows, unique="name", update="version = excluded.version")
