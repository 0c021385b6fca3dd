"""A manager's page for setting up e-mail."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.forms.office.mail import MailForm
from league.queries.notices.mail_account import can_send, mail_account
from league.rules.refusal import Refused
from league.services.office.mail_setup import send_test, set_mail
from league.views.access import actor_of
from league.views.office.access import manager_page


@manager_page
def mail_settings(request: HttpRequest) -> HttpResponse:
    if "forget" in request.POST:
        set_mail(actor_of(request), {"SCORESHEET_EMAIL_URL": "", "SCORESHEET_EMAIL_FROM": ""})
        messages.success(request, "The account and its password are forgotten.")
        return redirect("office-mail")
    form = MailForm(request, mail_account())
    if not settings.DEMO and form.is_valid():
        set_mail(form.actor, form.chosen)
        if "test" in request.POST:
            _test(request, form.cleaned_data["test_to"] or form.sender_address)
        else:
            messages.success(request, "Saved: the center’s e-mail.")
        return redirect("office-mail")
    variables = {
        "SCORESHEET_EMAIL_URL": settings.MAIL_URL_WITH_PASSWORD,
        "SCORESHEET_EMAIL_FROM": settings.DEFAULT_FROM_EMAIL,
    }
    context = {
        "title": "E-mail",
        "tab": "centre",
        "form": form,
        "demo": settings.DEMO,
        "can_send": can_send(),
        "fixed": [name for name, value in variables.items() if value],
    }
    return render(request, "office/mail.html", context)


def _test(request: HttpRequest, to: str) -> None:
    try:
        send_test(actor_of(request), to)
    except Refused as refusal:
        messages.error(request, f"Saved, but the test did not go. {refusal}")
    else:
        messages.success(request, f"Saved, and a test is on its way to {to}. If it does not come, look under spam.")
