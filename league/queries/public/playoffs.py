"""The playoffs as pages, paper, the lobby and the JSON show them."""

import datetime
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from league.queries.public.leagues import PublicLeague
from league.queries.tables import Column, Link, Table
from league.rules.facts import NightFact, TeamFact
from league.rules.figures import Explained, Figure
from league.rules.playoffs.entrants import Entrant
from league.rules.playoffs.knockout import THIRD_PLACE, Knockout, Pairing, Round
from league.rules.playoffs.outcome import Playoffs, final_order
from league.rules.playoffs.total_pins import TotalPins
from league.rules.words import ordinal

_DECIDED = {"pins": "Won on pins", "forfeit": "Won by forfeit", "secretary": "Secretary’s ruling"}
ROUNDS_A_SLIDE, BOXES_A_COLUMN, ROWS_A_SLIDE = 3, 4, 12


class BracketLine(NamedTuple):
    """One of the two in a box."""

    team: Link | str  # or who will be there, such as "Winner of 1 v 8"
    seed: int | None = None
    points: Explained | None = None
    pins: Figure | None = None
    outcome: str = ""  # "won" or "lost"


class BracketBox(NamedTuple):
    lines: list[BracketLine]
    lanes: Link | None = None
    note: str = ""
    is_bye: bool = False


class BracketRound(NamedTuple):
    name: str
    night: NightFact | None
    boxes: list[BracketBox]
    third_place: BracketBox | None = None
    day: datetime.date | None = None  # on which it is bowled, if that is known

    @property
    def named_boxes(self) -> list[tuple[str, BracketBox]]:
        """Each box under the round's name, and then any match for third place under its own."""
        named = [(self.name, box) for box in self.boxes]
        return [*named, (THIRD_PLACE, self.third_place)] if self.third_place else named


class FinalPlace(NamedTuple):
    place: int
    team: TeamFact
    how: str  # such as "Lost in the final, as seed 2"


class PlayoffSlide(NamedTuple):
    """For the lobby. It has rounds of a knockout, or else a table."""

    title: str
    subtitle: str
    rounds: list[BracketRound]
    table: Table | None = None
    is_joined: bool = True  # whether each column leads to the next
    is_playoff: bool = True


