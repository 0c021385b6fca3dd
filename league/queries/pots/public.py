"""Brackets and pots as anyone may see them: names and scores, and never an amount."""

from functools import cached_property
from typing import Any, NamedTuple

from league.models import League, PotDraw
from league.queries.cache import StampedCache
from league.queries.clock import today
from league.queries.pots.nights import night_pots, shows_pots
from league.queries.seasons import season_of
from league.queries.tables import Column, Link, Table
from league.rules.figures import Explained
from league.rules.pots.contests import Bout, Bracket, Placing, Race
from league.rules.pots.nights import NightPots, PotResult
from league.rules.pots.scores import Score
from league.rules.words import count, listed, ordinal

_kept = StampedCache(24)


def drawn_weeks(league: League) -> list[int]:
    """The nights whose entries have closed, earliest first."""
    if not shows_pots(league):
        return []

    def read() -> list[int]:
        drawn = set(PotDraw.objects.filter(night__league=league).values_list("night__week", flat=True))
        return [week for week in season_of(league).calendar.order if week in drawn]

    return _kept.get(league, ("weeks", today()), read)


def public_night(league: League, week: int) -> "PublicNight":
    """Worked out once for all the phones, until a game ends or the draw changes."""
    return _kept.get(league, (week, today()), lambda: PublicNight(league, night_pots(league, week)))


def current_night(league: League) -> "PublicNight | None":
    """The night drawn last, until the league starts a later one."""
    weeks = drawn_weeks(league)
    if not weeks:
        return None
    calendar = season_of(league).calendar
    return None if calendar.is_before(weeks[-1], calendar.latest) else public_night(league, weeks[-1])


class Seat(NamedTuple):
    """One line of a match in a drawn bracket."""

    name: str
    entry_id: int | None = None
    score: str = ""
    working: str = ""
    state: str = "blank"  # or "waiting", "on" or "out"


class DrawnBracket(NamedTuple):
    pot: str
    number: int
    rounds: list[tuple[int, list[list[Seat]]]]  # the game that decides each, and its matches
    outcome: str


class Matchup(NamedTuple):
    """Where one bowler stands in one bracket."""

    bracket: DrawnBracket
    is_alive: bool
    state: str  # such as "Game 2" or "Out in game 1"
    score: str
    against: str


class OwnPot(NamedTuple):
    """One bowler's night in one pot."""

    name: str
    headline: str
    matchups: list[Matchup]
    places: list[tuple[str, str]]  # in a high pot: each race, and where they stand in it


