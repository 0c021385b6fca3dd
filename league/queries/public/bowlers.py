"""Every bowler's figures, and one bowler's season."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Max, QuerySet, Sum

from league.models import Entry, Game, League
from league.queries.cells import bowler_cells
from league.queries.desk.earlier_games import counted_games
from league.queries.public.charts import Chart
from league.queries.public.leagues import PublicLeague
from league.queries.public.weeks import series_columns, series_row
from league.queries.tables import Column, Link, Table
from league.rules.facts import HIGHS, EntryFact, GameFact, Kind
from league.rules.match.averages import average_of
from league.rules.season.bowlers import BowlerRecord, bowler_record
from league.rules.season.carried_in import Figures, MoveRuling, weeks_in_words
from league.rules.season.expected import scored_on
from league.rules.season.results import BowledSeries, Season
from league.rules.season.shots import Shots, shots
from league.rules.words import count


def bowler_rows(
    public: PublicLeague, records: Iterable[BowlerRecord], after: int | None = None
) -> list[dict[str, Any]]:
    """With the average and handicap that each takes into their next match, or into the night `after` a given one."""
    rows, calendar = [], public.calendar
    coming = calendar.after(after) if after else calendar.next
    for record in records:
        entry = record.entry
        week = coming if after else public.fixtures.next_week_of_bowler(entry)
        average, handicap = scored_on(public.season, entry, week)
        team = public.team_of(entry, coming)
        own = {
            "id": entry.id,
            "bowler": public.bowler(entry),
            "team": public.team(team) if team else None,
            "division": entry.division or None,
            "next_average": average,
            "handicap": handicap,
            "points": record.points_won,
        }
        rows.append(bowler_cells(record) | own)
    return rows


def bowler_columns(public: PublicLeague, rows: list[dict[str, Any]]) -> list[Column]:
    """The next night's average has a column only where an entering average, a limit or a re-rating makes it differ."""
    differs = any(str(row["average"]) != str(row["next_average"]) for row in rows)
    return [
        Column("id"),
        Column("bowler", "Bowler", text=True),
        Column("average", "Average"),
        Column("next_average", "Bowls on" if differs else ""),
        Column("handicap", "Hdcp" if public.handicapped else ""),
        Column("games", "Games"),
        Column("pins", "Pins"),
        Column("high_scratch_game", "High game"),
        Column("high_scratch_series", "High series"),
        Column("high_handicap_game"),
        Column("high_handicap_series"),
        Column("points", "Points" if public.has_bowler_points else ""),
    ]


def bowlers_table(public: PublicLeague, week: int | None = None) -> Table:
    """After a night, or as things stand. Highest average first, the members before the substitutes."""
    season, calendar = public.season, public.calendar
    through = calendar.table_week(week) if week else None
    roll_offs = {each for each in calendar.order if each == week or calendar.is_before(each, week)} - set(season.weeks)
    records = [bowler_record(season, entry, through, also=roll_offs) for entry in season.entries.values()]
    records.sort(key=lambda record: -record.exact_average)
    rows = sorted(bowler_rows(public, records, week), key=lambda row: row["team"] is None)
    columns = [
        *bowler_columns(public, rows),
        Column("team", "Team", text=True),
        Column("division", "Division" if any(row["division"] for row in rows) else "", text=True),
    ]
    empty = "No bowlers yet. The desk or the secretary adds them."
    caveats = [*(() if week else public.caveats), *carried_caveats(season)]
    return Table("Averages", columns, rows, empty, "bowlers", caveats=caveats)


def carried_caveats(season: Season, entry: EntryFact | None = None) -> list[str]:
    """What the averages and highs lack from before the move: those in the list of bowlers, or on one bowler's page."""
    carried = season.carried_in
    highs = HIGHS if entry else ("scratch_game", "scratch_series")
    without: dict[str, set[object]] = {
        "Averages": set(carried.without(Figures.GAMES)),
        "Highs": {each for name in highs for each in carried.without(Figures.high("bowlers", name))},
    }
    if season.facts.move_rulings.get(Figures.GAMES) == MoveRuling.COMPLETE:
        del without["Averages"]
    weeks = weeks_in_words(1, carried.week)
    if entry:
        if entry in without["Highs"] and entry.carry_highs:
            without["Some highs"] = without.pop("Highs")
        return [f"{what} lack {weeks}" for what, whose in without.items() if entry in whose]
    return [f"{what} of {count(len(whose), 'bowler')} lack {weeks}" for what, whose in without.items() if whose]


