"""What a captain's link opens, and how the secretary hands it out and takes it back."""

import datetime

import pytest

from league.models import Captain, Change, Entry
from league.queries.access import COMMAND_LINE
from league.services.desk.match_day import postpone
from league.services.history.undo import undo
from league.services.office import letters, members
from league.services.office.leagues import delete_league
from league.services.office.teams import remove_team
from league.views.feeds import holds
from tests.access.test_every_route import streams
from tests.captains.phones import Phone
from tests.desk import cells, next_ball_form
from tests.forms import confirm, send
from tests.leagues import FIRST_NIGHT, make_league, match_of
from tests.mail import MailServer, use_mail_server
from tests.office import bowl, entry, team
from tests.pages import text

LINKS = "/admin/leagues/tuesday/captains/"


def opened(phone, league):
    """The week and lane of each match that a link scores."""
    matches = [match for night in league.nights.all() for match in night.matches.all()]
    return [(each.night.week, each.lane) for each in matches if phone.client.get(phone.lane(each)).status_code == 200]


def test_a_link_scores_its_own_match_on_the_day_and_no_other(league, clock):
    phone, other = Phone(league, 1), make_league("other")
    assert (opened(phone, league), opened(phone, other)) == ([(1, 1)], [])
    assert phone.total(match_of(league, lane=3), "0.1.1", "200").status_code == 403
    clock.advance()
    assert opened(phone, league) == []
    assert phone.total(match_of(league), "0.1.1", "200").status_code == 403
    clock.advance(6)
    assert [week for week, _ in opened(phone, league)] == [2]


def test_a_link_follows_a_match_to_its_new_day(league, clock):
    postpone(COMMAND_LINE, match_of(league), True, FIRST_NIGHT + datetime.timedelta(days=2), sure=True)
    assert opened(Phone(league, 1), league) == []
    clock.advance(2)
    assert opened(Phone(league, 1), league) == [(1, 1)]


def test_totals_and_balls_go_in_under_the_captains_name(league):
    phone, match = Phone(league, 1), match_of(league)
    assert phone.client.post(phone.lane(match, "keys/"), next_ball_form(match, "7")).status_code == 200
    assert "refusal" not in phone.total(match, "0.1.2", "187").json()
    assert cells(match)["Bowler 1B"][0] == "187"
    assert {change.who for change in Change.objects.filter(match=match)} == {"Bowler 1A (captain)"}
    page = phone.client.get(phone.lane(match, "totals/")).text
    assert "/match/" not in page
    assert "/desk/" not in page.replace("/static/desk/", "")


def test_a_withdrawn_link_opens_nothing_and_a_new_one_does(league, secretary):
    phone, match = Phone(league, 1), match_of(league)
    [(_, grant)] = streams(phone.client.get(phone.lane(match, "totals/")).text)
    assert holds(grant)
    secretary.post(LINKS, {"withdraw": phone.key})
    assert not holds(grant)
    assert phone.client.get(phone.url).status_code == 403
    assert phone.total(match, "0.1.1", "200").status_code == 403
    assert opened(Phone(league, 2), league) == [(1, 1)]

    secretary.post(LINKS, {"make": "all"})
    secretary.post(LINKS, {"withdraw": phone.key})  # from a page left open
    assert opened(Phone(league, 1), league) == [(1, 1)]
    assert opened(phone, league) == []


def test_a_new_captain_is_previewed_and_an_undo_revives_neither_link(league, secretary):
    bowl(league, 1)
    old = Phone(league, 1)
    chosen = {"team_1": entry(league, "Bowler 1B").pk, "initial-team_1": entry(league, "Bowler 1A").pk}
    preview = secretary.post(f"{LINKS}name/", chosen)
    assert "The link that Bowler 1A has for Team 1 stops working." in text(preview)
    confirm(secretary, preview)
    new = Phone(league, 1)
    assert "Bowler 1B, captain" in new.read()
    history = secretary.get("/admin/leagues/tuesday/history/?kind=setup").text
    assert "Captain of Team 1" in history
    assert new.key not in str(list(Change.objects.values()))

    undo(COMMAND_LINE, Change.objects.first())
    assert Captain.objects.get(team__number=1).entry.name == "Bowler 1A"
    assert [each.client.get(each.url).status_code for each in (old, new)] == [403, 403]


