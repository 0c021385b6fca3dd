"""The tables that hold a league, worked out from the models.

A model belongs to a league if its foreign keys lead to one. Drafts, deleting a league and merging two bowlers all go
by this, so a new model needs nothing but an ordinary foreign key.
"""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model, QuerySet

from league.models import Change, League


@cache
def parents_first() -> list[type[Model]]:
    """Every model, each after those that it refers to."""
    order: TopologicalSorter[type[Model]] = TopologicalSorter()
    for model in apps.get_app_config("league").get_models():
        order.add(model, *(key.related_model for key in _foreign_keys(model)))
    return list(order.static_order())


@cache
def league_tables() -> list[type[Model]]:
    """League and every model under it, in that order. The history is not one of them."""
    return [model for model in parents_first() if model is not Change and path_to_league(model) is not None]


@cache
def path_to_league(model: type[Model]) -> tuple[str, ...] | None:
    """The foreign keys to follow, such as ("night", "league") for a match. None if none leads there.

    A key that every row has is preferred to one that may be empty.
    """
    if model is League:
        return ()
    for key in sorted(_foreign_keys(model), key=lambda key: key.null):
        rest = path_to_league(key.related_model)
        if rest is not None:
            return (key.name, *rest)
    return None


def rows_of(model: type[Model], league_id: int) -> QuerySet[Any]:
    """One league's rows of that table."""
    path = path_to_league(model)
    assert path is not None
    return model._default_manager.filter(**{"__".join([*path, "pk"]): league_id})


def references_to(row: Model) -> list[tuple[Model, str]]:
    """Each row of a league that refers to this one, with the name of its field. Children come before their parents."""
    found = []
    for model in reversed(league_tables()):
        for key in _foreign_keys(model):
            if key.related_model is type(row):
                referring = model._default_manager.filter(**{key.name: row}).order_by("pk")
                found += [(each, key.name) for each in referring]
    return found


def _foreign_keys(model: type[Model]) -> list[Any]:
    """Those to other models."""
    keys = [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]
    return [key for key in keys if key.related_model is not model]
