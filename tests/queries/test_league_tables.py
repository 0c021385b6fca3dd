"""A league's tables come from the models, and a draft has every one."""

from django.apps import apps

from league.exchange.folders import export_files
from league.models import Card, League
from league.queries.access import COMMAND_LINE
from league.queries.history import wording
from league.queries.league_tables import league_tables, path_to_league, rows_of
from league.services.changes import change
from league.services.drafts import draft_of
from tests.exchange.unruly import unruly_league
from tests.leagues import make_league

# What belongs to the center as a whole. Any other model needs a foreign key that leads to its league.
NO_LEAGUES = {"Award", "User", "Bowler", "Centre", "Logo", "Letter", "Topic", "Change"}
# A row with this key empty is in no league: open play, or a notice for the whole center.
MAY_BE_EMPTY = {"Match.night", "Notice.league"}


def test_every_model_is_a_leagues_or_is_listed_as_the_centers():
    others = set(apps.get_app_config("league").get_models()) - set(league_tables())
    assert {model.__name__ for model in others} == NO_LEAGUES


def test_no_row_is_missed_for_an_empty_key_on_the_way_to_its_league():
    first_keys = [model._meta.get_field(path_to_league(model)[0]) for model in league_tables() if model is not League]
    assert {f"{key.model.__name__}.{key.name}" for key in first_keys if key.null} == MAY_BE_EMPTY


def test_a_draft_is_the_whole_league_and_no_other(db):
    league = unruly_league()
    counts = {model: model.objects.count() for model in league_tables()}
    files = export_files(COMMAND_LINE, league)
    make_league("friday")
    assert {model: rows_of(model, league.pk).count() for model in league_tables()} == counts
    with draft_of(league):
        assert {model: model.objects.count() for model in league_tables()} == counts
        assert export_files(COMMAND_LINE, league) == files


def test_history_names_a_row_of_a_model_that_it_has_no_words_for(db, monkeypatch):
    monkeypatch.delitem(wording._NAMES, "card")
    league = make_league()
    with change(COMMAND_LINE, league, "Paid for a card") as log:
        log.save(Card(entry=league.entries.get(name="Bowler 1A"), status="paid", date="2026-09-01"))
    [difference] = wording.worded([log.entry])[0].differences
    assert difference.what == "Card"
    assert "bowler Bowler 1A" in difference.after
