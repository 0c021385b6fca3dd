"""What a league brought with it when it moved in, and whose figures it did not. Those are unknown, not zero."""

from collections import defaultdict
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from league.rules.facts import HIGHS, EntryFact, PlaceFact, SeasonFacts, TeamFact
from league.rules.season.calendar import carried_through
from league.rules.words import count

ALL_EARLIER = 0  # in place of a segment's number: every segment before the one that the league moved in during
FIRST_GAMES = 21  # whose average most improved starts from, for a bowler with no entering average


class Figures(StrEnum):
    """A kind of figure that a league can move in without. These are the keys of the secretary's rulings."""

    POINTS = "points"
    EARLIER_POINTS = "earlier_points"
    WINNERS = "winners"
    TEAM_PINS = "team_pins"
    GAMES = "games"
    ENTERING_AVERAGES = "entering_averages"
    BOWLERS_SCRATCH_GAME = "bowlers_scratch_game"
    BOWLERS_SCRATCH_SERIES = "bowlers_scratch_series"
    BOWLERS_HANDICAP_GAME = "bowlers_handicap_game"
    BOWLERS_HANDICAP_SERIES = "bowlers_handicap_series"
    TEAMS_SCRATCH_GAME = "teams_scratch_game"
    TEAMS_SCRATCH_SERIES = "teams_scratch_series"
    TEAMS_HANDICAP_GAME = "teams_handicap_game"
    TEAMS_HANDICAP_SERIES = "teams_handicap_series"

    @classmethod
    def high(cls, whose: str, name: str) -> "Figures":
        """From "bowlers" or "teams", and a name in HIGHS."""
        return cls(f"{whose}_{name}")


class MoveRuling(StrEnum):
    """What a secretary can rule about figures that were not carried in."""

    FROM_THE_MOVE = "from the move"  # only what is bowled here counts, for everyone
    COMPLETE = "complete"  # what has been typed is all that there is, or all that could win


class EarlierPoints(NamedTuple):
    won: Decimal
    lost: Decimal | None  # a sheet may print only the points won


Lacking = list[TeamFact] | list[EntryFact]


