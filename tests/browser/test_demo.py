import signal

from playwright.sync_api import expect

from tests.server import Server


def test_the_demo_signs_you_in_bowls_by_itself_and_keeps_away_from_your_data(tmp_path, page):
    (scratch := tmp_path / "scratch").mkdir()
    yours = {"DATABASE_URL": f"postgresql:///yours?host={tmp_path}", "SCORESHEET_CENTRE": "Maple Lanes"}
    with Server(tmp_path, TMPDIR=str(scratch), **yours).start(command="demo") as demo, demo.client() as client:
        assert "invented" in demo.output
        assert client.get(demo.printed_link).headers["location"] == "/desk/"
        assert client.get("/admin/").status_code == 200
        assert all(name in client.get("/").text for name in ("Bowl-O-Rama", "Mixed Fours", "Classic Trios"))
        assert "Lanes 1 and 2 are left for you" in demo.output
        page.goto(demo.url)
        expect(page.get_by_role("note")).to_contain_text("Lanes 1 and 2 are left for you")
        lanes = page.locator("[data-stream]")
        expect(lanes).not_to_have_text(lanes.text_content())
        assert "Demo lanes" in client.get("/admin/league/change/").text
        assert len(list(scratch.glob("scoresheet-demo-*"))) == 1
        assert demo.stop(signal.SIGTERM) == 0
    assert list(scratch.iterdir()) == []
    assert not (tmp_path / "data").exists()
