"""Changing the order in which a team bowls."""

from collections.abc import Sequence

from league.models import Match, Place
from league.queries.access import Actor
from league.queries.desk.order import order_in, order_to_pair_up
from league.rules.entry.cursor import Spot
from league.rules.facts import EVEN
from league.rules.refusal import NotAllowed, Refused
from league.services.desk.editing import Edit, editing
from league.services.office.rosters import end_places, places_from


def reorder(
    actor: Actor,
    match: Match,
    side: int,
    order: Sequence[int],
    keep: bool = False,
    why: str = "",
    *,
    first_game: int = 1,
    sure: bool = False,
) -> None:
    """`order` lists the positions as they are to bowl from `first_game` on. `keep` makes it the roster's order too."""
    if keep and actor.link_key:
        raise NotAllowed("Only the desk can change a roster.")
    with editing(actor, match, why, sure=sure) as edit:
        if sorted(order) != list(edit.lineups.rules.positions):
            raise Refused("Give each bowler a different position.")
        edit.open(side)
        if keep:
            _keep_order(edit, side, order, first_game)
        _reorder(edit, side, order, first_game)


def pair_up(actor: Actor, match: Match, first_game: int = 1, why: str = "", *, sure: bool = False) -> None:
    """Reorder the even lane's team from that game on, so that its absentees face the other team's."""
    with editing(actor, match, why, sure=sure) as edit:
        if len(edit.lineups.sides) < 2:
            raise Refused("There is no opponent to line up against.")
        edit.open(EVEN)
        _reorder(edit, EVEN, order_to_pair_up(edit.lineups, first_game), first_game)


def _reorder(edit: Edit, side: int, order: Sequence[int], first_game: int) -> None:
    lineups = edit.lineups
    edit.say(f"Changed the order of {lineups.team_name(side)} from game {first_game}")
    if first_game == 1:
        renumber_positions(edit, side, order)
    else:
        set_turns(edit, side, order, first_game)
    edit.forget_turn(side)


def renumber_positions(edit: Edit, side: int, order: Sequence[int]) -> None:
    for line in edit.lineups.side_lines(side):
        if line.series.position:
            edit.writer(side).rows.update(line.series, position=order.index(line.series.position) + 1, turns=[])


def set_turns(edit: Edit, side: int, order: Sequence[int], first_game: int) -> None:
    lineups = edit.lineups
    orders = [order_in(lineups, side, game) if game < first_game else order for game in lineups.rules.game_numbers]
    for line in lineups.side_lines(side):
        if position := line.series.position:
            turns = [each.index(position) + 1 for each in orders]
            edit.writer(side).rows.update(line.series, turns=[] if set(turns) == {position} else turns)


def _keep_order(edit: Edit, side: int, order: Sequence[int], game: int) -> None:
    """Members take tonight's positions; one who is not bowling takes the position of whoever stands in for them."""
    lineups = edit.lineups
    roster = lineups.roster(side)
    bowling = [lineups.holder(side, Spot(game, place)).series.entry_id for place in order]
    wanted: dict[Place, int | None] = {}
    for place in roster:
        if place.entry_id in bowling:
            wanted[place] = bowling.index(place.entry_id) + 1
    for place in roster:
        if place not in wanted and place.position in order:
            choices = (order.index(place.position) + 1, *lineups.rules.positions)
            wanted[place] = next((position for position in choices if position not in wanted.values()), None)
    for place, position in wanted.items():
        if position != place.position:
            _move_on_roster(edit, place, position)


def _move_on_roster(edit: Edit, place: Place, position: int | None) -> None:
    week = edit.lineups.roster_week
    moved = Place(entry=place.entry, team_id=place.team_id, position=position, first_week=week)
    moved.last_week = place.last_week
    end_places(edit.log, places_from(week).filter(pk=place.pk), week)
    edit.log.save(moved)
