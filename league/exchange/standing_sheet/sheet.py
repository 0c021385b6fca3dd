"""All that a standing sheet says, with each row either checked by its own arithmetic or in doubt."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from league.exchange.reading.dates import possible_dates
from league.exchange.standing_sheet.headings import Budget, Headings
from league.exchange.standing_sheet.lines import SheetLine, Word
from league.rules.schedule.planning import Pairing

VACANT = "Vacant"
FEWEST_STAND_INS = 3  # bowlers with no games and one average, before it is taken to be nobody's own
LABELS = {
    "won": "points won",
    "lost": "points lost",
    "unearned": "points unearned",
    "season_won": "points won this year",
    "scratch_pins": "scratch pins",
    "handicap_pins": "pins with handicap",
    "pins": "pins",
    "games": "games",
    "entering_average": "entering average",
    "high_scratch_game": "high game",
    "high_scratch_series": "high series",
    "high_handicap_game": "handicap game",
    "high_handicap_series": "handicap series",
}


@dataclass
class Banner:
    """What the top of the sheet says. Any of it may be missing from a paste."""

    league: str = ""
    week: int | None = None  # the last one bowled, or in some leagues the coming one
    weeks: int | None = None
    date: str = ""  # as printed
    weekday: int | None = None
    start_time: datetime.time | None = None
    first_lane: int | None = None

    def dates(self, nights: Iterable[datetime.date] = ()) -> list[datetime.date]:
        """What its date may mean. Its day of the week, or else the league's, tells 09/08 from 08/09."""
        readings = possible_dates(self.date, []) if self.date else []
        weekdays = {night.weekday() for night in nights} if self.weekday is None else {self.weekday}
        return [date for date in readings if date.weekday() in weekdays] or readings


@dataclass(eq=False)
class SheetRow:
    """A team or a bowler, with its figures as printed."""

    line: SheetLine
    name: str
    team: int | None  # its number; None for a substitute
    words: tuple[Word, ...] = ()  # those that may be its figures
    headings: Headings = field(default_factory=Headings)
    figures: dict[str, Decimal] = field(default_factory=dict)  # an empty cell is left out
    doubt: str = ""  # why someone must look at it before it is saved
    place: int = 1  # in the standings
    lane: int | None = None
    division: str = ""
    is_book_average: bool = False  # whether its average is marked bk
    other_team: int | None = None  # the team printed beside its own, where pasted text does not show which it is on
    namesake: "SheetRow | None" = None  # an earlier row with the same name

    @property
    def is_on_book(self) -> bool:
        """Whether its average is the one that the bowler came with."""
        return self.is_book_average or self.figures.get("average") == self.figures.get("entering_average")


@dataclass
class PrintedWeek:
    """One week's row of lanes, which may be printed in several blocks."""

    line: SheetLine
    week: int | None  # None where the sheet says only "Today" or "Next Week": it is the one after the row above
    date: str = ""  # as printed, if it is
    pairings: dict[int, Pairing] = field(default_factory=dict)  # by odd lane, with team numbers
    is_position_round: bool = False
    is_cut_short: bool = False  # a line of it has more or fewer matches than there are pairs of lanes above it


@dataclass
class StandingSheet:
    """Each part of the reader fills in its own share."""

    name: str  # the file's
    pages_without_text: list[int] = field(default_factory=list)
    banner: Banner = field(default_factory=Banner)
    teams: list[SheetRow] = field(default_factory=list)  # in the order of the standings
    bowlers: list[SheetRow] = field(default_factory=list)  # the members, with vacancies, and then the substitutes
    coming: list[PrintedWeek] = field(default_factory=list)
    points_each: Decimal | None = None  # won, lost and unearned, which most teams have in common
    games_a_night: int | None = None
    says_it_is_split: bool = False  # by BLS's footnote, that the standings go by "points only for the current split"
    budget: Budget = field(default_factory=Budget)

    # What is not used.
    unused_lines: list[SheetLine] = field(default_factory=list)
    unused_sections: list[str] = field(default_factory=list)  # their titles
    unknown_headings: dict[str, None] = field(default_factory=dict)
    unclear_figures: dict[str, None] = field(default_factory=dict)  # the keys of those that could be read in two ways

    @property
    def people(self) -> list[SheetRow]:
        return [row for row in self.bowlers if row.name != VACANT]

    @property
    def in_doubt(self) -> list[SheetRow]:
        return [row for row in self.teams + self.bowlers if row.doubt]

    @property
    def stand_in_average(self) -> Decimal | None:
        """The average that BLS prints, with no bk, for everyone who has neither games nor a book average."""
        unmarked = [row.figures for row in self.people if row.figures.get("average") and not row.is_book_average]
        averages = Counter(figures["average"] for figures in unmarked if figures.get("games") == 0)
        for average, bowlers in averages.most_common(1):
            if bowlers >= FEWEST_STAND_INS and 2 * bowlers > averages.total():
                return average
        return None


def is_given_average(figures: dict[str, Decimal]) -> bool:
    """Whether the printed average is not pins over games, cut or rounded: a book one, or one that the league set."""
    if not figures.get("games") or not figures.get("average"):
        return False
    printed, exact = figures["average"], figures.get("pins", Decimal(0)) / figures["games"]
    last_place = Decimal(1).scaleb(int(printed.as_tuple().exponent))
    return not -last_place / 2 <= exact - printed < last_place
