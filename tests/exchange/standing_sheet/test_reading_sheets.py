import datetime
import random
import re
from decimal import Decimal

import pytest

from league.exchange.reading import limited
from league.exchange.standing_sheet import headings, source
from league.exchange.standing_sheet.sheet import LABELS
from league.rules.refusal import Refused
from tests.exchange.standing_sheet.sheets import Sheet, pdf_of, read

BANNER = "10/06/2026 Week 5 of 10 Invented Mixed Page 1\n"
TEAM_GROUPS = (
    "percent,unearned,games_won,season_won season_lost,average,handicap,handicap_pins,scratch_pins,"
    "high_handicap_game high_handicap_series,high_scratch_game high_scratch_series"
)
BOWLER_GROUPS = (
    "handicap,to_raise to_drop,high_scratch_game high_scratch_series,high_handicap_game high_handicap_series,"
    "game1 game2 game3 total handicap_total,entering_average"
)


def some_columns(chance, needed, optional):
    groups = needed.split(",") + [group for group in optional.split(",") if chance.random() < 0.6]
    chance.shuffle(groups)
    return " ".join(groups).split()


def pairs_of_rows(sheet, found):
    """Each true row, with the row that was read for it and the columns that were printed."""
    for truths, rows, columns in (
        (sheet.teams, found.teams, sheet.team_columns),
        (sheet.bowlers, found.bowlers, sheet.bowler_columns),
    ):
        by_name = {row.name: row for row in rows}
        assert sorted(by_name) == sorted(each["name"] for each in truths)
        yield from ((truth, by_name[truth["name"]], columns) for truth in truths)


def assert_read_rightly(sheet, found):
    for truth, row, columns in pairs_of_rows(sheet, found):
        assert (row.team, row.division) == (truth["team"], truth.get("division", ""))
        for key in LABELS.keys() & columns:
            if key in row.figures or not (row.doubt or key in found.unclear_figures):
                assert row.figures.get(key, 0) == (truth.get(key) or 0), (key, row.line.text)


def standings(upper, lower, *rows):
    return read(f"{BANNER}Team Standings\n{upper}\n{lower}\n" + "\n".join(rows))


def rosters(*rows, headings="High High\nName Avg HDCP Pins Gms Game Sers"):
    teams = "Team Standings\nPlace # Team Name Won Lost\n1 1 Owls 12 8\n2 2 Larks 8 12"
    return read(f"{BANNER}{teams}\nTeam Rosters\n{headings}\n1 - Owls\n" + "\n".join(rows) + "\n2 - Larks")


def figures(row, *keys):
    return tuple(row.figures.get(key) for key in keys)


def test_sheets_with_any_columns_in_any_order_are_never_misread_and_seldom_in_doubt():
    rows = doubts = 0
    for seed in range(20):
        chance = random.Random(seed)
        sheet = Sheet(
            seed=seed,
            team_count=8,
            team_size=2,
            week=chance.choice([1, 2, 20]),
            weeks=30,
            team_columns=some_columns(chance, "won lost", TEAM_GROUPS),
            bowler_columns=some_columns(chance, "average,pins,games", BOWLER_GROUPS),
            with_ids=chance.random() < 0.3,
        )
        found = read(sheet.text())
        assert_read_rightly(sheet, found)
        rows, doubts = rows + len(found.teams + found.bowlers), doubts + len(found.in_doubt)
    assert doubts < rows / 100


@pytest.mark.parametrize("key", ["average", "pins", "games"])
def test_a_bowler_whose_figure_was_lost_is_in_doubt_and_the_others_are_not(key):
    sheet = Sheet()
    sheet.bowlers[4][key] = None
    [row] = read(sheet.text()).in_doubt
    assert (row.name, row.team, row.figures) == (sheet.bowlers[4]["name"], 2, {})


@pytest.mark.parametrize("slip", [{"won": 30}, {"lost": None}, {"handicap_pins": 3000}, {"high_scratch_game": 2900}])
def test_a_team_that_does_not_add_up_is_in_doubt_and_the_others_are_not(slip):
    sheet = Sheet()
    sheet.teams[1] |= slip
    [row] = read(sheet.text()).in_doubt
    assert (row.name, row.team) == ("Route 66", 2)


def test_a_pdf_is_read_by_where_its_words_stand():
    sheet = Sheet(divisions=("East", "Division 2"), lane_weeks=2)
    found = read(sheet.pdf())
    assert_read_rightly(sheet, found)
    assert not found.in_doubt
    assert not found.unused_lines
    assert [week.week for week in found.coming] == [6, 7]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.replace(" ", "\t").encode("cp1252"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE} "),
        lambda text: re.sub(r"(?<=\d)½", " ½", text),
        lambda text: re.sub(r"(?<=\d)½", " 1/2", text),
        lambda text: text.replace("½", ".5"),
        lambda text: re.sub(r"(?<= \d)(?=\d{3}\s)", ",", text),
        lambda text: f"Hello all, here is the sheet.\n{text}\nView Standings on the Web\nSent from my phone",
    ],
)
def test_text_as_people_save_it_reads_the_same(saved):
    sheet = Sheet()
    found = read(saved(sheet.text()))
    assert_read_rightly(sheet, found)
    assert not found.in_doubt


