"""How long a ten-page standing sheet takes to read: python -m tests.benchmarks.sheets [PDF]"""

import os
import sys
from pathlib import Path
from time import perf_counter

from tests.exchange.standing_sheet.sheets import Sheet, pdf_of, read


def ten_pages():
    """An invented sheet, whose full page of rosters is printed nine times."""
    first, last = Sheet(team_count=8, team_size=7, week=20, weeks=30).pages()
    rosters = last[: last.index(["Temporary Substitutes"])]
    return pdf_of([first, *[rosters] * 8, last])


content = Path(sys.argv[1]).read_bytes() if sys.argv[1:] else ten_pages()
start, processor_before = perf_counter(), sum(os.times()[:4])
sheet = read(content)
seconds, processor = perf_counter() - start, sum(os.times()[:4]) - processor_before
print(f"{len(sheet.teams)} teams and {len(sheet.people)} bowlers in {seconds:.1f} s (processor: {processor:.1f} s).")
