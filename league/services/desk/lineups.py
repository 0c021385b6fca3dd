"""Who bowls in a match."""

import datetime
from collections.abc import Collection
from enum import StrEnum

from league.models import Bowler, Change, Entry, League, Match, Series
from league.queries.access import Actor
from league.queries.desk.absentees import is_substitute, member_replaced
from league.queries.desk.lineups import FIRST_PACER, Line
from league.queries.house.known import KnownPeople
from league.rules.entry.cursor import Spot
from league.rules.facts import AWAY, GameFact, Kind
from league.rules.names import near_names
from league.rules.refusal import NeedsConfirmation, NotAllowed, Refused
from league.rules.words import short_date
from league.services.changes import must_run
from league.services.desk.absences import record_game, use_first_absentee
from league.services.desk.editing import Edit, editing
from league.services.desk.scores import give_up
from league.services.office.members import Named, enter_known
from league.services.office.rosters import enter, find_entry, places_from, put_on_roster, tidy_name

MAX_PACERS = 2


class Joins(StrEnum):
    """How a bowler comes into a lineup."""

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
    """Absent or vacant from one game to another. BOWLED takes either back.

    `absentee` is the member whose absentee score is used. Whoever holds the place keeps it.
    """
    with editing(actor, match, why) as edit:
        name = edit.lineups.holder(side, spot).name
        games = range(spot.game, last_game + 1)
        edit.open(side)
        if kind is Kind.ABSENT and absentee:
            _use_score_of(edit, side, spot, games, absentee)
        span = f"game {spot.game}" if len(games) == 1 else f"games {spot.game} to {last_game}"
        edit.say(f"{name} is here for {span}" if kind is Kind.BOWLED else f"{name} is {kind} in {span}")
        for number in games:
            line = edit.lineups.holder(side, Spot(number, spot.place))
            if kind is Kind.BOWLED:
                _mark_here(edit, line, number)
            else:
                _refuse_score(line, number)
                record_game(edit, line, number, GameFact(kind))


def _use_score_of(edit: Edit, side: int, spot: Spot, games: range, absentee: Entry) -> None:
    line = edit.lineups.holder(side, spot)
    if line.is_vacancy:
        edit.say(f"{absentee} is absent from the vacant place")
        take_over(edit, side, spot.place, games, absentee)
    else:
        edit.writer(side).rows.update(line.series, absentee=None if absentee == line.series.entry else absentee)


def _mark_here(edit: Edit, line: Line, number: int) -> None:
    if line.game(number).kind in AWAY:
        if line.is_vacancy:
            raise Refused("Nobody holds that place. Put a bowler in it.")
        record_game(edit, line, number, None)


def _refuse_score(line: Line, number: int) -> None:
    game = line.game(number)
    if game.has_score:
        other = "clear that one first" if game.settled else "use Left early"
        raise Refused(f"{line.name} already has a score in game {number}. Choose a later game, or {other}.")


def put_in(
    actor: Actor,
    match: Match,
    side: int,
    spot: Spot,
    name: str,
    joins: Joins = Joins.SUBSTITUTE,
    *,
    average: int | None = None,
    person_id: int | None = None,
    sure: bool = False,
    why: str = "",
) -> None:
    """A bowler, new to the league or not, takes a place from that game on. One begun is finished for its starter.

    Joining in a vacant place takes nobody off a team: someone who is on one bowls as a substitute.
    `person_id` says which of the people known from other leagues a new name means.
    """
    with editing(actor, match, why, sure=sure) as edit:
        lineups = edit.lineups
        line = lineups.holder(side, spot)
        if lineups.league is None or spot.place >= FIRST_PACER:
            raise Refused("Only a place in a league lineup can be taken over.")
        fills_vacancy = joins is Joins.REGULAR and line.is_vacancy
        if actor.link_key and joins is not Joins.SUBSTITUTE and not fills_vacancy:
            raise NotAllowed("A phone can only put in a substitute, or fill a vacant place. Ask at the desk.")
        entry = find_entry(lineups.league, name)
        if entry is None:
            entry = _enter_newcomer(edit, actor, lineups.league, name, average, person_id)
        else:
            _check_free_to_bowl(edit, side, spot, entry)
        edit.open(side)
        replaced = member_replaced(lineups, side, spot) if is_substitute(lineups, line) else line.series.entry
        if joins is Joins.CORRECTION and not line.is_vacancy:
            _hand_scores_to(edit, line, entry)
        elif fills_vacancy:
            _join_in_vacant_place(edit, side, spot.place, entry)
            _bring_in(edit, side, spot, entry, Joins.SUBSTITUTE)
        else:
            _bring_in(edit, side, spot, entry, joins)
        _note_member_replaced(edit, side, spot.place, entry, replaced)
        for other in lineups.side_lines(side):
            if other.absences and other.absences[0] >= spot.game:
                use_first_absentee(edit, other)


