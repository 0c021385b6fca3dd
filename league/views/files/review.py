"""What the import pages share: the file that waits, and the page that shows what it would do."""

import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from league.exchange import uploads
from league.exchange.importing import Import
from league.exchange.reading.findings import About
from league.exchange.reading.sources import File
from league.forms.questions import QuestionsForm
from league.rules.refusal import Refused
from league.views.access import actor_of

GONE = "That file is no longer here: it has been imported, or it waited too long. Send it again if need be."
_SHOWN_AS_QUESTIONS = (About.REMEMBERED, About.ASSUMED)


def held_file(request: HttpRequest, token: str) -> File:
    files = uploads.held(actor_of(request), token)
    if not files:
        raise Refused(GONE)
    return File(*files.popitem())


def save_or_review(request: HttpRequest, importing: Import, form: QuestionsForm, token: str) -> dict[str, Any] | None:
    """Import the file if the page that was sent showed exactly this outcome. If not, returns what to show now."""
    seen = request.POST.get("seen") if form.is_valid() else None
    context: dict[str, Any] = {"form": form}
    try:
        if seen is not None and importing.run(form.cleaned_data["why"], seen):
            uploads.release(importing.actor, token)
            return None
        context["preview"] = importing.preview()
        context["stale"] = seen is not None
    except Refused as refusal:
        context["problems"] = for_page(importing.findings.without_questions(refusal.problems))

    findings = importing.findings
    form.add_questions(findings, with_offered=importing.league.pk is not None)
    context["findings"] = findings
    context["closed_matches"] = list(findings.notes[About.CLOSED])
    sections = [(about, notes) for about, notes in findings.sections if about not in _SHOWN_AS_QUESTIONS]
    context["sections"] = [(about, for_page(notes)) for about, notes in sections] if "preview" in context else []
    return context | (importing.job.shown if importing.job else {})


def for_page(texts: Iterable[str]) -> list[str]:
    """Take out the command line's options, which messages name in brackets, as in "(--week)". A page has fields."""
    return [re.sub(r" \(--[a-z -]+\)", "", text) for text in texts]
