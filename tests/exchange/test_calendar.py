"""Imports in a season that is not bowled in the order of its weeks."""

import datetime

import pytest
from django.core.management import CommandError

from league.exchange.findings import About
from league.exchange.folders import export_files, import_files
from league.models import Match
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.words import short_date
from league.services.desk.match_day import postpone
from tests.files import answer, bring, problems, run_command, send, stored
from tests.leagues import league_files, make_league, match_of
from tests.office import bowled, points, season
from tests.pages import text

pytestmark = pytest.mark.django_db


def week_of(week, pins=150):
    rows = [f"{week},Bowler {name},{pins},{pins},{pins}\n" for name in ("1A", "1B", "2A", "2B")]
    return "Week,Bowler,Gm1,Gm2,Gm3\n" + "".join(rows)


def weeks_ago(weeks):
    return today() - datetime.timedelta(weeks=weeks)


@pytest.fixture
def snowed():
    """Week 1, three weeks ago, was postponed. Week 2 is closed."""
    scores = [row for row in bowled(2, 2) if row[0] == 2]
    league = make_league(weeks=6, first_night=weeks_ago(3), scores=scores, average={"entering_games": 3})
    Match.objects.filter(pk=match_of(league, 1).pk).update(postponed=True)
    return league


def test_a_pre_bowl_does_not_put_off_the_week_from_which_a_roster_holds():
    league = make_league(weeks=12, first_night=weeks_ago(2), scores=bowled(2, 2))
    pre_bowl = f"Week,Date,Bowler,Gm1\n10,{today()},Bowler 1A,150\n"
    bring(league, "scores", pre_bowl, answers={f"night:week 10 {today()}": "10"})
    bring(league, "roster", "Bowler,Team,Position\nNed New,2,2\n")
    assert "Ned New,3" in stored(league, "bowlers", "bowler,first_week")


def test_a_roster_changes_no_week_of_a_season_that_is_over():
    league = make_league(weeks=2, scores=bowled(2, 2))
    bring(league, "roster", "Bowler,Team,Position\nNed New,2,2\n")
    assert "Ned New,3" in stored(league, "bowlers", "bowler,first_week")


def test_the_page_asks_when_a_make_up_was_bowled_and_offers_today(client, manager, snowed):
    client.force_login(manager)
    page = send(client, week_of(1, 250))
    assert "was postponed. When was it bowled?" in text(page)
    assert "Today, " in text(page)
    assert "still to come" in text(answer(client, page, **{"box00 bowled:week 1 lane 1": str(weeks_ago(-1))}))

    on_its_night = answer(client, page, **{"box00 bowled:week 1 lane 1": str(weeks_ago(3))})
    assert "This changes 1 closed match: Week 2, " in text(on_its_night)

    page = answer(client, page, **{"bowled:week 1 lane 1": str(today())})
    assert "Closed weeks" not in text(page)
    answer(client, page, confirm=True)
    assert stored(snowed, "scores", "week,date")[:4] == [f"1,{today()}"] * 4
    assert match_of(snowed, 1).final


def test_the_page_asks_again_about_a_typed_date_with_a_slip_in_its_year(managing, snowed):
    box, slip = "box00 bowled:week 1 lane 1", weeks_ago(53)
    page = answer(managing, send(managing, week_of(1, 250)), **{box: str(slip)})
    assert f"are dated {short_date(slip)}. When were they bowled?" in text(page)
    assert "preview" not in page.context

    answer(managing, answer(managing, page, **{box: str(weeks_ago(1))}), confirm=True)
    assert stored(snowed, "scores", "week,date")[:4] == [f"1,{weeks_ago(1)}"] * 4


def test_a_command_keeps_a_far_typed_date_only_once_someone_vouches_for_it(snowed):
    day = weeks_ago(53)
    [problem] = problems(snowed, "scores", week_of(1), bowled=day)
    assert f"unlikely:week 1 lane 1 {day}=right" in problem
    bring(snowed, "scores", week_of(1), bowled=day, answers={f"unlikely:week 1 lane 1 {day}": "right"})
    assert stored(snowed, "scores", "week,date")[:4] == [f"1,{day}"] * 4


