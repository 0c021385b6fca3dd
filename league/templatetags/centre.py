"""What is the centre's own on a page: its name, logo, notices, and way of writing dates. Every template has these."""

import textwrap
from typing import Any

from django import template
from django.template import defaultfilters, loader
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.models import Handbook, League
from league.queries import centre
from league.queries.link_summaries import summary_of
from league.queries.public.notices import handbook_of, notices_of
from league.rules.date_style import restyled

register = template.Library()

# The classes of a notice's slide, the largest first: the capitals that fit across a television, and the lines down.
_SLIDE_SIZES = {"": (22, 7), "long": (31, 9)}


@register.filter(expects_localtime=True)
def date(value: Any, pattern: str = "D j M Y") -> str:
    """Django's filter, in the centre's style. Write the pattern day first."""
    return defaultfilters.date(value, restyled(pattern))


@register.filter(expects_localtime=True)
def time(value: Any, pattern: str = "g:i a") -> str:
    """Django's filter, in the centre's style."""
    return defaultfilters.time(value, restyled(pattern))


@register.simple_tag
def centre_logo(*, own_only: bool = False) -> str:
    """The centre's logo. If it has none, Scoresheet's ball stands in, unless `own_only`."""
    settings = centre.current()
    if settings.logo:
        return format_html('<img class="logo" src="{}?{}" alt="">', reverse("centre-logo"), settings.logo)
    if own_only:
        return ""
    ball = f"{reverse('centre-icon', args=[192])}?{settings.version}" if settings.accent else static("icon.svg")
    return format_html('<img class="ball" src="{}" alt="" width="26" height="26">', ball)


@register.inclusion_tag("centre_head.html")
def centre_head() -> dict[str, Any]:
    """The icons and colours of every page."""
    return {"settings": centre.current()}


@register.simple_tag
def centre_version() -> str:
    return centre.current().version


@register.simple_block_tag(takes_context=True)
def page_title(context: template.Context, content: str) -> SafeString:
    """The page's title, with what a chat or a feed shows when its link is shared."""
    settings, request = centre.current(), context.get("request")
    shown = {"title": SafeString(" ".join(content.split())), "centre": settings.shown_name}
    if request:
        shown["summary"] = summary_of(settings.shown_name, context.flatten())
        shown["image"] = request.build_absolute_uri(f"{reverse('centre-icon', args=[512])}?{settings.version}")
    return SafeString(loader.render_to_string("page_title.html", shown))


@register.inclusion_tag("public/notices.html")
def notices(league: League | None = None, *, folded: bool = False) -> dict[str, Any]:
    """Today's notices for the centre, and for that league. If `folded`, a phone shows one line until it is tapped."""
    return {"notices": notices_of(league), "folded": folded}


@register.inclusion_tag("public/notices.html")
def league_notices(league: League) -> dict[str, Any]:
    """That league's alone, for a part of a page that already has the center's."""
    return {"notices": notices_of(league).filter(league=league)}


@register.filter
def slide_size(text: str) -> str:
    """The class for the largest type in which a notice fits the lobby screen."""
    for size, (across, down) in _SLIDE_SIZES.items():
        if sum(len(textwrap.wrap(line, across)) for line in text.splitlines()) <= down:
            return size
    return "longest"


@register.simple_tag
def league_handbook(league: League) -> Handbook:
    return handbook_of(league)
