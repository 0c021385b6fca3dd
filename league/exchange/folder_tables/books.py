"""The treasurer's tables: payments, one-off charges, the cashbook, and balances carried in."""

from league.exchange.findings import About
from league.exchange.folder_tables.declaring import BOWLER, TEAM, WEEK, ModelTable, Stored
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import quoted, whole_number
from league.exchange.reading.rows import Row
from league.models import CashLine, ExtraCharge, OpeningBalance, Payment
from league.rules.money.dates import is_near_season
from league.rules.money.records import CashKind, looks_like_lineage
from league.rules.settings import MAX_WEEKS
from league.rules.words import money, short_date

_REASON = Stored("reason", aliases="description,details,for")


def _note_far_date(job: ImportJob, row: Row, record: Payment | ExtraCharge | CashLine) -> None:
    """A date far from the season is kept, since a league's own export may hold it."""
    if job.nights and not is_near_season(record.date, job.night_dates):
        row.note(About.LOOK, f"{short_date(record.date)} is more than a year from the season.", "date")


def _one_payer(job: ImportJob, row: Row, record: Payment | ExtraCharge) -> None:
    """The row's bowler, or if it names none, its team."""
    _note_far_date(job, row, record)
    if record.entry:
        record.team = None
    elif record.team is None:
        row.need("bowler")


def _finish_payment(job: ImportJob, row: Row, payment: Payment) -> None:
    """In a file with no column for the week, a payment on a night's date is that night's envelope."""
    _one_payer(job, row, payment)
    if not row.table.has_any("week"):
        nights = [night for night in job.nights.values() if night.date == payment.date]
        nights.sort(key=lambda night: (not night.fact.is_regular, night.week))
        payment.week = nights[0].week if nights else None


def _finish_cash_line(job: ImportJob, row: Row, line: CashLine) -> None:
    _note_far_date(job, row, line)
    if "kind" not in row.cells and looks_like_lineage(line.amount, line.reason):
        text = f"{quoted(line.reason)} has no kind. Is it lineage paid to the center?"
        options = {CashKind.LINEAGE.value: "Yes, it pays for lineage", CashKind.OTHER.value: "No"}
        line.kind = row.ask(Question(f"cash:{line.reason}", text, options), "reason") or line.kind
    if line.kind in (CashKind.LINEAGE, CashKind.PRIZES):
        if line.amount > 0:
            row.refuse("amount", f"A line of kind “{line.kind}” is money paid out, so its amount needs a minus sign.")
        if line.prize_fund:
            row.refuse("prize_fund", f"A line of kind “{line.kind}” has no part for the prize fund. Leave it empty.")
    elif line.kind == CashKind.OTHER and line.amount and not 0 <= line.prize_fund / line.amount <= 1:
        row.refuse("prize_fund", f"The prize fund’s part must be between 0 and the amount, {money(line.amount)}.")


def _finish_balance(job: ImportJob, row: Row, balance: OpeningBalance) -> None:
    """A bowler's weeks are on the team that the row names, or else on their first."""
    if balance.entry and balance.team is None and balance.weeks is not None:
        place = balance.entry.places.order_by("first_week").first()
        balance.team = place.team if place else None
    if not (balance.entry or balance.team):
        row.need("bowler")
    elif balance.weeks and not (balance.entry and balance.team):
        row.refuse("weeks", "Weeks paid earn a bowler a share of a team’s prize money, so they need both.")


_PAID = [Stored("date", aliases="date paid,paid on"), BOWLER, Stored("amount", aliases="paid,payment,amount paid")]
_CHARGE = ["date", BOWLER, TEAM, "amount", _REASON]
_CASH = ["date", "amount", _REASON, "kind", Stored("prize_fund", aliases="to prize fund")]
_OWED = [Stored("weeks", whole_number(0, MAX_WEEKS), "weeks paid"), Stored("owing", aliases="owes,arrears")]
TABLES = {
    "payments": ModelTable(Payment, [*_PAID, TEAM, WEEK], ["date"], "payment", finish=_finish_payment),
    "charges": ModelTable(ExtraCharge, _CHARGE, ["date"], "charge", finish=_one_payer),
    "cashbook": ModelTable(CashLine, _CASH, ["date"], "cashbook line", finish=_finish_cash_line),
    "balances": ModelTable(OpeningBalance, [BOWLER, TEAM, *_OWED], noun="balance", finish=_finish_balance),
}
