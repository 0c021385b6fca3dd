"""Writing or correcting one whole game."""

from league.models import Change, Match
from league.queries.access import Actor
from league.queries.desk.earlier_games import result_of
from league.queries.desk.lineups import Line, Lineups
from league.queries.desk.reached import has_begun_game
from league.rules.entry.cells import from_balls, read_cell, write_cell
from league.rules.entry.cursor import Spot
from league.rules.entry.frames import frame_texts
from league.rules.facts import AWAY, PARTIAL, GameFact, Kind
from league.rules.match.in_play import progress
from league.rules.refusal import Refused
from league.rules.words import count
from league.services.desk.absences import record_game, use_first_absentee
from league.services.desk.editing import Edit, editing
from scoring import Game

MOST_IN_A_FRAME = 30


class GameChanged(Refused):
    """Someone else changed a game after the user looked at it."""


def set_game(
    actor: Actor,
    match: Match,
    side: int,
    spot: Spot,
    game: GameFact | None,
    *,
    was: str | None = None,
    sure: bool = False,
    why: str = "",
) -> None:
    """None clears the game. `was` is the cell as the clerk saw it, so that nobody's work is overwritten unseen."""
    with editing(actor, match, why, sure=sure) as edit:
        _set_game(edit, edit.lineups.holder(side, spot), spot.game, game, was)


def type_cell(
    actor: Actor, match: Match, side: int, spot: Spot, text: str, *, bowler: str, was: str, sure: bool
) -> None:
    """Save one cell of the recap grid. `bowler` is whom the cell named, wherever they are in the order by now."""
    with editing(actor, match, sure=sure) as edit:
        write_typed(edit, _line_named(edit.lineups, side, spot, bowler), spot.game, text, was)


def write_typed(edit: Edit, line: Line, number: int, text: str, was: str | None = None) -> None:
    """Make what was typed in a cell that line's game."""
    game = read_cell(text, edit.lineups.rules.scoring).game
    if game is not None:
        game = _as_the_cell_shows(edit.lineups, line, number, game)
    was_absent = bool(line.absences)
    _set_game(edit, line, number, game, was)
    if not was_absent:
        use_first_absentee(edit, line)


def _line_named(lineups: Lineups, side: int, spot: Spot, name: str) -> Line:
    line = lineups.holder(side, spot)
    if name in ("", line.name):
        return line
    for other, named in lineups.spots(side).items():
        if other.game == spot.game and named.name == name and not named.is_vacancy:
            return named
    raise Refused(f"{line.name} now has that place in game {spot.game}.")


def _as_the_cell_shows(lineups: Lineups, line: Line, number: int, typed: GameFact) -> GameFact:
    """A part game's cell shows its score with any credit in it, so a total typed there is that score too."""
    old = line.game(number)
    is_bare_total = typed.kind in (Kind.BOWLED, Kind.PARTIAL) and typed.total is not None and not typed.balls
    if not is_bare_total or old.kind not in PARTIAL - {Kind.PARTIAL}:
        return typed
    if typed.total == _score_shown(lineups, line, number):
        return old
    return GameFact(old.kind, typed.total)


def _score_shown(lineups: Lineups, line: Line, number: int) -> int | None:
    """What the game counts for, once it is over."""
    index = lineups.lines.index(line)
    for side in result_of(lineups).sides:
        for series in side.series:
            if series.fact.id == index:
                return series.slots[number].score
    return None


def _set_game(edit: Edit, line: Line, number: int, game: GameFact | None, was: str | None) -> None:
    old, new = line.game(number), game or GameFact()
    edit.open(line.series.side)
    edit.say(f"{line.name}, game {number}: {write_cell(game) or 'cleared'}")
    if _says_nothing_new(old, new):
        return
    _refuse_impossible_pins(new)
    if was is not None and was != write_cell(old):
        now = _described(edit.lineups, line, number)
        raise GameChanged(f"Someone else has just changed {line.name}’s game {number} to {now}.")
    if old.balls and not new.balls:
        edit.ask(_balls_at_stake(edit.lineups, line, number, new), "Replace the balls")
    if old.total is not None or (old.balls and new.balls):
        edit.log.entry.kind = Change.Kind.CORRECTION
    record_game(edit, line, number, new if line.is_vacancy else game)


def _says_nothing_new(old: GameFact, new: GameFact) -> bool:
    """The same game, or the total that its balls make."""
    return new == old or (new.total is not None and new == old._replace(balls=""))


def _refuse_impossible_pins(game: GameFact) -> None:
    most = MOST_IN_A_FRAME * (10 - game.frames_missed)
    if game.total is not None and game.total > most:
        raise Refused(
            f"With {count(game.frames_missed, 'frame')} missed, the rest cannot make more than {most}. "
            f"If {game.total} already has their credit in it, give no frames missed."
        )


