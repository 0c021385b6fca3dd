"""A league sees only the contact details that it entered, or that a manager shared with it."""

import datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league.exchange.findings import About
from league.exchange.folders import export_files, folder_import
from league.models import Bowler, Entry, User
from league.queries.access import COMMAND_LINE, Actor
from league.services.office.leagues import Plan, start_next_season
from league.services.office.members import Named, join
from league.services.office.merging import merge_entries, merge_people
from tests.files import answer, bring, empty_league, problems, send, stored
from tests.leagues import league_files
from tests.office import entry, one_step
from tests.pages import text

HEADINGS = "Bowler,Team,USBC #,Email,Phone\n"
ANNS = {"member_id": "12-34", "email": "secret@example.com", "phone": "555 0100"}
NONE = {"member_id": "", "email": "", "phone": ""}


def with_secretary(slug):
    league = empty_league(slug)
    league.secretaries.add(User.objects.create_user(slug, role="secretary"))
    return league


def secretary(league):
    return league.secretaries.get()


@pytest.fixture
def monday(db):
    """The league that entered Ann's details."""
    league = with_secretary("monday")
    bring(league, "roster", f"{HEADINGS}Ann Ashworth,1,12-34,secret@example.com,555 0100\n")
    return league


@pytest.fixture
def tuesday(client, monday):
    """Another secretary's league. They are signed in."""
    league = with_secretary("tuesday")
    client.force_login(secretary(league))
    return league


@pytest.fixture
def linked(tuesday):
    """Ann in Tuesday, by her member ID and a like name."""
    bring(tuesday, "roster", f"{HEADINGS}Anne Ashwirth,1,12-34,,555 0199\n")
    return entry(tuesday, "Anne Ashwirth")


def everything_seen(client, league):
    """The text of the league's own pages, the admin's lists and searches, and the export."""
    pages = []
    for own in league.entries.all():
        for page in ("", "contact/", "details/", "merge/"):
            pages.append(client.get(f"/admin/leagues/{league.slug}/bowlers/{own.pk}/{page}", follow=True))
        record = client.get(f"/admin/league/bowler/{own.bowler_id}/change/")
        assert record.status_code == (404 if own.own_contact else 200)
    for page in ("history/", "bowlers/", "bowlers/add/"):
        pages.append(client.get(f"/admin/leagues/{league.slug}/{page}"))
    for page in ("final-averages/", "honours/"):
        pages.append(client.get(f"/leagues/{league.slug}/{page}"))
    for query in ("", "secret", "0100", "12-34"):
        pages.append(client.get("/admin/league/bowler/", {"q": query}))
        pages.append(
            client.get(
                "/admin/autocomplete/",
                {"term": query, "app_label": "league", "model_name": "entry", "field_name": "bowler"},
            )
        )
    assert {page.status_code for page in pages} == {200}
    files = export_files(Actor.of(secretary(league)), league)
    return " ".join([*(page.text for page in pages), *(content.decode() for content in files.values())])


def assert_nothing_of_anns(seen):
    assert [each for each in ("Ann Ashworth", "secret@example.com", "555 0100") if each in seen] == []


def test_an_id_links_the_person_but_shows_only_what_the_league_entered(client, monday, tuesday, linked):
    assert linked.bowler == entry(monday, "Ann Ashworth").bowler
    seen = everything_seen(client, tuesday)
    assert "555 0199" in seen
    assert_nothing_of_anns(seen)
    client.force_login(secretary(monday))
    seen = everything_seen(client, monday)
    assert "secret@example.com" in seen
    assert "555 0199" not in seen


def test_each_secretary_still_changes_their_own_leagues_details(client, monday, tuesday, linked):
    client.post(f"/admin/leagues/tuesday/bowlers/{linked.pk}/contact/", NONE | {"phone": "555 0200"})
    client.force_login(secretary(monday))
    page = client.get(f"/admin/leagues/monday/bowlers/{monday.entries.get().pk}/contact/", follow=True)
    client.post(page.request["PATH_INFO"], ANNS | {"name": "Ann Ashworth", "phone": "555 0300"})
    assert monday.entries.get().contact == ANNS | {"phone": "555 0300"}
    assert tuesday.entries.get().contact == NONE | {"phone": "555 0200"}
    bring(monday, "roster", "Bowler,Phone\nAnn Ashworth,555 0400\n")
    assert Bowler.objects.get().phone == "555 0400"


@pytest.mark.parametrize(("reply", "member_id"), [("keep", "12-34"), ("drop", "")])
def test_an_id_with_an_unlike_name_is_a_question_that_reveals_nothing(client, monday, tuesday, reply, member_id):
    page = send(client, f"{HEADINGS}Zed Zane,1,12-34,,\n", "roster")
    assert "Is it the right ID for Zed Zane?" in text(page)
    assert "Monday" not in page.text
    assert_nothing_of_anns(page.text)
    answer(client, answer(client, page, **{"id:Zed Zane": reply}), confirm=True)
    zed = entry(tuesday, "Zed Zane")
    assert zed.contact == NONE | {"member_id": member_id}
    assert zed.bowler != monday.entries.get().bowler
    assert_nothing_of_anns(everything_seen(client, tuesday))


def test_a_command_names_the_flags_that_answer_it_and_a_kept_id_is_not_asked_about_again(tuesday, tmp_path):
    content = f"{HEADINGS}Zed Zane,1,12-34,,\n"
    assert '--keep-id "Zed Zane"' in problems(tuesday, "roster", content)[0]
    (tmp_path / "roster.csv").write_text(content)
    call_command("import_roster", "tuesday", tmp_path / "roster.csv", "--keep-id", "zed zane")
    assert bring(tuesday, "roster", content).summary == ""


