"""Who may do what in the admin site. Everything in the other secretary's league is called Zebra."""

import datetime
import html
import re
from decimal import Decimal
from urllib.parse import urljoin

import pytest
from django.db.models import Value
from django.db.models.functions import Concat
from django.urls import URLResolver, get_resolver

from league.models import Adjustment, Bowler, Certification, Change, Game, Match, Payment, Rerate, Role, User
from league.queries.access import COMMAND_LINE, Actor
from league.rules.refusal import NotAllowed
from league.services.changes import renew_stamp
from league.services.office import leagues, members, merging, records, rulings, schedule, teams
from league.services.office.members import Named
from tests.amending import whole_season
from tests.leagues import make_league, match_of
from tests.office import bowled, everything, night, team

pytestmark = pytest.mark.django_db


def furnished(slug, **options):
    league = make_league(slug, scores=bowled(2, 1), fees={"lineage": "10.00"}, **options)
    bowler = league.entries.first()
    rulings.rerate(COMMAND_LINE, bowler, 180, 2)
    rulings.adjust(COMMAND_LINE, team(league, 1), 1, Decimal(1), Decimal(0), league.name)
    Certification.objects.create(league=league, number=league.name)
    Payment.objects.create(league=league, entry=bowler, date=datetime.date(2026, 9, 1), amount=5)
    return league


@pytest.fixture
def theirs():
    league = furnished("theirs", name="Zebra League", pots=[{"name": "Zebra pot", "kind": "jackpot"}])
    for rows in (league.teams, league.entries, Bowler.objects.filter(entries__league=league)):
        rows.update(name=Concat(Value("Zebra "), "name"))
    league.secretaries.add(User.objects.create_user("Zebra-secretary", role=Role.SECRETARY))
    renew_stamp(league)
    return league


@pytest.fixture
def ours(theirs):
    return furnished("ours")


@pytest.fixture
def pat(ours, client):
    ours.secretaries.add(user := User.objects.create_user("pat", role=Role.SECRETARY))
    client.force_login(user)
    return user


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def addresses(league, slug=None):
    """Every admin and desk route that names a league or one of its rows, filled in for that league."""
    bowler, match = league.entries.first(), match_of(league, 2)
    ids = {
        "league/league/": league.pk,
        "league/bowler/": bowler.bowler_id,
        "league/team/": team(league, 1).pk,
        "league/leaguenight/": night(league, 1).pk,
        "league/match/": match.pk,
        "league/game/": Game.objects.filter(series__entry=bowler).first().pk,
        "league/change/": league.changes.first().pk,
        "league/user/": User.objects.get(username="Zebra-secretary").pk,
        "/bowlers/": bowler.pk,
        "/re-ratings/": Rerate.objects.get(entry__league=league).pk,
        "/adjustments/": Adjustment.objects.get(team__league=league).pk,
    }
    values = {"slug": slug or league.slug, "week": 3, "number": 1, "lane": 1, "group": "handicap", "name": "dues"}
    values |= {"match_id": match.pk, "change_id": league.changes.first().pk, "payment_id": league.payments.get().pk}
    values |= {"action": "score", "kind": "roster"}
    for route in routes():
        names = set(re.findall(r"<(?:\w+:)?(\w+)>", route))
        own = next((pk for part, pk in ids.items() if part in route), None)
        known = values | dict.fromkeys(("pk", "id", "object_id") if own else (), own)
        if route.endswith("/send/"):
            known["week"] = 1  # only a week that has been bowled can be sent
        if route.startswith(("/admin/league", "/desk/", "/match/")) and names and names <= known.keys():
            query = "?week=3&lost=2026-09-15" if route.endswith("/notices/snow/") else ""
            yield re.sub(r"<(?:\w+:)?(\w+)>", lambda found, known=known: str(known[found[1]]), route) + query


