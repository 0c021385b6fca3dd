"""E-mailing the week or a notice: a letter to look at, who is to have it, and the button that sends it."""

from collections.abc import Container
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse

from league.forms.office.notices import NoEmailForm
from league.models import League
from league.models.notices import Notice
from league.queries.clock import today
from league.queries.notices.mail_account import can_send
from league.queries.notices.mailings import Mailing, notice_mailing
from league.queries.notices.weekly import usual_week, week_mailing, weeks_to_send, who_bowled
from league.queries.public.leagues import PublicLeague
from league.services.office.letters import queue
from league.services.office.notices import set_no_email
from league.views.access import actor_of
from league.views.office.access import manager_page, office_page


@office_page
def email_week(request: HttpRequest, league: League) -> HttpResponse:
    public = PublicLeague(league)
    weeks = {str(week): week for week in weeks_to_send(public)}
    asked = request.GET.get("week")
    if asked and asked not in weeks:
        raise Http404
    week = weeks[asked] if asked else usual_week(public)
    shown = {"league": league, "tab": "email", "title": "E-mail the week"}
    if week is None:
        return render(request, "office/letters.html", shown | {"missing": not can_send(), "demo": settings.DEMO})
    warning = public.part_bowled([week])
    return _mailing_page(
        request,
        week_mailing(public, week),
        f"{request.path}?week={week}",
        who_bowled(public, week),
        **shown,
        week=week,
        nights=[(each, public.fixtures.day_of_night(each)) for each in reversed(weeks.values())],
        warning=warning and f"{warning} Nobody gets a week twice, so it is best to wait.",
    )


def email_notice(request: HttpRequest, league: League | None = None, *, pk: int) -> HttpResponse:
    notice = get_object_or_404(Notice, league=league, pk=pk)
    warning = "This notice has ended." if notice.last_day < today() else ""
    shown = {"league": league, "tab": "notices", "title": "E-mail a notice", "warning": warning}
    return _mailing_page(request, notice_mailing(notice), request.path, (), **shown)


def _mailing_page(
    request: HttpRequest, mailing: Mailing, address: str, typical: Container[int], **shown: Any
) -> HttpResponse:
    """`address` names this very mailing, so that a page left open cannot send a later week.

    The letter shown first is to one of the `typical` entries.
    """
    if request.method == "POST":
        if can_send():
            queue(actor_of(request), mailing)
        return redirect(address)
    entries = {str(each.pk): each for each in [*(reader.entry for reader in mailing.readers), *mailing.lack_address]}
    first = min(entries.values(), key=lambda entry: entry.pk not in typical, default=None)
    sample = entries.get(request.GET.get("bowler", ""), first)
    context = {
        "mailing": mailing,
        "address": address,
        "progress": mailing.progress(),
        "missing": not can_send(),
        "demo": settings.DEMO,
        "entries": entries.values(),
        "sample": sample,
    }
    if sample:
        context["text"], context["html"] = mailing.bodies(sample)
    return render(request, "office/letters.html", shown | context)


@office_page
def no_email(request: HttpRequest, league: League) -> HttpResponse:
    form = NoEmailForm(request, league)
    back = reverse("office-email", args=[league.slug])
    if form.is_valid():
        set_no_email(form.actor, league, form.marked, form.unmarked)
        messages.success(request, "Saved: who wants no e-mail.")
        return redirect(back)
    context = {"league": league, "tab": "email", "title": "Who wants no e-mail", "form": form, "back": back}
    return render(request, "office/letters_declined.html", context)


urlpatterns = [
    path("admin/leagues/<slug:slug>/email/", email_week, name="office-email"),
    path("admin/leagues/<slug:slug>/no-email/", no_email, name="office-no-email"),
    path("admin/leagues/<slug:slug>/notices/<int:pk>/email/", office_page(email_notice), name="office-email-notice"),
    path("admin/centre/notices/<int:pk>/email/", manager_page(email_notice), name="office-centre-email-notice"),
]
