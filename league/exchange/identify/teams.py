"""Which team a name or a number means, and whether one that is unknown is really new."""

import re
from collections import defaultdict
from collections.abc import Collection

from league.exchange.identify.people import entries_called
from league.exchange.job import ImportJob
from league.exchange.reading.fields import is_nothing, number_in, quoted
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question
from league.exchange.records import BowlerRecord, Source, TeamRecord
from league.exchange.when import first_week_with_scores
from league.exchange.writing.teams import add_team, name_team
from league.models import Team
from league.rules.names import name_key, near_names
from league.rules.settings import MAX_TEAMS

# A name follows its number after a colon, a bracket or a space. "4-Baggers" is all name, unless Team comes first.
_NUMBERED_TEAM = re.compile(
    r"(?P<word>(?:team|tm|t|no)[\s#.]*|#\s*)?(?P<number>\d{1,3})"
    r"(?:(?:\s*[:)]|\s+[-–.]|[-–.](?(word)|(?=\s)))\s*(?P<name>\D.*))?",
    re.IGNORECASE,
)
NUMBER_RUN_INTO_NAME = re.compile(r"(\d{1,3})[-–.](\D.*)")
_NO_NAME = re.compile(
    r"\W*(nan|nat|na|null|nil|undefined|unknown|unassigned|no team|tb[acd]|true|false|error"
    r"|withdrawn|withdrew|inactive|dropped|resigned|wait(ing)? ?list)\W*|[-?*.#/_ ]+",
    re.IGNORECASE,
)
_NEW, _NO_TEAM = "new", "none"


def team_number(text: str) -> int | None:
    """The 3 of "3", "3.0", "Team 3" or "3 - Gutter Crew"."""
    found = _NUMBERED_TEAM.fullmatch(text)
    if found:
        return int(found["number"])
    number = number_in(text)
    if number is None or number % 1:
        return None
    return int(number)


def _name_after_number(text: str) -> str:
    """The Gutter Crew of "3 - Gutter Crew"."""
    found = _NUMBERED_TEAM.fullmatch(text)
    return (found["name"] or "") if found else ""


def teams_named(job: ImportJob, name: str) -> list[Team]:
    def key(text: str) -> str:
        return name_key(text.replace(",", " ").replace("&", " and "))

    if not name:
        return []
    named = [team for team in job.teams.values() if key(team.name) == key(name)]
    return [team for team in named if team.name == name] or named


def teams_called(job: ImportJob, text: str) -> list[Team]:
    """A bare number is a team's number before it is a team's name. Anything else is the other way round."""
    if text.isascii() and text.isdigit() and int(text[:9]) in job.teams:
        return [job.teams[int(text[:9])]]
    named = teams_named(job, text)
    if named:
        return named
    number = team_number(text)
    run_in = NUMBER_RUN_INTO_NAME.fullmatch(text)
    if run_in and number is None:
        return [team for team in teams_named(job, run_in[2]) if team.number == int(run_in[1])]
    numbered = [job.teams[number]] if number in job.teams else []
    named = teams_named(job, _name_after_number(text))
    return [team for team in numbered if team in named] or numbered + named  # two, if they disagree


def known_team(job: ImportJob, source: Source, text: str, key: str = "team") -> Team | None:
    """If the league has no one such team, that is a problem."""
    key = _column(source, key)
    teams = teams_called(job, text)
    if len(teams) == 1:
        source.read_as[key] = teams[0].name
        return teams[0]
    if not text:
        source.refuse(key, "The team is missing.")
    elif teams:
        choices = " or ".join(f"team {team.number} ({team})" for team in teams)
        source.refuse(key, f"{quoted(text)} could be {choices}. Give its number alone.")
    else:
        source.refuse(key, f"This league has no team {quoted(text)}.{_hint(job, text) or ' Import its teams first.'}")
    return None


def _column(source: Source, key: str) -> str:
    """A file may give its teams under a heading for their names alone."""
    return next((each for each in (key, "team_name", "name") if source.heading(each)), key)


def _hint(job: ImportJob, text: str) -> str:
    names = [team.name for team in job.teams.values() if not _is_unnamed(team)]
    near = near_names(text[:100], names) if team_number(text) is None else []
    return f" Did you mean {near[0]}?" if near else ""


def _is_unnamed(team: Team) -> bool:
    return team.name == f"Team {team.number}"


def _is_unused(team: Team) -> bool:
    return _is_unnamed(team) and not team.places.exists()


# Teams that may be new


def identify_listed(job: ImportJob, records: list[TeamRecord]) -> dict[Team, TeamRecord]:
    """The team of each record, in a list that has each team once."""
    found: dict[Team, TeamRecord] = {}
    for record in records:
        team = find_or_make(job, record)
        if team in found:
            record.source.refuse("team", f"Team {team.number} is also in row {found[team].source.number}.")
        elif team:
            found[team] = record
    return found


