from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.models import League


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """One database read through the usual middleware."""
    League.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
