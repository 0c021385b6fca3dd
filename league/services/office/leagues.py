"""Making a league, carrying it into next season, and deleting one that never bowled."""

import dataclasses
import datetime
from collections.abc import Collection, Sequence
from itertools import count, zip_longest
from typing import NamedTuple

from django.utils.text import slugify

from league.models import (
    Bowler,
    Entry,
    JackpotTakings,
    League,
    LeagueNight,
    Place,
    PotEntry,
    Role,
    Team,
)
from league.queries import topics
from league.queries.access import Actor
from league.queries.house.returning import final_rosters, final_substitutes, next_averages
from league.queries.league_tables import league_tables, rows_of
from league.queries.office.planning import has_begun
from league.queries.seasons import season_of
from league.rules.facts import EXTRA_NIGHTS, EntryFact, NightKind, When
from league.rules.refusal import NotAllowed, Refused
from league.rules.schedule.planning import segment_starts, weekly_dates
from league.rules.season.results import Season
from league.rules.season.standings import segment_count
from league.rules.settings import MAX_TEAMS, MAX_WEEKS, Rules
from league.rules.words import short_date
from league.services.captains.naming import carry_captains_over
from league.services.changes import change, locked, must_run
from league.services.house.cards import carry_certification_over
from league.services.office.contacts import carried_contact
from league.services.office.notices import carry_handbook_over
from league.services.office.pairings import redraw_from
from league.services.office.rosters import tidy_name

FEWEST_GAMES_CARRIED = 60  # in case a rolling average is voted in after next season has been started


class Plan(NamedTuple):
    """When and where a season is bowled."""

    name: str
    start_time: datetime.time
    first_date: datetime.date
    weeks: int
    first_lane: int = 1
    skipped: Collection[datetime.date] = ()
    position_weeks: Collection[int] = ()
    hidden: bool = False
    youth: bool = False
    weeks_apart: int = 1  # 2 is every other week
    playoff_nights: int = 0  # kept free after the last week, to be seeded when the time comes
    segments: int | None = None  # how many parts next season has; None for as many as last season

    def nights(self, league: League) -> list[LeagueNight]:
        dates = weekly_dates(self.first_date, self.weeks + self.playoff_nights, self.skipped, self.weeks_apart)
        return [
            LeagueNight(league=league, week=week, date=date, kind=self._kind(week).value)
            for week, date in enumerate(dates, 1)
        ]

    def _kind(self, week: int) -> NightKind:
        if week > self.weeks:
            return NightKind.KNOCKOUT
        return NightKind.POSITION if week in self.position_weeks else NightKind.REGULAR


def start_league(
    actor: Actor, plan: Plan, rules: Rules, team_names: Sequence[str], divisions: Sequence[str] = ()
) -> League:
    """With its teams, nights and schedule. `divisions` has each team's. A secretary who starts a league runs it."""
    if actor.role not in (Role.SECRETARY, Role.MANAGER):
        raise NotAllowed("Only a secretary or a manager can start a league.")
    if not (2 <= len(team_names) <= MAX_TEAMS and 1 <= plan.weeks <= MAX_WEEKS - plan.playoff_nights):
        raise Refused(f"A league has 2 to {MAX_TEAMS} teams and 1 to {MAX_WEEKS} weeks, any playoffs included.")
    name = tidy_name(plan.name)
    with change(actor, None, f"Started {name}") as log:
        if actor.run_leagues().filter(name__iexact=name).exists():
            raise Refused(f"There is already a league called {name}. Add the season to the name, such as 2027-28.")
        league = League(name=name, slug=_free_slug(name), start_time=plan.start_time, hidden=plan.hidden)
        league.youth = plan.youth
        league.settings = rules.write()
        log.entry.league = log.save(league)
        if actor.user_id and not actor.is_manager:
            league.secretaries.add(actor.user_id)
        Team.objects.bulk_create(
            Team(league=league, number=number, name=tidy_name(each), division=division)
            for number, (each, division) in enumerate(zip_longest(team_names, divisions, fillvalue=""), 1)
        )
        LeagueNight.objects.bulk_create(plan.nights(league))
        redraw_from(log, league, 1, plan.first_lane)
        del log.entry.rows[1:]  # making a league is never undone, so its thousands of matches need no record
    return league


def _free_slug(name: str) -> str:
    stem = slugify(name)[:54].strip("-_") or "league"
    taken = set(League.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)


class Leaving(NamedTuple):
    """Who is not coming back, by last season's ids. A bowler who stays while their team goes is a substitute."""

    teams: Collection[int] = ()
    entries: Collection[int] = ()


