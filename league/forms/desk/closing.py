"""Closing a night."""

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from league.models import LeagueNight
from league.queries.desk.closing import StoppedGame, open_matches, stopped_games
from league.queries.desk.lineups import Lineups
from league.rules.facts import Kind
from league.services.desk.closing import Gap, Stops

_GAPS = {
    Gap.ABSENT.value: "Absent: use absentee scores",
    Gap.FORFEIT.value: "Forfeit the games not bowled",
    Gap.POSTPONED.value: "Postponed, or still bowling: the match stays open",
}
_STOPS = {
    Kind.HURT.value: "Left hurt or called away: frames missed are credited",
    Kind.WALKED_OUT.value: "Walked out: frames missed score 0",
}


class CloseForm(forms.Form):
    """One question for each team that still owes scores, and one for each game left unfinished."""

    def __init__(self, night: LeagueNight, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.open = list(open_matches(night))
        self.sides: dict[str, tuple[int, int]] = {}
        self.postponements: dict[int, str] = {}  # by match: the field that leaves both its teams open
        self.places: dict[str, tuple[int, int, int]] = {}
        self.unnamed: list[str] = []  # the teams that have no bowlers, and so would forfeit
        for match in self.open:
            lineups = Lineups(match)
            if not match.forfeited_by_id:
                self.unnamed += lineups.unnamed_teams()
            gaps, stopped = lineups.gaps(), stopped_games(lineups)
            is_one_team = len(gaps) == 1
            if len(gaps) > 1:
                self._ask_if_postponed(lineups)
            for side in lineups.sides:
                if side in gaps:
                    self._ask_about_team(lineups, side, gaps[side], may_postpone=is_one_team)
                for game in stopped:
                    if game.side == side:
                        self._ask_about_game(lineups, game)

    def _ask_if_postponed(self, lineups: Lineups) -> None:
        """When both teams owe scores, one answer does for the match."""
        match = lineups.match
        name = self.postponements[match.pk] = f"postponed-{match.lane}"
        teams = " v ".join(lineups.team_name(side) for side in lineups.sides)
        self.fields[name] = forms.BooleanField(
            label=f"{teams} is postponed, or still bowling",
            help_text="The match then stays open, and its two teams need no answer.",
            required=False,
            initial=match.postponed,
        )

    def _ask_about_team(self, lineups: Lineups, side: int, owed: str, may_postpone: bool) -> None:
        match = lineups.match
        name = f"gap-{match.lane + side}"
        self.sides[name] = match.pk, side
        choices = dict(_GAPS)
        if match.forfeited_by:
            del choices[Gap.FORFEIT]
        if not may_postpone:
            del choices[Gap.POSTPONED]
        self.fields[name] = forms.TypedChoiceField(
            label=f"Lane {match.lane + side}: {lineups.team_name(side)}",
            help_text=format_html("No score for {}.", owed),  # Django takes help text as HTML
            choices=choices,
            required=may_postpone,
            coerce=Gap,
            initial=Gap.POSTPONED.value if match.postponed else None,
            widget=forms.RadioSelect,
        )

    def _ask_about_game(self, lineups: Lineups, game: StoppedGame) -> None:
        name = f"stop-{lineups.match.lane + game.side}-{game.spot.place}"
        self.places[name] = lineups.match.pk, game.side, game.spot.place
        self.fields[name] = forms.TypedChoiceField(
            label=f"{game} stopped at {game.so_far}",
            help_text="No answer is needed if the match stays open.",
            choices=_STOPS,
            coerce=Kind,
            required=False,
            widget=forms.RadioSelect,
        )

    def clean(self) -> None:
        for name, (match_id, _) in self.sides.items():
            if match_id not in self.postponements or name in self.errors:
                continue
            is_postponed = self.cleaned_data[self.postponements[match_id]]
            is_answered = bool(self.cleaned_data.get(name))
            if is_postponed and is_answered:
                self.add_error(name, "The box above leaves this match open. Close again, or uncheck it and answer.")
                self.data = {key: self.data[key] for key in self.data if key != name}  # a clerk cannot clear a choice
            elif not is_postponed and not is_answered:
                self.add_error(name, "Choose one, or check the box above to leave the match open.")

    @property
    def choices(self) -> dict[tuple[int, int], Gap]:
        choices = {}
        for name, (match_id, side) in self.sides.items():
            is_postponed = self.cleaned_data.get(self.postponements.get(match_id, ""))
            choices[match_id, side] = Gap.POSTPONED if is_postponed else self.cleaned_data[name]
        return choices

    @property
    def stops(self) -> Stops:
        return {place: self.cleaned_data[name] for name, place in self.places.items() if self.cleaned_data[name]}
