"""The cash and the balances that a league brings with it when it moves in."""

import uuid
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from league.models import CashLine, Change, League, OpeningBalance
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.money.books import carried_in_version
from league.queries.office.planning import dates_of
from league.queries.seasons import season_of
from league.rules.money.records import CashKind, total
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import money
from league.services.changes import Log, change, must_run
from league.services.money.checks import is_new_form, opening_doubts


class CarriedBalance(NamedTuple):
    """One line of what a league carries in, as an OpeningBalance holds it."""

    entry_id: int | None
    team_id: int | None
    weeks: int | None
    owing: Decimal


def carry_in(
    actor: Actor,
    league: League,
    cash: Decimal,
    prize_fund: Decimal,
    balances: Sequence[CarriedBalance],
    seen: str,
    form: uuid.UUID | None = None,
    *,
    sure: bool = False,
) -> None:
    """Replaces what was carried in for the payers named. `seen` is the `carried_in_version` that the form showed."""
    must_run(actor, league)
    with change(actor, league, "", kind=Change.Kind.MONEY) as log:
        what = f"Carried in {money(cash)} of cash, a prize fund of {money(prize_fund)} and the bowlers’ balances"
        if not is_new_form(log, form, what):
            return
        if seen != carried_in_version(league):
            raise Refused("Someone else has just changed what is carried in. Open this page afresh to see theirs.")
        _set_opening_cash(log, league, cash, prize_fund, sure=sure)
        _set_balances(log, league, balances)


def _set_opening_cash(log: Log, league: League, cash: Decimal, prize_fund: Decimal, *, sure: bool) -> None:
    lines = list(league.cashbook.filter(kind=CashKind.OPENING).order_by("pk"))
    if (total(line.amount for line in lines), total(line.prize_fund for line in lines)) == (cash, prize_fund):
        return
    doubts = opening_doubts(cash, prize_fund)
    twin = league.cashbook.filter(kind=CashKind.OTHER, amount=cash).first() if cash else None
    if twin:
        doubts.append(f"The cashbook already has {money(cash)} in, as “{twin.reason}”. Is this the same money again?")
    if doubts and not sure:
        raise NeedsConfirmation(*doubts)
    for line in lines:
        log.delete(line)
    if cash or prize_fund:
        week, dates = season_of(league).calendar.carried, dates_of(league)
        date = dates.get(week) or min(dates.values(), default=today())
        reason = f"Carried in after week {week}" if week else "Held at the start"
        values = {"date": date, "amount": cash, "reason": reason, "prize_fund": prize_fund}
        log.save(CashLine(league=league, kind=CashKind.OPENING.value, **values), check=True)


def _set_balances(log: Log, league: League, balances: Sequence[CarriedBalance]) -> None:
    payers = {(each.entry_id, None if each.entry_id else each.team_id) for each in balances}
    wanted = [each for each in balances if each.owing or each.weeks is not None]
    for row in league.balances.order_by("pk"):
        stored = CarriedBalance(row.entry_id, row.team_id, row.weeks, row.owing)
        if stored in wanted:
            wanted.remove(stored)
        elif (row.entry_id, None if row.entry_id else row.team_id) in payers:
            log.delete(row)
    log.create_all([OpeningBalance(league=league, **each._asdict()) for each in wanted])
