"""A match before it is bowled: who is expected, and on what averages and handicaps."""

import datetime
from dataclasses import replace

from league.rules.facts import GameFact, Kind, MatchFact, SeriesFact
from league.rules.figures import Explained
from league.rules.matches import MatchResult, SideResult, score_match
from league.rules.season import Season


def expected(season: Season, match: MatchFact) -> MatchResult:
    """The match with the roster in every position that has nobody yet. An empty place is vacant."""
    rules, series = season.rules, list(match.series)
    placed, taken = {each.entry_id for each in series}, {(each.side, each.position) for each in series}
    for side, team_id in enumerate(match.team_ids):
        roster = season.roster(team_id or 0, match.week)
        regulars = {place.position: place.entry_id for place in roster if place.entry_id not in placed}
        for position in rules.positions:
            if team_id and (side, position) not in taken:
                games = {} if position in regulars else dict.fromkeys(rules.game_numbers, GameFact(Kind.VACANT))
                series.append(SeriesFact(0, regulars.get(position), side, position, match.date, games=games))
    return score_match(rules, season.entries, season.ledger, replace(match, series=series))


def usual_lineup(season: Season, team_id: int, week: int) -> SideResult:
    """A team's roster going into a week, or after the season if there is no such week."""
    date = season.nights[week].date if week in season.nights else datetime.date.max
    return expected(season, MatchFact(0, week, 1, date, (team_id, None))).sides[0]


def team_average(side: SideResult) -> Explained | None:
    """Of the first game's lineup. None while none of its bowlers has an average."""
    game = side.games[0]
    starters = [series for series in side.series if series.fact.position and 1 in series.slots]
    if not any(series.average for series in starters if series.entry):
        return None

    def words() -> str:
        parts = (f"{each.name} {each.slots[1].average if each.average else '(no average yet)'}" for each in starters)
        return f"{' + '.join(parts)} is {game.average}"

    return Explained(str(game.average), words, any(slot.average.provisional for slot in game.slots))
