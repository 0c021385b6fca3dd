"""Putting a change back, as a new change."""

from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Count, Model

from league.models import Change, Game, Match, Series
from league.queries.access import Actor
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_run, snapshot

_LATER = "Undo the later change first."


def undo(actor: Actor, entry: Change, why: str = "") -> None:
    """Restore every row to "before", provided that each still equals "after"."""
    must_run(actor, entry.league)
    kind = Change.Kind.CORRECTION if entry.kind == Change.Kind.ENTRY else entry.kind
    match = Match.objects.filter(pk=entry.match_id or 0).first()
    with change(actor, entry.league, f"Undid: {entry.what}", why, kind=kind, match=match) as log:
        if not can_undo(entry):
            raise Refused("Making a league cannot be undone. Hide or delete the league instead.")
        if entry.undone_by.filter(undone_by=None).exists():
            raise Refused("That change has already been undone.")
        log.entry.undoes = entry
        teams = _teams_of_series(entry)
        try:
            with transaction.atomic():
                for row in reversed(entry.rows):
                    _restore(log, row)
        except IntegrityError:
            raise Refused(f"Something else has taken its place since. {_LATER}") from None
        if any(teams.get(series, team) != team for series, team in _teams_of_series(entry).items()):
            raise Refused(f"One of those matches has been bowled since. {_LATER}")
        _refuse_shared_games(log)


def can_undo(entry: Change) -> bool:
    return not any(row["model"] == "league" and row["before"] is None for row in entry.rows)


def _restore(log: Log, row: dict[str, Any]) -> None:
    model: type[Model] = apps.get_model("league", row["model"])
    current = model._default_manager.filter(pk=row["id"]).first()
    before, after = row["before"], row["after"]
    # A side's first score also opens its lineup, which has to stay for any scores entered since.
    if "opens" in row and (current is None or _has_scores(*row["opens"])):
        return
    if current is None and after is not None:
        raise Refused(f"That {model._meta.verbose_name} has been removed since. {_LATER}")
    if current is not None and (after is None or any(snapshot(current)[name] != after[name] for name in after)):
        raise Refused(f"{current} was changed again since. {_LATER}")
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


def _has_scores(match_id: int, side: int) -> bool:
    return Game.objects.filter(series__match=match_id, series__side=side).exclude(kind="vacant").exists()


def _teams_of_series(entry: Change) -> dict[int, int | None]:
    """Whose each series is, in the matches that the change rewrote: putting teams back must not hand scores over."""
    series = Series.objects.filter(match__in={row["id"] for row in entry.rows if row["model"] == "match"})
    return {
        pk: teams[side] for pk, side, *teams in series.values_list("id", "side", "match__odd_team", "match__even_team")
    }


def _refuse_shared_games(log: Log) -> None:
    doubled = (
        Game.objects.filter(series__match__in={match_id for match_id, _ in log.sides}, series__position__isnull=False)
        .values("series__match", "series__side", "series__position", "number")
        .annotate(games=Count("id"))
        .filter(games__gt=1)
    )
    if doubled.exists():
        raise Refused(f"Another bowler has taken that place in the lineup since. {_LATER}")
