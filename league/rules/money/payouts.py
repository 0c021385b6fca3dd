"""The prize money as things stand: what each team wins, and what goes in each envelope."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

from league.rules.facts import TeamFact
from league.rules.money.books import Books
from league.rules.money.cash import Cash
from league.rules.money.records import NOTHING, Payer, total
from league.rules.money.to_come import nightly_prizes_to_come, points_to_come
from league.rules.playoffs.outcome import final_order, playoffs_of
from league.rules.playoffs.seeding import Levels
from league.rules.season.carried_in import ALL_EARLIER, Figures
from league.rules.season.gaps import name_of
from league.rules.season.nightly_prizes import nightly_lists
from league.rules.season.prizes import PrizeList, Prizes
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON, DivisionTable, Standings, segment_count, standings
from league.rules.season.titles import divisions_without_winner, segment_tables, title_contenders
from league.rules.words import count, listed, money, ordinal

T = TypeVar("T")


def split(amount: Decimal, weights: Sequence[int]) -> list[Decimal]:
    """Shares in proportion that add up to the cent.

    Odd cents go to the largest remainders; among equals, to the smaller share and then to the first.
    """
    cents, whole = int(amount * 100), sum(weights)
    shares = [cents * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: (-(cents * weights[index] % whole), weights[index]))
    for index in by_remainder[: cents - sum(shares)]:
        shares[index] += 1
    return [Decimal(share).scaleb(-2) for share in shares]


class Prize(NamedTuple):
    kind: str  # "place", "points", "list" or "night"
    what: str
    amount: Decimal


class Withheld(NamedTuple):
    """Money that nobody has won yet, because it depends on figures that were not carried in."""

    kind: str  # as a Prize's
    what: str
    at_most: Decimal
    waits_for: str


@dataclass(eq=False)
class Envelope:
    payee: Payer  # the team itself only when it has no member
    weeks: int = 0
    share: Decimal = NOTHING  # of the team's money
    prizes: list[Prize] = field(default_factory=list)  # the bowler's own
    arrears: Decimal = NOTHING

    @property
    def own(self) -> Decimal:
        return total(prize.amount for prize in self.prizes)

    @property
    def amount(self) -> Decimal:
        return self.share + self.own


@dataclass(eq=False)
class TeamPayout:
    team: TeamFact
    prizes: list[Prize]
    envelopes: list[Envelope]
    arrears: Decimal  # its own, for vacancies and one-off charges

    @property
    def amount(self) -> Decimal:
        return total(prize.amount for prize in self.prizes)

    @property
    def weeks(self) -> int:
        return sum(envelope.weeks for envelope in self.envelopes)

    @property
    def has_own_prizes(self) -> bool:
        return any(envelope.prizes for envelope in self.envelopes)

    def won_for(self, *kinds: str) -> Decimal:
        return total(prize.amount for prize in self.prizes if prize.kind in kinds)


@dataclass(eq=False)
class Payouts:
    books: Books
    teams: list[TeamPayout]  # in the table's order
    others: list[Envelope]  # for winners with no share of any team's money
    to_come: Decimal  # the most that can be added, by the rest of the season and by what is withheld
    roll_off_needed: list[TeamFact]
    awaits_playoffs: bool  # the places are paid as the playoffs stand, and they are not over
    withheld: list[Withheld]

    @property
    def amount(self) -> Decimal:
        return total(each.amount for each in (*self.others, *(e for team in self.teams for e in team.envelopes)))

    @property
    def paid_out(self) -> Decimal:
        """As the cashbook has it."""
        return Cash(self.books).prizes_paid

    @property
    def unpaid(self) -> Decimal:
        return max(self.amount - self.paid_out, NOTHING)

    @property
    def at_most(self) -> Decimal:
        return self.amount + self.to_come

    @property
    def left_now(self) -> Decimal:
        """In the fund after these prizes; negative when they exceed it."""
        return self.books.fund - self.amount

    @property
    def left_at_end(self) -> Decimal:
        return self.books.fund_at_end - self.at_most

    @property
    def fees_will_cover(self) -> bool:
        """Whether what the fund is still to get makes up for any shortfall."""
        return self.books.fund_at_end > self.books.fund and self.left_at_end >= 0

    @property
    def more_to_come(self) -> bool:
        """Whether the fund or the prizes can still grow."""
        return self.books.fund_at_end != self.books.fund or bool(self.to_come)


Winnings = dict[Payer, list[Prize]]


class _Places(NamedTuple):
    """How the teams finish, for the place money."""

    order: Levels  # over the whole season
    paid: dict[str, Levels]  # each table that pays the places, by the words that go before its prizes
    roll_off_needed: list[TeamFact]
    tables_to_come: int = 0  # the segments that will pay the places, and have not begun
    awaits_playoffs: bool = False
    withheld: Sequence[Withheld] = ()


def payouts(books: Books) -> Payouts:
    season = books.season
    table = standings(season, books.week, WHOLE_SEASON)
    places = _places(season, table, books.week)
    won: Winnings = {payer: [] for payer in books.accounts}
    prizes = Prizes(season, books.week)
    lists = [*prizes.lists(), prizes.most_improved_list()]
    points_withheld = _withheld_point_money(season, table)
    withheld = [*places.withheld, *points_withheld, *_withheld_lists(season, lists)]
    team_prizes = chain(_place_prizes(season, places), () if points_withheld else _point_prizes(season, table))
    for payer, prize in chain(team_prizes, _list_prizes(lists), _nightly_prizes(season, table.week)):
        won[payer].append(prize)
    teams = [_team_payout(books, table.week, team, won.pop(team)) for level in places.order for team in level]
    others = _add_own_prizes(books, teams, won)
    to_come = _point_money(season, points_to_come(season, table.week)) + nightly_prizes_to_come(season, table.week)
    to_come += total(season.rules.place_prizes) * places.tables_to_come + total(each.at_most for each in withheld)
    roll_off_needed = list(dict.fromkeys(places.roll_off_needed))
    return Payouts(books, teams, others, to_come, roll_off_needed, places.awaits_playoffs, withheld)


def _awaited(season: Season, *needs: Figures) -> list[Figures]:
    return [figures for figures in needs if season.carried_in.lacking(figures)]


def _awaited_by_the_table(season: Season) -> list[Figures]:
    """What the places of the segment that was carried in wait for. Pins seldom decide them."""
    pins_count = season.rules.per_pins or season.rules.tie_breaks_decide
    return _awaited(season, Figures.POINTS, *([Figures.TEAM_PINS] if pins_count else []))


def _withhold(season: Season, kind: str, what: str, at_most: Decimal, awaited: list[Figures]) -> list[Withheld]:
    if not (awaited and at_most):
        return []
    return [Withheld(kind, what, at_most, listed(name_of(season, figures) for figures in awaited))]


def _withheld_point_money(season: Season, table: Standings) -> list[Withheld]:
    carried, rules = season.carried_in, season.rules
    awaited = _awaited(season, Figures.POINTS, Figures.EARLIER_POINTS, *([Figures.TEAM_PINS] if rules.per_pins else []))
    if carried.has_earlier_points(ALL_EARLIER):
        awaited = [figures for figures in awaited if figures is not Figures.EARLIER_POINTS]
    start = carried.first_week_of(carried.segment)
    weeks = [*range(1, start)] if Figures.EARLIER_POINTS in awaited else []
    weeks += range(start, carried.week + 1) if Figures.POINTS in awaited else []
    unknown = total(rules.for_week(week).points_a_match for week in weeks) * ((len(carried.teams) + 1) // 2)
    points = unknown + total(row.points_in_all for row in table.rows)
    return _withhold(season, "points", "Point money", _point_money(season, points), awaited)


def _withheld_lists(season: Season, lists: list[PrizeList]) -> Iterator[Withheld]:
    for each in lists:
        what = f"{each.title}, {each.division or each.whose}"
        yield from _withhold(season, "list", what, total(each.amounts), each.waits_for)


def _places(season: Season, table: Standings, week: int | None) -> _Places:
    """Playoffs give one order for the whole league, which is paid once. Without them, each division is paid."""
    playoffs, order = playoffs_of(season), final_order(season)
    awaited = _awaited_by_the_table(season) + _awaited(season, Figures.EARLIER_POINTS)
    if playoffs and order and (week is None or week >= season.playoff_nights[0].week):
        places = _Places(order, {"": order}, [], awaits_playoffs=not playoffs.is_finished)
        if len(season.rules.place_prizes) <= len(season.playoff_nights[0].seeds):
            return places  # the table's order reaches no place that is paid
    elif season.rules.segment_starts and season.rules.places_each_segment:
        return _places_in_each_segment(season, table, week or season.calendar.through)
    else:
        places = _places_for_the_season(season, table)
        is_title_open = table.ended and not season.has_playoffs and divisions_without_winner(season)
        if is_title_open and not season.carried_in.counts_from_the_move(Figures.WINNERS):
            awaited.append(Figures.WINNERS)
    if not awaited:
        return places
    at_most = total(season.rules.place_prizes) * len(places.paid)
    return places._replace(paid={}, withheld=_withhold(season, "place", "Places", at_most, awaited))


def _levels(division: DivisionTable) -> Levels:
    return [[row.team for row in level] for level in division.levels]


def _levels_for_a_title(season: Season, division: DivisionTable) -> Levels:
    """First place's money goes with the title, which a team that has withdrawn cannot win."""
    last_week = max(season.weeks, default=1)
    levels = _levels(division)
    for level in levels:
        staying = [team for team in level if team.bowls_in(last_week)]
        if staying:
            return _put_first(staying, levels)
    return levels