def test_rosters_go_on_after_another_section_at_the_foot_of_a_page():
    sheet = Sheet()
    foot = "Upcoming Birthdays\nAna Muñoz 12 Oct\nView Standings on the Web\nBLS-"
    found = read(sheet.text().replace("BLS-", foot))
    assert_read_rightly(sheet, found)
    assert not found.in_doubt


def test_a_long_list_of_substitutes_with_no_games_is_not_too_much_to_read():
    idle = "\n".join(f"Sub Number{number}x 200 18 0 0 0 0 0 0" for number in range(200))
    found = read(Sheet().text().replace("Uma Hart", f"{idle}\nUma Hart"))
    assert (len(found.bowlers), found.in_doubt) == (214, [])


def test_a_member_id_is_not_a_team():
    [row] = rosters("12-34567 Ana Rao 150 63 900 6", headings="ID # Name Avg HDCP Pins Gms").bowlers
    assert (row.name, row.team, row.figures["pins"]) == ("Ana Rao", 1, 900)


def test_a_team_whose_name_starts_with_a_number_keeps_its_bowlers():
    sheet = Sheet()
    assert_read_rightly(sheet, read(sheet.text().replace("3 - 3 Amigos", "3-3 Amigos")))


def test_a_sheet_pasted_twice_is_read_once():
    sheet = Sheet()
    found = read(f"{sheet.text()}\n{sheet.text()}")
    assert (len(found.bowlers), found.in_doubt) == (len(sheet.bowlers), [])


def test_points_whose_halves_were_lost_in_saving_are_left_to_be_typed():
    teams = "1 1 Pin Pals 5? 2? 490 1420\n2 2 Spares 2? 5? 490 1420"
    headings = "Points Points High High\nPlace # Team Name Won Lost Game Sers"
    found = read(f"Team Standings\n{headings}\n{teams}\nTeam Rosters\n1 - Pin Pals\n2 - Spares")
    assert [(row.name, row.figures) for row in found.in_doubt] == [("Pin Pals", {}), ("Spares", {})]


def test_the_banner():
    banner = read(Sheet(first_lane=9).text()).banner
    assert (banner.league, banner.week, banner.weeks, banner.date) == ("Invented Mixed", 5, 10, "10/06/2026")
    assert (banner.weekday, banner.start_time, banner.first_lane) == (1, datetime.time(18, 30), 9)


def test_a_half_point_alone_is_not_added_to_the_figure_before_it():
    found = standings("Points Points", "Place # Team Name Won Lost", "1 1 Owls 19 ½ ½", "2 2 Route 66 ½ 19 ½")
    assert [(row.name, *figures(row, "won", "lost")) for row in found.teams] == [
        ("Owls", Decimal("19.5"), Decimal("0.5")),
        ("Route 66", Decimal("0.5"), Decimal("19.5")),
    ]


def test_standings_side_by_side_and_a_bye():
    found = standings(
        "Points Points Points Points",
        "Place # Team Name Won Lost %Won Place # Team Name Won Lost %Won",
        "1 3 Owls 15 5 75.0 3 1 Wrens 9 11 45.0",
        "2 2 Larks 12 8 60.0 4 4 BYE 0 20 0",
    )
    assert {row.name: (row.team, row.figures["won"]) for row in found.teams} == {
        "Owls": (3, 15),
        "Larks": (2, 12),
        "Wrens": (1, 9),
    }


def test_headings_on_one_line_and_one_that_is_unknown():
    found = standings(
        "", "Place # Team Name Points Won Points Lost Luck Scratch Pins", "1 1 A 12 8 7 9000", "2 2 B 8 12 3 8000"
    )
    assert [figures(row, "won", "lost", "scratch_pins") for row in found.teams] == [(12, 8, 9000), (8, 12, 8000)]
    assert list(found.unknown_headings) == ["luck"]


def test_a_team_that_is_one_match_behind_is_taken():
    found = standings("", "Place # Team Name Won Lost", "1 1 A 12 8", "2 2 B 8 12", "3 3 C 9 7", "4 4 D 9 8")
    assert [row.name for row in found.in_doubt] == ["D"]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Team Standings\n1 1 A 12 8\n2 2 B 8 12", "team in line 3"),
        ("Team Standings\nPlace # Team Name Luck\n1 1 A 12\n2 2 B 8", "team in line 4"),
        ("Team Rosters\n1 - A\nAna Rao 150 63 900 6", "bowler in line 4"),
        ("Team Rosters\nName Avg HDCP Wood Gms\n1 - A\nAna Rao 150 63 900 6", "bowler in line 5"),
    ],
)
def test_a_sheet_whose_headings_cannot_be_read_is_refused(text, where):
    with pytest.raises(Refused, match=f"The headings over the {where} cannot be read"):
        read(BANNER + text)


