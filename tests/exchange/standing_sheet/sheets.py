"""Invented standing sheets, with any columns, as text or as a PDF."""

import datetime
import io
import random
from dataclasses import dataclass, field
from decimal import Decimal

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from league.exchange.reading.sources import File
from league.exchange.standing_sheet.reader import read_sheet
from league.exchange.standing_sheet.source import sheet_text
from league.rules.schedule.draw import draw

TEAM_NAMES = [
    "Pin Pals",
    "Route 66",
    "3 Amigos",
    "Lane Rangers",
    "Team 5",
    "Guys & Dolls!",
    "4-Baggers",
    "The 300 Club",
]
FIRST = ["Ana", "Ben", "Chloé", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo"]
LAST = ["Muñoz", "O'Neal", "Rao", "Lowell-Hart", "Okafor", "Voss", "Reed Jr.", "van Dyke"]

# Each column's upper and lower heading.
TEAM_COLUMNS = {
    "percent": ("%", "Won"),
    "won": ("Points", "Won"),
    "lost": ("Points", "Lost"),
    "unearned": ("UnEarned", "Points"),
    "games_won": ("Games", "Won"),
    "season_won": ("Year-To-Date", "WON"),
    "season_lost": ("", "LOST"),
    "average": ("Team", "Avg"),
    "handicap": ("", "HDCP"),
    "handicap_pins": ("Pins +", "HDCP"),
    "scratch_pins": ("Scratch", "Pins"),
    "high_handicap_game": ("HDCP", "Game"),
    "high_handicap_series": ("HDCP", "Sers"),
    "high_scratch_game": ("High", "Game"),
    "high_scratch_series": ("High", "Sers"),
}
BOWLER_COLUMNS = {
    "average": ("", "Avg"),
    "handicap": ("", "HDCP"),
    "pins": ("", "Pins"),
    "games": ("", "Gms"),
    "to_raise": ("To Raise", "Avg +1"),
    "to_drop": ("To Drop", "Avg -1"),
    "high_scratch_game": ("High", "Game"),
    "high_scratch_series": ("High", "Sers"),
    "high_handicap_game": ("HDCP", "Game"),
    "high_handicap_series": ("HDCP", "Sers"),
    "game1": ("", "-1-"),
    "game2": ("", "-2-"),
    "game3": ("", "-3-"),
    "total": ("", "Total"),
    "handicap_total": ("HDCP", "Total"),
    "entering_average": ("Book", "Avg"),
}
USUAL_TEAM_COLUMNS = [key for key in TEAM_COLUMNS if key in ("won", "lost") or "pins" in key or "high" in key]
USUAL_BOWLER_COLUMNS = [key for key in BOWLER_COLUMNS if not key.startswith(("to_", "entering"))]


@dataclass
class Sheet:
    """A season is bowled at random, from a seed. `teams` and `bowlers` hold its true figures."""

    seed: int = 1
    team_count: int = 4
    team_size: int = 3
    week: int = 5
    weeks: int = 10
    date: datetime.date = datetime.date(2026, 10, 6)
    base: int = 220
    percent: int = 90
    points: int = 4
    first_lane: int = 1
    divisions: tuple = ()
    lane_weeks: int = 0  # how many coming weeks have their lanes printed
    team_columns: list = field(default_factory=lambda: USUAL_TEAM_COLUMNS)
    bowler_columns: list = field(default_factory=lambda: USUAL_BOWLER_COLUMNS)
    with_ids: bool = False

    def __post_init__(self):
        self.random = random.Random(self.seed)
        self.bowlers = []
        self.teams = [self._team(number) for number in range(1, self.team_count + 1)]
        self.bowlers.append(self._bowler("Sam Vale", None, nights=1, last_week="none"))
        self.bowlers.append(self._bowler("Uma Hart", None, nights=0, last_week="none"))

    def _team(self, number):
        members = [
            self._bowler(
                f"{first} {LAST[number - 1]}", number, self.week, self.random.choice(["games", "games", "absent"])
            )
            for first in FIRST[: self.team_size]
        ]
        self.bowlers += members
        on_offer = self.points * self.week
        unearned = self.random.choice([0, 0, 1, 2]) if "unearned" in self.team_columns else 0
        won = Decimal(self.random.randint(0, 2 * (on_offer - unearned))) / 2
        games = [sum(scores) for scores in zip(*(each["scores"] for each in members), strict=True)]
        handicap = sum(each["handicap"] for each in members)
        return {
            "name": TEAM_NAMES[number - 1],
            "team": number,
            "division": self.divisions[(number - 1) % len(self.divisions)] if self.divisions else "",
            "won": won,
            "lost": on_offer - won - unearned,
            "unearned": unearned or None,
            "percent": f"{100 * won / on_offer:.1f}",
            "games_won": int(won * 3 / 4),
            "season_won": won,
            "season_lost": on_offer - won - unearned,
            "average": sum(each["average"] for each in members),
            "handicap": handicap,
            "scratch_pins": sum(games),
            "handicap_pins": sum(games) + handicap * len(games),
            **_highs(games, handicap),
        }

    def _bowler(self, name, team, nights, last_week):
        skill = self.random.randint(110, 205)
        scores = [skill + self.random.randint(-35, 35) for _ in range(3 * nights)]
        average = sum(scores) // len(scores) if scores else skill
        handicap = max((self.base - average) * self.percent // 100, 0)
        games = {"games": scores[-3:], "absent": [average - 10] * 3, "none": []}[last_week]
        return {
            "name": name,
            "team": team,
            "scores": scores,
            "average": average if scores else f"bk{skill}",
            "entering_average": self.random.choice([None, skill + 3]) if scores else skill,
            "handicap": handicap,
            "pins": sum(scores),
            "games": len(scores),
            "to_raise": (average + 1) * (len(scores) + 3) - sum(scores) if scores else None,
            "to_drop": average * (len(scores) + 3) - sum(scores) - 1 if scores else None,
            **{f"game{n}": f"a{pins}" if last_week == "absent" else pins for n, pins in enumerate(games, 1)},
            "total": sum(games),
            "handicap_total": sum(games) + handicap * len(games),
            **_highs(scores, handicap),
        }

    def pairings(self, week):
        """Not Scoresheet's own draw: its rounds are taken from the other end."""
        return draw(self.team_count, self.weeks)[-week]

    def pages(self):
        """Each page's lines, and each line's cells. The rosters run on to a second page."""
        lanes = f"Lanes {self.first_lane} - {self.first_lane + self.team_count - 1}"
        first = [[f"{self.date:%A} 06:30 pm", "Invented Lanes", lanes], *self._standings(), *self._lanes()]
        first += [["Season High Scores"], ["Scratch Game", "279 Ana Muñoz", "266 Ben Rao"], ["Team Rosters"]]
        first += self._bowler_headings() + self._roster(1)
        second = self._bowler_headings()
        for number in range(2, self.team_count + 1):
            second += self._roster(number)
        second += [["Temporary Substitutes"], *self._bowler_headings(), *self._bowler_rows(None)]
        return [
            [
                [f"{self.date:%m/%d/%Y}", f"Week {self.week} of {self.weeks}", "Invented Mixed", f"Page {number}"],
                *lines,
                ["BLS-2026/AS licensed to Invented Lanes"],
            ]
            for number, lines in enumerate([first, second], 1)
        ]

    def _standings(self):
        upper, lower = zip(*(TEAM_COLUMNS[key] for key in self.team_columns), strict=True)
        lines = [["Team Standings"], ["", *upper], ["Place # Team Name", *lower]]
        for division in self.divisions or [""]:
            lines.append([division])
            teams = sorted((team for team in self.teams if team["division"] == division), key=lambda team: -team["won"])
            for place, team in enumerate(teams, 1):
                lines.append([f"{place} {team['team']} {team['name']}", *_cells(team, self.team_columns)])
        return lines

    def _lanes(self):
        if not self.lane_weeks:
            return []
        odd_lanes = range(self.first_lane, self.first_lane + self.team_count, 2)
        lines = [["Lane Assignments"], ["", *(f"{lane}-{lane + 1}" for lane in odd_lanes)]]
        for week in range(self.week + 1, self.week + 1 + self.lane_weeks):
            date = self.date + datetime.timedelta(weeks=week - self.week)
            bye = self.team_count + 1
            pairs = [f"{odd or bye}-{even or bye:2}" for odd, even in self.pairings(week)]
            lines.append([f"Wk{week:02} {date:%m/%d}", *pairs])
        return lines

    def _bowler_headings(self):
        upper, lower = zip(*(BOWLER_COLUMNS[key] for key in self.bowler_columns), strict=True)
        return [["", *upper], ["ID # Hand Name" if self.with_ids else "Name", *lower]]

    def _roster(self, number):
        return [[f"{number} - {TEAM_NAMES[number - 1]}"], *self._bowler_rows(number)]

    def _bowler_rows(self, team):
        return [
            [f"{number} R {each['name']}" if self.with_ids else each["name"], *_cells(each, self.bowler_columns)]
            for number, each in enumerate(self.bowlers, 1)
            if each["team"] == team
        ]

    def text(self):
        """As it is pasted: with single spaces, so that empty cells vanish."""
        lines = [" ".join(" ".join(cells).split()) for page in self.pages() for cells in page]
        return "\n".join(filter(None, lines))

    def pdf(self):
        return pdf_of(self.pages())


def _highs(games, handicap):
    if not games:
        return {}
    series = max(sum(games[start : start + 3]) for start in range(0, len(games), 3))
    return {
        "high_scratch_game": max(games),
        "high_scratch_series": series,
        "high_handicap_game": max(games) + handicap,
        "high_handicap_series": series + 3 * handicap,
    }


def _cells(row, keys):
    def printed(value):
        if isinstance(value, Decimal):
            return f"{int(value) or ''}½" if value % 1 else str(int(value))
        return "" if value is None else str(value)

    return [printed(row.get(key)) for key in keys]


def pdf_of(pages, password=None):
    """Each cell is placed by itself, and they are drawn column by column, so only their places give the rows."""
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    writer = PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(1008, 792)
        cells = sorted(
            (column, row, cell) for row, line in enumerate(lines) for column, cell in enumerate(line) if cell
        )
        drawn = [_drawn(*each) for each in cells]
        content = DecodedStreamObject()
        content.set_data("\n".join(drawn or ["20 20 500 700 re f"]).encode())
        page.replace_contents(content)
        fonts = DictionaryObject(
            {NameObject("/F1"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})}
        )
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def _drawn(column, row, cell):
    left = 110 + 52 * column if column else 20
    return f"BT /F1 7 Tf {left} {770 - 11 * row} Td <{cell.encode('cp1252').hex()}> Tj ET"


def read(content):
    return read_sheet(sheet_text(File("sheet.txt", content.encode() if isinstance(content, str) else content)))


# A small sheet, written out.
TEAMS = """Team Standings
Points Points Pins + Team
Place # Team Name Won Lost HDCP Avg HDCP
1 2 Owls 13 7 6240 332 0
2 1 Pals 11 9 6201 315 0
3 4 Frames 9 11 6150 305 24
4 3 Jays 7 13 6090 295 18
Lane Assignments
1-2 3-4
Today 1- 3 2- 4
"""
ROSTERS = """Team Rosters
Name Avg Pins Gms
1 - Pals
Ana Rao 150 2250 15
Ivo Marsh 165 2475 15
2 - Owls
Dev Lee 172 2580 15
Bea Stone 160 2400 15
3 - Jays
Cy Lund 140 2100 15
Di Park 155 2325 15
4 - Frames
Ed Voss 147 2205 15
Fi Wren 158 2370 15
"""


def doubles(week=5, text=TEAMS + ROSTERS):
    return f"10/06/2026 Week {week} of 10 Doubles Page 1\nTuesday 7:00 pm Lanes 1 - 4\n{text}"
