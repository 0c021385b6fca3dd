"""Desk forms and keys in any order: whatever a night comes to, every view of it agrees and a folder holds it."""

import datetime
import random
from contextlib import suppress

import pytest
from django import forms

from league.exchange.folders import export_files, import_files
from league.models import Change, Match
from league.queries.access import COMMAND_LINE
from league.queries.reports import REPORTS
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.services.history.undo import undo
from league.views.desk.actions import ACTIONS
from tests.desk import Screen, lineups_of, view_of
from tests.leagues import FIRST_NIGHT, make_league

RULES = [
    {},
    {"points": {"bowler_game": 1, "bowler_series": 1}, "fees": {"lineage": "9.00"}},
    {"handicap": {"method": "difference"}, "scoring": "no-tap-9", "team_size": 3},
    {"handicap": {"method": "team"}, "scoring": "current-frame", "team_size": 1},
]
NAMES = ["Sam Sub", "Pat Pacer", "Bowler 1A", "Bowler 2A", "Bowler 3A", ""]
CELLS = ["150", "99", "201", "a", "v", "", "X 7/ 9- X -8 8/ F6 X X X81", "X 7/"]


def anything(chance, field):
    if isinstance(field.field, forms.ChoiceField):
        return chance.choice([each.data["value"] for each in field])
    if field.name in ("bowler", "pacer"):
        return chance.choice(NAMES)
    if field.widget_type == "hidden" or chance.random() < (0.9 if field.name.startswith("frame") else 0.5):
        return field.value()
    match field.field:
        case forms.IntegerField(max_value=most):
            return chance.randint(1, most)
        case forms.DateField():
            return FIRST_NIGHT + datetime.timedelta(days=chance.randint(-3, 20))
        case forms.BooleanField():
            return True
    return chance.choice(["X", "7/", "9-", "7", ""])


def send_form(client, chance, url):
    """Fill in a form anyhow, say yes to its question, and save its preview."""
    if (response := client.get(url)).status_code != 200:
        return
    typed = {field.name: value for field in response.context["form"] if (value := anything(chance, field)) is not None}
    while (response := client.post(url, typed)).status_code == 200 and "seen" not in typed:
        if "preview" in response.context:
            typed |= {"seen": response.context["preview"].token, "why": "Asked for"}
        elif getattr(response.context["form"], "question", ""):
            typed["sure"] = str(response.context["form"].question)
        else:
            return


def do_something(client, chance, league):
    match = chance.choice(Match.objects.filter(night__league=league).order_by("pk"))
    lineups = lineups_of(match)
    side = chance.choice(lineups.sides)
    spot = chance.choice(list(lineups.spots(side)))
    roll = chance.random()
    if roll < 0.25:
        Screen(match).type("<>"[side] + "".join(chance.choices("X1234-Fb^v", k=chance.choice([5, 30, 120]))))
    elif roll < 0.5:
        was = view_of(match).teams[lineups.sides.index(side)].boxes[spot].cell
        cell = {"at": f"{side}.{spot}", "text": chance.choice(CELLS), "was": was, "sure": "1"}
        client.post(f"/match/{match.pk}/recap/", cell)
    elif roll < 0.53:
        send_form(client, chance, f"/desk/{league.slug}/{match.night.week}/close/")
    elif roll < 0.6:
        with suppress(Refused):
            undo(COMMAND_LINE, chance.choice(Change.objects.filter(league=league).order_by("-pk")[:4]), "Asked for")
    else:
        send_form(client, chance, f"/match/{match.pk}/{chance.choice(list(ACTIONS))}/?at={side}.{spot}")


def figures(result):
    return [(side.record, side.scratch_pins, side.handicap_pins) for side in result.sides]


def reports(league):
    league.refresh_from_db()
    return [" ".join(map(str, row.values())) for report in REPORTS.values() for row in report(league, None).rows]


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_a_messy_night_reads_the_same_everywhere(client, manager, seed):
    chance = random.Random(seed)
    league = make_league(teams=3, weeks=2, games_per_night=2, **RULES[seed % len(RULES)])
    client.force_login(manager)
    for _ in range(70):
        do_something(client, chance, league)
    league.refresh_from_db()
    for result in season_of(league).matches:
        match = Match.objects.get(pk=result.fact.id)
        assert figures(view_of(match).result) == figures(result)
        assert result.settled or not match.final
        for url in (f"/match/{match.pk}/", f"/leagues/tuesday/weeks/{match.night.week}/lanes/{match.lane}/"):
            assert client.get(url).status_code == 200
    for url in ("/leagues/tuesday/", "/desk/tuesday/1/", "/desk/tuesday/2/grid/", "/admin/leagues/tuesday/history/"):
        assert client.get(url).status_code == 200
    files = export_files(COMMAND_LINE, league)
    files["league.toml"] = files["league.toml"].replace(b'"tuesday"', b'"copy"')
    copy = import_files(COMMAND_LINE, files)
    assert export_files(COMMAND_LINE, copy) == files
    assert reports(copy) == reports(league)
