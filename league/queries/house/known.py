"""The people whom the house already knows, as one league may be offered them, and the averages that they bring."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max, Min, Q, QuerySet

from league.models import Bowler, Entry, League
from league.queries.access import COMMAND_LINE, Actor
from league.queries.clock import today
from league.queries.house.average_book import games_of
from league.queries.tables import Column, Table
from league.rules.house.average_book import BookAverage, Bowled, Entering, entering_average, latest_line
from league.rules.names import name_key, near_names

MOST_OFFERED = 8


class Known(NamedTuple):
    """One person to offer."""

    person_id: int
    name: str
    line: str  # such as "169 in 90 games, Tuesday Mixed 2026"
    average: int | None  # the entering average that choosing them gives

    def __str__(self) -> str:
        return f"{self.name}: {self.line}"


def leagues_known_to(actor: Actor) -> QuerySet[League]:
    """Those whose bowlers' names and averages they may read. A youth league's full names are not public."""
    return actor.visible_leagues().filter(Q(youth=False) | Q(pk__in=actor.scored_leagues()))


def entering_of(league: League) -> Entering:
    nights = league.nights.aggregate(first=Min("date"), last=Max("date"))
    return Entering(league.rules, nights["first"] or today(), nights["last"] or today(), league.last_season_id)


class KnownPeople:
    """Everyone outside a league whom the actor may know of. Nothing here is a contact detail."""

    def __init__(self, actor: Actor, league: League, entering: Entering | None = None) -> None:
        """`entering` is for a season that has not been made yet."""
        self.actor, self.league = actor, league
        self.entering = entering or entering_of(league)
        self._entries = Entry.objects.filter(league__in=leagues_known_to(actor))
        if entering is None:
            self._entries = self._entries.exclude(league=league)

    def near(self, typed: str) -> list[Known]:
        """Those whom a whole name may mean, the likeliest first."""
        return self._offer(self._near_keys(typed))

    def starting(self, typed: str) -> list[Known]:
        """Those to offer for a name that is still being typed: each word begins one of theirs, or it is near theirs."""
        words = name_key(typed).split()
        if not words:
            return []
        keys = [key for key in sorted(self._by_key) if all(f" {word}" in f" {key}" for word in words)]
        return self._offer(dict.fromkeys([*keys, *self._near_keys(typed)]))

    def averages(self, person_ids: Collection[int]) -> dict[int, BookAverage]:
        """By person: the entering average that the league's rule gives them, if it gives one."""
        return self._averages(person_ids, games_of(self._entries.filter(bowler__in=person_ids)))

    def _averages(self, person_ids: Collection[int], book: dict[int, list[Bowled]]) -> dict[int, BookAverage]:
        found = self._typed_last_season(person_ids)
        for person_id, bowled in book.items():
            if average := entering_average(self.entering, bowled):
                found[person_id] = average
        return found

    def _typed_last_season(self, person_ids: Collection[int]) -> dict[int, BookAverage]:
        """An average from another house is not in the book. It serves one more season, if the book has no other."""
        entries = self._entries.filter(league=self.entering.last_season_id or 0, bowler__in=person_ids)
        found = {}
        for entry in entries.select_related("league"):
            if entry.entering_average is not None and not entry.follows_the_book:
                line = f"{entry.entering_average}, the entering average in {entry.league}"
                found[entry.bowler_id] = BookAverage(entry.entering_average, line)
        return found

    def described(self, names: dict[int, str]) -> list[Known]:
        """Those people, given by id with their names, each with a line that tells them from a namesake."""
        book = games_of(self._entries.filter(bowler__in=names))
        averages = self._averages(names, book)
        entries = self._entries.filter(bowler__in=names).order_by("pk")
        latest_leagues = dict(entries.values_list("bowler", "league__name"))
        found = []
        for person_id, name in names.items():
            average = averages.get(person_id)
            if average:
                line = average.line
            elif person_id in book:
                line = f"{latest_line(book[person_id])}, which gives no entering average"
            elif person_id in latest_leagues:
                line = f"no games yet, {latest_leagues[person_id]}"
            else:
                line = "in no league"
            found.append(Known(person_id, name, line, average.average if average else None))
        return found

    def _near_keys(self, typed: str) -> list[str]:
        return near_names(typed, self._by_key)

    def _offer(self, keys: Iterable[str]) -> list[Known]:
        names: dict[int, str] = {}
        for key in keys:
            for person_id, name in self._by_key[key].items():
                if len(names) < MOST_OFFERED:
                    names.setdefault(person_id, name)
        return self.described(names) if names else []

    @cached_property
    def _by_key(self) -> dict[str, dict[int, str]]:
        """By the key of a name: the people who go by it, the latest first, each with their spelling."""
        outside = self._entries.exclude(bowler__in=self.league.entries.values("bowler"))
        names = list(outside.order_by("-pk").values_list("bowler", "name"))
        if self.actor.is_manager:
            names += Bowler.objects.filter(entries=None).values_list("pk", "name")
        people: dict[str, dict[int, str]] = defaultdict(dict)
        for person_id, name in names:
            people[name_key(name)].setdefault(person_id, name)
        return dict(people)


class Revision(NamedTuple):
    """An entering average that the book would now give differently."""

    entry: Entry
    book: BookAverage | None


def revisions(actor: Actor, league: League) -> list[Revision]:
    """For the bowlers whose entering average came from the book or is empty. One that was typed is left alone."""
    entries = [entry for entry in league.entries.all() if entry.follows_the_book]
    averages = KnownPeople(actor, league).averages([entry.bowler_id for entry in entries])
    found = []
    for entry in entries:
        book = averages.get(entry.bowler_id)
        if entry.entering_average != (book.average if book else None):
            found.append(Revision(entry, book))
    if actor.is_manager or not found:
        return found

    # A manager may have taken an average from a league that is hidden from this actor, and it may still be right.
    averaged = [each.entry for each in found if each.entry.entering_average is not None]
    whole_house = KnownPeople(COMMAND_LINE, league).averages([entry.bowler_id for entry in averaged])
    still_right = []
    for entry in averaged:
        book = whole_house.get(entry.bowler_id)
        if book and book.average == entry.entering_average:
            still_right.append(entry)
    return [each for each in found if each.entry not in still_right]


def revisions_table(found: list[Revision]) -> Table:
    rows = [
        {
            "bowler": entry.name,
            "now": "none" if entry.entering_average is None else entry.entering_average,
            "book": book.line if book else "none: too few games",
        }
        for entry, book in found
    ]
    columns = [Column("bowler", "Bowler", text=True), Column("now", "Now"), Column("book", "By the book", text=True)]
    return Table("What would change", columns, rows, "Every entering average is up to date.")