def crawl(client, start="/admin/"):
    """Every admin page that links lead to, by address. Of lists, only unsorted and singly filtered ones."""
    pages, waiting = {}, [start]
    while waiting:
        if (address := waiting.pop()) not in pages:
            pages[address] = response = client.get(address, follow=True)
            if address.startswith("/admin/") and "?" not in address and not response.streaming:
                text = response.content.decode(errors="replace")
                links = (
                    urljoin(response.request["PATH_INFO"], html.unescape(link))
                    for link in re.findall(r'<a [^>]*href="([^"#]+)', text)
                )
                waiting += [link for link in links if not re.search(r"[?&](o|_changelist_filters)=", link)]
    return pages


def test_a_secretary_can_neither_see_nor_change_another_league_at_any_address(client, manager, theirs, pat):
    found, before = list(addresses(theirs)), everything()
    for address in found:
        for response in (client.get(address, follow=True), client.post(address, {"post": "yes"}, follow=True)):
            turned_away = response.status_code in (403, 404, 405) or response.redirect_chain[-1][0] == "/admin/"
            assert (address, turned_away, "Zebra" in response.text) == (address, True, False)
    assert everything() == before
    client.force_login(manager)
    assert [address for address in found if client.get(address, follow=True).status_code == 404] == []
    assert len(found) > 70


def test_another_leagues_rows_are_not_found_under_a_secretarys_own_address(client, ours, theirs, pat):
    borrowed = {address for address in addresses(theirs, "ours") if "/ours/" in address} - set(addresses(ours))
    assert len(borrowed) > 10
    assert {client.post(address).status_code for address in borrowed} == {404}


def test_every_link_in_a_secretarys_admin_works_and_none_shows_another_league(client, pat):
    pages = crawl(client)
    assert {address: page.status_code for address, page in pages.items() if page.status_code != 200} == {}
    assert [
        address for address, page in pages.items() if address.startswith("/admin/") and b"Zebra" in page.getvalue()
    ] == []
    assert len(pages) > 100


@pytest.mark.parametrize("model", ["league", "bowler", "team", "leaguenight", "match", "game", "change"])
def test_searching_and_filtering_find_nothing_of_another_league(client, manager, pat, model):
    def found(query):
        response = client.get(f"/admin/league/{model}/?{query}", follow=True)
        return response.context["cl"].result_count if response.status_code == 200 else 0

    assert found("q=Zebra") == 0
    assert "Zebra" not in client.get(f"/admin/league/{model}/?league=theirs", follow=True).text
    client.force_login(manager)
    assert found("q=Zebra") > 0


def test_autocomplete_offers_a_secretary_only_their_own_bowlers(client, pat):
    def offered(model, field):
        response = client.get("/admin/autocomplete/", {"app_label": "league", "model_name": model, "field_name": field})
        return [each["text"] for each in response.json()["results"]] if response.status_code == 200 else None

    assert offered("entry", "bowler") == [f"Bowler {each} · Ours" for each in ("1A", "1B", "2A", "2B")]
    assert (offered("entry", "league"), offered("league", "secretaries")) == (["Ours"], None)


def test_a_form_takes_no_team_match_or_bowler_of_another_league(client, ours, theirs, pat):
    other, bowler, own = team(theirs, 1).pk, theirs.entries.first(), ours.entries.first().pk
    week = {"date": "2026-09-08", "kind": "regular", "lane_1": 1}
    for address, fields, field in [
        ("adjustments/add/", {"team": other, "week": 1, "won": 1, "lost": 0, "reason": "x"}, "team"),
        (f"bowlers/{own}/move/", {"team": other, "week": 2}, "team"),
        (f"bowlers/{own}/merge/", {"other": bowler.pk}, "other"),
        ("bowlers/add/", {"name_new": "Bowler 1C", "who_new": bowler.bowler_id, "week": 2}, "who_new"),
        ("schedule/postpone/", {"match": match_of(theirs, 2).pk, "postponed": "on"}, "match"),
        ("schedule/roll-off/", {"teams": [other, team(ours, 1).pk], "date": "2026-12-01", "lane": 1}, "teams"),
        ("schedule/2/", week | {"odd_1": other}, "odd_1"),
    ]:
        response = client.post(f"/admin/leagues/ours/{address}", fields)
        assert (list(response.context["form"].errors), "Zebra" in response.text) == ([field], False)


