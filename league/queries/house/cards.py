"""Association cards: who has one, who has bowled without, and what is still to send in."""

import datetime
from decimal import Decimal
from typing import NamedTuple

from league.models import Card, Entry, League
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.house.average_book import leagues_of_year
from league.queries.tables import Column, Table
from league.rules.house.average_book import bowling_year
from league.rules.season.results import Season
from league.rules.words import count, money, short_date

TIME_TO_SEND = datetime.timedelta(days=30)


class CardLine(NamedTuple):
    """One bowler, substitute or not, and their card."""

    entry: Entry
    team: str  # empty for a substitute
    has_bowled: bool
    card: Card | None
    send_by: datetime.date | None  # for one that was paid here and has not been sent

    @property
    def is_missing(self) -> bool:
        return self.has_bowled and self.card is None

    @property
    def is_overdue(self) -> bool:
        return self.send_by is not None and self.send_by < today()

    @property
    def status(self) -> str:
        if self.card is None:
            return "No card"
        if self.card.status == Card.Status.ELSEWHERE:
            return self.card.get_status_display()
        return f"{self.card.get_status_display()} on {short_date(self.card.date, weekday=False)}"


def card_lines(league: League, season: Season) -> list[CardLine]:
    """By name. The 30 days run from the payment, or from the first night for a card that was paid before it."""
    cards = {card.entry_id: card for card in Card.objects.filter(entry__league=league)}
    week = season.calendar.first_open_week
    teams = {each.entry_id: season.teams[each.team_id].name for each in season.facts.places if each.holds_in(week)}
    first_night = min(season.calendar.dates.values(), default=datetime.date.min)
    lines = []
    for entry in league.entries.select_related("bowler"):
        card = cards.get(entry.pk)
        send_by = None
        if card and card.status == Card.Status.PAID:
            send_by = max(card.date, first_night) + TIME_TO_SEND
        lines.append(CardLine(entry, teams.get(entry.pk, ""), _has_bowled(season, entry), card, send_by))
    return lines


def _has_bowled(season: Season, entry: Entry) -> bool:
    games = (game for each in season.all_series.get(entry.pk, ()) for game in each.series.fact.games.values())
    return entry.carry_games > 0 or any(game.has_score for game in games)


def paid_elsewhere(actor: Actor, league: League, season: Season) -> dict[int, str]:
    """By person: another of the actor's leagues in which they have paid for this bowling year's card."""
    first_night = min(season.calendar.dates.values(), default=today())
    others = actor.run_leagues().filter(pk__in=leagues_of_year(bowling_year(first_night))).exclude(pk=league.pk)
    cards = Card.objects.filter(entry__league__in=others).exclude(status=Card.Status.ELSEWHERE)
    return dict(cards.values_list("entry__bowler", "entry__league__name"))


def dues_worksheet(lines: list[CardLine], fee: Decimal) -> Table:
    """Everyone who needs a card or has one, with the money to send now."""
    rows = []
    for line in lines:
        if line.card or line.has_bowled or line.team:
            rows.append(
                {
                    "bowler": line.entry.name,
                    "member_id": line.entry.contact["member_id"],
                    "team": line.team or "Substitute",
                    "card": line.status,
                    "to_send": money(fee) if line.send_by and fee else None,
                }
            )
    columns = [
        Column("bowler", "Bowler", text=True),
        Column("member_id", "Member ID", text=True),
        Column("team", "Team", text=True),
        Column("card", "Card", text=True),
        Column("to_send", "Dues to send"),
    ]
    to_send = len([line for line in lines if line.send_by])
    total = {"bowler": "In all", "card": f"{count(to_send, 'card')} to send in"}
    if fee:
        total["to_send"] = money(fee * to_send)
    return Table("Dues worksheet", columns, rows, "No bowlers yet.", footer=[total])
