"""Saving the roster sheet as one change. Only what was typed over is written, so nobody else's work is lost."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from league.models import Entry, League, Series, Team
from league.queries.access import Actor
from league.queries.office.planning import roster_weeks, scores
from league.rules.refusal import Refused
from league.services.captains.naming import name_captain
from league.services.changes import Log, change, must_run
from league.services.office.contacts import edit_contact
from league.services.office.members import Named, edit_entry, entry_for, lineups_following, remove_entry
from league.services.office.pairings import drop_lineups
from league.services.office.rosters import end_places, places_from, put_on_roster
from league.services.office.teams import edit_team, set_divisions


class TypedRow(NamedTuple):
    """One line of the sheet."""

    position: int | None
    stays: int | None  # the id of the entry that was shown there, if the line is still theirs
    leaves: int | None  # the same, if it is not
    joins: Named | None  # who has the line instead
    fields: Mapping[str, Any]  # those of the entry that were changed
    contact: Mapping[str, str]  # the same for its contact details


class TypedTeam(NamedTuple):
    number: int  # 0 for the substitutes
    rows: Sequence[TypedRow]
    name: str | None = None  # each is None if it was left as it was
    division: str | None = None
    captain: int | None = None  # the number of the captain's row, from 1, or 0 for no captain


def save_roster_sheet(actor: Actor, league: League, typed: Sequence[TypedTeam], week: int, why: str = "") -> list[str]:
    """Bowlers join and leave from that week. Everything else holds for the whole season. Returns warnings."""
    must_run(actor, league)
    with change(actor, league, "Saved the roster sheet", why) as log:
        teams = {team.number: team for team in league.teams.all()}
        if any(each.number and each.number not in teams for each in typed):
            raise Refused("A team has been removed since this sheet was opened. Open it again.")
        notes = _edit_teams(actor, league, teams, typed)
        with lineups_following(log, league):
            for each in typed:
                _take_off_leavers(log, teams.get(each.number), each, week)
            for each in typed:
                notes += _fill_rows(actor, log, league, teams.get(each.number), each, week)
        _remove_cleared_substitutes(actor, league, typed)
        return notes


def _edit_teams(actor: Actor, league: League, teams: Mapping[int, Team], typed: Sequence[TypedTeam]) -> list[str]:
    divisions = {}
    for each in typed:
        if each.name is not None:
            edit_team(actor, teams[each.number], {"name": each.name})
            teams[each.number].refresh_from_db()
        if each.division is not None and each.division != teams[each.number].division:
            divisions[each.number] = each.division
    return set_divisions(actor, league, divisions, None) if divisions else []


def _take_off_leavers(log: Log, team: Team | None, typed: TypedTeam, week: int) -> None:
    leavers = [row.leaves for row in typed.rows if row.leaves]
    if team and leavers:
        end_places(log, places_from(week).filter(team=team, entry__in=leavers), week)


def _fill_rows(actor: Actor, log: Log, league: League, team: Team | None, typed: TypedTeam, week: int) -> list[str]:
    notes, captain = [], None
    for number, row in enumerate(typed.rows, 1):
        if row.joins:
            entry = entry_for(actor, log, league, row.joins)
            if team:
                notes += _join(log, entry, team, row.position, max(week, team.first_week))
        elif row.stays and (row.fields or row.contact or number == typed.captain):
            entry = _still_here(league, row.stays)
        else:
            continue
        if row.fields:
            edit_entry(actor, entry, row.fields)
        if row.contact:
            edit_contact(actor, entry, row.contact)
        if number == typed.captain:
            captain = entry
    if team and typed.captain is not None:
        notes += name_captain(actor, team, captain)
    return notes


def _still_here(league: League, pk: int) -> Entry:
    entry = league.entries.filter(pk=pk).first()
    if entry is None:
        raise Refused("A bowler has been removed or merged since this sheet was opened. Open it again.")
    return entry


def _join(log: Log, entry: Entry, team: Team, position: int | None, week: int) -> list[str]:
    if places_from(week).filter(entry=entry, team=team, position=position, first_week__lte=week).exists():
        return []
    notes = []
    for place in places_from(week).filter(entry=entry).exclude(team=team):
        notes.append(f"{entry} leaves {place.team} for {team}.")
    if position:
        for place in places_from(week).filter(team=team, position=position).exclude(entry=entry):
            notes.append(f"{entry} takes the place of {place.entry} on {team}, who becomes a substitute.")
        _clear_written_vacancies(log, entry, team, week)
    put_on_roster(log, entry, team, position, week)
    return notes


def _clear_written_vacancies(log: Log, entry: Entry, team: Team, week: int) -> None:
    """A night that is under way has already written the empty places down. The roster stands in for them again."""
    nights = [night for night, rosters in roster_weeks(team.league).items() if rosters >= week]
    vacancies = Series.objects.filter(
        match__night__league=team.league, match__night__week__in=nights, match__final=False, entry=None, guest=""
    )
    for series in vacancies.exclude(pk__in=scores().values("series")).select_related("match"):
        lineup = series.match.series.filter(side=series.side)
        is_shared = lineup.filter(position=series.position).count() > 1
        if series.match.teams[series.side] == team and not is_shared and not lineup.filter(entry=entry).exists():
            drop_lineups(log, [series])


def _remove_cleared_substitutes(actor: Actor, league: League, typed: Sequence[TypedTeam]) -> None:
    """A substitute whose name was rubbed out leaves the league, unless it was typed onto a team instead."""
    cleared = [row.leaves for each in typed if not each.number for row in each.rows if row.leaves and not row.joins]
    for entry in league.entries.filter(pk__in=cleared, places=None):
        remove_entry(actor, entry)
