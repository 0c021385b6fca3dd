"""Leagues in the test database. Each goes through the importer once, and later tests get a copy of its rows."""

from copy import deepcopy

from league.exchange.folders import import_files
from league.models import Bowler, Change, Entry, League, Topic
from league.models.leagues import new_stamp
from league.queries import centre
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.league_tables import league_tables

_rows = {}  # by a league's files, the day and the center's settings: each table's rows


def imported(files):
    """The league that a folder of those files makes."""
    if any(model.objects.exists() for model in (League, Bowler, Change, Topic)):
        return import_files(COMMAND_LINE, files)  # the copy's ids may be taken
    key = (tuple(files.items()), today(), centre.current())
    if key not in _rows:
        league = import_files(COMMAND_LINE, files)
        _rows[key] = {model: list(model.objects.all()) for model in (Bowler, *league_tables(), Change, Topic)}
        return league
    for model, rows in _rows[key].items():
        model.objects.bulk_create(deepcopy(rows))

    # With the first copy's stamps, this one would be given what was cached for that.
    stamp = new_stamp()
    League.objects.update(stamp=stamp)
    Entry.objects.update(stamp=stamp)
    Topic.objects.update(version=stamp)
    return League.objects.get()