def test_every_service_refuses_another_leagues_secretary_and_desk_staff(clerk, theirs, pat):
    one, (bowler, second, *_), week = team(theirs, 1), theirs.entries.all(), night(theirs, 3)
    steps = [
        (leagues.start_next_season, theirs, None),
        (leagues.delete_league, theirs),
        (records.edit_league, theirs, {}),
        (records.save_person, bowler.bowler),
        (records.delete_person, bowler.bowler),
        (members.join, theirs, Named("Ann"), None, None, 2),
        (members.move, bowler, None, None, 2),
        (members.set_roster, one, [], 2),
        (members.edit_entry, bowler, {}),
        (members.remove_entry, bowler),
        (merging.merge_entries, bowler, second),
        (rulings.amend_rules, theirs, whole_season(handicap_base=200)),
        (rulings.rerate, bowler, 100, 2),
        (rulings.adjust, one, 1, 1, 1, "x"),
        (rulings.take_back, one.adjustments.get()),
        (schedule.draw_schedule, theirs, 2, 1),
        (schedule.set_week, week, week.date, "regular", {}),
        (schedule.add_weeks, theirs, week.date, 1, "regular"),
        (schedule.remove_week, week),
        (schedule.snow_week, week, schedule.Snow.DROP, None),
        (schedule.postpone_match, match_of(theirs, 2), True, None),
        (schedule.add_roll_off, theirs, [], week.date, None),
        (teams.add_teams, theirs, ["New"], 2),
        (teams.withdraw, one, 2),
        (teams.replace, one, "New", [], 2),
        (teams.edit_team, one, {}),
        (teams.remove_team, one),
    ]
    for user in (pat, clerk):
        for service, *arguments in steps:
            with pytest.raises(NotAllowed):
                service(Actor.of(user), *arguments)


def test_desk_staff_and_the_public_get_no_admin_page(client, clerk, ours):
    found = [address for address in addresses(ours) if address.startswith("/admin/")]
    found += [route for route in routes() if re.fullmatch(r"/admin/[\w/-]*", route) and "logout" not in route]
    for address in found:
        assert client.get(address, follow=True).request["PATH_INFO"] == "/accounts/login/", address
    client.force_login(clerk)
    assert {client.get(address, follow=True).status_code for address in found} == {403}


def test_accounts_and_merging_across_leagues_are_a_managers(client, pat):
    for address in ("league/user/", "league/user/add/", f"league/user/{pat.pk}/change/", "merge-bowlers/"):
        assert client.post(f"/admin/{address}", {"role": "manager"}).status_code in (403, 404)
    assert User.objects.get(pk=pat.pk).role == Role.SECRETARY


def test_a_bowler_who_is_also_in_another_league_is_a_managers_to_change(client, ours, theirs, pat):
    shared, own = theirs.entries.first().bowler, ours.entries.first().bowler
    members.join(COMMAND_LINE, ours, Named("", person=shared, share_contact=True), None, None, 1)
    assert "Zebra League" not in client.get(f"/admin/league/bowler/{shared.pk}/change/").text
    for person, status in ((shared, 403), (own, 302)):
        changed = client.post(f"/admin/league/bowler/{person.pk}/change/", {"name": person.name, "phone": "555-0100"})
        assert changed.status_code == status
    assert Bowler.objects.get(phone="555-0100") == own


@pytest.mark.parametrize("model", [Game, Match, Change])
def test_scores_and_history_are_read_only_even_for_a_manager(client, manager, ours, model):
    client.force_login(manager)
    before, rows = (everything(), Change.objects.count()), f"/admin/league/{model._meta.model_name}/"
    row = f"{rows}{model.objects.first().pk}/"
    assert client.get(f"{row}change/").status_code == 200
    for address in (f"{rows}add/", f"{row}change/", f"{row}delete/"):
        assert client.post(address, {"total": 300, "post": "yes"}).status_code in (400, 403)
    assert (everything(), Change.objects.count()) == before
