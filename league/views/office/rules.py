"""The rules, in sentences and as forms."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify

from league.forms.office.rules import RulesForm
from league.forms.office.weeks import FunNightForm, TakeBackRulesForm
from league.models import League
from league.queries.office.planning import has_begun, weeks_with_games
from league.queries.seasons import season_of
from league.rules.amendments import special_night
from league.rules.settings import GROUPS
from league.rules.week_rules import WeekRules
from league.rules.wording import RulesInWords
from league.services.office.rulings import amend_rules
from league.services.pots.setup import set_special_night, take_back_with_pot
from league.views.office.access import office_page
from league.views.office.steps import page, step

_HEADINGS = {slugify(heading): heading for heading in GROUPS}


@office_page
def rules(request: HttpRequest, league: League) -> HttpResponse:
    week = season_of(league).calendar.first_open_week
    return page(request, league, "rules", "Rules", wording=RulesInWords(league.rules, week, with_money=True))


@office_page
def change(request: HttpRequest, league: League, group: str) -> HttpResponse:
    if group not in _HEADINGS:
        raise Http404
    form = RulesForm(request, league, _HEADINGS[group])
    note = "" if "week" in form.fields else "These rules cannot change by week: a change applies to the whole season."
    moves_figures = "entering_source" not in form.fields
    if not moves_figures:
        note = "This is for bowlers who join from now on, and for next season. No average already entered changes."
    elif form.is_valid() and form.amendment.is_whole_season and has_begun(league):
        note = "This change applies to the whole season, the weeks already bowled included."
    return step(
        request, league, "rules", f"Rules for {_HEADINGS[group].lower()}", form,
        lambda why: amend_rules(form.actor, league, form.amendment, why),
        needs_reason=moves_figures and form.is_valid() and _reaches_back(league, form.amendment),
        note=note,
        links=_ways_to_begin_books(league) if "lineage" in form.fields else [],
    )  # fmt: skip


@office_page
def fun_night(request: HttpRequest, league: League) -> HttpResponse:
    form = FunNightForm(request, league)
    block = special_night(league.rules, form.initial["week"])
    number = league.rules.weeks.index(block) + 1 if block else None
    return step(
        request, league, "schedule", "Fun night or sweeper", form,
        lambda why: set_special_night(form.actor, league, form.amendment, form.pot, why),
        needs_reason=form.is_valid() and _reaches_back(league, form.amendment),
        intro="The teams keep their lanes, and the night ranks teams and bowlers by their pins. "
        "Fees are charged as usual.",
        links=[("Make it an ordinary night again", f"../../rules/take-back/?block={number}")] if number else [],
    )  # fmt: skip


@office_page
def take_back(request: HttpRequest, league: League) -> HttpResponse:
    form = TakeBackRulesForm(request, league)
    return step(
        request, league, "rules", "Take back rules for some weeks", form,
        lambda why: take_back_with_pot(form.actor, league, form.chosen, why),
        needs_reason=form.is_valid() and _reaches_back(league, form.chosen),
        intro="Those weeks go by the ordinary rules again." if form.blocks else "Every week has the same rules.",
        blocked=not form.blocks,
    )  # fmt: skip


def _ways_to_begin_books(league: League) -> list[tuple[str, str]]:
    """For a league with no weekly fee, which has no Money tab until it has something in its books."""
    pages = {"Add a one-off charge": "money-charge", "Record other money in or out": "money-cash"}
    return [] if league.has_books else [(label, reverse(name, args=[league.slug])) for label, name in pages.items()]


def _reaches_back(league: League, block: WeekRules) -> bool:
    """Whether it covers a week that has been bowled."""
    return any(map(block.covers, weeks_with_games(league)))
