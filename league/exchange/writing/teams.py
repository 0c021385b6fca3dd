"""Writing teams, and what they carry in."""

from typing import Any

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.records import HIGH_KEYS, PIN_KEYS, POINT_KEYS, TeamRecord
from league.models import Team
from league.rules.words import plain


def add_team(job: ImportJob, number: int, name: str) -> Team:
    job.teams[number] = job.log.save(Team(league=job.league, number=number, name=name))
    job.findings.added["team"] += 1
    job.note(About.TEAMS, f"New: team {number}, {name}")
    return job.teams[number]


def name_team(job: ImportJob, team: Team, name: str) -> Team:
    if job.update(team, name=name):
        job.note(About.TEAMS, f"Team {team.number} is named {name}", changed="team")
    return team


def write_teams(job: ImportJob, teams: dict[Team, TeamRecord], week: int | None) -> None:
    """Their figures so far are carried in through `week`, or with None, not at all."""
    for team, record in teams.items():
        carried = {} if week is None else _carried_in(job, record, week)
        changed = job.update(team, **carried | record.values)
        if changed:
            job.note(About.TEAMS, f"{team}: {', '.join(_in_words(team, key) for key in changed)}", changed="team")


def _carried_in(job: ImportJob, record: TeamRecord, week: int) -> dict[str, Any]:
    values = {f"carry_{key}": record.figures[key] for key in (*POINT_KEYS, *PIN_KEYS) if key in record.figures}
    pins = values.get("carry_scratch_pins") or values.get("carry_handicap_pins")
    if pins and not any(rules.has_handicaps for rules in job.rules.variants):  # then the two are the same
        for key in ("carry_scratch_pins", "carry_handicap_pins"):
            values[key] = values.get(key) or pins
    if values:
        values["carry_week"] = week
    return values | {key: record.figures[key] for key in HIGH_KEYS if key in record.figures}


def _in_words(team: Team, key: str) -> str:
    label = key.removeprefix("carry_").replace("_", " ")
    value = getattr(team, key)
    if isinstance(value, dict | list):
        return label
    return f"{label} {value if isinstance(value, str) else plain(value)}"
