"""Finding out whether an address leads to this very server: it asks itself a question that only it can answer."""

import http.client
import json
import secrets
import socket
import ssl
from contextlib import closing
from urllib.parse import urlsplit

from django.http import HttpRequest, JsonResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.views.network import REACH_PATH

WAIT_SECONDS = 10
LONGEST_ANSWER = 2000  # bytes


def _proof(question: str) -> str:
    return salted_hmac("reach", question, algorithm="sha256").hexdigest()


@require_safe
@never_cache
def answer(request: HttpRequest) -> JsonResponse:
    """The proof, and how the request looked when it arrived."""
    seen = {"https": request.is_secure(), "host": request.get_host()}
    return JsonResponse({"proof": _proof(request.GET.get("question", "")), **seen})


def problem_reaching(address: str) -> str:
    """Why an https address is no good, in words, or nothing if it reaches this server. No redirect is followed."""
    question, host = secrets.token_hex(16), urlsplit(address).netloc
    try:
        with closing(http.client.HTTPSConnection(host, timeout=WAIT_SECONDS)) as connection:
            connection.request("GET", f"{REACH_PATH}?question={question}")
            response = connection.getresponse()
            body = response.read(LONGEST_ANSWER)
    except socket.gaierror:
        return "That name was not found. Check its spelling and the internet. A new name can take ten minutes to work."
    except ssl.SSLCertVerificationError as error:
        return f"Browsers would not trust its certificate: {error.verify_message.rstrip('.')}."
    except ssl.SSLError:
        return "It does not answer https for that name. Check the name that the tunnel or proxy was given."
    except (OSError, http.client.HTTPException):
        return "Nothing answers there. Check that the tunnel or proxy is running."
    if response.status in (502, 503, 504):
        return "The tunnel or proxy answers, but cannot reach this server. Check the port that it was given."
    try:
        seen = json.loads(body)
    except ValueError:
        seen = None
    if not isinstance(seen, dict) or seen.get("proof") != _proof(question):
        return "Something answers there, but it is not this server."
    if not seen.get("https"):
        return (
            "It reaches this server, which is not told that the visit is https. The proxy must send X-Forwarded-Proto, "
            "and one on another machine must be named in FORWARDED_ALLOW_IPS."
        )
    if seen.get("host") != host:
        return "It reaches this server, but under another name. The proxy must pass on the Host header."
    return ""
