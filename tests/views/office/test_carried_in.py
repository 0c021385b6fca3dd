"""A league that moved in without some figures: what it shows and pays until they are typed, and after."""

import datetime
import uuid
from decimal import Decimal as D

import pytest

from league.exchange.folders import import_files
from league.models import League
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.money.books import books_of
from league.queries.reports import bowlers_report
from league.rules.money.payouts import payouts
from league.rules.season.gaps import gaps
from league.rules.season.titles import champion
from league.services.office.members import Named, set_roster
from tests.forms import confirm, errors, send
from tests.leagues import league_files
from tests.office import bowl, entry, one_step, season, team

HUB = "/admin/leagues/tuesday/"
PAGE, PAYOUTS, CASH = HUB + "carried-in/", HUB + "money/payouts/", HUB + "money/cashbook/line/"
HIGHS = {"high_scratch_game": 271, "high_scratch_series": 600, "high_handicap_game": 320, "high_handicap_series": 750}


@pytest.fixture(autouse=True)
def _signed_in(client, manager):
    client.force_login(manager)


def moved_in(week, points, *, weeks=12, bowlers=None, scores=(), **settings):
    """Teams of one bowler, called Ann, Ben and so on. `points` are each team's won and lost."""
    figures = {"entering_average": 140, "carry_pins": 450 * week, "carry_games": 3 * week, **HIGHS}
    names = ["Ann", "Ben", "Cy", "Di"][: len(points)]
    rows = [{"bowler": name, "team": n, "position": 1} | figures for n, name in enumerate(names, 1)]
    rows = [row | changed for row, changed in zip(rows, bowlers or [{}] * len(rows), strict=True)]
    first_night = today() - datetime.timedelta(weeks=weeks)
    files = league_files(
        teams=len(rows), weeks=weeks, first_night=first_night, team_size=1, bowlers=rows, scores=scores, **settings
    )
    teams = [f"team,name,carry_week,carry_won,carry_lost,carry_handicap_pins,{','.join(HIGHS)}"]
    for number, (name, (won, lost)) in enumerate(zip(["Ants", "Bees", "Cats", "Dogs"], points, strict=False), 1):
        teams.append(f"{number},{name},{week},{won},{lost},9000,271,600,320,750")
    return import_files(COMMAND_LINE, files | {"teams.csv": "\n".join(teams).encode()})


def words(response):
    return " ".join(response.text.split())


def sheet(league):
    return payouts(books_of(League.objects.get(pk=league.pk)))


def team_money(league):
    return {each.team.name: each.amount for each in sheet(league).teams}


def own_prizes(league):
    envelopes = [envelope for each in sheet(league).teams for envelope in each.envelopes]
    return {(envelope.payee.name, prize.what) for envelope in envelopes for prize in envelope.prizes}


def of_team(league, number, key):
    return f"team-{team(league, number).pk}-{key}"


def of_bowler(league, name, key):
    return f"bowler-{entry(league, name).pk}-{key}"


def save(client, fields):
    preview = send(client, PAGE, **fields)
    assert confirm(client, preview).status_code == 302
    return preview


def pay(client, amount):
    return client.post(CASH, {"date": today(), "page": uuid.uuid4(), "movement": "prizes", "amount": amount})


def second_half(**settings):
    prizes = {"places": ["400.00", "300.00"], "per_point": "2.00"} | settings.pop("prizes", {})
    defaults = {"weeks": 22, "standings": {"segment_starts": [12]}, "fees": {"prize_fund": "20.00"}}
    return moved_in(21, [(19, 21), (22, 18)], prizes=prizes, **defaults | settings)


def test_a_league_that_brought_everything_waits_for_nothing(client):
    league = moved_in(8, [(20, 12), (12, 20)], prizes={"places": ["50.00"], "bowlers": {"most_improved": ["5.00"]}})
    assert (gaps(season(league)), sheet(league).withheld) == ([], [])
    assert "Not carried in" not in client.get(HUB).text
    assert "Nothing is missing from before week 9" in words(client.get(PAGE))


def test_half_a_season_wins_no_money_until_the_first_half_is_typed(client):
    league = second_half()
    assert "Not carried in: the points of the 1st half and who won the 1st half." in words(client.get(HUB))
    assert team_money(league) == {"Bees": 0, "Ants": 0}
    assert "Places: waits for the points of the 1st half." in words(client.get(PAYOUTS))
    assert "Covers weeks 12 to 21 only" in client.get(league.get_absolute_url() + "season/").text
    assert "Only $0.00 of prize money has been won" in errors(pay(client, "444"))

    with one_step():
        save(client, {of_team(league, 1, "won_1"): "32", of_team(league, 2, "won_1"): "12"})
    assert team_money(league) == {"Ants": D("502.00"), "Bees": D("368.00")}
    assert "Not carried in" not in client.get(HUB).text
    assert "Ants won the 1st half." in client.get(league.get_absolute_url() + "segments/1/").text
    assert pay(client, "870").status_code == 302


