"""Queries whose SQL is written once. For a match's few rows, Django takes longer to write it than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=Model)


class Prepared(Generic[M]):
    """`rows(value)` is a query of whole rows, which may use `select_related`, with `value` as its only parameter."""

    def __init__(self, rows: Callable[[Any], QuerySet[M]]) -> None:
        self.rows = rows

    @cached_property
    def _plan(self) -> tuple[Any, ...]:
        compiler: Any = self.rows(RawSQL("%s", [None])).query.get_compiler(connection.alias)
        sql, _ = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return compiler, sql, converters, get_related_populators(compiler.klass_info, compiler.select, connection.alias)

    def __call__(self, value: int | str) -> list[M]:
        compiler, sql, converters, related = self._plan
        if isinstance(value, int) and value.bit_length() > 63:  # from an address: SQLite would raise
            return []
        with connection.cursor() as cursor:
            cursor.execute(sql, [value])
            rows = cursor.fetchall()
        model, own, found = compiler.query.model, len(compiler.klass_info["select_fields"]), []
        for row in compiler.apply_converters(rows, converters):
            found.append(model.from_db(connection.alias, (), row[:own]))
            for each in related:
                each.populate(row, found[-1])
        return found