class PublicNight:
    """Shared between requests once cached: read it, never change it."""

    def __init__(self, league: League, night: NightPots) -> None:
        self.week, self.day = night.week, night.scores.day
        self.url = f"{league.get_absolute_url()}pots/{night.week}/"
        self.entrants = night.entrants
        self.results = [result for result in night.results if result.stakes]
        self._entries = night.season.entries

    def name(self, entry_id: int) -> str:
        return self._entries[entry_id].name

    def link(self, entry_id: int) -> Link:
        return Link(self.name(entry_id), f"{self.url}bowlers/{entry_id}/")

    @property
    def everyone(self) -> list[Link]:
        return [self.link(entry_id) for entry_id in self._entries if entry_id in self.entrants]

    # Brackets

    @cached_property
    def _drawn(self) -> dict[Bracket, DrawnBracket]:
        return {bracket: self._draw(bracket) for result in self.results for bracket in result.brackets}

    def drawn(self, result: PotResult) -> list[DrawnBracket]:
        return [self._drawn[bracket] for bracket in result.brackets]

    def _draw(self, bracket: Bracket) -> DrawnBracket:
        rounds = [(bouts[0].game, [self._seats(bout) for bout in bouts]) for bouts in bracket.rounds]
        winners = [self.name(placing.entry_id) for placing in bracket.finish if placing.place == 1]
        outcome = f"{'Won' if len(winners) == 1 else 'Shared'} by {listed(winners)}" if winners else ""
        return DrawnBracket(bracket.pot.name, bracket.number, rounds, outcome)

    def _seats(self, bout: Bout) -> list[Seat]:
        seats = []
        for entry_id, score in bout.scores.items():
            state = "on" if entry_id in bout.winners else "out" if bout.is_beaten(entry_id) else "waiting"
            seats.append(Seat(self.name(entry_id), entry_id, _total(score), score.working if score else "", state))
        seats += [Seat("")] * len(bout.awaited)
        return seats + [Seat("Empty seat")] * (2 - len(seats))

    def alive_table(self, result: PotResult) -> Table:
        """Who is alive in most brackets."""
        rows: list[dict[str, Any]] = []
        for entry_id in result.stakes:
            alive = sum(bracket.is_alive(entry_id) for bracket in result.brackets)
            if alive:
                rows.append({"alive": alive, "bowler": self.name(entry_id)})
        heading = "First in" if all(bracket.is_settled for bracket in result.brackets) else "Alive in"
        columns = [Column("alive", heading), Column("bowler", "Bowler", text=True)]
        return Table(result.pot.name, columns, sorted(rows, key=lambda row: row["alive"], reverse=True))

    # High pots

    def race_table(self, race: Race) -> Table:
        rows = [
            {"place": placing.place, "bowler": self.link(placing.entry_id), "score": _explained(race, placing)}
            for placing in race.ranking
        ]
        columns = [Column("place", "Place"), Column("bowler", "Bowler", text=True), Column("score", "Score")]
        title = race.title if race.is_settled or not rows else f"{race.title}, so far"
        return Table(title, columns, rows, empty="No scores yet.")

    # One bowler

    def of_bowler(self, entry_id: int) -> list[OwnPot]:
        return [self._own_pot(result, entry_id) for result in self.results if entry_id in result.stakes]

    def _own_pot(self, result: PotResult, entry_id: int) -> OwnPot:
        name = result.pot.name
        if result.called_off:
            return OwnPot(name, f"Off, as {result.called_off}", [], [])
        if not result.pot.is_brackets:
            places = [(_race_name(race), _standing(race, entry_id)) for race in result.races]
            return OwnPot(name, "", [], places)
        own = [bracket for bracket in result.brackets if entry_id in bracket.seats]
        matchups = [self._matchup(bracket, entry_id) for bracket in own]
        return OwnPot(name, _headline(own, entry_id), matchups, [])

    def _matchup(self, bracket: Bracket, entry_id: int) -> Matchup:
        bout, is_alive = bracket.bouts_of(entry_id)[-1], bracket.is_alive(entry_id)
        state = f"Game {bout.game}" if is_alive else f"Out in game {bout.game}"
        for placing in bracket.finish:
            if placing.entry_id == entry_id:
                state = "Won" if (placing.place, placing.tied) == (1, 1) else _place(placing)
        rivals = [f"{self.name(pk)} {_total(score)}".strip() for pk, score in bout.scores.items() if pk != entry_id]
        rivals += [self._winner_of(earlier) for earlier in bout.awaited]
        return Matchup(self._drawn[bracket], is_alive, state, _total(bout.scores[entry_id]), listed(rivals))

    def _winner_of(self, bout: Bout) -> str:
        if bout.awaited:
            return "the winner of the other half"
        return " or ".join(self.name(entry_id) for entry_id in bout.scores if not bout.is_beaten(entry_id))


def _total(score: Score | None) -> str:
    return "" if score is None else str(score.total)


def _explained(race: Race, placing: Placing) -> Explained:
    return Explained(str(placing.total), lambda: race.working(placing))


def _place(placing: Placing) -> str:
    return ordinal(placing.place) if placing.tied == 1 else f"Tied for {ordinal(placing.place)}"


def _race_name(race: Race) -> str:
    return f"Game {race.games[0]}" if len(race.games) == 1 else "Series"


def _standing(race: Race, entry_id: int) -> str:
    for placing in race.ranking:
        if placing.entry_id == entry_id:
            return f"{_place(placing)}{'' if race.is_settled else ' so far'}, with {race.working(placing)}"
    own = race.scores[entry_id]
    return own[0].working if own[0] and None not in own else "No score yet"


def _headline(brackets: list[Bracket], entry_id: int) -> str:
    if not brackets:
        return "No seat in the draw"
    alive = [bracket for bracket in brackets if bracket.is_alive(entry_id)]
    out_of = len(brackets)
    if any(not bracket.is_settled for bracket in alive):
        return f"Alive in {len(alive)} of {out_of}"
    seconds = sum(placing.entry_id == entry_id and placing.place == 2 for each in brackets for placing in each.finish)
    if alive:
        return f"First in {len(alive)} of {out_of}" + (f", second in {seconds}" if seconds else "")
    return f"Second in {seconds} of {out_of}" if seconds else f"Alive in 0 of {out_of}"


def lobby_tables(league: League) -> list[tuple[Table, str]]:
    """A table and its subtitle for each pot that is being bowled for today."""
    night = current_night(league)
    if night is None or night.day != today():
        return []
    found = []
    for result in night.results:
        if result.brackets:
            found.append((night.alive_table(result), f"{league.name} · {count(len(result.brackets), 'bracket')}"))
        begun = [race for race in result.races if race.ranking]
        if begun:
            found.append((night.race_table(begun[-1]), league.name))
    return [(table, subtitle) for table, subtitle in found if table.rows]