def test_one_teams_earlier_points_are_kept_but_do_not_count_until_all_are_typed(client):
    league = second_half()
    save(client, {of_team(league, 1, "won_1"): "32½"})
    assert team_money(league) == {"Bees": 0, "Ants": 0}
    assert client.get(PAGE).context["form"][of_team(league, 1, "won_1")].value() == "32.5"


def test_points_for_the_whole_year_typed_as_the_first_halfs_are_queried(client):
    league = second_half()
    preview = send(client, PAGE, **{of_team(league, 1, "won_1"): "51", of_team(league, 2, "won_1"): "34"})
    assert "come to 85, but weeks 1 to 11 had only 44 points on offer" in words(preview)


def test_the_secretary_can_rule_that_only_the_second_half_counts(client):
    league = second_half()
    save(client, {"ruling-earlier_points": "from the move"})
    assert team_money(league) == {"Bees": D("444.00"), "Ants": D("338.00")}
    assert "Counts from week 12" in client.get(league.get_absolute_url() + "season/").text
    save(client, {"ruling-earlier_points": ""})
    assert team_money(league) == {"Bees": 0, "Ants": 0}


def test_the_title_and_the_places_wait_for_the_winner_of_each_earlier_segment(client):
    league = second_half(standings={"segment_starts": [6, 12]})
    save(client, {of_team(league, 1, "won_0"): "32", of_team(league, 2, "won_0"): "12"})
    assert team_money(league) == {"Ants": D("502.00"), "Bees": D("368.00")}

    bowl(league, 22)  # Bees take all four points, and the last third
    assert champion(season(league)) is None
    assert [each.waits_for for each in sheet(league).withheld] == ["who won the 1st third and 2nd third"]
    save(client, {"winner-1-0": team(league, 2).pk, "winner-2-0": team(league, 1).pk})
    assert "Bees and Ants need a roll-off" in client.get(HUB).text
    assert "Who won the 2nd third? Bees." in words(save(client, {"winner-2-0": team(league, 2).pk}))
    assert champion(season(league)).name == "Bees"
    assert team_money(league) == {"Bees": D("476.00"), "Ants": D("402.00")}


def test_places_that_each_segment_pays_wait_only_for_their_own_segment(client):
    league = second_half(prizes={"places_each_segment": True, "per_point": "0.00"})
    assert team_money(league) == {"Bees": 400, "Ants": 300}
    assert [each.what for each in sheet(league).withheld] == ["Places in segment 1"]
    save(client, {of_team(league, 1, "won_1"): "32", of_team(league, 2, "won_1"): "12"})
    assert team_money(league) == {"Bees": 700, "Ants": 700}


def test_the_sum_of_two_earlier_segments_is_kept_and_gives_the_one_left_empty(client):
    league = second_half(standings={"segment_starts": [6, 12]}, prizes={"places_each_segment": True})
    league.teams.filter(number=1).update(earlier_points={"0": ["32", None]})
    league.teams.filter(number=2).update(earlier_points={"0": ["12", None]})
    assert "Not known yet" in client.get(PAGE).text
    assert "only 32 in all" in errors(send(client, PAGE, **{of_team(league, 1, "won_1"): "33"}))
    save(client, {of_team(league, 1, "won_1"): "9", of_team(league, 2, "won_1"): "11"})
    assert client.get(PAGE).context["form"][of_team(league, 1, "won_2")].value() == "23"
    assert team_money(league) == {"Ants": 300 + 400 + 300 + 2 * 51, "Bees": 400 + 300 + 400 + 2 * 34}


def no_handicap_highs(**settings):
    prizes = {"bowlers": {"handicap_game": ["25.00"], "scratch_game": ["10.00"]}} | settings
    bowlers = [{"high_handicap_game": None}, {"high_handicap_game": None, "high_scratch_game": 180}]
    scores = [(9, 1, 1, "Ann", 150, 150, 150), (9, 2, 1, "Ben", 175, 150, 150)]
    return moved_in(8, [(20, 12), (12, 20)], bowlers=bowlers, scores=scores, prizes=prizes)


def test_a_high_from_week_9_does_not_win_the_seasons_prize(client):
    league = no_handicap_highs()
    assert own_prizes(league) == {("Ann", "High scratch game: 1st place")}
    assert sheet(league).at_most == 35
    assert client.get(league.get_absolute_url() + "leaders/").text.count("Covers week 9 only") == 2  # top, and all

    save(client, {of_bowler(league, "Ann", "high_handicap_game"): "334"})
    assert "Lacks weeks 1 to 8 for 1 bowler" in client.get(league.get_absolute_url() + "leaders/").text
    assert len(own_prizes(league)) == 1
    preview = save(client, {"ruling-bowlers_handicap_game": "complete"})
    assert "Bowlers’ high handicap game: The best are typed, and the rest were lower." in words(preview)
    assert "Has only the best of weeks 1 to 8" in client.get(league.get_absolute_url() + "leaders/").text
    assert ("Ann", "High handicap game: 1st place") in own_prizes(league)

    save(client, {"ruling-bowlers_handicap_game": "from the move"})
    assert ("Ben", "High handicap game: 1st place") in own_prizes(league)
    assert "Counts from week 9" in client.get(league.get_absolute_url() + "leaders/").text


