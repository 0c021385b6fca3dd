"""The treasurer's forms: a one-off charge, a line of the cashbook, and what a league carries in."""

import uuid
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from django import forms

from league.exchange.reading.fields import tidy
from league.forms.payments import AmountField, MoneyForm, date_field
from league.models import CashLine, Entry, League, Team
from league.rules.money.books import Books
from league.rules.money.carried import CarriedLine
from league.rules.money.cash import Cash
from league.rules.money.drawer import night_for_charge
from league.rules.money.records import NOTHING, CashKind, total
from league.rules.season.results import Season
from league.rules.words import money
from league.services.money.carrying_in import CarriedBalance


class _BooksForm(MoneyForm):
    page = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4, required=False)

    def clean_reason(self) -> str:
        return tidy(self.cleaned_data["reason"])


class ChargeForm(_BooksForm):
    who = forms.ChoiceField(label="For")
    kind = forms.ChoiceField(
        label="It is",
        choices={"charge": "A charge, owed on top of the fees", "discount": "A discount, taken off what is owed"},
        initial="charge",
        widget=forms.RadioSelect,
    )
    amount = AmountField(help_text="For each of them.")
    reason = forms.CharField(max_length=200, help_text="Such as Association card. It shows on statements.")
    date = date_field(help_text="It is asked for on the first league night from this date.")

    def __init__(self, league: League, season: Season, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.league, self.season = league, season
        teams, entries = season.teams.values(), season.entries.values()
        who = self.fields["who"]
        assert isinstance(who, forms.ChoiceField)
        who.choices = [
            ("", "Choose…"),
            ("Everyone", [("members", "Every bowler on a roster"), ("teams", "Every team, once each")]),
            ("One bowler", [(f"bowler-{entry.id}", entry.name) for entry in entries]),
            ("Each bowler of a team", [(f"members-{team.id}", f"Each bowler of {team.name}") for team in teams]),
            ("One team, once", [(f"team-{team.id}", team.name) for team in teams]),
        ]

    def clean_amount(self) -> Decimal:
        """A minus sign makes it a discount, whichever is ticked."""
        amount: Decimal = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("The amount cannot be nothing.")
        return -abs(amount) if self.cleaned_data.get("kind") == "discount" else amount

    def payers(self) -> list[Entry | Team]:
        """Rosters are those of the night on which it is asked for."""
        kind, _, pk = self.cleaned_data["who"].partition("-")
        if kind == "bowler":
            return list(self.league.entries.filter(pk=pk))
        night = night_for_charge(self.season, self.cleaned_data["date"])
        week = night.week if night else 1
        teams = [int(pk)] if pk else [team.id for team in self.season.teams.values() if team.bowls_in(week)]
        if kind == "members":
            members = [place.entry_id for team in teams for place in self.season.roster(team, week)]
            return list(self.league.entries.filter(pk__in=members))
        return list(self.league.teams.filter(pk__in=teams))


class Movement(StrEnum):
    """A cashbook line as its form asks for it. Every amount is typed without a sign."""

    IN = "in"
    OUT = "out"
    LINEAGE = "lineage"
    PRIZES = "prizes"
    TO_FUND = "to-fund"
    FROM_FUND = "from-fund"
    OPENING = "opening"


class _Meaning(NamedTuple):
    label: str
    kind: CashKind
    cash: int  # the sign of the money that moves; 0 if none does
    fund: int  # the same for the prize fund
    reason: str = ""  # if none is typed


_MEANINGS = {
    Movement.IN: _Meaning("Money in: a raffle, a sponsor", CashKind.OTHER, 1, 1),
    Movement.OUT: _Meaning("Money out: trophies, the banquet", CashKind.OTHER, -1, -1),
    Movement.LINEAGE: _Meaning("Lineage paid to the center", CashKind.LINEAGE, -1, 0, "Lineage paid to the center"),
    Movement.PRIZES: _Meaning("Prize money paid out", CashKind.PRIZES, -1, 0, "Prize money paid out"),
    Movement.TO_FUND: _Meaning("Money already held, put in the prize fund", CashKind.OTHER, 0, 1, "To the prize fund"),
    Movement.FROM_FUND: _Meaning("Money taken back from the prize fund", CashKind.OTHER, 0, -1, "From the prize fund"),
    Movement.OPENING: _Meaning("Cash held when these books began", CashKind.OPENING, 1, 1, "Held at the start"),
}


def movement_of(line: CashLine) -> Movement:
    if line.kind != CashKind.OTHER:
        return Movement(line.kind)
    if line.amount:
        return Movement.IN if line.amount > 0 else Movement.OUT
    return Movement.TO_FUND if line.prize_fund > 0 else Movement.FROM_FUND


class CashForm(_BooksForm):
    movement = forms.ChoiceField(
        label="It is",
        choices={movement.value: meaning.label for movement, meaning in _MEANINGS.items()},
        widget=forms.RadioSelect,
    )
    amount = AmountField()
    reason = forms.CharField(label="What for", max_length=200, required=False)
    date = date_field()
    prize_fund = AmountField(
        label="The prize fund’s part",
        required=False,
        help_text="How much of the money in goes to the prize fund, or of the money out is paid from it.",
    )

    @staticmethod
    def values_of(line: CashLine) -> dict[str, Any]:
        return {
            "movement": movement_of(line).value,
            "amount": abs(line.amount or line.prize_fund),
            "reason": line.reason,
            "date": line.date,
            "prize_fund": abs(line.prize_fund) if line.amount and line.prize_fund else "",
        }

    def clean(self) -> None:
        if self.errors:
            return
        sent = self.cleaned_data
        meaning = _MEANINGS[Movement(sent["movement"])]
        amount, part = sent["amount"], sent["prize_fund"]
        if not (sent["reason"] or meaning.reason):
            self.add_error("reason", "Say what it was for.")
        if not amount:
            self.add_error("amount", "The amount cannot be nothing.")
        elif amount < 0 <= meaning.cash:
            self.add_error("amount", "Type it without a minus sign. For money that was paid out, choose Money out.")
        elif part and meaning.kind is CashKind.LINEAGE:
            self.add_error("prize_fund", "Lineage has its own part of the fees. Leave this empty.")
        elif meaning.cash and meaning.kind is CashKind.OTHER and abs(part) > abs(amount):
            self.add_error("prize_fund", f"The prize fund’s part cannot be more than the {money(abs(amount))}.")

    def fill(self, line: CashLine) -> CashLine:
        sent = self.cleaned_data
        meaning = _MEANINGS[Movement(sent["movement"])]
        line.date, line.kind, line.reason = sent["date"], meaning.kind.value, sent["reason"] or meaning.reason
        line.amount = NOTHING + meaning.cash * abs(sent["amount"])
        line.prize_fund = NOTHING + meaning.fund * abs(sent["prize_fund"] if meaning.cash else sent["amount"])
        return line


class CarriedRow(NamedTuple):
    """The fields of one line of the form below."""

    line: CarriedLine
    team: forms.BoundField | None  # for one who is on no roster, and may have left before the move
    weeks: forms.BoundField | None
    owing: forms.BoundField


class CarryInForm(_BooksForm):
    prize_fund = AmountField(label="Prize fund so far", required=False)
    cash = AmountField(
        label="Cash held, with the bank’s", required=False, help_text="Empty if the league holds just the prize fund."
    )
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, books: Books, lines: list[CarriedLine], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        fund = total(line.prize_fund for line in books.cashbook if line.kind is CashKind.OPENING)
        cash = Cash(books).opening
        self.initial.update(prize_fund=fund or "", cash="" if cash == fund else cash)
        self.rows = [self._add_row(books.season, line) for line in lines]

    def _add_row(self, season: Season, line: CarriedLine) -> CarriedRow:
        name, key = line.payer.name, line.key
        team = weeks = None
        if line.is_bowler and not line.on_roster:
            teams = [("", "No team"), *((each.id, each.name) for each in season.teams.values())]
            choice = forms.TypedChoiceField(choices=teams, coerce=int, empty_value=None, required=False)
            team = self._add(f"team-{key}", choice, f"Team of {name}", line.team and line.team.id)
        if line.is_bowler:
            number = forms.IntegerField(min_value=0, max_value=season.calendar.carried, required=False)
            weeks = self._add(f"weeks-{key}", number, f"Weeks paid by {name}", line.weeks)
        owing = self._add(f"owing-{key}", AmountField(required=False), f"Owed by {name}", line.owing or "")
        return CarriedRow(line, team, weeks, owing)

    def _add(self, name: str, field: forms.Field, label: str, initial: object) -> forms.BoundField:
        field.widget.attrs["aria-label"] = label
        self.fields[name], self.initial[name] = field, initial
        return self[name]

    def clean(self) -> None:
        sent = self.cleaned_data
        if "cash" in sent and "prize_fund" in sent and not self.data.get("cash", "").strip():
            sent["cash"] = sent["prize_fund"]
        for row in self.rows:
            if row.team and row.weeks and sent.get(row.weeks.name) and not sent.get(row.team.name):
                self.add_error(row.team.name, "Choose the team whose prize money these weeks share in.")

    def balances(self) -> list[CarriedBalance]:
        sent, found = self.cleaned_data, []
        for line, team, weeks, owing in self.rows:
            own_team = line.team.id if line.team else None
            team_id = sent[team.name] if team else own_team
            entry_id = line.payer.id if line.is_bowler else None
            found.append(
                CarriedBalance(entry_id, team_id, sent[weeks.name] if weeks and team_id else None, sent[owing.name])
            )
        return found
