"""Making matches final, and closing a night."""

from collections.abc import Mapping
from enum import StrEnum

from league.models import Change, LeagueNight, Match
from league.queries.access import Actor
from league.rules.facts import Kind
from league.rules.refusal import Refused
from league.services.changes import change, must_run, must_score
from league.services.editing import Edit, editing
from league.services.match_day import end_link
from league.services.scores import give_up


class Gap(StrEnum):
    """What to do about a team's missing scores."""

    ABSENT = "absent"
    FORFEIT = "forfeit"
    POSTPONED = "postponed"


def make_final(actor: Actor, match: Match) -> None:
    with editing(actor, match, staff_only=True) as edit:
        if edit.lineups.league and (owed := edit.lineups.gaps()):
            raise Refused(f"Scores are missing: {'; '.join(owed.values())}. Enter them, or mark the bowlers absent.")
        edit.say("Made final" if edit.lineups.league else "Finished open play")
        _finalise(edit)


def reopen(actor: Actor, match: Match, why: str) -> None:
    must_run(actor, match.league)
    with editing(actor, match, why) as edit:
        edit.say("Reopened")
        edit.lineups.match.final = False
        edit.log.save(edit.lineups.match)


def close_night(actor: Actor, night: LeagueNight, choices: Mapping[tuple[int, int], Gap]) -> None:
    """Make every match final, but for those postponed. `choices` settles each gap, by (match id, side)."""
    must_score(actor, night.league)
    with change(actor, night.league, f"Closed week {night.week}", kind=Change.Kind.SETUP):
        for match in night.matches.filter(final=False).order_by("lane"):
            with editing(actor, match) as edit:
                _close(edit, {side: choices.get((match.pk, side)) for side in edit.lineups.gaps()})


def _close(edit: Edit, choices: dict[int, Gap | None]) -> None:
    lineups, match = edit.lineups, edit.lineups.match
    if Gap.POSTPONED in choices.values():
        match.postponed = True
        edit.log.save(match)
        return
    for side, choice in choices.items():
        if choice is None:
            raise Refused(f"Say what to do about the missing scores of {lineups.team_name(side)}.")
        # A team that never came forfeits by the lineup rule, and its opponent may still have to earn the points.
        if choice is Gap.FORFEIT and any(line.has_scores for line in lineups.side_lines(side)):
            if match.forfeited_by:
                raise Refused(f"{match}: a forfeit can be declared against only one team.")
            match.forfeited_by = match.teams[side]
        for position in lineups.rules.positions:
            give_up(edit, side, position, 1, Kind.WALKED_OUT)
    _finalise(edit)


def _finalise(edit: Edit) -> None:
    match = edit.lineups.match
    for side in edit.lineups.sides if match.forfeited_by is None else ():
        edit.open(side)
    match.final, match.postponed = True, False
    edit.log.save(match)
    end_link(edit.log, match)
