"""Entering, correcting and removing lines of the cashbook."""

import uuid

from league.models import CashLine, Change, League
from league.queries.access import Actor
from league.queries.money.books import books_of
from league.rules.money.payouts import payouts
from league.rules.money.records import CashKind, looks_like_lineage, total
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import listed, money, short_date
from league.services.changes import change, must_run
from league.services.money.checks import is_new_form, must_be_near_season, opening_doubts


def save_cash_line(actor: Actor, line: CashLine, form: uuid.UUID | None = None, *, sure: bool = False) -> None:
    """A new line, or a correction to one."""
    league = line.league
    must_run(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        verb = "Corrected" if line.pk else "Entered"
        if not is_new_form(log, form, f"{verb} in the cashbook: {_said(line)}"):
            return
        if line.pk and not league.cashbook.filter(pk=line.pk).exists():
            raise Refused("Someone has just removed that line. Enter it afresh if it is wanted.")
        must_be_near_season(league, line.date)
        if line.kind == CashKind.PRIZES:
            _must_have_been_won(line)
        if not sure:
            _ask_if_doubtful(line)
        log.save(line, check=True)


def _must_have_been_won(line: CashLine) -> None:
    """While some prizes wait for figures that were not carried in, only the others can be paid."""
    sheet = payouts(books_of(line.league))
    if not sheet.withheld:
        return
    lines = line.league.cashbook.filter(kind=CashKind.PRIZES)
    paid_by_others = -total(each.amount for each in lines if each.pk != line.pk)
    paid = paid_by_others - line.amount
    if paid > max(sheet.amount, sheet.paid_out):
        awaited = listed(dict.fromkeys(each.waits_for for each in sheet.withheld))
        raise Refused(
            f"Only {money(sheet.unpaid)} of prize money has been won and not paid. The rest waits for {awaited}, "
            "from before the move. Type those first, from the league’s Overview."
        )


def _ask_if_doubtful(line: CashLine) -> None:
    doubts = []
    if line.kind == CashKind.OPENING:
        earlier = line.league.cashbook.filter(kind=CashKind.OPENING).exclude(pk=line.pk)
        if earlier:
            held = money(total(each.amount for each in earlier))
            doubts.append(f"The cashbook already opens with {held}. This would be added to it, not put in its place.")
        doubts += opening_doubts(line.amount, line.prize_fund)
    alike = line.league.cashbook.filter(date=line.date, amount=line.amount, prize_fund=line.prize_fund)
    if alike.filter(reason__iexact=line.reason).exclude(pk=line.pk).exists():
        doubts.append(f"The cashbook already has {_said(line)}.")
    if line.kind == CashKind.OTHER and looks_like_lineage(line.amount, line.reason):
        doubts.append("For the center’s part of the fees, choose “Lineage paid to the center”, or it will stay owed.")
    if doubts:
        raise NeedsConfirmation(*doubts)


def remove_cash_line(actor: Actor, league: League, line_id: int) -> None:
    must_run(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        for line in league.cashbook.filter(pk=line_id):
            log.entry.what = f"Removed from the cashbook: {_said(line)}"
            log.delete(line)


def _said(line: CashLine) -> str:
    if line.amount:
        moved = f"{money(abs(line.amount))} {'in' if line.amount > 0 else 'out'}"
    else:
        moved = f"{money(abs(line.prize_fund))} {'to' if line.prize_fund > 0 else 'from'} the prize fund"
    return f"{line.reason}, {moved} on {short_date(line.date)}"
