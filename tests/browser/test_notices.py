"""Word from the secretary, and the centre's own look, on a real server with a real mail server."""

import datetime
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from league.queries.clock import today
from tests.accessibility import is_accessible
from tests.desk import RemoteScreen
from tests.mail import SENDER, MailServer
from tests.notices.league import ADDRESSES, LEAGUE
from tests.server import Server, wait_until


@pytest.fixture(scope="module")
def mail():
    with MailServer() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, mail):
    settings = {"SCORESHEET_EMAIL_URL": mail.url, "SCORESHEET_EMAIL_FROM": SENDER}
    with Server(tmp_path_factory.mktemp("server"), **settings) as running:
        running.add_accounts()
        yield running.start()


@pytest.fixture(autouse=True)
def _empty_mailbox(mail):
    mail.letters.clear()
    mail.unknown.clear()


def add_league(server, slug):
    """Week 2 is tonight."""
    server.add_league(slug, first_night=today() - datetime.timedelta(weeks=1), **LEAGUE)


def test_a_snow_week_is_posted_shown_and_mailed_and_the_by_laws_are_published(server, mail, page, sign_in, new_context):
    add_league(server, "snowed")
    standings, lobby = new_context().new_page(), new_context().new_page()
    standings.goto(f"{server.url}/leagues/snowed/")
    lobby.goto(f"{server.url}/lobby/")
    sign_in(page).goto(f"{server.url}/admin/leagues/snowed/schedule/snow/")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Post the notice").click()
    expect(standings.get_by_role("note")).to_contain_text("Week 2 moves to")
    expect(lobby.locator(".posted-large")).to_contain_text("No bowling on")
    assert is_accessible(page)
    assert is_accessible(standings)

    page.get_by_role("link", name="E-mail it").click()
    page.get_by_role("button", name="Send 3 letters").click()
    expect(page.get_by_text("3 of 3")).to_be_visible()
    assert "Week 2 moves to" in mail.body(ADDRESSES[0])
    page.get_by_role("link", name="Notices").click()
    page.get_by_role("button", name="Take down").click()
    expect(standings.get_by_role("note")).to_have_count(0)

    page.get_by_role("link", name="By-laws and officers").click()
    page.get_by_label("By-laws").fill("1. <b>No</b> powder.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Done: By-laws")).to_be_visible()
    standings.goto(f"{server.url}/leagues/snowed/rules/")
    standings.get_by_role("link", name="By-laws").click()
    expect(standings.locator("#by-laws")).to_be_in_viewport()
    expect(standings.locator("#by-laws")).to_contain_text("1. <b>No</b> powder.")


def test_a_notice_of_any_shape_fits_the_lobby_screen(server, page):
    shout = "WARNING WOMEN BOWL MONDAY NOW MORE GAMES HOWEVER "
    texts = [shout * 2, f"{shout[:25]}\n" * 6, shout * 5, shout * 6, f"{shout}\n" * 6]
    server.python(f"for text in {texts!r}: Notice.objects.create(text=text.strip(), last_day='{today()}')")
    try:
        page.clock.install()
        page.clock.pause_at(datetime.datetime.now() + datetime.timedelta(hours=1))
        page.goto(f"{server.url}/lobby/")
        foot = page.locator("footer").bounding_box()["y"]
        for _ in texts:
            box = page.locator(".posted-large:visible").bounding_box()
            assert foot / 2 < box["y"] + box["height"] < foot
            page.keyboard.press("ArrowRight")
    finally:
        server.sql("DELETE FROM league_notice")


def test_the_week_is_previewed_and_sent_and_a_refused_address_is_put_right(server, mail, page, sign_in):
    add_league(server, "mailed")
    mail.unknown.add(ADDRESSES[0])
    sign_in(page).goto(f"{server.url}/admin/leagues/mailed/email/")
    expect(page.locator(".letter")).to_contain_text("187, 201 and 160")
    page.get_by_label("Bowler", exact=True).select_option(label="Cy Müller")
    expect(page.locator(".letter")).to_contain_text("140, 141 and 142")
    page.get_by_role("link", name="Who wants no e-mail").click()
    page.get_by_label("Cy Müller").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Send 2 letters").click()
    expect(page.locator(".notice.error")).to_contain_text("550 No such mailbox")
    assert is_accessible(page)
    page.get_by_role("link", name="Ada Vale").click()
    page.get_by_label("Email").fill("vale@bowlers.test")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Send 1 letter").click()
    expect(page.get_by_text("Everyone with an address has had it.")).to_be_visible()
    assert mail.addresses == [ADDRESSES[1], "vale@bowlers.test"]


def test_a_slow_mail_server_holds_up_no_ball_and_a_double_tap_sends_nobody_two(server, mail):
    add_league(server, "slow")
    claimed = "SELECT count(*) FROM league_letter WHERE state = 'sending'"
    with (
        closing(server.client("manager")) as manager,
        closing(server.client("desk")) as desk,
        ThreadPoolExecutor() as taps,
    ):
        mail.open.clear()
        try:
            answers = [taps.submit(manager.post, "/admin/leagues/slow/email/") for _ in range(4)]
            wait_until(lambda: server.sql(claimed) == [(1,)])
            assert RemoteScreen(desk, server.match_ids("slow", 2)[0]).type("X") is None
            assert manager.get("/admin/").status_code == 200
            assert mail.letters == []
        finally:
            mail.open.set()
        assert [each.result().status_code for each in answers] == [302] * 4
    wait_until(lambda: server.sql("SELECT count(*) FROM league_letter WHERE state IN ('queued', 'sending')") == [(0,)])
    assert mail.addresses == ADDRESSES


def test_the_centres_look_reaches_every_process_and_screen(server, page, sign_in, new_context, tmp_path):
    add_league(server, "painted")
    logo = io.BytesIO()
    Image.new("RGB", (300, 100), "maroon").save(logo, "JPEG")
    with server.twin(tmp_path).start() as other, other.client() as visitor:
        lobby, elsewhere = new_context().new_page(), []
        lobby.clock.install()
        lobby.goto(f"{other.url}/lobby/")
        assert "Maple" not in visitor.get("/leagues/painted/").text
        sign_in(page).goto(f"{server.url}/admin/centre/")
        page.on("request", lambda request: request.url.startswith(server.url) or elsewhere.append(request.url))
        page.get_by_label("Name").fill("Maple Lanes")
        page.get_by_label("Time zone").select_option("America/Chicago")
        page.get_by_label("American:").check()
        page.get_by_label("Accent color").fill("#400010")
        page.get_by_label("Logo").set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": logo.getvalue()}
        )
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".brand")).to_have_text("Maple Lanes")
        wait_until(lambda: "Maple Lanes" in visitor.get("/leagues/painted/").text)
        assert f"{today():%a, %b} {today().day}" in visitor.get("/leagues/painted/").text
        lobby.clock.fast_forward(30_000)
        expect(lobby.locator("footer")).to_contain_text("Maple Lanes")
        expect(lobby.locator("footer img")).to_have_js_property("naturalWidth", 300)

    expect(page.get_by_role("button", name="Save")).not_to_have_css("background-color", "rgb(255, 178, 36)")
    for theme, path in (("light", "/admin/centre/"), ("light", "/leagues/painted/"), ("dark", "/leagues/painted/")):
        page.emulate_media(color_scheme=theme)
        page.goto(f"{server.url}{path}")
        assert is_accessible(page)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Maple Lanes")
    expect(page.locator("meta[property='og:site_name']")).to_have_attribute("content", "Maple Lanes")
    assert elsewhere == []
