import csv
import datetime
from collections import Counter

import pytest
from django.apps import apps

from league.demo.simulation import simulate_season
from league.exchange.csv_out import table_csv
from league.exchange.findings import About
from league.exchange.folders import export_files, folder_import, import_files
from league.exchange.packing import export_folder, export_zip, read_folder, unzip
from league.exchange.reading.fields import original_text, safe_text
from league.exchange.reading.sources import File
from league.models import Bowler, League
from league.queries.access import COMMAND_LINE, Actor
from league.queries.money.books import MONEY_REPORTS
from league.queries.reports import REPORTS
from league.rules.refusal import NotAllowed, Refused
from tests.exchange.unruly import unruly_league
from tests.files import stored, xlsx, zipped
from tests.leagues import league_files
from tests.rollback import rolled_back

# What belongs to a centre or to a screen, and not to the league. docs/reference/league-folder.md agrees.
MODELS_LEFT = {"User", "Change", "Topic", "Sheet", "Sender", "LateScores", "Centre", "Logo", "Letter", "PrintedPack"}
FIELDS_LEFT = {
    "League.secretaries", "League.stamp", "Entry.stamp",
    "Match.link_key", "Match.visit_date", "Match.visit_lane", "Match.open_games",
    "Captain.link_key", "Match.asked_on", "Match.bowled_on", "Entry.needs_check",
    "League.last_season",  # it is another league: tests/house/test_folders.py carries it
    # A folder has the contact details that the league sees, wherever they are kept.
    "Entry.own_contact", "Entry.member_id", "Entry.email", "Entry.phone",
}  # fmt: skip


def carried_fields(model):
    fields = [*model._meta.concrete_fields, *model._meta.many_to_many]
    return [each for each in fields if not each.primary_key and f"{model.__name__}.{each.name}" not in FIELDS_LEFT]


def carried_models():
    return [model for model in apps.get_app_config("league").get_models() if model.__name__ not in MODELS_LEFT]


def content_of(row):
    """A row without ids: each row that it refers to is written out in its place."""
    values = {field.name: getattr(row, field.name) for field in carried_fields(type(row))}
    return repr({name: content_of(value) if hasattr(value, "_meta") else value for name, value in values.items()})


def everything_stored(league):
    rows = {model.__name__: Counter(map(content_of, model.objects.all())) for model in carried_models()}
    return rows, {name: table_csv(report(league, None)) for name, report in (REPORTS | MONEY_REPORTS).items()}


def test_the_unruly_league_uses_every_field_so_a_new_one_must_be_carried_or_listed_as_left(db):
    unruly_league()
    unused = [
        f"{model.__name__}.{field.name}"
        for model in carried_models()
        for field in carried_fields(model)
        if all(value == field.get_default() for value in model.objects.values_list(field.name, flat=True))
    ]
    assert unused == []


def simulated_league():
    settings = {"name": "Fours", "slug": "fours", "team_size": 4, "fees": {"lineage": "12.50"}}
    files = simulate_season(
        settings, teams=5, weeks=6, bowled=3, first_night=datetime.date(2026, 9, 1), in_progress=True
    )
    return import_files(COMMAND_LINE, files)


@pytest.mark.parametrize("make", [unruly_league, simulated_league])
def test_every_row_and_report_survives_export_and_import_and_the_files_come_out_the_same(db, make):
    with rolled_back():
        league = make()
        before, packed = everything_stored(league), export_zip(COMMAND_LINE, league)
    assert before[0]["Payment"]
    assert not Bowler.objects.exists()

    league = import_files(COMMAND_LINE, unzip(File("league.zip", packed)))
    assert everything_stored(league) == before
    assert export_zip(COMMAND_LINE, league) == packed


def test_no_exported_cell_would_run_as_a_formula(everything):
    tables = [content.decode() for name, content in everything.items() if name.endswith(".csv")]
    cells = {cell for table in tables for row in csv.reader(table.splitlines()) for cell in row}
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-1.5", "-4", "-5"}
    assert {"'=SUM(A1)", "''+Ann", "'+1 555"} <= cells


@pytest.mark.parametrize("text", ["=1", "'=1", "''-1", "'tis", "'", "@", "plain"])
def test_safe_text_comes_back_unchanged(text):
    assert original_text(safe_text(text)) == text


