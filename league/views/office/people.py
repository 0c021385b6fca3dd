"""A manager's merging of two people across leagues."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.forms.office.people import MergePeopleForm, UndoMergeForm, recent_merges
from league.rules.refusal import NotAllowed, Refused
from league.services.merging import merge_people
from league.services.undo import undo
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.office.steps import show_refusal


class Suggestions(AutocompleteJsonView):
    """The admin's autocomplete, with each bowler's leagues, to tell namesakes apart."""

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        leagues = "".join(f" · {entry.league}" for entry in getattr(obj, "shown", ()))
        return {"id": str(obj.pk), "text": f"{obj}{leagues}"}


suggestions = admin.site.admin_view(Suggestions.as_view(admin_site=admin.site))


@office_page
def merge(request: HttpRequest) -> HttpResponse:
    """Asks once more, showing each one's leagues, before it saves."""
    actor = actor_of(request)
    if not actor.is_manager:
        raise NotAllowed("Only a manager can merge bowlers across leagues.")
    if "undo" in request.POST and (chosen := UndoMergeForm(request)).is_valid():
        undo(actor, chosen.cleaned_data["undo"])
        messages.success(request, "They are two people again.")
        return redirect("office-merge-people")
    form = MergePeopleForm(request)
    if form.is_valid() and request.POST.get("sure") == form.token:
        try:
            merge_people(actor, **form.cleaned_data)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, f"Merged {form.cleaned_data['drop']} into {form.cleaned_data['keep']}.")
            return redirect("office-merge-people")
    context = {"title": "Merge two bowlers", "tab": "bowler", "form": form, "merges": recent_merges()[:10]}
    return render(request, "office/merge_people.html", context)
