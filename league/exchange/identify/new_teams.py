"""Whether a team that the league does not know is really new, or a slip, or a word for the substitutes."""

import re
from collections import defaultdict
from collections.abc import Collection

from league.exchange.findings import About
from league.exchange.identify.people import entries_called
from league.exchange.identify.teams import is_unused, near_team, teams_called
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import is_no_team, is_nothing, number_and_name, quoted
from league.exchange.records import RosterRecord, TeamRecord
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS

_SPARES = re.compile(r"spares?", re.IGNORECASE)  # in Canada, substitutes; anywhere, a good name for a team
_NO_NAME = re.compile(
    r"\W*(nan|nat|na|null|nil|undefined|unknown|unassigned|no team|tb[acd]|true|false|error"
    r"|withdrawn|withdrew|inactive|dropped|resigned|wait(ing)? ?list)\W*|[-?*.#/_ ]+",
    re.IGNORECASE,
)


def _teams_left_over(job: ImportJob, texts: Collection[str]) -> int:
    """How many of the league's empty teams these would leave empty. It is negative if they need more."""
    listed = {team for text in texts for team in teams_called(job, text)}
    new_names = sum(not teams_called(job, text) for text in texts)
    return sum(team not in listed and is_unused(team) for team in job.teams.values()) - new_names


def means_substitutes(job: ImportJob, record: TeamRecord) -> bool:
    """Whether it is a word in place of a team, or a team such as 99, Substitutes, and no team here goes by it."""
    is_named_so = is_no_team(record.name) and not (_SPARES.fullmatch(record.name) or is_nothing(record.name))
    is_known = teams_called(job, record.text) or (is_named_so and teams_called(job, record.name))
    return (is_no_team(record.text) or is_named_so) and not is_known


def settle_roster_teams(job: ImportJob, records: list[RosterRecord]) -> None:
    """A whole team of new bowlers is simply new. A few, or the league's own, under an unknown name are a question."""
    groups: dict[str, list[RosterRecord]] = defaultdict(list)
    spares = []
    for record in records:
        if record.team is None or record.is_substitute:
            continue
        record.is_substitute = means_substitutes(job, record.team)
        if not record.is_substitute:
            groups[record.team.text].append(record)
        elif _SPARES.fullmatch(record.team.text):
            spares.append(record)
    size = job.rules.team_size
    if len(spares) >= size and _is_team_called_spares(job, spares[0], groups):
        groups["Spares"] = spares
        for record in spares:
            record.is_substitute = False

    is_one_too_many = _has_too_many(job, groups)
    are_most_whole = sum(len(group) < size for group in groups.values()) <= len(groups) / 2
    for group in groups.values():
        entries = [entry for record in group for entry in entries_called(job, record.name)]
        is_whole_and_new = len(group) >= size and not any(job.teams_of_bowlers.get(entry.name) for entry in entries)
        is_stray = len(group) <= size / 2 and are_most_whole
        is_unlikely = is_stray or (is_one_too_many and not is_whole_and_new)
        for record in group:
            assert record.team
            record.is_substitute = not _is_team(job, record.team, is_unlikely, "No team: they are substitutes")


def _is_team_called_spares(job: ImportJob, first: RosterRecord, others: dict[str, list[RosterRecord]]) -> bool:
    """It can be only if the league has room for one more team. Substitutes are usually listed last."""
    room = _teams_left_over(job, others)
    if room == 0 and job.teams:
        return False
    if room > 0 and any(other[0].source.number > first.source.number for other in others.values()):
        return True
    assert first.team
    text, options = f"Is “{first.team.text}” a team, or the substitutes?", {"team": "A team", "subs": "Substitutes"}
    return first.source.ask(Question(f"team:{first.team.text}", text, options, remember=["subs"]), "team") == "team"


def settle_standings_teams(job: ImportJob, records: list[TeamRecord]) -> list[TeamRecord]:
    """The records to import. In a league that has all its teams, an unknown name is most likely one of theirs."""
    is_one_too_many = _has_too_many(job, {record.text for record in records})
    kept = []
    for record in records:
        if _is_team(job, record, is_one_too_many, "No team: leave the row out"):
            kept.append(record)
        else:
            record.source.note(About.LEFT_OUT, f"{quoted(record.text)} is no team.")
    return kept


def _has_too_many(job: ImportJob, texts: Collection[str]) -> bool:
    """Whether these need more teams than a league that is already set up has."""
    if len(texts) > 2 * MAX_TEAMS:
        raise Refused(f"The file has {len(texts):,} different teams. A league can have at most {MAX_TEAMS} teams.")
    return not all(map(is_unused, job.teams.values())) and _teams_left_over(job, texts) < 0


def _is_team(job: ImportJob, record: TeamRecord, is_unlikely: bool, no_team: str) -> bool:
    """An unknown team is a question if it is unlikely to be new, or looks like a slip. `no_team` words that answer."""
    text = record.text
    number, name = number_and_name(text)
    has_number_and_name = name or (record.team and record.name and number is not None)  # so it is plainly meant
    if not text or has_number_and_name or is_nothing(text) or teams_called(job, text):
        return True
    key, hint = f"unknown team:{text}", near_team(job, text)
    if not (is_unlikely or hint or _NO_NAME.fullmatch(text) or job.findings.has_answer(key)):
        return True
    known = {str(number): team.name for number, team in sorted(job.teams.items())}
    options = {"new": "A new team", "none": no_team, **known}
    doubt = f"This league has no team {quoted(text)}.{hint} Which team is it?"
    answer = record.source.ask(Question(key, doubt, options, remember=["none", *known]), "team")
    if answer and answer in known:
        record.team, record.name = answer, ""
    return answer not in (None, "none")