class CarriedIn:
    """A season's carried-in figures. For a league that began here, nothing is lacking."""

    def __init__(self, facts: SeasonFacts) -> None:
        self.facts, self.rules = facts, facts.rules
        self.week = carried_through(facts.teams.values())
        self.segment = self.rules.segment_of(self.week)
        self.earlier_segments = range(1, self.segment)
        self.teams = [team for team in facts.teams.values() if team.first_week <= self.week]

    def first_week_of(self, segment: int) -> int:
        return [1, *sorted(set(self.rules.segment_starts))][segment - 1]

    def counts_from_the_move(self, figures: Figures) -> bool:
        return bool(self.week) and self.facts.move_rulings.get(figures) == MoveRuling.FROM_THE_MOVE

    def lacking(self, figures: Figures) -> Lacking:
        """The teams or bowlers whose figures are still awaited. A ruling ends the wait."""
        return [] if figures in self.facts.move_rulings else self.without(figures)

    def without(self, figures: Figures) -> Lacking:
        """The teams or bowlers who bowled before the move, and have no such figure from then."""
        return self._without.get(figures, []) if self.week else []

    @cached_property
    def _without(self) -> dict[Figures, Lacking]:
        found: dict[Figures, Lacking] = {
            Figures.POINTS: self._without_points(),
            Figures.EARLIER_POINTS: self._without_earlier_points(),
            Figures.TEAM_PINS: [
                team for team in self.teams if not all(getattr(team, f"carry_{pins}") for pins in self.pins_needed)
            ],
            Figures.GAMES: self._without_games,
            Figures.ENTERING_AVERAGES: self._without_entering_average(),
        }
        for name in HIGHS:
            if self.rules.has_handicaps or name.startswith("scratch"):
                found[Figures.high("teams", name)] = [team for team in self.teams if name not in team.carry_highs]
                found[Figures.high("bowlers", name)] = self._without_high(name)
        return found

    def _without_points(self) -> list[TeamFact]:
        """A team on 0 points is told from one with none carried in by its points lost, where teams have those."""
        if any(team.carry_lost for team in self.teams):
            return [team for team in self.teams if not (team.carry_won or team.carry_lost or team.carry_unearned)]
        if any(team.carry_won for team in self.teams) and self.rules.rank_by != "percentage":
            return []
        return self.teams

    @property
    def pins_needed(self) -> list[str]:
        """Which of the teams' total pins the rules go by."""
        needed = {*self.rules.tie_breaks, *(["handicap_pins"] if self.rules.per_pins else [])}
        return [pins for pins in ("handicap_pins", "scratch_pins") if pins in needed]

    @property
    def earlier_points_needed(self) -> list[int]:
        """The segments whose points the rules go by: each of them if each pays its places, or else their sum."""
        if not self.earlier_segments:
            return []
        if len(self.earlier_segments) == 1 or (self.rules.places_each_segment and self.rules.place_prizes):
            return list(self.earlier_segments)
        return [ALL_EARLIER]

    def _without_earlier_points(self) -> list[TeamFact]:
        needed = self.earlier_points_needed
        return [
            team for team in self.teams if not all(self._is_enough(self.earlier_points(team, each)) for each in needed)
        ]

    def _is_enough(self, points: EarlierPoints | None) -> bool:
        return points is not None and (points.lost is not None or self.rules.rank_by != "percentage")

    def has_earlier_points(self, segment: int) -> bool:
        """Whether a table can count an earlier segment, or ALL_EARLIER. It takes every team's points."""
        if not self.earlier_segments or self.counts_from_the_move(Figures.EARLIER_POINTS):
            return False
        return all(self._is_enough(self.earlier_points(team, segment)) for team in self.teams)

    def earlier_points(self, team: TeamFact, segment: int) -> EarlierPoints | None:
        """A team's points in an earlier segment, or in ALL_EARLIER. Any one of those follows from the others."""
        stored = {
            int(key): EarlierPoints(Decimal(won), None if lost is None else Decimal(lost))
            for key, (won, lost) in team.earlier_points.items()
        }
        for each in self.earlier_segments:
            if team.first_week >= self.first_week_of(each + 1):
                stored[each] = EarlierPoints(Decimal(0), Decimal(0))
        others = [stored.get(each) for each in self.earlier_segments if each != segment]
        known = [points for points in others if points]
        if segment in stored or len(known) < len(others):
            return stored.get(segment)
        lost = [points.lost for points in known if points.lost is not None]
        rest = EarlierPoints(
            sum((points.won for points in known), Decimal(0)),
            sum(lost, Decimal(0)) if len(lost) == len(known) else None,
        )
        if segment == ALL_EARLIER:
            return rest
        whole = stored.get(ALL_EARLIER)
        if whole is None:
            return None
        return EarlierPoints(
            whole.won - rest.won, None if whole.lost is None or rest.lost is None else whole.lost - rest.lost
        )

    @cached_property
    def members(self) -> list[EntryFact]:
        """Those on a roster, who alone can win a prize."""
        rostered = {place.entry_id for place in self.facts.places}
        return [entry for entry in self.facts.entries.values() if entry.id in rostered]

    @cached_property
    def _without_games(self) -> list[EntryFact]:
        """Those marked as waiting, and each team's first roster here if none of it has any games."""
        entries = self.facts.entries
        places: dict[int, list[PlaceFact]] = defaultdict(list)
        for place in self.facts.places:
            places[place.team_id].append(place)
        waiting = {entry.id for entry in entries.values() if entry.awaits_games and not entry.carry_games}
        for team in self.teams:
            start = max(self.week + 1, min((place.first_week for place in places[team.id]), default=0))
            first_roster = [place.entry_id for place in places[team.id] if place.first_week <= start]
            if not any(entries[entry_id].carry_games for entry_id in first_roster):
                waiting.update(first_roster)
        return [entry for entry in entries.values() if entry.id in waiting]

    def _without_high(self, name: str) -> list[EntryFact]:
        fewest = self.rules.games_per_night if name.endswith("series") else 1
        is_complete = self.facts.move_rulings.get(Figures.GAMES) == MoveRuling.COMPLETE
        unknown = set() if is_complete else set(self._without_games)
        bowled = [entry for entry in self.members if entry.carry_games >= fewest or entry in unknown]
        return [entry for entry in bowled if name not in entry.carry_highs]

    def _without_entering_average(self) -> list[EntryFact]:
        """For most improved. Where the others' came along, one without is a newcomer, who starts from early games."""
        bowled = [entry for entry in self.members if entry.carry_games]
        without = [entry for entry in bowled if entry.entering_average is None]
        settled = [entry for entry in bowled if entry.carry_games >= self.rules.entering_games]
        if any(entry.entering_average is not None for entry in settled):
            return [entry for entry in without if entry.carry_games > FIRST_GAMES]
        if len(without) < len(bowled):  # a sheet prints one only for as long as it stands
            return [entry for entry in without if entry in settled]
        return without

    def caveats(self, figures: Figures, lacking: Lacking, through: int) -> list[str]:
        """What a list must say about the weeks that it covers, after a week."""
        first = self.first_week_of(self.segment) if figures is Figures.EARLIER_POINTS else self.week + 1
        if self.counts_from_the_move(figures):
            return [f"Counts from week {first}"]
        if not lacking:
            is_high = figures.partition("_")[2] in HIGHS
            is_ruled = is_high and figures in self.facts.move_rulings and self.without(figures)
            return [f"Has only the best of {weeks_in_words(1, self.week)}"] if is_ruled else []
        if figures is Figures.ENTERING_AVERAGES:
            return [f"No entering average was carried in for {how_many(lacking)}"]
        if figures is not Figures.EARLIER_POINTS and self._some_have(figures):
            return [f"Lacks {weeks_in_words(1, first - 1)} for {how_many(lacking)}"]
        return [covers_only(first, through)]

    def _some_have(self, figures: Figures) -> bool:
        if figures is Figures.GAMES:
            return any(entry.carry_games for entry in self.members)
        whose, _, high = figures.partition("_")
        if high in HIGHS:
            return any(high in each.carry_highs for each in (self.teams if whose == "teams" else self.members))
        return len(self.without(figures)) < len(self.teams)


def how_many(lacking: Lacking) -> str:
    """Such as "3 bowlers". Empty for none."""
    if not lacking:
        return ""
    return count(len(lacking), "team" if isinstance(lacking[0], TeamFact) else "bowler")


def weeks_in_words(first: int, last: int) -> str:
    return f"week {first}" if first == last else f"weeks {first} to {last}"


def covers_only(first: int, through: int) -> str:
    """The caveat of figures that have nothing from before a week."""
    if through < first:
        return f"Lacks {weeks_in_words(1, first - 1)}"
    return f"Covers {weeks_in_words(first, through)} only"
