"""Which of the league's bowlers a name means. Every kind of file finds them, suspects them and adds them here."""

from collections.abc import Collection

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.questions import Question, plain_key
from league.exchange.reading.fields import quoted
from league.exchange.records import Source
from league.models import Bowler, Entry, Game, Team
from league.rules.names import fit, name_key, near_names, usual_name
from league.rules.refusal import Refused
from league.rules.settings import MAX_BOWLERS


def who_key(name: str) -> str:
    """The key of the question whose a spelling is. The answer is a bowler's name, or the spelling for someone new."""
    return f"who:{name}"


def entries_spelled(job: ImportJob, name: str) -> list[Entry]:
    """The bowler spelled just so, or else all whose names differ only in form."""
    if name in job.entries:
        return [job.entries[name]]
    return job.entries_by_key.get(name_key(name), [])


def entries_called(job: ImportJob, name: str) -> list[Entry]:
    """The same, unless someone has said that the name is another bowler's."""
    if name in job.entries:
        return [job.entries[name]]
    meant = job.findings.given_for(who_key(name))
    if meant is None and not entries_spelled(job, name):
        meant = job.findings.remembered_for(who_key(name))
    return entries_spelled(job, meant or name)


def suspects(job: ImportJob, name: str, teams: Collection[Team], listed: Collection[str] = ()) -> list[str]:
    """The bowlers whom an unknown name may mean, likeliest first.

    It may be a slip for anyone's. It may be another form only of the name of someone who may bowl for these teams,
    and whom the file has not `listed` already. With no teams, that is anyone.
    """
    team_ids = {team.pk for team in teams}
    forms = []
    for each, own_teams in job.teams_of_bowlers.items():
        is_near = not (team_ids and own_teams) or team_ids & own_teams
        if is_near and each not in listed and fit(name, each):
            forms.append(each)
    forms.sort(key=lambda each: (not job.teams_of_bowlers[each], -fit(name, each)))
    return list(dict.fromkeys(near_names(name, job.teams_of_bowlers) + forms))


def known_bowler(job: ImportJob, source: Source, name: str, key: str = "bowler") -> Entry | None:
    """If the league has no one such bowler, that is a problem."""
    entries = entries_called(job, name)
    if len(entries) > 1:
        source.refuse(key, f"{quoted(name)} could be {' or '.join(map(str, entries))}. Spell it as the league does.")
        return None
    if not entries:
        near = near_names(name[:100], job.entries)
        hint = f" Did you mean {near[0]}?" if near else ""
        source.refuse(key, f"{quoted(name)} is not in this league.{hint}" if name else "The bowler is missing.")
        return None
    [entry] = entries
    if name_key(entry.name) != name_key(name) and plain_key(who_key(name)) not in job.findings.questions:
        # An answer has settled it. Raise its question, so that the answer is shown and remembered.
        source.ask(_who_is(name, [entry.name, *near_names(name, job.entries)]), key)
    source.read_as[key] = entry.name
    return entry


def may_be_new(job: ImportJob, source: Source, name: str, suspected: list[str]) -> bool:
    """Whether an unknown name can be a new bowler's. With any suspects it is a question."""
    meant = job.findings.given_for(who_key(name))
    if meant is not None and name_key(meant) != name_key(name):
        source.refuse("bowler", f"{quoted(name)} was said to be {meant}, who is not in this league.")
        return False
    if meant is None and not suspected:
        return True
    return source.ask(_who_is(name, suspected), "bowler") is not None


def _who_is(name: str, suspected: list[str]) -> Question:
    options = {each: each for each in suspected} | {name: "Someone new"}
    return Question(who_key(name), f"Who is “{name}”?", options, remember=suspected)


def find_or_enter(
    job: ImportJob, source: Source, name: str, teams: Collection[Team], listed: Collection[str]
) -> Entry | None:
    """The bowler of that name among scores. Someone unknown joins as a substitute. None is a problem or a question."""
    if entries_called(job, name):
        return known_bowler(job, source, name)
    if plain_key(who_key(name)) in job.findings.questions:  # an earlier row has asked
        return None
    if not may_be_new(job, source, name, suspects(job, name, teams, listed)):
        return None
    twins = near_names(name, job.entries.keys() - job.teams_of_bowlers.keys())
    if twins:
        source.note(About.LOOK, f"{name} and {twins[0]} are both new. If they are one bowler, spell them alike.")
    entry = enter(job, usual_name(name), source.where("bowler"))
    source.read_as["bowler"] = f"{entry} (new)"
    job.note(About.NEW_BOWLERS, f"{entry}: substitute")
    return entry


def enter(job: ImportJob, name: str, where: str, person: Bowler | None = None) -> Entry:
    """Add a bowler to the league: a new person, unless one is given."""
    if len(job.entries) >= MAX_BOWLERS:
        raise Refused(f"{where}: A league can have at most {MAX_BOWLERS:,} bowlers.")
    name = name[:100]
    entry = Entry(league=job.league, name=name, bowler=person or job.add(Bowler(name=name)))
    job.entries[name] = job.add(entry, "bowler")
    job.entries_by_key[name_key(name)].append(entry)
    return entry


def have_bowled(job: ImportJob, week: int) -> set[int]:
    """The ids of the entries with a game here before that week."""
    games = Game.objects.filter(series__entry__league=job.league, series__match__night__week__lt=week)
    return set(games.filter(total__isnull=False).values_list("series__entry", flat=True).distinct())
