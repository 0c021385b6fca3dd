"""Which team a name or a number means. A list of teams or a roster may bring a new one."""

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.reading.fields import NUMBER_RUN_INTO_NAME, is_nothing, number_and_name, quoted
from league.exchange.records import Source, TeamRecord
from league.exchange.when import first_week_with_scores
from league.exchange.writing.teams import add_team, name_team
from league.models import Team
from league.rules.names import name_key, near_names
from league.rules.settings import MAX_TEAMS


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
    number, name = number_and_name(text)
    run_in = NUMBER_RUN_INTO_NAME.fullmatch(text)
    if run_in and number is None:
        return [team for team in teams_named(job, run_in[2]) if team.number == int(run_in[1])]
    numbered = [job.teams[number]] if number in job.teams else []
    named = teams_named(job, name)
    return [team for team in numbered if team in named] or numbered + named  # two, if they disagree


def known_team(job: ImportJob, source: Source, text: str, key: str = "team") -> Team | None:
    """If the league has no one such team, that is a problem."""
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
        advice = near_team(job, text) or " Import its teams first."
        source.refuse(key, f"This league has no team {quoted(text)}.{advice}")
    return None


def near_team(job: ImportJob, text: str) -> str:
    """A sentence that suggests a team with a name like it, to follow another. Empty if there is none."""
    names = [team.name for team in job.teams.values() if not _is_unnamed(team)]
    near = near_names(text[:100], names) if number_and_name(text)[0] is None else []
    return f" Did you mean {near[0]}?" if near else ""


def _is_unnamed(team: Team) -> bool:
    return team.name == f"Team {team.number}"


def is_unused(team: Team) -> bool:
    return _is_unnamed(team) and not team.places.exists()


def identify_listed(job: ImportJob, records: list[TeamRecord]) -> dict[Team, TeamRecord]:
    """The team of each record, in a list that has each team once."""
    found: dict[Team, TeamRecord] = {}
    for record, team in find_or_make(job, records).items():
        if team in found:
            record.source.refuse("team", f"Team {team.number} is also in row {found[team].source.number}.")
        found.setdefault(team, record)
    return found


def find_or_make(job: ImportJob, records: list[TeamRecord]) -> dict[TeamRecord, Team]:
    """The team that each record gives by number, by name or by both. It is made, or given its name, if need be."""
    numbers = {number_and_name(record.text)[0] or 0 for record in records}
    found = {record: _team_for(job, record, numbers) for record in records}
    return {record: team for record, team in found.items() if team}


def _team_for(job: ImportJob, record: TeamRecord, numbers: set[int]) -> Team | None:
    """`numbers` are those that the file uses, which are not free for a new name."""
    source, text = record.source, record.text
    number, name = number_and_name(text)
    if record.team and record.name and number is not None:
        return _numbered_team(job, source, number, record.name)
    is_known = teams_named(job, text) if name else teams_called(job, text)
    if number is not None and number <= MAX_TEAMS and not is_known:
        return _numbered_team(job, source, number, name)
    if not text or is_nothing(text) or teams_called(job, text):
        return known_team(job, source, text)

    # A new name takes the first team that has no name, bowlers or games yet, or else the next number.
    if first_week_with_scores(job) is None:
        for team in job.teams.values():
            if is_unused(team) and team.number not in numbers:
                return name_team(job, team, text)
    last = max([0, *job.teams, *(number for number in numbers if number <= MAX_TEAMS)])
    if last == MAX_TEAMS:
        source.refuse("team", f"A league can have at most {MAX_TEAMS} teams.")
        return None
    return add_team(job, last + 1, text)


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
