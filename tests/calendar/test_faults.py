"""Seasons that are not bowled in the order of their weeks. Every game of team N is 140 + 10N unless a test says."""

from decimal import Decimal

import pytest

from league.models import League
from league.queries.access import COMMAND_LINE
from league.queries.desk.dating import question_for
from league.queries.money.books import books_of
from league.queries.reports import REPORTS
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import AskFirst, NeedsConfirmation, Refused
from league.rules.season.prizes import prize_lists
from league.rules.season.titles import champion
from league.services.desk import match_day
from league.services.desk.closing import Gap, close_night, make_final
from league.services.desk.scores import set_game
from league.services.money import payments
from league.services.office import members, rulings, schedule, teams
from tests.amending import whole_season
from tests.clock import Clock
from tests.desk import Screen, lineups_of, view_of
from tests.forms import confirm, errors, send
from tests.leagues import FIRST_NIGHT, day, make_league, match_of
from tests.office import bowl, bowled, entry, night, roster, season, team
from tests.pages import download, text

PAGE, HUB, API = "/leagues/tuesday/", "/admin/leagues/tuesday/", "/api/v1/leagues/tuesday/"
ME = COMMAND_LINE


@pytest.fixture(autouse=True)
def clock(client, manager, monkeypatch, settings):
    clock = Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)
    return clock


def type_team(match, side, score, games=(1, 2, 3)):
    for game in games:
        for place in (1, 2):
            set_game(ME, match, side, Spot(game, place), GameFact(total=score))


def result(league, week, lane=1):
    return next(match for match in season(league).by_week[week] if match.fact.lane == lane)


def averages(league, week, lane=1):
    return [series.average.value for side in result(league, week, lane).sides for series in side.series]


# Make-ups and pre-bowls


@pytest.fixture
def owed(clock):
    """Week 1 was postponed and week 2 is closed, 4–0 to Team 2, on entering averages. It is ten days later."""
    league = make_league()
    match_day.postpone(ME, match_of(league), True, None)
    clock.day = day(2)
    bowl(league, 2)
    clock.day = day(2, 10)
    return league


def test_a_late_make_up_is_asked_its_date_with_today_offered_and_leaves_the_closed_week_alone(client, owed):
    match, closed = match_of(owed), result(owed, 2).score
    with pytest.raises(AskFirst, match="was postponed"):
        type_team(match, 0, 100)
    assert client.get(f"/match/{match.pk}/when/").context["form"]["date"].value() == day(2, 10)
    send(client, f"/match/{match.pk}/when/")
    type_team(match, 0, 100)
    assert averages(owed, 2) == [150] * 4
    assert result(owed, 2).score == closed
    assert "Late scores" not in text(client.get(HUB))


def test_a_make_up_bowled_before_a_closed_week_warns_and_is_listed_until_it_has_been_seen(client, owed):
    match = match_of(owed)
    assert "This changes closed week 2" in text(send(client, f"/match/{match.pk}/when/", date=day(1, 3)))
    with pytest.raises(NeedsConfirmation) as warning:
        match_day.say_when_bowled(ME, match, day(1, 3))
    match_day.say_when_bowled(ME, match, day(1, 3), warned=str(warning.value))
    type_team(match, 0, 100)
    overview = client.get(HUB)
    assert "Week 2, Team 2 v Team 1: 4–0 is now 0–4" in text(overview)
    client.post(HUB, {"seen": overview.context["changed"][0].notice.pk})
    assert "Late scores" not in text(client.get(HUB))


def test_scores_for_a_week_left_open_say_that_they_change_a_closed_one_before_they_are_saved(clock):
    league = make_league()
    clock.day = day(2)
    bowl(league, 2)
    assert "closed week 2" in question_for(lineups_of(match_of(league))).warning
    with pytest.raises(NeedsConfirmation, match="closed week 2"):
        type_team(match_of(league), 0, 100)
    assert averages(league, 2) == [150] * 4


def test_typing_up_last_night_asks_nothing(clock):
    league = make_league(scores=bowled(2, 1))
    clock.day = day(2, 1)
    assert question_for(lineups_of(match_of(league, 2))) is None
    bowl(league, 2)


def test_setting_a_bowled_matchs_date_redates_its_scores(owed):
    match = match_of(owed)
    match_day.say_when_bowled(ME, match, day(2, 10))
    bowl(owed, 1, close=False)
    match_day.postpone(ME, match, True, day(2, 4))
    assert {series.date for series in result(owed, 1).fact.series} == {day(2, 4)}


def test_a_date_bowled_cannot_be_in_the_future(owed):
    with pytest.raises(Refused, match="has not come yet"):
        match_day.say_when_bowled(ME, match_of(owed), day(9))