def _described(lineups: Lineups, line: Line, number: int) -> str:
    """A game in a few words."""
    game = line.game(number)
    marks = " ".join(frame_texts(game.balls, lineups.rules.scoring)).strip()
    if game.total is not None:
        return str(_score_shown(lineups, line, number) if game.frames_missed else game.total)
    if game.settled:
        return game.kind.value
    return f"{marks}, ball by ball" if marks else "not bowled"


def _balls_at_stake(lineups: Lineups, line: Line, number: int, new: GameFact) -> str:
    old = line.game(number)
    so_far = progress(old.balls, lineups.rules.scoring)
    said = f"{line.name} has balls in game {number} that make {so_far.score}"
    if not old.settled:
        said += " so far"
    if new.kind in PARTIAL and not new.frames_missed:
        return f"{said}. Replace them with part of a game that counts {new.total} in all?"
    if not old.settled and new.total is not None and not so_far.score <= new.total <= so_far.best:
        said += f", and cannot end on {new.total}"
    return f"{said}. Replace them?"


def move_game(
    actor: Actor, match: Match, side: int, spot: Spot, to_side: int, to: Spot, why: str = "", *, sure: bool = False
) -> None:
    """A game typed against the wrong bowler changes places with whatever the right one has there."""
    with editing(actor, match, why, sure=sure) as edit:
        source, target = edit.lineups.holder(side, spot), edit.lineups.holder(to_side, to)
        moved, displaced = source.game(spot.game), target.game(to.game)
        if not moved.has_score:
            raise Refused(f"{source.name} has no score in game {spot.game} to move.")
        edit.say(f"Moved {source.name}’s game {spot.game} to {target.name}, game {to.game}")
        edit.log.entry.kind = Change.Kind.CORRECTION
        record_game(edit, target, to.game, moved)
        record_game(edit, source, spot.game, None if displaced == GameFact() else displaced)
        for each in {side, to_side}:
            edit.forget_turn(each)


def came_late(actor: Actor, match: Match, side: int, spot: Spot, frame: int, why: str = "") -> None:
    """The bowler starts in that frame, and is no longer absent from later games. Frame 1 takes it back."""
    with editing(actor, match, why) as edit:
        line, scoring = edit.lineups.holder(side, spot), edit.lineups.rules.scoring
        if has_begun_game(line.game(spot.game), scoring):
            raise Refused(f"{line.name} already has a score in game {spot.game}. Clear that game first.")
        edit.say(f"{line.name} came in frame {frame} of game {spot.game}")
        missed = Game(scoring)
        for _ in range(2 * (frame - 1)):
            missed.roll(0)
        record_game(edit, line, spot.game, from_balls(missed, Kind.LATE if frame > 1 else Kind.BOWLED, frame - 1))
        for number in list(line.games):
            if number > spot.game and line.game(number).kind in AWAY:
                record_game(edit, line, number, None)


def left_early(actor: Actor, match: Match, side: int, spot: Spot, kind: Kind, why: str = "") -> None:
    """The bowler stops part-way through a game, hurt or not, and is absent from the rest."""
    with editing(actor, match, why) as edit:
        line = edit.lineups.holder(side, spot)
        if line.game(spot.game).settled or not line.game(spot.game).balls:
            raise Refused(f"{line.name} is not part-way through game {spot.game}. Mark them absent instead.")
        edit.say(f"{line.name} {'left hurt' if kind is Kind.HURT else 'walked out'} in game {spot.game}")
        give_up(edit, side, spot.place, spot.game, kind)


def give_up(edit: Edit, side: int, place: int, first_game: int, kind: Kind) -> None:
    """Settle a place's open games: one begun stops where it is, hurt or walked out, and the rest are absent."""
    for spot, line in edit.lineups.spots(side).items():
        old = line.game(spot.game)
        if spot.place != place or spot.game < first_game or old.settled:
            continue
        if old.balls:
            new = _stopped(old, kind, edit.lineups.rules.scoring)
        else:
            new = GameFact(Kind.VACANT if line.is_vacancy else Kind.ABSENT)
        record_game(edit, line, spot.game, new)


def _stopped(begun: GameFact, kind: Kind, scoring: str) -> GameFact:
    """That game, ended where it is."""
    game = Game.from_notation(begun.balls, scoring)
    missed = begun.frames_missed
    if kind is Kind.HURT:
        missed += sum(not frame.balls for frame in game.frames)
    if begun.kind is Kind.LATE:  # a late game's balls have no way to say that it stopped, so only its pins are kept
        return GameFact(Kind.LATE, game.score(), min(missed, 9))
    return GameFact(kind, game.score(), min(missed, 9), begun.balls)
