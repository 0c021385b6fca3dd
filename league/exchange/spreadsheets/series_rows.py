"""Scores: a row for each bowler's series."""

from league.exchange.findings import About
from league.exchange.reading.dates import read_dates
from league.exchange.reading.fields import number_in, quoted, series_gap, whole_number
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.records import SeriesRecord
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.names import tidy_bowlers
from league.exchange.spreadsheets.spare_columns import ask_about_columns, spare_figures
from league.rules.facts import Kind
from league.rules.name_marks import Mark, placeholder
from league.rules.refusal import Refused
from league.rules.words import count, ordinal

PACER = "pacer"
GAMES = {f"game{number}": number for number in range(1, 13)}  # each game's number, by its column's key

_read_place = whole_number(1, 10)


def _read_position(text: str) -> int | str | None:
    return PACER if text.lower() == PACER else _read_place(text)


def _read_turns(text: str) -> list[int | None]:
    turns = [_read_place(word) for word in text.split()]
    if None in turns or len(turns) > len(GAMES):
        raise Refused(f"{quoted(text)} is not a place in the order for each game, such as 1 1 2.")
    return turns


def _game_column(key: str, n: int) -> FileColumn:
    return FileColumn(key, f"Game {n}", str, f"gm{n},g{n},game no{n},{ordinal(n)} game,score {n},{ordinal(n)},{n}")


_SERIES_HEADINGS = "scratch series,scratch ser,ss,ser,scratch,total,pins"
LAYOUT = Layout(
    "scores",
    [
        columns.WEEK,
        columns.DATE,
        columns.TEAM,
        columns.TEAM_NAME,
        FileColumn("position", "Position", _read_position, "pos no,pos"),
        *columns.NAMES,
        *(_game_column(key, number) for key, number in GAMES.items()),
        columns.AVERAGE,
        columns.HANDICAP,
        FileColumn("series", "Series (a check)", str, _SERIES_HEADINGS, check=True),
        FileColumn("average_override", "Average override", whole_number(0, 300)),
        FileColumn("handicap_override", "Handicap override", whole_number(-300, 300)),
        FileColumn("guest", "Pacer from outside the league", columns.NAME, rare=True),
        FileColumn("absentee", "Member replaced by this substitute", columns.NAME),
        FileColumn("turns", "Place in the order, game by game", _read_turns, rare=True),
        FileColumn("sitting", "Sitting on its day", whole_number(0, 999), rare=True),
        FileColumn("postponed_from", "First game left for the make-up", whole_number(1, 12), rare=True),
        FileColumn("finished_by", "Substitute who finished a game", columns.NAME, rare=True),
    ],
    needs=[["bowler", "last_name", "first_name"], list(GAMES)],
    example="Week, Team, Bowler, Game 1, Game 2, Game 3",
)
# Columns that set the field of Series that has their name.
SERIES_KEYS = ["average_override", "handicap_override", "turns", "sitting", "postponed_from", "finished_by"]


def read(table: FileTable, week: int | None) -> list[SeriesRecord]:
    """`week` is for the rows that give none. Rows of any other week are left out."""
    tidy_bowlers(table, summed=GAMES)
    fill_down(table)
    gaps = [series_gap(row.text("series"), games_in(row)) for row in table.rows]
    checked = [gap for gap in gaps if gap is not None]
    most_add_up = sum(gap == 0 for gap in checked) > len(checked) / 2
    if not most_add_up:
        games = list(GAMES)[: table.known.rules.games_per_night]
        ask_about_columns(table, dict.fromkeys(games, spare_figures(table, 30, 300)))

    idle = {row for row in table.rows if not games_in(row) and placeholder(row.text("bowler")) is not Kind.VACANT}
    named = [row for row in table.rows if row in idle and "bowler" in row.cells]
    if named:
        names = ", ".join(row.text("bowler") for row in named[:10]) + ("…" if len(named) > 10 else ".")
        advice = "For an absentee, write “a” in each game."
        named[0].note(About.LEFT_OUT, f"{count(len(named), 'row')} with no scores: {names} {advice}")
    table.rows = [row for row in table.rows if row not in idle]

    others = {row for row in table.rows if week and row.get("week") not in (week, None)}
    if others and len(others) == len(table.rows):
        raise Refused(f"{table.name} has no scores for week {week}.")
    if others:
        table.findings.note(About.LEFT_OUT, f"{table.name}: {count(len(others), 'row')} of weeks other than {week}.")
    table.rows = [row for row in table.rows if row not in others]
    return records_of(table, week)


def fill_down(table: FileTable) -> None:
    """Give each row its week and its team, and drop the teams' totals."""
    table.fill_down("week", "team", "team_name")
    if not table.has_any("week"):  # beside a week, a date is only for the rows that were bowled on another day
        table.fill_down("date")
    table.drop(lambda row: "bowler" not in row.cells and any((number_in(row.text(key)) or 0) > 300 for key in GAMES))


def games_in(row: Row) -> dict[int, str]:
    """By number. A dash is no game."""
    return {GAMES[key]: text for key, text in row.cells.items() if key in GAMES and text.strip("-–—")}


def records_of(table: FileTable, week: int | None) -> list[SeriesRecord]:
    """For the rows whose bowler, week and date can be read."""
    dates = read_dates(table, "date")
    records = []
    for row in table.rows:
        if not (week or row.has_any("week", "date")):
            row.need("week" if table.has_any("week") else "date")
            continue
        is_readable = all(row.need(key) for key in row.texts("week", "bowler"))
        if not is_readable or ("date" in row.cells and row not in dates):
            continue
        position = row.get("position")
        is_pacer = position == PACER or row.mark is Mark.PACER
        record = SeriesRecord(
            row,
            row.text("bowler"),
            games_in(row),
            week=row.get("week") or week,
            date=dates.get(row),
            team=row.text("team") or row.text("team_name"),
            is_team_implied=not row.filled_down.isdisjoint({"team", "team_name"}),
            position=None if is_pacer else position,
            is_pacer=is_pacer,
            is_absent=row.mark is Mark.ABSENT,
            guest=row.get("guest") or "",
            absentee=row.get("absentee") or "",
            values=row.values(*SERIES_KEYS),
            stated=row.texts("average", "handicap", "series"),
        )
        records.append(record)
    return records
