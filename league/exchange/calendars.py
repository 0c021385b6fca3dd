"""A team's matches as a calendar that a phone can subscribe to."""

import datetime
from urllib.parse import urljoin

from django.conf import settings
from django.utils import timezone
from icalendar import Calendar, Event

from league.queries.clock import DAY_STARTS
from league.queries.public.leagues import PublicLeague
from league.queries.public.teams import fixtures
from league.rules.facts import TeamFact

GAME = datetime.timedelta(minutes=10)  # for each bowler on a team


def team_calendar(public: PublicLeague, team: TeamFact, site: str) -> bytes:
    """An event keeps its id when its date or lanes change, so a subscriber's copy moves with it."""
    league, rules, calendar = public.league, public.rules, Calendar()
    calendar.add("prodid", "-//Scoresheet//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{team.name}, {league.name}")
    for row in fixtures(public, team):
        start = datetime.datetime.combine(row["date"], league.start_time, timezone.get_current_timezone())
        if (start - DAY_STARTS).date() < row["date"]:  # a league that starts after midnight
            start += datetime.timedelta(days=1)
        event = Event()
        event.add("uid", f"{league.slug}-team-{team.number}-week-{row['week']}@scoresheet")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start.astimezone(datetime.UTC))
        event.add("duration", GAME * rules.team_size * rules.games_per_night)
        event.add("url", urljoin(site, row["week"].url))
        about = [f"{league.name}, week {row['week']}", row["note"]]
        if "lanes" in row:
            event.add("summary", f"{team.name} v {row['opponent']}, lanes {row['lanes']}")
            event.add("location", f"{settings.CENTRE_NAME}, lanes {row['lanes']}")
            about.append(f"Start on lane {row['starts_on']}")
        else:
            event.add("summary", f"{team.name}: {row['note'].lower()}")
        event.add("description", ". ".join(filter(None, about)))
        event.add("status", "CANCELLED" if row.get("cancelled") or row.get("undated") else "CONFIRMED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
