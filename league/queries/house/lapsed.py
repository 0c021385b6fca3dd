"""Who bowled last year and not this: the people whom a manager would like back."""

from league.models import Entry, Place
from league.queries.clock import today
from league.queries.house.average_book import games_in_year, leagues_in_words, people_named, person_link
from league.queries.tables import Column, Table
from league.rules.house.average_book import days_of, year_name


def lapsed_bowlers(year: int) -> Table:
    """With the contact details that any league has for them, so it is for managers alone."""
    this_year = games_in_year(year)
    lapsed = {person_id: bowled for person_id, bowled in games_in_year(year - 1).items() if person_id not in this_year}
    expected = _expected_in(year)
    contacts = _contacts()
    rows = []
    for person in people_named(lapsed):
        email, phone = contacts.get(person.pk, ("", ""))
        rows.append(
            {
                "bowler": person_link(person),
                "last_bowled": max(each.day for each in lapsed[person.pk]),
                "leagues": leagues_in_words(lapsed[person.pk]),
                "email": person.email or email,
                "phone": person.phone or phone,
                "on_a_roster": expected.get(person.pk),
            }
        )
    rows.sort(key=lambda row: row["on_a_roster"] is not None)
    columns = [
        Column("bowler", "Bowler", text=True),
        Column("last_bowled", "Last bowled", text=True),
        Column("leagues", f"In {year_name(year - 1)}", text=True),
        Column("email", "E-mail", text=True),
        Column("phone", "Phone", text=True),
        Column("on_a_roster", "On a roster in" if any(row["on_a_roster"] for row in rows) else "", text=True),
    ]
    title = f"Bowled in {year_name(year - 1)} and not in {year_name(year)}"
    return Table(title, columns, rows, f"Nobody who bowled in {year_name(year - 1)} is missing.")


def _expected_in(year: int) -> dict[int, str]:
    """By person: a league that has them on a team, and has nights still to come in that year."""
    first, last = days_of(year)
    places = Place.objects.filter(last_week=None, team__league__nights__date__range=(max(first, today()), last))
    return dict(places.values_list("entry__bowler", "team__league__name").distinct())


def _contacts() -> dict[int, tuple[str, str]]:
    """By person: the latest e-mail and phone that a league kept for itself."""
    entries = Entry.objects.filter(own_contact=True).exclude(email="", phone="").order_by("pk")
    return {person_id: (email, phone) for person_id, email, phone in entries.values_list("bowler", "email", "phone")}
