import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Change, League
from tests.exchange.standing_sheet.sheets import Sheet, pdf_of


@pytest.fixture
def secretary(client, manager, settings, tmp_path):
    settings.DATA = tmp_path
    client.force_login(manager)
    return client


def as_filled_in(response):
    return {field.name: field.value() for field in response.context["form"] if field.value() not in (None, False)}


def to_preview(client, **sent):
    start = client.post("/admin/move-in/", sent)["Location"]
    return client.post(start, as_filled_in(client.get(start)))["Location"]


def token_on(response):
    return re.search(r'name="seen" value="([^"]+)"', response.text)[1]


def test_an_empty_centre_gets_a_league_from_one_sheet_with_nothing_typed(secretary):
    sheet = Sheet(team_count=6, first_lane=11, base=210, percent=80, points=7, lane_weeks=1)
    review = to_preview(secretary, file=SimpleUploadedFile("week5.pdf", sheet.pdf()))
    page = secretary.get(review)
    assert "Next: week 6" in page.text
    assert "Guys &amp; Dolls!" in page.text
    league = League.objects.get()
    assert not league.entries.exists()

    sent = {"seen": token_on(page), "done": re.search(r'name="done" value="([^"]+)"', page.text)[1]}
    assert "Entering averages, for 18 bowlers" in page.text
    assert secretary.post(review, sent)["Location"] == "/admin/leagues/invented-mixed/carried-in/"
    assert secretary.post(review, sent)["Location"] == "/admin/leagues/invented-mixed/"  # a double tap
    assert Change.objects.filter(what__startswith="Moved in").count() == 1
    assert (league.name, league.start_time.isoformat()) == ("Invented Mixed", "18:30:00")
    assert (league.rules.team_size, league.rules.handicap_base, league.rules.points_a_match) == (3, 210, 7)
    assert league.entries.count() == 20
    assert str(league.nights.get(week=6).date) == "2026-10-13"


def test_what_is_typed_is_checked_and_shown_before_it_is_saved(secretary):
    sheet = Sheet()
    sheet.bowlers[0]["pins"] = sheet.bowlers[1]["pins"] = 7
    review = to_preview(secretary, pasted=sheet.text())
    page = secretary.get(review)
    ana, ben = page.context["form"].questions
    pins, games = (box.name for box in ana.boxes[:2])
    left_out = {ben.field.name: "leave out"}
    page = secretary.post(review, {pins: "9000", games: "15"} | left_out)
    assert "9,000 pins cannot come from 15 games" in page.text

    page = secretary.post(review, {pins: "2752", games: "15"} | left_out)
    typed = as_filled_in(page) | {pins: "2753", games: "15"}
    page = secretary.post(review, typed | {"seen": token_on(page)})
    assert "nothing is saved yet" in page.text
    secretary.post(review, typed | {"seen": token_on(page)})
    entries = League.objects.get().entries
    assert entries.get(name="Ana Muñoz").carry_pins == 2753
    assert not entries.filter(name="Ben Muñoz").exists()


def test_a_scan_is_refused_before_any_league_is_made(secretary):
    page = secretary.post("/admin/move-in/", {"file": SimpleUploadedFile("scan.pdf", pdf_of([[]]))})
    assert "scan.pdf is a scan or a photograph" in page.text


def test_a_league_that_bowls_every_other_week_goes_on_two_weeks_after_its_sheet(secretary):
    start = secretary.post("/admin/move-in/", {"pasted": Sheet(week=4).text()})["Location"]
    review = secretary.post(start, as_filled_in(secretary.get(start)) | {"weeks_apart": 2})["Location"]
    secretary.post(review, {"seen": token_on(secretary.get(review))})
    dates = dict(League.objects.get().nights.values_list("week", "date"))
    assert [str(dates[week]) for week in (3, 4, 5, 10)] == ["2026-09-22", "2026-10-06", "2026-10-20", "2026-12-29"]


def test_three_points_a_match_are_asked_about_and_never_taken_for_bonus_points(secretary):
    review = to_preview(secretary, pasted=Sheet(points=3).text())
    answer = {"rule:points": "sheet"}
    assert "3 a match: 1 a game, 0 the series" in secretary.get(review).text
    secretary.post(review, answer | {"seen": token_on(secretary.post(review, answer))})
    rules = League.objects.get().rules
    assert (rules.points_a_match, rules.has_bonus_points) == (3, False)


def test_a_new_league_is_drawn_with_the_sheets_divisions(secretary):
    to_preview(secretary, pasted=Sheet(divisions=("East", "West")).text())
    divisions = League.objects.get().teams.order_by("number").values_list("division", flat=True)
    assert list(divisions) == ["East", "West", "East", "West"]


def test_a_team_with_only_its_points_typed_is_still_to_be_typed(secretary):
    sheet = Sheet()
    sheet.teams[0]["lost"] += 7
    review = to_preview(secretary, pasted=sheet.text())
    [row] = secretary.get(review).context["form"].questions
    won, lost, unearned, scratch, with_handicap = (box.name for box in row.boxes[:5])
    typed = {won: "12", lost: "8", unearned: ""}
    page = secretary.post(review, typed)
    assert "Type scratch pins and pins with handicap too." in page.text
    assert as_filled_in(page)[won] == "12"
    assert "Ready to move in" in secretary.post(review, typed | {scratch: "7000", with_handicap: "9000"}).text


def test_going_back_to_the_form_leads_on_to_the_league_that_it_made(secretary):
    start = secretary.post("/admin/move-in/", {"pasted": Sheet().text()})["Location"]
    sent = as_filled_in(secretary.get(start))
    review = secretary.post(start, sent)["Location"]
    assert f'<a href="{review}">Move this sheet into it</a>' in secretary.post(start, sent).text
    assert League.objects.count() == 1
