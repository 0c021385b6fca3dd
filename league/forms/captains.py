"""What captains, the desk and the secretary send about captains."""

from django import forms
from django.http import HttpRequest

from league.forms.office.base import LeagueForm, Section
from league.models import League, Signature
from league.models.captains import LONGEST_NOTE
from league.queries.captains.links import captains_of

LARGEST_ID = 2**31 - 1


class _AboutFigures(forms.Form):
    match = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    figures = forms.CharField(max_length=40)  # the fingerprint of those that were shown


class AnswerForm(_AboutFigures):
    answer = forms.TypedChoiceField(
        coerce=Signature.Answer, choices=[(each, each) for each in (Signature.Answer.AGREED, Signature.Answer.QUERIED)]
    )
    note = forms.CharField(max_length=2 * LONGEST_NOTE, required=False)  # a browser counts a line's end as one

    def clean_note(self) -> str:
        return " ".join(self.cleaned_data["note"].split())[:LONGEST_NOTE]


class PaperForm(_AboutFigures):
    team = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    paper = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])


class CaptainsForm(LeagueForm):
    """Each team's captain, from among its members."""

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        captains = {captain.team_id: captain.entry for captain in captains_of(league)}
        week = self.season.calendar.first_open_week
        for team in self.season.teams.values():
            members = self.season.members(team.id, max(week, team.first_week))
            choices = {"": "No captain"}
            choices |= {str(place.entry_id): self.season.entries[place.entry_id].name for place in members}
            captain = captains.get(team.id)
            if captain:
                choices.setdefault(str(captain.pk), f"{captain.name} (has left the team)")
            self.fields[f"team_{team.number}"] = forms.ChoiceField(
                label=f"{team.number}. {team.name}",
                choices=choices,
                initial=str(captain.pk) if captain else "",
                required=False,
                show_hidden_initial=True,
            )
        self.sections = (Section("", list(self.fields), "grid"),)

    @property
    def chosen(self) -> dict[int, int | None]:
        """By team number, the entry id of each captain that was changed."""
        chosen = {}
        for name in self.changed_data:
            entry_id = self.cleaned_data[name]
            chosen[int(name.removeprefix("team_"))] = int(entry_id) if entry_id else None
        return chosen
