"""What is on the lanes today, ball by ball, from the cached seasons and one read of the balls."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.models import Entry, Game, League, Match
from league.queries import topics
from league.queries.clock import today
from league.queries.desk.earlier_games import bests_before
from league.queries.desk.pairs import lane_on, matches_on
from league.queries.public.leagues import PublicLeague
from league.queries.public.weeks import SIDE_NAMES, match_row, pins_heading
from league.queries.tables import Column, Link, Table
from league.rules.facts import GameFact, Kind, SeriesFact
from league.rules.match.in_play import game_so_far, progress
from league.rules.match.matches import MatchResult
from league.rules.season.calendar import MatchState
from league.rules.season.expected import expected
from league.rules.settings import Rules


class Playing(NamedTuple):
    public: PublicLeague
    match: Match
    result: MatchResult  # with its balls


def _marks(game: GameFact, series: SeriesFact, rules: Rules, best_before: int | None) -> list[str]:
    """What is special about a game. A bowler with no earlier game has no best to beat."""
    feat = progress(game.balls, rules.scoring).feat
    marks = [feat] if feat else []
    can_be_best = game.counts and rules.counts_in_averages
    if can_be_best and best_before is not None and game.total == max(series.scores) > best_before:
        marks.append("Personal best")
    return marks


def _idle_note(match: Match, result: MatchResult) -> str:
    """For a match on which no game is being bowled."""
    if match.final or result.is_bowled:
        return "Final" if match.final else "All bowled"
    return "Postponed" if match.postponed and match.date is None else "Not started"


def _game_in_hand(result: MatchResult, last_begun: int) -> dict[str, Any]:
    """The game that the slower team is on, so that the two totals can be compared."""
    unsettled = min(n for side in result.sides for n, game in enumerate(side.games, 1) if not game.settled)
    number = min(unsettled, last_begun)
    races = {SIDE_NAMES[side.side]: game_so_far(result.rules, side, number) for side in result.sides}
    note = f"Game {number}"
    if number == unsettled and any(series.games.get(number, GameFact()).balls for series in result.fact.series):
        note += f", frame {min(each.frame for each in races.values())}"
    pins = {f"{name}_pins": each.total for name, each in races.items()}
    return pins | {"pins_are": pins_heading(result, f"game {number} only"), "note": note, "live": True}


class Tonight:
    def __init__(self, leagues: QuerySet[League]) -> None:
        self.day = today()
        found = matches_on(leagues, self.day).exclude(night=None).order_by("night__league__start_time", "lane")
        games: dict[int, dict[int, GameFact]] = defaultdict(dict)
        for game in Game.objects.filter(series__match__in=[match.pk for match in found]).order_by("number"):
            games[game.series_id][game.number] = game.fact
        publics = {league: PublicLeague(league) for league in dict.fromkeys(match.league for match in found) if league}
        facts = {fact.id: (public, fact) for public in publics.values() for fact in public.season.facts.matches}
        self.leagues, self.playing = list(publics.values()), []
        for match in found:
            if match.pk in facts:
                public, fact = facts[match.pk]
                series = [replace(each, games=games[each.id]) for each in fact.series]
                self.playing.append(Playing(public, match, expected(public.season, replace(fact, series=series))))

    @property
    def topics(self) -> list[str]:
        return [
            topics.HOUSE,
            topics.EDITS,  # a correction in any league may move a personal best
            *(topics.season_topic(public.league.pk) for public in self.leagues),
            *(topics.match_topic(each.match.pk) for each in self.playing),
        ]

    def boards(self) -> list[tuple[PublicLeague, list[dict[str, Any]]]]:
        """Each league's matches, with the score of the game in hand."""
        boards = []
        for public in self.leagues:
            own = [each for each in self.playing if each.public is public]
            if any(map(self._is_on, own)):
                boards.append((public, [self._row(each) for each in own]))
        return boards

    def _is_on(self, playing: Playing) -> bool:
        """Whether anyone bowls in it today. A postponed match is listed only beside those that are on."""
        fixture = playing.public.fixtures.of(playing.result)
        if playing.match.visit_date == self.day:
            return True
        return fixture.day is not None and fixture.state is not MatchState.NOTHING_TO_BOWL

    def _row(self, playing: Playing) -> dict[str, Any]:
        public, match, result = playing
        row, lane = match_row(public, result), lane_on(match, self.day)
        row["lanes"] = Link(f"{lane}–{lane + 1}", row["lanes"].url)
        begun = [number for series in result.fact.series for number, game in series.games.items() if game.has_score]
        if begun and not result.settled:
            return row | _game_in_hand(result, max(begun))
        if not match.forfeited_by_id:
            row["note"] = _idle_note(match, result)
        return row

    def high_games(self) -> Table:
        """Best first, after any 300 still in progress."""
        matches = [each.match for each in self.playing]
        bests = bests_before(Entry.objects.filter(series__match__in=matches).distinct(), matches) if matches else {}
        rows = []
        for public, match, result in self.playing:
            for side in result.sides:
                for series in side.series:
                    if not (series.entry and series.fact.position) or series.fact.date != self.day:
                        continue
                    for game in series.fact.games.values():
                        marks = _marks(game, series.fact, result.rules, bests.get(series.entry.id))
                        if game.kind is Kind.BOWLED and (game.counts or marks):
                            rows.append(
                                {
                                    "score": game.total,
                                    "bowler": series.entry.name,
                                    "team": public.season.teams[side.team_id].name,
                                    "lane": lane_on(match, self.day) + side.side,
                                    "mark": " · ".join(marks),
                                }
                            )
        rows.sort(key=lambda row: (row["score"] is None, row["score"]), reverse=True)
        columns = [
            Column("score", "Game"),
            Column("bowler", "Bowler", text=True),
            Column("team", "Team", text=True),
            Column("lane", "Lane"),
            Column("mark", "Mark", text=True),
        ]
        return Table("Tonight’s high games", columns, rows)
