"""Two letters that tell one phone from another when both have scanned the same code."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string

_COOKIE = "phone"
_A_YEAR = 365 * 24 * 60 * 60


def letters_of(request: HttpRequest) -> str:
    """That phone's letters. One that has none yet is given them."""
    letters = request.COOKIES.get(_COOKIE, "")
    if re.fullmatch("[A-Z]{2}", letters):
        return letters
    return get_random_string(2, "BCDFGHJKLMNPQRSTVWXZ")  # without vowels they spell nothing


def keep_letters(request: HttpRequest, response: HttpResponse, letters: str) -> None:
    response.set_cookie(_COOKIE, letters, max_age=_A_YEAR, httponly=True, samesite="Lax", secure=request.is_secure())
