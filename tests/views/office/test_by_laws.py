"""Rules by the week, fun nights, divisions and a new league's choices, through the secretary's forms."""

import pytest

from league.models import Change, League, Series
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import Refused
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from tests.forms import confirm, errors, send
from tests.leagues import make_league, match_of
from tests.office import bowl, bowled, entry, everything, night, one_step, pairs, points, season
from tests.pages import text

pytestmark = pytest.mark.django_db

HUB = "/admin/leagues/tuesday/"
NEW = {"name": "Tuesday", "weekday": 1, "first_date": "2026-09-01", "weeks": 6}


@pytest.fixture(autouse=True)
def signed_in(client, manager):
    client.force_login(manager)


@pytest.fixture
def save(client):
    def save(path, **fields):
        preview = send(client, HUB + path, **fields)
        assert confirm(client, preview).status_code == 302
        return text(preview)

    return save


def by_week(name):
    rules = League.objects.get().rules
    return [getattr(rules.for_week(week), name) for week in range(1, 5)]


def days(league):
    return [f"{each.date:%d %b}" for each in league.nights.all()]


def test_a_rule_changes_from_the_next_night_and_can_be_taken_back(client, league, save):
    before, won = everything(), points(league)
    assert confirm(client, send(client, f"{HUB}rules/points/", team_game=2), why="").status_code == 302
    assert (by_week("team_game"), points(league)) == ([1, 1, 2, 2], won)
    page = text(client.get(f"{HUB}rules/"))
    assert "From week 3. Points for each team game: 2. Until then: Points for each team game: 1." in page
    assert "A night is worth 7 points." in page
    with one_step():
        save("rules/take-back/", block=1)
    assert everything() == before


def test_a_preview_says_what_a_rule_for_some_weeks_replaces_and_what_comes_back(league, save):
    was, now = "The handicap base is 220.", "The handicap base is 230."
    assert f"From week 3: base {was} {now}" in save("rules/handicap/", handicap_base=230)
    assert f"From week 3: base {now} {was}" in save("rules/take-back/", block=1)


def test_before_the_first_night_the_whole_season_is_offered(save):
    make_league()
    save("rules/handicap/", handicap_base=200)
    assert (League.objects.get().rules.handicap_base, League.objects.get().rules.weeks) == (200, ())


def test_a_change_can_be_moved_to_an_earlier_week_by_choosing_the_week_alone(client, league, save):
    save("rules/handicap/", handicap_base=230)
    preview = send(client, f"{HUB}rules/handicap/", week=2)
    assert "needs a reason" in text(confirm(client, preview, why=""))
    confirm(client, preview)
    assert (by_week("handicap_base"), len(League.objects.get().rules.weeks)) == ([220, 230, 230, 230], 1)


def test_fees_change_from_a_week_and_the_public_does_not_see_them(client, league, save):
    save("rules/fees/", lineage="12.50", week=4)
    assert by_week("lineage") == [0, 0, 0, 12.5]
    assert f"{HUB}money/" in client.get(HUB).text
    client.logout()
    assert "12.50" not in client.get("/leagues/tuesday/rules/").text


@pytest.mark.parametrize(
    ("path", "fields", "problem"),
    [
        ("rules/handicap/", {"handicap_base": 230, "last_week": 2}, "That is before week 3."),
        ("rules/points/", {"per_pins": 50}, "This cannot change by week."),
        ("rules/the-game/", {"games_per_night": 2, "week": 2}, "Week 2 already has games, so its games a night cannot"),
        ("rules/the-game/", {"counted_scores": 3}, "3 is more than a team's 2 places"),
        ("schedule/fun-night/", {"week": 1, "scoring": "no-tap-9"}, "Week 1 already has games, so its scoring cannot"),
        ("teams/divisions/", {}, "nothing has been changed"),
    ],
)
def test_what_cannot_be_done_says_why(client, league, path, fields, problem):
    assert problem in errors(send(client, HUB + path, **fields))


def test_a_highest_handicap_of_0_is_queried(client, league):
    assert "For no limit, leave it empty" in text(send(client, f"{HUB}rules/handicap/", handicap_maximum=0))


@pytest.mark.parametrize(
    ("path", "fields", "in_standings", "in_averages"),
    [
        ("schedule/fun-night/", {}, False, False),
        ("schedule/fun-night/", {"kind": "sweeper"}, False, True),
        ("schedule/fun-night/", {"kind": "sweeper", "scoring": "no-tap-9"}, False, False),
        ("rules/the-game/", {"scoring": "no-tap-9", "last_week": 3}, True, False),
        ("rules/the-game/", {"scoring": "no-tap-9", "last_week": 3, "in_averages": True}, True, True),
    ],
)
def test_other_scoring_stays_out_of_averages(league, save, path, fields, in_standings, in_averages):
    save(path, **fields)
    assert by_week("counts_in_standings") == [True, True, in_standings, True]
    assert by_week("counts_in_averages") == [True, True, in_averages, True]


def test_a_fun_night_is_changed_in_place_and_undone_only_until_it_is_bowled(client, league, save):
    set_game(COMMAND_LINE, match_of(league, 3), 0, Spot(3, 1), GameFact(Kind.ABSENT))
    save("schedule/fun-night/", games_per_night=4)
    save("schedule/fun-night/", games_per_night=2, note="Turkey shoot")
    made = Change.objects.first()
    assert (by_week("games_per_night"), len(League.objects.get().rules.weeks)) == ([3, 3, 2, 3], 1)
    assert not Series.objects.filter(match__night__week=3).exists()
    assert "Turkey shoot" in text(client.get(f"{HUB}schedule/"))
    set_game(COMMAND_LINE, match_of(league, 3), 0, Spot(1, 1), GameFact(total=200))
    assert "Week 3 already has games" in errors(send(client, f"{HUB}rules/take-back/", block=1))
    with pytest.raises(Refused, match="Week 3 already has games"):
        undo(COMMAND_LINE, made)


