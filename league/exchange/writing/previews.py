"""Games as a preview shows them."""

from typing import Any

from league.exchange.identify.lanes import LaneTeam
from league.queries.desk.lineups import Line
from league.rules.facts import GameFact, Kind
from league.rules.match.in_play import progress


def in_words(game: GameFact) -> str:
    """Such as "187", "absent", or for an unfinished game, its marks."""
    if game.total is None:
        return game.kind.value if game.settled else marks_of(game) or "no score"
    if game.kind is not Kind.BOWLED:
        return f"{game.total} ({game.kind})"
    return f"{game.total} (ball by ball)" if game.balls else str(game.total)


def marks_of(game: GameFact) -> str:
    return game.balls.replace("|", " ").strip()


def team_preview(side: LaneTeam, written: set[tuple[Line, int]], typed: dict[Line, str]) -> dict[str, Any]:
    """A team's games as they will stand. `written` has those that change, and `typed` each name on the lane."""
    rules = side.lineups.rules
    spots = side.lineups.spots(side.index)
    bowlers = []
    for line in dict.fromkeys(spots[spot] for spot in sorted(spots, key=lambda spot: (spot.place, spot.game))):
        cells = [_cell(line.game(n), rules.scoring) | {"is_written": (line, n) in written} for n in rules.game_numbers]
        lane_name = typed.get(line, "")
        bowlers.append({"name": line.name, "typed": "" if lane_name == line.name else lane_name, "cells": cells})
    lane = side.pair_on(side.day) + side.index
    return {"lane": lane, "name": side.name, "games": rules.game_numbers, "bowlers": bowlers}


def _cell(game: GameFact, scoring: str) -> dict[str, object]:
    if game.settled:
        return {"text": game.kind.value if game.total is None else game.total}
    if not game.balls:
        return {}
    so_far = progress(game.balls, scoring)
    return {"text": so_far.score, "note": f"frame {so_far.frame}"}
