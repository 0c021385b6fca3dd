"""A manager's page for the public address, and the poster that gives it to the bowlers."""

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.certificate import fingerprint
from league.forms.office.from_home import FromHomeForm
from league.queries import addresses, centre
from league.services.office.centre import set_centre
from league.views.office.access import manager_page
from league.views.reach import problem_reaching


@manager_page
def from_home(request: HttpRequest) -> HttpResponse:
    """A new address is tried before it is saved, since every letter will carry it."""
    centre.refresh()  # another process may have saved them a moment ago
    if "check" in request.POST:
        _check(request, addresses.public_address())
        return redirect("office-from-home")
    form = FromHomeForm(request, centre.current())
    problem = ""
    if form.is_valid():
        address = form.cleaned_data["public_address"]
        is_to_try = address not in ("", addresses.public_address(), request.POST.get("anyway"))
        problem = problem_reaching(address) if is_to_try else ""
        if not problem:
            set_centre(form.actor, form.chosen)
            messages.success(request, f"Saved. {address} reaches this server." if is_to_try else "Saved.")
            return redirect("office-from-home")
    context = {
        "title": "From home",
        "tab": "centre",
        "form": form,
        "problem": problem,
        "public": addresses.public_address(),
        "local": addresses.local_address(),
        "port": addresses.found_port(),
        "fingerprint": addresses.staff_port() and fingerprint(settings.DATA),
    }
    return render(request, "office/from_home.html", context)


def _check(request: HttpRequest, address: str) -> None:
    if not address:
        return
    problem = problem_reaching(address)
    if problem:
        messages.error(request, f"{address} is not working. {problem}")
    else:
        messages.success(request, f"{address} reaches this server.")


@manager_page
def poster(request: HttpRequest) -> HttpResponse:
    address = addresses.public_address()
    if not address:
        return redirect("office-from-home")
    image = segno.make(f"{address}/", error="m").svg_data_uri(light="#fff", omitsize=True)
    context = {"title": "Poster", "tab": "centre", "address": address.removeprefix("https://"), "image": image}
    return render(request, "office/poster.html", context)
