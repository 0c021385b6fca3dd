"""Teams joining, withdrawing and being replaced. Past results and team numbers stay."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q

from league.models import Captain, League, Match, Team
from league.queries.access import Actor
from league.queries.office.planning import lane_clashes, roster_weeks, scores
from league.queries.seasons import season_of
from league.rules.facts import EXTRA_NIGHTS, NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS
from league.rules.words import listed
from league.services.changes import Log, change, must_run
from league.services.office.carrying_in import await_games
from league.services.office.members import Named, lineups_following, set_roster
from league.services.office.pairings import pairings_of, redraw_from, set_pairings
from league.services.office.rosters import end_places, places_from, tidy_name


def add_teams(
    actor: Actor, league: League, names: Sequence[str], week: int, why: str = "", division: str = ""
) -> list[str]:
    must_run(actor, league)
    with change(actor, league, f"{listed(names)} joined from week {week}", why) as log:
        last = max(league.teams.values_list("number", flat=True), default=0)
        if last + len(names) > MAX_TEAMS:
            raise Refused(f"A league can have at most {MAX_TEAMS} teams.")
        teams = [
            log.save(
                Team(league=league, number=number, name=_free_name(league, name), first_week=week, division=division)
            )
            for number, name in enumerate(names, last + 1)
        ]
        notes = _make_room(log, league, teams, week) + lane_clashes(actor, league, week)
        return [*notes, f"Give {listed(teams)} bowlers before week {week}, or every place will be vacant."]


def _free_name(league: League, name: str, own: Team | None = None) -> str:
    name = tidy_name(name)
    if any(team != own and team.name.casefold() == name.casefold() for team in league.teams.all()):
        raise Refused(f"There is already a team called {name}.")
    return name


def _make_room(log: Log, league: League, teams: Sequence[Team], week: int) -> list[str]:
    """One team takes the bye's place where every week has just one. Anything else needs a new draw."""
    nights = league.nights.filter(week__gte=week, cancelled=False).exclude(kind__in=EXTRA_NIGHTS)
    weeks = {night: pairings for night in nights if (pairings := pairings_of(night))}
    byes = {sum(None in pairing for pairing in drawn.values()) for drawn in weeks.values()}
    if len(teams) > 1 or byes != {1}:
        return [f"The schedule is drawn again from week {week}.", *redraw_from(log, league, week)]
    notes = [f"{teams[0]} takes the bye’s place. Nobody else’s lanes change."]
    for night, drawn in weeks.items():
        filled = {lane: (odd or teams[0].pk, even or teams[0].pk) for lane, (odd, even) in drawn.items()}
        notes += set_pairings(log, night, filled)
    return notes


def withdraw(actor: Actor, team: Team, week: int, *, redraw: bool = False, why: str = "") -> list[str]:
    """From that week it is a bye, unless the rest are drawn again. Its members become substitutes."""
    league = team.league
    must_run(actor, league)
    with change(actor, league, f"{team} withdrew from week {week}", why) as log:
        team.refresh_from_db()
        if team.last_week is not None and team.last_week < week:
            raise Refused(f"{team} has already withdrawn, after week {team.last_week}.")
        team.last_week = week - 1
        log.save(team)
        end_places(log, places_from(week).filter(team=team), week)
        notes = redraw_from(log, league, week) if redraw else []
        notes += _leave_a_bye(log, team, week)
        byes = Match.objects.filter(Q(odd_team=None) | Q(even_team=None), night__league=league, night__week__gte=week)
        weeks = list(byes.filter(night__kind=NightKind.REGULAR).values_list("night__week", flat=True))
        if len(set(weeks)) < len(weeks):
            notes.append("Some weeks now have two byes. To have those teams meet instead, draw the schedule again.")
        owed = [match.fact.week for match in season_of(league).calendar.owed() if team.pk in match.fact.team_ids]
        if owed:
            notes.append(f"{team} still owes week {listed(owed)}. Bowl it, or declare a forfeit at the desk.")
        return notes + lane_clashes(actor, league, week) if redraw else notes