def _enter_newcomer(
    edit: Edit, actor: Actor, league: League, name: str, average: int | None, person_id: int | None
) -> Entry:
    """It asks before it makes a second record of anyone. A name from a phone is flagged for the secretary to check."""
    outside = {known.person_id: known for known in KnownPeople(actor, league).near(name)}
    if person_id in outside:
        person = Bowler.objects.get(pk=person_id)
        entry = enter_known(actor, edit.log, league, Named(name, average, person, known=outside[person.pk]), person)
    else:
        near = near_names(name, league.entries.values_list("name", flat=True))
        if near or outside:
            question = f"Did you mean {' or '.join(near)}?" if near else f"Is {tidy_name(name)} someone already known?"
            button = f"Add {tidy_name(name)} as a new bowler"
            people = [(known.person_id, str(known)) for known in outside.values()]
            edit.questions.append(NeedsConfirmation(question, button=button, names=near, people=people))
        entry = enter(edit.log, league, name, average)
    if actor.link_key:
        entry.needs_check = True
        edit.log.save(entry)
    return entry


def _check_free_to_bowl(edit: Edit, side: int, spot: Spot, entry: Entry) -> None:
    """Refuse someone who has another place in this lineup, and ask about someone who is with another team."""
    lineups = edit.lineups
    for other, line in lineups.spots(side).items():
        bowls = line.series.entry == entry and line.game(other.game).kind not in AWAY
        if bowls and other.place != spot.place and other.game >= spot.game:
            raise Refused(f"{entry} is already in this lineup. Change the order instead.")
    week = lineups.roster_week
    tonight = Series.objects.filter(entry=entry, match__night=lineups.match.night, position__isnull=False)
    teams = [series.match.teams[series.side] for series in tonight]
    teams += [place.team for place in places_from(week).filter(entry=entry, first_week__lte=week)]
    others = [team for team in teams if team != lineups.match.teams[side]]
    if others:
        edit.ask(f"{entry} is with {others[0]} this week, and would bowl for two teams.", f"Use {entry} anyway")


def _hand_scores_to(edit: Edit, line: Line, entry: Entry) -> None:
    edit.say(f"{line.name}’s scores were bowled by {entry}")
    edit.log.entry.kind = Change.Kind.CORRECTION
    edit.writer(line.series.side).rows.update(line.series, entry=entry, absentee=None)


def _bring_in(edit: Edit, side: int, spot: Spot, entry: Entry, joins: Joins) -> None:
    line = edit.lineups.holder(side, spot)
    first, begun = spot.game, line.game(spot.game)
    if begun.balls and not begun.settled:
        if entry == line.series.entry:
            raise Refused(f"{entry} is already bowling game {first}.")
        edit.say(f"{entry} finishes game {first} for {line.name}")
        edit.writer(side).rows.update(line.series, finished_by=entry.name)
        if begun.kind is not Kind.LATE:
            edit.write(line, first, begun._replace(kind=Kind.SHARED))
        first += 1
    how = "joins in place of" if joins is Joins.REGULAR else "bowls for"
    edit.say(f"{entry} {how} {line.name} from game {first}")
    games = range(first, edit.lineups.rules.games_per_night + 1)
    if games:
        take_over(edit, side, spot.place, games, entry)
    if joins is Joins.REGULAR:
        _join_roster(edit, side, spot.place, entry, line.series.entry_id)


