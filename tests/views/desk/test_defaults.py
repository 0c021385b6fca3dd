"""No form's defaults undo what is settled, and a form that would change a finished game says so in figures."""

import datetime
import random

import pytest

from league.exchange.folders import export_files, import_files
from league.models import Entry, LateScores, Match
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.desk.earlier_games import result_of
from league.queries.seasons import season_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.views.desk.actions import ACTIONS
from tests.desk import Screen, cells, fill_in, lineups_of, view_of
from tests.desk_forms import Forms, order, said_against, scores, shown
from tests.leagues import make_league, match_of
from tests.rollback import rolled_back

AVERAGES = {"Deborah": 149, "Steven": 168, "Kit": 170, "Dan": 150, "Eve": 150, "Flo": 150}
BOWLERS = [
    {"bowler": name, "team": index // 3 + 1, "position": index % 3 + 1, "entering_average": average}
    for index, (name, average) in enumerate(AVERAGES.items())
] + [{"bowler": "Sam Spare", "entering_average": 200}]
KIT = "0.1.3"


def new_match(**settings):
    return match_of(make_league(team_size=3, bowlers=BOWLERS, forfeit={"legal_lineup": 1}, **settings))


@pytest.fixture(autouse=True)
def _signed_in(client, manager):
    client.force_login(manager)


@pytest.fixture
def do(client):
    return Forms(client, new_match())


@pytest.fixture
def after_game_1(do):
    """Kit is absent all night. Team 1 has 150 + 150 + 160 + 154 of handicap, and beats 420 + 189."""
    do("absent", KIT)
    totals = {(0, 1): 150, (0, 2): 150, (1, 1): 140, (1, 2): 140, (1, 3): 140}  # by side and place
    fill_in(do.match, {(side, Spot(1, place)): GameFact(total=total) for (side, place), total in totals.items()})
    assert first_game(do.match) == ([614, 609], "1–0")
    return do


def through_a_folder(league):
    files = export_files(COMMAND_LINE, league)
    files["league.toml"] = files["league.toml"].replace(b'"tuesday"', b'"copy"')
    return import_files(COMMAND_LINE, files)


def first_game(match):
    view = view_of(match)
    return [team.games[0].result.total for team in view.teams], view.result.score


def test_an_absentee_who_arrives_is_here_from_the_game_that_the_team_has_reached(after_game_1):
    do = after_game_1
    assert do("absent", KIT) is None
    assert (cells(do.match)["Kit"], first_game(do.match)) == (["a", "", ""], ([614, 609], "1–0"))


def test_a_substitute_for_an_absentee_starts_in_the_game_that_the_team_has_reached(after_game_1):
    do = after_game_1
    assert do("substitute", KIT, bowler="Sam Spare") is None
    assert [order(do.match, game)[2] for game in (1, 2, 3)] == ["Kit", "Sam Spare", "Sam Spare"]
    assert first_game(do.match) == ([614, 609], "1–0")


def test_going_back_into_a_finished_game_is_asked_about_in_figures(after_game_1):
    do = after_game_1
    question = do("absent", KIT, first=1)
    assert question == (
        "This changes a game that is over. Team 1, game 1: 614 becomes unfinished. Points for game 1: 1–0 becomes 0–0."
    )
    assert do("absent", KIT, first=1, sure=question, afresh="yes") == question  # as Enter in a field sends it
    assert cells(do.match)["Kit"] == ["a", "a", "a"]
    assert do("absent", KIT, first=1, sure=question) is None
    assert cells(do.match)["Kit"] == ["", "", ""]


def test_a_forms_own_question_does_not_hide_the_one_about_a_finished_game(after_game_1):
    question = after_game_1("substitute", KIT, bowler="Sam Spar", first=1)
    assert question.startswith("Did you mean Sam Spare? This changes a game that is over. Team 1, game 1: 614")


def test_came_late_offers_the_game_and_frame_that_the_team_is_in(after_game_1):
    do = after_game_1
    Screen(do.match).type("9-" * 7)
    offered = do.open("late", KIT)
    assert (offered["game"], offered["frame"]) == (2, 4)


def games_offered_as_late(do, at):
    form = do.client.get(f"{do.base}late/?at={at}").context["form"]
    return [int(number) for number, _ in form.fields["game"].choices if number]


def test_came_late_offers_only_games_that_the_bowler_has_not_begun(after_game_1):
    do = after_game_1
    Screen(do.match).type("9-")
    assert (games_offered_as_late(do, "0.2.1"), games_offered_as_late(do, KIT)) == ([3], [1, 2, 3])
    assert do("late", "0.2.1", frame=2) is None


def test_came_late_offers_no_game_that_is_someone_elses(after_game_1):
    do = after_game_1
    do("substitute", KIT, bowler="Sam Spare")
    assert (games_offered_as_late(do, KIT), games_offered_as_late(do, "0.2.3")) == ([1], [2, 3])


def test_came_late_chooses_no_earlier_game_by_itself(after_game_1):
    do = after_game_1
    fill_in(do.match, {(0, Spot(game, 3)): GameFact(total=150) for game in (2, 3)})
    assert (games_offered_as_late(do, "0.3.3"), do.open("late", "0.3.3")["game"]) == ([1], "")


def test_came_late_is_not_offered_for_a_bowler_with_a_score_in_every_game(do):
    assert "Came late" in do.client.get(f"{do.base}score/?at=0.1.1").context["tabs"].values()
    fill_in(do.match, {(0, Spot(game, 1)): GameFact(total=150) for game in (1, 2, 3)})
    assert "Came late" not in do.client.get(f"{do.base}score/?at=0.1.1").context["tabs"].values()
    assert "It is for a bowler who has a game not yet begun." in do.client.get(f"{do.base}late/?at=0.1.1").text


def test_came_late_says_so_if_the_game_began_while_it_was_open(do):
    opened = do.open("late")
    Screen(do.match).type("9")
    assert said_against(do.post("late", "0.1.1", opened)).startswith("Game 1 has just been begun")


def test_a_near_name_has_a_button_for_each_meaning(do):
    typed = do.open("substitute") | {"bowler": "Sam Spar"}
    page = do.post("substitute", "0.1.1", typed)
    assert "Use Sam Spare" in page.text
    assert "Add Sam Spar as a new bowler" in page.text
    assert said_against(do.post("substitute", "0.1.1", shown(page.context["form"]) | {"meant": "Sam Spare"})) is None
    assert (order(do.match, 1)[0], Entry.objects.filter(name="Sam Spar").exists()) == ("Sam Spare", False)


def test_correct_opens_on_the_last_frame_bowled(client, do):
    Screen(do.match).type("9-" * 7)
    form = client.get(f"{do.base}score/?at=0.1.1").context["form"]
    assert [field.name for field in form if "autofocus" in field.field.widget.attrs] == ["frame3"]


@pytest.mark.parametrize("substitute_first", [True, False])
@pytest.mark.parametrize("in_grid", [True, False])
def test_an_absentees_row_shows_whose_figures_it_uses_whichever_step_came_first(client, do, substitute_first, in_grid):
    def absent():
        return [do.cell(f"0.{game}.2", "a") for game in (1, 2, 3)] if in_grid else do("absent", "0.1.2")

    def substitute():
        return do("substitute", bowler="Sam Spare")

    for step in (substitute, absent) if substitute_first else (absent, substitute):
        step()
    team = view_of(do.match).teams[0]
    figures = [[figure.value for figure in row.series.figures_used] for row in team.recap]
    assert (figures, scores(do.match, place=2)) == ([[200, 18], [149, 63], [170, 45]], [139] * 3)
    assert team.games[0].result.handicap.value == 18 + 63 + 45
    page = client.get(do.base).text
    assert "on Deborah’s average" in page
    assert "Avg 149 · Hcp 63 (Deborah’s)" in page


def test_a_member_who_comes_after_all_no_longer_lends_an_absentee_score(do):
    do("substitute", bowler="Sam Spare")
    do("absent", "0.1.2")
    assert do("substitute", bowler="Deborah") is None
    assert scores(do.match, place=2) == [158] * 3


def test_a_substitute_who_takes_over_in_mid_game_is_named_in_it(client, do):
    Screen(do.match).type("X X X")
    assert do("substitute", bowler="Sam Spare") is None
    box = view_of(do.match).teams[0].boxes[1, 1]
    assert (box.name, box.note) == ("Sam Spare", "Finishing for Deborah")
    assert view_of(match_of(through_a_folder(do.match.league))).teams[0].boxes[1, 1].name == "Sam Spare"


def test_a_make_up_begun_after_tonight_was_closed_comes_after_it(client):
    """Everyone enters at 150, bowls 150s in week 1 and 120s tonight. Week 2 is then made up, with 210s."""
    bowled = {1: 150, 3: 120}
    names = [(team, place, f"Bowler {team}{'AB'[place - 1]}") for team in (1, 2) for place in (1, 2)]
    rows = [(week, *name, *[pins] * 3) for week, pins in bowled.items() for name in names]
    league = make_league(first_night=today() - datetime.timedelta(weeks=2), scores=rows)
    make_up, tonight = match_of(league, week=2), match_of(league, week=3)
    do = Forms(client, make_up)
    do("postpone")
    assert do("bowl-now", lane=5) is None
    assert view_of(make_up).teams[0].recap[0].series.average.value == 135  # before the first ball, too
    for side in (0, 1):
        assert [do.cell(f"{side}.{game}.{place}", "210") for game in (1, 2, 3) for place in (1, 2)] == [{}] * 6
    league.refresh_from_db()
    in_season = {match.fact.week: match.sides[0].series[0].average.value for match in season_of(league).matches}
    on_sheets = [view_of(match).teams[0].recap[0].series.average.value for match in (make_up, tonight)]
    assert (in_season, on_sheets) == ({1: 150, 2: 135, 3: 150}, [135, 150])
    assert not LateScores.objects.exists()
    copied = season_of(through_a_folder(league))
    assert {match.fact.week: match.sides[0].series[0].average.value for match in copied.matches} == in_season


def test_a_cell_of_a_reopened_week_waits_for_the_cards_own_question(client):
    names = [(team, place, f"Bowler {team}{'AB'[place - 1]}") for team in (1, 2) for place in (1, 2)]
    rows = [(week, *name, 150, 150, 150) for week in (1, 2) for name in names]
    match = match_of(make_league(first_night=today() - datetime.timedelta(weeks=4), scores=rows))
    Match.objects.filter(pk=match.pk).update(final=False)
    do = Forms(client, match)
    assert list(do.cell("0.1.1", "250")) == ["ask_first"]
    assert do("when") is None
    assert do.cell("0.1.1", "250") == {}


# Every form, in many states of a match

STYLES = [{}, {"points": {"bowler_game": 1, "bowler_series": 1}}, {"handicap": {"method": "difference"}}]
MUST_BE_TYPED = {"bowler": "Sam Spare", "lane": 7, "to": "1.1.1"}


def bowl_part_of_a_night(do, chance, games_over):
    """With absentees, a substitute and a change of order, and some way into the game after those."""
    away = [f"{side}.1.{chance.randint(1, 3)}" for side in (0, 1) if chance.random() < 0.8]
    for at in away:
        do("absent", at)
    if chance.random() < 0.5:
        do("substitute", f"0.2.{chance.randint(1, 3)}", bowler="Nia Newcomer", average=130)
    do("order", "1.1.1", place1=2, place2=1, first=chance.randint(2, 3))
    lineups, games, keys = lineups_of(do.match), {}, ""
    for side in (0, 1):
        for spot, line in lineups.spots(side).items():
            if spot.game <= games_over and not line.game(spot.game).settled:
                games[side, spot] = GameFact(total=chance.randint(120, 200))
        keys += "<>"[side] + "9-" * chance.randint(0, 19)
    fill_in(do.match, games)
    Screen(do.match).type(keys, look=False)
    return away


def what_is_settled(match):
    settled = {}
    for side in result_of(lineups_of(match)).sides:
        for number, game in enumerate(side.games, 1):
            if game.point:
                bowlers_points = [each.games[number].value for each in side.points_by_position.values()]
                settled[side.side, number] = game.total, game.point.value, sum(bowlers_points)
        for series in side.series:
            for number, slot in series.slots.items():
                if slot.kind is Kind.BOWLED and slot.score is not None:
                    settled[series.name, number] = slot.score
    return settled


@pytest.mark.parametrize("seed", range(6))
def test_every_forms_defaults_leave_each_finished_game_alone_or_ask(client, seed):
    chance = random.Random(seed)
    do = Forms(client, new_match(**STYLES[seed // 2]))
    games_over = seed % 3 + 1
    away = bowl_part_of_a_night(do, chance, games_over)
    before, asked, saved = what_is_settled(do.match), set(), set()
    assert (0, games_over) in before
    for action, (form_class, _) in ACTIONS.items():
        anywhere = f"{chance.randint(0, 1)}.{chance.randint(1, 3)}.{chance.randint(1, 3)}"
        for at in [*away[:1], anywhere] if form_class.for_bowler else [anywhere]:
            page = client.get(f"{do.base}{action}/?at={at}")
            if page.status_code != 200:
                continue
            form = page.context["form"]
            needed = {name: value for name, value in MUST_BE_TYPED.items() if name in form.fields}
            with rolled_back():
                said = said_against(do.post(action, at, shown(form) | needed))
                if said is None:
                    saved.add(action)
                elif "This changes a game that is over" in said:
                    asked.add(action)
                assert before.items() <= what_is_settled(do.match).items(), (action, at)
    assert saved >= {"score", "average", "order", "move"}
    if games_over < 3:
        assert "substitute" in saved
        assert asked <= {"wrong-bowler"}  # so the defaults are right, and not merely caught
