"""What the import pages share: saving a file, or showing what it would do."""

import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from league.exchange import uploads
from league.exchange.findings import About
from league.exchange.importing import Import
from league.forms.questions import QuestionsForm
from league.rules.refusal import Refused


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
        questions = {asked.sentence for asked in importing.findings.questions.values()}
        context["problems"] = for_page(problem for problem in refusal.problems if problem not in questions)

    findings = importing.findings
    form.add_questions(findings, with_offered=importing.league.pk is not None)
    context["findings"] = findings
    context["closed_matches"] = list(findings.notes[About.CLOSED])
    effects = findings.effects if "preview" in context else []
    context["sections"] = [(about, for_page(notes)) for about, notes in effects]
    return context | (importing.job.shown if importing.job else {})


def for_page(texts: Iterable[str]) -> list[str]:
    """Take out the command line's options, which messages name in brackets, as in "(--week)". A page has fields."""
    return [re.sub(r" \(--[a-z -]+\)", "", text) for text in texts]
