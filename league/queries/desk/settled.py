"""What is settled in a match, and how a change would disturb it."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q

from league.models import Game
from league.queries.desk.earlier_games import result_of
from league.queries.desk.lineups import Lineups
from league.queries.desk.reached import is_finished
from league.rules.facts import EVEN, ODD
from league.rules.match.matches import SideResult
from league.rules.words import plain


@dataclass
class Scoreline:
    """A match's figures at one moment."""

    lineups: Lineups

    def __post_init__(self) -> None:
        self.sides = {side.side: side for side in result_of(self.lineups).sides}

    def bowlers_games(self) -> dict[tuple[int, int, str], tuple[str, int]]:
        """By side, game and bowler: the name and the score of each game that a bowler has finished."""
        games = {}
        for side, result in self.sides.items():
            for series in result.series:
                line = self.lineups.lines[series.fact.id]
                for number in series.slots:
                    score = series.own_score(number) if self.lineups.league else line.game(number).total
                    if score is not None and line.game(number).has_score:
                        games[side, number, line.key] = line.name, score
        return games

    def team_total(self, side: int, number: int) -> str:
        """With handicap."""
        game = self.sides[side].games[number - 1]
        if game.forfeited:
            return "forfeited"
        return str(game.total) if game.settled else "unfinished"

    def game_points(self, number: int) -> str:
        return _as_score([_won_in_game(side, number) for side in self.sides.values()])

    def series_points(self) -> str:
        """Those that belong to no one game."""
        won = []
        for side in self.sides.values():
            in_games = sum(_won_in_game(side, number) for number in self.lineups.rules.game_numbers)
            won.append(side.record.won - in_games)
        return _as_score(won)


def _won_in_game(side: SideResult, number: int) -> Decimal:
    """The team's point and its bowlers'."""
    points = [side.games[number - 1].point]
    points += [position.games.get(number) for position in side.points_by_position.values()]
    return sum((point.value for point in points if point), Decimal(0))


def _as_score(won: list[Decimal]) -> str:
    return "–".join(plain(points) for points in won)


def disturbances(before: Scoreline, after: Scoreline) -> list[str]:
    """A sentence for each finished game's score or points that is not the same afterward."""
    found = _bowlers_disturbed(before, after)
    lineups = before.lineups
    if lineups.league is None:
        return found
    is_match_over = True
    for number in lineups.rules.game_numbers:
        finished = [side for side in lineups.sides if is_finished(lineups, side, number)]
        if any(_was_waiting_for_a_name(lineups, after.lineups, side, number) for side in finished):
            finished = []
        for side in finished:
            title = f"{lineups.team_name(side)}, game {number}"
            found += _changed(title, before.team_total(side, number), after.team_total(side, number))
        if finished == lineups.sides:
            found += _changed(f"Points for game {number}", before.game_points(number), after.game_points(number))
        else:
            is_match_over = False
    if is_match_over:
        found += _changed("Points for the series", before.series_points(), after.series_points())
    return found


def _was_waiting_for_a_name(before: Lineups, after: Lineups, side: int, number: int) -> bool:
    """Whether a team's game only looked finished, because the bowler who now has it to bowl had not been named.

    A first recap is typed row by row, so until its last name, each empty place scores as a vacancy.
    """
    now = after.spots(side)
    vacant = [spot for spot, line in before.spots(side).items() if spot.game == number and line.is_vacancy]
    is_named = any(not now[spot].is_vacancy and not now[spot].game(number).settled for spot in vacant)
    return is_named and _is_first_recap(before, side)


def _is_first_recap(lineups: Lineups, side: int) -> bool:
    """Whether the team has only typed totals in this match, and no score in any other."""
    for line in lineups.side_lines(side):
        if any(game.balls for game in line.games.values()):
            return False
    team = lineups.match.teams[side]
    on_odd_lane = Q(series__side=ODD, series__match__odd_team=team)
    on_even_lane = Q(series__side=EVEN, series__match__even_team=team)
    scores = Game.objects.filter(on_odd_lane | on_even_lane, total__isnull=False)
    return not scores.exclude(series__match=lineups.match).exists()


def _bowlers_disturbed(before: Scoreline, after: Scoreline) -> list[str]:
    found = []
    now = after.bowlers_games()
    for (side, number, bowler), (name, score) in before.bowlers_games().items():
        _, new_score = now.get((side, number, bowler), (name, "no score"))
        found += _changed(f"{name}, game {number}", str(score), str(new_score))
    return found


def _changed(title: str, old: str, new: str) -> list[str]:
    return [] if old == new else [f"{title}: {old} becomes {new}."]
