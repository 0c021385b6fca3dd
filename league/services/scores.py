"""Writing or correcting one whole game."""

from league.models import Change, Match
from league.queries.access import Actor
from league.rules.cells import from_balls, write_cell
from league.rules.cursor import Spot
from league.rules.facts import AWAY, GameFact, Kind
from league.rules.in_play import progress
from league.rules.refusal import Refused, Unsure
from league.services.editing import Edit, editing
from scoring import Game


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
    with editing(actor, match, why) as edit:
        line = edit.lineups.holder(side, spot)
        old, new = line.game(spot.game), game or GameFact()
        edit.open(side)
        edit.say(f"{line.name}, game {spot.game}: {write_cell(game) or 'cleared'}")
        if new == old or (not new.balls and new.total is not None and new == old._replace(balls="")):
            return
        if was is not None and was != write_cell(old):
            raise Refused(f"Someone else has just changed {line.name}’s game {spot.game}. Look at it again.")
        if old.balls and not new.balls:
            if not sure:
                raise Unsure(_balls_at_stake(line.name, spot.game, old, new, edit.lineups.rules.scoring))
            if old.kind in (Kind.LATE, Kind.SHARED) and new.counts:
                new = old._replace(total=new.total, balls="")
        if old.total is not None or (old.balls and new.balls):
            edit.log.entry.kind = Change.Kind.CORRECTION
        if game is None and not line.is_vacancy:
            edit.clear(line, spot.game)
        else:
            edit.write(line, spot.game, new)


def _balls_at_stake(name: str, number: int, old: GameFact, new: GameFact, scoring: str) -> str:
    so_far = progress(old.balls, scoring)
    said = f"{name} has balls in game {number} that make {so_far.score}"
    if not old.settled:
        said += " so far"
        if new.total is not None and not so_far.score <= new.total <= so_far.best:
            said += f", and cannot end on {new.total}"
    return f"{said}. Replace them?"


def move_game(actor: Actor, match: Match, side: int, spot: Spot, to_side: int, to: Spot, why: str = "") -> None:
    """A game typed against the wrong bowler changes places with whatever the right one has there."""
    with editing(actor, match, why) as edit:
        source, target = edit.lineups.holder(side, spot), edit.lineups.holder(to_side, to)
        moved, displaced = source.game(spot.game), target.game(to.game)
        if not moved.has_score:
            raise Refused(f"{source.name} has no score in game {spot.game} to move.")
        edit.say(f"Moved {source.name}’s game {spot.game} to {target.name}, game {to.game}")
        edit.log.entry.kind = Change.Kind.CORRECTION
        edit.write(target, to.game, moved)
        if displaced == GameFact():
            edit.clear(source, spot.game)
        else:
            edit.write(source, spot.game, displaced)
        for each in {side, to_side}:
            edit.point_cursor(each)


def came_late(actor: Actor, match: Match, side: int, spot: Spot, frame: int, why: str = "") -> None:
    """The bowler starts in that frame, and is no longer absent from later games. Frame 1 takes it back."""
    with editing(actor, match, why) as edit:
        line = edit.lineups.holder(side, spot)
        old = line.game(spot.game)
        bowled = Game.from_notation(old.balls or "|", edit.lineups.rules.scoring).balls
        if old.total is not None or len(bowled) > 2 * old.frames_missed:
            raise Refused(f"{line.name} already has a score in game {spot.game}. Clear that game first.")
        edit.say(f"{line.name} came in frame {frame} of game {spot.game}")
        missed = Game.from_notation("-|-|" * (frame - 1) or "|", edit.lineups.rules.scoring)
        edit.write(line, spot.game, from_balls(missed, Kind.LATE if frame > 1 else Kind.BOWLED, frame - 1))
        for number in [n for n in line.games if n > spot.game and line.game(n).kind in AWAY]:
            edit.clear(line, number)


def left_early(actor: Actor, match: Match, side: int, spot: Spot, kind: Kind, why: str = "") -> None:
    """The bowler stops part-way through a game, hurt or not, and is absent from the rest."""
    with editing(actor, match, why) as edit:
        line = edit.lineups.holder(side, spot)
        if line.game(spot.game).settled or not line.game(spot.game).balls:
            raise Refused(f"{line.name} is not part-way through game {spot.game}. Mark them absent instead.")
        edit.say(f"{line.name} {'left hurt' if kind is Kind.HURT else 'walked out'} in game {spot.game}")
        give_up(edit, side, spot.place, spot.game, kind)


def give_up(edit: Edit, side: int, place: int, first_game: int, kind: Kind) -> None:
    """Settle a place's open games: one begun stops where it is, and the rest are absent."""
    for spot, line in edit.lineups.spots(side).items():
        old = line.game(spot.game)
        if spot.place == place and spot.game >= first_game and not old.settled:
            new = GameFact(Kind.VACANT if line.is_vacancy else Kind.ABSENT)
            if old.balls:
                game = Game.from_notation(old.balls, edit.lineups.rules.scoring)
                unbowled = sum(not frame.balls for frame in game.frames) if kind is Kind.HURT else 0
                late = old.kind is Kind.LATE
                missed = min(old.frames_missed + unbowled, 9)
                new = GameFact(Kind.LATE if late else kind, game.score(), missed, "" if late else old.balls)
            edit.write(line, spot.game, new)
