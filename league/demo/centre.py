"""The demo's data: three invented leagues on the lanes tonight, two in mid-season and one in its playoffs."""

import datetime
from functools import partial
from random import Random

from league.demo.pots import enter_and_draw
from league.demo.simulation import Simulation, simulate_season
from league.exchange.folders import import_files
from league.exchange.importing import Import
from league.exchange.kinds import import_spreadsheet
from league.exchange.reading.sources import File
from league.models import League
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.seasons import season_of
from league.rules.facts import NightKind
from league.rules.playoffs.seeding import offered_seeds
from league.rules.pots.presets import PRESETS
from league.rules.pots.terms import write_pot
from league.services.desk.closing import close_night
from league.services.office import playoffs

_MIXED = {
    "name": "Mixed Fours (invented)",
    "slug": "mixed-fours",
    "team_size": 4,
    "fees": {"lineage": "12.00", "prize_fund": "5.00", "expenses": "1.00"},
    "pots": [write_pot(PRESETS[key]) for key in ("handicap-brackets", "high-game", "strike-pot")],
    "prizes": {
        "places": ["900.00", "700.00", "500.00", "400.00", "300.00", "200.00"],
        "per_point": "2.50",
        **{f"bowlers.{key}": ["40.00", "20.00"] for key in ("average", "handicap_series", "handicap_game")},
        **{f"teams.{key}": ["60.00", "40.00"] for key in ("handicap_series", "handicap_game")},
    },
}
_TRIOS = {
    "name": "Classic Trios (invented)",
    "slug": "classic-trios",
    "team_size": 3,
    "average": {"entering_games": 9, "max_drop": 10},
    "handicap": {"base": 210, "percent": 80},
    "points": {"team_game": 2, "team_series": 2, "bowler_game": 1, "bowler_series": 1},
    "standings": {"segment_starts": [15]},
}
_DOUBLES = {
    "name": "Division Doubles (invented)",
    "slug": "division-doubles",
    "team_size": 2,
    "handicap": {"base": 220, "percent": 90},
    "points": {"team_game": 2, "team_series": 2, "sweep": 1, "by_rank": [3, 2, 1]},
    "fees": {"lineage": "11.00", "prize_fund": "9.00"},
    "prizes": {"places": ["400.00", "260.00", "180.00", "100.00", "34.00", "34.00"]},
}
_DEMO = Actor("Demo", "manager")


def stock_demo() -> list[League]:
    """Fill an empty database."""
    seasons = [
        simulate_season(_MIXED, teams=12, weeks=22, bowled=11, first_night=_weeks_ago(11), in_progress=True),
        simulate_season(
            _TRIOS,
            teams=7,
            weeks=28,
            bowled=17,
            first_night=_weeks_ago(17),
            seed=2,
            first_lane=13,
            skills=(165, 220),
            in_progress=True,
        ),
    ]
    mixed, trios = (import_files(_DEMO, files) for files in seasons)
    random = Random(1)
    enter_and_draw(mixed, 12, lambda: random.choice((0, 1, 2, 2, 3, 5)))
    mixed.refresh_from_db()
    return [mixed, trios, _league_in_its_playoffs()]


def _league_in_its_playoffs() -> League:
    """Six of eight teams went on after week 7. The first round was last week, and the semi-finals are tonight."""
    simulation, lane = Simulation(_DOUBLES, teams=8, seed=3, skills=(140, 205)), 21
    league = import_files(_DEMO, simulation.files(7, 7, _weeks_ago(8), lane, divisions=["East", "West"]))
    seeds = [team.number for team in offered_seeds(season_of(league), 6)]
    dates = [_weeks_ago(1), today(), _weeks_ago(-1)]
    playoffs.set_up(
        _DEMO, league, playoffs.PlayoffPlan(NightKind.KNOCKOUT, seeds, dates, lane, third_place=True, others=True)
    )
    for night in league.nights.filter(date__in=dates[:2]):
        is_over = night.date < today()
        matches = [[team.number for team in match.teams if team] for match in night.matches.order_by("lane")]
        scores = simulation.extra_night(night.week, night.date, matches, finished=is_over)
        Import(_DEMO, league, partial(import_spreadsheet, "scores", File("scores.csv", scores))).run()
        if is_over:
            close_night(_DEMO, night, {})
    league.refresh_from_db()
    return league


def _weeks_ago(weeks: int) -> datetime.date:
    return today() - datetime.timedelta(weeks=weeks)