def test_a_slug_in_use_is_refused_and_under_another_the_same_people_are_linked(everything):
    league = import_files(COMMAND_LINE, everything)
    with pytest.raises(Refused, match=r"\(slug\) unruly already belongs to a league"):
        import_files(COMMAND_LINE, everything)
    copy = import_files(COMMAND_LINE, everything, slug="copy")
    assert set(copy.entries.values_list("bowler")) == set(league.entries.values_list("bowler"))
    assert export_files(COMMAND_LINE, league) == everything


def test_a_folders_tables_get_the_same_tolerance(db):
    files = league_files()
    del files["scores.csv"], files["teams.csv"]
    files["Scores.xlsx"] = xlsx(Sheet=[["Week one"], ["Wk", "Name", "Gm1"], [1, "1A, BOWLER", 279.0]])
    files["teams.txt"] = "Team #;Team Name\r\n1;Café\r\n\r\n2;Owls\r\n".encode("cp1252")
    files["payments.csv"] = b"Date,Name,Paid\n1 Sep 2026,bowler 1a,$12.50\n,Total,$12.50\n"
    files["notes.csv"] = b"anything"
    packed = zipped({f"My league/{name}": content for name, content in files.items()} | {"__MACOSX/._x": ""})
    folder = folder_import(COMMAND_LINE, unzip(File("league.zip", packed)))
    folder.run()
    league, findings = folder.league, folder.findings
    assert stored(league, "scores", "bowler,game1") == ["Bowler 1A,279"]
    assert stored(league, "teams", "name") == ["Café", "Owls"]
    assert stored(league, "payments", "date,bowler,amount") == ["2026-09-01,Bowler 1A,12.5"]
    assert "notes.csv is not one of a league folder’s tables." in findings.notes[About.LEFT_OUT]


TOML = 'name = "A"\nslug = "a"\nteam_size = 2\n'


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"league.toml": f"{TOML}colour = 1"}, "colour"),
        ({"league.toml": f"{TOML}format = 2"}, "is in format 2"),
        ({"league.toml": 'name = "A"'}, "slug is missing"),
        ({"league.toml": "name = A"}, "cannot be read"),
        ({"league.toml": TOML.replace('"a"', '"../a"')}, "slug must be"),
        ({"teams.csv": None, "league.toml": None}, "lacks league.toml and teams.csv"),
        ({"scores.tsv": "bowler"}, "both scores.csv and scores.tsv"),
        ({"scores.csv": "week,team,bowler,game1\n1,1,Nobody,100"}, "row 2, column bowler: “Nobody” is not in this"),
        ({"payments.csv": 'date,bowler,amount\n2026-09-01,Bowler 1A,"1,234"'}, "could be thousands or a fraction"),
        ({"rosters.csv": "bowler,team,first_week\nBowler 1A,2,2"}, "overlap"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause_and_leaves_nothing(db, files, said):
    files = league_files() | {name: text and text.encode() for name, text in files.items()}
    with pytest.raises(Refused, match=said):
        import_files(COMMAND_LINE, {name: content for name, content in files.items() if content})
    assert not League.objects.exists()
    assert not Bowler.objects.exists()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"week,team", "not a league folder or a zip"),
        (zipped(league_files())[:-30], "damaged"),
        (zipped({"a.txt": ""}), "holds no league.toml"),
        (zipped({"a/league.toml": "", "b/league.toml": ""}), "more than one"),
    ],
    ids=["text", "cut short", "no league", "two leagues"],
)
def test_a_bad_zip_is_refused(content, said):
    with pytest.raises(Refused, match=said):
        unzip(File("league.zip", content))


@pytest.mark.parametrize("name", ["folder", "league.zip"])
def test_an_export_is_not_written_over_unless_asked(league, tmp_path, name):
    export_folder(COMMAND_LINE, league, tmp_path / name)
    with pytest.raises(Refused, match="already there"):
        export_folder(COMMAND_LINE, league, tmp_path / name)
    league.teams.update(name="Renamed")
    export_folder(COMMAND_LINE, league, tmp_path / name, replace=True)
    assert read_folder(tmp_path / name) == export_files(COMMAND_LINE, league)


def test_only_a_manager_imports_a_league_and_only_its_secretary_exports_it(league):
    stranger = Actor("Pat", "secretary", 99)
    with pytest.raises(NotAllowed):
        import_files(stranger, league_files("other"))
    with pytest.raises(NotAllowed):
        export_files(stranger, league)
