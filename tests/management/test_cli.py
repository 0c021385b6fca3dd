import pytest

from tests.server import Server


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_commands_print_any_name_whatever_the_system_encodes_text_in(tmp_path, encoding):
    centre, roster = Server(tmp_path, DATABASE_URL="", PYTHONIOENCODING=encoding), tmp_path / "roster.csv"
    ana = {"bowler": "Ana Muñoz", "team": 1, "position": 1}
    centre.add_league(bowlers=[ana], scores=[(1, 1, 1, "Ana Muñoz", 150, 160, 170)])
    roster.write_text("Bowler,Team\nŁucja Wrona,2\n", encoding="utf-8")
    assert "Łucja Wrona" in centre.run("import_roster", "tuesday", roster)
    assert [row["bowler"] for row in centre.report("tuesday", "bowlers")] == ["Ana Muñoz"]