def find_or_make(job: ImportJob, record: TeamRecord) -> Team | None:
    """The team that a record gives by number, by name or by both. It is made, or given its name, if need be."""
    source, text = record.source, record.text
    number = team_number(text)
    if record.team and record.name and number is not None:
        return _numbered_team(job, source, number, record.name)
    is_numbered = number is not None and number <= MAX_TEAMS
    if is_numbered and _name_after_number(text) and not teams_named(job, text):
        return _numbered_team(job, source, number or 0, _name_after_number(text))
    if not text or is_nothing(text) or teams_called(job, text):
        return known_team(job, source, text)
    if is_numbered:
        return _numbered_team(job, source, number or 0, "")

    # A new name takes the first team that has no name, bowlers or games yet, or else the next number.
    if first_week_with_scores(job) is None:
        for team in job.teams.values():
            if _is_unused(team):
                return name_team(job, team, text)
    if max(job.teams, default=0) >= MAX_TEAMS:
        source.refuse(_column(source, "team"), f"A league can have at most {MAX_TEAMS} teams.")
        return None
    return add_team(job, max(job.teams, default=0) + 1, text)


def _numbered_team(job: ImportJob, source: Source, number: int, name: str) -> Team | None:
    if not 1 <= number <= MAX_TEAMS:
        source.refuse("team", f"Teams are numbered from 1 to {MAX_TEAMS}, and a league can have no more than that.")
        return None
    if number not in job.teams:
        return add_team(job, number, name or f"Team {number}")
    team = job.teams[number]
    if _is_unnamed(team):
        return name_team(job, team, name)
    called = teams_called(job, name)
    if not called:
        job.note(About.DIFFERENT, f"Team {number} is {name} in the file, {team} here.")
    elif team not in called and name != team.name:
        source.refuse("team", f"{name} is team {called[0].number} here, and team {number} is {team}.")
    return team


def teams_left_over(job: ImportJob, texts: Collection[str]) -> int:
    """How many of the league's empty teams these would leave empty. It is negative if they need more."""
    listed = {team for text in texts for team in teams_called(job, text)}
    new_names = sum(not teams_called(job, text) for text in texts)
    return sum(team not in listed and _is_unused(team) for team in job.teams.values()) - new_names


def settle_roster_teams(job: ImportJob, records: list[BowlerRecord]) -> None:
    """A whole team of new bowlers is simply new. A few, or the league's own, under an unknown name are a question."""
    groups: dict[str, list[BowlerRecord]] = defaultdict(list)
    for record in records:
        if record.team:
            groups[record.team.text].append(record)
    if len(groups) > 2 * MAX_TEAMS:  # so many are refused
        return
    size = job.rules.team_size
    is_one_too_many = _has_too_many(job, groups)
    are_most_whole = sum(len(group) < size for group in groups.values()) <= len(groups) / 2
    for text, group in groups.items():
        first = group[0].team
        if first is None or not _is_unknown(job, first):
            continue
        entries = [entry for record in group for entry in entries_called(job, record.name)]
        is_whole_and_new = len(group) >= size and not any(job.teams_of_bowlers.get(entry.name) for entry in entries)
        is_stray = len(group) <= size / 2 and are_most_whole
        if _looks_wrong(job, text) or is_stray or (is_one_too_many and not is_whole_and_new):
            meant = _ask_which_team(job, first, Option(_NO_TEAM, "No team: they are substitutes", remember=True))
            for record in group:
                record.team = meant and TeamRecord(record.source, meant.team, meant.name)
                record.is_substitute = meant is None


def settle_standings_teams(job: ImportJob, records: list[TeamRecord]) -> list[TeamRecord]:
    """The records to import. In a league that has all its teams, an unknown name is most likely one of theirs."""
    if len(records) > 2 * MAX_TEAMS:
        return records
    is_one_too_many = _has_too_many(job, {record.text for record in records})
    kept = []
    for record in records:
        if _is_unknown(job, record) and (is_one_too_many or _looks_wrong(job, record.text)):
            meant = _ask_which_team(job, record, Option(_NO_TEAM, "No team: leave the row out"))
            if meant is None:
                record.source.note(About.LEFT_OUT, f"{quoted(record.text)} is no team.")
                continue
            record.team, record.name = meant.team, meant.name
        kept.append(record)
    return kept


def _has_too_many(job: ImportJob, texts: Collection[str]) -> bool:
    """Whether these need more teams than a league that is already set up has."""
    return not all(map(_is_unused, job.teams.values())) and teams_left_over(job, texts) < 0


def _is_unknown(job: ImportJob, record: TeamRecord) -> bool:
    """A team that comes with both a number and a name is plainly meant."""
    text = record.text
    has_both = _name_after_number(text) or (record.team and record.name and team_number(text) is not None)
    return bool(text) and not (has_both or is_nothing(text) or teams_called(job, text))


def _looks_wrong(job: ImportJob, text: str) -> bool:
    return bool(_NO_NAME.fullmatch(text) or _hint(job, text))


def _ask_which_team(job: ImportJob, record: TeamRecord, no_team: Option) -> TeamRecord | None:
    """The record itself for a new team, one with a number for a known team, or None."""
    known = [Option(str(number), team.name, remember=True) for number, team in sorted(job.teams.items())]
    text = f"This league has no team {quoted(record.text)}.{_hint(job, record.text)} Which team is it?"
    question = Question(f"unknown team:{record.text}", text, [Option(_NEW, "A new team"), no_team, *known])
    answer = record.source.ask(question, _column(record.source, "team"))
    if answer is None or answer == _NO_TEAM:
        return None
    return record if answer == _NEW else TeamRecord(record.source, answer)
