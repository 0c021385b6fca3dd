"""Bowlers joining, moving, leaving and being merged."""

import datetime
from decimal import Decimal

import pytest

from league.models import Bowler, Payment, Role, User
from league.queries.access import COMMAND_LINE as SECRETARY
from league.queries.access import Actor
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.refusal import NotAllowed, Refused
from league.rules.season.bowlers import bowler_record
from league.services.desk.scores import set_game
from league.services.office import members
from league.services.office.members import FIRST_EMPTY, Named
from league.services.office.merging import merge_entries, merge_people
from tests.desk import cells
from tests.leagues import make_league, match_of
from tests.office import bowled, entry, everything, one_step, points, roster, season, team

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return make_league(weeks=4, scores=bowled(2, 1))


def record(league, name):
    known = season(league)
    found = bowler_record(known, known.entries[entry(league, name).pk])
    return found.games, found.pins


def test_a_bowler_takes_over_a_place_from_a_given_week(league):
    with one_step():
        members.join(SECRETARY, league, Named("Ann Archer", 170), team(league, 1), 2, 3)
    assert [roster(league, 1, week)[2] for week in (2, 3)] == ["Bowler 1B", "Ann Archer"]
    assert record(league, "Bowler 1B") == (3, 450)


def test_a_bowler_who_changes_team_keeps_their_average_and_leaves_their_games(league):
    members.move(SECRETARY, entry(league, "Bowler 1B"), None, None, 2)
    with one_step():
        members.move(SECRETARY, entry(league, "Bowler 2A"), team(league, 1), FIRST_EMPTY, 2)
    assert (roster(league, 1, 2), roster(league, 2, 2)) == ({1: "Bowler 1A", 2: "Bowler 2A"}, {2: "Bowler 2B"})
    assert season(league).going_in(season(league).entries[entry(league, "Bowler 2A").pk], 2)[0].value == 160
    assert ("Bowler 2A" in cells(match_of(league), 1), points(league)) == (True, {2: 4, 1: 0})


def test_a_substitute_becomes_a_regular_and_their_earlier_games_stay_a_substitutes():
    regulars = [{"bowler": name, "team": int(name[-2]), "position": 1} for name in ("Bowler 1A", "Bowler 2A")]
    scores = [(week, 1, 1, "Sam Sub", 180, 180, 180) for week in (1, 2)]
    league = make_league(team_size=1, bowlers=[*regulars, {"bowler": "Sam Sub"}], scores=scores)
    with one_step():
        members.move(SECRETARY, entry(league, "Sam Sub"), team(league, 1), 1, 2)
    known = season(league)
    assert list(map(known.is_substitute, known.all_series[entry(league, "Sam Sub").pk])) == [True, False]


def test_a_namesake_from_another_league_joins_under_the_name_typed(league):
    person = entry(make_league("other"), "Bowler 1A").bowler
    members.join(SECRETARY, league, Named("Bowler 1A Jr.", person=person), None, None, 2)
    assert entry(league, "Bowler 1A Jr.").bowler == person


def test_a_full_team_has_no_first_empty_place(league):
    with pytest.raises(Refused, match="no empty place"):
        members.join(SECRETARY, league, Named("Ann Archer"), team(league, 1), FIRST_EMPTY, 2)
    assert not Bowler.objects.filter(name="Ann Archer").exists()


def test_a_lineup_opened_by_a_pre_bowl_follows_the_roster(league):
    match = match_of(league, 3)
    set_game(SECRETARY, match, 0, Spot(1, 1), GameFact(total=200))
    match.series.filter(games__total=200).update(date=datetime.date(2026, 9, 3))
    with one_step():
        members.join(SECRETARY, league, Named("Ann Archer"), team(league, 1), 2, 3)
    assert cells(match) == {"Bowler 1A": ["200", "", ""], "Ann Archer": ["", "", ""]}


def test_a_roster_is_set_whole_and_says_who_leaves_another_team(league):
    with one_step():
        notes = members.set_roster(SECRETARY, team(league, 1), [Named("bowler 1b"), Named("Bowler 2A")], 2)
    assert (roster(league, 1, 2), notes) == ({1: "Bowler 1B", 2: "Bowler 2A"}, ["Bowler 2A leaves Team 2 for Team 1."])
    with pytest.raises(Refused, match="down twice"):
        members.set_roster(SECRETARY, team(league, 1), [Named("Ann Archer"), Named("ann archer")], 2)