def _heading(*parts: str) -> str:
    """Such as "Segment 2, East: ", or nothing."""
    return f"{', '.join(filter(None, parts))}: " if any(parts) else ""


def _places_in_each_segment(season: Season, table: Standings, week: int) -> _Places:
    begun = min(season.rules.segment_of(week), segment_count(season))
    paid, needed, withheld = {}, [], []
    for segment in range(1, begun + 1):
        each = standings(season, table.week, segment)
        needed += each.roll_off_needed
        awaited = _awaited_by_the_table(season) if segment == season.carried_in.segment else []
        if each.unknown and segment in season.carried_in.earlier_segments:
            awaited = _awaited(season, Figures.EARLIER_POINTS)
        at_most = total(season.rules.place_prizes) * len(each.divisions)
        withheld += _withhold(season, "place", f"Places in segment {segment}", at_most, awaited)
        for name, division in each.divisions.items() if not (each.unknown or awaited) else ():
            paid[_heading(f"Segment {segment}", name)] = _levels_for_a_title(season, division)
    order = [level for division in table.divisions.values() for level in _levels(division)]
    return _Places(order, paid, needed, (segment_count(season) - begun) * len(table.divisions), withheld=withheld)


def _places_for_the_season(season: Season, table: Standings) -> _Places:
    """Once a split season is over its champion comes first, wherever the whole season's points put it."""
    orders = {name: _levels(division) for name, division in table.divisions.items()}
    needed = table.roll_off_needed
    if not season.rules.segment_starts:
        orders = {name: _levels_for_a_title(season, division) for name, division in table.divisions.items()}
    elif table.ended:
        needed = [team for each in segment_tables(season) for team in each.roll_off_needed]
        for name, contenders in title_contenders(season).items():
            if len(contenders) == 1:
                orders[name] = _put_first(contenders, orders[name])
            else:
                needed += contenders
    paid = {_heading(name): levels for name, levels in orders.items()}
    return _Places([level for levels in orders.values() for level in levels], paid, needed)


