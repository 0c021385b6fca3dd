"""Figures and tables as HTML. Built in Python: a template loop over every cell takes several times as long."""

import datetime
from collections.abc import Iterable
from decimal import Decimal
from html import escape
from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils.safestring import SafeString, mark_safe

from league.queries.tables import Link, Movement, Table
from league.rules.words import plain

register = template.Library()


@register.filter
def show(cell: Any) -> SafeString:
    """Any cell of a Table. A figure opens to show its working, with no script."""
    if isinstance(cell, Link):
        return mark_safe(f'<a href="{escape(cell.url)}">{escape(cell.text)}</a>')
    if hasattr(type(cell), "working"):
        mark = '<abbr title="provisional">*</abbr>' if cell.provisional else ""
        return mark_safe(
            f'<details class="why" name="why"><summary>{escape(str(cell))}{mark}</summary>'
            f"<p>{escape(cell.working).replace(chr(10), '<br>')}</p></details>"
        )
    if isinstance(cell, SafeString):
        return cell
    if isinstance(cell, Movement):
        way, arrow = ("up", "▲") if cell > 0 else ("down", "▼")
        moved = f'<span class="moved-{way}" role="img" aria-label="{way} {abs(cell)}">{arrow}{abs(cell)}</span>'
        return mark_safe(moved if cell else "")
    if isinstance(cell, datetime.date):
        return mark_safe(f"{cell:%a} {cell.day} {cell:%b}")
    return mark_safe("" if cell is None else plain(cell) if isinstance(cell, Decimal) else escape(str(cell)))


@register.simple_tag
def table(data: Table) -> SafeString:
    if not data.rows:
        return mark_safe(f'<p class="empty">{escape(data.empty)}</p>')
    columns = [(column, ' class="text"' if column.text else "") for column in data.columns if column.label]
    head = "".join(f'<th scope="col"{style}>{escape(column.label)}</th>' for column, style in columns)

    def lines(rows: Iterable[dict[str, Any]]) -> str:
        return "".join(
            "<tr>" + "".join([f"<td{style}>{show(row.get(column.key))}</td>" for column, style in columns]) + "</tr>"
            for row in rows
        )

    foot = f"<tfoot>{lines(data.footer)}</tfoot>" if data.footer else ""
    return mark_safe(
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(data.title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{lines(data.rows)}</tbody>{foot}</table></div>"
    )


@register.filter
def download(data: Table) -> SafeString:
    """The link to a public page's table as CSV."""
    address, label = escape(urlencode({"csv": data.name})), escape(f"{data.title} as CSV")
    link = f'<a class="download" href="?{address}" aria-label="{label}" rel="nofollow" download>CSV</a>'
    return mark_safe(link if data.rows else "")


@register.simple_tag
def card(data: Table, style: str = "", level: int = 2) -> SafeString:
    """A table under its title, with its download."""
    heading = f'<header class="heading"><h{level}>{escape(data.title)}</h{level}>{download(data)}</header>'
    return mark_safe(f'<section class="card {escape(style)}">{heading}{table(data)}</section>')
