"""A roster: a row for each bowler, with their team and what they bring with them."""

from collections import Counter
from itertools import product

from league.exchange.reading import fields
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.records import RosterRecord, TeamRecord
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.names import tidy_bowlers
from league.exchange.spreadsheets.spare_columns import ask_about_columns, figures_of, spare_columns, spare_figures
from league.rules.name_marks import Mark
from league.rules.refusal import Refused
from league.rules.settings import MOST_EARLIER_GAMES

_TEAM_KEYS = ("team", "team_name")
_PINS = fields.whole_number(0, 9_999_999)
_GAMES = fields.whole_number(0, 9_999)
_DIVISIONS = {"m": "men", "male": "men", "b": "men", "w": "women", "f": "women", "female": "women", "g": "women"}
_ENTERING = "entering avg,ent avg,enter avg,entering,book avg,book average,book,bk avg,starting average,start avg"
_MEMBER_ID = "usbc,usbc id,usbc no,member no,card no,membership no"
_PINS_SO_FAR = "total pins,tot pins,pinfall,total pinfall,scratch pins,scr pins,# pins"
_GAMES_SO_FAR = "gms,total games,tot games,tot gms,games bowled,games played,# games,# gms,# of games"
_LOWEST, _HIGHEST = 60, 260  # of the averages that people have


def _read_earlier_games(text: str) -> list[int]:
    scores = text.replace(",", " ").split()
    if len(scores) > MOST_EARLIER_GAMES:
        raise Refused(f"A bowler can bring at most {MOST_EARLIER_GAMES} earlier games.")
    return [fields.whole_number(0, 300)(score) or 0 for score in scores]


LAYOUT = Layout(
    "roster",
    [
        *columns.NAMES,
        columns.TEAM,
        columns.TEAM_NAME,
        FileColumn("position", "Position", fields.whole_number(0, 99), "pos no,pos,position no,lineup,order,spot"),
        FileColumn("entering_average", "Entering average", fields.average, _ENTERING),
        FileColumn("division", "Division", fields.text_up_to(40), "div,class"),
        FileColumn("gender", "Gender, as the division", fields.text_up_to(40), "gndr,sex,m/f,m/w"),
        FileColumn("member_id", "Member ID", fields.text_up_to(40), _MEMBER_ID),
        FileColumn("email", "Email", fields.email, "email address"),
        FileColumn("phone", "Phone", fields.text_up_to(40), "phone no,telephone,mobile,cell"),
        FileColumn("awaits_games", "Pins and games still to be carried in", fields.flag, rare=True),
        FileColumn("shares_phone", "Captains may call", fields.flag, rare=True),
        FileColumn("no_email", "Wants no e-mail", fields.flag, rare=True),
        FileColumn("pins", "Pins so far", _PINS, _PINS_SO_FAR),
        FileColumn("games", "Games so far", _GAMES, _GAMES_SO_FAR),
        *columns.HIGH_COLUMNS,
        columns.AVERAGE,
        columns.HANDICAP,
        FileColumn("carry_pins", "Pins carried in", _PINS, rare=True),
        FileColumn("carry_games", "Games carried in", _GAMES, rare=True),
        FileColumn("earlier_games", "Scores from earlier seasons", _read_earlier_games, rare=True),
        columns.FIRST_WEEK,
        FileColumn("uid", "Id from an export", fields.person_id, rare=True),
        FileColumn("person", "Name in other leagues", columns.NAME, rare=True),
    ],
    needs=[["bowler", "last_name", "first_name"]],
    example="Bowler, Team, Position, Entering average",
)
# Columns that set the field of Entry that has their name.
ENTRY_KEYS = ["division", "entering_average", "carry_pins", "carry_games"]
RARE_ENTRY_KEYS = ["earlier_games", "no_email", "shares_phone", "awaits_games"]


def read(table: FileTable) -> list[RosterRecord]:
    tidy_bowlers(table, summed=("pins", "games"))
    candidates = _pins_and_games(table)
    if table.known.rules.team_size > 1 and not any(row.has_any(*_TEAM_KEYS) for row in table.rows):
        candidates["team"] = _could_be_teams(table)
    if not table.has_any("average", "pins", "carry_pins", "carry_games"):
        candidates["entering_average"] = list(spare_figures(table, _LOWEST, _HIGHEST))
    ask_about_columns(table, candidates)
    fill_teams(table)
    return [record_of(row) for row in table.rows]


