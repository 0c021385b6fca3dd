"""Captains and their answers in a league folder."""

import pytest

from league.exchange.folders import export_files, import_files
from league.models import Captain
from league.queries.access import COMMAND_LINE
from league.queries.captains.signing import signing_of
from league.rules.refusal import Refused
from league.services.office.members import edit_entry
from tests.captains.phones import Phone
from tests.leagues import match_of
from tests.office import bowl, entry


@pytest.fixture
def files(league):
    bowl(league, 1)
    Phone(league, 1).answer()
    Phone(league, 2).answer("queried", "=Game 2, “José”")
    edit_entry(COMMAND_LINE, entry(league, "Bowler 1B"), {"name": "José  Ruiz", "shares_phone": True})
    return export_files(COMMAND_LINE, league)


def test_answers_still_hold_in_a_copy_and_no_link_goes_with_it(league, files):
    assert not any(Phone(league, 1).key.encode() in content for content in files.values())
    copy = import_files(COMMAND_LINE, files, "copy")
    said = [(word.signature.answer, word.signature.note) for word in signing_of(match_of(copy)).words]
    assert said == [("agreed", ""), ("queried", "=Game 2, “José”")]
    captains = Captain.objects.filter(team__league=copy).order_by("pk").values_list("entry__name", "link_key")
    assert list(captains) == [("Bowler 1A", ""), ("Bowler 2A", "")]
    assert entry(copy, "José Ruiz").shares_phone


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [(b'""points""', b'""pts""', "not as an export wrote"), (b"\n1,1,1,", b"\n1,9,1,", "no match on lane 9")],
)
def test_a_spoiled_row_is_named(files, old, new, problem):
    with pytest.raises(Refused, match=problem):
        import_files(COMMAND_LINE, files | {"signatures.csv": files["signatures.csv"].replace(old, new)}, "copy")
