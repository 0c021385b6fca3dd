"""Every route and feed, by every method, for every kind of visitor."""

import html
import io
import json
import re

import pytest

from league.backups import copying
from league.models import League, Match, User
from league.services.changes import renew_stamp
from league.views.feeds import FEEDS, holds, read_stream
from tests.access.centre import MARKUP, MONEY, PRIVATE, ZEBRA, Centre, Visitor
from tests.access.routes import (
    ANONYMOUS,
    DESK,
    FEEDS_FOR,
    LANE,
    LET_IN,
    LET_IN_IF_HIDDEN,
    MANAGER,
    OTHER,
    READ_ONLY,
    RUNNERS,
    SECRETARY,
    VISITORS,
)

pytestmark = pytest.mark.django_db
METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
# Even their GET runs the import, and rolls it back.
TRIALS = ("import-review", "import-league-review", "move-in-review", "desk-lanes-review")


@pytest.fixture(autouse=True)
def no_real_backup(monkeypatch):
    """SQLite would wait for the test's own transaction to end."""
    monkeypatch.setattr(copying, "fresh_backup", io.BytesIO)


def streams(page):
    """The feed, with its arguments, and the grant of each stream that a page opens."""
    return [read_stream(html.unescape(token)) for token in re.findall(r'data-stream="/live/([^"]+)"', page)]


def event(feed):
    return FEEDS[feed[0]].render(*feed[1:]).html


def markup_of(answer):
    """What a browser will read as HTML: a page, or the fragments in the answer to a key, a cell or a payment."""
    kind = answer.response.get("Content-Type", "")
    if "json" in kind and answer.text:
        said = json.loads(answer.text)
        return "".join(said[key] for key in ("html", "drawer", "lines") if isinstance(said.get(key), str))
    return answer.text if "html" in kind else ""


def is_markup(text):
    """Whether any character of a typed text could have ended an attribute or begun a tag."""
    return "<script>" in text or bool(re.search(r"\"(&#x27;|&#39;)&gt;|'&gt;&lt;script|>&lt;script", text))


def secrets_from(visitor, name, address, hidden):
    """What that visitor must not find at that address."""
    if visitor in RUNNERS:
        public = not address.startswith(("/admin/", "/desk/", "/match/"))
        return [MONEY] * public + [ZEBRA] * (hidden and name in ("lobby", "api"))
    outsider = visitor != DESK and not (visitor == LANE and address.startswith("/lane/"))
    links_to_result = name in ("phone-action:reopen", "phone-action:late-balls")  # a final match's code leads there
    private = address.startswith(("/admin/", "/desk/", "/match/", "/lane/")) and not links_to_result
    names = outsider and (hidden or private)
    takes_money = visitor == DESK and name in ("desk-payments", "desk-pots", "desk-pot-payouts")
    return [PRIVATE] + [MONEY] * (not takes_money) + [ZEBRA] * names


def leaks(text, secrets, address):
    text = text.replace(address, "").lower()  # a page may repeat the address that was asked for
    return [f"shows {secret}" for secret in secrets if secret in text]


def test_every_route_and_feed_is_listed():
    assert {name for name, _ in Centre().addresses(ANONYMOUS)} == LET_IN.keys()
    assert FEEDS.keys() == FEEDS_FOR.keys()


def wrong_answers(answer, markup, name, method, let_in):
    found = ["lets a name become markup"] if is_markup(markup) else []
    status = answer.response.status_code
    expected = let_in and not (method == "POST" and name in READ_ONLY)
    if status != 405 and answer.refused == expected:
        found.append(f"answers {status} {answer.response.get('Location', '')}")
    if answer.writes and not (expected and (method == "POST" or name in TRIALS)):
        found.append(f"runs {answer.writes[0][:60]}")
    return found


@pytest.mark.parametrize("visitor", VISITORS)
def test_each_visitor_gets_in_only_where_listed_and_is_shown_only_what_is_theirs(visitor):
    centre = Centre()
    client, faults, feeds, wrote, seen = Visitor(centre, visitor), [], set(), set(), ""
    for name, address in centre.addresses(visitor):
        let_in, secrets, statuses = visitor in LET_IN[name], secrets_from(visitor, name, address, False), set()
        for method in METHODS:
            answer = client.ask(method, address, centre.form_for(name) if method == "POST" else None)
            status, text, markup = answer.response.status_code, answer.text, markup_of(answer)
            statuses.add(status)
            for feed, grant in streams(text):
                assert holds(grant), address
                feeds.add(feed[0])
                text, markup = text + (shown := event(feed)), markup + shown
            found = leaks(text, secrets, address) + wrong_answers(answer, markup, name, method, let_in)
            faults += [f"{method} {address} ({name}) {fault}" for fault in found]
            wrote |= {name} if answer.writes else set()
            seen += text if method == "GET" else ""
        assert statuses != {405}, address
    assert not faults, "\n".join(faults)
    assert feeds == {feed for feed, visitors in FEEDS_FOR.items() if visitor in visitors}

    # The same requests do write, and the same pages do show these things, for those who have the right.
    writers = {"phone-keys", "match-keys", "match-recap", "desk-payments", "open-play", "money-account", "money-remove"}
    assert {name for name in writers if visitor in LET_IN[name]} <= wrote
    assert html.escape(ZEBRA + MARKUP) in seen
    assert (MONEY in seen, PRIVATE in seen) == (visitor in {DESK, *RUNNERS}, visitor in RUNNERS)


