"""Questions, their flags, and the answers that a league remembers."""

import shlex

import pytest
from django.core.management import CommandError

from league.exchange.findings import About
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
from tests.files import answer, bring, problems, run_command, send, stored
from tests.pages import text

SLIP = "Bowler,Gm1\nUma Van Horne,{}\n"
IS_UMA = {"who:van horne, uma": "uma van horn"}


def test_an_answer_holds_for_next_weeks_file_and_is_announced(league):
    assert not bring(league, "scores", SLIP.format(100), week=1, answers=IS_UMA).notes[About.REMEMBERED]
    findings = bring(league, "scores", SLIP.format(110), week=2)
    assert list(findings.notes[About.REMEMBERED]) == ["Who is “Uma Van Horne”? Uma Van Horn"]
    assert stored(league, "scores", "bowler,game1") == ["Uma Van Horn,100", "Uma Van Horn,110"]
    assert "Who is" in problems(league, "scores", SLIP.format(120), week=3, ask_again=True)[0]


def test_an_answer_outlasts_the_undoing_of_its_import_and_gives_way_to_a_new_one(league):
    bring(league, "scores", SLIP.format(100), week=1, answers=IS_UMA)
    undo(COMMAND_LINE, league.changes.first())
    assert [each.answer for each in league.answers.all()] == ["Uma Van Horn"]
    bring(
        league,
        "scores",
        "Team,Bowler,Gm1\n2,Uma Van Horne,100\n",
        week=1,
        answers={"who:Uma Van Horne": "Uma Van Horne"},
    )
    assert stored(league, "scores", "bowler") == ["Uma Van Horne"]
    assert not league.answers.exists()


def test_an_answer_about_a_bowler_who_has_gone_is_asked_for_again(league):
    bring(league, "scores", SLIP.format(100), week=1, answers=IS_UMA)
    league.entries.filter(name="Uma Van Horn").update(name="Uma Van Thorn")
    assert "Uma Van Horne=Uma Van Thorn" in problems(league, "scores", SLIP.format(110), week=2)[0]


def test_the_flag_that_a_question_prints_answers_it(league, tmp_path):
    (tmp_path / "night.csv").write_text("Bowler,Gm1\nTom O'Del,100\n")
    command = ["import_scores", "tuesday", tmp_path / "night.csv", "--week", 1]
    with pytest.raises(CommandError) as stopped:
        run_command(*command)
    run_command(*command, *shlex.split(str(stopped.value).splitlines()[1].split("  (")[0]))
    assert stored(league, "scores", "bowler") == ["Tom O'Dell"]


def test_the_preview_shows_a_remembered_answer_and_imports_at_once(client, manager, league):
    client.force_login(manager)
    bring(league, "scores", SLIP.format(100), week=1, answers=IS_UMA)
    page = send(client, "Week,Bowler,Gm1\n2,Uma Van Horne,110\n")
    assert "Remembered from an earlier file" in text(page)
    answer(client, page, confirm=True)
    assert stored(league, "scores", "bowler,game1")[1] == "Uma Van Horn,110"


SPARE = "Bowler,Gm1,Gm2,Weight,Last game\nUma Van Horn,150,160,{},{}\n"


def test_each_column_that_could_be_a_missing_one_is_asked_about_on_the_page_once(client, manager, league):
    client.force_login(manager)
    page = answer(client, send(client, SPARE.format(140, 170)), **{"week:file": "1"})
    assert [each.asked.question.key for each in page.context["form"].questions] == [
        "heading:Weight",
        "heading:Last game",
    ]
    page = answer(client, page, **{"heading:Weight": "ignore", "heading:Last game": "game3"})
    answer(client, page, confirm=True)
    assert not bring(league, "scores", SPARE.format(141, 99), week=2).questions
    assert stored(league, "scores", "game3") == ["170", "99"]


def test_a_column_that_was_empty_when_another_was_left_out_is_still_asked_about(league):
    bring(league, "scores", SPARE.format(140, ""), week=1, answers={"heading:Weight": "ignore"})
    [problem] = problems(league, "scores", SPARE.format(140, 170), week=2)
    assert '--column "Last game=game3"' in problem


def test_columns_as_1_1_remembered_them_still_hold(league):
    league.answers.create(
        question="columns:scores bowler gm1 gm2 weight lastgame", answer="bowler game1 game2 ignore game3"
    )
    bring(league, "scores", SPARE.format(140, 170), week=1)
    assert stored(league, "scores", "game3") == ["170"]
