"""Whatever stops a command is a question on the page too, for every kind of file."""

import ast
import datetime
import sys
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.utils.html import escape

from league import exchange
from league.exchange.questions import Question
from league.models import Answer, Bowler, Match
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.lineups import put_in
from league.services.desk.scores import set_game
from tests.exchange.standing_sheet.sheets import Sheet, doubles
from tests.exchange.standing_sheet.test_moving_in import new_league
from tests.files import answer, bring, run_command, xlsx, zipped
from tests.leagues import league_files, match_of
from tests.rollback import rolled_back
from tests.scorers import G90, G150, G159, event, lanes_league, night, series, xml

ZOE, BOB = "Zoë Ibáñez", "Robert Quill"
BOOK = [["Week", "Bowler", "Gm1"], [1, ZOE, 100]]
GAMES = f"Bowler,Gm1,Gm2,Gm3\n{ZOE},101,102,103\n"
TEAM_1 = series(1, 1, "Zoe", G159) + series(1, 2, "Bob", G90)
WEEK_1 = {"week:file": "1"}
AS_SET_HERE = {"rule:all": "league"}
SIDE_BY_SIDE = """Name Avg Pins Gms Name Avg Pins Gms
1 - Pals 2 - Owls
Ana Rao 150 2250 15 Dev Lee 172 2580 15
Ivo Marsh 165 2475 15
"""


def two_likely_dates(league):
    league.nights.filter(week=2).update(date=datetime.date(2026, 9, 10))
    league.nights.filter(week=3).update(date=datetime.date(2026, 10, 9))


def typed_at_the_desk(league):
    for place in (1, 2):
        set_game(COMMAND_LINE, match_of(league), 0, Spot(1, place), GameFact(total=128))


def postponed(league):
    Match.objects.update(postponed=True)


def carried_in(league):
    league.teams.update(carry_week=1)


def without_pins(league):
    bring(league, "roster", f"Name,Avg\n{ZOE},150")


def bowler_called_blind(league):
    league.entries.filter(name="Sam Subb").update(name="Blind")


def member_elsewhere(league):
    Bowler.objects.create(name="Ivo Marsh", member_id="7")


def room_for_a_team(league):
    league.teams.create(number=5, name="Team 5")


def substitute_at_the_desk(league):
    put_in(COMMAND_LINE, match_of(league), 0, Spot(1, 1), "Sam Subb")


def week_2_bowled(league):
    bring(league, "scores", GAMES, week=2)


