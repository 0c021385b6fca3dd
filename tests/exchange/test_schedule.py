import pytest

from league.exchange.findings import About
from tests.files import SCORES, bring, empty_league, problems, stored

KEYS = "week,date,lane,odd_team,even_team"
CLEAN = ["1,2026-09-01,1,1,2", "1,2026-09-01,3,3,bye", "2,2026-09-08,1,3,1", "2,2026-09-08,3,bye,2"]
AS_KEPT = {
    "clean": "\n".join([KEYS, *CLEAN]),
    "a column for each pair": "Fall\n\nWk,Date,1-2,3-4\n1,9/1/26,1 v 2,3 v BYE\n2,9/8/26,3-1,bye-2\n",
    "names, and a date once": "Date;Lanes;Home;Away\n01/09/2026;1-2;Pin Pals;alley cats\n;3-4;Team 3;Bye\n"
    "08/09/2026;1-2;3;PIN PALS\n;3-4;Bye;2\n",
    "a title among weeks given once": "Week,Date,Match\nFirst half\n1,2026-09-01,1 v 2\n,,3 v bye\n,,bye v bye\n"
    "Second half\n2,2026-09-08,3 v 1\n,,bye v 2\n",
    "no lanes": "Week,Date,Match\n1,1 Sep 2026,Pin Pals vs Alley Cats\n1,1 Sep 2026,3 v bye\n2,8 Sep 2026,3 v 1\n"
    "2,8 Sep 2026,bye v 2\n",
}


@pytest.mark.parametrize("content", AS_KEPT.values(), ids=AS_KEPT)
@pytest.mark.parametrize("weeks_before", [0, 2])
def test_a_schedule_as_leagues_keep_it_is_the_clean_one_and_changes_nothing_the_second_time(db, content, weeks_before):
    league = empty_league(teams=3, weeks=weeks_before)
    bring(league, "schedule", content)
    assert stored(league, "schedule", KEYS) == CLEAN
    assert bring(league, "schedule", content).summary == ""


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("4,2026-09-22,2,1,2", "is not a pair of lanes"),
        ("4,2026-09-22,1,1,1", "cannot bowl itself"),
        ("4,2026-09-22,1,1,2\n4,2026-09-22,3,2,bye", "already has a match in week 4"),
        ("4,2026-09-22,1,1,7", "no team “7”"),
        ("4,,1,1,2", "needs a date"),
        ("4,2026-02-30,1,1,2", "is not a date"),
        ("4,2062-09-22,1,1,2", "goes from Tue 15 Sep 2026 to Fri 22 Sep 2062"),
        ("4,2026-01-05,1,1,2", "goes from Tue 15 Sep 2026 to Mon 5 Jan 2026"),
        ("1,2026-09-01,1,2,1", "a match that has been started"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(league, rows, said):
    bring(league, "scores", SCORES)
    assert said in problems(league, "schedule", f"{KEYS}\n{rows}")[0]


def test_teams_parted_by_a_space_and_a_night_off(db):
    league = empty_league(teams=3, weeks=0)
    findings = bring(
        league, "schedule", "Wk,Date,1-2,3-4\n1,1 Sep 2026,1 2,3 bye\n,5 Sep 2026,No bowling,\n2,8 Sep 2026,3 1,bye 2"
    )
    assert stored(league, "schedule", KEYS) == CLEAN
    assert "No bowling" in next(iter(findings.notes[About.LEFT_OUT]))
