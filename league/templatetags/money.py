from django import template

from league.rules.words import balance, money

register = template.Library()
register.filter(money)
register.filter(balance)