# The start of a question's key, the kind of file, the file, the answers that come with it, and what happened before.
CASES = [
    ("worksheet:", "scores", xlsx(Old=BOOK, New=BOOK)),
    ("dates:", "scores", f"Date,Bowler,Gm1\n09/10/2026,{ZOE},100", {}, two_likely_dates),
    ("year:", "scores", f"Date,Bowler,Gm1\n26-09-08,{ZOE},100"),
    ("unlikely:", "scores", f"Week,Date,Bowler,Gm1\n1,2025-09-01,{ZOE},100"),
    ("week:", "scores", GAMES),
    ("title:", "scores", f"Week 2\n{GAMES}", WEEK_1),
    ("error:", "scores", f"Bowler,Gm1,Gm2\n{ZOE},100,#REF!", WEEK_1),
    ("word:", "scores", "Team,Bowler,Gm1\n1,Blind,100", WEEK_1, bowler_called_blind),
    ("name:", "scores", "Team,Bowler,Gm1\n1,Points,100", WEEK_1),
    ("heading:Final game", "scores", f"Bowler,Gm1,Gm2,Final game\n{ZOE},100,110,120", WEEK_1),
    ("who:", "scores", "Team,Bowler,Gm1\n1,Bob Quill,100", WEEK_1),
    ("team:", "scores", "Bowler,Gm1\nSam Subb,100", WEEK_1),
    ("blind:", "scores", "Team,Bowler,Gm1\n1,Sam Subb,150\n1,BLIND,130", WEEK_1),
    ("scores:series", "scores", f"Bowler,Gm1,Gm2,Gm3,Series\n{ZOE},160,18,170,510", WEEK_1),
    ("scores:handicap", "scores", f"Bowler,HCP,Gm1,Gm2,Gm3,Series\n{ZOE},20,170,180,190,480", WEEK_1),
    ("scores:teams", "scores", "Bowler,Team,Gm1\nSam Subb,1,150\nNell Ford,,160", WEEK_1),
    ("two teams:", "scores", "Team,Bowler,Gm1\n1,Sam Subb,150\n3,Sam Subb,130", WEEK_1),
    ("repeat:", "scores", GAMES, WEEK_1, week_2_bowled),
    ("night:", "scores", f"Week,Date,Bowler,Gm1\n1,2026-09-08,{ZOE},100"),
    ("began:", "scores", f"Week,Date,Bowler,Gm1,Gm2\n2,2026-09-09,{ZOE},,100", {}, week_2_bowled),
    ("carried:", "scores", GAMES, WEEK_1, carried_in),
    ("bowled:", "scores", GAMES, WEEK_1, postponed),
    ("headings:", "roster", "Name,Avg\nOwls\nAnn Ash,150\nBo Birch,150\nLarks\nCy Cole,150\nDi Dunn,150"),
    ("team:", "roster", "Team,Name\nSpares,Ann Ash\nSpares,Bo Birch", {}, room_for_a_team),
    ("unknown team:", "roster", "Team,Name\nTBD,Ann Ash"),
    ("roster:averages", "roster", "Name,Pins,Games,Avg\nAnn Ash,900,6,170"),
    ("roster:pins", "roster", "Name,Games,Avg\nAnn Ash,6,170"),
    (
        "roster:late",
        "roster",
        f"Name,Pins,Games\n{ZOE},450,3",
        {"week:file": "3"},
        carried_in,
        without_pins,
        week_2_bowled,
    ),
    ("id:", "roster", "Name,USBC\nAnn Ash,7", {}, member_elsewhere),
    ("standings:numbers", "standings", "#,Name,Won,Lost\n1,Owls,3,1\n2,Larks,1,3", WEEK_1),
    ("without:", "standings", "Team,Won\n1,3", WEEK_1),
    ("week:", "standings", "Team,Won,Lost\n1,3,1"),
    ("standings:points", "standings", "Team,Won,Lost\n1,3,2", WEEK_1),
    ("standings:year", "standings", "Team,YTD Won\n1,3", WEEK_1),
    ("pins:", "standings", "Team,Won,Lost,Pins\n1,3,1,900", WEEK_1),
    ("standings:pins", "standings", "Team,Won,Lost,Scratch pins,Pins+HDCP\n1,3,1,900,800", WEEK_1),
    ("error:", "schedule", "Week,Lanes,Match\n1,#REF!,1 v 2"),
    ("schedule:dates", "schedule", "Week,Date,Match\n1,2026-09-08,1 v 2\n2,2027-09-15,1 v 2"),
    ("scratch:", "lanes", "Lane,Name,Game,Total,Hdcp\n1,Zoe,1,220,45", WEEK_1),
    ("team:", "lanes", "Name,Game,Score\nSam Subb,1,99", WEEK_1),
    ("name:", "lanes", "Lane,Name,Game,Score\n1,Zoe,1,150\n1,Ace,1,99", WEEK_1),
    ("bowled:", "lanes", "Lane,Name,Game,Score\n1,Zoe,1,150", WEEK_1, postponed),
    ("unlikely:", "lanes", "Week,Date,Team,Name,Game,Score\n1,2025-09-01,1,Zoe,1,150"),
    ("night:", "lanes", "Week,Date,Team,Name,Game,Score\n1,2026-09-08,1,Zoe,1,150"),
    ("began:", "lanes", "Week,Date,Team,Name,Game,Score\n1,2026-09-02,1,Zoe,1,182", {}, typed_at_the_desk),
    ("twice:", "lanes", "Lane,Name,Game,Score\n1,Zoe,1,150\n1,Zoe,1,160", WEEK_1),
    ("away:", "lanes", "Team,Name,Game,Score\n1,Blind,1,150", WEEK_1),
    ("session:", "lanes", xml(event(TEAM_1), event(TEAM_1, opened="1950")), WEEK_1),
    ("games:", "lanes", xml(event(series(1, 1, "Nell", G90), series(1, 2, "Otis", G90))), WEEK_1),
    ("counts:", "lanes", night(series(1, 1, "Zoe", G159, total=169)), WEEK_1),
    ("first-game:", "lanes", night(series(1, 1, "Zoe", G90, G150, G90, G150)), WEEK_1),
    ("bowled-by:", "lanes", night(TEAM_1), WEEK_1, substitute_at_the_desk),
    ("differs:", "lanes", "Lane,Name,Game,Score\n1,Zoe,1,182\n1,Robert,1,99", WEEK_1, typed_at_the_desk),
    ("rule:", "sheet", Sheet(base=230, percent=100).text()),
    ("week:", "sheet", "\n".join(line for line in Sheet().text().splitlines() if "Week 5" not in line)),
    ("row:", "sheet", Sheet().text().replace(" 2752 ", " 275 ")),
    ("namesake:", "sheet", doubles() + "Temporary Substitutes\nAna Rao 140 420 3"),
    ("team:", "sheet", doubles().partition("Name Avg")[0] + SIDE_BY_SIDE),
    ("sheet:rosters", "sheet", doubles().partition("4 - Frames")[0]),
    ("sheet:week", "sheet", doubles().replace("Today", "Wk05 10/06")),
    ("sheet:date", "sheet", doubles().replace("Tuesday 7:00 pm", "").replace("10/06/2026", "10/07/2026")),
    ("sheet:averages", "sheet", doubles().replace("Ana Rao 150", "Ana Rao 154"), AS_SET_HERE),
    ("schedule:follow", "sheet", doubles().replace("of 10", "of 12"), AS_SET_HERE),
    ("pins:", "sheet", doubles().replace("Pins + Team", "Total Team").replace("Lost HDCP", "Lost Pins")),
    ("cash:", "folder", zipped(league_files("a") | {"cashbook.csv": b"date,amount,reason\n2026-09-01,-5,Lineage"})),
]
QUESTION_MAKERS = {"Question", "choose", "_ask_about_row", "week_question", "day_question"}
COMMANDS = {"lanes": "import_scores", "sheet": "import_standing_sheet", "folder": "import_league"}
PAGES = {"lanes": "/desk/{}/1/lanes/", "sheet": "/admin/leagues/{}/move-in/", "folder": "/admin/import/"}


