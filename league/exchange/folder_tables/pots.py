"""Brackets and pots: the entries, the draw, the jackpots, and what was handed over. Their terms are in league.toml."""

from collections import defaultdict
from dataclasses import replace

from league.exchange.folder_tables.declaring import BOWLER, NIGHT, FieldsByRow, ModelTable, Rows, Stored
from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, flag, quoted, tidy, whole_number
from league.exchange.reading.rows import Row
from league.models import BracketSeat, JackpotTakings, League, LeagueNight, PotDraw, PotEntry, PotPayout
from league.rules.pots.draw import bracket_count
from league.rules.pots.scores import NightScores
from league.rules.pots.terms import MOST_ENTRIES, SEATS, Pot, offered
from league.rules.words import listed


def _find_pot(job: ImportJob, row: Row, *, is_jackpot: bool = False) -> Pot | None:
    """The terms that the row's pot has in its week."""
    week = row.get("week")
    if week not in job.nights:
        return None
    that_night = offered(job.rules.pots, week, job.season_now().roster_weeks[week])
    pots = [pot for pot in (*that_night, *job.rules.pots) if pot.is_jackpot == is_jackpot]
    for pot in pots:
        if tidy(pot.name).casefold() == row.text("pot").casefold():
            return pot
    kind = "jackpot" if is_jackpot else "pot with entries"
    others = f" It has {listed(dict.fromkeys(pot.name for pot in pots))}." if pots else ""
    row.refuse("pot", f"league.toml has no {kind} called {quoted(row.text('pot'))}.{others}")
    return None


def _find_jackpot(job: ImportJob, row: Row) -> str | None:
    pot = _find_pot(job, row, is_jackpot=True)
    return pot.name if pot else None


_MONEY = amount(0, 9_999_999)
_POT = Stored("pot", str, is_needed=True, find=_find_pot)


# pot_entries.csv


def _entry_rows(league: League) -> Rows:
    limits = {pot.name: pot.most_entries for pot in league.rules.pots}
    stored = PotEntry.objects.filter(night__league=league).order_by("night__week", "pk")
    lookups = ("night__week", "pot", "entry__name", "entries", "handicap", "night__pot_draw")
    for week, pot, name, entries, handicap, draw in stored.values_list(*lookups):
        within_limit = min(entries, limits[pot])
        row = {"week": week, "pot": pot, "bowler": name, "entries": within_limit, "handicap": handicap}
        yield row | {"closed": draw is not None, "paid_twice": entries - within_limit or None}


def _import_entries(job: ImportJob, rows: FieldsByRow) -> None:
    nights: dict[LeagueNight, dict[Row, tuple[Pot, PotEntry]]] = defaultdict(dict)
    for row, fields in rows.items():
        pot = fields["pot"]
        entries = fields["entries"] + fields.get("paid_twice", 0)
        if not entries:
            continue
        if fields["entries"] > pot.most_entries:
            row.refuse("entries", f"{pot.name} takes one entry from a bowler.")
        entry = PotEntry(night=fields["night"], pot=pot.name, entry=fields["entry"], entries=entries)
        entry.handicap = fields.get("handicap") if pot.handicap else None
        nights[entry.night][row] = pot, entry
    for each, bought in nights.items():
        _import_night(job, each, bought)


def _import_night(job: ImportJob, when: LeagueNight, rows: dict[Row, tuple[Pot, PotEntry]]) -> None:
    """Unless the file says, entries are closed. A night that needs a draw is closed by brackets.csv, if that has it."""
    stated = {row.get("closed") for row in rows} - {None}
    if len(stated) > 1:
        next(iter(rows)).refuse("closed", f"Week {when.week}’s entries are all closed, or none is.")
    scores = NightScores(job.season_now(), when.week)
    bought: dict[Pot, list[int]] = defaultdict(list)
    for row, (pot, entry) in rows.items():
        if pot.handicap and entry.handicap is None and False not in stated:
            entry.handicap = scores.handicap(entry.entry_id)
            if entry.handicap is None:
                row.refuse("handicap", f"The league has no handicap for {entry.entry} in week {when.week}. Give one.")
        if pot.is_brackets:
            bought[pot].append(entry.entries)
        job.add(entry)
    needs_draw = any(bracket_count(entries, byes=pot.byes) for pot, entries in bought.items())
    if True in stated or not (stated or needs_draw):
        job.add(PotDraw(night=when))


# brackets.csv