@pytest.mark.parametrize("visitor", VISITORS)
def test_a_hidden_league_shows_in_no_page_stream_file_or_search_of_an_outsider(visitor):
    centre = Centre(hidden=True)
    client, faults = Visitor(centre, visitor), []
    asked = [(name, address, LET_IN_IF_HIDDEN[name]) for name, address in centre.addresses(visitor)]
    if visitor in (ANONYMOUS, OTHER):  # the league next door shares its lanes and a bowler
        asked += [(name, address, None) for name, address in centre.addresses(visitor, centre.other)]
        shared = centre.other.entries.get(name__startswith="Bowler 2B")
        pages = [f"/leagues/otter/bowlers/{shared.pk}/", f"/admin/league/bowler/{shared.bowler_id}/change/"]
        asked += [("", address, None) for address in [*pages, "/search/?q=2B", "/search/?q=Bowlr+1A", "/desk/?lane=1"]]
    else:
        asked = [each for each in asked if not each[1].startswith("/admin/")]
    for name, address, visitors in asked:
        answer = client.ask("GET", address)
        text = answer.text + "".join(event(feed) for feed, _ in streams(answer.text))
        text += "" if answer.refused else answer.response.get("Location", "")
        found = leaks(text, secrets_from(visitor, name, address, True), address)
        if visitors is not None and answer.response.status_code != 405 and answer.refused == (visitor in visitors):
            found.append(f"answers {answer.response.status_code}")
        faults += [f"{address} ({name}) {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_a_hidden_league_is_refused_in_the_very_words_of_one_that_does_not_exist():
    centre = Centre(hidden=True)
    for visitor in (ANONYMOUS, OTHER):
        client = Visitor(centre, visitor)

        def answer(address, slug, client=client):
            found = client.ask("GET", address)
            words = found.text + found.response.get("Location", "")
            return found.response.status_code, re.sub(r'csrfmiddlewaretoken" value="\w+', "", words).replace(slug, "")

        for address in {address for _, address in centre.addresses(visitor) if ZEBRA in address}:
            assert answer(address, ZEBRA) == answer(address.replace(ZEBRA, "nothing"), "nothing"), address


@pytest.mark.parametrize(
    ("visitor", "lose_the_right"),
    [
        (ANONYMOUS, lambda: League.objects.filter(slug=ZEBRA).update(hidden=True)),
        (LANE, lambda: (League.objects.filter(slug=ZEBRA).update(hidden=True), Match.objects.update(link_key=""))),
        (DESK, lambda: User.objects.update(role="secretary")),
        (SECRETARY, lambda: League.objects.get(slug=ZEBRA).secretaries.clear()),
        (MANAGER, lambda: User.objects.update(is_active=False)),
        (MANAGER, lambda: User.objects.update(password="a new one")),
    ],
)
def test_no_stream_shows_a_hidden_league_once_its_visitor_has_lost_the_right(visitor, lose_the_right):
    centre = Centre(hidden=visitor not in (ANONYMOUS, LANE))
    client = Visitor(centre, visitor)
    pages = [address for _, address in centre.addresses(visitor) if not re.match("/admin/|/api/|.*\\?at=", address)]
    opened = {each for address in pages for each in streams(client.ask("GET", address).text)}

    def showing():
        return {feed[0] for feed, grant in opened if holds(grant) and ZEBRA in event(feed)}

    naming_no_league = {"lobby_feed", "grid_versions", "totals_versions", "playoffs_feed"}
    naming_no_league |= {"pots_versions", "own_pots_feed"}
    assert showing() >= {feed for feed, visitors in FEEDS_FOR.items() if visitor in visitors} - naming_no_league
    lose_the_right()
    renew_stamp(centre.league)
    assert showing() == set()


@pytest.mark.parametrize("visitor", [LANE, MANAGER])
def test_no_route_takes_a_write_without_the_csrf_token_or_from_another_site(visitor):
    centre = Centre()
    client = Visitor(centre, visitor, enforce_csrf_checks=True)
    token = client.cookies["csrftoken"] = "a" * 32
    for name, address in centre.addresses(visitor):
        if (visitor == LANE) == address.startswith("/lane/"):
            for headers in ({}, {"X-CSRFToken": token, "Origin": "http://elsewhere.example"}):
                answer = client.ask("POST", address, centre.form_for(name), headers=headers)
                assert (answer.response.status_code, answer.writes) == (403, []), address
                assert "403_csrf.html" in [template.name for template in answer.response.templates], address
    name = "phone-keys" if visitor == LANE else "match-keys"
    address = dict(centre.addresses(visitor))[name]
    assert client.ask("POST", address, centre.form_for(name), headers={"X-CSRFToken": token}).writes


def test_another_leagues_rows_are_not_found_under_a_secretarys_own_address():
    centre = Centre()
    client, own = Visitor(centre, OTHER), {address for _, address in centre.addresses(OTHER, centre.other)}
    borrowed = [
        address
        for name, address in centre.addresses(OTHER, slug="otter")
        if "/otter/" in address and address not in own and name not in TRIALS
    ]
    assert len(borrowed) > 10
    for address in borrowed:
        answers = [client.ask(method, address, {}) for method in ("GET", "POST")]
        not_found = 302 if address.endswith("/take-down/") else 404  # a notice that has gone is no error
        assert {each.response.status_code for each in answers} - {405} == {not_found}, address
        assert not any(each.writes for each in answers), address