def test_a_team_whose_name_differs_in_the_rosters_is_in_doubt_but_one_cut_short_is_not():
    text = Sheet().text().replace("1 Pin Pals", "1 Pin Pa").replace("4 Lane Rangers", "4 Strangers")
    found = read(text)
    assert "Pin Pals" in [row.name for row in found.teams]
    assert [row.doubt for row in found.in_doubt] == ["Team 4 is Lane Rangers in the rosters."]


def test_offices_vacancies_sums_and_remarks_are_not_bowlers():
    found = rosters(
        "Ana Rao-*Sec 150 63 900 6 170 460",
        "VACANT 120 90 0 0",
        "BLIND 140 72 420 3 140 420",
        "Ben Lowell-Hart 150.50 63 903 6 170 460",
        "Team Totals 300 126 1803 12",
        "Banquet on May 12",
    )
    assert [row.name for row in found.bowlers] == ["Ana Rao", "Vacant", "Vacant", "Ben Lowell-Hart"]
    assert [line.text for line in found.unused_lines] == ["Team Totals 300 126 1803 12", "Banquet on May 12"]


def test_a_bowler_who_is_listed_again_with_no_games_is_one_bowler():
    substitutes = ["Ana Muñoz 150 63 0 0", "Lee Hall bk177 38 0 0", "Lee Hall bk177 38 554 3 210 554"]
    text = Sheet(bowler_columns=["average", "handicap", "pins", "games", "high_scratch_game", "high_scratch_series"])
    found = read(text.text().replace("Uma Hart", "\n".join([*substitutes, "Uma Hart"])))
    rows = [row for row in found.bowlers if row.name in ("Ana Muñoz", "Lee Hall")]
    assert [(row.team, row.figures["games"], row.namesake) for row in rows] == [(1, 15, None), (None, 3, None)]


LANES_BESIDE = ["", "Place Lane # Team Name Won Lost", "1 6 1 A 12 8", "2 7 2 B 8 12", "3 5 3 C 8 12"]


def test_lanes_beside_the_teams_are_next_weeks_unless_they_are_last_weeks():
    [week] = standings(*LANES_BESIDE).coming
    assert week.pairings == {5: (3, 1), 7: (2, None)}
    review = ["Review of Last Week's Bowling.....", "5-6 C 1 <---> A 3", "7-8 B 4 <---> BYE 0"]
    assert standings(*LANES_BESIDE, *review).coming == []


def test_a_week_of_lanes_needs_every_team_once():
    table = ["", "Place # Team Name Won Lost", *(f"{n} {n} T{n}x 10 10" for n in (1, 2, 3, 4)), "Lane Assignments"]
    found = standings(*table, "1-2 3-4", "Today 1- 2 3- 4", "Wk07 10/20 1- 3 3- 4", "Wk08 10/27 Position Round")
    assert [(week.week, week.pairings) for week in found.coming] == [(None, {1: (1, 2), 3: (3, 4)}), (7, {}), (8, {})]
    assert [week.is_position_round for week in found.coming] == [False, False, True]
    assert [line.text for line in found.unused_lines] == ["Wk07 10/20 1- 3 3- 4"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: pdf_of([[], []]), "is a scan or a photograph"),
        (lambda: b"\xff\xd8\xff\xe0 JFIF", "is a scan or a photograph"),
        (lambda: pdf_of([[["Team Standings"]]], password="secret"), "protected by a password"),
        (lambda: Sheet().pdf()[:300], "damaged or was cut short"),
        (lambda: pdf_of([[]] * (source.MAX_PAGES + 1)), "60 pages"),
        (lambda: "x\n" * (source.MAX_LINES + 1), "5,000 lines"),
        (lambda: "x" * (source.MAX_CHARACTERS + 1), "500,000 characters"),
        (lambda: b"PK\x03\x04", "is a spreadsheet"),
        (lambda: " \n", "is empty"),
        (lambda: "Team,Won\n1,5", "No teams were found"),
        (lambda: f"{Sheet().text()}\n{Sheet(week=6).text()}", "two sheets, for weeks 5 and 6"),
    ],
)
def test_what_is_refused(content, why):
    with pytest.raises(Refused, match=why):
        read(content())


def test_a_pdf_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limited, "SECONDS", 0.001)
    with pytest.raises(Refused, match="was not read in"):
        read(Sheet().pdf())


def test_text_that_can_be_read_in_countless_ways_is_stopped(monkeypatch):
    monkeypatch.setattr(headings, "MOST_STEPS", 20_000)
    with pytest.raises(Refused, match="too many ways"):
        standings("", "Place # Team Name Won Lost" + " Luck Games" * 12, "1 1 A" + " 1 ½" * 12)
