"""Choosing two people to merge."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import QuerySet

from league.forms.office.base import OfficeForm
from league.models import Bowler, Change, Entry


def recent_merges() -> QuerySet[Change]:
    return Change.objects.filter(league=None, kind=Change.Kind.CORRECTION, what__startswith="Merged", undone_by=None)


def _person(label: str) -> Any:
    widget = AutocompleteSelect(Entry._meta.get_field("bowler"), admin.site)
    return forms.ModelChoiceField(Bowler.objects.all(), label=label, widget=widget)


class MergePeopleForm(OfficeForm):
    keep = _person("The spelling that stays")
    drop = _person("The other")

    @property
    def token(self) -> str:
        """Names the pair that was shown."""
        return f"{self.cleaned_data['keep'].pk} {self.cleaned_data['drop'].pk}"


class UndoMergeForm(OfficeForm):
    undo = forms.ModelChoiceField(recent_merges())
