"""A match before it is bowled: who is expected, and on what averages and handicaps."""

from dataclasses import replace

from league.rules.facts import EntryFact, GameFact, Kind, MatchFact, SeriesFact, When
from league.rules.figures import Explained, Figure
from league.rules.match.lineups import series_result
from league.rules.match.matches import MatchResult, SideResult, score_match
from league.rules.match.stand_ins import stand_ins
from league.rules.season.calendar import NO_DATE_YET
from league.rules.season.results import Season


def expected(season: Season, match: MatchFact) -> MatchResult:
    """The match with the roster in every position that has nobody yet. An empty place is vacant."""
    rules = season.rules_for(match.week)
    when = _when_begun(season, match.team_ids[0] or match.team_ids[1], match.week)
    series = [as_if_begun(each, match, when) for each in match.series]
    placed = {each.entry_id for each in series}
    for side, team_id in enumerate(match.team_ids):
        if team_id is None:
            continue
        taken = {each.position for each in match.series if each.side == side}
        roster = [(place.entry_id, place.position) for place in season.roster(team_id, match.week)]
        for position, entry_id in stand_ins(rules.positions, taken, placed, roster).items():
            games = {} if entry_id else dict.fromkeys(rules.game_numbers, GameFact(Kind.VACANT))
            series.append(SeriesFact(0, entry_id, side, position, when.date, games=games, sitting=when.sitting))
    return score_match(season.averages(match.week), replace(match, series=series))


def _when_begun(season: Season, team_id: int | None, week: int) -> When:
    """When a series that is yet to begin will count: on its own match's day, which may not be its night's.

    With no date agreed, it comes after every game so far.
    """
    match = season.match_of(team_id, week)
    if match is None:
        return When(season.date_of(week), 0, week)
    if match.fact.postponed and match.fact.date == season.nights[week].date:
        return When(NO_DATE_YET, 0, week)
    return When(match.fact.date, _sitting(season, match.fact), week)


def _sitting(season: Season, match: MatchFact) -> int:
    """A make-up that is due today comes after any match that its bowlers have already made final today."""
    if match.final or match.date != season.facts.today or match.week >= season.calendar.through:
        return 0
    members = {place.entry_id for team_id in match.team_ids for place in season.roster(team_id or 0, match.week)}
    sitting = 0
    for entry_id in members | match.entry_ids:
        for other, _, series in season.all_series.get(entry_id or 0, []):
            if other.fact.final and series.fact.date == match.date:
                sitting = max(sitting, series.fact.sitting + (other.fact.week > match.week))
    return sitting


def as_if_begun(series: SeriesFact, match: MatchFact, when: When) -> SeriesFact:
    """A series that has neither a game nor a date of its own follows its match."""
    if series.games or series.date != match.date:
        return series
    return replace(series, date=when.date, sitting=when.sitting)


def usual_lineup(season: Season, team_id: int, week: int | None) -> SideResult:
    """A team's roster going into its match of that week, or with None, after the season."""
    match = MatchFact(0, week or max(season.nights, default=0) + 1, 1, season.date_of(week), (team_id, None))
    return expected(season, match).sides[0]


def scored_on(season: Season, entry: EntryFact, week: int | None) -> tuple[Figure | None, Figure | None]:
    """The average and handicap that a bowler takes into their match of that week. A newcomer's are not their own."""
    if week is None:
        return season.going_in(entry, None)
    when = _when_begun(season, season.team_bowled_for(entry.id, week), week)
    fact = SeriesFact(0, entry.id, 0, 1, when.date, sitting=when.sitting)
    if in_lineup := season.series_in(entry.id, week):  # it may have been bowled ahead, or have a ruling
        fact = replace(as_if_begun(in_lineup.series.fact, in_lineup.match.fact, when), games={})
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