class BowlerSeason:
    """What one bowler's page shows."""

    def __init__(self, public: PublicLeague, entry: EntryFact) -> None:
        self.public, self.entry = public, entry
        self.record = bowler_record(public.season, entry)
        self.figures = bowler_rows(public, [self.record])[0]
        self.caveats = carried_caveats(public.season, entry)
        self.balls: dict[int, dict[int, GameFact]] = defaultdict(dict)  # by series id and game number
        games = Game.objects.filter(series__entry=entry.id).exclude(balls="").order_by("number")
        for series_id, number, kind, total, missed, balls in games.values_list(
            "series_id", "number", "kind", "total", "frames_missed", "balls"
        ):
            self.balls[series_id][number] = GameFact(Kind(kind), total, missed, balls)

    def needs(self) -> dict[str, Any] | None:
        """The next series that would raise the average, and the one that would keep it."""
        public, average = self.public, self.record.average
        week = public.fixtures.next_week_of_bowler(self.entry)
        rules = public.season.rules_for(week)
        if average is None or week is None or not rules.counts_in_averages:
            return None
        games = rules.games_per_night
        raised, kept = (self.record.series_for(average.value + more, games) for more in (1, 0))
        return {"week": week, "raised": raised, "kept": kept, "to": average.value + 1}

    def series_table(self) -> Table:
        rows = [self._series_row(bowled_series) for bowled_series in reversed(self.record.all_series)]
        columns = [
            Column("week", "Week"),
            *series_columns(self.public, [each.match for each in self.record.all_series]),
            Column("date", "Date", text=True),
            Column("opponent", "Against", text=True),
            Column("lanes", "Sheet", text=True),
            Column("team"),
            Column("note", "Note" if any(row["note"] for row in rows) else "", text=True),
        ]
        return Table("Every series", columns, rows, "No series yet.", "series")

    def _series_row(self, bowled_series: BowledSeries) -> dict[str, Any]:
        public, (match, side, series) = self.public, bowled_series
        team, other = public.team(side.team_id, match.fact.week), match.opponent(side)
        notes = [public.match_note(match)]
        if public.season.is_substitute(bowled_series):
            notes.insert(0, f"Substitute for {team}")
        return series_row(side, series) | {
            "week": public.night(match.fact.week),
            "date": self._day_of(bowled_series),
            "team": team,
            "opponent": public.team(other.team_id if other else None, match.fact.week),
            "lanes": public.lanes(match.fact),
            "note": ". ".join(filter(None, notes)),
        }

    def _day_of(self, bowled_series: BowledSeries) -> datetime.date | None:
        """The day that it was bowled, or until it is, the day of its match."""
        series = bowled_series.series.fact
        if any(game.has_score for game in series.games.values()):
            return series.date
        return self.public.fixtures.of(bowled_series.match).day

    def sheets(self) -> list[tuple[BowledSeries, list[GameFact]]]:
        """The series that have balls, latest first."""
        with_balls = [each for each in reversed(self.record.all_series) if each.series.fact.id in self.balls]
        return [(each, list(self.balls[each.series.fact.id].values())) for each in with_balls]

    def shots(self) -> Shots:
        bowled = []
        for (match, _, _), games in self.sheets():
            if match.rules.counts_in_averages:
                bowled += [(game.balls, match.rules.scoring) for game in games if game.counts]
        return shots(bowled)

    def chart(self) -> Chart | None:
        pins, games, rows = self.entry.carry_pins, self.entry.carry_games, []
        for match, _, series in self.record.all_series:
            for score in series.fact.scores if match.rules.counts_in_averages else ():
                pins, games = pins + score, games + 1
                week = self.public.night(match.fact.week)
                rows.append({"game": games, "week": week, "score": score, "average": average_of(pins, games)})
        columns = [
            Column("game", "Game"),
            Column("week", "Week"),
            Column("score", "Score"),
            Column("average", "Average so far"),
        ]
        table = Table("Game by game", columns, rows, name="games")
        return Chart(table, "game", ["average"], "Scores and running average", "score") if rows else None

    def elsewhere(self, leagues: QuerySet[League]) -> Table:
        """The same person in those other leagues and seasons, summed by the database so that none is loaded."""
        others = Entry.objects.filter(bowler=self.entry.bowler_id, league__in=leagues).exclude(pk=self.entry.id)
        entries = list(others.select_related("league").order_by("-league_id"))
        if not entries:
            return Table("Other leagues and seasons", [], [])
        counted = counted_games({entry.league for entry in entries}).filter(series__entry__in=entries)
        sums = counted.values("series__entry").annotate(pins=Sum("total"), games=Count("total"), high=Max("total"))
        by_entry = {each["series__entry"]: (each["pins"], each["games"], each["high"]) for each in sums}
        rows = []
        for each in entries:
            pins, games, high = by_entry.get(each.pk, (0, 0, 0))
            pins, games = pins + each.carry_pins, games + each.carry_games
            rows.append(
                {
                    "league": Link(each.league.name, f"{each.league.get_absolute_url()}bowlers/{each.pk}/"),
                    "average": average_of(pins, games) if games else None,
                    "games": games,
                    "pins": pins,
                    "high_game": max(high, each.high_scratch_game or 0) or None,
                }
            )
        labels = {"average": "Average", "games": "Games", "pins": "Pins", "high_game": "High game"}
        columns = [Column("league", "League", text=True), *(Column(key, label) for key, label in labels.items())]
        return Table("Other leagues and seasons", columns, rows, name="leagues")