def test_an_absentee_in_a_make_up_keeps_the_average_of_the_day_that_it_was_bowled(clock, owed):
    match = match_of(owed)
    match_day.bowl_now(ME, match, 1)
    type_team(match, 0, 100)
    for game in (1, 2, 3):
        set_game(ME, match, 1, Spot(game, 1), GameFact(Kind.ABSENT))
        set_game(ME, match, 1, Spot(game, 2), GameFact(total=100))
    make_final(ME, match)
    for _ in range(2):
        assert view_of(match).result.sides[1].series[0].average.value == averages(owed, 1)[2] == 160
        clock.advance()


def test_the_desks_summary_follows_a_make_up_keyed_in_later(client, clock):
    league = make_league(team_size=1, games_per_night=1, average={"entering_games": 0})
    clock.day = day(2)
    bowl(league, 2, close=False)
    assert "Team 1 Game 1 213" in text(client.get("/desk/"))
    Screen(match_of(league)).type("--" * 10)
    assert "Team 1 Game 1 348" in text(client.get("/desk/"))


def test_a_pre_bowl_of_the_second_half_leaves_one_table_everywhere(client, clock):
    league = make_league(teams=4, weeks=4, scores=bowled(4, 1), standings={"segment_starts": [3]})
    match = match_of(league, 3)
    with pytest.raises(AskFirst, match="not due until Tue 15 Sep 2026"):
        type_team(match, 0, 200)
    match_day.say_when_bowled(ME, match, clock.day)
    type_team(match, 0, 200)
    type_team(match, 1, 100)
    report = REPORTS["standings"](League.objects.get(), None).rows
    assert [(row["team"], row["won"].value) for row in report] == [(4, 4), (2, 4), (3, 0), (1, 0)]
    assert [row["team"] for row in download(client, PAGE, "standings")] == ["4", "2", "3", "1"]
    assert season(league).calendar.first_open_week == 2


def test_make_ups_owed_and_due_today_are_on_the_desk(client, clock, owed):
    assert "Make-ups owed Tuesday, Week 1: Team 1 v Team 2 no date yet" in text(client.get("/desk/"))
    match_day.postpone(ME, match_of(owed), True, clock.day)
    assert "Nothing is on the lanes" not in text(client.get("/desk/"))


def test_a_make_up_that_has_been_typed_in_says_so_at_the_desk_and_gives_its_day_in_public(client, clock, owed):
    match = match_of(owed)
    match_day.say_when_bowled(ME, match, day(2, 3))
    type_team(match, 0, 200)
    type_team(match, 1, 100)
    assert "Week 1: Team 1 v Team 2 bowled, and ready to make final" in text(client.get("/desk/"))
    assert "Tue 1 Sep 2026 · bowled on Fri 11 Sep 2026" in text(client.get(f"{PAGE}weeks/1/lanes/1/"))
    assert "bowled on" not in text(client.get(f"{PAGE}weeks/2/lanes/1/"))


# Roll-offs


@pytest.fixture
def tied(client, clock):
    """Two teams level after a first half of two weeks, with their roll-off arranged as offered."""
    level = [
        (week, each, place, f"Bowler {each}{'AB'[place - 1]}", 150, 150, 150) for week, each, place, *_ in bowled(2, 2)
    ]
    league = make_league(weeks=5, scores=level, standings={"segment_starts": [3]})
    clock.day = day(2, 1)
    confirm(client, send(client, f"{HUB}schedule/roll-off/"))
    return league


def bowl_roll_off(league):
    bowl(league, 6)
    assert result(league, 6).score == "0–4"


def test_a_roll_off_is_offered_a_date_before_the_next_night_whose_scores_cannot_change_it(clock, tied):
    assert night(tied, 6).date == day(2, 1)
    bowl_roll_off(tied)
    clock.day = day(3)
    type_team(match_of(tied, 3), 0, 20)
    assert averages(tied, 6) == [150] * 4


def test_a_roll_off_uses_the_re_ratings_of_its_date(tied):
    bowl_roll_off(tied)
    rulings.rerate(ME, entry(tied, "Bowler 2A"), 290, 4)
    assert averages(tied, 6) == [150] * 4
    assert view_of(match_of(tied, 6)).result.score == "0–4"


def test_a_roll_off_uses_the_rosters_of_its_date_and_does_not_block_a_later_withdrawal(tied):
    members.join(ME, tied, members.Named("February"), team(tied, 1), 1, 4)
    assert roster(tied, 1, 6)[1] == lineups_of(match_of(tied, 6)).lines[0].name == "Bowler 1A"
    bowl_roll_off(tied)
    teams.withdraw(ME, team(tied, 1), 4)
    assert result(tied, 6).score == "0–4"