def test_a_captain_who_has_left_the_team_scores_and_signs_nothing(league, secretary, clock):
    phone = Phone(league, 1)
    bowl(league, 1)
    members.move(COMMAND_LINE, entry(league, "Bowler 1A"), None, None, 2)
    clock.advance(7)
    assert opened(phone, league) == []
    bowl(league, 2)
    assert phone.client.get(phone.url).status_code == 403
    assert "Has left the team" in text(secretary.get(LINKS))


def test_each_captain_is_e_mailed_their_own_link_once(league, secretary, settings):
    settings.PHONE_ADDRESS = "https://scores.example.com"
    for name in ("1A", "1B", "2A"):
        Entry.objects.filter(name=f"Bowler {name}").update(own_contact=True, email=f"{name}@example.com")
    with MailServer() as mail:
        use_mail_server(settings, mail.url)
        for _ in range(2):
            secretary.post(LINKS, {"email": "all"})
            letters.send_queued()
    assert mail.addresses == ["1A@example.com", "2A@example.com"]
    assert f"https://scores.example.com{Phone(league, 1).url}" in mail.body("1A@example.com")
    assert Phone(league, 1).key not in mail.body("2A@example.com", "html")


def test_free_substitutes_are_listed_with_a_phone_only_if_willing(league):
    for name in ("Willing", "Private", "Busy", "Elsewhere"):
        members.join(COMMAND_LINE, league, members.Named(name, 140), None, None, 1)
    for number, row in enumerate(league.entries.all()):
        willing = row.name != "Private"
        Entry.objects.filter(pk=row.pk).update(own_contact=True, phone=f"555-01{number:02}", shares_phone=willing)
    other = make_league("other")
    other.entries.filter(name="Bowler 1A").update(bowler=entry(league, "Elsewhere").bowler)
    phone = Phone(league, 1)
    phone.client.post(
        phone.lane(match_of(league), "substitute/?at=1.1.2"), {"bowler": "Busy", "first": 1, "joins": "substitute"}
    )

    page = phone.client.get(phone.url)
    listed = [(each.name, each.phone) for each in page.context["page"].coming.substitutes]
    assert listed == [("Willing", entry(league, "Willing").phone), ("Private", "")]
    assert text(page).count("555-") == 1


@pytest.mark.parametrize(
    "remove",
    [
        lambda league: members.remove_entry(COMMAND_LINE, entry(league, "Bowler 1A")),
        lambda league: remove_team(COMMAND_LINE, team(league, 1)),
        lambda league: delete_league(COMMAND_LINE, league),
    ],
)
def test_being_a_captain_stands_in_the_way_of_no_removal(league, remove):
    phone = Phone(league, 1)
    remove(league)
    assert phone.client.get(phone.url).status_code == 403


def test_next_season_keeps_its_captains_with_new_links(league, secretary):
    old = Phone(league, 1)
    send(secretary, "/admin/leagues/tuesday/next-season/", name="Next", slug="next", first_date="2027-09-07")
    captains = Captain.objects.exclude(team__league=league).order_by("team__number")
    assert [each.entry.name for each in captains] == ["Bowler 1A", "Bowler 2A"]
    assert {each.link_key for each in captains}.isdisjoint({"", old.key})


def test_a_league_with_no_captains_sees_none_of_it(league, secretary):
    Captain.objects.all().delete()
    bowl(league, 1, close=False)
    assert "Captains agreed" not in text(secretary.get("/admin/leagues/tuesday/"))
    assert "aptain" not in text(secretary.get("/desk/tuesday/1/"))


def test_withdrawing_and_making_a_link_are_in_the_history_without_the_secret(league, secretary):
    old, earlier = Phone(league, 1), Change.objects.count()
    for _ in range(2):  # the second of each changes nothing
        secretary.post(LINKS, {"withdraw": old.key})
    for _ in range(2):
        secretary.post(LINKS, {"make": "all"})
    made, withdrawn = Change.objects.all()[:2]
    assert Change.objects.count() == earlier + 2
    history = secretary.get("/admin/leagues/tuesday/history/?kind=setup")
    assert "Withdrew the link of Bowler 1A, captain of Team 1 secretary" in text(history)
    assert "Made a new link for Bowler 1A, captain of Team 1 secretary" in text(history)
    stored = str(list(Change.objects.values()))
    assert old.key not in stored
    assert Phone(league, 1).key not in stored

    for each in (made, withdrawn):
        address = f"/admin/leagues/tuesday/history/{each.pk}/undo/"
        assert address not in history.text
        assert "cannot be undone" in text(secretary.post(address, follow=True))
