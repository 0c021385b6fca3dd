"""Who bowls in a match, and in what order."""

import datetime
from collections.abc import Sequence
from enum import StrEnum

from league.models import Change, Entry, Match, Series
from league.queries.access import Actor
from league.queries.lineups import FIRST_PACER, Line
from league.rules.cursor import Spot
from league.rules.facts import AWAY, EVEN, ODD, GameFact, Kind
from league.rules.names import near_names
from league.rules.refusal import Refused, Unsure
from league.rules.words import short_date
from league.services.changes import must_run
from league.services.editing import Edit, editing
from league.services.rosters import end_places, enter, find_entry, places_from, put_on_roster, tidy_name
from league.services.scores import give_up

MAX_PACERS = 2


class Joins(StrEnum):
    SUBSTITUTE = "substitute"
    REGULAR = "regular"
    CORRECTION = "correction"  # the scores already there are this bowler's


def mark_away(
    actor: Actor,
    match: Match,
    side: int,
    spot: Spot,
    kind: Kind,
    last_game: int,
    absentee: Entry | None = None,
    why: str = "",
) -> None:
    """Absent or vacant from one game to another. BOWLED takes either back."""
    with editing(actor, match, why) as edit:
        first = edit.lineups.holder(side, spot)
        games = range(spot.game, last_game + 1)
        span = f"game {spot.game}" if len(games) == 1 else f"games {spot.game} to {last_game}"
        if kind is Kind.ABSENT and absentee and absentee != first.series.entry:
            first = _take_over(edit, side, spot.place, games, absentee)
        edit.say(f"{first.name} is {'here for' if kind is Kind.BOWLED else f'{kind} in'} {span}")
        for number in games:
            line = edit.lineups.holder(side, Spot(number, spot.place))
            old = line.game(number)
            if kind is not Kind.BOWLED:
                _refuse_score(line, number)
                edit.write(line, number, GameFact(kind))
            elif old.kind in AWAY:
                if line.is_vacancy:
                    raise Refused("Nobody holds that place. Put a bowler in it.")
                edit.clear(line, number)


def put_in(
    actor: Actor,
    match: Match,
    side: int,
    spot: Spot,
    name: str,
    joins: Joins = Joins.SUBSTITUTE,
    *,
    average: int | None = None,
    sure: bool = False,
    why: str = "",
) -> None:
    """A bowler, new to the league or not, takes a place from that game on. One begun is finished for its starter."""
    with editing(actor, match, why, staff_only=True) as edit:
        lineups, team = edit.lineups, edit.lineups.match.teams[side]
        line = lineups.holder(side, spot)
        if team is None or spot.place >= FIRST_PACER:
            raise Refused("Only a place in a league lineup can be taken over.")
        entry = _entry_named(edit, side, spot, name, average, sure)
        edit.open(side)
        if joins is Joins.CORRECTION and not line.is_vacancy:
            edit.say(f"{line.name}’s scores were bowled by {entry}")
            edit.log.entry.kind = Change.Kind.CORRECTION
            line.series.entry = entry
            edit.log.save(line.series)
            return
        first, old = spot.game, line.game(spot.game)
        if old.balls and not old.settled:
            edit.say(f"{entry} finishes game {first} for {line.name}")
            edit.write(line, first, old if old.kind is Kind.LATE else old._replace(kind=Kind.SHARED))
            first += 1
        edit.say(
            f"{entry} {'joins in place of' if joins is Joins.REGULAR else 'bowls for'} {line.name} from game {first}"
        )
        if games := range(first, lineups.rules.games_per_night + 1):
            _take_over(edit, side, spot.place, games, entry)
        if joins is Joins.REGULAR:
            # Tonight's order may not be the roster's: the newcomer takes the roster place of whoever they replace.
            roster = {place.entry_id: place.position for place in lineups.roster(side)}
            free = [position for position in (spot.place, *lineups.rules.positions) if position not in roster.values()]
            position = roster.get(line.series.entry_id or 0, next(iter(free), spot.place))
            put_on_roster(edit.log, entry, team, position, lineups.week)


def _entry_named(edit: Edit, side: int, spot: Spot, name: str, average: int | None, sure: bool) -> Entry:
    league = edit.lineups.league
    assert league
    if (entry := find_entry(league, name)) is None:
        if not sure and (near := near_names(name, league.entries.values_list("name", flat=True))):
            raise Unsure(f"Did you mean {' or '.join(near)}? If not, {tidy_name(name)} joins as a new bowler.")
        return enter(edit.log, league, name, average)
    for at, line in edit.lineups.spots(side).items():
        busy = line.series.entry == entry and line.game(at.game).kind not in AWAY
        if busy and at.place != spot.place and at.game >= spot.game:
            raise Refused(f"{entry} is already in this lineup. Change the order instead.")
    team, week = edit.lineups.match.teams[side], edit.lineups.week
    others = [
        series.match.teams[series.side]
        for series in Series.objects.filter(entry=entry, match__night=edit.lineups.match.night, position__isnull=False)
    ] + [place.team for place in places_from(week).filter(entry=entry, first_week__lte=week)]
    if not sure and (other := next((each for each in others if each != team), None)):
        raise Unsure(f"{entry} is with {other} this week, and would bowl for two teams.")
    return entry


def _refuse_score(line: Line, number: int) -> None:
    if (game := line.game(number)).has_score:
        other = "clear that one first" if game.settled else "use Left early"
        raise Refused(f"{line.name} already has a score in game {number}. Choose a later game, or {other}.")


