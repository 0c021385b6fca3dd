"""The secretary's choice about balls and totals that came after their match was made final."""

from django import forms

from league.forms.desk.base import DeskForm, Subject
from league.queries.desk.late_balls import what_came_late


class LateBallsForm(DeskForm):
    name = "Scores that did not get in"
    intro = "These were entered on a screen that was offline when the match was made final."

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_league and subject.lineups.match.final

    def prepare(self) -> None:
        self.dispute_ids = []
        for each in what_came_late(self.lineups):
            self.dispute_ids.append(each.id)
            choices = {
                "entered": f"Put in {each.entered}, from {each.who}",
                "sheet": f"Dismiss it, and keep what the sheet has: {each.on_sheet}",
            }
            field = forms.ChoiceField(label=each.game, choices=choices, widget=forms.RadioSelect)
            self.fields[f"game-{each.id}"] = field
        if not self.dispute_ids:
            self.intro = "No scores are waiting."

    def chosen(self, version: str) -> list[str]:
        """The ids of the disputes in which that version was chosen."""
        return [each for each in self.dispute_ids if self.cleaned_data[f"game-{each}"] == version]
