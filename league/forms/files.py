"""Sending a table or a league folder."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from league.exchange.folders import RULES
from league.exchange.packing import unzip
from league.exchange.reading.sources import File, check_size
from league.forms.questions import QuestionsForm
from league.rules.refusal import Refused

PASTED = "Pasted rows"


def _file(upload: UploadedFile) -> File:
    check_size(upload.name or "", upload.size or 0)
    return File(upload.name or "", upload.read())


class TableForm(forms.Form):
    """`cleaned_data["file"]` is the upload or the pasted rows."""

    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="CSV, TSV, xlsx, xls or ods, up to 20 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    pasted = forms.CharField(
        label="Or paste from a spreadsheet",
        required=False,
        strip=False,  # a row may begin with an empty cell
        help_text="Select the cells, with their headings if they have any, copy, and paste here.",
        widget=forms.Textarea({"rows": 9, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if upload and pasted.strip():
            raise ValidationError("Choose a file or paste rows, not both.")
        if not upload and not pasted.strip():
            raise ValidationError("Choose a file, or paste rows.")
        try:
            file = _file(upload) if upload else File(PASTED, pasted.encode())
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
        return {"file": file}


def folder_files(uploads: list[UploadedFile]) -> dict[str, bytes]:
    """The files of a league folder, sent as a zip or chosen together."""
    files = [_file(upload) for upload in uploads]
    if not files:
        raise Refused("Choose a league’s zip, or all the files of its folder.")
    if len(files) == 1 and files[0].name.lower() != RULES:
        return unzip(files[0])
    return {file.name: file.content for file in files}


class FolderForm(QuestionsForm):
    name = forms.CharField(label="League name", required=False, max_length=100, help_text="Empty keeps its own.")
    slug = forms.SlugField(
        label="Short name",
        required=False,
        max_length=60,
        help_text="Its part of the web address. Empty keeps its own.",
        error_messages={"invalid": "Use only letters, digits and hyphens, such as tuesday-mixed."},
    )
