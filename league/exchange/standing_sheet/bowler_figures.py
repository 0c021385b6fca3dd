"""A bowler's figures on a standing sheet, and the arithmetic that checks what was read."""

from functools import cache

from league.exchange.standing_sheet.cells import Holds, RowReading, best_readings, readings, take_figures
from league.exchange.standing_sheet.headings import LAST_WEEK_GAME, UNKNOWN, UNUSED, Budget, Columns, Headings, layouts
from league.exchange.standing_sheet.lines import Word
from league.exchange.standing_sheet.sheet import SheetRow, StandingSheet, is_given_average
from league.exchange.standing_sheet.tables import HIGH_HEADINGS

FARTHEST_FROM_BOOK = 100  # pins between a book average that still stands and the games bowled since
FARTHEST_FROM_GIVEN = 50  # the same for an average that the league has set, which has no mark
NEAR_SCRATCH = 10  # with a handicap this low it may have been negative, and a handicap high below the scratch one

HEADINGS = {
    "average": "avg, real/avg, true/avg, current/avg",
    "handicap": "hdcp",
    "pins": "pins, total/pins, scratch/pins",
    "games": "games, total/games",
    "entering_average": "book/avg, entering/avg, ent/avg, enter/avg, book",
    **HIGH_HEADINGS,
    LAST_WEEK_GAME: "-1-",
    "total": "total, scratch/total",
    "handicap_total": "hdcp/total",
    "points_won": "points/won, match/points, points",
    "points_lost": "points/lost",
    UNUSED: "to raise/avg +1, to drop/avg -1, % won, %/won, most/improved, mib, true/avg",
}
_POINTS = Holds(9999, fractions=True, often_empty=True)
_HOLDS = {
    "average": Holds(300, fractions=True, marks="bk|[a-z]"),
    "handicap": Holds(300, -100),
    "pins": Holds(300 * 720),
    "games": Holds(720),
    "entering_average": Holds(300, fractions=True, marks="bk|[a-z]", often_empty=True),
    "high_scratch_game": Holds(300),
    "high_scratch_series": Holds(300 * 12),
    "high_handicap_game": Holds(500, often_empty=True),  # until the bowler has the games to qualify
    "high_handicap_series": Holds(500 * 12, often_empty=True),
    LAST_WEEK_GAME: Holds(300, marks="[a-z]", often_empty=True),
    "total": Holds(300 * 12, marks="[a-z]"),
    "handicap_total": Holds(500 * 12, marks="[a-z]"),
    "points_won": _POINTS,
    "points_lost": _POINTS,
}
_CHECKED = ("average", "pins", "games")
_BOOK_MARKS = ("bk", "b", "e")


def bowler_layouts(headings: Headings, budget: Budget) -> list[Columns]:
    """The likeliest columns. A roster has pins and games, or else an average and neither."""
    found = []
    for columns in layouts(headings, HEADINGS, _CHECKED, budget):
        keys = {column.key for column in columns}
        if keys >= {"pins", "games"} or ("average" in keys and keys.isdisjoint({"pins", "games", UNKNOWN})):
            found.append(columns)
    return found


def read_figures(sheet: StandingSheet, rows: list[SheetRow]) -> None:
    """Give each row under one set of headings its figures, or its doubt."""
    headings, budget = rows[0].headings, sheet.budget
    possible = bowler_layouts(headings, budget)

    @cache  # in pasted text, the many substitutes with no games have the same figures
    def read_row(words: tuple[Word, ...], columns: Columns) -> list[RowReading]:
        keys = {column.key for column in columns}
        found = readings(words, headings, columns, _HOLDS, budget) if words else ()
        sound = [reading for reading in found if _adds_up(reading, keys, headings.is_placed)]
        for reading in sound:
            reading.gaps += is_given_average(reading.values) and not _is_marked_book(reading)
        return sound

    tables = [[read_row(row.words, columns) for row in rows] for columns in possible]
    for row, found in zip(rows, best_readings(tables), strict=True):
        if not found:
            row.doubt = "Its pins, games, average and highs do not agree."
            if headings.is_placed and len(possible) == 1:  # it is still known what is printed
                found = list(readings(row.words, headings, possible[0], _HOLDS, budget))
        take_figures(sheet, row, found, _CHECKED)
        row.is_book_average = any(map(_is_marked_book, found))


def _adds_up(reading: RowReading, keys: set[str], is_placed: bool) -> bool:
    values = reading.values
    if not reading.is_possible or not _last_week_adds_up(reading):
        return False
    if values.get("average", 0) + values.get("handicap", 0) > 300:
        return False
    if "games" not in keys:
        return "average" in values
    if not values.get("games"):
        return _has_not_bowled(reading, is_placed)
    if not 0 < values.get("pins", 0) <= 300 * values["games"] or ("average" in keys and not values.get("average")):
        return False
    return _average_holds(reading) and _highs_hold(reading, is_placed)


def _has_not_bowled(reading: RowReading, is_placed: bool) -> bool:
    """In pasted text it takes a 0 for the games, or a book average, to tell a newcomer from a stray line."""
    values = reading.values
    if any(value for key, value in values.items() if key == "pins" or key.startswith("high_")):
        return False
    if values.get("handicap") and not values.get("average") and "games" not in values:
        return False
    return "games" in values or _is_marked_book(reading) or (is_placed and "average" in values)


def _is_marked_book(reading: RowReading) -> bool:
    return any(figure.mark in _BOOK_MARKS for figure in reading.under("average"))


def _average_holds(reading: RowReading) -> bool:
    values = reading.values
    if not is_given_average(values):
        return True
    printed, exact = values["average"], values["pins"] / values["games"]
    farthest = FARTHEST_FROM_BOOK if _is_marked_book(reading) else FARTHEST_FROM_GIVEN
    return printed / 4 < exact and abs(exact - printed) < farthest


def _highs_hold(reading: RowReading, is_placed: bool) -> bool:
    """Some leagues count handicap highs only once a bowler has qualified, so in a PDF they may be the lower."""
    values = reading.values
    high_game = values.get("high_scratch_game")
    if high_game and high_game * values["games"] < values["pins"]:
        return False
    orders = [("high_scratch_game", "high_scratch_series", "pins"), ("high_handicap_game", "high_handicap_series")]
    if not is_placed and values.get("handicap", NEAR_SCRATCH + 1) > NEAR_SCRATCH:
        orders += [("high_scratch_game", "high_handicap_game"), ("high_scratch_series", "high_handicap_series")]
    return all(reading.in_order(*keys) for keys in orders)


def _last_week_adds_up(reading: RowReading) -> bool:
    """Last week's games are not carried in, but they show which cells are theirs. An absentee's may not be added."""
    games, total = reading.under(LAST_WEEK_GAME), reading.values.get("total")
    if total == 0 and reading.values.get("handicap_total") and not any(game.mark for game in games):
        return False
    if not games or total is None:
        return True
    return sum(game.value for game in games if not game.mark) <= total <= sum(game.value for game in games)
