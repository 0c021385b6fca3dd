"""Telling a word that stands in a bowler's place, such as BLIND or a dash, from somebody's name."""

import re
from collections.abc import Iterable

from league.exchange.findings import About
from league.exchange.identify.people import entries_called
from league.exchange.identify.teams import teams_named
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import quoted
from league.exchange.records import RosterRecord, SeriesRecord
from league.rules.facts import Kind
from league.rules.name_marks import placeholder

_NO_NAME = re.compile(
    r"[\W\d_]+|\W*(n/a|none|nobody|unknown|no show|bye|forfeit|subs?|substitutes?|guest|pacer"
    r"|(team |total )?(points?|pts|pins|scratch|bonus|marks|won|lost)( won| lost)?)[\W\d]*",
    re.IGNORECASE,
)
_WHO = {
    "skip": "Nobody: leave the row out",
    "absent": "An absent member",
    "vacant": "A vacancy",
    "bowler": "A new bowler of that name",
}


def find_nobodies(job: ImportJob, records: Iterable[RosterRecord | SeriesRecord]) -> set[object]:
    """Say of each record what its name stands for, if not a person. Returns those that are to be left out."""
    left_out: set[object] = set()
    for record in records:
        name, source = record.name, record.source
        record.stands_for = placeholder(name)
        if record.stands_for and name in job.entries:
            options = {"bowler": "The league’s bowler of that name", "nobody": "Nobody"}
            text = f"“{name}” is in this league as a bowler. Who is meant?"
            if source.ask(Question(f"word:{name}", text, options, remember=options), "bowler") != "nobody":
                record.stands_for = None
        elif not record.stands_for and _is_no_name(job, name):
            text = f"{quoted(name)} does not look like a bowler’s name. Who is it?"
            answer = source.ask(Question(f"name:{name}", text, _WHO, remember=("skip", "absent", "vacant")), "bowler")
            if answer in (Kind.ABSENT, Kind.VACANT):
                record.stands_for = Kind(answer)
            elif answer != "bowler":
                source.note(About.LEFT_OUT, f"{quoted(name)} is nobody.")
                left_out.add(record)
    return left_out


def _is_no_name(job: ImportJob, name: str) -> bool:
    """Such as a number, Sub, Points or the name of a team."""
    if not name or entries_called(job, name):
        return False
    return bool(_NO_NAME.fullmatch(name) or (job.rules.team_size > 1 and teams_named(job, name)))
