"""A roster: a row for each bowler, with their team and what they bring with them."""

import re
from collections import Counter

from league.exchange.identify.teams import teams_called, teams_left_over
from league.exchange.job import ImportJob
from league.exchange.reading import fields
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.rows import FileTable, Row
from league.exchange.reading.sources import File
from league.exchange.records import BowlerRecord, TeamRecord
from league.exchange.spreadsheets import columns, roster_figures
from league.exchange.spreadsheets.tidying import SUBSTITUTES, means_substitute, open_table, stands_for, tidy_names
from league.models.people import CONTACT_DETAILS
from league.rules.name_marks import Mark
from league.rules.refusal import Refused

_TEAM_KEYS = ("team", "team_name")
_SPARES = re.compile(r"spares?", re.IGNORECASE)  # in Canada, substitutes; anywhere, a good name for a team
_PINS = fields.whole_number(0, 9_999_999)
_GAMES = fields.whole_number(0, 9_999)
_DIVISIONS = {"m": "men", "male": "men", "b": "men", "w": "women", "f": "women", "female": "women", "g": "women"}
_ENTERING = "entering avg,ent avg,enter avg,entering,book avg,book average,book,bk avg,starting average,start avg"
MOST_EARLIER_GAMES = 300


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
        FileColumn(
            "member_id", "Member ID", fields.text_up_to(40), "usbc,usbc id,usbc no,member no,card no,membership no"
        ),
        FileColumn("email", "Email", fields.email, "email address"),
        FileColumn("phone", "Phone", fields.text_up_to(40), "phone no,telephone,mobile,cell"),
        FileColumn("awaits_games", "Pins and games still to be carried in", fields.flag, rare=True),
        FileColumn("shares_phone", "Captains may call", fields.flag, rare=True),
        FileColumn("no_email", "Wants no e-mail", fields.flag, rare=True),
        FileColumn(
            "pins", "Pins so far", _PINS, "total pins,tot pins,pinfall,total pinfall,scratch pins,scr pins,# pins"
        ),
        FileColumn(
            "games",
            "Games so far",
            _GAMES,
            "gms,total games,tot games,tot gms,games bowled,games played,# games,# gms,# of games",
        ),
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
ENTRY_KEYS = [
    "division",
    "entering_average",
    "carry_pins",
    "carry_games",
    "earlier_games",
    "no_email",
    "shares_phone",
    "awaits_games",
]


def read(job: ImportJob, file: File, week: int) -> list[BowlerRecord]:
    """`week` is the one from which the roster holds."""
    table = open_table(job, file, LAYOUT)
    roster_figures.find_teams(job, table)
    tidy_names(job, table, summed=("pins", "games"))
    fill_teams(job, table)
    roster_figures.find_figures(table)
    roster_figures.check_averages(job, table, week)
    spares_team = _team_called_spares(job, table)
    records = []
    for row in table.rows:
        record = record_of(row)
        record.is_vacancy = stands_for(job, row) is not None
        if _is_substitute(job, row, spares_team):
            record.team, record.position, record.is_substitute = None, None, True
        records.append(record)
    return records


def record_of(row: Row) -> BowlerRecord:
    record = BowlerRecord(
        row,
        row.need("bowler") or "",
        position=row.get("position") or None,
        first_week=row.get("first_week"),
        values=row.values(*ENTRY_KEYS),
        so_far=columns.highs_in(row),
        stated=row.texts("pins", "games", "average", "handicap"),
        contact=row.values(*CONTACT_DETAILS),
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
    elif not row.table.has_any("entering_average") and (row.can_read("average") or "games" not in row.cells):
        record.only_average = row.get("average") or None
    return record


def fill_teams(job: ImportJob, table: FileTable) -> None:
    """Where each team is named once, it holds for the rows below. Then rows with no bowler go."""
    times_named = Counter(tuple(row.texts(*_TEAM_KEYS).items()) for row in table.rows if row.has_any(*_TEAM_KEYS))
    is_grouped = set(times_named.values()) == {1} and any(map(table.is_grouped, _TEAM_KEYS))
    if is_grouped and job.rules.team_size > 1:
        _fill_teams_down(table, job.rules.team_size)

    # A row that only heads its team, or is an empty position in it, has lost nothing.
    listed = [row for row in table.rows if row.cells.keys() - {*_TEAM_KEYS, "position"}]
    teams = {text for row in listed for text in row.texts(*_TEAM_KEYS).values()}
    for row in table.rows:
        if row.cells.keys() <= {*_TEAM_KEYS, "position"} and teams.isdisjoint(row.texts(*_TEAM_KEYS).values()):
            row.leave_out("has no bowler")
    table.rows = listed


def _fill_teams_down(table: FileTable, team_size: int) -> None:
    """A gap after a full team ends it. In a file that gives positions, a row without one is a substitute's."""
    gives_positions = table.has_any("uid") or any("position" in row.cells for row in table.rows)
    team: dict[str, str] = {}
    members = 0
    for row in table.rows:
        if row.has_any(*_TEAM_KEYS):
            team, members = row.texts(*_TEAM_KEYS), 0
        elif row.after_gap and members >= team_size:
            team = {}
        elif "position" in row.cells or not gives_positions:
            row.cells |= team
        if "bowler" in row.cells:
            members += 1


def _is_substitute(job: ImportJob, row: Row, spares_team: str) -> bool:
    """By a mark beside the name, a word in place of the team, or a team such as 99, Substitutes."""
    team = row.text("team") or row.text("team_name")
    if row.mark is Mark.SUBSTITUTE or (means_substitute(job, team) and team.casefold() != spares_team):
        return True
    name = row.text("team_name")
    is_word = bool(SUBSTITUTES.fullmatch(name)) and not _SPARES.fullmatch(name)
    return is_word and not teams_called(job, name) and not teams_called(job, team)


def _team_called_spares(job: ImportJob, table: FileTable) -> str:
    """That word, if it is a team's name here. It can be only if the league has room for one more team."""
    sizes = Counter(row.text("team") or row.text("team_name") for row in table.rows)
    word = next((text for text in sizes if _SPARES.fullmatch(text) and means_substitute(job, text)), "")
    if not word or sizes[word] < job.rules.team_size:
        return ""
    room = teams_left_over(job, [text for text in sizes if text and not means_substitute(job, text)])
    if room == 0 and job.teams:
        return ""
    if room > 0 and word != list(sizes)[-1]:  # substitutes are usually listed last
        return word.casefold()
    options = [Option("team", "A team"), Option("subs", "Substitutes", remember=True)]
    question = Question(f"team:{word}", f"Is “{word}” a team, or the substitutes?", options)
    return word.casefold() if job.findings.settle(question, table.name) == "team" else ""
