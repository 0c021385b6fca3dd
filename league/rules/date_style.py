"""American or British dates and times. It changes only how they are worded, and never a figure or a file."""

import re

AMERICAN = "american"
BRITISH = "british"
_TIME = r"H:i|g:i a|^P$"

current = ""  # for the whole process; league.queries.centre sets it. Empty, in an older center, is British


def restyled(pattern: str) -> str:
    """A pattern for Django's `date` filter, written day first as "D j M Y, H:i", in the centre's style."""
    if current != AMERICAN:
        return re.sub(_TIME, "H:i", pattern)
    pattern = re.sub(r"\b([Dl]) j\b", r"\1, j", pattern)
    pattern = re.sub(r"\bj ([MF]) Y\b", r"\1 j, Y", pattern)
    pattern = re.sub(r"\bj ([MF])\b", r"\1 j", pattern)
    return re.sub(_TIME, "g:i A", pattern)
