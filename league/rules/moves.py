"""What differs between two versions of a season: the heart of every preview."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from league.rules.books import NOTHING, Books
from league.rules.matches import SideResult
from league.rules.season import Season
from league.rules.settings import SETTINGS
from league.rules.standings import standings
from league.rules.words import balance, count, ordinal, plain, short_date

HEADINGS = ("Rules", "Teams and bowlers", "Schedule", "Scores", "Averages and handicaps", "Points", "Standings")


class Move(NamedTuple):
    heading: str
    what: str
    before: str  # empty when there was nothing
    after: str


def moves(before: Season, after: Season) -> list[Move]:
    old, new = dict(_figures(before)), dict(_figures(after))
    names = {team.number: team.name for season in (before, after) for team in season.teams.values()}

    def named(text: str) -> str:
        # Teams are compared by number, so that a new name is one move and not a whole season's.
        return re.sub("\0(\\d+)", lambda found: names.get(int(found[1]), ""), text)

    found = [
        Move(key[0], named(key[1]), named(old.get(key, "")), named(new.get(key, "")))
        for key in new | old
        if old.get(key) != new.get(key) and not (key[0] == "Points" and _same_outcome(old.get(key), new.get(key)))
    ]
    return sorted(found, key=lambda move: HEADINGS.index(move.heading))


def dues_moves(before: Books, after: Books) -> list[Move]:
    """Whose debt changes."""
    old, new = ({account.key: account for account in books.active} for books in (before, after))
    found = []
    for key, account in (old | new).items():
        was, now = (each[key].owing if key in each else NOTHING for each in (old, new))
        if was != now:
            found.append(Move("Fees owed", account.name, balance(was), balance(now)))
    return found


def _same_outcome(before: str | None, after: str | None) -> bool:
    """A game won by another margin has not moved. A week's line, which starts with a capital, always has."""
    return bool(before and after and before[0].islower() and before.split()[0] == after.split()[0])


def _team(season: Season, team_id: int | None) -> str:
    return f"\0{season.teams[team_id].number}" if team_id else "bye"


def _figures(season: Season) -> Iterator[tuple[tuple[str, str], str]]:
    labels = {setting.key: setting.label for setting in SETTINGS.values()}
    yield from ((("Rules", labels[key]), sentence) for key, sentence in season.rules.sentences().items())
    yield from ((("Teams and bowlers", what), text) for what, text in _people(season))
    yield from ((("Schedule", what), text) for what, text in _schedule(season))
    for match in season.matches:
        for side in match.sides:
            yield from _results(season, match.fact.week, side, match.opponent(side))
    for each in season.facts.adjustments:
        what = f"Week {each.week}, {_team(season, each.team_id)}, adjusted: {each.reason}"
        yield ("Points", what), f"Won {plain(each.won)}, lost {plain(each.lost)}"
    for entry in season.entries.values():
        average, handicap = season.going_in(entry, max(season.nights, default=0) + 1)
        if average:
            yield ("Averages and handicaps", f"Now, {entry.name}"), f"average {average}, handicap {handicap}"
    for segment in range(season.rules.segment_of(season.latest_week), 0, -1):
        which = f"Segment {segment}, " * bool(season.rules.segment_starts)
        for row in standings(season, segment=segment).rows:
            place = f"{ordinal(row.place.value)} on {count(row.record.won, 'point')}"
            yield ("Standings", which + _team(season, row.team.id)), place


def _people(season: Season) -> Iterator[tuple[str, str]]:
    for team in season.teams.values():
        weeks = _weeks(team.first_week, team.last_week)
        yield f"Team {team.number}", team.name + weeks
    spells: dict[int, list[str]] = {entry_id: [] for entry_id in season.entries}
    for place in sorted(season.facts.places, key=lambda place: place.first_week):
        position = f"position {place.position}" if place.position else "extra member"
        spells[place.entry_id].append(
            f"{_team(season, place.team_id)}, {position}{_weeks(place.first_week, place.last_week)}"
        )
    for entry in season.entries.values():
        rerates = [f"re-rated to {each.average}{_weeks(each.first_week, each.last_week)}" for each in entry.rerates]
        yield entry.name, "; ".join([*(spells[entry.id] or ["Substitute"]), *rerates])


def _weeks(first: int, last: int | None) -> str:
    return (f" from week {first}" if first > 1 else "") + (f" to week {last}" if last is not None else "")


def _schedule(season: Season) -> Iterator[tuple[str, str]]:
    for night in season.nights.values():
        kind = "" if night.kind == "regular" else f", {night.kind}"
        yield f"Week {night.week}", "Cancelled" if night.cancelled else short_date(night.date) + kind
    for match in season.facts.matches:
        teams = " v ".join(_team(season, each) for each in match.team_ids)
        notes = [
            f"on {short_date(match.date)}" * (match.date != season.nights[match.week].date),
            "postponed" * match.postponed,
            f"forfeited by {_team(season, match.forfeited_by)}" if match.forfeited_by else "",
        ]
        yield f"Week {match.week}, lanes {match.lane}–{match.lane + 1}", ", ".join([teams, *filter(None, notes)])


def _results(
    season: Season, week: int, side: SideResult, other: SideResult | None
) -> Iterator[tuple[tuple[str, str], str]]:
    team = _team(season, side.team_id)
    for series in side.series:
        position = f"position {series.fact.position}" if series.fact.position else "pacer"
        who = f"Week {week}, {series.name} ({team}, {position})"
        for number, slot in series.slots.items():
            if slot.score is not None:
                kind = "" if slot.kind == "bowled" else f" ({slot.kind})"
                yield ("Scores", f"{who}, game {number}"), f"{slot.score}{kind}"
        if series.average and any(slot.score is not None for slot in series.slots.values()):
            yield ("Averages and handicaps", who), f"average {series.average}, handicap {series.handicap}"
    if not side.has_result:
        return
    for number, game in enumerate(side.games, 1):
        if game.point:
            against = f"–{other.games[number - 1].total}" if other else ""
            yield ("Points", f"Week {week}, {team}, game {number}"), f"{game.point.outcome} {game.total}{against}"
    if side.series_point and side.series_point.on_offer:
        against = f"–{other.handicap_pins}" if other else ""
        yield ("Points", f"Week {week}, {team}, series"), f"{side.series_point.outcome} {side.handicap_pins}{against}"
    for place, points in side.bowler_points.items():
        for number, point in points.items():
            contest = f"game {number}" if number else "series"
            yield ("Points", f"Week {week}, {team}, position {place}, {contest}"), point.outcome.value
    won, lost, unearned = map(plain, side.record)
    yield ("Points", f"Week {week}, {team}"), f"Won {won}, lost {lost}" + f", unearned {unearned}" * (unearned != "0")
