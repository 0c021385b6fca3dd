"""Writing a game at the desk so that whatever was missed is filled from the right bowler's absentee score."""

from league.queries.desk.absentees import absentees, is_substitute, member_replaced
from league.queries.desk.lineups import Line
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.services.desk.editing import Edit


def record_game(edit: Edit, line: Line, number: int, game: GameFact | None) -> None:
    """Make that the line's game. None leaves it not yet bowled."""
    edit.open(line.series.side)
    if game is None:
        edit.clear(line, number)
    elif game.kind is Kind.ABSENT or game.frames_missed:
        edit.write(line, number, _filled_from_member(edit, line, number, game))
    else:
        edit.write(line, number, game)
    _stop_borrowing(edit, line)
    side = line.series.side
    edit.set_cursor(side, edit.cursor(side).not_passing(line.key))


def use_first_absentee(edit: Edit, line: Line) -> None:
    """Score an absent member on whichever of tonight's missing bowlers the rules name first.

    So it makes no difference whether an absence or a team-mate's substitute is entered first.
    """
    lineups, series = edit.lineups, line.series
    missed_frames = any(game.frames_missed for game in line.games.values())  # which only their own score can fill
    if not line.absences or series.position is None or missed_frames or is_substitute(lineups, line):
        return
    due_tonight = set()
    for other in lineups.side_lines(series.side):
        due_tonight |= {other.series.entry_id, other.series.absentee_id}
    by_game = [absentees(lineups, series.side, Spot(number, series.position)) for number in line.absences]
    for member in by_game[0]:
        if member.pk in due_tonight and all(member in away for away in by_game):
            edit.writer(series.side).rows.update(series, absentee=None if member == series.entry else member)
            return


def _filled_from_member(edit: Edit, line: Line, number: int, game: GameFact) -> GameFact:
    """A substitute's own absentee score is never used. With no member to stand for, their absence is a vacancy."""
    lineups, series = edit.lineups, line.series
    if not (series.position and is_substitute(lineups, line) and lineups.roster(series.side)):
        return game
    member = member_replaced(lineups, series.side, Spot(number, series.position))
    edit.writer(series.side).rows.update(series, absentee=member)
    if member is None and game.kind is Kind.ABSENT:
        return GameFact(Kind.VACANT)
    return game


def _stop_borrowing(edit: Edit, line: Line) -> None:
    """A member who is no longer absent from any game has no more use for a team-mate's absentee score."""
    if line.series.absentee_id is None or is_substitute(edit.lineups, line):
        return
    if all(line.game(number).kind is not Kind.ABSENT for number in line.games):
        edit.writer(line.series.side).rows.update(line.series, absentee=None)