def _put_first(winners: list[TeamFact], levels: Levels) -> Levels:
    return [winners, *([team for team in level if team not in winners] for level in levels)]


def _place_prizes(season: Season, places: _Places) -> Iterator[tuple[Payer, Prize]]:
    for heading, levels in places.paid.items():
        for team, place, amount in _pooled(levels, season.rules.place_prizes):
            yield team, Prize("place", heading + place, amount)


def _point_prizes(season: Season, table: Standings) -> Iterator[tuple[Payer, Prize]]:
    for row in table.rows:
        amount = _point_money(season, row.points_in_all)
        if amount > 0:
            what = f"{count(row.points_in_all, 'point')} at {money(season.rules.per_point)}"
            yield row.team, Prize("points", what, amount)


def _list_prizes(lists: list[PrizeList]) -> Iterator[tuple[Payer, Prize]]:
    for each in lists:
        for who, what, amount in _winners(each) if not each.waits_for else ():
            yield who, Prize("list", what, amount)


def _nightly_prizes(season: Season, through: int) -> Iterator[tuple[Payer, Prize]]:
    for week in season.weeks:
        for each in nightly_lists(season, week) if week <= through else ():
            scores = {winner.who: winner.merit for winner in each.winners}
            for who, what, amount in _winners(each):
                yield who, Prize("night", f"Week {week}, {what[0].lower()}{what[1:]} with {scores[who]}", amount)


