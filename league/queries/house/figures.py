"""The manager's figures: each league's bowlers, open nights and lineage, and the totals for the house."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum

from league.models import CashLine, League
from league.queries.cache import StampedCache
from league.queries.clock import today
from league.queries.current import LeagueCard, current_leagues
from league.queries.house.awards import marks_of
from league.queries.seasons import season_of
from league.rules.house.awards import Awards
from league.rules.money.books import Books
from league.rules.money.records import NOTHING, CashKind, total
from league.rules.season.calendar import MatchState
from league.rules.season.results import Season

_figures = StampedCache(256)


class SeasonFigures(NamedTuple):
    """What the manager's page needs of a season. None of it depends on today's date.

    It is kept by the league's stamp, so a visit works out only the leagues that have bowled since the last.
    """

    members: frozenset[int]  # the people on its teams
    substitutes: int  # who have bowled
    open_from: dict[int, datetime.date]  # by week: the day from which it counts as not closed
    unreported_honors: int
    has_lineage: bool
    lineage_charged: Decimal

    @property
    def open_weeks(self) -> list[int]:
        return [week for week, day in self.open_from.items() if day <= today()]


@dataclass
class LeagueLine:
    card: LeagueCard
    figures: SeasonFigures
    lineage_paid: Decimal

    @property
    def has_lineage(self) -> bool:
        return self.figures.has_lineage or bool(self.lineage_paid)

    @property
    def lineage_owed(self) -> Decimal:
        return self.figures.lineage_charged - self.lineage_paid


class House:
    """Some leagues, and their totals."""

    def __init__(self, cards: Sequence[LeagueCard]) -> None:
        # Money renews no stamp, so what has been paid is read afresh.
        payments = CashLine.objects.filter(league__in=[card.league for card in cards], kind=CashKind.LINEAGE)
        paid_out = dict(payments.values_list("league").annotate(Sum("amount")))
        self.lines = [
            LeagueLine(card, figures_of(card.league), NOTHING - paid_out.get(card.league.pk, NOTHING)) for card in cards
        ]
        self.bowlers = sum(len(line.figures.members) for line in self.lines)
        self.people = len({person for line in self.lines for person in line.figures.members})
        self.substitutes = sum(line.figures.substitutes for line in self.lines)
        self.open_nights = sum(len(line.figures.open_weeks) for line in self.lines)
        self.has_lineage = any(line.has_lineage for line in self.lines)
        self.lineage_charged = total(line.figures.lineage_charged for line in self.lines)
        self.lineage_paid = total(line.lineage_paid for line in self.lines)
        self.lineage_owed = self.lineage_charged - self.lineage_paid


def leagues_to_work_out() -> list[int]:
    """The ids of the current leagues for which this process has no figures, or old ones."""
    leagues = current_leagues(League.objects.defer("settings"))
    return [league.pk for league in leagues if not _figures.has(league, None)]


def work_out_ahead(league_id: int) -> None:
    """Have a league's figures ready for the manager's next visit."""
    league = League.objects.filter(pk=league_id).first()
    if league:
        figures_of(league)


def figures_of(league: League) -> SeasonFigures:
    def work_out() -> SeasonFigures:
        season = season_of(league)
        reached = max(season.calendar.with_points, default=season.calendar.carried)
        week = min(reached + 1, max(season.weeks, default=1))
        members = {place.entry_id for place in season.facts.places if place.holds_in(week)}
        have_bowled = {pins.entry_id for match in season.matches for pins in match.fact.pins}
        has_lineage = any(rules.lineage for rules in season.rules.variants)
        return SeasonFigures(
            members=frozenset(season.entries[entry_id].bowler_id for entry_id in members),
            substitutes=len(have_bowled - members),
            open_from=_open_from(season),
            unreported_honors=len(Awards(season, marks=marks_of(league)).unreported_honors),
            has_lineage=has_lineage,
            lineage_charged=Books(season, []).so_far.lineage if has_lineage else NOTHING,
        )

    return _figures.get(league, None, work_out)


def _open_from(season: Season) -> dict[int, datetime.date]:
    """A match that is not final is open once all its scores are in, or else the day after it was due."""
    calendar = season.calendar
    days: dict[int, datetime.date] = {}
    for week in calendar.order:
        for match in season.by_week[week]:
            if calendar.state(match) is MatchState.BOWLED:
                day = calendar.day_of(match)
            elif calendar.state(match) in (MatchState.TO_COME, MatchState.BEING_BOWLED):
                day = calendar.day_of(match) + datetime.timedelta(days=1)
            else:
                continue
            days[week] = min(day, days.get(week, day))
    return days