def test_with_one_prize_each_a_later_list_waits_for_an_earlier_one():
    league = no_handicap_highs(one_each_order=["handicap_game", "scratch_game"])
    assert own_prizes(league) == set()


def test_a_bowler_who_cannot_have_the_games_for_a_prize_holds_up_none():
    bowlers = [{}, {"carry_games": 3, "carry_pins": 450, "high_handicap_game": None}]
    assert gaps(season(moved_in(8, [(20, 12), (12, 20)], bowlers=bowlers))) == []


def test_most_improved_waits_for_entering_averages_or_starts_from_the_move(client):
    scores = [(9, 1, 1, "Ann", 150, 150, 150), (9, 2, 1, "Ben", 177, 177, 177)]
    prizes = {"bowlers": {"most_improved": ["5.00"]}}
    league = moved_in(8, [(20, 12), (12, 20)], bowlers=[{"entering_average": None}] * 2, scores=scores, prizes=prizes)
    assert own_prizes(league) == set()
    save(client, {"ruling-entering_averages": "from the move"})
    assert own_prizes(league) == {("Ben", "Most improved: 1st place")}
    typed = {of_bowler(league, "Ann", "entering_average"): "130", of_bowler(league, "Ben", "entering_average"): "150"}
    save(client, typed | {"ruling-entering_averages": ""})
    assert own_prizes(league) == {("Ann", "Most improved: 1st place")}


@pytest.fixture
def averages_alone(db):
    """After week 8, Ann has an average of 150 and Ben of 160. They then bowl 150s and 160s."""
    bowlers = [{"entering_average": each, "carry_pins": None, "carry_games": None} for each in (150, 160)]
    league = moved_in(8, [(20, 12), (12, 20)], bowlers=bowlers, prizes={"bowlers": {"average": ["30.00"]}})
    set_roster(COMMAND_LINE, team(league, 1), [Named("Ann")], 9)
    return league


def going_in(league, name):
    known = season(league)
    return known.going_in(known.entries[entry(league, name).pk], 10)[0].value


def test_an_average_that_came_alone_stands_until_its_pins_and_games_are_typed(client, averages_alone):
    league = averages_alone
    league.entries.filter(name="Ann").update(entering_average=100)
    bowl(league, 9)
    assert going_in(league, "Ann") == 100
    league.refresh_from_db()
    assert "Averages of 2 bowlers lack weeks 1 to 8" in bowlers_report(league, None).caveats
    assert [each.waits_for for each in sheet(league).withheld] == ["bowlers’ pins and games"]
    assert "can reach only" not in client.get(league.get_absolute_url() + "leaders/").text

    pins, games = (of_bowler(league, "Ann", key) for key in ("carry_pins", "carry_games"))
    assert "Type the games too" in errors(send(client, PAGE, **{pins: "2,400"}))
    save(client, {pins: "2,400", games: "24"})
    assert going_in(league, "Ann") == (2400 + 450) // 27
    assert [(gap.figures, len(gap.lacking)) for gap in gaps(season(league))] == [("games", 1), ("entering_averages", 1)]
    save(client, {of_bowler(league, "Ben", "carry_pins"): "3900", of_bowler(league, "Ben", "carry_games"): "24"})
    assert own_prizes(league) == {("Ben", "High average: 1st place")}


def test_games_that_count_from_the_move_need_a_share_of_those_that_are_left(client, averages_alone):
    league = averages_alone
    bowl(league, 9)
    save(client, {"ruling-games": "from the move"})
    assert "A bowler needs 8 games" in words(client.get(league.get_absolute_url() + "leaders/"))
    assert own_prizes(league) == {("Ben", "High average: 1st place")}


def test_a_fund_that_was_not_carried_in_is_no_reason_to_lower_the_prizes(client):
    second_half()
    page = words(client.get(PAYOUTS))
    assert "can need $838.00 from the fund that was collected before the move" in page  # 700 + 2 * 89, less 2 * 20
    assert "exceed" not in page
    send(client, HUB + "money/carry-in/", prize_fund="100", cash="100")
    assert "exceed the fund by $738.00. Lower the prizes" in words(client.get(PAYOUTS))


def test_opening_cash_entered_twice_or_less_than_its_prize_fund_is_queried(client):
    league = second_half()
    carry, line = HUB + "money/carry-in/", {"date": today(), "movement": "opening", "amount": "500"}
    assert "is more than the $500.00 of cash held" in errors(send(client, carry, prize_fund="900", cash="500"))
    assert 'type="checkbox" name="sure"' in send(client, carry, prize_fund="900", cash="500").text
    assert send(client, carry, prize_fund="900", cash="500", sure="on").status_code == 302
    assert "already opens with $500.00" in errors(client.post(CASH, line))
    assert "is more than the $500.00" in errors(client.post(CASH, line | {"prize_fund": "600"}))
    assert league.cashbook.count() == 1
