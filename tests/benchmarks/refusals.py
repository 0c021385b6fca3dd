"""What it costs to refuse a file with too many rows: python -m tests.benchmarks.refusals"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

HEADINGS = ["Week", "Team", "Bowler", "Game 1", "Game 2", "Game 3"]
ROWS = 199_999
XLS_ROWS = 50_000  # on each sheet, since the format allows only 65,536


def prepare(folder):
    """Make the league, and write the files."""
    import django

    django.setup()
    from django.core.management import call_command

    from tests.files import empty_league, ods, xls, xlsx

    call_command("migrate", verbosity=0)
    empty_league("big")
    rows = [HEADINGS, *([1, 1, f"Bowler {number}", 150, 160, 170] for number in range(ROWS))]
    lines = [",".join(map(str, row)) for row in rows]
    files = {
        "blank.csv": b"\n" * 20_000_000,
        "blank-between.csv": (lines[0] + "\n" * 20_000_000 + lines[1]).encode(),
        "rows.csv": "\n".join(lines).encode(),
        "rows.xlsx": xlsx(Scores=rows),
        "rows.ods": ods(Scores=rows),
        "rows.xls": xls(**{f"From {at}": rows[at : at + XLS_ROWS] for at in range(0, ROWS, XLS_ROWS)}),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return list(files)


def refusal(path):
    """The command's processor time, the peak memory of its largest process, and what it said."""
    command = [Path(sys.executable).with_name("scoresheet"), "import_scores", "big", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        said = child.stderr.read()
        _, status, used = os.wait4(child.pid, 0)
    assert status, f"{path.name} was not refused"
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, " ".join(said.split())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SCORESHEET_DATA=scratch, DJANGO_SETTINGS_MODULE="league.settings")
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
            names = apart.submit(prepare, Path(scratch)).result()
        print("| File | Seconds | Peak MB | Message |\n|---|--:|--:|---|")
        for name in names:
            seconds, megabytes, said = min(refusal(Path(scratch, name)) for _ in range(3))
            print(f"| {name} | {seconds:.1f} | {megabytes:.0f} | {said} |", flush=True)
