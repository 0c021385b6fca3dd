"""The playoffs in the JSON API."""

import datetime
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from league.queries.access import PUBLIC
from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import bracket_of
from league.rules.facts import NightFact
from league.rules.playoffs.entrants import Entrant
from league.rules.playoffs.knockout import Knockout, Pairing, Round, points_of
from league.rules.playoffs.total_pins import TotalPins
from league.views.public.api import endpoint

Json = dict[str, Any]


@endpoint
def playoffs(request: HttpRequest, slug: str) -> Json:
    public = PublicLeague(get_object_or_404(PUBLIC.visible_leagues(), slug=slug))
    bracket = bracket_of(public)
    if bracket is None:
        return {"playoffs": None}
    shown = bracket.playoffs
    return {
        "playoffs": {
            "kind": shown.season.playoff_nights[0].kind,
            "seeds": [
                {"seed": seed, "team": team.number, "name": team.name} for seed, team in enumerate(shown.seeds, 1)
            ],
            "rounds": [_round(public, each) for each in shown.rounds] if isinstance(shown, Knockout) else None,
            "total_pins": _total_pins(public, shown) if isinstance(shown, TotalPins) else None,
            "finished": shown.is_finished,
            "champion": shown.champion and shown.champion.number,
            "final_order": [
                {"place": place, "team": team.number, "name": team.name} for place, team, _ in bracket.places
            ],
            "page": request.build_absolute_uri(bracket.url),
        }
    }


def _day(public: PublicLeague, night: NightFact) -> datetime.date:
    return public.fixtures.day_of_night(night.week) or night.date


def _round(public: PublicLeague, shown: Round) -> Json:
    return {
        "name": shown.name,
        "week": shown.night and shown.night.week,
        "date": shown.night and _day(public, shown.night),
        "drawn": shown.is_drawn,
        "matches": [_pairing(each) for each in shown.pairings],
        "third_place": shown.third_place and _pairing(shown.third_place),
    }


def _pairing(pairing: Pairing) -> Json:
    return {
        "teams": [entrant and _entrant(entrant) | {"points": points_of(entrant)} for entrant in pairing.slots],
        "bye": pairing.is_bye,
        "lane": pairing.match and pairing.match.fact.lane,
        "winner": pairing.winner and pairing.winner.team.number,
        "decided_by": "draw" if pairing.is_overtaken else pairing.decided_by or None,
    }


def _entrant(entrant: Entrant) -> Json:
    return {"team": entrant.team.number, "name": entrant.team.name, "seed": entrant.seed, "handicap_pins": entrant.pins}


def _total_pins(public: PublicLeague, shown: TotalPins) -> Json:
    teams: list[Json] = []
    for level in shown.places:
        place = len(teams) + 1
        teams += [{"place": place, **_entrant(entrant), "games": entrant.game_totals} for entrant in level]
    return {"week": shown.night.week, "date": _day(public, shown.night), "teams": teams}