def _take_over(edit: Edit, side: int, position: int, games: range, entry: Entry) -> Line:
    edit.open(side)
    lineups = edit.lineups
    held = {spot.game: line for spot, line in lineups.spots(side).items() if spot.place == position}
    sharing = [line for line in lineups.side_lines(side) if line.series.position == position]
    if (new := next((line for line in sharing if line.series.entry == entry), None)) is None:
        new = Line(edit.log.save(Series(match=lineups.match, side=side, position=position, entry=entry)))
        lineups.lines.append(new)
    for number, line in held.items():
        if number in games:
            _refuse_score(line, number)
            edit.write(line, number, None)
            edit.write(new, number, GameFact())
        elif number not in line.games:
            edit.write(line, number, GameFact())
    for line in sharing:
        if not line.games:
            edit.remove(line)
    return new


def reorder(actor: Actor, match: Match, side: int, order: Sequence[int], keep: bool = False, why: str = "") -> None:
    """`order` lists the present positions in their new order. `keep` makes it the roster's order from this week on."""
    with editing(actor, match, why, staff_only=True) as edit:
        lineups, team = edit.lineups, edit.lineups.match.teams[side]
        if sorted(order) != list(lineups.rules.positions):
            raise Refused("Give each bowler a different position.")
        edit.say(f"Changed the order of {lineups.team_name(side)}")
        edit.open(side)
        if keep and team:
            starters = {
                spot.place: line.series.entry_id for spot, line in lineups.spots(side).items() if spot.game == 1
            }
            _keep_order(edit, side, [starters[position] for position in order], order)
        for line in lineups.side_lines(side):
            if line.series.position:
                line.series.position = order.index(line.series.position) + 1
                edit.log.save(line.series)
        edit.point_cursor(side)


def _keep_order(edit: Edit, side: int, entry_ids: list[int | None], order: Sequence[int]) -> None:
    """Members take tonight's positions; one who is not bowling takes the position of whoever stands in for them."""
    roster = edit.lineups.roster(side)
    wanted = {place: entry_ids.index(place.entry_id) + 1 for place in roster if place.entry_id in entry_ids}
    for place in roster:
        if place not in wanted and place.position in order:
            moved = order.index(place.position) + 1
            free = [position for position in (moved, *range(1, len(order) + 1)) if position not in wanted.values()]
            wanted[place] = next(iter(free), 0)
    week = edit.lineups.week
    for place, position in wanted.items():
        if (position or None) != place.position:
            last_week = place.last_week
            end_places(edit.log, places_from(week).filter(pk=place.pk), week)
            place.pk, place._state.adding = None, True
            place.position, place.first_week, place.last_week = position or None, week, last_week
            edit.log.save(place)


def pair_up(actor: Actor, match: Match, why: str = "") -> None:
    """Reorder the even lane's team so that its absentees face the other team's."""
    with editing(actor, match, why, staff_only=True) as edit:
        if len(edit.lineups.sides) < 2:
            raise Refused("There is no opponent to line up against.")
        odd, even = (
            {
                spot.place
                for spot, line in edit.lineups.spots(side).items()
                if spot.game == 1 and line.game(1).kind in AWAY
            }
            for side in (ODD, EVEN)
        )
        order = list(edit.lineups.rules.positions)
        for theirs, ours in zip(sorted(odd - even), sorted(even - odd), strict=False):
            order[theirs - 1], order[ours - 1] = ours, theirs
        reorder(actor, match, EVEN, order, why=why)


def set_pacer(actor: Actor, match: Match, side: int, name: str, first_game: int, why: str = "") -> None:
    """Add someone who bowls along and counts for nothing. With no name, the pacers stop from that game."""
    with editing(actor, match, why, staff_only=True) as edit:
        league = edit.lineups.league
        if league is None or side not in edit.lineups.sides:
            raise Refused("Only a league team can have a pacer.")
        pacers = [line for line in edit.lineups.side_lines(side) if line.series.position is None]
        edit.open(side)
        if not name.strip():
            edit.say("The pacer stops")
            for place, line in reversed(list(enumerate(pacers, FIRST_PACER))):
                if line.has_scores:
                    give_up(edit, side, place, first_game, Kind.WALKED_OUT)
                else:
                    edit.remove(line)
            return
        if len(pacers) >= MAX_PACERS:
            raise Refused(f"A team can have at most {MAX_PACERS} pacers.")
        entry = find_entry(league, name)
        series = Series(match=edit.lineups.match, side=side, entry=entry, guest="" if entry else tidy_name(name))
        edit.say(f"{series} paces from game {first_game}")
        edit.write(Line(edit.log.save(series)), first_game, GameFact())


def set_date_bowled(
    actor: Actor, match: Match, side: int, spot: Spot, date: datetime.date | None, whole_team: bool, why: str = ""
) -> None:
    with editing(actor, match, why, staff_only=True) as edit:
        line = edit.lineups.holder(side, spot)
        edit.open(side)
        day = date or edit.lineups.match.day
        edit.say(f"{edit.lineups.team_name(side) if whole_team else line.name} bowled on {short_date(day)}")
        for each in edit.lineups.side_lines(side) if whole_team else [line]:
            each.series.date = None if day == edit.lineups.match.day else day
            edit.log.save(each.series)


def override(
    actor: Actor, match: Match, side: int, spot: Spot, average: int | None, handicap: int | None, why: str = ""
) -> None:
    """The secretary's own average or handicap for one series."""
    must_run(actor, match.league)
    with editing(actor, match, why) as edit:
        line = edit.lineups.holder(side, spot)
        edit.open(side)
        edit.say(f"Set {line.name}’s average and handicap for this series")
        edit.log.entry.kind = Change.Kind.CORRECTION
        line.series.average_override, line.series.handicap_override = average, handicap
        edit.log.save(line.series, check=True)
