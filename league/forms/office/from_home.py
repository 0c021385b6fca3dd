"""The center's public address, and who else may find or use its pages."""

import re

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest

from league.forms.office.base import OfficeForm
from league.queries.addresses import fixed_public_address
from league.queries.centre import CentreSettings

_EXAMPLE = "https://maple-lanes.example.ts.net"


class FromHomeForm(OfficeForm):
    public_address = forms.CharField(
        label="Public address",
        max_length=190,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
        help_text=f"As your tunnel or proxy gives it, such as {_EXAMPLE}.",
    )
    searchable = forms.BooleanField(
        label="Let search engines list the public pages",
        required=False,
        help_text="Anyone could then search for a bowler’s name, and find the time and lanes of their next match.",
    )
    private_network = forms.BooleanField(
        label="The center’s network is private",
        required=False,
        help_text="Staff can then sign in there over plain http, with no browser warning. "
        "Check this only if no bowler or guest can join that network.",
    )

    def __init__(self, request: HttpRequest, stored: CentreSettings) -> None:
        super().__init__(request, stored._asdict())
        if fixed_public_address():
            self.initial["public_address"] = fixed_public_address()
            field = self.fields["public_address"]
            field.disabled = True
            field.help_text = "The server is started with SCORESHEET_ADDRESS, which wins. Unset that to choose here."

    def clean_public_address(self) -> str:
        """With https, in lower case, and with no slash at its end."""
        typed = self.cleaned_data["public_address"].lower()
        if not typed:
            return ""
        if typed.startswith("http://"):
            raise ValidationError("It must begin with https://, or passwords would cross the internet for all to read.")
        host = typed.removeprefix("https://").rstrip("/").removesuffix(":443").rstrip(".")
        if "/" in host and "://" not in host:
            raise ValidationError(f"Give only the first part, https://{host.partition('/')[0]}, with nothing after it.")
        not_one = f"That is not an address. Write it as {_EXAMPLE}."
        found = re.fullmatch(r"[a-z\d.-]+(?::(\d{1,5}))?", host, re.ASCII)
        if not found or int(found[1] or 443) > 65535:
            raise ValidationError(not_one)
        URLValidator(["https"], message=not_one)(f"https://{host}")
        return f"https://{host}"

    @property
    def chosen(self) -> dict[str, object]:
        """The fields to store."""
        return {name: value for name, value in self.cleaned_data.items() if not self.fields[name].disabled}
