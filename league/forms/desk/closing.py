from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from league.models import LeagueNight
from league.queries.lineups import Lineups, matches
from league.services.closing import Gap

_CHOICES = [
    (Gap.ABSENT.value, "Absent: use absentee scores"),
    (Gap.FORFEIT.value, "Forfeit"),
    (Gap.POSTPONED.value, "Postponed: the match stays open"),
]


class CloseForm(forms.Form):
    """One question for each team that still owes scores."""

    def __init__(self, night: LeagueNight, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.open = list(matches().filter(night=night, final=False).order_by("lane"))
        self.sides = {}
        for match in self.open:
            lineups = Lineups(match)
            for side, owed in lineups.gaps().items():
                name = f"gap-{match.lane + side}"
                self.sides[name] = match.pk, side
                self.fields[name] = forms.TypedChoiceField(
                    label=f"Lane {match.lane + side}: {lineups.team_name(side)}",
                    help_text=format_html("No score for {}.", owed),  # Django takes help text as HTML
                    choices=_CHOICES,
                    coerce=Gap,
                    initial=Gap.POSTPONED.value if match.postponed else None,
                    widget=forms.RadioSelect,
                )

    @property
    def choices(self) -> dict[tuple[int, int], Gap]:
        return {side: self.cleaned_data[name] for name, side in self.sides.items()}
