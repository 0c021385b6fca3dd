"""Awards on pages that are about something else. A league without them shows nothing."""

from django import template

from league.queries.house.awards import has_awards

register = template.Library()
register.filter(has_awards)
