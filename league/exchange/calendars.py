"""A team's matches as a calendar that a phone can subscribe to or download."""

import datetime
from typing import Any
from urllib.parse import urljoin

from django.utils import timezone
from icalendar import Calendar, Event

from league.queries import centre
from league.queries.public.leagues import PublicLeague
from league.queries.public.revisions import Revisions
from league.queries.public.teams import team_schedule
from league.rules.facts import DAY_STARTS, TeamFact

CONTENT_TYPE = "text/calendar; charset=utf-8"
GAME = datetime.timedelta(minutes=10)  # for each bowler on a team

ScheduleRow = dict[str, Any]  # of the team's schedule


def team_calendar(public: PublicLeague, team: TeamFact, site: str) -> bytes:
    """An iCalendar file with an event for each of the team's weeks. `site` is the centre's web address."""
    calendar = Calendar()
    calendar.add("prodid", "-//Scoresheet//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{team.name}, {public.league.name}")
    revisions = Revisions(public.league)
    for row in team_schedule(public, team):
        calendar.add_component(_event(public, team, row, revisions, site))
    return bytes(calendar.to_ical())


def _event(public: PublicLeague, team: TeamFact, row: ScheduleRow, revisions: Revisions, site: str) -> Event:
    """It keeps its id, and takes a higher sequence number, when it moves. So a subscriber's copy moves with it."""
    week = int(row["week"].text)
    league, rules = public.league, public.season.rules_for(week)
    day = row["date"] or public.season.nights[week].date  # with no date yet, it is shown as off on its own night
    event = Event()
    event.add("uid", f"{league.slug}-team-{team.number}-week-{week}@scoresheet")
    event.add("sequence", revisions.of(week, row.get("match")))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", _start(day, league.start_time))
    event.add("duration", GAME * rules.team_size * rules.games_per_night)
    event.add("url", urljoin(site, row["week"].url))
    about = [f"{league.name}, week {week}", row["note"]]
    if "lanes" in row:
        event.add("summary", f"{team.name} v {row['opponent']}, lanes {row['lanes']}")
        event.add("location", f"{centre.current().shown_name}, lanes {row['lanes']}")
        about.append(f"Start on lane {row['starts_on']}")
    else:
        event.add("summary", f"{team.name}: {row['note'].lower()}")
    event.add("description", ". ".join(filter(None, about)))
    is_off = row.get("cancelled") or row["date"] is None
    event.add("status", "CANCELLED" if is_off else "CONFIRMED")
    return event


def _start(night: datetime.date, time: datetime.time) -> datetime.datetime:
    start = datetime.datetime.combine(night, time, timezone.get_current_timezone())
    if (start - DAY_STARTS).date() < night:  # a league that starts after midnight
        start += datetime.timedelta(days=1)
    return start.astimezone(datetime.UTC)
