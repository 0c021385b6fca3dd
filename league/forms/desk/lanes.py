"""Sending a scorer's export from the desk."""

from typing import Any

from league.forms.files import TableForm


class ExportForm(TableForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        file, pasted = self.fields["file"], self.fields["pasted"]
        file.label = "The scorer’s export"
        file.help_text = "Qubica’s XML, or a table with a row for each game as CSV, xlsx, xls or ods. Up to 20 MB."
        file.widget.attrs["accept"] += ",.xml"
        pasted.label, pasted.help_text = "Or paste its rows", ""
        pasted.widget.attrs["rows"] = 3
