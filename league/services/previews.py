"""Trying a change to see what it moves. The real service runs, so a preview cannot differ from the result.

Only the service and the reading of rows hold the write lock. Seasons are worked out and compared after it is free.
"""

import hashlib
import re
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from django.db import transaction

from league.models import Change, League
from league.models.history import LoggedRow, State
from league.queries.history.changes import latest_ruling, parents_of
from league.queries.house.awards import local_awards, marks_of
from league.queries.money.books import money_records
from league.queries.pots.nights import pot_records
from league.queries.seasons import season_facts, season_of
from league.rules.differences import FigureChange, Heading, award_moves, cash_moves, dues_moves, moves
from league.rules.facts import SeasonFacts
from league.rules.house.awards import AwardFact, Awards, MarkFact
from league.rules.money.books import Books
from league.rules.money.records import Record
from league.rules.pots.differences import payout_changes
from league.rules.pots.records import NightRecords
from league.rules.season.results import Season
from league.services.changes import changes_made, locked

R = TypeVar("R")

_TOKEN = re.compile(r"([0-9a-f]{32})\.([0-9a-f]{32})")
_RANDOM_FIELDS = {"uid"}


class Token(NamedTuple):
    """What a preview page sends back to be saved."""

    page: uuid.UUID  # names that one page, which is saved only once
    fingerprint: str  # of what the page showed

    def __str__(self) -> str:
        return f"{self.page.hex}.{self.fingerprint}"

    @classmethod
    def read(cls, text: str | None) -> "Token | None":
        found = _TOKEN.fullmatch(text or "")
        return cls(uuid.UUID(found[1]), found[2]) if found else None


class Preview(NamedTuple):
    moves: list[FigureChange]  # not worked out once it is applied
    notes: list[str]  # the warnings that the service returned, if it returns a list of them
    token: str
    applied: bool = False
    stale: bool = False  # it was sent to be saved, but is no longer what its page showed

    @property
    def groups(self) -> dict[str, list[FigureChange]]:
        return {heading: list(found) for heading, found in groupby(self.moves, lambda move: move.heading)}


class Reading(NamedTuple):
    """A league's rows at one moment, before any figure is worked out from them."""

    facts: SeasonFacts
    money: list[Record]
    pots: dict[int, NightRecords]
    awards: list[AwardFact]
    marks: list[MarkFact]


def preview_or_save(league: League, service: Callable[[], object], seen: str | None = None) -> Preview:
    """Run the service and compare. It is kept only if `seen` is the token of a preview that still holds.

    It shows money, so it is only for those who run the league.
    """
    known = season_of(league)
    preview = try_service(league, service, seen, partial(read, league, known), partial(compare, known=known))
    league.refresh_from_db()
    return preview


def try_service(
    league: League | None,
    service: Callable[[], object],
    seen: str | None,
    read_rows: Callable[[], R],
    compare_rows: Callable[[R, R], list[FigureChange]],
) -> Preview:
    """The same for any change, given how to read what it may move and how to compare that before and after."""
    shown = Token.read(seen)
    with locked(league):
        if saved_from(seen):
            return Preview([], [], str(shown), applied=True)
        ruling = latest_ruling(league) if league else None
        with transaction.atomic(), changes_made() as changes:
            notes = _notes(service())
            outcome = fingerprint(ruling, [row for each in changes for row in each.rows], notes)
            if shown and shown.fingerprint == outcome:
                Change.objects.filter(pk__in=[each.pk for each in changes[:1]]).update(preview=shown.page)
                return Preview([], notes, str(shown), applied=True)
            after = read_rows()
            transaction.set_rollback(True)
        before = read_rows()
    return Preview(compare_rows(before, after), notes, new_token(outcome), stale=seen is not None)


def _notes(returned: object) -> list[str]:
    return [note for note in returned if isinstance(note, str)] if isinstance(returned, list) else []


def new_token(outcome: str) -> str:
    return str(Token(uuid.uuid4(), outcome))


def saved_from(seen: str | None) -> Change | None:
    """The change that was made when that preview page was sent before, if it was."""
    shown = Token.read(seen)
    return Change.objects.defer("rows").filter(preview=shown.page).first() if shown else None


def fingerprint(ruling: int | None, rows: Sequence[LoggedRow], notes: list[str]) -> str:
    """Names what a change writes and says, and the league's `latest_ruling` before it.

    So a preview holds while the league bowls and pays, unless that alters the very rows which the change writes.
    """
    made = {(row["model"], row["id"]) for row in rows if row["before"] is None}
    digest = hashlib.sha256(repr((ruling, notes)).encode())
    for model, alike in groupby(rows, lambda row: row["model"]):
        parents = parents_of(model)
        for row in alike:
            pk = None if (model, row["id"]) in made else row["id"]
            states = [_repeatable(state, parents, made) for state in (row["before"], row["after"])]
            digest.update(repr((model, pk, states)).encode())
    return digest.hexdigest()[:32]


def _repeatable(state: State | None, parents: dict[str, str], made: set[tuple[str, int]]) -> State | None:
    """A state without what would differ if the change ran again: random values, and the ids of the rows `made`."""
    if state is None:
        return None
    new_ids = {name for name, parent in parents.items() if (parent, state.get(name)) in made}
    return state | dict.fromkeys(new_ids | (_RANDOM_FIELDS & state.keys()), "new")


def read(league: League, known: Season | None = None) -> Reading:
    """The league as it is now. Matches that are as they were in `known` are not read again."""
    fresh = League.objects.get(pk=league.pk)
    facts = season_facts(fresh, known.facts if known else None)
    money, pots = money_records(fresh, facts), pot_records(fresh, facts.entries)
    return Reading(facts, money, pots, local_awards(), marks_of(fresh))


def compare(before: Reading, after: Reading, known: Season | None = None) -> list[FigureChange]:
    """Every figure that differs. It needs no lock and no database."""
    old, new = Season(before.facts, known), Season(after.facts, known)
    books = Books(old, before.money), Books(new, after.money)
    pots = [FigureChange(Heading.POTS, *each) for each in payout_changes(old, before.pots, new, after.pots)]
    awards = award_moves(Awards(old, before.awards, before.marks), Awards(new, after.awards, after.marks))
    return moves(old, new) + pots + awards + dues_moves(*books) + cash_moves(*books)
