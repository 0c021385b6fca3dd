"""More than one machine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.server import Server
from tests.streams import stream_path, watching

MANUAL = Path(__file__).parents[1] / "docs/reference/operating.md"
UNDO_IMPORT = """
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
undo(COMMAND_LINE, Change.objects.filter(what__contains="week3.csv").first())
"""


def test_a_ball_entered_through_one_process_reaches_the_screens_and_pages_of_another(tmp_path, postgresql):
    pages = ["/leagues/tuesday/", "/leagues/tuesday/weeks/1/lanes/1/", "/leagues/tuesday/weeks/2/lanes/1/"]
    with (
        Server(tmp_path / "one", DATABASE_URL=postgresql) as one,
        Server(tmp_path / "two", DATABASE_URL=postgresql) as two,
    ):
        one.add_league(first_night=today(), team_size=1, games_per_night=3)
        one.add_accounts()
        shutil.copytree(one.folder / "data", two.folder / "data")  # the secret key
        desk, here, there = one.start().client("desk"), one.client(), two.start().client()
        cached = [there.get(page).text for page in pages]
        clerk = RemoteScreen(desk, one.match_ids("tuesday")[0])
        with watching(there, stream_path(here.get(pages[1]).text)) as sheet, watching(there, pages[0]) as standings:
            sheet.next(), standings.next()
            assert clerk.type("X") is None
            sheet.until_same_as(here.get(pages[1]).text)
            assert clerk.type("X" * 35 + ">" + "9-" * 30) is None
            sheet.until_same_as(here.get(pages[1]).text)
            standings.until_same_as(here.get(pages[0]).text)
        for page, before in zip(pages, cached, strict=True):
            assert before != there.get(page).text == here.get(page).text.replace(one.url, two.url), page


def test_the_manuals_move_from_sqlite_keeps_every_row_and_the_centre_carries_on(tmp_path, postgresql):
    with Server(tmp_path, DATABASE_URL="") as old:
        scores = [(1, 1, 1, "Zoë Ōtani", 201, "a", "X X X X X X X X X XXX"), (1, 2, 1, "Bob", 150, 160, 170)]
        bowlers = [{"bowler": name, "team": team, "position": 1} for team, name in enumerate(("Zoë Ōtani", "Bob"), 1)]
        old.add_league(team_size=1, bowlers=bowlers, scores=scores)
        old.add_accounts()
        old.python("League.objects.get().secretaries.add(User.objects.get(username='secretary'))")
        clerk = RemoteScreen(old.start().client("desk"), old.match_ids("tuesday", 2)[0])
        assert clerk.type("X 7/") is None
        old.stop()
        (tmp_path / "week3.csv").write_text("Week,Team,Bowler,Game 1\n3,2,Bob,199\n")
        old.run("import_scores", "tuesday", tmp_path / "week3.csv")
        old.python(UNDO_IMPORT)  # now the newest ids are in the history alone
        rows, series = json.loads(old.run("dumpdata", "league")), old.report("tuesday", "series")

    commands = re.search(r"### Moving from SQLite.*?```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    environment = old.environment | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        ["sh", "-ec", re.sub(r"postgresql://\S+", f"'{postgresql}'", commands)],
        env=environment,
        cwd=tmp_path,
        check=True,
    )

    assert "data is in PostgreSQL" in old.refusal("backup", tmp_path / "stale.sqlite3")  # with no variable set
    with Server(tmp_path, DATABASE_URL=postgresql) as new:
        assert {"league.user", "league.change", "league.game"} <= {row["model"] for row in rows}
        assert sorted(json.loads(new.run("dumpdata", "league")), key=key) == sorted(rows, key=key)
        assert new.report("tuesday", "series") == series
        clerk.client = new.start().client("secretary")
        assert clerk.type("9- > X") is None  # new rows get new ids
        new.python(UNDO_IMPORT)  # a redo
        assert new.sql("SELECT count(*) FROM league_game WHERE total = 199") == [(1,)]
        assert clerk.type("X X X X X X X X X X X 5") is None

    old.run("configure", "DATABASE_URL", "--unset")  # as if it were set in the service alone
    assert "scoresheet configure DATABASE_URL" in old.refusal("backup", tmp_path / "stale.sqlite3")


def key(row):
    return row["model"], row["pk"]
