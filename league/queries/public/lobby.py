"""The lobby screen's slides. Each fills the screen, and can be read from across the room."""

from dataclasses import replace
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

from league.models import League
from league.queries.pots.public import lobby_tables
from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import PlayoffSlide, playoff_slides
from league.queries.public.standings import Position
from league.queries.public.tonight import Tonight
from league.queries.tables import CAVEAT, Column, Movement, Table
from league.rules.season.brief import week_in_brief

ROWS = 12
STANDINGS_KEYS = ("place", "moved", "team", "name", "points", "won", "lost", "bonus", "percentage")
# The week in brief, as lobby.css lays it out: the letters in each column, then in lines, a slide and a row's padding.
BRIEF_TITLE_WIDTH, BRIEF_WIDTH = 18, 56
BRIEF_LINES, BRIEF_GAP = 17, 0.5

Row = dict[str, Any]


class Slide(NamedTuple):
    table: Table
    subtitle: str
    style: str = ""


def league_slides(league: League) -> list[Slide | PlayoffSlide]:
    public = PublicLeague(league)
    return [*_pot_slides(league), *playoff_slides(public), *_standings_slides(public), *_brief_slides(public)]


def _pot_slides(league: League) -> list[Slide]:
    """The leaders of each pot that is being bowled for today."""
    slides = []
    for table, subtitle in lobby_tables(league):
        rows = [{key: _plain(cell) for key, cell in row.items()} for row in table.rows[:ROWS]]
        slides.append(Slide(replace(table, rows=rows), subtitle))
    return slides


def _standings_slides(public: PublicLeague) -> list[Slide]:
    """Each division has its own."""
    position = Position(public)
    when = f"week {position.week}" if position.week else "teams"
    if position.week and public.segments > 1:
        when = f"{public.segment_name(position.segment)} · {when}"
    slides = []
    for division, table in position.division_tables():
        columns = [column for column in table.columns if column.key in STANDINGS_KEYS]
        columns.append(Column("handicap_pins", "Pins" if any(row["handicap_pins"] for row in table.rows) else ""))
        rows = [
            {column.key: _plain(row[column.key]) for column in columns} | {CAVEAT: row[CAVEAT]} for row in table.rows
        ]
        subtitle = f"{division or 'Standings'} · {when}"
        for part in _even_parts(rows):
            slides.append(Slide(Table(public.league.name, columns, part, caveats=position.caveats), subtitle))
    return slides


def _plain(cell: object) -> object:
    """Nobody taps this screen: no links, and no workings."""
    return cell if cell is None or isinstance(cell, Movement) else str(cell)


def _even_parts(rows: list[Row]) -> list[list[Row]]:
    size = ceil(len(rows) / ceil(len(rows) / ROWS)) if rows else 1
    return [rows[at : at + size] for at in range(0, len(rows), size)]


def _brief_slides(public: PublicLeague) -> list[Slide]:
    """For the last night to finish. What will not fit on one slide goes on to another."""
    week = public.calendar.last_finished
    if week is None:
        return []
    brief = week_in_brief(public.season, week)
    parts: list[list[Row]] = []
    room = 0.0
    for each in brief.highlights:
        lines = max(len(wrap(each.title, BRIEF_TITLE_WIDTH)), len(wrap(each.sentence, BRIEF_WIDTH))) + BRIEF_GAP
        if lines > room:
            parts.append([])
            room = BRIEF_LINES
        parts[-1].append({"title": each.title, "sentence": each.sentence})
        room -= lines
    columns = [Column("title", "What", text=True), Column("sentence", "Who", text=True)]
    return [Slide(Table(public.league.name, columns, rows), brief.title, "brief") for rows in parts]


def high_game_slides(tonight: Tonight) -> list[Slide]:
    """The best games, then every other that has earned a mark."""
    table = tonight.high_games()
    rows = [*table.rows[:ROWS], *(row for row in table.rows[ROWS:] if row["mark"])]
    return [
        Slide(replace(table, rows=rows[at : at + ROWS]), "Also tonight" if at else "Scratch")
        for at in range(0, len(rows), ROWS)
    ]