def _winners(each: PrizeList) -> Iterator[tuple[Payer, str, Decimal]]:
    levels = [[winner.who for winner in level] for _, level in groupby(each.winners, lambda winner: winner.place)]
    title = f"{each.title} ({each.division})" if each.division else each.title
    for who, place, amount in _pooled(levels, each.amounts):
        yield who, f"{title}: {place}", amount


def _pooled(levels: Sequence[Sequence[T]], amounts: Sequence[Decimal]) -> Iterator[tuple[T, str, Decimal]]:
    """Each winner, their place in words and their money. Those who are level share their places' money equally."""
    above = 0
    for level in levels:
        if pool := total(amounts[above : above + len(level)]):
            tie = f" (tied: {money(pool)} among {len(level)})" if len(level) > 1 else ""
            for who, amount in zip(level, split(pool, [1] * len(level)), strict=True):
                yield who, f"{ordinal(above + 1)} place{tie}", amount
        above += len(level)


def _point_money(season: Season, points: Decimal) -> Decimal:
    return (points * season.rules.per_point).quantize(NOTHING, ROUND_DOWN)


def _team_payout(books: Books, week: int, team: TeamFact, prizes: list[Prize]) -> TeamPayout:
    season = books.season
    weeks_here = Counter(charge.payer for charge in books.charges if charge.team is team and charge.member)
    weeks = books.weeks_carried_in[team] + weeks_here
    payees: list[Payer] = [*weeks] or [season.entries[place.entry_id] for place in season.roster(team.id, max(week, 1))]
    payees = payees or [team]
    shares = split(total(prize.amount for prize in prizes), [weeks[payee] or 1 for payee in payees])
    envelopes = [Envelope(payee, weeks[payee], share) for payee, share in zip(payees, shares, strict=True)]
    return TeamPayout(team, prizes, envelopes, books.accounts[team].arrears)


def _add_own_prizes(books: Books, teams: list[TeamPayout], won: Winnings) -> list[Envelope]:
    """A bowler's own prizes and arrears show once, with their latest team. Returns the envelopes that this adds."""
    own: dict[Payer, Envelope] = {}
    for payout in teams:
        for envelope in payout.envelopes:
            if envelope.payee not in own or books.accounts[envelope.payee].team is payout.team:
                own[envelope.payee] = envelope
    others = []
    for payee, prizes in won.items():
        if prizes and payee not in own:
            own[payee] = Envelope(payee)
            others.append(own[payee])
        if payee in own:
            own[payee].prizes, own[payee].arrears = prizes, books.accounts[payee].arrears
    return others
