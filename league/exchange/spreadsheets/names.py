"""Getting each row's bowler and team into a cell of its own, however the table spreads them."""

from collections.abc import Iterable

from league.exchange.questions import Question
from league.exchange.reading.fields import NUMBER_RUN_INTO_NAME, is_no_team, number_and_name, quoted
from league.exchange.reading.rows import FileTable, Row
from league.exchange.spreadsheets.tidying import tidy_rows
from league.rules.name_marks import placeholder, split_mark
from league.rules.names import name_key


def tidy_bowlers(table: FileTable, summed: Iterable[str]) -> None:
    """Leave each row's whole name, and nothing else, under "bowler", and no row that is a footer or a heading."""
    join_names(table)
    for row in table.rows:
        name = row.text("bowler")
        if name and name not in table.known.bowlers_called(name):
            row.cells["bowler"], row.mark = split_mark(name)
    tidy_rows(table, summed)
    if table.known.rules.team_size > 1:
        _apply_team_headings(table)
    part_numbers_from_names(table, "team")


def join_names(table: FileTable) -> None:
    """From the Name, First name and Last name columns. Beside just one of the others, Name may be half a name."""
    for row in table.rows:
        name = row.cells.pop("bowler", "")
        first = row.cells.pop("first_name", "")
        last = row.cells.pop("last_name", "")
        words = name_key(name).split()
        if first and last:
            name = name if " " in name else f"{first} {last}"
        elif not set(name_key(last).split()).issubset(words):
            name = f"{name} {last}"
        elif not set(name_key(first).split()).issubset(words):
            name = f"{first} {name}"
        if name:
            row.cells["bowler"] = name.strip()


def part_numbers_from_names(table: FileTable, *keys: str) -> None:
    """4-Baggers is all name, unless every team in the file starts with a number of its own, as "1-Owls" does."""
    teams = table.known.teams
    texts = {text for row in table.rows for text in row.texts(*keys).values()}
    texts = {text for text in texts if not is_no_team(text) and text.casefold() != "bye"}
    numbers = {int(found[1]) for found in map(NUMBER_RUN_INTO_NAME.fullmatch, texts) if found}
    if len(texts) < 2 or len(numbers) < len(texts) or max(numbers) > max([len(texts) + 1, *teams]):
        return
    if set(map(name_key, texts)) & set(map(name_key, teams.values())):
        return
    for row in table.rows:
        for key, text in row.texts(*keys).items():
            row.cells[key] = NUMBER_RUN_INTO_NAME.sub(r"\1 - \2", text) if text in texts else text


def _apply_team_headings(table: FileTable) -> None:
    """A row with a team's name, or "Subs", in place of a bowler's gives the team of the rows below it."""
    headings = _team_headings(table)
    team = ""
    for row in table.rows:
        if row in headings:
            team = row.text("bowler")
        elif team and "team_name" not in row.cells:
            row.cells.setdefault("team", team)
    table.rows = [row for row in table.rows if row not in headings]


def _team_headings(table: FileTable) -> set[Row]:
    known = table.known
    strangers = [row for row in table.rows if "bowler" in row.cells and not known.bowlers_called(row.text("bowler"))]
    bare = [row for row in strangers if len(row.cells) == 1 and not placeholder(row.text("bowler"))]
    headings = {row for row in bare if is_no_team(row.text("bowler"))}
    if table.has_any("team", "team_name"):
        return headings
    teams = set()
    for row in strangers:
        if known.teams_called(row.text("bowler")) or number_and_name(row.text("bowler"))[0] is not None:
            teams.add(row)
    if len(teams) == len(table.rows):
        return headings  # a list of teams, which a check refuses
    if table.rows[0] not in teams:  # a team's row that has figures is then under its bowlers, not over them
        table.drop(lambda row: row in teams and len(row.cells) > 1)
    headings |= teams

    # Names with no figures, each over a team's worth of rows that have some, may be new teams.
    bare = [row for row in bare if row not in headings]
    if len(bare) < 2 or table.rows[0] is not bare[0] or table.rows[-1] is bare[-1]:
        return headings
    if len(table.rows) - len(bare) < len(bare) * (known.rules.team_size - 0.5):
        return headings
    names = " and ".join(quoted(row.text("bowler")) for row in bare[:2])
    text = f"Rows such as {names} have a name and nothing else. What are they?"
    options = {"teams": "Teams, each over its bowlers", "bowlers": "Bowlers"}
    if table.findings.ask_or_stop(Question("headings:teams", text, options), bare[0].where()) == "teams":
        headings.update(bare)
    return headings