def test_only_a_bowler_with_no_scores_can_be_removed(league):
    members.join(SECRETARY, league, Named("Ann Archer"), team(league, 1), 2, 3)
    with one_step():
        members.remove_entry(SECRETARY, entry(league, "Ann Archer"))
    assert not Bowler.objects.filter(name="Ann Archer").exists()
    with pytest.raises(Refused, match="Take them off their team"):
        members.remove_entry(SECRETARY, entry(league, "Bowler 1A"))


def test_renaming_a_bowler_to_anothers_name_suggests_merging(league):
    with pytest.raises(Refused, match="merge them"):
        members.edit_entry(SECRETARY, entry(league, "Bowler 1A"), {"name": "BOWLER 1B"})
    with one_step():
        members.edit_entry(SECRETARY, entry(league, "Bowler 1A"), {"name": " Ann  Archer "})
    assert entry(league, "Ann Archer").bowler.name == "Ann Archer"


def two_spellings(first="Jon Smith", second="John Smith", *, same_night=False, slug="tuesday"):
    bowlers = [{"bowler": first, "team": 1, "position": 1}, {"bowler": second, "entering_average": 140}]
    again = (1, 2) if same_night else (2, 1)
    scores = [(1, 1, 1, first, 100, 100, 100), (*again, 1, second, 200, 200, 200)]
    league = make_league(slug, team_size=1, bowlers=bowlers, scores=scores)
    return league, entry(league, second), entry(league, first)


def test_merging_brings_games_places_and_payments_to_one_spelling():
    league, keep, drop = two_spellings()
    Payment.objects.create(league=league, entry=drop, date=datetime.date(2026, 9, 1), amount=Decimal(20))
    Bowler.objects.filter(pk=drop.bowler_id).update(member_id="12-345")
    with one_step():
        merge_entries(SECRETARY, keep, drop)
    assert (record(league, "John Smith"), roster(league, 1, 1)) == ((6, 900), {1: "John Smith"})
    assert list(Bowler.objects.values_list("name", "member_id")) == [("John Smith", "12-345")]
    assert Payment.objects.get().entry == keep


@pytest.mark.parametrize(
    ("names", "same_night", "refusal"),
    [
        (("John Smith Sr.", "John Smith, Jr"), False, "different generations"),
        (("Jon Smith", "John Smith"), True, "both bowled game 1 in week 1"),
    ],
)
def test_two_people_are_not_merged(names, same_night, refusal):
    _, keep, drop = two_spellings(*names, same_night=same_night)
    before = everything()
    with pytest.raises(Refused, match=refusal):
        merge_entries(SECRETARY, keep, drop)
    assert everything() == before


def test_a_secretarys_merge_changes_nothing_that_another_league_holds():
    league, keep, drop = two_spellings()
    other = make_league("other")
    members.join(SECRETARY, other, Named("Jon Smith", person=drop.bowler, share_contact=True), None, None, 1)
    Bowler.objects.filter(pk=keep.bowler_id).update(phone="555-0100")
    league.secretaries.add(pat := User.objects.create_user("pat", role=Role.SECRETARY))
    with one_step():
        notes = merge_entries(Actor.of(pat), keep, drop)
    theirs = entry(other, "Jon Smith").bowler
    assert (theirs.name, theirs.phone, entry(league, "John Smith").bowler) == ("Jon Smith", "", theirs)
    assert (entry(league, "John Smith").contact["phone"], notes) == ("555-0100", [])
    with pytest.raises(Refused, match="two different bowlers of this league"):
        merge_entries(Actor.of(pat), keep, entry(other, "Bowler 1A"))


def test_only_a_manager_merges_across_leagues_and_each_keeps_its_spelling(league):
    other = make_league("other", bowlers=[{"bowler": "Boler 1A"}])
    keep, drop = entry(league, "Bowler 1A").bowler, entry(other, "Boler 1A").bowler
    pat = User.objects.create_user("pat", role=Role.SECRETARY)
    pat.leagues.set([league, other])
    with pytest.raises(NotAllowed):
        merge_people(Actor.of(pat), keep, drop)
    with pytest.raises(Refused, match="Both are in Tuesday"):
        merge_people(SECRETARY, keep, entry(league, "Bowler 1B").bowler)
    with one_step():
        merge_people(SECRETARY, keep, drop)
    assert entry(other, "Boler 1A").bowler == keep
