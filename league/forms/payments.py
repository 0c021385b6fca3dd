"""Amounts as people type them, and the forms for money handed in."""

import uuid
from decimal import Decimal
from typing import Any

from django import forms

from league.exchange.reading import fields
from league.forms.refusals import show_refusal
from league.rules.money.records import NOTHING, total
from league.rules.refusal import NeedsConfirmation, Refused

_MOST = 99_999
_read_amount = fields.amount(-_MOST, _MOST)


class AmountField(forms.Field):
    """Read as in a file, since a phone's keypad may have only a comma. Notes and a cheque can be added up: 12+8."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: str | None) -> Decimal | None:
        text = (value or "").strip().removeprefix("+")
        if not text:
            return None
        try:
            amount = total(_read_amount(part.strip()) or NOTHING for part in text.split("+", 20))
        except Refused:
            amount = None
        if amount is None or abs(amount) > _MOST:
            comma = " Leave out the comma in thousands." if "," in text else ""
            raise forms.ValidationError(f"Type an amount such as 18 or 12.50, up to {_MOST}.{comma}")
        return amount

    def clean(self, value: Any) -> Decimal:
        amount: Decimal | None = super().clean(value)
        return (amount or NOTHING).quantize(NOTHING)


def date_field(**options: Any) -> forms.DateField:
    return forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"), **options)


class EnvelopeForm(forms.Form):
    """One cell of a night's grid."""

    payer = forms.CharField(max_length=30)
    amount = AmountField(required=False)
    was = AmountField(required=False)
    sure = forms.BooleanField(required=False)


class MoneyForm(forms.Form):
    """A form that may ask whether an entry is meant. Its tick box shows only then."""

    sure = forms.BooleanField(label="Yes, that is right", required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        options["label_suffix"] = ""
        super().__init__(*args, **options)
        self.fields["sure"] = self.fields.pop("sure")  # last, beside the button

    def show_refusal(self, refusal: Refused) -> None:
        show_refusal(self, refusal)
        if isinstance(refusal, NeedsConfirmation):
            self.fields["sure"].widget = forms.CheckboxInput()


class PaymentForm(MoneyForm):
    amount = AmountField(help_text="A refund is negative: -18.")
    date = date_field()
    page = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4, required=False)

    def clean_amount(self) -> Decimal:
        amount: Decimal = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("A payment cannot be of nothing.")
        return amount
