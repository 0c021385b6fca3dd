"""Brackets and pots in a league folder."""

import re

import pytest

from league.exchange.folders import export_files, import_files
from league.models import League, PotDraw, PotEntry
from league.queries.access import COMMAND_LINE
from league.queries.pots.nights import pots_report
from league.rules.refusal import Refused
from league.services.office.members import remove_entry
from league.services.office.merging import merge_entries
from tests.forms import send
from tests.leagues import league_files, make_league
from tests.office import entry
from tests.pots import BRACKETS, HIGH_GAME, JACKPOT, NAMES, PotsDesk, pots_league

pytestmark = pytest.mark.django_db

ENTRIES = (
    "week,pot,bowler,entries\n" + "".join(f"1,Brackets,{name},1\n" for name in NAMES) + "1,high game,Bowler 1A,1\n"
)
SEATS = "week,pot,bracket,seat,bowler\n" + "".join(f"1,Brackets,1,{n},{name}\n" for n, name in enumerate(NAMES, 1))


def imported(**tables):
    files = league_files(team_size=4, pots=[BRACKETS, HIGH_GAME, JACKPOT])
    return import_files(COMMAND_LINE, files | {f"{name}.csv": text.encode() for name, text in tables.items()})


def test_a_closed_night_an_open_one_a_merge_a_jackpot_and_payouts_come_back_the_same(client, manager):
    client.force_login(manager)
    league = pots_league([BRACKETS, HIGH_GAME, JACKPOT | {"opening": "12.00", "to": 2}])
    desk = PotsDesk(client, league)
    desk.enter_all("Brackets")
    desk.enter_all("High game")
    desk.close()
    merge_entries(COMMAND_LINE, entry(league, "Bowler 1A"), entry(league, "Bowler 2D"))
    desk.pay("Bowler 1A", "8")
    send(client, f"{desk.url}jackpots/1/", taken="20", winner=desk.id_of("Bowler 1B"), won="15")
    PotsDesk(client, league, 2).enter("Bowler 1B", "High game", "1")

    files = export_files(COMMAND_LINE, league)
    copy = import_files(COMMAND_LINE, files, slug="copy")
    again = export_files(COMMAND_LINE, copy)
    for name in ("pot_entries.csv", "brackets.csv", "jackpots.csv", "pot_payouts.csv"):
        assert again[name] == files[name]
        assert len(files[name].splitlines()) > 1
    assert copy.rules == league.rules
    assert pots_report(copy, None).rows == pots_report(League.objects.get(pk=league.pk), None).rows
    assert list(PotDraw.objects.values_list("night__week", flat=True)) == [1, 1]


def test_a_league_without_pots_exports_no_word_of_them():
    files = export_files(COMMAND_LINE, make_league())
    assert [name for name, content in files.items() if "pot" in name or b"pots" in content] == []


def test_a_handicap_that_is_left_out_is_the_leagues_and_entries_with_no_draw_stay_open():
    imported(pot_entries=ENTRIES)
    assert (PotEntry.objects.get(pot="High game").handicap, PotDraw.objects.count()) == (63, 0)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"pot_entries": ENTRIES + "1,Eliminator,Bowler 1A,1\n"}, "no pot with entries called “Eliminator”"),
        ({"pot_entries": ENTRIES + "1,High game,Bowler 1B,2\n"}, "takes one entry"),
        ({"pot_entries": ENTRIES + "1,Brackets,Bowler 1B,2\n"}, "Row 3 has this already"),
        ({"brackets": SEATS.replace("1,Brackets,1,8,Bowler 2D\n", "")}, "lacks seat 8"),
        ({"brackets": SEATS.replace(",8,", ",7,")}, "has this seat already"),
        ({"brackets": SEATS.replace("2D", "2C")}, "more seats than entries"),
        ({"brackets": SEATS.replace("2D", "2C"), "pot_entries": ENTRIES.replace("2C,1", "2C,2")}, "in bracket 1 twice"),
        ({"jackpots": "week,pot,taken,bowler,won\n1,Strike pot,20,,5\n"}, "both the bowler who won and the amount"),
    ],
)
def test_what_cannot_be_right_is_refused_and_nothing_is_kept(tables, message):
    with pytest.raises(Refused, match=re.escape(message)):
        imported(**{"pot_entries": ENTRIES, "brackets": SEATS} | tables)
    assert not League.objects.exists()


@pytest.mark.parametrize(
    "tables",
    [
        {"pot_entries": ENTRIES},
        {"pot_entries": ENTRIES, "brackets": SEATS},
        {"pot_payouts": "week,bowler,amount\n1,Bowler 1A,8\n"},
    ],
)
def test_a_bowler_with_money_in_a_pot_cannot_be_removed(tables):
    with pytest.raises(Refused, match="pot entries, so cannot be removed"):
        remove_entry(COMMAND_LINE, entry(imported(**tables), "Bowler 1A"))


def test_a_column_that_is_missing_is_named_once():
    with pytest.raises(Refused, match=r"the column names do not include Bowler\. "):
        imported(pot_payouts="week,amount\n1,8\n")
