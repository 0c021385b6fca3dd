"""Recording money handed in."""

import datetime
import uuid
from collections.abc import Mapping
from decimal import Decimal

from league.models import Change, Entry, League, LeagueNight, Payment, Team
from league.queries.access import Actor
from league.queries.office.planning import dates_of
from league.rules.facts import EXTRA_NIGHTS
from league.rules.money.records import total
from league.rules.refusal import Refused
from league.rules.words import money, short_date
from league.services.changes import Log, change, must_run, must_score
from league.services.money.checks import is_new_form, must_be_near_season


def set_envelope(actor: Actor, night: LeagueNight, payer: Entry | Team, amount: Decimal, was: Decimal) -> None:
    """Make `amount` all that the payer handed in that night, so that sending it again changes nothing.

    `was` is what the clerk saw there: nobody's entry is overwritten unseen.
    """
    league = night.league
    must_score(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        _check(league, payer)
        payments = list(payer.payments.filter(week=night.week).order_by("pk"))
        paid = total(payment.amount for payment in payments)
        if paid == amount:
            return
        if amount and night.kind not in EXTRA_NIGHTS and league.teams.filter(carry_week__gte=night.week).exists():
            raise Refused(f"Week {night.week} was carried in, so no fees are charged for it here. Choose a later week.")
        if paid != was:
            raise Refused(f"Someone else has just entered {money(paid)} for {payer}. Type it again to replace that.")
        replaces = f", not {money(paid)}" if paid else ""
        log.entry.what = f"{_said(payer, amount)} in week {night.week}{replaces}"
        for payment in payments[1:] if amount else payments:
            log.delete(payment)
        if amount:
            payment = payments[0] if payments else _payment(league, payer, night.date)
            payment.amount, payment.week = amount, night.week
            log.save(payment, check=True)


def record_payment(
    actor: Actor, payer: Entry | Team, date: datetime.date, amount: Decimal, form: uuid.UUID | None = None
) -> None:
    """One more payment, or a refund, on any day."""
    league = payer.league
    must_run(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        _check(league, payer)
        must_be_near_season(league, date)
        if is_new_form(log, form, f"{_said(payer, amount)} on {short_date(date)}"):
            payment = _payment(league, payer, date)
            payment.amount = amount
            log.save(payment, check=True)


def remove_payment(actor: Actor, league: League, payment_id: int) -> None:
    must_run(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        for payment in league.payments.filter(pk=payment_id):
            log.entry.what = f"Removed a payment of {payment} on {short_date(payment.date)}"
            log.delete(payment)


def follow_nights(log: Log, league: League, dates_before: Mapping[int, datetime.date]) -> list[str]:
    """A week's envelopes carry its date, so they take its new one. `dates_before` is by week."""
    now = dates_of(league)
    moved = [week for week, old in dates_before.items() if now.get(week, old) != old]
    envelopes = list(league.payments.filter(week__in=moved).order_by("pk"))
    for payment in envelopes:
        payment.date = now[payment.week or 0]
        log.save(payment)
    taken = money(total(payment.amount for payment in envelopes))
    return [f"The {taken} already taken stays with its week, under the new date."] if envelopes else []


def _check(league: League, payer: Entry | Team) -> None:
    if not league.has_books:
        raise Refused("This league has no weekly fee. Set one in its rules first.")
    if not type(payer).objects.filter(pk=payer.pk, league=league).exists():
        raise Refused(f"{payer} is not in this league.")


def _payment(league: League, payer: Entry | Team, date: datetime.date) -> Payment:
    return Payment(league=league, date=date, **{"entry" if isinstance(payer, Entry) else "team": payer})


def _said(payer: Entry | Team, amount: Decimal) -> str:
    return f"{payer} {'was refunded' if amount < 0 else 'paid'} {money(abs(amount)) if amount else 'nothing'}"
