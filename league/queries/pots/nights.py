"""A league's pot rows as records, and its nights worked out from them. A league without pots runs no query here."""

from collections import defaultdict
from collections.abc import Container, Sequence

from django.db.models import Q
from django.urls import reverse

from league.models import BracketSeat, Change, Game, JackpotTakings, League, PotDraw, PotEntry, PotPayout
from league.queries.history.changes import ids_in, states_of
from league.queries.seasons import season_of
from league.queries.tables import Column, Link, Table
from league.rules.pots.nights import NightPots
from league.rules.pots.records import NightRecords, Stake, Takings
from league.rules.pots.terms import SEATS
from league.rules.words import money


def shows_pots(league: League) -> bool:
    """Whether the public has anything to follow. A jackpot is only amounts, so it has no public page."""
    return any(not pot.is_jackpot for pot in league.rules.pots) and not league.youth


def pot_records(league: League, bowlers: Container[int], week: int | None = None) -> dict[int, NightRecords]:
    """By week. With a `week`, the other nights have only their jackpots.

    `bowlers` has the season's entry ids: a row written since the season was read is left for the next reading.
    """
    if not league.rules.pots:
        return {}
    nights: dict[int, NightRecords] = defaultdict(NightRecords)
    wanted = Q(night__league=league) if week is None else Q(night__league=league, night__week=week)

    _read_entries_and_draws(nights, wanted, bowlers)

    for number, entry_id, amount in PotPayout.objects.filter(wanted).values_list("night__week", "entry", "amount"):
        if entry_id in bowlers:
            nights[number].handed_over[entry_id] = amount

    jackpots = JackpotTakings.objects.filter(night__league=league)
    for number, pot, taken, winner_id, won in jackpots.values_list("night__week", "pot", "taken", "entry", "won"):
        if winner_id is None or winner_id in bowlers:
            nights[number].jackpots[pot] = Takings(taken, winner_id, won)
    return dict(nights)


def _read_entries_and_draws(nights: dict[int, NightRecords], wanted: Q, bowlers: Container[int]) -> None:
    """The closing is read first, so that a night which is closed here has all its entries and seats."""
    draws = dict(PotDraw.objects.filter(wanted).values_list("pk", "night__week"))
    for week in draws.values():
        nights[week].closed = True

    stakes = {}
    entries = PotEntry.objects.filter(wanted).order_by("entry__name")
    for pk, week, pot, entry_id, *stake in entries.values_list("pk", "night__week", "pot", "entry", *Stake._fields):
        if entry_id in bowlers:
            nights[week].stakes.setdefault(pot, {})[entry_id] = Stake(*stake)
            stakes[pk] = (pot, entry_id)

    seats = BracketSeat.objects.filter(draw__in=list(draws))
    for draw_id, stake_id, bracket, seat in seats.values_list("draw", "pot_entry", "bracket", "seat"):
        if stake_id in stakes:
            pot, entry_id = stakes[stake_id]
            brackets = nights[draws[draw_id]].brackets.setdefault(pot, {})
            brackets.setdefault(bracket, [None] * SEATS)[seat - 1] = entry_id


def night_pots(league: League, week: int) -> NightPots:
    season = season_of(league)
    return NightPots(season, week, pot_records(league, season.entries, week))


def every_night(league: League) -> list[NightPots]:
    """The nights on which anything was entered or taken."""
    season = season_of(league)
    records = pot_records(league, season.entries)
    return [NightPots(season, week, records) for week in season.nights if week in records]


def has_a_score(league: League, night: NightPots, games: Sequence[int]) -> bool:
    """Whether a ball has been bowled that day in any of those games. A pre-bowl counts in no pot, so not here."""
    series = [
        each.id
        for match in night.season.by_week[night.week]
        for each in match.fact.series
        if each.date != night.scores.day
    ]
    own = Game.objects.filter(series__match__night__league=league, series__match__night__week=night.week)
    counted = own.filter(number__in=games).exclude(series__in=series)
    return counted.filter(Q(total__isnull=False) | ~Q(balls="")).exists()


def touches_begun_pots(entry: Change) -> bool:
    """Whether a change made entries or a draw for a night on which a game that counts has begun."""
    league = entry.league
    if league is None or not league.rules.pots:
        return False
    rows = [row for row in entry.rows if row["model"] in ("potentry", "potdraw", "bracketseat")]
    if not rows:
        return False
    states = [state for row in rows for state in states_of(row)]
    concerned = Q(pk__in=[state["night_id"] for state in states if "night_id" in state])
    concerned |= Q(pot_draw__in=[state["draw_id"] for state in states if "draw_id" in state])
    concerned |= Q(pot_entries__in=ids_in(rows, "potentry"))
    for week in set(league.nights.filter(concerned).values_list("week", flat=True)):
        night = night_pots(league, week)
        if has_a_score(league, night, [game for result in night.results for game in result.games]):
            return True
    return False


def weeks_in_use(league: League, name: str) -> set[int]:
    """The weeks in which one pot has taken money."""
    wanted = Q(night__league=league, pot=name)
    entered = PotEntry.objects.filter(wanted).values_list("night__week", flat=True)
    return set(entered.union(JackpotTakings.objects.filter(wanted).values_list("night__week", flat=True)))


def nights_table(league: League, nights: Sequence[NightPots]) -> Table:
    """The season so far, the latest night first, each leading to its payout sheet."""
    rows = []
    for night in reversed(nights):
        sheet = reverse("desk-pot-payouts", args=[league.slug, night.week])
        amounts = {name: money(amount) for name, amount in night.sums._asdict().items()}
        to_put_right = [f"{each.name} {each.discrepancy}" for each in night.payouts.values() if each.discrepancy]
        row = {"week": Link(f"Week {night.week}", sheet), "to_pay": money(night.to_hand_over)}
        rows.append({**row, **amounts, "note": "; ".join(to_put_right)})
    columns = [
        Column("week", "Night", text=True),
        *(Column(key, key.capitalize()) for key in ("taken", "won", "refunded", "kept", "carried", "undecided")),
        Column("to_pay", "Still to pay"),
        Column("note", "To put right" if any(row["note"] for row in rows) else "", text=True),
    ]
    return Table("Night by night", columns, rows, empty="Nobody has entered yet.")


def pots_report(league: League, week: int | None) -> Table:
    rows = []
    for night in every_night(league):
        if week is not None and night.week > week:
            continue
        for payout in night.payouts.values():
            amounts = {key: getattr(payout, key) for key in ("paid", "won", "refund", "handed_over")}
            rows.append({"week": night.week, "bowler": payout.name, **amounts})
    return Table("Pots", [Column(key) for key in ("week", "bowler", "paid", "won", "refund", "handed_over")], rows)