def printed_by_command(slug, kind, path, answers):
    words = [COMMANDS.get(kind, f"import_{kind}"), *([] if kind == "folder" else [slug]), path, "--dry-run"]
    for key, value in answers.items():
        words += ["--answer", f"{key}={value}"]
    try:
        return run_command(*words), False
    except CommandError as stopped:
        return str(stopped), True


def page_for(client, slug, kind, content, answers):
    address = PAGES.get(kind, f"/admin/leagues/{{}}/import/{kind}/").format(slug)
    sent = {"files" if kind == "folder" else "file": SimpleUploadedFile("file", content)}
    return client.post(client.post(address, sent)["Location"], answers)


def places_that_make_questions():
    """All but the one that is only ever remembered."""
    places = set()
    for path in Path(exchange.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)):
            is_question = isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in QUESTION_MAKERS
            if is_question and "columns_key" not in ast.unparse(node):
                places.add((str(path), node.lineno))
    return places


def test_every_question_reaches_the_page_and_stops_both_or_neither(client, manager, tmp_path, monkeypatch, settings):
    settings.DATA = tmp_path
    client.force_login(manager)
    made_at, make = {}, Question.__init__

    def noting_where(question, key, *parts, **more):
        for caller in (sys._getframe(1), sys._getframe(2)):
            made_at.setdefault(key, set()).add((caller.f_code.co_filename, caller.f_lineno))
        make(question, key, *parts, **more)

    monkeypatch.setattr(Question, "__init__", noting_where)
    leagues, reached = {"sheet": new_league(), "other": lanes_league()}, set()
    for start, kind, content, *rest in [*CASES, ("worksheet:", "roster", xlsx(Roster=BOOK, Notes=[["Shoes"]]))]:
        answers, league = rest[0] if rest else {}, leagues.get(kind, leagues["other"])
        (path := tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        with rolled_back():
            for happening in rest[1:]:
                happening(league)
            printed, has_stopped = printed_by_command(league.slug, kind, path, answers)
            made_at.clear()
            page = page_for(client, league.slug, kind, path.read_bytes(), answers)
        form = page.context["form"]
        keys = [each.asked.question.key for each in form.questions + form.offered]
        assert any(key.startswith(start) for key in keys), (start, kind, printed)
        assert has_stopped == bool(form.open_questions) == ("preview" not in page.context), (start, kind, printed)
        for asked, field, boxes in form.questions:
            assert asked.answer or asked.question.text in printed
            assert escape(asked.question.text) in page.text
            assert all(f'name="{escape(each.name)}"' in page.text for each in filter(None, [field, *boxes]))
        reached |= {place for key in keys for place in made_at[key]}
    assert places_that_make_questions() - reached == set()


def test_a_preview_that_rests_on_a_remembered_answer_is_saved_at_the_first_press(managing, tmp_path, settings):
    settings.DATA = tmp_path
    league, is_saved = lanes_league(), {}
    for start, kind, content, *rest in CASES:
        if kind in ("sheet", "folder"):  # those come once, to a league that has nothing to remember
            continue
        file = (managing, league.slug, kind, content if isinstance(content, bytes) else content.encode())
        answers = rest[0] if rest else {}
        with rolled_back():
            for happening in rest[1:]:
                happening(league)
            for asked, *_ in page_for(*file, answers).context["form"].questions:
                for remembered in asked.question.remember:
                    with rolled_back():
                        Answer.objects.create(league=league, question=asked.question.key, answer=remembered)
                        page = page_for(*file, answers)
                        if "preview" in page.context:
                            is_saved[start, remembered] = bool(answer(managing, page, confirm=True).redirect_chain)
    assert {start for start, _ in is_saved} >= {"dates:", "year:", "who:", "name:"}
    assert [case for case in is_saved if not is_saved[case]] == []