def _join_in_vacant_place(edit: Edit, side: int, place: int, entry: Entry) -> None:
    lineups = edit.lineups
    team, week, free = lineups.match.teams[side], lineups.roster_week, lineups.free_positions(side)
    if team and free and not places_from(week).filter(entry=entry).exists():
        edit.say(f"{entry} joined {team} from week {week}")
        put_on_roster(edit.log, entry, team, place if place in free else free[0], week)


def _join_roster(edit: Edit, side: int, place: int, entry: Entry, replaced_id: int | None) -> None:
    """Tonight's order may not be the roster's, so the newcomer takes the roster position of whoever they replace."""
    lineups = edit.lineups
    team = lineups.match.teams[side]
    assert team
    held = {member.entry_id: member.position for member in lineups.roster(side)}
    free = [position for position in (place, *lineups.rules.positions) if position not in held.values()]
    position = held.get(replaced_id or 0, free[0] if free else place)
    put_on_roster(edit.log, entry, team, position, lineups.roster_week)


def _note_member_replaced(edit: Edit, side: int, position: int, entry: Entry, member: Entry | None) -> None:
    """Whatever a substitute goes on to miss is filled from that member's absentee score."""
    writer = edit.writer(side)
    for line in writer.in_position(position):
        if line.series.entry == entry and is_substitute(edit.lineups, line):
            writer.rows.update(line.series, absentee=member)


def take_over(edit: Edit, side: int, position: int, games: Collection[int], entry: Entry) -> None:
    """Give that bowler the position for those games."""
    writer = edit.writer(side)
    holders = {spot.game: line for spot, line in edit.lineups.spots(side).items() if spot.place == position}
    new = next((line for line in writer.in_position(position) if line.series.entry == entry), None)
    if new is None:
        new = writer.add_series(entry=entry, position=position)
        writer.rows.update(new.series, turns=holders[1].series.turns)
    # Once a position is shared, each game needs a row to say whose it is.
    for number, line in holders.items():
        if number in games:
            _refuse_score(line, number)
            writer.write_game(new, number, GameFact())
        elif number not in line.games:
            writer.write_game(line, number, GameFact())
    writer.take_position(new)


def set_pacer(actor: Actor, match: Match, side: int, name: str, first_game: int, why: str = "") -> None:
    """Add someone who bowls along and counts for nothing. With no name, the pacers stop from that game."""
    with editing(actor, match, why) as edit:
        league = edit.lineups.league
        if league is None or side not in edit.lineups.sides:
            raise Refused("Only a league team can have a pacer.")
        edit.open(side)
        writer = edit.writer(side)
        if not name.strip():
            _stop_pacers(edit, side, first_game)
            return
        if len(writer.in_position(None)) >= MAX_PACERS:
            raise Refused(f"A team can have at most {MAX_PACERS} pacers.")
        entry = find_entry(league, name)
        line = writer.add_series(entry=entry, guest="" if entry else tidy_name(name))
        edit.say(f"{line.name} paces from game {first_game}")
        writer.write_game(line, first_game, GameFact())


def _stop_pacers(edit: Edit, side: int, first_game: int) -> None:
    writer = edit.writer(side)
    pacers = writer.in_position(None)
    if not pacers:
        raise Refused("Type the pacer’s name.")
    edit.say("The pacer stops")
    for place, line in enumerate(pacers, FIRST_PACER):
        if line.has_scores:
            give_up(edit, side, place, first_game, Kind.WALKED_OUT)
    for line in pacers:
        if not line.has_scores:
            writer.remove_series(line)


def set_date_bowled(
    actor: Actor,
    match: Match,
    side: int,
    spot: Spot,
    date: datetime.date | None,
    whole_team: bool,
    why: str = "",
    *,
    sure: bool = False,
) -> None:
    """Date one bowler's series, or a whole team's. None is the match's own date."""
    with editing(actor, match, why, staff_only=True, sure=sure) as edit:
        lineups = edit.lineups
        line = lineups.holder(side, spot)
        edit.open(side)
        day = date or lineups.match.day
        edit.say(f"{lineups.team_name(side) if whole_team else line.name} bowled on {short_date(day)}")
        for each in lineups.side_lines(side) if whole_team else [line]:
            is_same_day = day == each.day_in(lineups.match)
            edit.set_date(each, day, each.series.sitting if is_same_day else 0)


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
