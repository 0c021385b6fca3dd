from django import template

from league.queries.captains.links import has_captains

register = template.Library()
register.filter(has_captains)
