"""Making matches final, and closing a night."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

from league.models import Change, LeagueNight, Match
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.desk.closing import open_matches, stopped_games
from league.queries.desk.disputes import disputed_games
from league.queries.desk.earlier_games import result_of
from league.rules.facts import Kind
from league.rules.refusal import Refused
from league.services.changes import change, must_run, must_score
from league.services.desk.absences import use_first_absentee
from league.services.desk.editing import Edit, editing
from league.services.desk.match_day import end_links
from league.services.desk.scores import give_up
from league.services.office.playoff_rounds import draw_when_ready

Stops = Mapping[tuple[int, int, int], Kind]  # by match id, side and place: why a bowler stopped part-way through a game


class Gap(StrEnum):
    """What to do about a team's missing scores."""

    ABSENT = "absent"
    FORFEIT = "forfeit"
    POSTPONED = "postponed"


def make_final(actor: Actor, match: Match) -> None:
    with editing(actor, match, staff_only=True) as edit:
        lineups = edit.lineups
        owed = list(lineups.gaps().values()) or [str(game) for game in stopped_games(lineups)]
        if lineups.league and owed:
            raise Refused(f"Scores are missing: {'; '.join(owed)}. Enter them, or mark the bowlers absent.")
        edit.say("Made final" if lineups.league else "Finished open play")
        _finalise(edit)
        if match.night:
            draw_when_ready(edit.log, match.night)


def reopen(actor: Actor, match: Match, why: str) -> None:
    must_run(actor, match.league)
    with editing(actor, match, why) as edit:
        edit.say("Reopened")
        edit.lineups.match.final = False
        edit.log.save(edit.lineups.match)


def close_night(
    actor: Actor, night: LeagueNight, choices: Mapping[tuple[int, int], Gap], stops: Stops = MappingProxyType({})
) -> None:
    """Make every match final, but for those postponed. `choices` settles each gap, by (match id, side)."""
    must_score(actor, night.league)
    with change(actor, night.league, f"Closed week {night.week}", kind=Change.Kind.SETUP) as log:
        for match in open_matches(night):
            with editing(actor, match) as edit:
                _close(edit, {side: choices.get((match.pk, side)) for side in edit.lineups.gaps()}, stops)
        draw_when_ready(log, night)


def _close(edit: Edit, choices: dict[int, Gap | None], stops: Stops) -> None:
    lineups, match = edit.lineups, edit.lineups.match
    for side, choice in choices.items():
        if choice is None:
            raise Refused(f"Say what to do about the missing scores of {lineups.team_name(side)}.")
    if {Gap.POSTPONED, Gap.FORFEIT} <= set(choices.values()):
        raise Refused(f"{match} cannot be both postponed and forfeited. Choose one.")
    for side in lineups.sides:
        if choices.get(side) is not Gap.POSTPONED:
            _settle(edit, side, choices.get(side), stops)
    if Gap.POSTPONED in choices.values():
        match.postponed = True
        match.asked_on = match.bowled_on = None
        edit.log.save(match)
        edit.date_the_rest(None)
    else:
        _finalise(edit)


def _settle(edit: Edit, side: int, choice: Gap | None, stops: Stops) -> None:
    """End a team's unfinished games. With a choice, its bowlers are absent from the games that they did not start."""
    for game in stopped_games(edit.lineups):
        if game.side == side:
            kind = stops.get((edit.lineups.match.pk, side, game.spot.place))
            if kind is None:
                raise Refused(f"{game} was not finished. Say whether the bowler was hurt or walked out.")
            give_up(edit, side, game.spot.place, game.spot.game, kind)
    if choice:
        not_yet_absent = [line for line in edit.lineups.side_lines(side) if not line.absences]
        for position in edit.lineups.rules.positions:
            give_up(edit, side, position, 1, Kind.WALKED_OUT)
        for line in not_yet_absent:
            use_first_absentee(edit, line)
    if choice is Gap.FORFEIT:
        _forfeit(edit, side)


def _forfeit(edit: Edit, side: int) -> None:
    """The lineup rule forfeits the games that a team did not bowl, so it keeps what it won before it left."""
    lineups, match = edit.lineups, edit.lineups.match
    result = next(each for each in result_of(lineups).sides if each.side == side)
    if any(game.forfeited for game in result.games):
        return
    if match.forfeited_by or any(line.has_scores for line in lineups.side_lines(side)):
        raise Refused(
            f"{lineups.team_name(side)} had a legal lineup in every game. "
            "Choose Absent, or open the match to declare a forfeit."
        )
    match.forfeited_by = match.teams[side]  # a league in which any lineup is legal


def _finalise(edit: Edit) -> None:
    match = edit.lineups.match
    disputed = disputed_games(edit.lineups)
    if disputed:
        raise Refused(
            f"Two screens disagree about {'; '.join(disputed)}. Open the match on lane {match.lane}, and choose."
        )
    for side in edit.lineups.sides if match.forfeited_by is None else ():
        edit.open(side)
    if match.day > today():  # or the nights before its own would go on moving its absentees' scores
        edit.date_unscored(today())
    match.final, match.postponed = True, False
    edit.log.save(match)
    end_links(edit.log, [match])