def start_next_season(actor: Actor, last: League, plan: Plan, leaving: Leaving | None = None) -> League:
    """The same rules, and the teams and rosters that finished, with entering averages from the average book."""
    must_run(actor, last)
    last, leaving = League.objects.get(pk=last.pk), leaving or Leaving()
    averages = next_averages(actor, last, season_of(last), [night.date for night in plan.nights(last)])
    with change(actor, None, f"Started {plan.name}, following {last}"):
        last.refresh_from_db()
        season = season_of(last)
        began = min((night.date for night in season.nights.values()), default=datetime.date.min)
        if plan.first_date <= began:
            raise Refused(f"Next season cannot start before this one did, on {short_date(began)}.")
        rosters = final_rosters(season)
        staying = [team for team in rosters if team.id not in leaving.teams]
        names, divisions = [team.name for team in staying], [team.division for team in staying]
        league = start_league(actor, plan, _rules_to_carry(season, plan), names, divisions)
        league.last_season = last
        league.save(update_fields=["last_season"])
        league.secretaries.add(*last.secretaries.all())
        carry_handbook_over(last, league)
        carry_certification_over(last, league)

        members = [place.entry_id for roster in rosters.values() for place in roster]
        returning = {*members, *final_substitutes(season)}.difference(leaving.entries)
        entries = {}
        for old in last.entries.filter(pk__in=returning):
            average = averages[old.pk].average if old.pk in averages else None
            entries[old.pk] = _next_entry(league, season, old, average)
        Entry.objects.bulk_create(entries.values())
        Place.objects.bulk_create(
            Place(entry=entries[place.entry_id], team=team, position=place.position)
            for team, old_team in zip(league.teams.all(), staying, strict=True)
            for place in rosters[old_team]
            if place.entry_id in entries
        )
        carry_captains_over(last, league, entries)
    return league


def scheduled_weeks(season: Season) -> list[int]:
    """The weeks that a season was planned with: those carried in or dropped too, but no roll-off or playoff."""
    extra = {week for week, night in season.nights.items() if night.kind in EXTRA_NIGHTS}
    return sorted({*range(1, season.calendar.carried + 1), *season.nights} - extra)


def _rules_to_carry(season: Season, plan: Plan) -> Rules:
    """The rules as they ended. A season of the same length and parts is split as before, and any other evenly."""
    weeks, last_segments = scheduled_weeks(season), segment_count(season)
    segments = min(plan.segments or last_segments, plan.weeks)
    if (plan.weeks, segments) == (len(weeks), last_segments):
        old_starts = sorted(set(season.rules.segment_starts))[: segments - 1]
        starts = [1 + sum(week < start for week in weeks) for start in old_starts]
    else:
        starts = segment_starts(plan.weeks, segments)
    rules = season.rules.as_it_ended(max(season.weeks, default=1))
    return dataclasses.replace(rules, segment_starts=tuple(starts))


def _next_entry(league: League, last_season: Season, old: Entry, average: int | None) -> Entry:
    return Entry(
        league=league,
        bowler_id=old.bowler_id,
        name=old.name,
        division=old.division,
        entering_average=average,
        book_average=average,
        shares_phone=old.shares_phone,
        earlier_games=_games_to_carry(last_season, last_season.entries[old.pk]),
        **carried_contact(old),
    )


def _games_to_carry(season: Season, entry: EntryFact) -> list[int]:
    """The latest, for a rolling average or a newcomer's count."""
    wanted = max(season.rules.earlier_games_needed, FEWEST_GAMES_CARRIED)
    games = season.bowled_games.every_game_before(entry, When(datetime.date.max, 0, 0))
    return [round(score) for score in games[-wanted:]]


def delete_league(actor: Actor, league: League) -> None:
    """For a league made by mistake. Its history goes with it."""
    must_run(actor, league)
    with change(actor, None, f"Deleted {league}") as log, locked(league):
        has_pot_money = any(rows_of(model, league.pk).exists() for model in (PotEntry, JackpotTakings))
        if has_begun(league) or league.payments.exists() or league.cashbook.exists() or has_pot_money:
            raise Refused(f"{league} holds scores or payments, so it cannot be deleted. Hide it instead.")
        people = list(league.entries.values_list("bowler", flat=True))
        log.topics |= {topics.league_topic(league.pk), topics.season_topic(league.pk)}
        for model in reversed(league_tables()):
            if model is not League:
                rows_of(model, league.pk).delete()
        Bowler.objects.filter(pk__in=people, entries=None, member_id="", email="", phone="").delete()
        log.delete(league)
