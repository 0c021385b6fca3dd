"""Whose score to use for an empty place."""

from league.models import Entry, Place
from league.queries.desk.earlier_games import history
from league.queries.desk.lineups import Line, Lineups
from league.rules.entry.cursor import Spot
from league.rules.facts import Kind, When
from league.rules.match.averages import standing_average


def is_substitute(lineups: Lineups, line: Line) -> bool:
    """Whether the line is that of a league bowler who fills a position for a team that is not theirs."""
    series = line.series
    if series.entry_id is None or series.position is None:
        return False
    return all(place.entry_id != series.entry_id for place in lineups.roster(series.side))


def absentees(lineups: Lineups, side: int, spot: Spot) -> list[Entry]:
    """The members whose absentee score could fill that game, the one that the rules name first.

    For a substitute that is the member replaced. Otherwise it is whoever has most games, then the lowest average.
    """
    if lineups.league is None:
        return []
    away = _members_away(lineups, side, spot)
    entries, bowled_games = history([place.entry for place in away], lineups.season_rules)
    when = When(lineups.match.day, 0, lineups.week)
    replaced = member_replaced(lineups, side, spot)

    def rank(place: Place) -> tuple[bool, int, int]:
        average = standing_average(lineups.rules, entries[place.entry_id], bowled_games, when, lineups.roster_week)
        _, games = bowled_games.before(entries[place.entry_id], when)
        return place.entry != replaced, -games, average.value if average else 0

    return [place.entry for place in sorted(away, key=rank)]


def member_replaced(lineups: Lineups, side: int, spot: Spot) -> Entry | None:
    """The member for whom a substitute bowls that game. None for a member, and in a place that is nobody's."""
    line = lineups.holder(side, spot)
    if not is_substitute(lineups, line):
        return None
    if line.series.absentee_id:
        return line.series.absentee
    # A lineup from a file does not say. Try who else held the position tonight, then whose it is on the roster.
    others = lineups.side_lines(side)
    covered = {other.series.absentee_id for other in others}
    sharing = {other.series.entry_id for other in others if other.series.position == spot.place}
    free = [place for place in _members_away(lineups, side, spot) if place.entry_id not in covered]
    candidates = [place for place in free if place.entry_id in sharing or place.position]
    candidates.sort(key=lambda place: (place.entry_id not in sharing, place.position != spot.place))
    return candidates[0].entry if candidates else None


def _members_away(lineups: Lineups, side: int, spot: Spot) -> list[Place]:
    """Those who neither bowl that game in another place, nor have their absentee score used there."""
    in_use = set()
    for other, line in lineups.spots(side).items():
        if other.game == spot.game and other.place != spot.place:
            borrows_a_score = line.series.absentee_id and line.game(spot.game).kind is Kind.ABSENT
            in_use.add(line.series.absentee_id if borrows_a_score else line.series.entry_id)
    return [place for place in lineups.roster(side) if place.entry_id not in in_use]
