"""Notices, of one league or of the whole centre, and a league's by-laws and officers."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import include, path, reverse

from league.forms.office.notices import HandbookForm, NoticeForm, SnowedOffForm
from league.forms.refusals import show_refusal
from league.models import League
from league.models.notices import Notice
from league.queries.clock import today
from league.queries.notices.defaults import snow_notice, usual_last_day
from league.queries.public.notices import handbook_of, notices_up
from league.rules.refusal import Refused
from league.services.office import notices as service
from league.views.access import actor_of
from league.views.office.access import manager_page, office_page
from league.views.office.steps import step

ENDED_SHOWN = 5


def _board_url(league: League | None) -> str:
    return reverse("office-notices", args=[league.slug]) if league else reverse("office-centre-notices")


def _is_saved(request: HttpRequest, form: NoticeForm, notice: Notice) -> bool:
    if not form.is_valid():
        return False
    try:
        service.save_notice(form.actor, notice, **form.cleaned_data)
    except Refused as refusal:
        show_refusal(form, refusal)
        return False
    messages.success(request, "The notice is up: on the standings, the lobby screen and the standing sheet.")
    return True


def board(request: HttpRequest, league: League | None = None) -> HttpResponse:
    """What is up, and the form that posts another."""
    form = NoticeForm(request, {"last_day": usual_last_day(league)})
    if _is_saved(request, form, Notice(league=league)):
        return redirect(_board_url(league))
    context = {
        "league": league,
        "tab": "notices",
        "title": "Notices" if league else "Notices for the whole center",
        "form": form,
        "up": notices_up().filter(league=league),
        "ended": Notice.objects.filter(league=league, last_day__lt=today()).order_by("-last_day")[:ENDED_SHOWN],
        "from_centre": notices_up().filter(league=None) if league else (),
    }
    return render(request, "office/notices.html", context)


def edit(request: HttpRequest, league: League | None = None, *, pk: int) -> HttpResponse:
    notice = get_object_or_404(Notice, league=league, pk=pk)
    form = NoticeForm(request, {"text": notice.text, "last_day": notice.last_day})
    return _form_page(request, form, notice, title="Change the notice", submit="Save", back=_board_url(league))


def _form_page(request: HttpRequest, form: NoticeForm, notice: Notice, **shown: Any) -> HttpResponse:
    if _is_saved(request, form, notice):
        return redirect(_board_url(notice.league))
    return render(request, "office/notice.html", {"league": notice.league, "tab": "notices", "form": form, **shown})


def take_down(request: HttpRequest, league: League | None = None, *, pk: int) -> HttpResponse:
    if request.method == "POST":
        service.take_down(actor_of(request), league, pk)
        messages.success(request, "The notice is down. History can put it back." if league else "The notice is down.")
    return redirect(_board_url(league))


def snow_notice_url(league: League, week: int) -> str:
    """Where a snow week leads once it is saved. Ask before saving, while the night still has the date that is lost."""
    night = get_object_or_404(league.nights, week=week)
    return reverse("office-snow-notice", args=[league.slug], query={"week": week, "lost": night.date})


@office_page
def after_snow(request: HttpRequest, league: League) -> HttpResponse:
    snowed_off = SnowedOffForm(request.GET)
    if not snowed_off.is_valid():
        raise Http404
    return _form_page(
        request,
        NoticeForm(request, snow_notice(league, **snowed_off.cleaned_data)),
        Notice(league=league),
        title="Tell the bowlers?",
        submit="Post the notice",
        back=reverse("office-schedule", args=[league.slug]),
        cancel="No notice",
    )


@office_page
def handbook(request: HttpRequest, league: League) -> HttpResponse:
    stored = handbook_of(league)
    form = HandbookForm(request, {"officers": stored.officers, "by_laws": stored.by_laws})
    return step(
        request,
        league,
        "notices",
        "By-laws and officers",
        form,
        lambda why: service.save_handbook(form.actor, league, **form.cleaned_data),
        preview=False,
        intro="They appear on the league’s public Rules page, as plain text. They change no score.",
    )


_league = [
    path("notices/", office_page(board), name="office-notices"),
    path("notices/snow/", after_snow, name="office-snow-notice"),
    path("notices/<int:pk>/", office_page(edit), name="office-notice"),
    path("notices/<int:pk>/take-down/", office_page(take_down), name="office-take-down"),
    path("by-laws/", handbook, name="office-by-laws"),
]

urlpatterns = [
    path("admin/leagues/<slug:slug>/", include(_league)),
    path("admin/centre/notices/", manager_page(board), name="office-centre-notices"),
    path("admin/centre/notices/<int:pk>/", manager_page(edit), name="office-centre-notice"),
    path("admin/centre/notices/<int:pk>/take-down/", manager_page(take_down), name="office-centre-take-down"),
]
