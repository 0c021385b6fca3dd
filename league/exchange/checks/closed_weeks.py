"""Which final matches an import changes. Their figures must never move without a word."""

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.rules.match.matches import MatchResult
from league.rules.season.results import Season


def note_closed_matches(job: ImportJob, before: Season) -> None:
    """Note each match that was final before the import, and whose points, pins, averages or handicaps now differ."""
    job.findings.refuse_if_any()
    job.flush()
    closed = [match for match in before.matches if match.fact.final]
    now = {match.fact.id: match for match in job.season_now().matches} if closed else {}
    for old in closed:
        new = now.get(old.fact.id, old)
        title = f"Week {old.fact.week}, {' v '.join(before.teams[side.team_id].name for side in old.sides)}"
        if old.score != new.score:
            job.note(About.CLOSED, f"{title}: {old.score} becomes {new.score}.")
        elif _figures(old) != _figures(new):
            job.note(About.CLOSED, f"{title}: pins or averages change, but it stays {old.score}.")


def _figures(match: MatchResult) -> list[tuple[int | None, ...]]:
    slots = [slot for side in match.sides for game in side.games for slot in game.slots]
    pins: list[tuple[int | None, ...]] = [(side.scratch_pins, side.handicap_pins) for side in match.sides]
    return pins + [(slot.average.value, slot.score) for slot in slots]
