"""Typing a bowler's name, and being asked first whether it is someone already known."""

from collections import defaultdict
from functools import cached_property

from django import forms

from league.forms.office.base import LeagueForm, average_field
from league.models import Bowler, Entry
from league.rules.names import name_key, near_names
from league.rules.words import listed
from league.services.office.members import Named

MOST_OFFERED = 8


class NamingForm(LeagueForm):
    """Each name comes as `name_KEY` and `average_KEY`. When it is near a known one, `who_KEY` asks which.

    Saying who it is shares no contact details: `share_KEY` does that.
    """

    def add_name(self, key: object, label: str, initial: str = "", *, required: bool = False) -> list[str]:
        widget = forms.TextInput({"list": "known-names", "autocomplete": "off"})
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
        person = Bowler.objects.filter(pk=who).first() if who and who.isdigit() else None
        return Named(name, average, person, self.cleaned_data.get(f"share_{key}", False)) if name else None

    @cached_property
    def known_names(self) -> list[str]:
        """Offered while typing."""
        return sorted({name for name, _, _ in self._known})

    @cached_property
    def _known(self) -> list[tuple[str, int, str]]:
        """Name, person and league, this league's first. A secretary is offered nobody from others' leagues."""
        elsewhere = Entry.objects.filter(league__in=self.actor.run_leagues()).exclude(league=self.league)
        week, season = self.initial["week"], self.season
        teams = {each.entry_id: season.teams[each.team_id].name for each in season.facts.places if each.holds_in(week)}
        known = [
            (entry.name, entry.bowler_id, f"this league ({teams.get(entry.id, 'substitute')})")
            for entry in season.entries.values()
        ]
        known += elsewhere.order_by("-league").values_list("name", "bowler", "league__name")
        if self.actor.is_manager:
            known += [
                (name, pk, "no league") for name, pk in Bowler.objects.filter(entries=None).values_list("name", "pk")
            ]
        return known

    def _near(self, typed: str) -> dict[str, str]:
        if any(entry.name.casefold() == typed.casefold() for entry in self.season.entries.values()):
            return {}
        likely = [name_key(name) for name in near_names(typed, self.known_names)]
        people: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for key in likely:
            for name, person, league in self._known:
                if self._keys[name] == key:
                    people[person].append((name, league))
        return {
            str(person): f"{seen[0][0]}, in {listed(league for _, league in seen[:3])}"
            for person, seen in list(people.items())[:MOST_OFFERED]
        }

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {name: name_key(name) for name in self.known_names}
