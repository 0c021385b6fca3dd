"""Django's admin: finding things, contact details and accounts. What moves a result is on a league's own pages."""

from django.contrib import admin
from django.contrib.auth.admin import Group  # type: ignore[attr-defined]  # importing it there has registered it

from league.admin import accounts, bowlers, leagues, results

__all__ = ["accounts", "bowlers", "leagues", "results"]

admin.site.unregister(Group)  # an account's role is its only switch
admin.site.enable_nav_sidebar = False