def test_a_new_league_takes_its_handicap_halves_divisions_and_fortnights(client, save):
    choices = {"weeks_apart": 2, "skipped": "29 Sep", "segments": 2, "divisions": "East,  West"}
    send(client, "/admin/new-league/", **NEW | choices, handicap_percent="87%", handicap_maximum=90)
    league = League.objects.get()
    rules = league.rules
    assert (rules.handicap_percent * 100, rules.handicap_base, rules.handicap_maximum) == (87, 220, 90)
    assert rules.segment_starts == (4,)
    assert [team.division for team in league.teams.all()] == ["East"] * 4 + ["West"] * 4
    crossing = [sum((odd <= 4) != (even <= 4) for odd, even in pairs(league, week)) for week in range(1, 7)]
    assert crossing == [0, 0, 0, 4, 0, 0]
    assert days(league) == ["01 Sep", "15 Sep", "13 Oct", "27 Oct", "10 Nov", "24 Nov"]
    save("schedule/snow/", week=6)
    save("schedule/add/", weeks=2)
    assert days(league)[5:] == ["08 Dec", "22 Dec", "05 Jan"]
    send(client, f"{HUB}next-season/")
    following = League.objects.get(slug="tuesday-2027")
    assert (days(following)[:2], pairs(following, 4)) == (["31 Aug", "14 Sep"], pairs(league, 4))
    assert "Every other Tuesday at 19:00" in text(client.get("/admin/"))


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"handicap_maximum": "0"}, "For no limit, leave it empty."),
        ({"handicap_percent": "0.9"}, "For 90%, type 90."),
        ({"handicap_base": "2200"}, "from 0 to 300"),
        ({"preset": "scratch", "handicap_base": 200}, "A scratch league has no handicap."),
        ({"divisions": "East West"}, "with commas between them"),
        ({"divisions": "East, east"}, "the same name"),
        ({"divisions": "5"}, "5 divisions need at least 10 teams."),
        ({"weeks": 3, "segments": 4}, "more parts than the season has nights"),
        ({"weeks_apart": 2, "skipped": "8 Sep"}, "Tue 8 Sep 2026 is a week off already"),
    ],
)
def test_a_new_leagues_slips_are_named(client, fields, problem):
    assert problem in errors(send(client, "/admin/new-league/", **NEW | fields))
    assert everything() == {}


def test_divisions_are_typed_on_one_page_and_the_draw_follows_them(client, save):
    league = make_league(teams=4)
    with one_step():
        save("teams/divisions/", division_1="East", division_2="West", division_3="east ", division_4="West")
    assert [team.division for team in league.teams.all()] == ["East", "West", "East", "West"]
    assert {frozenset(pair) for pair in pairs(league, 1)} == {frozenset({1, 3}), frozenset({2, 4})}
    bowl(league, 1)
    drawn = pairs(league, 2)
    assert "Team 4 is alone in West" in save("teams/divisions/", division_2="East")
    assert pairs(league, 2) == drawn
    save("teams/add/", names="Late Ones")
    assert league.teams.get(number=5).division == "West"


def test_earlier_games_appear_with_a_rolling_average_and_go_on_to_next_season(client, league, save):
    bowler = entry(league, "Bowler 2A")
    page, details = f"{HUB}bowlers/{bowler.pk}/", f"bowlers/{bowler.pk}/details/"
    assert "earlier_games" not in client.get(HUB + details).context["form"].fields
    save("rules/averages/", rolling_games=8)
    assert "“3000” is not a score" in errors(send(client, HUB + details, earlier_games="100 3000"))
    save(details, earlier_games="100, 200\n240")
    assert "100 200 240" in text(client.get(page))
    known = season(league)
    assert known.going_in(known.entries[bowler.pk], 3)[0].value == (200 + 240 + 6 * 160) // 8
    send(client, f"{HUB}next-season/")
    following = League.objects.get(slug="tuesday-2027")
    assert entry(following, "Bowler 2A").earlier_games == [100, 200, 240, *[160] * 6]
    assert (following.rules.rolling_games, following.rules.weeks, night(following, 4).kind) == (8, (), "regular")


def test_a_social_league_keeps_its_playoff_nights_last_whatever_moves(client, save):
    send(client, "/admin/new-league/", **NEW | {"weeks": 2}, teams=4, preset="social")
    league = League.objects.get()
    with one_step():
        save("schedule/add/")
    save("schedule/snow/", week=4)
    save("schedule/5/", date="2026-10-13")
    assert [each.kind for each in league.nights.all()] == ["regular"] * 3 + ["knockout"] * 2
    assert days(league) == ["01 Sep", "08 Sep", "15 Sep", "29 Sep", "13 Oct"]
    save("playoffs/set-up/")
    assert "Call them off" in errors(send(client, f"{HUB}schedule/add/"))


def test_a_rule_from_the_first_playoff_night_holds_to_the_final(client, save):
    league = make_league(teams=4, weeks=2, scores=bowled(4, 2))
    save("playoffs/set-up/", teams=4)
    save("rules/the-game/", games_per_night=2)
    assert [season(league).rules_for(week).games_per_night for week in range(1, 5)] == [3, 3, 2, 2]
