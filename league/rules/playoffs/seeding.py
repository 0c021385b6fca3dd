"""What the table says about the playoffs: who should be seeded, and the order of everyone else."""

from league.rules.facts import TeamFact
from league.rules.season.ranking import break_ties, levels_by_merit
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON, segment_count, standings
from league.rules.season.team_records import Standing

Levels = list[list[TeamFact]]  # teams in order, grouped where they are level


def one_table(season: Season) -> list[list[Standing]]:
    """The whole season's rows with every division together, grouped where they would share prizes."""
    rules, table = season.rules, standings(season, segment=WHOLE_SEASON)
    if len(table.divisions) == 1:
        [only] = table.divisions.values()
        return only.levels
    levels = []
    for level in levels_by_merit(rules, table.rows):
        groups = [group.rows for group in break_ties(level, rules.tie_breaks)]
        if rules.tie_breaks_decide:
            levels += groups
        else:
            levels.append([row for group in groups for row in group])
    return levels


def table_winners(season: Season) -> set[TeamFact]:
    """The teams at the top of a division or a segment that has any points, or whose winner was named."""
    winners = set()
    for segment in range(1, segment_count(season) + 1):
        table = standings(season, segment=segment)
        for division in table.divisions.values():
            if division.leader and (table.unknown or any(sum(row.record) for row in division.rows)):
                winners.add(division.leader)
    return winners


def seeding_order(season: Season) -> list[Standing]:
    """Every team that has not withdrawn: division and segment winners first, and otherwise as in the table."""
    last_week, winners = max(season.weeks, default=1), table_winners(season)
    rows = [row for level in one_table(season) for row in level if row.team.bowls_in(last_week)]
    return sorted(rows, key=lambda row: row.team not in winners)


def offered_seeds(season: Season, teams: int) -> list[TeamFact]:
    return [row.team for row in seeding_order(season)[:teams]]


def tied_seeds(season: Season, teams: int) -> list[list[TeamFact]]:
    """Teams that end the table tied, where one or more of them is offered a seed."""
    offered = offered_seeds(season, teams)
    levels = [[row.team for row in level] for level in one_table(season) if len(level) > 1]
    return [level for level in levels if any(team in offered for team in level)]
