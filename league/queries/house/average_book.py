"""The average book, added up by the database so that no season has to be worked out."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Max, Min, QuerySet, Sum
from django.db.models.functions import Coalesce

from league.models import Bowler, Entry, League, LeagueNight, Team
from league.queries.clock import today
from league.queries.desk.earlier_games import counted_games
from league.queries.tables import Column, Link, Table
from league.rules.house.average_book import (
    Bowled,
    Total,
    bowling_year,
    by_league,
    days_of,
    has_usual_scoring,
    year_name,
)

# How far from a league's nights a pre-bowl or a make-up may have been bowled.
FURTHEST_FROM_ITS_NIGHTS = datetime.timedelta(weeks=26)

Book = dict[int, list[Bowled]]  # by person


def games_of(entries: QuerySet[Entry]) -> Book:
    """The games that count in those entries' averages. It takes the same few queries however many there are."""
    leagues = League.objects.filter(pk__in=entries.values("league")).in_bulk()
    season_rules = {pk: league.rules for pk, league in leagues.items()}
    days = (
        counted_games([])
        .filter(series__entry__in=entries)
        .annotate(day=Coalesce("series__date", "series__match__date", "series__match__night__date"))
        .values_list("series__entry__bowler", "series__entry__league", "series__match__night__week", "day")
        .annotate(Count("total"), Sum("total"))
    )
    book: Book = defaultdict(list)
    for person_id, league_id, week, day, games, pins in days:
        if league_id not in leagues:
            continue  # it was imported between the two queries
        rules = season_rules[league_id].for_week(week)
        if rules.counts_in_averages:
            name = leagues[league_id].name
            book[person_id].append(Bowled(person_id, league_id, name, day, games, pins, has_usual_scoring(rules)))
    for carried in _carried_in(entries, leagues):
        book[carried.person_id].append(carried)
    return dict(book)


def _carried_in(entries: QuerySet[Entry], leagues: dict[int, League]) -> Iterable[Bowled]:
    """Games from before a league moved here. They have no dates, so they go by the last night that was carried in."""
    carrying = entries.filter(carry_games__gt=0, league__in=leagues)
    rows = list(carrying.values_list("bowler", "league", "carry_games", "carry_pins"))
    days = _last_nights_carried_in({league_id for _, league_id, _, _ in rows})
    for person_id, league_id, games, pins in rows:
        league = leagues[league_id]
        if league_id in days:
            yield Bowled(
                person_id, league_id, league.name, days[league_id], games, pins, has_usual_scoring(league.rules)
            )


def _last_nights_carried_in(league_ids: set[int]) -> dict[int, datetime.date]:
    """By league. Where that night is not on the schedule, the first night that is stands for it."""
    teams = Team.objects.filter(league__in=league_ids)
    last_weeks = dict(teams.values_list("league").annotate(Max("carry_week")).order_by())
    nights = LeagueNight.objects.filter(league__in=league_ids).order_by("week")
    days: dict[int, datetime.date] = {}
    for league_id, week, date in nights.values_list("league", "week", "date"):
        if league_id not in days or week <= last_weeks.get(league_id, 0):
            days[league_id] = date
    return days


def leagues_of_year(year: int, margin: datetime.timedelta = datetime.timedelta()) -> QuerySet[League]:
    """Those with a night in that bowling year, or within `margin` of it."""
    first, last = days_of(year)
    nights = LeagueNight.objects.filter(date__range=(first - margin, last + margin), cancelled=False)
    return League.objects.filter(pk__in=nights.values("league"))


def games_in_year(year: int) -> Book:
    """The whole house's, whatever their scoring. Only people who bowled that year are in it."""
    first, last = days_of(year)
    # As a subquery, these ids can take PostgreSQL minutes just after an import, when it has no statistics yet.
    league_ids = list(leagues_of_year(year, FURTHEST_FROM_ITS_NIGHTS).values_list("pk", flat=True))
    entries = Entry.objects.filter(league__in=league_ids)
    book = {}
    for person_id, bowled in games_of(entries).items():
        of_year = [each for each in bowled if first <= each.day <= last]
        if of_year:
            book[person_id] = of_year
    return book


def years_bowled() -> list[int]:
    """The bowling years from the first night on any schedule to today's, the latest first."""
    first_night = LeagueNight.objects.aggregate(first=Min("date"))["first"]
    return list(range(bowling_year(today()), bowling_year(min(first_night or today(), today())) - 1, -1))


def average_book(year: int) -> Table:
    """Each person's composite, then their games, pins and average in each league. A page sums those up in words."""
    book = {}
    for person_id, bowled in games_in_year(year).items():
        if in_book := [each for each in bowled if each.in_book]:
            book[person_id] = in_book
    headings = _league_headings({each.league_id for bowled in book.values() for each in bowled})

    rows = []
    for person in people_named(book):
        row = {"bowler": person_link(person), **_cells(Total.of(book[person.pk]))}
        for games in by_league(book[person.pk]):
            row |= _cells(Total.of(games), f"{headings[games[0].league_id]} ")
        rows.append(row | {"leagues": leagues_in_words(book[person.pk])})

    columns = [Column("bowler", "Bowler", text=True), Column("games", "Games"), Column("pins", "Pins")]
    columns.append(Column("average", "Composite"))
    for heading in headings.values():
        columns += [Column(f"{heading} {figure}") for figure in ("games", "pins", "average")]
    return Table(f"Average book {year_name(year)}", columns, rows, f"Nobody has bowled in {year_name(year)}.")


def _cells(total: Total, prefix: str = "") -> dict[str, Any]:
    return {f"{prefix}games": total.games, f"{prefix}pins": total.pins, f"{prefix}average": total.average}


def _league_headings(league_ids: set[int]) -> dict[int, str]:
    """By league: its name, with its short name too if another has the same."""
    leagues = list(League.objects.filter(pk__in=league_ids).values_list("pk", "name", "slug"))
    uses = Counter(name for _, name, _ in leagues)
    return {pk: name if uses[name] == 1 else f"{name} ({slug})" for pk, name, slug in leagues}


def leagues_in_words(bowled: list[Bowled]) -> str:
    return "; ".join(f"{Total.of(games)}, {games[0].league_name}" for games in by_league(bowled))


def people_named(book: Book) -> list[Bowler]:
    """The people in a book, by name."""
    people = Bowler.objects.in_bulk(book).values()
    return sorted(people, key=lambda person: (person.name.casefold(), person.pk))


def person_link(person: Bowler) -> Link:
    return Link(person.name, f"/bowlers/{person.pk}/")
