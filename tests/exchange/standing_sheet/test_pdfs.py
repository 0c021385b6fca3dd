"""Invented sheets, laid out and printed in the ways that real ones are."""

import io

import pytest
from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject, NumberObject

from league.exchange.standing_sheet import pdf_words
from league.exchange.standing_sheet.lines import SheetLine, Word
from league.exchange.standing_sheet.reader import read_sheet
from league.exchange.standing_sheet.source import SheetText
from tests.exchange.standing_sheet.sheets import pdf_of, read

DIGIT = 4.45  # points, in 8-point Helvetica

# Each line is its pieces of text. A plain number is where one starts; a negative one is where it ends.
STANDINGS = [
    [(20, "10/6/2026   Week 5 of 30"), (250, "Invented Doubles"), (560, "Page 1")],
    [(240, "Team Standings")],
    [
        (228, "Points"),
        (270, "Points"),
        (306, "UnEarned"),
        (352, "Year-To-Date"),
        (420, "Pins +"),
        (470, "High Scratch"),
    ],
    [
        (19, "Place"),
        (47, "#"),
        (61, "Team Name"),
        (231, "Won"),
        (273, "Lost"),
        (311, "Points"),
        (366, "WON"),
        (421, "HDCP"),
        (476, "10     30"),
    ],
    [
        (25, "1"),
        (-55, "2"),
        (61, "Route 66"),
        (-246, "15"),
        (246, "½"),
        (-288, "4½"),
        (-387, "19½"),
        (-447, "6240"),
        (-487, "391"),
        (-520, "1070"),
    ],
    [(25, "2"), (-55, "1"), (61, "3 Amigos"), (-246, "11"), (-288, "9"), (-334, "3"), (-387, "11"), (-447, "6201")],
    [(-55, "3"), (61, "Wrens"), (-246, "11"), (-288, "9"), (-387, "30"), (-447, "6150"), (-520, "990")],
]
SIDE_BY_SIDE = [
    [(270, "Team Rosters")],
    [
        (25, "ID #"),
        (51, "Name"),
        (157, "Pins  Gms"),
        (213, "Avg HDCP"),
        (322, "ID #"),
        (348, "Name"),
        (454, "Pins  Gms"),
        (511, "Avg HDCP"),
    ],
    [(19, "1 - 3 Amigos"), (310, "2 - Route 66")],
    [
        (-44, "7"),
        (51, "Ana Rao"),
        (-177, "2250"),
        (-202, "15"),
        (-224, "150"),
        (-254, "63"),
        (-342, "12"),
        (348, "Dev Lee"),
        (-475, "0"),
        (-500, "0"),
        (-526, "bk172"),
        (-550, "43"),
    ],
    [(-342, "9"), (348, "Bea Stone"), (-475, "2400"), (-500, "15"), (-522, "160"), (-550, "54")],
    [(19, "3 - Wrens")],
    [(-44, "3"), (51, "Cy Lund"), (-177, "2100"), (-202, "15"), (-224, "140"), (-254, "72")],
]
EXPECTED = {
    ("Route 66", 2): {"won": 15.5, "lost": 4.5, "season_won": 19.5, "handicap_pins": 6240}
    | {"high_scratch_game": 391, "high_scratch_series": 1070},
    ("3 Amigos", 1): {"won": 11, "lost": 6, "unearned": 3, "season_won": 11, "handicap_pins": 6201},
    ("Wrens", 3): {"won": 11, "lost": 9, "season_won": 30, "handicap_pins": 6150, "high_scratch_series": 990},
    ("Ana Rao", 1): {"pins": 2250, "games": 15, "average": 150, "handicap": 63},
    ("Dev Lee", 2): {"pins": 0, "games": 0, "average": 172, "handicap": 43},
    ("Bea Stone", 2): {"pins": 2400, "games": 15, "average": 160, "handicap": 54},
    ("Cy Lund", 3): {"pins": 2100, "games": 15, "average": 140, "handicap": 72},
}


def printed(lines=STANDINGS + SIDE_BY_SIDE, titles_printed=1):
    """A writer with one page. The pieces are drawn last line first, so only their places give the order."""
    drawn = []
    for row, pieces in reversed(list(enumerate(lines))):
        for place, text in pieces:
            left = place if place > 0 else -place - DIGIT * len(text)
            for time in range(titles_printed if text.startswith("Team ") and len(pieces) == 1 else 1):
                where = f"{left + time / 4} {760 - 11 * row + time / 4}"
                drawn.append(f"BT /F1 8 Tf {where} Td <{text.encode('cp1252').hex()}> Tj ET")
    writer = PdfWriter(clone_from=io.BytesIO(pdf_of([[["x"]]])))
    content = DecodedStreamObject()
    content.set_data("\n".join(drawn).encode())
    writer.pages[0].replace_contents(content)
    return writer


def saved(writer):
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def read_here(writer):
    """Without the process of its own, which is slow to start."""
    [page] = pdf_words.read(saved(writer), 1, 10_000)
    lines = [SheetLine(number, tuple(Word(*word) for word in words)) for number, words in enumerate(page, 1)]
    return read_sheet(SheetText("sheet.pdf", lines, []))


def figures_of(sheet):
    assert not sheet.in_doubt
    return {(row.name, row.team): row.figures for row in sheet.teams + sheet.bowlers}


