import re

from league import cli


def test_every_commands_name_is_apart_from_its_description(capsys):
    cli._list_commands()
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    assert "import_standing_sheet" in [line.split()[0] for line in lines]
    assert len({re.match(r"  [a-z_]+  +", line).end() for line in lines}) == 1
