"""The demo's house: last year's leagues for the average book, lineage paid, association cards and awards."""

import datetime
from decimal import Decimal

import scoring
from league.demo.simulation import simulate_season
from league.exchange.folders import import_files
from league.models import Award, Bowler, Card, CashLine, Game, League
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.house.awards import awards_of
from league.queries.house.cards import card_lines
from league.queries.money.books import books_of
from league.queries.seasons import season_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.house.average_book import bowling_year, year_name
from league.rules.house.awards import AwardKind
from league.rules.money.records import CashKind
from league.services.desk.scores import set_game
from league.services.house.awards import Progress, mark_awards, save_award
from league.services.house.cards import certify, set_cards
from league.services.money.cashbook import save_cash_line
from league.services.office.merging import merge_people

LANES = 32
_DEMO = Actor("Demo", "manager")
_AWARDS = (
    {"name": "200 Game", "kind": AwardKind.GAME, "threshold": 200, "highest_average": 150, "minimum_games": 12},
    {"name": "700 Series", "kind": AwardKind.SERIES, "threshold": 700, "once_a_season": False},
    {"name": "75 Over", "kind": AwardKind.GAME_OVER_AVERAGE, "threshold": 75, "minimum_games": 12},
)
_NOT_BACK = ("Cora Lindenmoor", "Otis Farrowgate", "Wren Halloway", "Basil Thornquist")


def stock_house(mixed: League, trios: League, doubles: League) -> None:
    """Add to the demo's three leagues."""
    _bowl_last_year()
    _pay_lineage(mixed, through_week=8)
    _pay_lineage(doubles, through_week=7)
    _keep_cards(mixed)
    _bowl_a_300(trios)
    for terms in _AWARDS:
        save_award(_DEMO, Award(), terms)
    for league in League.objects.all():
        _hand_out_awards(league)


def _bowl_last_year() -> None:
    """Two short seasons. They have Mixed Fours' seed, so their bowlers are its first teams', but for a few who left."""
    year = bowling_year(today()) - 1
    for name, slug, teams, team_size, first_night in (
        ("Fall Fours", "fall-fours", 4, 4, datetime.date(year, 9, 8)),
        ("Winter Doubles", "winter-doubles", 4, 2, datetime.date(year + 1, 1, 12)),
    ):
        settings = {"name": f"{name} {year_name(year)} (invented)", "slug": slug, "team_size": team_size}
        files = simulate_season(settings, teams=teams, weeks=8, bowled=8, first_night=first_night)
        if team_size == len(_NOT_BACK):
            files = _with_a_team_that_left(files)
        known = {person.name: person for person in Bowler.objects.all()}
        for entry in import_files(_DEMO, files).entries.filter(name__in=known).select_related("bowler"):
            if entry.bowler != known[entry.name]:
                merge_people(_DEMO, known[entry.name], entry.bowler)


def _with_a_team_that_left(files: dict[str, bytes]) -> dict[str, bytes]:
    rows = [line.split(b",") for line in files["bowlers.csv"].splitlines()]
    last_team = [name for name, team, *_ in rows if team == b"4"]
    for name, other in zip(last_team, _NOT_BACK, strict=True):
        files = {file: content.replace(name, other.encode()) for file, content in files.items()}
    return files


def _pay_lineage(league: League, through_week: int) -> None:
    amount, date = books_of(league, through_week).so_far.lineage, league.nights.get(week=through_week).date
    reason = f"Lineage through week {through_week}"
    save_cash_line(_DEMO, CashLine(league=league, date=date, amount=-amount, reason=reason, kind=CashKind.LINEAGE))


def _keep_cards(league: League) -> None:
    """Most have been sent in. Two are overdue, and two substitutes have none."""
    certify(_DEMO, league, {"number": "000000", "secretary": "Pat Invented", "card_fee": Decimal(25)})
    lines, first_night = card_lines(league, season_of(league)), league.nights.get(week=1).date
    members = [line.entry for line in lines if line.team]
    substitutes = [line.entry for line in lines if line.has_bowled and not line.team]
    set_cards(_DEMO, league, members, Card.Status.PAID, first_night)
    set_cards(_DEMO, league, members[2:], Card.Status.SENT, first_night + datetime.timedelta(weeks=2))
    set_cards(_DEMO, league, substitutes[2:], Card.Status.ELSEWHERE, first_night)


def _bowl_a_300(league: League) -> None:
    """Last week's best game becomes a perfect one, which has yet to be reported."""
    games = Game.objects.filter(series__match__night__league=league, series__match__final=True, kind=Kind.BOWLED)
    best = games.order_by("-series__match__night__week", "-total", "pk")[0]
    series, perfect = (
        best.series,
        GameFact(total=300, balls=scoring.Game.from_notation("X X X X X X X X X XXX").to_notation()),
    )
    spot = Spot(best.number, series.position or 1)
    set_game(_DEMO, series.match, series.side, spot, perfect, why="Invented, to show an honor score")


def _hand_out_awards(league: League) -> None:
    """All but the last three weeks' have been reported and presented."""
    earned = awards_of(league, season_of(league)).earned
    older = [each for each in earned if each.date < today() - datetime.timedelta(weeks=3)]
    if older:
        mark_awards(_DEMO, league, older, Progress.REPORTED)
        mark_awards(_DEMO, league, older, Progress.PRESENTED)