def record_of(row: Row) -> RosterRecord:
    record = RosterRecord(
        row,
        row.need("bowler") or "",
        is_substitute=row.mark is Mark.SUBSTITUTE,
        position=row.get("position") or None,
        first_week=row.get("first_week"),
        values=row.values(*ENTRY_KEYS, *RARE_ENTRY_KEYS),
        so_far=columns.highs_in(row),
        stated=row.texts("pins", "games", "average", "handicap"),
        contact=row.values("member_id", "email", "phone"),
        uid=row.get("uid"),
        person=row.get("person") or "",
    )
    if row.has_any(*_TEAM_KEYS):
        record.team = TeamRecord(row, row.get("team") or "", row.get("team_name") or "")
    for key, figure in row.values("pins", "games").items():
        record.so_far[f"carry_{key}"] = figure
    if "gender" in row.cells:
        gender = (row.get("gender") or "").casefold()
        record.defaults["division"] = _DIVISIONS.get(gender, gender)

    # Other programs print 0 for none, so 0 is an average only under the heading that an export writes.
    if record.values.get("entering_average") == 0 and row.heading("entering_average") != "entering_average":
        del record.values["entering_average"]
    if fields.is_book_average(row.text("average")):
        record.defaults["entering_average"] = row.get("average") or None
    elif not (row.table.has_any("entering_average") or record.so_far.get("carry_games")):
        record.only_average = row.get("average") or None
    return record


def fill_teams(table: FileTable) -> None:
    """Where each team is named once, it holds for the rows below. Then rows with no bowler go."""
    times_named = Counter(tuple(row.texts(*_TEAM_KEYS).items()) for row in table.rows if row.has_any(*_TEAM_KEYS))
    is_grouped = set(times_named.values()) == {1} and any(map(table.is_grouped, _TEAM_KEYS))
    if is_grouped and table.known.rules.team_size > 1:
        _fill_teams_down(table)

    # A row that only heads its team, or is an empty position in it, has lost nothing.
    listed = [row for row in table.rows if row.cells.keys() - {*_TEAM_KEYS, "position"}]
    teams = {text for row in listed for text in row.texts(*_TEAM_KEYS).values()}
    for row in table.rows:
        if row.cells.keys() <= {*_TEAM_KEYS, "position"} and teams.isdisjoint(row.texts(*_TEAM_KEYS).values()):
            row.leave_out("has no bowler")
    table.rows = listed


def _fill_teams_down(table: FileTable) -> None:
    """A gap after a full team ends it. In a file that gives positions, a row without one is a substitute's."""
    gives_positions = table.has_any("uid") or any("position" in row.cells for row in table.rows)
    team: dict[str, str] = {}
    members = 0
    for row in table.rows:
        if row.has_any(*_TEAM_KEYS):
            team, members = row.texts(*_TEAM_KEYS), 0
        elif row.after_gap and members >= table.known.rules.team_size:
            team = {}
        elif "position" in row.cells or not gives_positions:
            row.cells |= team
        if "bowler" in row.cells:
            members += 1


def _could_be_teams(table: FileTable) -> list[int]:
    """The spare columns that name the league's teams, or else put the rows in groups of a team's size."""
    size = table.known.rules.team_size
    known, grouped = [], []
    for index in spare_columns(table):
        groups = Counter(filter(None, (row.text_at(index) for row in table.rows)))
        if len(groups) < 2 or len(groups) == len(table.rows):
            continue
        rows_covered = len(table.rows) if table.rows[0].text_at(index) else groups.total()  # it may name each team once
        if all(table.known.teams_called(text) and fields.number_in(text) is None for text in groups):
            known.append(index)
        elif max(groups.values()) <= 2 * size and rows_covered >= len(groups) * size:
            grouped.append(index)
    return known or grouped


def _pins_and_games(table: FileTable) -> dict[str, list[int]]:
    """The columns that, as pins and games, give most rows' averages, or in a file with none, likely ones."""
    figures = {"pins": spare_figures(table, 0, 9_999_999), "games": spare_figures(table, 0, 999)}
    for key in figures.keys() & table.header.found.keys():
        figures[key] = {table.header.found[key]: figures_of(table, key, thousands=True)}
    averages = figures_of(table, "average")
    candidates: dict[str, list[int]] = {"pins": [], "games": []}
    for pins_at, games_at in product(figures["pins"], figures["games"]):
        fits = []
        for pins, games, average in zip(figures["pins"][pins_at], figures["games"][games_at], averages, strict=True):
            if pins and games:
                is_near = abs(pins / games - average) < 1 if average else _LOWEST <= pins / games <= _HIGHEST
                fits.append(is_near and not games % 1)
        if sum(fits) > 0.8 * len(fits) and max(filter(None, figures["games"][games_at])) > 2:
            candidates["pins"].append(pins_at)
            candidates["games"].append(games_at)
    return candidates
