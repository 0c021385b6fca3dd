"""A manager's page of the centre's own settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from league.forms.office.centre import CentreForm
from league.queries import centre
from league.services.office.centre import set_centre
from league.views.office.access import manager_page


@manager_page
def centre_settings(request: HttpRequest) -> HttpResponse:
    centre.refresh()  # another process may have saved them a moment ago
    form = CentreForm(request, centre.current())
    if form.is_valid():
        set_centre(form.actor, form.chosen, form.new_logo)
        messages.success(request, "Saved: the center’s settings.")
        return redirect("office-centre")
    context = {"title": "The center", "tab": "centre", "form": form, "now": timezone.now()}
    return render(request, "office/centre.html", context)
