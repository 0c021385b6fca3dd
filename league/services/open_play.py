"""Walk-ins: a match with no league, which no league's figures ever read."""

from collections.abc import Sequence

from league.models import Change, Match, Series
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.lineups import Lineups
from league.rules.cursor import Spot
from league.rules.facts import ODD
from league.rules.refusal import Refused, Unsure
from league.services.changes import change, must_score
from league.services.closing import make_final
from league.services.editing import editing
from league.services.rosters import tidy_name

MAX_NAMES, MAX_GAMES = 8, 12


def start_open_play(actor: Actor, lane: int, names: Sequence[str], sure: bool = False) -> Match:
    """Earlier open play on that lane is finished first."""
    must_score(actor, None)
    if not 1 <= len(names) <= MAX_NAMES:
        raise Refused(f"Type one to {MAX_NAMES} names, one on each line.")
    with change(actor, None, f"Open play on lane {lane}", kind=Change.Kind.ENTRY) as log:
        for earlier in Match.objects.filter(night=None, lane=lane, final=False):
            if not sure and earlier.date == today() and (owed := Lineups(earlier).gaps()):
                raise Unsure(f"Open play on lane {lane} has not finished: {owed[ODD]}.")
            make_final(actor, earlier)
        match = log.save(Match(lane=lane, date=today(), open_games=1))
        log.create_all(
            [Series(match=match, side=ODD, position=at, guest=tidy_name(name)) for at, name in enumerate(names, 1)]
        )
    return match


def play_again(actor: Actor, match: Match, after_game: int) -> None:
    """Start the game after that one, unless it has been started."""
    with editing(actor, match) as edit:
        match = edit.lineups.match
        if match.night or match.open_games >= MAX_GAMES:
            raise Refused(f"Open play holds {MAX_GAMES} games. Start again from the desk.")
        if match.open_games == after_game:
            match.open_games += 1
            edit.say(f"Game {match.open_games}")
            edit.log.save(match)
            edit.point_cursor(ODD, Spot(match.open_games, 1))
