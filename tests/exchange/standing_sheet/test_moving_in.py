import re
from decimal import Decimal
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from league.exchange.findings import About
from league.exchange.standing_sheet.doubts import row_id
from league.models import Change, Entry, League, Match, Place, Team
from league.queries.access import COMMAND_LINE
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.rules.season.standings import standings
from league.services.history.undo import undo
from tests.exchange.standing_sheet.moving import (
    FIRST_NIGHT,
    NEXT_NIGHT,
    WEEK,
    dates,
    move_in,
    new_league,
    notes,
    pairings,
)
from tests.exchange.standing_sheet.sheets import USUAL_TEAM_COLUMNS, Sheet, read
from tests.leagues import make_league

pytestmark = pytest.mark.django_db


def everything(league):
    tables = (Team.objects, Entry.objects, Place.objects, league.nights, Match.objects)
    return [list(table.order_by("pk").values()) for table in tables], League.objects.get().settings


def test_the_league_stands_as_the_sheet_does_and_its_next_night_is_right():
    sheet, league = Sheet(divisions=("East", "West"), lane_weeks=1), new_league()
    move = move_in(league, sheet.text())
    season = season_of(league)
    assert season.calendar.first_open_week == move.shown["next_night"].week == 6
    rows = {row.team.number: row for row in standings(season).rows}
    for team in sheet.teams:
        row = rows[team["team"]]
        assert (row.team.name, row.team.division) == (team["name"], team["division"])
        assert (row.record.won, row.record.lost) == (team["won"], team["lost"])
        assert (row.scratch_pins, row.handicap_pins) == (team["scratch_pins"], team["handicap_pins"])
        assert row.highs == {name: team[f"high_{name}"] for name in row.highs}
        assert len(row.highs) == 4
        lineup = [season.entries[place.entry_id].name for place in season.roster(row.team.id, 6)]
        assert lineup == [each["name"] for each in sheet.bowlers if each["team"] == team["team"]]
    entries = {entry.name: entry for entry in season.entries.values()}
    for bowler in sheet.bowlers:
        average, handicap = season.going_in(entries[bowler["name"]], 6)
        assert (average.value, handicap.value) == (int(str(bowler["average"]).strip("bk")), bowler["handicap"])
    assert not notes(move, About.DIFFERENT)
    assert pairings(league, 6) == [(1, *sheet.pairings(6)[0]), (3, *sheet.pairings(6)[1])]


@pytest.mark.parametrize(("teams_here", "teams_on_sheet"), [(8, 5), (2, 6)])
def test_a_league_made_in_a_hurry_follows_the_sheet_and_undo_puts_it_back(teams_here, teams_on_sheet):
    league = new_league(teams_here, first_date=NEXT_NIGHT, weeks=12, skipped=[NEXT_NIGHT + 2 * WEEK], team_size=4)
    before = everything(league)
    sheet = Sheet(team_count=teams_on_sheet, first_lane=9, base=210, percent=80, points=7)
    move_in(league, sheet.text(), answers={f"rule:{each}": "sheet" for each in ("size", "handicap", "points")})

    rules = league.rules
    assert (rules.team_size, rules.handicap_base, rules.handicap_percent) == (3, 210, Fraction(4, 5))
    assert rules.points_a_match == 7
    weeks_on = [(date - NEXT_NIGHT) / WEEK for date in dates(league).values()]
    assert weeks_on == [-5, -4, -3, -2, -1, 0, 1, 3, 4, 5]  # the holiday stays free
    for week in range(6, 11):
        matches = pairings(league, week)
        assert [lane for lane, *_ in matches] == [9, 11, 13]
        assert sorted(team for _, *teams in matches for team in teams if team) == [*range(1, teams_on_sheet + 1)]

    undo(COMMAND_LINE, Change.objects.filter(league=league).latest("pk"))
    assert without_stamps(everything(league)) == without_stamps(before)


def without_stamps(state):
    tables, settings = state
    return [[row | {"stamp": None} for row in table] for table in tables], settings


def test_a_schedule_that_follows_on_is_left_alone_and_a_short_one_is_made_longer():
    league = new_league(weeks=8)
    before = [pairings(league, week) for week in range(1, 9)]
    move_in(league, Sheet().text())
    assert [pairings(league, week) for week in range(1, 9)] == before
    assert dates(league)[10] == FIRST_NIGHT + 9 * WEEK
    assert len(pairings(league, 10)) == 2


def test_the_schedule_can_be_kept():
    league = new_league(first_date=NEXT_NIGHT)
    before = dates(league)
    move_in(league, Sheet().text(), answers={"schedule:follow": "keep"})
    assert dates(league) == before


def test_a_holiday_in_the_sheets_lane_assignments_is_skipped():
    league = new_league()
    move_in(league, Sheet(lane_weeks=2).text().replace("Wk07 10/20", "Wk07 10/27"))
    assert [dates(league)[week] for week in (6, 7, 8)] == [NEXT_NIGHT, NEXT_NIGHT + 2 * WEEK, NEXT_NIGHT + 3 * WEEK]


