"""The account from which the center sends e-mail."""

from email.headerregistry import Address
from email.utils import parseaddr
from typing import NamedTuple

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from league.forms.office.base import OfficeForm, Section
from league.mail_settings import is_sender, write_mail_url
from league.queries import centre
from league.queries.notices.mail_account import MailAccount


class Provider(NamedTuple):
    name: str
    port: int


PROVIDERS = {  # by host
    "smtp.gmail.com": Provider("Gmail or Google Workspace", 587),
    "smtp.mail.yahoo.com": Provider("Yahoo Mail", 465),
    "smtp.mail.me.com": Provider("iCloud Mail", 587),
    "smtp.aol.com": Provider("AOL Mail", 465),
    "smtp.fastmail.com": Provider("Fastmail", 465),
    "smtp.zoho.com": Provider("Zoho Mail", 465),
    "smtp.office365.com": Provider("Microsoft 365, if it allows passwords", 587),
}
OTHER = "other"
USUAL_PORT = 587
_SERVER_FIELDS = ("provider", "password", "host", "port", "user")
_SENDER_FIELDS = ("address", "name")


class MailForm(OfficeForm):
    """It leaves out the fields for what the environment sets, and never shows the password."""

    provider = forms.ChoiceField(
        label="Who carries your e-mail",
        choices={"": "Choose"} | {host: each.name for host, each in PROVIDERS.items()} | {OTHER: "Another mail server"},
    )
    address = forms.EmailField(label="The center’s e-mail address", help_text="Letters come from it.")
    password = forms.CharField(
        label="App password",
        required=False,
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    name = forms.CharField(label="The sender’s name", required=False, max_length=60)
    host = forms.RegexField(
        r"^([\w-]+(\.[\w-]+)*|[\da-fA-F:]+:[\da-fA-F]*:[\da-fA-F]+)\Z",
        label="Server",
        required=False,
        max_length=200,
        strip=True,
        help_text="Its SMTP name, such as mail.example.com.",
        error_messages={"invalid": "Give only its name, such as mail.example.com."},
    )
    port = forms.IntegerField(min_value=1, max_value=65535, required=False, help_text="587, unless it says otherwise.")
    user = forms.CharField(
        label="User name", required=False, max_length=200, help_text="Only if it is not the address above."
    )
    test_to = forms.EmailField(label="Send the test to", required=False, help_text="Empty for the center’s address.")
    sections = (
        Section("", ("provider", "address", "password", "name")),
        Section("For another mail server", ("host", "port", "user"), folded=True),
        Section("", ("test_to",)),
    )

    def __init__(self, request: HttpRequest, stored: MailAccount) -> None:
        server = self.stored = stored.server
        initial: dict[str, object] = {
            "address": stored.address,
            "name": parseaddr(stored.sender)[0] if stored.sender else centre.current().shown_name,
            "user": "" if server.user == stored.address else server.user,
            "test_to": getattr(request.user, "email", ""),
        }
        if server.host in PROVIDERS and server.port == PROVIDERS[server.host].port:
            initial["provider"] = server.host
        elif server.host:
            initial |= {"provider": OTHER, "host": server.host, "port": server.port}
        super().__init__(request, initial)
        self.sender_address = stored.address
        if server.password:
            self.fields["password"].help_text = "One is saved. Leave this empty to keep it."
        if settings.MAIL_URL_WITH_PASSWORD:
            self._leave_out(_SERVER_FIELDS)
        if settings.DEFAULT_FROM_EMAIL:
            self._leave_out(_SENDER_FIELDS)
        self.chosen: dict[str, str] = {}  # for the settings file

    def _leave_out(self, names: tuple[str, ...]) -> None:
        for name in names:
            del self.fields[name]

    def clean_password(self) -> str:
        password = str(self.cleaned_data["password"])
        if self.cleaned_data.get("provider") == "smtp.gmail.com":
            password = "".join(password.split())  # Google shows it in groups of four
        if not password.isascii():
            raise ValidationError("A mail password can have only plain letters, digits and punctuation.")
        return password

    def clean_user(self) -> str:
        if not self.cleaned_data["user"].isascii():
            raise ValidationError("A user name can have only plain letters, digits and punctuation.")
        return str(self.cleaned_data["user"])

    def clean(self) -> None:
        if self.errors:
            return
        if "address" in self.fields:
            self._choose_sender()
        if "provider" in self.fields:
            self._choose_server()

    def _choose_sender(self) -> None:
        user, _, domain = self.cleaned_data["address"].rpartition("@")
        try:
            domain = domain.encode("idna").decode()
        except UnicodeError:
            raise ValidationError({"address": "Letters cannot come from that address."}) from None
        self.sender_address = f"{user}@{domain}"
        name = " ".join(self.cleaned_data["name"].replace('"', "").split())
        sender = str(Address(name, user, domain))
        if not is_sender(sender):
            self.add_error("address", "Letters cannot come from that address.")
        self.chosen["SCORESHEET_EMAIL_FROM"] = sender

    def _choose_server(self) -> None:
        data, stored = self.cleaned_data, self.stored
        provider = PROVIDERS.get(data["provider"])
        host = data["provider"] if provider else data["host"].lower()
        port = provider.port if provider else data["port"] or USUAL_PORT
        user, password = data["user"] or self.sender_address, data["password"]
        is_same_account = (host, port, user) == (stored.host, stored.port, stored.user)
        if not password and is_same_account:
            password = stored.password
        if not host:
            self.add_error("host", "Give the server’s name, or choose a provider above.")
        elif not password and (provider or data["user"]):
            # The saved password goes to no other server or user, or whoever had this page could collect it.
            self.add_error("password", "Type the app password for this account.")
        else:
            self.chosen["SCORESHEET_EMAIL_URL"] = write_mail_url(host, port, user, password)