def dated(week, day):
    return week_of(week).replace("Week,", "Date,Week,").replace(f"\n{week},", f"\n{day},{week},")


@pytest.mark.parametrize("weeks_ahead", [5, 49])
def test_a_date_that_is_still_to_come_is_never_stored(snowed, weeks_ahead):
    day = weeks_ago(-weeks_ahead)
    key = f"unlikely:week 3 {day}"
    assert "which is still to come" in problems(snowed, "scores", dated(3, day))[0]
    assert "is not a date" in problems(snowed, "scores", dated(3, day), answers={key: "right"})[0]
    bring(snowed, "scores", dated(3, day), answers={key: str(weeks_ago(1))})
    assert stored(snowed, "scores", "week,date")[-4:] == ["3,"] * 4


def test_the_page_takes_another_date_for_one_with_a_slip(managing, snowed):
    slip, make_up = weeks_ago(53), today() - datetime.timedelta(days=2)
    box = f"box00 unlikely:week 3 {slip}"
    page = send(managing, dated(3, slip))
    assert f"As due, {short_date(weeks_ago(1))}" in text(page)
    refused = answer(managing, page, **{box: str(weeks_ago(105))})
    assert "is months from this match too" in text(refused)
    assert not refused.context["form"][box].value()  # or it would overrule an option that is chosen next
    answer(managing, answer(managing, page, **{box: str(make_up)}), confirm=True)
    assert stored(snowed, "scores", "week,date")[-4:] == [f"3,{make_up}"] * 4


def test_a_postponed_match_is_not_offered_its_old_night(snowed):
    assert "As due" not in problems(snowed, "scores", dated(1, weeks_ago(55)))[0]


def test_a_far_date_that_is_stored_is_not_asked_about_again(snowed):
    content = dated(3, weeks_ago(53))
    bring(snowed, "scores", content, answers={"unlikely:all": "right"})
    assert bring(snowed, "scores", content).summary == ""


def test_a_pre_bowl_keeps_its_date_when_a_later_file_only_names_its_night(snowed):
    bring(snowed, "scores", week_of(6), bowled="today")
    bring(snowed, "scores", dated(6, weeks_ago(-2)))
    assert stored(snowed, "scores", "week,date")[-4:] == [f"6,{today()}"] * 4


@pytest.mark.parametrize("first_game", ["", "150"])
def test_a_series_that_was_postponed_partway_keeps_the_date_of_its_first_game(snowed, first_game):
    bring(snowed, "scores", "Week,Bowler,Gm1\n3,Bowler 1A,150")
    postpone(COMMAND_LINE, match_of(snowed, 3), True, None)
    rest = f"Week,Date,Bowler,Gm1,Gm2,Gm3\n3,{today()},Bowler 1A,{first_game},160,170"
    assert "When did they begin?" in str(bring(snowed, "scores", rest).notes[About.ASSUMED])
    assert "Bowler 1A,,150,170" in stored(snowed, "scores", "bowler,date,game1,game3")
    findings = bring(snowed, "scores", rest, answers={"began:all": "take"})
    assert f"Bowler 1A now has date {short_date(today())}" in str(findings.notes[About.REPLACED])


def test_the_page_asks_about_a_future_match_but_not_about_last_nights(client, manager, snowed):
    client.force_login(manager)
    assert "is not due until" in text(send(client, week_of(6)))
    assert "Ready to import" in text(send(client, week_of(3)))


def test_a_command_stops_to_ask_when_a_make_up_was_bowled_and_names_the_closed_week_that_moves(snowed, tmp_path):
    (tmp_path / "file.csv").write_text(week_of(1, 250).replace("1A,250,250,250", "1A,300,300,300"))
    dated = run_command("import_scores", "tuesday", tmp_path / "file.csv", "--bowled", "today", "--dry-run")
    assert "--bowled" not in dated
    assert "Closed weeks" not in dated

    with pytest.raises(CommandError, match=r"(?s)was postponed.*--bowled today"):
        run_command("import_scores", "tuesday", tmp_path / "file.csv")
    assert "is not due until" in problems(snowed, "scores", week_of(6))[0]
    printed = run_command("import_scores", "tuesday", tmp_path / "file.csv", "--bowled", weeks_ago(3))
    assert "Closed weeks that change:\n  Week 2, " in printed
    assert stored(snowed, "scores", "week,date")[:4] == ["1,"] * 4


