"""Putting a change back, as a new change."""

from collections import Counter
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Count, Model, Q

from league.models import Change, Game, League, Match, Place, Series
from league.queries.access import Actor
from league.queries.changes import LoggedRow, can_undo, ids_of, touches_final_match, undone_in
from league.queries.lineups import Lineups, matches
from league.queries.planning import has_begun
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS, SETTINGS, Rules
from league.services.changes import Log, change, must_run, snapshot
from league.services.editing import reopen_if_owed
from league.services.rulings import LOCKED

_LATER = "Undo the later change first."


def undo(actor: Actor, entry: Change, why: str = "") -> None:
    """Restore every row to "before", provided that each still equals "after"."""
    must_run(actor, entry.league)
    kind = Change.Kind.CORRECTION if entry.kind == Change.Kind.ENTRY else entry.kind
    match = Match.objects.filter(pk=entry.match_id or 0).first()
    with change(actor, entry.league, _name(entry), why, kind=kind, match=match) as log:
        if not can_undo(entry):
            raise Refused("Making a league cannot be undone. Hide or delete the league instead.")
        if entry.pk in undone_in(entry.league):
            raise Refused("That change has already been undone.")
        if not why.strip() and touches_final_match(entry):
            raise Refused("That changes a final match, so it needs a reason.")
        log.entry.undoes = entry
        teams = _teams_of_series(entry)
        try:
            with transaction.atomic():
                _restore_all(log, entry.rows)
        except IntegrityError:
            raise Refused(f"Something else has taken its place since. {_LATER}") from None
        if any(teams.get(series, team) != team for series, team in _teams_of_series(entry).items()):
            raise Refused(f"One of those matches has been bowled since. {_LATER}")
        _refuse_doubled_lineups(log)
        _refuse_doubled_places(entry)
        _refuse_doubled_matches(entry)
        for each in matches().filter(pk__in={*ids_of(entry, "match"), *(pk for pk, _ in log.sides)}, final=True):
            reopen_if_owed(log, Lineups(each))


def _name(entry: Change) -> str:
    if entry.undoes_id is None:
        return f"Undid: {entry.what}"
    verb, _, what = entry.what.partition(": ")
    return f"{'Redid' if verb == 'Undid' else 'Undid'}: {what}"


def _restore_all(log: Log, rows: list[LoggedRow]) -> None:
    # A side's first score also opens its lineup, which has to stay for anything entered there since.
    stays: dict[tuple[int, int], bool] = {}
    for row in reversed(rows):
        if "opens" in row:
            match_id, side = row["opens"]
            if (match_id, side) not in stays:
                opened = [each for each in rows if each.get("opens") == row["opens"]]
                stays[match_id, side] = _in_use(match_id, side, opened)
            if stays[match_id, side]:
                continue
        _restore(log, row)


def _in_use(match_id: int, side: int, opened: list[LoggedRow]) -> bool:
    sides = {side, *(row["after"]["side"] for row in opened if row["model"] == "series")}
    series = Series.objects.filter(match=match_id, side__in=sides)
    now = {
        (each._meta.model_name, each.pk): snapshot(each) for each in (*series, *Game.objects.filter(series__in=series))
    }
    return now != {(row["model"], row["id"]): row["after"] for row in opened}


def _restore(log: Log, row: LoggedRow) -> None:
    model: type[Model] = apps.get_model("league", row["model"])
    current = model._default_manager.filter(pk=row["id"]).first()
    before, after = row["before"], row["after"]
    if isinstance(current, League) and "settings" in after:
        before = before | {"settings": _earlier_rules(current, before["settings"], after["settings"])}
        after = after | {"settings": current.settings}
    if current is None and after is not None:
        raise Refused(f"That {model._meta.verbose_name} has been removed since. {_LATER}")
    if current is not None and (after is None or not after.items() <= snapshot(current).items()):
        raise Refused(f"This was changed again since: {current}. {_undo_first(log.entry.undoes, row)}")
    if before is None:
        assert current
        log.delete(current)
        return
    restored = current or model(pk=row["id"])
    for field in model._meta.concrete_fields:
        if field.attname in before:
            value, parent = before[field.attname], field.related_model
            if value and isinstance(parent, type) and not parent._default_manager.filter(pk=value).exists():
                raise Refused(f"Its {field.verbose_name} has been removed since. {_LATER}")
            setattr(restored, field.attname, field.to_python(value))
    log.save(restored)


def _undo_first(entry: Change | None, row: LoggedRow) -> str:
    """Names the latest change to that row. Other matches' balls are too many to look through."""
    assert entry
    later = Change.objects.filter(~Q(kind=Change.Kind.ENTRY) | Q(match=entry.match_id), league=entry.league)
    for each in later.filter(pk__gt=entry.pk).iterator():
        if row["id"] in ids_of(each, row["model"]):
            return f"Undo the later change first: “{each.what}”, by {each.who}."
    return _LATER


def _earlier_rules(league: League, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """The rules share one column, but each is a thing of its own: one changed since stays as it is."""
    settings = dict(league.settings)
    for name, setting in SETTINGS.items():
        if before.get(setting.key) != after.get(setting.key):
            if settings.get(setting.key) != after.get(setting.key):
                raise Refused(f"This was changed again since: {setting.label.lower()}. {_LATER}")
            if name in LOCKED and has_begun(league):
                raise Refused(f"Games have been bowled since, so {setting.label.lower()} cannot change.")
            settings[setting.key] = before.get(setting.key)
    return Rules.read(settings).write()


def _teams_of_series(entry: Change) -> dict[int, int | None]:
    """Whose each series is, in the matches that the change rewrote: putting teams back must not hand scores over."""
    series = Series.objects.filter(match__in=ids_of(entry, "match"))
    return {
        pk: teams[side] for pk, side, *teams in series.values_list("id", "side", "match__odd_team", "match__even_team")
    }


def _refuse_doubled_lineups(log: Log) -> None:
    series = Series.objects.filter(match__in={match_id for match_id, _ in log.sides}, position__isnull=False)
    places = series.values("match", "side", "position")
    games = Game.objects.filter(series__in=series).values("series__match", "series__side", "series__position", "number")
    if (
        games.annotate(rows=Count("id")).filter(rows__gt=1).exists()
        # Those who share a position each have a game of it.
        or places.annotate(rows=Count("id", distinct=True), idle=Count("id", filter=Q(games=None)))
        .filter(rows__gt=1, idle__gt=0)
        .exists()
    ):
        raise Refused(f"That place in the lineup has been filled again since. {_LATER}")


def _refuse_doubled_places(entry: Change) -> None:
    if not (restored := ids_of(entry, "place")):
        return
    places = Place.objects.filter(team__league=entry.league).select_related("entry", "team")
    for place in (each for each in places if each.pk in restored):
        for other in places:
            same = other.entry_id == place.entry_id or (
                place.position and (other.team_id, other.position) == (place.team_id, place.position)
            )
            ends = min(place.last_week or MAX_WEEKS, other.last_week or MAX_WEEKS)
            if same and other != place and max(place.first_week, other.first_week) <= ends:
                raise Refused(f"The roster has changed since: it now has {other}. {_LATER}")


def _refuse_doubled_matches(entry: Change) -> None:
    nights = Match.objects.filter(pk__in=ids_of(entry, "match")).values("night")
    rows = Match.objects.filter(night__in=nights).values_list("night__week", "odd_team__number", "even_team__number")
    for (week, team), times in Counter((week, team) for week, *teams in rows for team in teams if team).items():
        if times > 1:
            raise Refused(f"Team {team} has been given another match in week {week} since. {_LATER}")
