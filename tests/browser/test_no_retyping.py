"""From an empty centre to a right next night, by one pasted standing sheet and one scorer's file."""

import datetime

from playwright.sync_api import expect

from league.queries.clock import today
from tests.scorers import G90, G150, G159, G300, event, series, xml

LAST_NIGHT = today() - datetime.timedelta(weeks=1)

# Its handicaps are 80% of 210, which is not what a new league starts with. Each match is worth 4 points.
SHEET = f"""{LAST_NIGHT} Week 2 of 12 Invented Doubles Page 1
{LAST_NIGHT:%A} 07:00 pm Invented Lanes Lanes 5 - 8
Team Standings
Points Points Team Pins + Scratch High High
Place # Team Name Won Lost Avg HDCP HDCP Pins Game Sers
1 3 Route 66 6 2 340 64 2424 2040 380 1050
2 1 Pin Pals 4½ 3½ 310 88 2388 1860 350 960
3 2 Alley Cats 3½ 4½ 300 96 2376 1800 340 930
4 4 Night Owls 2 6 270 120 2340 1620 300 840
Lane Assignments
5-6 7-8
Wk03 {today():%m/%d} 4-1 3-2
Team Rosters
High High
Name Avg HDCP Pins Gms Game Sers
1 - Pin Pals
Zoë Ibáñez 150 48 900 6 170 460
Robert Quill 160 40 960 6 190 500
2 - Alley Cats
Ray McKay Jr. 140 56 840 6 160 430
Uma Van Horn 160 40 960 6 185 500
3 - Route 66
Mike Adler 180 24 1080 6 205 560
Mike Brandt 160 40 960 6 180 490
4 - Night Owls
Nell Ford 130 64 780 6 150 400
Otis Gray 140 56 840 6 165 440
Temporary Substitutes
High High
Name Avg HDCP Pins Gms Game Sers
Samuel Subb 120 72 360 3 130 360
"""
EXPORT = xml(
    event(series(5, 1, "Kid", G90), day=f"{today():%Y%m%d}", opened="1400", closed="1430"),
    event(series(1, 1, "Nell", G300), day=f"{today():%Y%m%d}"),
    event(
        series(5, 1, "Nell", G150, G150, G90),
        series(5, 2, "OTIS", G159, G90, G150),
        series(6, 1, "Zoe", G150, G159, G150),
        series(6, 2, "Bob", G150, G150, G90),
        series(7, 1, "Mike A", G300, G150, G150),
        series(7, 2, "Mike B", G90, G150, G159),
        series(8, 1, "Ray", G150, G159, G150),
        series(8, 2, "Sammy", G150, G150, G90),
        day=f"{today():%Y%m%d}",
    ),
)
# With handicap, Night Owls' 429, 360 and 360 meet Pin Pals' 388, 397 and 328, and take 3 points.
# Route 66's 454, 364 and 373 meet Alley Cats' 428, 437 and 368, and take 2, but not the series.
STANDINGS = [
    ["Route 66", "8", "4", "3039", "3615"],
    ["Alley Cats", "5.5", "6.5", "2649", "3609"],
    ["Pin Pals", "5.5", "6.5", "2709", "3501"],
    ["Night Owls", "5", "7", "2409", "3489"],
]


def test_a_league_goes_from_an_empty_centre_to_a_right_next_night(server, page, sign_in):
    main = page.get_by_role("main")
    sign_in(page).goto(f"{server.url}/admin/")
    expect(main).to_contain_text("No leagues yet")
    main.get_by_role("link", name="Move in from a standing sheet").click()
    page.get_by_label("Or paste its text").fill(SHEET)
    page.get_by_role("button", name="Read the sheet").click()
    page.get_by_role("button", name="Next").click()
    expect(main).to_contain_text("Night Owls v Pin Pals")
    page.get_by_role("button", name="Move in").click()

    page.get_by_role("navigation", name="This league").get_by_role("link", name="Overview").click()
    main.get_by_role("link", name="Open at the desk").click()
    main.get_by_role("link", name="Scores from the lanes").click()
    page.get_by_label("The scorer’s export").set_input_files(
        {"name": "export.xml", "mimeType": "text/xml", "buffer": EXPORT.encode()}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("group", name="Who is “Sammy”").get_by_role("radio", name="Samuel Subb").check()
    page.get_by_role("button", name="Check again").first.click()
    expect(main).to_contain_text("1 game on other lanes")
    page.get_by_role("button", name="Bring them in").click()
    expect(page.get_by_text("From the lanes: 24 games added")).to_be_visible()
    main.get_by_role("link", name="Close the night").click()
    page.get_by_role("button", name="Close").click()
    page.wait_for_load_state()

    keys = ["name", "won", "lost", "scratch_pins", "handicap_pins"]
    assert [[row[key] for key in keys] for row in server.report("invented-doubles", "standings")] == STANDINGS
    bowlers = {row["bowler"]: (row["pins"], row["games"]) for row in server.report("invented-doubles", "bowlers")}
    assert bowlers["Mike Adler"] == ("1680", "9")
    assert bowlers["Samuel Subb"] == ("750", "6")
    assert bowlers["Uma Van Horn"] == ("960", "6")
    assert server.sql("SELECT count(*) FROM league_game WHERE balls != ''") == [(24,)]
    assert server.sql("SELECT count(*) FROM league_match WHERE final") == [(2,)]
