"""All of one person's seasons, for their public page."""

from django.db.models import QuerySet

from league.models import Entry
from league.queries.house.average_book import games_of
from league.queries.public.charts import Chart
from league.queries.tables import Column, Link, Table
from league.rules.house.average_book import Total, by_league, by_year, year_name


def seasons_chart(entries: QuerySet[Entry]) -> Chart | None:
    """A row for each league in each bowling year, the earliest first. None for someone who has not bowled."""
    pages = {}
    for entry in entries.select_related("league"):
        pages[entry.league_id] = Link(entry.league.name, f"{entry.league.get_absolute_url()}bowlers/{entry.pk}/")
    bowled = [each for own in games_of(entries).values() for each in own if each.league_id in pages]

    rows = []
    for year, of_year in by_year(bowled).items():
        composite = Total.of([each for each in of_year if each.in_book])
        for games in by_league(of_year):
            total, in_book = Total.of(games), Total.of([each for each in games if each.in_book])
            rows.append(
                {
                    "year": year_name(year),
                    "league": pages[games[0].league_id],
                    "games": total.games,
                    "pins": total.pins,
                    "average": total.average,
                    "composite": composite.average if composite.games else None,
                    "note": "" if in_book == total else "No-tap and current-frame games are not in the composite",
                }
            )
    columns = [
        Column("year", "Year", text=True),
        Column("league", "League", text=True),
        Column("average", "Average"),
        Column("games", "Games"),
        Column("pins", "Pins"),
        Column("composite", "Year’s composite"),
        Column("note", "Note" if any(row["note"] for row in rows) else "", text=True),
    ]
    table = Table("Every season", columns, rows, name="seasons")
    return Chart(table, "year", ["composite"], "Average in each league", "average") if rows else None
