"""Who has won: a segment, a division or the league."""

from league.rules.facts import TeamFact
from league.rules.playoffs.outcome import playoffs_of
from league.rules.season.carried_in import Figures
from league.rules.season.results import Season
from league.rules.season.standings import Standings, roll_off_winner, segment_count, standings


def segment_tables(season: Season) -> list[Standings]:
    last = max(season.weeks, default=0)
    return [standings(season, last, segment) for segment in range(1, segment_count(season) + 1)]


def title_contenders(season: Season) -> dict[str, list[TeamFact]]:
    """By division: the winner of each segment, once all are known. One team has the title; more need a roll-off."""
    if season.has_playoffs or not season.calendar.is_over(season.counted_weeks):
        return {}
    tables = segment_tables(season)
    found = {name: _contenders(season, tables, name) for name in season.divisions}
    return {name: teams for name, teams in found.items() if teams}


def _contenders(season: Season, tables: list[Standings], division: str) -> list[TeamFact]:
    winners = {}
    is_one_unknown = False
    for table in tables:
        own = table.divisions.get(division)
        if own and own.roll_off_needed:
            return []
        if own and own.awaits_winner:
            is_one_unknown = not season.carried_in.counts_from_the_move(Figures.WINNERS)
        elif own and own.leader and table.ended:
            winners[own.leader.id] = own.leader
    won_roll_off = season.teams.get(roll_off_winner(season, None, division) or 0)
    if is_one_unknown:
        return [won_roll_off] if won_roll_off else []
    return [won_roll_off] if won_roll_off and won_roll_off.id in winners else list(winners.values())


def divisions_without_winner(season: Season) -> list[tuple[int, str]]:
    """Each segment and division that was won before the league moved here, by nobody that we know of.

    A roll-off for the title settles them all.
    """
    if not (season.carried_in.week and season.rules.segment_starts):
        return []
    return [
        (table.segment, name)
        for table in segment_tables(season)
        for name, division in table.divisions.items()
        if division.awaits_winner and not roll_off_winner(season, None, name)
    ]


def champion(season: Season) -> TeamFact | None:
    """A league in divisions has one only if their winners have met, in playoffs or a roll-off."""
    playoffs = playoffs_of(season)
    if playoffs:
        return playoffs.champion
    contenders = [team for teams in title_contenders(season).values() for team in teams]
    if len(season.divisions) > 1:
        winner_id = roll_off_winner(season, None, None)
        return next((team for team in contenders if team.id == winner_id), None)
    return contenders[0] if len(contenders) == 1 else None
