"""Keeping the pots whole when something else changes: the rules, a merge or an undo."""

from django.db.models import Count, F

from league.models import BracketSeat, Change, Entry, JackpotTakings, League, PotDraw, PotEntry
from league.models.history import LoggedRow
from league.queries.history.changes import ids_in, states_of
from league.rules.refusal import Refused
from league.services.log import Log


def refuse_money_with_no_pot(league: League) -> None:
    """Called once the rules or the entries have been written: every pot that has taken money must still be there."""
    names = [pot.name for pot in League.objects.get(pk=league.pk).rules.pots]
    for model in (PotEntry, JackpotTakings):
        strays = model.objects.filter(night__league=league).exclude(pot__in=names).order_by("night__week")
        for name, week in strays.values_list("pot", "night__week")[:1]:
            raise Refused(f"{name} has taken money for week {week}, so it has to stay, under that name.")


def join_pot_rows(log: Log, keep: Entry, drop: Entry) -> list[str]:
    """For a merge: where both spellings entered one pot, or were paid on one night, make one row. Returns warnings."""
    warnings = []
    for row in drop.pot_entries.order_by("pk"):
        if own := keep.pot_entries.filter(night=row.night_id, pot=row.pot).first():
            warnings += _join_entries(log, own, row)
    for payout in drop.pot_payouts.order_by("pk"):
        if earlier := keep.pot_payouts.filter(night=payout.night_id).first():
            earlier.amount += payout.amount
            log.save(earlier)
            log.delete(payout)
    return warnings


def _join_entries(log: Log, own: PotEntry, other: PotEntry) -> list[str]:
    """Nobody sits twice in one bracket, so a second seat is emptied, and its entry is refunded."""
    warnings = []
    seated_in = set(own.seats.values_list("bracket", flat=True))
    for seat in other.seats.order_by("pk"):
        if seat.bracket in seated_in:
            where = f"bracket {seat.bracket} of {own.pot} in week {own.night.week}"
            warnings.append(f"Both spellings sat in {where}. One seat is now empty, and its entry is refunded.")
            log.delete(seat)
        else:
            seat.pot_entry = own
            log.save(seat)
    own.entries += other.entries
    if own.handicap is None:
        own.handicap = other.handicap
    log.save(own)
    log.delete(other)
    return warnings


def refuse_broken_pots(undone: Change) -> None:
    """Called once a change's rows have been put back, to refuse what no longer fits the pots or the draw."""
    league = undone.league
    if league is None or not any(map(_is_about_pots, undone.rows)):
        return
    refuse_money_with_no_pot(league)
    entries = PotEntry.objects.filter(night__league=league)
    rows = [row for row in undone.rows if row["model"] == "potentry"]
    if undone.kind == Change.Kind.POTS and not ids_in(undone.rows, "potdraw"):
        nights = {state.get("night_id") for row in rows for state in states_of(row)} - {None}
        nights |= set(entries.filter(pk__in=ids_in(rows, "potentry")).values_list("night", flat=True))
        if PotDraw.objects.filter(night__in=nights).exists():
            raise Refused("That night’s entries have closed since. Make a late entry or withdrawal instead.")
    seats = BracketSeat.objects.filter(draw__night__league=league)
    doubled = seats.values("draw", "pot_entry__pot", "bracket", "seat").annotate(rows=Count("id")).filter(rows__gt=1)
    if doubled.exists() or entries.annotate(seated=Count("seats")).filter(seated__gt=F("entries")).exists():
        raise Refused("The entries or the draw have changed since. Undo the later change first.")


def _is_about_pots(row: LoggedRow) -> bool:
    if row["model"] == "league":
        return any("pots" in state.get("settings", ()) for state in states_of(row))
    return row["model"] in ("potentry", "bracketseat", "jackpottakings")
