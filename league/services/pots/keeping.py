"""Keeping the pots whole when something else changes: the rules, a merge or an undo."""

from django.db.models import Count, F

from league.models import BracketSeat, Change, Entry, League, PotDraw, PotEntry
from league.queries.history.changes import ids_in, states_of
from league.queries.pots.nights import weeks_in_use
from league.rules.refusal import Refused
from league.rules.settings import Rules
from league.services.log import Log


def refuse_if_pots_are_in_use(league: League, rules: Rules) -> None:
    """Refuse new rules that have no word of a pot which has taken money."""
    for name in sorted({pot.name for pot in league.rules.pots} - {pot.name for pot in rules.pots}):
        if weeks := weeks_in_use(league, name):
            raise Refused(f"{name} has taken money for week {max(weeks)}, so it cannot be removed.")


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
    """Called once a change's rows have been put back, to refuse what no longer fits the draw or the pots."""
    entries = PotEntry.objects.filter(night__league=undone.league)
    touched = ids_in(undone.rows, "potentry")
    if undone.league is None or not (touched or ids_in(undone.rows, "bracketseat")):
        return
    if undone.kind == Change.Kind.POTS and not ids_in(undone.rows, "potdraw"):
        nights = {state.get("night_id") for row in undone.rows for state in states_of(row)} - {None}
        nights |= set(entries.filter(pk__in=touched).values_list("night", flat=True))
        if PotDraw.objects.filter(night__in=nights).exists():
            raise Refused("That night’s entries have closed since. Make a late entry or withdrawal instead.")
    names = [pot.name for pot in League.objects.get(pk=undone.league.pk).rules.pots]
    if gone := entries.filter(pk__in=touched).exclude(pot__in=names).first():
        raise Refused(f"{gone.pot} has been removed or renamed since. Undo the later change first.")
    seats = BracketSeat.objects.filter(draw__night__league=undone.league)
    doubled = seats.values("draw", "pot_entry__pot", "bracket", "seat").annotate(rows=Count("id")).filter(rows__gt=1)
    if doubled.exists() or entries.annotate(seated=Count("seats")).filter(seated__gt=F("entries")).exists():
        raise Refused("The entries or the draw have changed since. Undo the later change first.")
