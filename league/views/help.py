"""The manual, for anyone to read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from league.queries.help import pages


@require_safe
def page(request: HttpRequest, name: str = pages.FRONT_PAGE) -> HttpResponse:
    if name not in pages.files():
        raise Http404
    return render(request, "help/page.html", {"page": pages.page_named(name), "contents": pages.contents_for(name)})


urlpatterns = [
    path("help/", page, name="help"),
    path("help/<path:name>/", page, name="help-page"),
]
