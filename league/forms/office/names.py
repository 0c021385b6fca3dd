"""Typing a bowler's name, and being asked first whether it is someone already known."""

from functools import cached_property

from django import forms

from league.forms.known import known_attrs
from league.forms.office.base import LeagueForm, average_field
from league.models import Bowler
from league.queries.house.known import Known, KnownPeople
from league.rules.names import near_names
from league.services.office.members import Named


class NamingForm(LeagueForm):
    """Each name comes as `name_KEY` and `average_KEY`. When it is near a known one, `who_KEY` asks which.

    Saying who it is shares no contact details: `share_KEY` does that.
    """

    def add_name(self, key: object, label: str, initial: str = "", *, required: bool = False) -> list[str]:
        offers = known_attrs(self.league, f"who_{key}", f"average_{key}")
        widget = forms.TextInput({"list": "known-names", "autocomplete": "off", **offers})
        self.fields[f"name_{key}"] = forms.CharField(
            label=label, initial=initial, max_length=100, required=required, widget=widget
        )
        self.fields[f"average_{key}"] = average_field("Entering average", required=False)
        typed = " ".join(self.data.get(f"name_{key}", "")[:100].split())
        if typed and (near := self._near(typed)):
            self.fields[f"who_{key}"] = forms.ChoiceField(
                label=f"Is {typed} someone already known?",
                widget=forms.RadioSelect,
                choices=[*near.items(), (f"new {typed}", f"No, {typed} is someone new")],
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one, then go on."),
            )
            self.fields[f"share_{key}"] = forms.BooleanField(
                label="If so, share their member ID, e-mail and phone with this league",
                required=False,
                help_text="Its secretaries will see them. Otherwise they see only what is entered here.",
            )
        return [f"{part}_{key}" for part in ("name", "average", "who", "share")]

    def named(self, key: object) -> Named | None:
        name, average, who = (self.cleaned_data.get(f"{part}_{key}") for part in ("name", "average", "who"))
        if not name:
            return None
        if who not in self._offered:
            return Named(name, average)
        known = self._offered[who]
        person = Bowler.objects.filter(pk=known.person_id).first()
        return Named(name, average, person, self.cleaned_data.get(f"share_{key}", False), known)

    @cached_property
    def known_names(self) -> list[str]:
        """The league's own, which are offered without asking the server."""
        return [entry.name for entry in self.season.entries.values()]

    @cached_property
    def _outside(self) -> KnownPeople:
        return KnownPeople(self.actor, self.league)

    @cached_property
    def _offered(self) -> dict[str, Known]:
        """Everyone whom one of the form's questions names, by the answer that chooses them."""
        return {}

    def _near(self, typed: str) -> dict[str, str]:
        """The answers to offer, this league's bowlers first."""
        entries = {entry.name: entry for entry in self.season.entries.values()}
        if typed.casefold() in map(str.casefold, entries):
            return {}
        week, season = self.initial["week"], self.season
        teams = {each.entry_id: season.teams[each.team_id].name for each in season.facts.places if each.holds_in(week)}
        people = []
        for name in near_names(typed, entries):
            entry = entries[name]
            people.append(Known(entry.bowler_id, name, f"in this league ({teams.get(entry.id, 'substitute')})", None))
        people += self._outside.near(typed)
        self._offered.update((str(known.person_id), known) for known in people)
        return {str(known.person_id): str(known) for known in people}