def _leave_a_bye(log: Log, team: Team, week: int) -> list[str]:
    notes = []
    from_then = [each for each, rosters in roster_weeks(team.league).items() if rosters >= week]
    for night in team.league.nights.filter(week__in=from_then):
        left = {
            lane: (None if odd == team.pk else odd, None if even == team.pk else even)
            for lane, (odd, even) in pairings_of(night).items()
        }
        notes += set_pairings(log, night, left)
    return notes


def replace(actor: Actor, team: Team, name: str, lineup: Sequence[Named | None], week: int, why: str = "") -> list[str]:
    """New bowlers take over the team's number, record and lanes. Earlier results keep the old name."""
    league, notes = team.league, []
    must_run(actor, league)
    with change(actor, league, f"{name} replaced {team} from week {week}", why) as log:
        team.refresh_from_db()
        withdrawn = team.last_week is not None
        back = max(week, (team.last_week or 0) + 1)
        name = _free_name(league, name, team)
        earlier_names = {last: each for last, each in team.former_names.items() if int(last) < week}
        if week > team.first_week and name != team.name_in(week - 1):
            earlier_names[str(week - 1)] = team.name_in(week - 1)
        team.name, team.former_names, team.last_week = name, earlier_names, None
        log.save(team)
        if withdrawn:
            notes = _make_room(log, league, [team], back) + lane_clashes(actor, league, back)
        with lineups_following(log, league):
            end_places(log, places_from(week).filter(team=team), week)
        return notes + set_roster(actor, team, lineup, week)


def edit_team(actor: Actor, team: Team, fields: Mapping[str, Any], why: str = "") -> None:
    """Its name, and what it carried in from before a mid-season start."""
    must_run(actor, team.league)
    with change(actor, team.league, f"Changed the details of {team}", why) as log:
        team = Team.objects.get(pk=team.pk)
        for field, value in fields.items():
            setattr(team, field, value)
        team.name = _free_name(team.league, team.name, team)
        log.save(team, check=True)
        await_games(log, team.league)


def set_divisions(
    actor: Actor, league: League, divisions: Mapping[int, str], redraw_week: int | None, why: str = ""
) -> list[str]:
    """`divisions` are by team number, and hold for the whole season. With a week, the draw follows them from then."""
    must_run(actor, league)
    with change(actor, league, "Changed the teams’ divisions", why) as log:
        teams = list(league.teams.all())
        moved = [team for team in teams if divisions.get(team.number, team.division) != team.division]
        if not moved:
            raise Refused("Those are the divisions already: nothing has been changed.")
        for team in moved:
            team.division = divisions[team.number]
            log.save(team, check=True)
        notes = _division_doubts(teams)
        if redraw_week:
            notes += redraw_from(log, league, redraw_week) + lane_clashes(actor, league, redraw_week)
        return notes


def _division_doubts(teams: Sequence[Team]) -> list[str]:
    sizes = Counter(team.division for team in teams)
    notes = [f"{team} is alone in {team.division}." for team in teams if team.division and sizes[team.division] == 1]
    if 0 < sizes[""] < len(teams):
        notes.append(
            f"With no division, and a table of their own: {listed(team for team in teams if not team.division)}."
        )
    return notes


def remove_team(actor: Actor, team: Team, why: str = "") -> list[str]:
    """For a team that never bowled. Before the season starts, the rest are drawn again."""
    league = team.league
    must_run(actor, league)
    with change(actor, league, f"Removed {team}", why) as log:
        played = Match.objects.filter(Q(final=True) | Q(pk__in=scores().values("series__match")), night__league=league)
        if played.filter(Q(odd_team=team) | Q(even_team=team)).exists() or team.payments.exists():
            raise Refused(f"{team} has scores or payments, so it cannot be removed. Withdraw it instead.")
        if any(team.number in night.seeds for night in season_of(league).playoff_nights):
            raise Refused(f"{team} is in the playoffs, so it cannot be removed. Change the seeds first.")
        notes = _leave_a_bye(log, team, 1)
        for balance in team.balances.exclude(entry=None).exclude(owing=0):  # a bowler's debt outlasts the team
            balance.team = balance.weeks = None
            log.save(balance)
        for captain in Captain.objects.filter(team=team):
            log.delete(captain)
        for row in (*team.places.all(), *team.adjustments.all(), *team.charges.all(), *team.balances.all(), team):
            log.delete(row)
        return notes if played.exists() else redraw_from(log, league, 1)
