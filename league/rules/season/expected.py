"""A match before it is bowled: who is expected, and on what averages and handicaps."""

import datetime
from dataclasses import replace

from league.rules.facts import EntryFact, GameFact, Kind, MatchFact, SeriesFact
from league.rules.figures import Explained, Figure
from league.rules.match.lineups import series_result
from league.rules.match.matches import MatchResult, SideResult, score_match
from league.rules.match.stand_ins import stand_ins
from league.rules.season.calendar import NO_DATE_YET
from league.rules.season.results import Season


def expected(season: Season, match: MatchFact) -> MatchResult:
    """The match with the roster in every position that has nobody yet. An empty place is vacant."""
    rules = season.rules_for(match.week)
    day = _day_for_averages(season, match.team_ids[0] or match.team_ids[1], match.week)
    series = [_on_day(each, day) for each in match.series]
    placed = {each.entry_id for each in series}
    for side, team_id in enumerate(match.team_ids):
        if team_id is None:
            continue
        taken = {each.position for each in match.series if each.side == side}
        roster = [(place.entry_id, place.position) for place in season.roster(team_id, match.week)]
        for position, entry_id in stand_ins(rules.positions, taken, placed, roster).items():
            games = {} if entry_id else dict.fromkeys(rules.game_numbers, GameFact(Kind.VACANT))
            series.append(SeriesFact(0, entry_id, side, position, day, games=games))
    return score_match(season.averages(match.week), replace(match, series=series))


def _day_for_averages(season: Season, team_id: int | None, week: int | None) -> datetime.date:
    """The day of a team's own match, which may not be its night's. With no date agreed, every game so far counts."""
    match = season.match_of(team_id, week)
    if match is None:
        return season.date_of(week)
    return NO_DATE_YET if season.calendar.day_of(match) == NO_DATE_YET else match.fact.date


def _on_day(series: SeriesFact, day: datetime.date) -> SeriesFact:
    """A series that is not begun waits, with its match, for a date."""
    return replace(series, date=day) if day == NO_DATE_YET and not series.games else series


def usual_lineup(season: Season, team_id: int, week: int | None) -> SideResult:
    """A team's roster going into its match of that week, or with None, after the season."""
    match = MatchFact(0, week or max(season.nights, default=0) + 1, 1, season.date_of(week), (team_id, None))
    return expected(season, match).sides[0]


def scored_on(season: Season, entry: EntryFact, week: int | None) -> tuple[Figure | None, Figure | None]:
    """The average and handicap that a bowler takes into their match of that week. A newcomer's are not their own."""
    if week is None:
        return season.going_in(entry, None)
    day = _day_for_averages(season, season.team_bowled_for(entry.id, week), week)
    fact = SeriesFact(0, entry.id, 0, 1, day)
    if in_lineup := season.series_in(entry.id, week):  # it may have been bowled ahead, or have a ruling
        fact = replace(_on_day(in_lineup.series.fact, day), games={})
    series = series_result(season.averages(week), fact, [])
    return series.average, series.handicap


def team_average(side: SideResult) -> Explained | None:
    """Of the first game's lineup. None while none of its bowlers has an average."""
    game = side.games[0]
    starters = [series for series in side.series if series.fact.position in game.counted and 1 in series.slots]
    if not any(series.average for series in starters if series.entry):
        return None

    def words() -> str:
        parts = (f"{each.name} {each.slots[1].average if each.average else '(no average yet)'}" for each in starters)
        return f"{' + '.join(parts)} is {game.average}"

    return Explained(str(game.average), words, any(slot.average.provisional for slot in game.slots))
