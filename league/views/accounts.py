"""Signing in and out, with the links that the command line prints for the first account and for the demo."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LogoutView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_http_methods, require_safe

from league.forms.first_account import FirstAccountForm
from league.forms.office.centre import BasicsForm
from league.models import Role, User
from league.queries import topics
from league.rules.date_style import AMERICAN
from league.services.changes import announce
from league.services.office.first_account import save_first_account

_BACKEND = "django.contrib.auth.backends.ModelBackend"
Responder = Callable[[HttpRequest], HttpResponse]


def secret_path(route: str) -> str:
    """The path of a printed link. Only someone who can read the secret key, or the server's output, knows it."""
    return reverse(route, args=[salted_hmac("printed link", route, algorithm="sha256").hexdigest()[:24]])


@require_http_methods(["GET", "HEAD", "POST"])
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, secret_path("first-account")):
        raise Http404
    if User.objects.exists():
        messages.info(request, "That link has been used: the first account exists. Sign in with it.")
        return redirect("login")
    account = FirstAccountForm(request.POST if request.method == "POST" else None)
    basics = BasicsForm(request, {"dates": AMERICAN})
    if all([account.is_valid(), basics.is_valid()]):
        login(request, save_first_account(account.save(commit=False), basics.chosen), _BACKEND)
        return redirect("admin:index")
    context = {"title": "Welcome to Scoresheet", "account": account, "form": basics}
    return render(request, "registration/first_account.html", context)


@require_safe
def demo_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    if not (settings.DEMO and constant_time_compare(request.path, secret_path("demo-sign-in"))):
        raise Http404
    login(request, get_object_or_404(User, username="manager", role=Role.MANAGER), _BACKEND)
    return redirect(settings.LOGIN_REDIRECT_URL)


class SignOut(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        was_signed_in = request.user.is_authenticated
        response = super().post(request, *args, **kwargs)
        if was_signed_in:
            announce([topics.HOUSE])  # open screens look again at who may see them
        return response


def keep_private_pages_out_of_caches(respond: Responder) -> Responder:
    """Middleware. What staff have seen must not be there for the next person who presses Back."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            add_never_cache_headers(response)
        return response

    return middleware
