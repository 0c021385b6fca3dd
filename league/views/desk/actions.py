"""The forms that open over a sheet. In a final match each goes through the preview, with a reason."""

import uuid
from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from league.forms.desk import bowlers, dating, games, late_balls, matches, open_play, teams
from league.forms.desk.base import DeskForm, Subject
from league.forms.desk.entry import spot_of
from league.queries.desk.lineups import Lineups, match_numbered
from league.rules.entry.cursor import Spot
from league.rules.refusal import NeedsConfirmation, NotAllowed, Refused
from league.services.desk.editing import check_right
from league.services.desk.once import save_form, was_saved
from league.services.desk.scores import GameChanged
from league.views.desk import calls
from league.views.desk.access import MatchAccess, with_match_access
from league.views.desk.questions import run_confirmed
from league.views.previews import previewed


class Action(NamedTuple):
    form: type[DeskForm]
    call: Callable[[Any, str, bool], None]


ACTIONS = {
    "score": Action(games.GameForm, calls.score),
    "absent": Action(bowlers.AwayForm, calls.absent),
    "substitute": Action(bowlers.SubstituteForm, calls.substitute),
    "late": Action(bowlers.LateForm, calls.late),
    "left": Action(bowlers.LeftForm, calls.left),
    "wrong-bowler": Action(games.MoveGameForm, calls.wrong_bowler),
    "date": Action(bowlers.DateForm, calls.date_bowled),
    "average": Action(bowlers.OverrideForm, calls.override),
    "order": Action(teams.OrderForm, calls.reorder),
    "pacer": Action(teams.PacerForm, calls.pacer),
    "pair-up": Action(teams.PairUpForm, calls.pair_up),
    "move": Action(matches.MoveMatchForm, calls.move),
    "bowl-now": Action(matches.BowlNowForm, calls.bowl_now),
    "postpone": Action(matches.PostponeForm, calls.postpone),
    "when": Action(dating.WhenForm, calls.when_bowled),
    "forfeit": Action(matches.ForfeitForm, calls.forfeit),
    "final": Action(matches.FinalForm, calls.make_final),
    "reopen": Action(matches.ReopenForm, calls.reopen),
    "late-balls": Action(late_balls.LateBallsForm, calls.choose_late_balls),
    "people": Action(open_play.PeopleForm, calls.people),
    "again": Action(open_play.AgainForm, calls.play_again),
    "finish": Action(open_play.FinishForm, calls.finish),
}


@with_match_access
@require_http_methods(["GET", "HEAD", "POST"])
def act(request: HttpRequest, access: MatchAccess, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    # A second copy is known before anything else, since the first may have made the form unsuitable.
    if was_saved(_fingerprint(request)):
        return _saved(request, access, ACTIONS[action].form.name)
    subject = _subject(request, access)
    check_right(access.actor, access.match, why="asked for with the preview")
    form_class = ACTIONS[action].form
    if not form_class.offered(subject):
        advice = "Ask at the desk." if access.phone else form_class.meant_for
        raise NotAllowed(f"“{form_class.name}” cannot be done here. {advice}".strip())
    form = form_class(subject, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _save(request, access, ACTIONS[action], form)
        except NeedsConfirmation as question:
            form.ask(question)
        except Refused as refusal:
            form = _refused(request, access, form, refusal)
    return _show(request, access, action, form)


def _in_dialog(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _subject(request: HttpRequest, access: MatchAccess) -> Subject:
    lineups = Lineups(access.match)
    if not lineups.sides:
        raise Refused("No team is on those lanes.")
    side, spot = spot_of(request.GET["at"]) if "at" in request.GET else (lineups.sides[0], Spot(1, 1))
    lineups.holder(side, spot)  # refuses a place that is no longer there
    return Subject(access.actor, lineups, side, spot)


def _fingerprint(request: HttpRequest) -> uuid.UUID | None:
    """The same for two copies of one filled-in form, and for nothing else. None if no form was sent."""
    if not request.POST.get("token"):
        return None
    sent = sorted(item for item in request.POST.items() if item[0] != "csrfmiddlewaretoken")
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{request.get_full_path()} {sent}")


def _save(request: HttpRequest, access: MatchAccess, action: Action, form: DeskForm) -> HttpResponse:
    def correct(why: str) -> list[str]:
        run_confirmed(lambda sure: action.call(form, why, sure), form.cleaned_data["sure"])
        owed = Lineups(match_numbered(access.match.pk)).gaps().values()
        return [f"This leaves no score for {each}, so the match will be open again." for each in owed]

    def apply(sure: bool) -> None:
        action.call(form, "", sure)

    league = form.lineups.league
    if access.match.final and league:
        title = f"Week {form.lineups.week}, {form.title}"
        return previewed(request, league, title, correct, access.base, needs_reason=True)
    save_form(access.actor, access.match, _fingerprint(request), apply, form.cleaned_data["sure"])
    return _saved(request, access, form.title)


def _saved(request: HttpRequest, access: MatchAccess, title: str) -> HttpResponse:
    if _in_dialog(request):
        return trigger_client_event(HttpResponse(status=204), "saved")
    messages.success(request, f"Saved: {title}.")
    return redirect(access.base)


def _refused(request: HttpRequest, access: MatchAccess, form: DeskForm, refusal: Refused) -> DeskForm:
    """The form to show again, with the reason."""
    reason = str(refusal)
    if isinstance(refusal, GameChanged) and isinstance(form, games.GameForm):
        form = form.brought_up_to_date(_subject(request, access))
        reason += " The form now has that, with your changes. Check it, then save."
    form.add_error(None, reason)
    return form


def _show(request: HttpRequest, access: MatchAccess, action: str, form: DeskForm) -> HttpResponse:
    tabs = {}
    if form.for_bowler:
        for slug, other in ACTIONS.items():
            if other.form.for_bowler and other.form.offered(form.subject):
                tabs[slug] = other.form.name
    in_dialog = _in_dialog(request)
    context = {
        "form": form,
        "action": action,
        "tabs": tabs,
        "base": access.base,
        "at": f"{form.side}.{form.spot}",
        "in_dialog": in_dialog,
    }
    return render(request, "desk/action.html" if in_dialog else "desk/action_page.html", context)