def test_pushing_a_week_back_leaves_a_roll_off_on_its_day(tied):
    tied.nights.filter(week=6).update(date=day(3, 4))
    schedule.snow_week(ME, night(tied, 3), schedule.Snow.PUSH, None)
    assert [night(tied, week).date for week in (3, 4, 5, 6)] == [day(4), day(5), day(6), day(3, 4)]


def test_after_a_season_with_a_roll_off_in_it_the_figures_are_final_and_the_overview_names_the_champion(
    client, clock, tied
):
    bowl_roll_off(tied)
    for week in (3, 4, 5):
        clock.day = day(week)
        bowl(tied, week)
    row = next(row for row in download(client, f"{PAGE}weeks/5/sheet/", "bowlers") if row["bowler"] == "Bowler 2A")
    assert (row["games"], row["average"], row["next_average"]) == ("18", "156", "156")
    assert "Standing sheet, week 5" in text(client.get(f"{PAGE}print/"))
    assert "Team 2 won the league" in text(client.get(HUB))


def test_a_roll_off_that_an_earlier_release_dated_after_the_season_is_pointed_out(client, tied):
    bowl_roll_off(tied)
    schedule.set_week(ME, night(tied, 6), day(6), "roll-off", {1: (team(tied, 1).pk, team(tied, 2).pk)})
    assert season(tied).calendar.next == 3
    assert "Give it its real date" in text(client.get(HUB))


# Byes and closing


def test_nothing_is_owed_for_a_bye_with_no_points_on_offer(client, clock):
    league = make_league(teams=3, bye={"points": "none"})
    for week in (1, 2, 3):
        clock.day = day(week)
        byes = [match.lane for match in night(league, week).matches.all() if not all(match.teams)]
        bowl(league, week, without=byes)
    assert season(league).calendar.owed() == []
    assert champion(season(league)).name == "Team 3"


def test_a_team_that_left_after_winning_two_games_keeps_them():
    league = make_league()
    match = match_of(league)
    type_team(match, 0, 170, games=(1, 2))
    type_team(match, 1, 160)
    close_night(ME, night(league, 1), {(match.pk, 0): Gap.FORFEIT})
    assert result(league, 1).score == "2–2"
    assert result(league, 1).sides[0].scratch_pins == 680


def test_closing_asks_about_the_games_begun_against_a_declared_forfeit(client):
    league = make_league()
    match_day.declare_forfeit(ME, match_of(league), 1)
    Screen(match_of(league)).type("72 72 72")
    answer = client.post("/desk/tuesday/1/close/")
    assert "Lane 1: Team 1" in text(answer)
    assert "Bowler 1A’s game 1 stopped at 18, in frame 3" in text(answer)
    with pytest.raises(Refused, match="Scores are missing"):
        make_final(ME, match_of(league))
    assert not match_of(league).final


@pytest.mark.parametrize(("kind", "score"), [("hurt", 36 + 84), ("out", 36)])
def test_closing_asks_whether_a_bowler_who_stopped_was_hurt_or_walked_out(client, kind, score):
    league = make_league(team_size=1)
    Screen(match_of(league)).type("72" * 4)
    answers = {"gap-1": "absent", "gap-2": "absent"}
    assert "hurt or walked out" in errors(client.post("/desk/tuesday/1/close/", answers))
    client.post("/desk/tuesday/1/close/", answers | {"stop-1-1": kind})
    assert result(league, 1).sides[0].games[0].slots[0].score == score


def test_closing_asks_once_whether_a_match_was_postponed(client):
    league = make_league()
    assert "Choose one, or check the box" in errors(client.post("/desk/tuesday/1/close/", {"gap-2": "forfeit"}))
    both = client.post("/desk/tuesday/1/close/", {"postponed-1": "on", "gap-2": "forfeit"})
    assert "The box above leaves this match open" in errors(both)
    assert (both.context["form"]["gap-2"].value(), match_of(league).postponed) == (None, False)
    client.post("/desk/tuesday/1/close/", {"postponed-1": "on"})
    assert (match_of(league).postponed, result(league, 1).score) == (True, "0–0")


# A league that moved in at week 8


@pytest.fixture
def moved_in(clock):
    league = make_league(weeks=10, team_size=3, fees={"prize_fund": "21.00"})
    for number, won in ((1, 20), (2, 8)):
        teams.edit_team(ME, team(league, number), {"carry_week": 7, "carry_won": won, "carry_lost": 28 - won})
    clock.day = day(8)
    return league


