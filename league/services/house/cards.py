"""A league's certification, and its bowlers' association cards."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from league.models import Card, Certification, Entry, ExtraCharge, League
from league.queries.access import Actor
from league.queries.clock import today
from league.rules.refusal import Refused
from league.rules.words import count, listed, short_date
from league.services.changes import Log, change, must_run
from league.services.money.checks import must_be_near_season

CHARGE_REASON = "Association card"


def certify(actor: Actor, league: League, fields: Mapping[str, Any]) -> None:
    """Set the certification number, the secretary's name and the price of a card."""
    must_run(actor, league)
    with change(actor, league, "Set the certification") as log:
        certification = Certification.objects.filter(league=league).first() or Certification(league=league)
        for name, value in fields.items():
            setattr(certification, name, value)
        log.save(certification, check=True)


def uncertify(actor: Actor, league: League) -> None:
    """The cards are kept, out of sight, in case it was a slip."""
    must_run(actor, league)
    with change(actor, league, "Removed the certification") as log:
        for certification in Certification.objects.filter(league=league):
            log.delete(certification)


def carry_certification_over(last: League, league: League) -> None:
    """Each season gets a number of its own from the association, and every bowler a new card."""
    for old in Certification.objects.filter(league=last):
        Certification.objects.create(league=league, secretary=old.secretary, card_fee=old.card_fee)


def set_cards(
    actor: Actor,
    league: League,
    entries: Sequence[Entry],
    status: Card.Status | None,
    date: datetime.date,
    *,
    charge: bool = False,
    why: str = "",
) -> list[str]:
    """Give those bowlers that status, or with None, no card. Returns warnings.

    `charge` adds the price of a card to what each owes, once. A card that turns out not to be paid here loses it.
    """
    must_run(actor, league)
    who = entries[0].name if len(entries) == 1 else count(len(entries), "bowler")
    with change(actor, league, f"Card of {who}: {status.label.lower() if status else 'none'}", why) as log:
        if date > today():
            raise Refused(f"{short_date(date)} has not come yet. Give the day on which it was done.")
        must_be_near_season(league, date)
        cards = {card.entry_id: card for card in Card.objects.filter(entry__league=league)}
        paid_here = {pk for pk, card in cards.items() if card.status != Card.Status.ELSEWHERE}
        unpaid = [entry for entry in entries if entry.pk not in paid_here]
        if status is Card.Status.SENT and unpaid:
            raise Refused(f"Only a card that was paid here is sent in. First mark as paid: {listed(unpaid)}.")

        already_sent = []
        for entry in entries:
            card = cards.get(entry.pk)
            if status is Card.Status.PAID and card and card.status == Card.Status.SENT:
                already_sent.append(entry)
                continue
            _write_card(log, entry, card, status, date)
            if status is Card.Status.PAID and charge:
                _add_charge(log, entry, date)
            elif status in (None, Card.Status.ELSEWHERE):
                for each in entry.charges.filter(reason=CHARGE_REASON):
                    log.delete(each)
    return [f"Already sent in, and left so: {listed(already_sent)}."] if already_sent else []


def _write_card(log: Log, entry: Entry, card: Card | None, status: Card.Status | None, date: datetime.date) -> None:
    """A card that has that status already keeps its date, so that marking everyone does not restart the 30 days."""
    if status is None:
        if card:
            log.delete(card)
    elif card is None:
        log.save(Card(entry=entry, status=status.value, date=date), check=True)
    elif card.status != status:
        card.status, card.date = status.value, date
        log.save(card)


def _add_charge(log: Log, entry: Entry, date: datetime.date) -> None:
    fee = entry.league.certification.card_fee
    if fee and not entry.charges.filter(reason=CHARGE_REASON).exists():
        log.save(ExtraCharge(league=entry.league, entry=entry, date=date, amount=fee, reason=CHARGE_REASON))


def keep_one_card(log: Log, keep: Entry, drop: Entry) -> None:
    """Two spellings are becoming one bowler, who keeps the card that has got furthest."""
    furthest_last: list[str] = [Card.Status.ELSEWHERE, Card.Status.PAID, Card.Status.SENT]
    cards = sorted(Card.objects.filter(entry__in=[keep, drop]), key=lambda card: furthest_last.index(card.status))
    for card in cards[:-1]:
        log.delete(card)
