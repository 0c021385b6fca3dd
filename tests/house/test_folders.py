"""Cards, awards and the book's entering averages, through a league folder."""

import pytest

from league.exchange.findings import About
from league.exchange.folders import export_files, folder_import, import_files
from league.models import Award, League
from league.queries.access import COMMAND_LINE
from league.rules.refusal import Refused
from tests.forms import send
from tests.house.leagues import singles
from tests.leagues import league_files

pytestmark = pytest.mark.django_db

AWARDS = b"name,kind,threshold\n200 Game,game,200\n600 Series,series,600\n"
MARKS = "bowler,award,week,team_number,game,reported\nBowler 1A,{},1,1,1,{}\n"


def test_next_season_still_follows_its_last_and_the_book_after_export_and_import(office):
    last = singles("tuesday", {"Ann Lee": [150] * 7, "Bo Hill": [160] * 7})
    send(office, "/admin/leagues/tuesday/next-season/")
    following = League.objects.latest("pk")
    following.entries.filter(name="Bo Hill").update(entering_average=170)
    files = export_files(COMMAND_LINE, following)
    copy = import_files(COMMAND_LINE, files, slug="copy")
    assert copy.last_season == last
    assert {entry.name: entry.follows_the_book for entry in copy.entries.all()} == {"Ann Lee": True, "Bo Hill": False}

    League.objects.filter(pk=last.pk).update(slug="gone")
    assert import_files(COMMAND_LINE, files, slug="elsewhere").last_season is None


def test_a_folder_adds_the_awards_that_the_center_lacks_and_says_so():
    Award.objects.create(name="200 GAME", threshold=210)
    files = league_files() | {"awards.csv": AWARDS, "award_marks.csv": MARKS.format("200 game", "2026-09-02").encode()}
    folder = folder_import(COMMAND_LINE, files)
    folder.run()
    assert list(Award.objects.values_list("name", "threshold")) == [("200 GAME", 210), ("600 Series", 600)]
    assert folder.league.award_marks.get().award == "200 GAME"
    notes = " ".join(folder.findings.notes[About.LOOK])
    assert ("own “200 GAME” is used instead" in notes, "“600 Series” is added to this center" in notes) == (True, True)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("award_marks.csv", MARKS.format("Turkey", "2026-09-02"), "“Turkey” is not one of the center’s awards"),
        ("award_marks.csv", MARKS.format("300 game", ""), "Give the day on which it was reported"),
        ("cards.csv", "bowler,status,date\nBowler 1A,paid,2026-09-01\nBowler 1A,sent,2026-09-02\n", "has this already"),
        ("cards.csv", "bowler,status,date\nBowler 1A,lost,2026-09-01\n", "not one of paid, elsewhere and sent"),
        ("certification.csv", "number,secretary\n1,Pat\n2,Sam\n", "has this already"),
    ],
)
def test_a_slip_is_named_and_nothing_is_made(name, content, problem):
    with pytest.raises(Refused, match=problem):
        import_files(COMMAND_LINE, league_files() | {"awards.csv": AWARDS, name: content.encode()})
    assert (League.objects.count(), Award.objects.count()) == (0, 0)
