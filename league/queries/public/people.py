"""One person, in every league that they bowl in."""

import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from league.models import Entry, League
from league.queries.current import current_leagues
from league.queries.house.seasons import seasons_chart
from league.queries.public.charts import Chart
from league.queries.public.glance import Glance, Glances
from league.queries.public.leagues import PublicLeague
from league.queries.tables import Link
from league.rules.short_names import short_name


class InLeague(NamedTuple):
    public: PublicLeague
    name: str  # that this league knows them by
    page: Link  # the bowler's own, in that league
    glance: Glance
    entry_id: int


class Person(NamedTuple):
    name: str
    leagues: list[InLeague]  # those under way, the next to bowl first
    earlier: list[Link]  # their pages in seasons that have ended
    seasons: Chart | None

    @property
    def addresses(self) -> list[str]:
        """Of their own pages and their teams'. A row that links to one of these is theirs."""
        teams = [each.glance.team for each in self.leagues if isinstance(each.glance.team, Link)]
        return [link.url for link in [*(each.page for each in self.leagues), *teams, *self.earlier]]


def person(leagues: QuerySet[League], bowler_id: int) -> Person | None:
    """None if they are in none of those leagues."""
    own = Entry.objects.filter(bowler=bowler_id, league__in=leagues)
    entries = list(own.select_related("league").order_by("-league_id"))
    if not entries:
        return None
    under_way = set(current_leagues(leagues).values_list("pk", flat=True))
    now, earlier = [], []
    for entry in entries:
        if entry.league.youth:
            entry.name = short_name(entry.name)
        page = Link(entry.league.name, f"{entry.league.get_absolute_url()}bowlers/{entry.pk}/")
        if entry.league_id in under_way:
            public = PublicLeague(entry.league)
            glance = Glances(public).of_bowler(public.season.entries[entry.pk])
            now.append(InLeague(public, entry.name, page, glance, entry.pk))
        else:
            earlier.append(page)
    return Person(entries[0].name, sorted(now, key=_next_start), earlier, seasons_chart(own))


def _next_start(each: InLeague) -> datetime.datetime:
    night = each.glance.next
    return datetime.datetime.combine(night.date, night.time) if night else datetime.datetime.max