def rotated():
    writer = printed()
    writer.pages[0].rotate(90)
    return writer


def shrunk_and_on_its_side():
    writer = PdfWriter()
    page = PdfReader(io.BytesIO(saved(printed()))).pages[0]
    writer.add_blank_page(792, 792).merge_transformed_page(page, Transformation().scale(0.5).rotate(90).translate(500))
    return writer


def in_a_form_object():
    writer = printed()
    page = writer.pages[0]
    form = DecodedStreamObject()
    form.set_data(page.get_contents().get_data())
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = ArrayObject(map(NumberObject, (0, 0, 1008, 792)))
    form[NameObject("/Resources")] = page["/Resources"]
    page.replace_contents(form)  # which makes it an object of the file
    forms = DictionaryObject({NameObject("/Sheet"): page.raw_get("/Contents")})
    del page["/Contents"]
    content = DecodedStreamObject()
    content.set_data(b"/Sheet Do")
    page.replace_contents(content)
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): forms})
    return writer


def with_an_empty_password():
    writer = printed()
    writer.encrypt("", "owner", algorithm="AES-128")
    return writer


def overprinted():
    return printed(titles_printed=9)


@pytest.mark.parametrize(
    "made", [printed, overprinted, rotated, shrunk_and_on_its_side, in_a_form_object, with_an_empty_password]
)
def test_each_figure_belongs_to_the_heading_above_it(made):
    assert figures_of(read_here(made())) == EXPECTED


def test_a_row_that_does_not_add_up_keeps_what_is_printed_for_someone_to_look_at():
    slipped = [[(place, text.replace("2100", "210")) for place, text in line] for line in SIDE_BY_SIDE]
    [row] = read_here(printed(STANDINGS + slipped)).in_doubt
    assert (row.name, row.figures["pins"]) == ("Cy Lund", 210)


def test_pasted_text_does_not_show_which_of_two_rosters_is_the_longer():
    rosters = "\n".join(" ".join(text for _, text in line) for line in SIDE_BY_SIDE)
    teams = "Team Standings\nPlace # Team Name Won Lost\n1 1 3 Amigos 9 3\n2 2 Route 66 6 6\n3 3 Wrens 3 9\n"
    found = {row.name: (row.team, row.other_team) for row in read(teams + rosters).bowlers}
    assert found == {"Ana Rao": (1, None), "Dev Lee": (2, None), "Bea Stone": (1, 2), "Cy Lund": (3, None)}


def test_a_half_from_a_font_with_no_encoding():
    sheet = read("Team Standings\nPlace # Team Name Won Lost\n1 1 Owls 19‰ ‰\n2 2 Ωmega ‰ 19‰")
    assert [(row.name, row.figures["won"]) for row in sheet.teams] == [("Owls", 19.5), ("Ωmega", 0.5)]


def retyped(lines, old, new):
    return [[(place, text.replace(old, new)) for place, text in line] for line in lines]


def test_a_team_whose_number_and_name_are_all_words_of_headings():
    lines = [*SIDE_BY_SIDE[:-2], [(19, "10 - No Name")], SIDE_BY_SIDE[-1]]
    tenth = [(-55, "10"), (61, "No Name"), (-246, "10"), (-288, "10"), (-387, "10")]
    found = figures_of(read_here(printed([*STANDINGS[:-1], tenth, *lines])))
    assert (found["No Name", 10]["won"], found["Cy Lund", 10]["pins"]) == (10, 2100)


def test_a_starred_bowler_is_kept_and_a_vacancy_is_nobody():
    lines = retyped(retyped(SIDE_BY_SIDE, "Ana Rao", "*Ana Rao"), "Dev Lee", "VACANT VACANT")
    assert [row.name for row in read_here(printed(STANDINGS + lines)).people] == ["Ana Rao", "Bea Stone", "Cy Lund"]


def test_a_notice_under_the_standings_is_no_team():
    notice = [(30, "2 weeks to go, so pay by the"), (-300, "20")]
    assert figures_of(read_here(printed([*STANDINGS, notice, *SIDE_BY_SIDE]))) == EXPECTED


def test_a_team_that_has_had_a_bye_in_a_later_segment_is_not_in_doubt():
    standings = retyped(STANDINGS, "Week 5", "Week 20")
    standings[-1] = [(-55, "3"), (61, "Wrens"), (-246, "11"), (-288, "5"), (-387, "30")]
    assert figures_of(read_here(printed(standings + SIDE_BY_SIDE)))["Wrens", 3]["lost"] == 5


def test_a_handicap_high_from_after_qualifying_may_be_below_the_scratch_high():
    substitutes = [
        [(270, "Temporary Substitutes")],
        [(280, "High"), (320, "HDCP")],
        [(25, "Name"), (150, "Avg"), (175, "HDCP"), (215, "Pins"), (245, "Gms"), (278, "Game"), (320, "Game")],
        [(25, "Di Fox"), (-167, "180"), (-200, "36"), (-235, "2700"), (-264, "15"), (-302, "256"), (-344, "230")],
    ]
    found = figures_of(read_here(printed(STANDINGS + SIDE_BY_SIDE + substitutes)))["Di Fox", None]
    assert (found["high_scratch_game"], found["high_handicap_game"]) == (256, 230)
