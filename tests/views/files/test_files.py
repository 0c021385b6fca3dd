import errno
import tempfile

import pytest
from django.core.files import temp
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from league.exchange.folders import export_files
from league.exchange.packing import unzip
from league.exchange.reading.sources import MB, File
from league.models import Game, League, User
from league.queries.access import COMMAND_LINE
from tests.files import IMPORT, ROSTER, SCORES, answer, bring, columns, empty_league, send, stored, xlsx, zipped
from tests.leagues import league_files
from tests.pages import text

WEEK_1 = {"week:file": "1"}


@pytest.fixture
def league(client, manager):
    client.force_login(manager)
    bring(league := empty_league(), "roster", ROSTER)
    return league


def test_pasted_rows_are_previewed_then_imported_once_and_logged(client, league):
    page = send(client, SCORES.replace(",", "\t"))
    assert "12 games added" in text(page)
    assert not Game.objects.exists()

    assert "Imported: 12 games added" in text(answer(client, page, confirm=True, why="From paper"))
    entry = league.changes.first()
    assert (entry.who, entry.why, Game.objects.count()) == ("manager", "From paper", 12)
    assert "Saved: Imported scores" in text(answer(client, page, confirm=True))
    assert league.changes.first() == entry


def test_a_big_upload_to_a_full_disk_is_refused_in_plain_words(client, league, monkeypatch):
    def no_room(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "mkstemp", no_room)
    monkeypatch.setattr(temp, "NamedTemporaryFile", no_room)
    careful = Client(enforce_csrf_checks=True)  # that check reads the upload before any view does
    careful.cookies = client.cookies
    token = careful.get(f"{IMPORT}scores/").cookies["csrftoken"].value
    file = SimpleUploadedFile("scores.csv", SCORES.encode().ljust(5 * MB))
    page = careful.post(f"{IMPORT}scores/", {"file": file, "csrfmiddlewaretoken": token})
    assert (page.status_code, "disk is full" in text(page)) == (503, True)


def test_what_changed_since_the_preview_is_shown_and_not_saved(client, league):
    page = send(client, SCORES)
    bring(league, "scores", "Week,Bowler,Gm1\n1,Zoë Ibáñez,111\n")
    page = answer(client, page, confirm=True)
    assert "nothing was saved" in text(page)
    assert "111 becomes 279" in text(page)
    assert stored(league, "scores", "game1") == ["111"]


def test_people_match_other_headings_and_say_whose_a_spelling_is(client, league):
    page = send(client, "Spieler\tSpiel\tSpiel\nTom Odel\t100\t101\nUma Van Horne\t90\t91\n")
    assert "no column names that we know" in text(page)
    assert "--" not in text(page)
    page = answer(client, page, **columns(Spieler="bowler", B="game1", C="game1"), **WEEK_1)
    assert "both matched to Game 1" in text(page)
    page = answer(client, page, **columns(C="game2"))
    assert "Who is “Tom Odel”?" in text(page)
    page = answer(client, page, **{"who:Tom Odel": "Tom O'Dell"})
    page = answer(client, page, **{"who:Uma Van Horne": "Uma Van Horn"})
    answer(client, page, confirm=True)
    assert stored(league, "scores", "bowler,game1,game2") == ["Tom O'Dell,100,101", "Uma Van Horn,90,91"]


def test_rows_pasted_without_headings_keep_their_first_row(client, league):
    page = send(client, "\tTom O'Dell\t100\n\tUma Van Horn\t90")
    answer(client, answer(client, page, **columns(B="bowler", C="game1"), **WEEK_1), confirm=True)
    assert stored(league, "scores", "game1") == ["100", "90"]


def test_another_sheet_has_its_columns_matched_afresh(client, league):
    old, new = [["Week", "Name", "Gm1"], [1, "Tom O'Dell", 1]], [["Gm1", "Week", "Name"], [222, 1, "Tom O'Dell"]]
    page = send(client, xlsx(Old=old, New=new))
    assert "several sheets" in text(page)
    answer(client, answer(client, page, **{"worksheet:scores": "New"}), confirm=True)
    assert stored(league, "scores", "game1") == ["222"]


def test_a_week_out_of_range_imports_nothing(client, league):
    page = answer(client, send(client, SCORES), confirm=True, **{"week:file": "61"})
    assert "from 1 to 60" in text(page)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "Choose a file, or paste rows"),
        (b"%PDF", "is a PDF"),
        (b"", "empty"),
        (bytes(20 * MB + 1), "at most 20 MB"),
    ],
    ids=["nothing", "pdf", "empty", "large"],
)
def test_a_file_that_cannot_be_read_is_asked_for_again(client, league, content, said):
    page = send(client, content)
    assert said in text(page)
    assert page.request["PATH_INFO"] == f"{IMPORT}scores/"


def test_a_files_text_stays_text(client, league):
    page = send(client, "Bowler,<i>Note</i>\n<b>Bold</b>,<u>x</u>\n", "roster")
    assert "<b>Bold</b>" in text(page)
    assert not any(tag in page.text for tag in ("<b>Bold", "<i>Note", "<u>x"))


def test_a_league_goes_out_as_a_zip_and_in_again_under_another_name(client, league):
    response = client.get("/admin/leagues/tuesday/export/")
    packed = b"".join(response.streaming_content)
    assert response["Content-Disposition"].startswith('attachment; filename="tuesday-')
    assert unzip(File("zip", packed)) == export_files(COMMAND_LINE, league)

    page = client.post("/admin/import/", {"files": SimpleUploadedFile("tuesday.zip", packed)}, follow=True)
    assert "already belongs to a league" in text(page)
    assert "4 bowlers" in text(page := answer(client, page, slug="copy", name="A Trial"))
    assert League.objects.count() == 1
    assert answer(client, page, confirm=True).request["PATH_INFO"] == "/admin/leagues/copy/"
    assert League.objects.get(slug="copy").name == "A Trial"


def test_a_folders_files_can_be_chosen_together(client, league):
    files = [SimpleUploadedFile(name, content) for name, content in league_files("friday").items()]
    answer(client, client.post("/admin/import/", {"files": files}, follow=True), confirm=True)
    assert League.objects.get(slug="friday").entries.count() == 4
    bad = SimpleUploadedFile("a.zip", zipped({"a.txt": ""}))
    assert "holds no league.toml" in text(client.post("/admin/import/", {"files": bad}))


def test_who_may_use_these_pages(client, league, clerk):
    waiting = send(client, SCORES).request["PATH_INFO"]
    paths = [IMPORT, waiting, "/admin/leagues/tuesday/export/", "/admin/import/", "/admin/backup/", "/admin/backup/x"]
    own, other = (User.objects.create_user(name, role="secretary") for name in ("own", "other"))
    league.secretaries.add(own)
    assert [client.get(path).status_code for path in paths] == [200, 200, 200, 200, 200, 404]
    for user, statuses in {
        own: [200, 302, 200, 403, 403, 403],  # someone else's upload is not theirs
        other: [404, 404, 404, 403, 403, 403],
        clerk: [403] * 6,
    }.items():
        client.force_login(user)
        assert [client.get(path).status_code for path in paths] == statuses
        assert client.post("/admin/backup/").status_code == 403
    client.logout()
    assert all(client.get(path).url.startswith("/accounts/login/") for path in paths)
