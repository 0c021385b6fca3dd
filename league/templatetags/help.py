"""The link from a screen to its part of the guide."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.queries.help.topics import help_address_for

register = template.Library()


@register.simple_tag(takes_context=True)
def help_link(context: template.RequestContext) -> SafeString:
    """It opens a tab of its own, so that a half-filled form stays as it is."""
    match = context.request.resolver_match
    return format_html('<a href="{}" target="_blank">Help</a>', help_address_for(match.view_name if match else ""))
