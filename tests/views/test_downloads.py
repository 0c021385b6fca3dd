import codecs
import html
import re

import pytest

from league.exchange.csv_out import table_csv
from league.queries.money.books import MONEY_REPORTS
from tests.leagues import make_league

MONEY = "/admin/leagues/tuesday/money/"


def link(page, label):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>\s*{label}', page.text)[1])


@pytest.mark.parametrize(
    ("tab", "name", "button"), [("arrears", "dues", "Download"), ("payouts", "payouts", "Teams’ money")]
)
def test_a_money_download_starts_with_the_byte_order_mark(client, manager, tab, name, button):
    league = make_league(scores=[(1, 1, 1, "Bowler 1A", 100)], fees={"lineage": "10"})
    client.force_login(manager)
    content = table_csv(MONEY_REPORTS[name](league, 1)).encode()
    assert client.get(f"{MONEY}{name}.csv?week=1").content == codecs.BOM_UTF8 + content
    address = link(client.get(f"{MONEY}{tab}/?week=1"), f"{button} as CSV")
    assert "week=1" in address
    assert client.get(address).content == codecs.BOM_UTF8 + content


def test_a_teams_calendar_is_a_download_as_well_as_a_subscription(client, db):
    make_league()
    page = client.get("/leagues/tuesday/teams/1/")
    assert link(page, "Subscribe") == "webcal://testserver/leagues/tuesday/teams/1/calendar.ics"
    assert "Content-Disposition" not in client.get("/leagues/tuesday/teams/1/calendar.ics")
    saved = client.get(link(page, "Download the calendar"))
    assert saved["Content-Disposition"] == 'attachment; filename="tuesday-team-1.ics"'
    assert saved.content.count(b"BEGIN:VEVENT") == 3
