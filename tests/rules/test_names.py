import pytest

from league.rules.facts import Kind
from league.rules.name_marks import Mark, placeholder, split_mark
from league.rules.names import fit


@pytest.mark.parametrize(
    "name", ["Bob Stone", "STONE, Rob", "R. Stone", "Robert J. Stone", "Robert Stone Jr.", "Stone", "Bobby", "Bob S."]
)
def test_a_short_or_longer_form_may_be_the_same_bowler(name):
    assert fit(name, "Robert Stone")
    assert fit("Robert Stone", name)


@pytest.mark.parametrize("name", ["Mary Stone", "Bob Long", "Robert Stone Sr.", "Ruth Stone", "Tom", "-"])
def test_a_relative_or_a_stranger_is_someone_else(name):
    assert not fit(name, "Robert Stone Jr.")


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        (["BLIND", "Blind 2", "*blind*", "Dummy, Dummy", "Penalty score", "Team 4 Blind", "(Absent)"], Kind.ABSENT),
        (["VACANT", "Vacancy #2", "vac.", "Vacant (F)", "Open spot", "TBD"], Kind.VACANT),
        (["Dana Blind", "Blinder", "Bowler 1A", "Team 4", "12"], None),
    ],
)
def test_a_word_in_a_bowlers_place_is_told_from_a_name(names, kind):
    assert {name: placeholder(name) for name in names} == dict.fromkeys(names, kind)


@pytest.mark.parametrize(
    ("names", "mark"),
    [
        (["Kay Long (sub)", "Kay Long [SUB]", "Kay Long - Sub", "Sub: Kay Long", "(S) Kay Long"], Mark.SUBSTITUTE),
        (["Kay Long (sub for Lena Voss)", "Kay (Sub.) Long"], Mark.SUBSTITUTE),
        (["Kay Long (blind)", "BLIND (Kay Long)", "Blind for Kay Long", "Absent - Kay Long"], Mark.ABSENT),
        (["Kay Long (pacer)"], Mark.PACER),
    ],
)
def test_a_remark_is_no_part_of_a_name(names, mark):
    assert {name: split_mark(name) for name in names} == dict.fromkeys(names, ("Kay Long", mark))


@pytest.mark.parametrize("name", ["Sue Sub", "Subhash Rao", "Kay Long (Jr)", "Ann Lee-Blind", "(sub)"])
def test_a_name_with_no_remark_is_left_whole(name):
    assert split_mark(name) == (name, None)
