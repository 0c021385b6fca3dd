"""A league that moves in at week 8, taken through a snow week, a make-up and a roll-off to its payout sheet."""

import datetime

from playwright.sync_api import expect

from league.queries.clock import today
from tests.browser.test_every_page import faults
from tests.leagues import league_files

HUB = "/admin/leagues/moved/"
TEAMS = """team,name,carry_week,carry_won,carry_lost
1,Aces,7,9,5
2,Bears,7,5,9
"""


class Secretary:
    """Both teams are one bowler, who bowls one scratch game a night for two points."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.main = page.get_by_role("main")

    def overview(self):
        self.page.goto(self.url + HUB)
        return self.main

    def follow(self, name):
        self.main.get_by_role("link", name=name, exact=True).first.click()

    def save(self):
        self.page.get_by_role("button", name="Preview").click()
        self.page.get_by_role("button", name="Save this change").click()
        expect(self.page.get_by_text("Saved: ")).to_be_visible()

    def bowl(self, week, aces, bears):
        page = self.page
        page.wait_for_url(f"**/{week}/grid/")
        for name, score in (("Bowler 1A", aces), ("Bowler 2A", bears)):
            cell = page.get_by_label(f"{name}, game 1")
            cell.fill(str(score))
            cell.press("Enter")
        expect(page.locator("#saving")).to_have_text("Saved")
        self.follow("Close the night")
        expect(self.main).to_contain_text("Every score is in.")
        page.get_by_role("button", name=f"Close week {week}").click()
        expect(page.get_by_text(f"Week {week} is closed.", exact=True)).to_be_visible()

    def bowl_next(self, week, aces, bears):
        self.overview()
        self.follow("Enter scores")
        self.bowl(week, aces, bears)


def test_from_a_standing_sheet_to_the_payout_sheet(page, server, sign_in):
    files = league_files(
        "moved",
        weeks=11,
        first_night=today() - datetime.timedelta(weeks=14),
        team_size=1,
        games_per_night=1,
        handicap={"method": "none"},
        standings={"segment_starts": [10]},
        fees={"prize_fund": "20.00"},
        prizes={"places": ["100.00", "60.00"]},
    )
    server.import_files("moved", files | {"teams.csv": TEAMS.encode()})
    secretary = Secretary(sign_in(page), server.url)
    expect(secretary.overview()).to_contain_text("Not carried in: the teams’ total pins, bowlers’ pins and games")
    secretary.follow("Type them")
    assert faults(page) == []
    for name in ("Bowler 1A", "Bowler 2A"):
        page.get_by_label(f"{name}: pins").fill("1,050")
        page.get_by_label(f"{name}: games").fill("7")
    secretary.save()
    expect(secretary.main).to_contain_text("Not carried in: the teams’ total pins, entering averages")

    secretary.follow("Snow week")  # week 8 is offered, and pushed back
    secretary.save()
    secretary.overview()
    secretary.follow("Postpone a match")  # then its one match is put off
    secretary.save()
    secretary.bowl_next(9, aces=150, bears=160)

    expect(secretary.overview()).to_contain_text("1 make-up still owed.")
    page.goto(f"{server.url}/desk/")
    page.get_by_role("link", name="Moved, Week 8").click()
    expect(page.get_by_text("This match was postponed. When was it bowled?").first).to_be_visible()
    page.goto(f"{server.url}/match/{server.match_ids('moved', 8)[0]}/when/")
    page.get_by_label("Bowled on").fill(str(today() - datetime.timedelta(weeks=5, days=-1)))
    page.get_by_role("button", name="Enter the scores").click()
    page.goto(f"{server.url}/desk/moved/8/grid/")
    secretary.bowl(8, aces=150, bears=170)

    expect(secretary.overview()).to_contain_text("Aces and Bears need a roll-off.")  # 9 points each
    secretary.follow("Arrange it")
    secretary.save()
    secretary.bowl_next(12, aces=200, bears=140)
    expect(secretary.overview()).to_contain_text("Aces won the 1st half.")

    secretary.bowl_next(10, aces=180, bears=120)
    secretary.bowl_next(11, aces=180, bears=120)
    expect(secretary.overview()).to_contain_text("Aces won the league.")
    secretary.follow("Payout sheet")
    expect(secretary.main).to_contain_text(
        "Prize fund so far $160.00", use_inner_text=True, ignore_case=True
    )  # 4 weeks
    expect(page.locator(".payout").first).to_contain_text("Aces")
    expect(page.locator(".payout").first).to_contain_text("1st place, $100.00")