def test_the_id_of_another_bowler_of_the_same_league_is_a_question_too(monday):
    content = f"{HEADINGS}Zed Zane,1,12-34,zed@example.com,\n"
    assert "Zed Zane=Ann Ashworth" in problems(monday, "roster", content)[0]
    assert "Ann Ashworth has that ID" in problems(monday, "roster", content, answers={"who:Zed Zane": "Zed Zane"})[0]
    bring(monday, "roster", content, answers={"who:Zed Zane": "Ann Ashworth"})
    assert stored(monday, "bowlers", "bowler,email") == ["Ann Ashworth,zed@example.com"]


def test_a_folder_with_such_an_id_still_opens_and_says_so(monday):
    files = league_files("friday", bowlers=[{"bowler": "Zed Zane", "member_id": "12-34"}])
    folder = folder_import(COMMAND_LINE, files)
    folder.run()
    friday, findings = folder.league, folder.findings
    assert stored(friday, "bowlers", "bowler,member_id,email,person") == ["Zed Zane,12-34,,"]
    assert "They stay two people" in next(iter(findings.notes[About.LOOK]))


def test_a_manager_shares_the_details_and_takes_them_back(client, manager, monday, linked):
    client.force_login(manager)
    address, fields = f"/admin/league/bowler/{linked.bowler_id}/change/", ANNS | {"name": "Ann Ashworth"}
    assert "Tuesday (now has 12-34 and 555 0199)" in text(client.get(address))
    client.post(address, fields | {"shared_with": [monday.entries.get().pk, linked.pk]})
    assert Entry.objects.get(pk=linked.pk).contact == ANNS
    client.post(address, fields | {"shared_with": [monday.entries.get().pk]})
    assert Entry.objects.get(pk=linked.pk).contact == linked.contact


def test_a_secretary_cannot_share_and_their_change_to_shared_details_stays_in_their_league(client, monday, linked):
    client.force_login(secretary(monday))
    fields = ANNS | {"name": "Ann Ashworth", "shared_with": [linked.pk]}
    assert client.post(f"/admin/league/bowler/{linked.bowler_id}/change/", fields).status_code == 302
    assert Entry.objects.get(pk=linked.pk).own_contact

    Entry.objects.update(own_contact=False)
    client.post(f"/admin/leagues/monday/bowlers/{monday.entries.get().pk}/contact/", ANNS | {"phone": "555 0300"})
    assert monday.entries.get().contact["phone"] == "555 0300"
    assert Entry.objects.get(pk=linked.pk).contact == ANNS


def test_next_season_and_a_secretarys_other_league_see_no_more_than_this_one(tuesday, linked):
    actor = Actor.of(secretary(tuesday))
    following = start_next_season(actor, tuesday, Plan("Next", datetime.time(19), datetime.date(2027, 9, 7), 3))
    other = empty_league("other")
    other.secretaries.add(secretary(tuesday))
    join(actor, other, Named("Anne Ashwirth", person=linked.bowler, share_contact=True), None, None, 1)
    for league in (following, other):
        assert (league.entries.get().name, league.entries.get().contact) == ("Anne Ashwirth", linked.contact)


@pytest.mark.parametrize("keeps_linked", [True, False])
def test_a_merge_in_a_league_names_what_it_drops_and_reveals_nothing(client, monday, tuesday, linked, keeps_linked):
    bring(tuesday, "roster", f"{HEADINGS}Nan Smith,2,,nan@example.com,555 0500\n")
    pair = [linked, entry(tuesday, "Nan Smith")]
    keep, drop = pair if keeps_linked else reversed(pair)
    stays, goes = keep.contact["phone"], drop.contact["phone"]
    with one_step():
        warnings = merge_entries(Actor.of(secretary(tuesday)), keep, drop)
    assert tuesday.entries.get().contact == {"member_id": "12-34", "email": "nan@example.com", "phone": stays}
    assert warnings == [f"The phone that stays is {stays}. {drop} had {goes}: note it if you need it."]
    assert monday.entries.get().contact == ANNS
    assert_nothing_of_anns(everything_seen(client, tuesday))


@pytest.mark.parametrize("share", [False, True])
def test_a_managers_merge_shares_only_when_asked_and_names_what_it_drops(client, manager, monday, tuesday, share):
    bring(tuesday, "roster", f"{HEADINGS}Nan Smith,2,,,555 0500\n")
    nan, ann = tuesday.entries.get().bowler, monday.entries.get().bowler
    client.force_login(manager)
    assert "Ann Ashworth had 555 0100" in text(client.post("/admin/merge-bowlers/", {"keep": nan.pk, "drop": ann.pk}))
    with one_step():
        merge_people(COMMAND_LINE, nan, ann, share=share)
    merged = ANNS | {"phone": "555 0500"}
    assert monday.entries.get().contact == (merged if share else ANNS)
    assert tuesday.entries.get().contact == (merged if share else NONE | {"phone": "555 0500"})


@pytest.mark.django_db(transaction=True)
def test_leagues_that_were_linked_before_the_upgrade_keep_what_they_see():
    released = MigrationExecutor(connection).migrate([("league", "0001_initial")]).apps
    try:
        person = released.get_model("league", "Bowler").objects.create(name="Ann Ashworth", **ANNS)
        for slug in ("monday", "tuesday"):
            league = released.get_model("league", "League").objects.create(name=slug, slug=slug)
            league.entries.create(bowler=person, name=person.name)
    finally:
        call_command("migrate", verbosity=0)
    assert [each.contact for each in Entry.objects.all()] == [ANNS, ANNS]
