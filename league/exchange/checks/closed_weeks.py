"""Which final matches an import changes. Their figures must never move without a word."""

from collections.abc import Iterator
from contextlib import contextmanager

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.rules.match.matches import MatchResult
from league.rules.season.results import Season


@contextmanager
def watching_closed_weeks(job: ImportJob) -> Iterator[None]:
    """Note each final match that the steps in the block change."""
    before = job.season
    yield
    job.findings.refuse_if_any()
    if not any(match.fact.final for match in before.matches):
        return
    job.flush()
    for sentence in _closed_matches_changed(before, job.season_now()):
        job.note(About.CLOSED, sentence)


def _closed_matches_changed(before: Season, after: Season) -> list[str]:
    """A sentence for each match that was final and whose points, pins, averages or handicaps now differ."""
    now = {match.fact.id: match for match in after.matches}
    sentences = []
    for old in before.matches:
        new = now.get(old.fact.id)
        if not old.fact.final or new is None:
            continue
        teams = " v ".join(before.teams[side.team_id].name for side in old.sides)
        if old.score != new.score:
            sentences.append(f"Week {old.fact.week}, {teams}: {old.score} becomes {new.score}.")
        elif _figures(old) != _figures(new):
            sentences.append(f"Week {old.fact.week}, {teams}: pins or averages change, but it stays {old.score}.")
    return sentences


def _figures(match: MatchResult) -> list[tuple[int | None, ...]]:
    slots = [slot for side in match.sides for game in side.games for slot in game.slots]
    pins: list[tuple[int | None, ...]] = [(side.scratch_pins, side.handicap_pins) for side in match.sides]
    return pins + [(slot.average.value, slot.score) for slot in slots]
