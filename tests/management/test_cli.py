import gzip

import pytest

from tests.server import Server


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_commands_print_any_name_whatever_the_system_encodes_text_in(tmp_path, encoding):
    roster = tmp_path / "roster.csv"
    roster.write_text("Bowler,Team\nŁucja Wrona,2\n", encoding="utf-8")
    with Server(tmp_path, DATABASE_URL="", PYTHONIOENCODING=encoding) as centre:
        ana = {"bowler": "Ana Muñoz", "team": 1, "position": 1}
        centre.add_league(bowlers=[ana], scores=[(1, 1, 1, "Ana Muñoz", 150, 160, 170)])
        assert "Łucja Wrona" in centre.run("import_roster", "tuesday", roster)
        assert "Ana Muñoz" in centre.run("report", "tuesday", "bowlers")


@pytest.mark.parametrize(("name", "unpack"), [("centre.jsonl", bytes), ("centre.jsonl.gz", gzip.decompress)])
def test_dumpdata_writes_a_private_file_in_utf8_whatever_the_system_encodes_text_in(tmp_path, name, unpack):
    ascii_system = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    dump = tmp_path / name
    with Server(tmp_path, DATABASE_URL="", **ascii_system) as centre:
        centre.add_league(bowlers=[{"bowler": "Łucja Muñoz", "team": 1, "position": 1}])
        centre.run("dumpdata", "league", "--format", "jsonl", "--output", dump)
    assert "Łucja Muñoz" in unpack(dump.read_bytes()).decode()
    assert dump.stat().st_mode & 0o077 == 0
