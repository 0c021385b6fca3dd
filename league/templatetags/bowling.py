"""Figures and tables as HTML. Built in Python: a template loop over every cell takes several times as long."""

import datetime
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from league.queries.tables import CAVEAT, Column, Link, Movement, StruckOut, Table
from league.rules.words import plain, short_date

register = template.Library()


@register.filter
def show(cell: Any) -> SafeString:
    """Any cell of a Table."""
    return mark_safe(_html(cell))


def _html(cell: Any) -> str:
    if cell is None:
        return ""
    if isinstance(cell, Link):
        return f'<a href="{escape(cell.url)}">{escape(cell.text)}</a>'
    if hasattr(type(cell), "working"):
        return _figure(cell)
    if isinstance(cell, SafeString):
        return cell
    if isinstance(cell, Movement):
        return _movement(cell)
    if isinstance(cell, datetime.date):
        return short_date(cell, year=False)
    return plain(cell) if isinstance(cell, Decimal) else escape(str(cell))


def _figure(figure: Any) -> str:
    """It opens to show its working, with no script."""
    mark = '<abbr title="provisional">*</abbr>' if figure.provisional else ""
    working = escape(figure.working).replace("\n", "<br>")
    shown = escape(str(figure))
    if isinstance(figure, StruckOut):
        shown = f'<s>{shown}</s><span class="unseen"> (does not count)</span>'
    return f'<details class="why" name="why"><summary>{shown}{mark}</summary><p>{working}</p></details>'


def _movement(places: Movement) -> str:
    if places == 0:
        return ""
    way, arrow = ("up", "▲") if places > 0 else ("down", "▼")
    return f'<span class="moved-{way}" role="img" aria-label="{way} {abs(places)}">{arrow}{abs(places)}</span>'


@register.simple_tag
def caveats(waiting_for: Sequence[str]) -> SafeString:
    """What figures still wait for. A table shows its own, so this is for a figure that stands alone."""
    return mark_safe(render_to_string("caveats.html", {"caveats": waiting_for}) if waiting_for else "")


@register.simple_tag
def table(data: Table) -> SafeString:
    if not data.rows:
        return mark_safe(f'{caveats(data.caveats)}<p class="empty">{escape(data.empty)}</p>')
    columns = [column for column in data.columns if column.label]
    head = "".join(map(_heading, columns))
    foot = f"<tfoot>{_rows(data.footer, columns)}</tfoot>" if data.footer else ""
    return mark_safe(
        f'{caveats(data.caveats)}<div class="scroll" tabindex="0" role="group" aria-label="{escape(data.title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{_rows(data.rows, columns)}</tbody>{foot}</table></div>"
    )


def _heading(column: Column) -> str:
    return f'<th scope="col" data-column="{escape(column.key)}"{_classes(column)}>{escape(column.label)}</th>'


def _rows(rows: Iterable[dict[str, Any]], columns: list[Column]) -> str:
    openings = {column.key: f"<td{_classes(column)}>" for column in columns}
    name_key = next((column.key for column in columns if column.text), columns[0].key)
    lines = []
    for row in rows:
        cells = {key: _html(row.get(key)) for key in openings}
        if row.get(CAVEAT):
            cells[name_key] += f' <small class="caveat">{escape(row[CAVEAT])}</small>'
        line = "".join(f"{openings[key]}{cell}</td>" for key, cell in cells.items())
        lines.append(f"<tr>{line}</tr>")
    return "".join(lines)


def _classes(column: Column) -> str:
    names = [name for name, applies in (("text", column.text), ("minor", column.minor)) if applies]
    return f' class="{" ".join(names)}"' if names else ""


@register.filter
def download(data: Table) -> SafeString:
    """The link to a public page's table as CSV."""
    address, label = escape(urlencode({"csv": data.name})), escape(f"{data.title} as CSV")
    link = f'<a class="download" href="?{address}" aria-label="{label}" rel="nofollow" download>CSV</a>'
    return mark_safe(link if data.rows else "")


@register.simple_tag
def card(data: Table, style: str = "", level: int = 2) -> SafeString:
    """A table under its title."""
    heading = f'<header class="heading"><h{level}>{escape(data.title)}</h{level}></header>'
    return mark_safe(f'<section class="card {escape(style)}">{heading}{table(data)}</section>')