def _seat_rows(league: League) -> Rows:
    """An empty seat has a row too, so that it cannot be mistaken for a row that was lost."""
    brackets: dict[tuple[int, str, int], dict[int, str]] = defaultdict(dict)
    lookups = ("draw__night__week", "pot_entry__pot", "bracket", "seat", "pot_entry__entry__name")
    for week, pot, bracket, seat, name in BracketSeat.objects.filter(draw__night__league=league).values_list(*lookups):
        brackets[week, pot, bracket][seat] = name
    for (week, pot, bracket), names in sorted(brackets.items()):
        for seat in range(1, SEATS + 1):
            yield {"week": week, "pot": pot, "bracket": bracket, "seat": seat, "bowler": names.get(seat)}


def _import_seats(job: ImportJob, rows: FieldsByRow) -> None:
    stored = PotEntry.objects.filter(night__league=job.league)
    entries = {(each.night_id, each.pot, each.entry_id): each for each in stored}
    brackets: dict[tuple[LeagueNight, Pot, int], dict[int, Row]] = defaultdict(dict)
    seated: dict[PotEntry, dict[int, int]] = defaultdict(dict)  # by bracket: the seat
    for row, fields in rows.items():
        when, pot, number, seat = fields["night"], fields["pot"], fields["bracket"], fields["seat"]
        first = brackets[when, pot, number].setdefault(seat, row)
        if not pot.is_brackets:
            row.refuse("pot", f"{pot.name} has no brackets.")
        elif first is not row:
            row.refuse("seat", f"Row {first.number} has this seat already.")
        elif "entry" in fields:
            entry = entries.get((when.pk, pot.name, fields["entry"].pk))
            if entry is None or len(seated[entry]) >= entry.entries:
                row.refuse("bowler", f"{fields['entry']} has more seats than entries in pot_entries.csv.")
            elif seated[entry].setdefault(number, seat) != seat:
                row.refuse("bowler", f"{fields['entry']} is in bracket {number} twice.")

    for (when, pot, number), seats in brackets.items():
        if len(seats) < SEATS - pot.byes:
            missing = listed(seat for seat in range(1, SEATS + 1) if seat not in seats)
            next(iter(seats.values())).refuse("", f"Bracket {number} of week {when.week} lacks seat {missing}.")
    _store_seats(job, seated)


def _store_seats(job: ImportJob, seated: dict[PotEntry, dict[int, int]]) -> None:
    draws = {draw.night_id: draw for draw in PotDraw.objects.filter(night__league=job.league)}
    for entry, seats in seated.items():
        if entry.night_id not in draws:
            draws[entry.night_id] = job.log.save(PotDraw(night_id=entry.night_id))
        for number, seat in seats.items():
            job.add(BracketSeat(draw=draws[entry.night_id], pot_entry=entry, bracket=number, seat=seat))


# jackpots.csv


def _finish_jackpot(job: ImportJob, row: Row, takings: JackpotTakings) -> None:
    if bool(takings.entry) != bool(takings.won):
        row.refuse("won", "Give both the bowler who won and the amount, or neither.")


_BOUGHT = [Stored("entries", whole_number(0, MOST_ENTRIES)), Stored("handicap", whole_number(-300, 300), "hdcp,hcp")]
_PAID_TWICE = Stored("paid_twice", whole_number(0, 999))  # entries over the pot's limit, which a merge can leave
_ENTRY = [NIGHT, _POT, BOWLER, *_BOUGHT, Stored("closed", flag), _PAID_TWICE]
_SEAT = [Stored("bracket", whole_number(1, 30_000)), Stored("seat", whole_number(1, SEATS)), BOWLER]
_JACKPOT = [NIGHT, replace(_POT, find=_find_jackpot), Stored("taken", _MONEY), BOWLER, Stored("won", _MONEY)]
_PAYOUT = [NIGHT, BOWLER, Stored("amount", _MONEY)]
_ONCE = ["night", "pot", "entry"]
TABLES = {
    "pot_entries": ModelTable(
        PotEntry, _ENTRY, unique=_ONCE, only_if_used=["paid_twice"], export=_entry_rows, save=_import_entries
    ),
    "brackets": ModelTable(
        BracketSeat, [replace(NIGHT, is_needed=True), _POT, *_SEAT], export=_seat_rows, save=_import_seats
    ),
    "jackpots": ModelTable(JackpotTakings, _JACKPOT, ["night__week"], unique=["night", "pot"], finish=_finish_jackpot),
    "pot_payouts": ModelTable(PotPayout, _PAYOUT, ["night__week"], unique=["night", "entry"]),
}
