import secrets
from decimal import Decimal
from typing import Any

from django import forms

from league.rules.books import NOTHING

MOST = Decimal("99999.99")
_EXPECTED = "Type an amount such as 18 or 12.50, up to 99,999.99."


class AmountField(forms.DecimalField):
    def __init__(self, **options: Any) -> None:
        errors = dict.fromkeys(("invalid", "max_value", "min_value", "max_decimal_places"), _EXPECTED)
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(
            min_value=-MOST, max_value=MOST, decimal_places=2, error_messages=errors, widget=widget, **options
        )

    def clean(self, value: Any) -> Decimal:
        amount: Decimal | None = super().clean(value)
        return (amount or NOTHING).quantize(NOTHING)


class EnvelopeForm(forms.Form):
    """One cell of a night's grid."""

    payer = forms.CharField(max_length=30)
    amount = AmountField(required=False)
    was = AmountField(required=False)


class PaymentForm(forms.Form):
    amount = AmountField(help_text="A refund is negative: -18.")
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    token = forms.CharField(max_length=64, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))

    def clean_amount(self) -> Decimal:
        amount: Decimal = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("A payment cannot be of nothing.")
        return amount