def test_a_handicap_that_disagrees_is_asked_about_and_can_be_kept():
    league, text = new_league(), Sheet(base=230, percent=100).text()
    with pytest.raises(Refused, match=r"(?s)100% of 230 gives 14.*--answer \"rule:handicap=sheet\""):
        move_in(league, text)
    assert not league.entries.exists()
    move = move_in(league, text, answers={"rule:handicap": "league"})
    assert league.rules.handicap_base == 220
    assert len(move.findings.notes[About.DIFFERENT]) == 14


def test_a_scratch_sheet():
    league = new_league()
    sheet = Sheet(team_columns=["won", "lost", "scratch_pins"], bowler_columns=["average", "pins", "games"])
    move_in(league, sheet.text(), answers={"rule:handicap": "sheet"})
    assert not league.rules.has_handicaps
    assert league.teams.first().carry_handicap_pins == sheet.teams[0]["scratch_pins"]


def test_a_sheet_from_the_second_half_shows_where_it_began():
    league, sheet = new_league(), Sheet(week=7, team_columns=[*USUAL_TEAM_COLUMNS, "season_won", "season_lost"])
    for team in sheet.teams:
        team |= {"won": 5, "lost": 3, "season_won": 15, "season_lost": 13}
    move_in(league, sheet.text(), answers={"rule:segments": "sheet"})
    assert league.rules.segment_starts == (6,)
    assert {row.record.won for row in standings(season_of(league)).rows} == {5}


def test_a_book_average_that_still_stands_sets_the_games_that_it_stands_for():
    league, sheet = new_league(), Sheet()
    sheet.bowlers[-2] |= {"average": "bk100", "handicap": 108}
    move = move_in(league, sheet.text(), answers={"rule:entering": "sheet"})
    assert league.rules.entering_games == 6
    assert not notes(move, About.DIFFERENT)


def test_a_row_in_doubt_keeps_its_place_and_takes_what_is_typed():
    league, sheet = new_league(), Sheet()
    sheet.bowlers[0]["pins"] = sheet.bowlers[1]["pins"] = sheet.teams[0]["lost"] = 77
    team, ana, ben = (f"row:{row_id(row)}" for row in read(sheet.text()).in_doubt)
    typed = {team: "12½; 7.5; ; 7000; 9000", ben: "2,000; 15"}
    with pytest.raises(Refused, match="Ana Muñoz reads"):
        move_in(league, sheet.text(), typed)
    move_in(league, sheet.text(), typed | {ana: "; ; 150"})
    places = Place.objects.filter(team__number=1).order_by("position")
    assert list(places.values_list("entry__name", "entry__carry_pins"))[:2] == [("Ana Muñoz", 0), ("Ben Muñoz", 2000)]
    assert league.teams.first().carry_won == Decimal("12.5")


def test_the_same_sheet_again_changes_nothing_and_the_next_weeks_replaces_it():
    league = new_league()
    move_in(league, Sheet(lane_weeks=1).text())
    assert not move_in(league, Sheet(lane_weeks=1).text()).findings.summary
    later = Sheet(week=6, date=NEXT_NIGHT)
    move_in(league, later.text())
    assert season_of(league).calendar.first_open_week == 7
    assert league.entries.get(name="Ana Muñoz").carry_pins == later.bowlers[0]["pins"]


def test_a_sheet_printed_before_the_first_night_carries_no_week_in():
    league = new_league()
    text = "09/08/2026 Week 1 of 10 Mixed Page 1\nTeam Standings\nPlace # Team Name Won Lost\n" + "".join(
        f"{n} {n} Owls {'ABCD'[n - 1]} 0 0\n" for n in (1, 2, 3, 4)
    )
    move = move_in(league, text)
    assert (move.shown["next_night"].week, move.shown["next_night"].date) == (1, FIRST_NIGHT)


def test_a_sheet_that_does_not_say_its_week_needs_to_be_told():
    league = new_league()
    text = "\n".join(line for line in Sheet().text().splitlines() if "Week 5" not in line)
    with pytest.raises(Refused, match="--week"):
        move_in(league, text)
    assert move_in(league, text, week=5).shown["next_night"].date == NEXT_NIGHT


def test_a_league_with_scores_is_refused():
    league = make_league(scores=[(1, 1, 1, "Bowler 1A", 150, 150, 150)])
    with pytest.raises(Refused, match="already has scores"):
        move_in(league, Sheet().text())


def test_the_command_stops_for_a_row_in_doubt_and_a_dry_run_saves_nothing(tmp_path):
    league, sheet, out = new_league(), Sheet(), StringIO()
    sheet.bowlers[0]["games"] = 36
    (tmp_path / "sheet.pdf").write_bytes(sheet.pdf())
    command = ["import_standing_sheet", league.slug, tmp_path / "sheet.pdf", "--dry-run"]
    with pytest.raises(CommandError, match="Ana Muñoz 183 33 2752 36") as stopped:
        call_command(*command)
    key = re.search(r'"(row:.*)=\.\.\."', str(stopped.value))[1]
    call_command(*command, "--answer", f"{key}=2752; 15", stdout=out)
    assert "The next night is week 6, on Tue 13 Oct 2026." in out.getvalue()
    assert not league.entries.exists()
