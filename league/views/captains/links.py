"""The secretary's pages: naming captains, and printing, e-mailing or withdrawing their links."""

from typing import NamedTuple

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from league.forms.captains import CaptainsForm
from league.models import Captain, League
from league.queries.addresses import public_address, shared_address
from league.queries.captains.letters import link_mailing
from league.queries.captains.links import captains_of
from league.queries.captains.page import has_left_team
from league.queries.notices.mail_account import can_send
from league.queries.notices.mailings import MailingProgress
from league.queries.office.planning import has_begun
from league.queries.seasons import season_of
from league.rules.words import count
from league.services.captains.naming import make_link, name_captains, withdraw_link
from league.services.office.letters import queue
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.office.steps import step


class LinkCard(NamedTuple):
    captain: Captain
    has_left: bool
    link: str = ""
    image: str = ""
    letters: MailingProgress | None = None


@never_cache
@office_page
def links(request: HttpRequest, league: League) -> HttpResponse:
    captains = list(captains_of(league))
    if request.method == "POST":
        _act(request, captains)
        return redirect(request.path)
    season = season_of(league)
    cards = [_card(request, captain, has_left_team(captain, season)) for captain in captains]
    context = {
        "league": league,
        "tab": "captains",
        "title": "Captains",
        "cards": cards,
        "lack_link": [card for card in cards if not card.link and not card.has_left],
        "to_email": [card for card in cards if card.letters and card.letters.waiting],
        "is_sending": any(card.letters and card.letters.sending for card in cards),
        "can_send": can_send() and bool(shared_address()),
        "is_reachable": bool(shared_address()),
        "works_from_home": bool(public_address()),
    }
    return render(request, "captains/links.html", context)


def _card(request: HttpRequest, captain: Captain, has_left: bool) -> LinkCard:
    if has_left or not captain.link_key:
        return LinkCard(captain, has_left)
    link = shared_address(request) + reverse("captain", args=[captain.link_key])
    image = segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True)
    return LinkCard(captain, has_left, link, image, link_mailing(captain).progress())


def _act(request: HttpRequest, captains: list[Captain]) -> None:
    """Each button names one captain by id, or "all". Withdrawing names the very link."""
    actor, emailed = actor_of(request), 0
    for captain in captains:
        meant = ("all", str(captain.pk))
        if captain.link_key and request.POST.get("withdraw") == captain.link_key:
            withdraw_link(actor, captain, captain.link_key)
            messages.success(request, f"The link of {captain.entry} no longer works.")
        elif has_left_team(captain, season_of(captain.team.league)):
            continue
        elif request.POST.get("make") in meant:
            make_link(actor, captain)
        elif request.POST.get("email") in meant and captain.link_key and shared_address():
            mailing = link_mailing(captain)
            emailed += len(mailing.progress().waiting)
            queue(actor, mailing)
    if emailed:
        messages.success(request, f"Sending {count(emailed, 'link')}, each to its own captain.")


@office_page
def name(request: HttpRequest, league: League) -> HttpResponse:
    form = CaptainsForm(request, league)
    return step(
        request,
        league,
        "captains",
        "Name the captains",
        form,
        lambda why: name_captains(form.actor, league, form.chosen, why),
        preview=has_begun(league),
        intro="Each captain gets a private link, to enter their match’s scores on a phone and agree them.",
    )
