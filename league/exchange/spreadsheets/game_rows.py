"""A table with a row for each game, as most scorers can export."""

import datetime
import re
from dataclasses import replace

from league.exchange.findings import Findings
from league.exchange.questions import Question
from league.exchange.reading.dates import read_dates
from league.exchange.reading.fields import flag, is_nothing, number_in, quoted, read_game_cell, whole_number
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.reader import best_header
from league.exchange.reading.rows import FileTable, Row
from league.exchange.reading.sources import File
from league.exchange.records import GameRecord
from league.exchange.spreadsheets import columns, series_rows
from league.exchange.spreadsheets.names import join_names
from league.exchange.spreadsheets.tidying import drop_footers
from league.rules.entry.balls import Balls, play
from league.rules.facts import AWAY, DAY_STARTS, Kind
from league.rules.name_marks import placeholder
from league.rules.refusal import Refused
from league.rules.settings import MAX_LANE
from scoring import ScoringError

_read_lane = whole_number(1, MAX_LANE, "lanes?|ln|#")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::[\d.]+)? ?([ap])?", re.IGNORECASE)
_MOST_WITH_HANDICAP = 600
_FRAMES = 10
_SCRATCH = "scratch,scratch score,scratch total,scratch pins,scr"
_TOTALS = "total,game total"
_WITH_HANDICAP = "score hdcp,total hdcp,pins hdcp"
_ONLY_WITH_HANDICAP = f"hdcp score,handicap score,hdcp total,handicap total,{_WITH_HANDICAP},{_TOTALS}"


def _lane_or_pair(text: str) -> int | None:
    """Of a pair, such as 3-4, the odd lane. The names then say which team is which."""
    return _read_lane(re.sub(r"(?<=\d) ?[-–/&] ?\d+$", "", text))


def _score(text: str) -> int | Kind | None:
    """A total, or a word for an absentee or a vacancy."""
    if is_nothing(text):
        return None
    if number_in(text) is not None:
        return whole_number(0, _MOST_WITH_HANDICAP)(text)
    try:
        game = read_game_cell(text, "traditional").game
    except Refused:
        game = None
    if game and game.kind in AWAY:
        return game.kind
    if game and game.counts:
        return game.total
    raise Refused(f"{quoted(text)} is not a score. Give a total, a for absent or v for vacant.")


LAYOUT = Layout(
    "games",
    [
        columns.WEEK,
        FileColumn("date", "Date", str, f"{columns.DATE.aliases},date time,start date time,start date,start time"),
        FileColumn("lane", "Lane", _lane_or_pair, "lane no,lane num,ln,lanes,pair"),
        FileColumn("team", "Team", columns.NAME, "team name,team,team no,tm"),
        FileColumn("position", "Position", whole_number(1, 99), "pos,pos no,player position,bowler position,order"),
        *columns.NAMES,
        FileColumn("game", "Game number", whole_number(1, 999, "game|gm|g|#"), "game no,game num,gm no,game,gm"),
        FileColumn("score", "Score", _score, f"{_SCRATCH},score,game score,pins,pinfall,{_TOTALS},{_WITH_HANDICAP}"),
        FileColumn("handicap", "Handicap (a check)", whole_number(-300, 300), columns.HANDICAP.aliases, check=True),
        FileColumn("with_handicap", "Score with handicap (a check)", str, _ONLY_WITH_HANDICAP, check=True),
        FileColumn("balls", "Balls, such as X 7/ 9-", str, "marks,frames,rolls,line score"),
        FileColumn("away", "Blind or vacant", str, "blind,is blind,absent,status,type,bowler type,player type"),
        FileColumn("session", "Session or league", columns.NAME, "squad,event,league,league name"),
    ],
    needs=[["bowler", "last_name", "first_name"], ["game"], ["score"]],
    example="Lane, Bowler, Game, Score",
)


def has_row_for_each_game(file: File, findings: Findings) -> bool:
    """Whether it is this kind of table, and not one with a row for each series."""
    told = {key for question, key in findings.given.items() if question.startswith("heading:")}
    if told & (LAYOUT.by_key.keys() - series_rows.LAYOUT.by_key.keys()):
        return True
    if told & (series_rows.LAYOUT.by_key.keys() - LAYOUT.by_key.keys()):
        return False
    if LAYOUT.missing(best_header(file, LAYOUT, findings).found):
        return False
    as_series = best_header(file, series_rows.LAYOUT, findings).found
    has_ten_frames = "game10" in as_series and "game11" not in as_series
    return bool(series_rows.LAYOUT.missing(as_series)) or has_ten_frames


