"""Checks that payments, charges and the cashbook share."""

import datetime
import uuid
from decimal import Decimal

from league.models import Change, League
from league.queries.clock import today
from league.queries.office.planning import dates_of
from league.rules.money.dates import is_near_season
from league.rules.refusal import Refused
from league.rules.words import money, short_date
from league.services.changes import Log


def must_be_near_season(league: League, date: datetime.date) -> None:
    """Today is always allowed, so that an old debt can still be settled."""
    nights = list(dates_of(league).values()) or [today()]
    if date != today() and not is_near_season(date, nights):
        day = short_date(date, weekday=False, year=False)
        raise Refused(f"{day} of the year {date.year} is more than a year from this season. Check it.")


def opening_doubts(cash: Decimal, prize_fund: Decimal) -> list[str]:
    """The prize fund is part of the cash, so it can be more only while fees are owed."""
    if prize_fund <= cash:
        return []
    return [
        f"The prize fund, {money(prize_fund)}, is more than the {money(cash)} of cash held. "
        "The cash should include the fund, and all that is at the bank."
    ]


def is_new_form(log: Log, form: uuid.UUID | None, what: str) -> bool:
    """Whether that form is still to be saved, so that one sent twice acts once. It also names the change `what`.

    A form that has been saved, and now says something else, is refused.
    """
    earlier = Change.objects.defer("rows").filter(preview=form).first() if form else None
    if earlier and earlier.what != what:
        raise Refused(f"That form has already been saved as “{earlier.what}”. Open it afresh for another entry.")
    log.entry.what, log.entry.preview = what, form
    return earlier is None
