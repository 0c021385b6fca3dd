"""Figures and tables as HTML. Built in Python: a template loop over every cell takes several times as long."""

import datetime
from decimal import Decimal
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from league.queries.tables import Link, Table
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
    if isinstance(cell, datetime.date):
        return mark_safe(f"{cell:%a} {cell.day} {cell:%b}")
    return mark_safe("" if cell is None else plain(cell) if isinstance(cell, Decimal) else escape(str(cell)))


@register.simple_tag
def table(data: Table) -> SafeString:
    if not data.rows:
        return mark_safe(f'<p class="empty">{escape(data.empty)}</p>')
    columns = [(column, ' class="text"' if column.text else "") for column in data.columns if column.label]
    head = "".join(f'<th scope="col"{style}>{escape(column.label)}</th>' for column, style in columns)
    body = "".join(
        "<tr>" + "".join([f"<td{style}>{show(row.get(column.key))}</td>" for column, style in columns]) + "</tr>"
        for row in data.rows
    )
    return mark_safe(
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(data.title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