def test_carried_weeks_need_no_closing_and_the_pages_start_from_them(client, moved_in):
    assert "still open" not in text(client.get(HUB))
    assert "Not closed yet" not in text(client.get("/desk/"))
    assert "No match of this week is open" in text(client.get("/desk/tuesday/3/close/"))
    page = text(client.get(PAGE))
    assert "through week 7" in page
    assert "Week 8 lanes" in page
    assert "Recap sheets, week 8" in text(client.get(f"{PAGE}print/"))


def test_carried_weeks_take_no_scores_or_fees(moved_in):
    with pytest.raises(Refused, match="Week 3 was carried in"):
        type_team(match_of(moved_in, 3), 0, 150)
    with pytest.raises(Refused, match="Week 3 was carried in"):
        payments.set_envelope(ME, night(moved_in, 3), entry(moved_in, "Bowler 1A"), Decimal(21), Decimal(0))


def test_a_season_that_moved_in_ends(client, clock, moved_in):
    assert books_of(moved_in).at_end.prize_fund == Decimal("378.00")
    for week in (8, 9, 10):
        clock.day = day(week)
        bowl(moved_in, week)
    assert "Team 1 and Team 2 need a roll-off" in text(client.get(HUB))  # no pins were carried in to order them
    high_average = next(each for each in prize_lists(season(moved_in)) if each.key == "average")
    assert (high_average.waits_for, high_average.caveats) == (["games"], ["Covers weeks 8 to 10 only"])


def test_a_half_that_ended_before_the_move_asks_nobody_to_roll_off(client, moved_in):
    rulings.amend_rules(ME, moved_in, whole_season(segment_starts=(5,)))
    assert "need a roll-off" not in text(client.get(HUB))
    assert "was bowled before this league moved here" in text(client.get(f"{PAGE}segments/1/"))


# Next and latest


@pytest.mark.parametrize("how", ["snow", "postponed", "postponed with no date"])
def test_a_night_put_off_until_later_is_not_next(client, how):
    league = make_league(teams=4, weeks=4, scores=bowled(4, 1))
    if how == "snow":
        schedule.snow_week(ME, night(league, 2), schedule.Snow.MAKE_UP, day(4, 1))
    for match in night(league, 2).matches.all() if how != "snow" else ():
        match_day.postpone(ME, match, True, day(4, 1) if how == "postponed" else None)
    for path in ("", "weeks/1/sheet/"):
        assert "Week 3 lanes" in text(client.get(PAGE + path))
    assert "Recap sheets, week 3" in text(client.get(f"{PAGE}print/"))
    assert [row["week"] for row in download(client, f"{PAGE}teams/1/", "schedule")] == ["3", "4", "2"]


def test_a_half_bowled_make_up_night_is_marked_wherever_its_points_show(client, clock):
    league = make_league(weeks=3, scores=bowled(2, 1))
    schedule.snow_week(ME, night(league, 2), schedule.Snow.MAKE_UP, day(3, 2))
    clock.day = day(3)
    bowl(league, 3)
    clock.day = day(3, 2)
    for side in (0, 1):
        type_team(match_of(league, 2), side, 150, games=(1,))
    for path in (PAGE, HUB, *(PAGE + each for each in ("leaders/", "teams/1/", "weeks/3/", "weeks/3/sheet/"))):
        assert "Week 2 is only part bowled" in text(client.get(path)), path
    for path in ("/", "/lobby/"):
        assert "Week 2 is only part bowled" in text(client.get(path)), path
    assert client.get(f"{API}standings/").json()["part_bowled"] == [2]


def test_a_past_match_with_only_a_few_balls_has_no_scores_and_is_not_called_unbowled(client, clock):
    Screen(match_of(make_league())).type("X72")
    clock.day = day(1, 1)
    assert "No scores" in text(client.get(f"{PAGE}weeks/1/"))


def test_the_standing_sheet_names_a_bowlers_own_average_and_the_one_they_bowl_on(client):
    make_league(scores=bowled(2, 1), average={"entering_games": 9})
    sheet = client.get(f"{PAGE}weeks/1/sheet/")
    assert "Pins Gms Avg Bowls on Hdcp" in text(sheet)
    row = sheet.context["rosters"][1].rows[0]
    assert [str(row[key]) for key in ("pins", "games", "average", "next_average")] == ["480", "3", "160", "150"]


def test_a_handicap_on_a_page_says_which_night_it_is_for(client):
    league = make_league(scores=bowled(2, 1))
    page = text(client.get(f"{PAGE}bowlers/{entry(league, 'Bowler 1A').pk}/"))
    assert "90% of (220 - 150) is 63 for week 2" in page
    assert "are for week 2" in text(client.get(f"{PAGE}teams/1/"))
