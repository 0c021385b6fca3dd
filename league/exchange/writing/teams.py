"""Writing teams, and what they carry in."""

from typing import Any

from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.exchange.records import TeamRecord
from league.exchange.writing.earlier_points import earlier_points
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
    earlier = earlier_points(job, list(teams.values()), week) if week else {}
    for team, record in teams.items():
        carried = {} if week is None else _carried_in(job, record, week) | earlier.get(record, {})
        changed = job.update(team, **carried | record.values)
        if changed:
            job.note(About.TEAMS, f"{team}: {', '.join(_in_words(team, key) for key in changed)}", changed="team")


def _carried_in(job: ImportJob, record: TeamRecord, week: int) -> dict[str, Any]:
    values = dict(record.so_far)
    pins = values.get("carry_scratch_pins") or values.get("carry_handicap_pins")
    if pins and not any(rules.has_handicaps for rules in job.rules.variants):  # then the two are the same
        for key in ("carry_scratch_pins", "carry_handicap_pins"):
            values[key] = values.get(key) or pins
    if any(key.startswith("carry_") for key in values):
        values["carry_week"] = week
    return values


def _in_words(team: Team, key: str) -> str:
    label = key.removeprefix("carry_").replace("_", " ")
    value = getattr(team, key)
    if isinstance(value, dict | list):
        return label
    return f"{label} {value if isinstance(value, str) else plain(value)}"