def read(table: FileTable) -> list[GameRecord]:
    join_names(table)
    drop_footers(table)
    table.drop(_is_no_game)
    table.fill_down("week", "lane", "team", "position", "bowler", "session", "game")
    table.fill_down("date", within="week")
    days = read_dates(table, "date")
    games = [_game(row, days.get(row)) for row in table.rows]
    table.findings.refuse_if_any()
    if _is_scratch(table):
        return games

    options = {"scratch": "No, it is scratch"}
    if any(game.handicap for game in games):
        options["handicap"] = "Yes: take the handicap off"
    heading = table.heading("score")
    text = f"Does the column {quoted(heading)} have the handicap in it?"
    question = Question(f"scratch:{heading}", text, options, remember=options)
    answer = table.findings.ask_or_leave_out(question, table.name)
    table.findings.refuse_if_any()
    if answer == "handicap":
        return [replace(game, total=game.total and max(game.total - game.handicap, 0)) for game in games]
    return games if answer else []


def _is_no_game(row: Row) -> bool:
    """Whether the row is a title or a sum, rather than a game, which may lack its number."""
    if re.search(r"\d", row.text("game")):
        return False
    score = number_in(row.text("score"), thousands=True)
    is_a_sum = re.match(r"(?i)(team |grand )?(total|series|average|avg)\b", row.text("game") or row.text("bowler"))
    return score is None or score > 300 or bool(is_a_sum)


def _game(row: Row, day: datetime.date | None) -> GameRecord:
    if not row.text("bowler"):
        row.refuse("bowler", "The bowler is missing. For a vacancy, write Vacant.")
    score, frames = row.get("score"), _frames_bowled(row)
    return GameRecord(
        name=row.text("bowler")[:100],
        number=row.need("game") or 0,
        total=None if isinstance(score, Kind) or 0 < frames < _FRAMES else score,
        is_over=frames >= _FRAMES,
        balls=_balls(row),
        handicap=row.get("handicap") or 0,
        away=score if isinstance(score, Kind) else _away(row),
        lane=row.get("lane"),
        position=row.get("position"),
        team=row.get("team") or "",
        week=row.get("week"),
        day=day - datetime.timedelta(days=1) if day and _is_after_midnight(row.text("date")) else day,
        session=row.get("session") or "",
    )


def _away(row: Row) -> Kind | None:
    """A scorer gives a blind a score, and may say so only in another column: with a word, or a Yes under Blind."""
    text = row.text("away")
    if not text or is_nothing(text):
        return None
    heading = placeholder(row.table.heading("away").casefold().removeprefix("is"))
    if placeholder(text) or heading is None:
        return placeholder(text)
    try:
        return heading if flag(text) else None
    except Refused as refusal:
        row.refuse("away", str(refusal))
        return None


def _frames_bowled(row: Row) -> int:
    """0 unless a column counts them."""
    is_count = "frame" in row.heading("balls").casefold()
    return int(number_in(row.text("balls")) or 0) if is_count else 0


def _balls(row: Row) -> Balls:
    """A column called Frames may only count them."""
    text = row.text("balls")
    if not text or is_nothing(text) or number_in(text) is not None:
        return ()
    errors = []
    for scoring in ("traditional", "current-frame", "no-tap-9", "no-tap-8"):  # the week's own is not known yet
        try:
            return play(text, scoring).balls
        except ScoringError as error:
            errors.append(error)
    row.refuse("balls", f"{errors[0]}.")
    return ()


def _is_after_midnight(text: str) -> bool:
    """Whether a date's time belongs to the night before. Midnight itself is how a spreadsheet writes no time."""
    found = _TIME.search(text)
    if not found:
        return False
    hours, half = int(found[1]), (found[3] or "").lower()
    if half:
        hours = hours % 12 + (12 if half == "p" else 0)
    return datetime.timedelta() < datetime.timedelta(hours=hours, minutes=int(found[2])) < DAY_STARTS


def _is_scratch(table: FileTable) -> bool:
    """Whether the scores' heading or the table's arithmetic shows that they have no handicap in them."""
    heading = table.heading("score")
    if re.search(r"(?i)\bscr", heading):
        return True
    handicapped = [row for row in table.rows if row.get("handicap") and isinstance(row.get("score"), int)]
    if not handicapped:
        return not re.search(r"(?i)h(andi|d)?ca?p", heading)
    return all(number_in(row.text("with_handicap")) == row.get("score") + row.get("handicap") for row in handicapped)