def test_a_closed_match_is_named_with_its_points_before_and_after():
    league = make_league(scores=bowled(2, 1), handicap={"method": "none"})
    findings = bring(league, "scores", "Week,Bowler,Gm1,Gm2,Gm3\n1,Bowler 1A,300,300,300\n")
    assert list(findings.notes[About.CLOSED]) == ["Week 1, Team 1 v Team 2: 0–4 becomes 4–0."]


def test_scores_for_a_carried_week_are_a_question():
    league = make_league(weeks=4)
    bring(league, "standings", "Team,Won,Lost\n1,5,3\n2,3,5\n", week=2)
    both = week_of(2) + week_of(3).partition("\n")[2]
    assert "--carried skip" in problems(league, "scores", both)[0]
    bring(league, "scores", both, answers={"carried:weeks": "skip"})
    assert (set(stored(league, "scores", "week")), points(league)) == ({"3"}, {1: 7, 2: 5})
    bring(league, "scores", both, answers={"carried:weeks": "count"})
    assert points(league) == {1: 9, 2: 7}


def test_the_page_and_the_command_both_answer_for_a_carried_week(client, manager, tmp_path):
    league = make_league(weeks=4)
    bring(league, "standings", "Team,Won,Lost\n1,5,3\n2,3,5\n", week=2)
    (tmp_path / "file.csv").write_text(week_of(2))
    assert "Nothing to change" in run_command("import_scores", "tuesday", tmp_path / "file.csv", "--carried", "skip")
    client.force_login(manager)
    page = send(client, week_of(2))
    assert "What about the scores for week 2" in text(page)
    answer(client, answer(client, page, **{"carried:weeks": "count"}), confirm=True)
    assert set(stored(league, "scores", "week")) == {"2"}


def test_a_roll_off_has_the_rosters_of_its_date():
    league = make_league(weeks=6, scores=bowled(2, 2))
    night = league.nights.create(week=7, date=datetime.date(2026, 9, 12), kind="roll-off", decides=1)
    night.matches.create(lane=1, odd_team=league.teams.get(number=1), even_team=league.teams.get(number=2))
    bring(league, "roster", "Bowler,Team,Position\nBowler 1A,2,2\nBowler 2B,1,1\n", week=5)
    bring(league, "scores", week_of(7))
    assert stored(league, "scores", "team,position,bowler")[-4:] == [
        "1,1,Bowler 1A",
        "1,2,Bowler 1B",
        "2,1,Bowler 2A",
        "2,2,Bowler 2B",
    ]


@pytest.mark.parametrize(("absentee", "score"), [("", 210), ("Bowler 1A", 140)])
def test_a_row_is_taken_at_its_word_about_who_was_absent(absentee, score):
    league = make_league()
    bring(league, "roster", "Bowler,Book avg\nSid Sub,220\n")
    bring(league, "scores", f"Week,Team,Pos,Bowler,Gm1,Gm2,Absentee\n1,1,1,Sid Sub,200,a,{absentee}\n")
    sub = next(each for side in season(league).matches[0].sides for each in side.series if each.name == "Sid Sub")
    assert sub.slots[2].score == score


def test_a_folder_has_no_column_for_what_its_league_does_not_use():
    files = export_files(COMMAND_LINE, import_files(COMMAND_LINE, league_files()))
    assert files["scores.csv"].rstrip().endswith(b"game3,average_override,handicap_override,guest")
    assert files["rerates.csv"] == b"bowler,average,first_week,last_week\n"
    assert files["teams.csv"].splitlines()[0].endswith(b"high_handicap_series")