class Bracket:
    def __init__(self, public: PublicLeague, playoffs: Playoffs) -> None:
        self.public, self.playoffs = public, playoffs
        self.url = f"{public.url}playoffs/"
        self.champion = playoffs.champion and public.team(playoffs.champion.id)

    @property
    def how_decided(self) -> str:
        pins = "pins with handicap" if self.public.handicapped else "pins"
        if isinstance(self.playoffs, TotalPins):
            return f"The most {pins} on the night win."
        return f"Each line has a team’s seed, its {pins} and its points. Points decide a match, then pins."

    @cached_property
    def rounds(self) -> list[BracketRound]:
        """Empty for playoffs on total pins."""
        if not isinstance(self.playoffs, Knockout):
            return []
        found: list[BracketRound] = []
        feeding: list[Pairing] = []
        for each in self.playoffs.rounds:
            found.append(self._round(each, feeding))
            feeding = each.pairings
        return found

    @property
    def first_day(self) -> datetime.date | None:
        """For total pins, its only one."""
        return self.public.fixtures.day_of_night(self.public.season.playoff_nights[0].week)

    def _round(self, shown: Round, feeding: list[Pairing]) -> BracketRound:
        winners = [_still_to_come("Winner", pairing) for pairing in feeding] or ["Bye"] * 2 * len(shown.pairings)
        boxes = [self._box(each, winners[2 * at : 2 * at + 2]) for at, each in enumerate(shown.pairings)]
        losers = [_still_to_come("Loser", pairing) for pairing in feeding]
        third = self._box(shown.third_place, losers) if shown.third_place else None
        day = self.public.fixtures.day_of_night(shown.night.week) if shown.night else None
        return BracketRound(shown.name, shown.night, boxes, third, day)

    def _box(self, pairing: Pairing, stand_ins: list[str]) -> BracketBox:
        slots = zip(pairing.slots, stand_ins, strict=True)
        lines = [self._line(pairing, entrant) if entrant else BracketLine(words) for entrant, words in slots]
        lanes = self.public.lanes(pairing.match.fact) if pairing.match else None
        return BracketBox(lines, lanes, self._note(pairing), pairing.is_bye)

    def _line(self, pairing: Pairing, entrant: Entrant) -> BracketLine:
        line, side = BracketLine(self.public.team(entrant.team.id), entrant.seed), entrant.side
        if side and side.has_result:
            line = line._replace(points=side.won, pins=_pins([game.total for game in side.games if game.counts]))
        if pairing.winner and not pairing.is_bye:
            line = line._replace(outcome="won" if entrant is pairing.winner else "lost")
        return line

    def _note(self, pairing: Pairing) -> str:
        if pairing.is_overtaken:
            return "Corrected after the draw"
        if pairing.needs_ruling and not pairing.result:
            return "Tied: to be settled" if pairing.match else "To be settled"
        status = self.public.fixtures.of(pairing.match).note if pairing.match else ""
        return _DECIDED.get(pairing.decided_by, status)

    @cached_property
    def table(self) -> Table:
        """Every team's night: a row for each match that it has, or on total pins, its place."""
        return self._pins_table(self.playoffs) if isinstance(self.playoffs, TotalPins) else self._matches_table()

    def _matches_table(self) -> Table:
        rows = []
        for each in self.rounds:
            for name, box in each.named_boxes:
                if box.is_bye:
                    continue
                where = {"round": name, "week": each.night and each.night.week, "lanes": box.lanes, "note": box.note}
                rows += [where | line._asdict() for line in box.lines if line.seed]
        keys = ("round", "week", "lanes", "seed", "team", "points", "pins", "outcome", "note")
        return Table("Playoffs", [Column(key) for key in keys], rows, name="playoffs")

    def _pins_table(self, playoffs: TotalPins) -> Table:
        games = self.public.season.rules_for(playoffs.night.week).game_numbers
        has_scores = any(entrant.game_totals for level in playoffs.places for entrant in level)
        rows: list[dict[str, Any]] = []
        for level in playoffs.places:
            place = len(rows) + 1 if has_scores else None
            rows += [{"place": place, **self._pins_row(playoffs, entrant)} for entrant in level]
        columns = [Column("place", "Place"), Column("team", "Team", text=True), Column("pins", "Pins")]
        columns += [Column(f"game{number}", f"Game {number}") for number in games]
        columns += [Column("seed", "Seed"), Column("lanes", "Lanes")]
        columns.append(Column("note", "Note" if playoffs.level_teams else "", text=True))
        return Table("Playoff on total pins", columns, rows, name="playoffs")

    def _pins_row(self, playoffs: TotalPins, entrant: Entrant) -> dict[str, Any]:
        tie = next((each for each in playoffs.level_teams if entrant.team in each.teams), None)
        games = enumerate(entrant.side.games if entrant.side else (), 1)
        return {
            "team": self.public.team(entrant.team.id),
            "seed": entrant.seed,
            "lanes": entrant.match and self.public.lanes(entrant.match.fact),
            "pins": _pins(entrant.game_totals) if entrant.game_totals else None,
            "note": tie and (_DECIDED["secretary"] if tie.is_ordered else "Tied: to be settled"),
            **{f"game{number}": game.total for number, game in games if game.settled},
        }

    @cached_property
    def places(self) -> list[FinalPlace]:
        """The whole league's final order. Empty until the playoffs are over."""
        found: list[FinalPlace] = []
        for level in final_order(self.public.season) or () if self.playoffs.is_finished else ():
            place = len(found) + 1
            found += [FinalPlace(place, team, self._how_placed(place, team)) for team in level]
        return found

    @cached_property
    def final_table(self) -> Table:
        rows = [{"place": place, "team": self.public.team(team.id), "how": how} for place, team, how in self.places]
        columns = [Column("place", "Place"), Column("team", "Team", text=True), Column("how", "How", text=True)]
        return Table("Final order", columns, rows, name="final-order")

    def _how_placed(self, place: int, team: TeamFact) -> str:
        if team not in self.playoffs.seeds:
            return "As in the table"
        if place == 1:
            return "Champions"
        if isinstance(self.playoffs, TotalPins):
            return f"{ordinal(place)} on total pins"
        final = self.playoffs.rounds[-1]
        if final.third_place and any(entrant.team is team for entrant in final.third_place.entrants):
            return f"{'Won' if place == 3 else 'Lost'} the match for third place"
        last = [each for each in self.playoffs.rounds if team in each.teams][-1]
        return f"Lost in the {last.name.lower()}, as seed {self.playoffs.seeds.index(team) + 1}"

    def slides(self) -> list[PlayoffSlide]:
        """The last three rounds fit one slide. An earlier round has its own until the next is drawn."""
        title = self.public.league.name
        subtitle = f"Champions: {self.champion}" if self.champion else "Playoffs"
        if not self.rounds:
            return [PlayoffSlide(title, subtitle, [], table) for table in self._table_slides()]
        early = self.rounds[:-ROUNDS_A_SLIDE]
        drawn = [each for each in self.rounds if each.night and each.night.seeds]
        slides = [PlayoffSlide(title, subtitle, self.rounds[-ROUNDS_A_SLIDE:])]
        if len(drawn) > len(early):
            return slides
        boxes = [box for box in drawn[-1].boxes if not box.is_bye]
        columns = [drawn[-1]._replace(boxes=run) for run in _runs(boxes, BOXES_A_COLUMN)]
        return [PlayoffSlide(title, subtitle, run, is_joined=False) for run in _runs(columns, 2)] + slides

    def _table_slides(self) -> Iterator[Table]:
        """Nobody taps that screen: no links, and no workings."""
        columns = [column for column in self.table.columns if column.key not in ("seed", "lanes", "note")]
        rows = [{key: cell and str(cell) for key, cell in row.items()} for row in self.table.rows]
        return (Table(self.table.title, columns, run) for run in _runs(rows, ROWS_A_SLIDE))


def bracket_of(public: PublicLeague) -> Bracket | None:
    return Bracket(public, public.playoffs) if public.playoffs else None


def bracket_for_week(public: PublicLeague, week: int) -> Bracket | None:
    """What a week's sheet and letter show: None unless it is a playoff night, or the night before the first."""
    nights = {night.week for night in public.season.playoff_nights}
    is_wanted = week in nights or public.calendar.after(week) in nights
    return bracket_of(public) if is_wanted else None


def playoff_slides(public: PublicLeague) -> list[PlayoffSlide]:
    bracket = bracket_of(public)
    return bracket.slides() if bracket else []


def _runs(items: list[Any], size: int) -> list[list[Any]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


def _pins(games: list[int]) -> Figure:
    return Figure(sum(games), lambda: f"Games of {' + '.join(map(str, games))}, with any handicap")


def _still_to_come(which: str, pairing: Pairing) -> str:
    """Who will come out of a match that has no winner yet."""
    seeds = [str(entrant.seed) for entrant in pairing.entrants]
    return f"{which} of {' v '.join(seeds)}" if len(seeds) == 2 else "To be decided"
