"""A league in which every field of every model is somewhere not its default. It is made without the importer."""

import datetime
from decimal import Decimal

from league import models
from league.rules.entry.cells import from_balls
from league.rules.facts import GameFact, Kind
from league.rules.settings import Rules
from scoring import Game

RULES = {
    "team_size": 2,
    "scoring": "no-tap-9",
    "handicap.percent": "2/3",
    "handicap.divisions": {"Über 60": {"base": 200}},
    "points.team_game": "1.5",
    "standings.segment_starts": [3],
    "fees.lineage": "9.50",
    "prizes.places": ["50.00", "20.25"],
    "pots": [
        {"name": "Brackets", "kind": "brackets", "entry": "5.00", "prizes": ["25.00", "10.00"], "handicap": True},
        {"name": "Strike pot", "kind": "jackpot"},
    ],
}
NAMES = ["=SUM(A1)", "'+Ann", 'Bo "Tex" Birch, Jr.', "José", "Jose", "Total", "VACANT"]
HIGHS = {"high_scratch_game": 201, "high_scratch_series": 502, "high_handicap_game": 253, "high_handicap_series": 654}


def day(number):
    return datetime.date(2026, 9, number)


def balls(notation, *how):
    return from_balls(Game.from_notation(notation, "no-tap-9"), *how)


def unruly_league():
    league = models.League.objects.create(
        name="@Night & Day",
        slug="unruly",
        start_time=datetime.time(9, 30),
        hidden=True,
        youth=True,
        move_rulings={"games": "complete", "teams_scratch_game": "from the move"},
        settings=Rules.read(RULES).write(),
    )
    carried = {"carry_won": Decimal("3.5"), "carry_lost": 2, "carry_unearned": 1, "carry_week": 1}
    carried |= {"earlier_points": {"0": ["19.5", None], "1": ["7", "0"]}, "segments_won": [1, 2]}
    one = league.teams.create(
        number=1, name="-Splits-", carry_scratch_pins=900, carry_handicap_pins=999, **carried, **HIGHS
    )
    two, late = (
        league.teams.create(number=2, name="7", division="East"),
        league.teams.create(number=7, name="Bye", first_week=2, last_week=4, former_names={"2": '=Old, "É"'}),
    )
    people = [models.Bowler.objects.create(name=name) for name in NAMES[1:]]
    people.insert(0, models.Bowler.objects.create(name="Sam", member_id="007", email="s@example.com", phone="+1 555"))
    a, b, c, d, e, f, g = (
        league.entries.create(bowler=person, name=name) for person, name in zip(people, NAMES, strict=True)
    )
    league.entries.filter(pk=a.pk).update(
        division="Über 60", entering_average=0, carry_pins=450, carry_games=3, earlier_games=[150, 0, 300], **HIGHS
    )
    league.entries.filter(pk=b.pk).update(awaits_games=True, high_scratch_game=0)
    for entry, team, position, first, last in [
        (a, one, 1, 1, None), (b, one, 2, 1, 1), (b, late, 1, 2, None), (c, two, 2, 1, None), (d, two, None, 1, None),
    ]:  # fmt: skip
        entry.places.create(team=team, position=position, first_week=first, last_week=last)
    a.rerates.create(average=170, first_week=2, last_week=3, at_least=True)
    two.adjustments.create(week=2, won=Decimal("-1.5"), lost=Decimal("1.5"), reason="=Late, again")
    for payer, amount in [
        ({"entry": a}, "9.50"),
        ({"entry": a}, "9.50"),
        ({"entry": f}, "-4"),
        ({"team": two}, "1200"),
    ]:
        league.payments.create(date=day(1), amount=Decimal(amount), **payer)
    league.payments.create(date=day(22), week=5, amount=3, entry=a)
    league.charges.create(date=day(2), amount=Decimal("-4"), reason="=Card, late", entry=f)
    league.charges.create(date=day(2), amount=Decimal("12.25"), reason="Total", team=two)
    league.cashbook.create(date=day(1), amount=300, reason="Sum", kind="opening", prize_fund=250)
    league.cashbook.create(date=day(3), amount=-5, reason="Total", prize_fund=-4)
    league.cashbook.create(date=day(3), amount=0, reason="Note: to the fund", prize_fund=10)
    league.balances.create(entry=a, team=one, weeks=0, owing=Decimal("-1.5"))
    league.balances.create(entry=f, owing=7)
    league.balances.create(team=two, owing=8)
    league.answers.create(question="who:Bob, Jr.", answer="=SUM(A1)", wording="Who is “Bob, Jr.”? =SUM(A1)")

    nights = [league.nights.create(week=week, date=day(7 * week - 6)) for week in (1, 2, 3)]
    league.nights.create(week=4, date=day(22), kind="position", cancelled=True)
    league.nights.create(week=5, date=day(22), kind="roll-off", decides=1).matches.create(
        lane=1, odd_team=one, even_team=two
    )
    playoff = {"seeds": [2, 1], "offered_seeds": [1, 2], "third_place": True, "tie_order": [1, 2]}
    league.nights.create(week=6, date=day(29), kind="knockout", **playoff)
    first = nights[0].matches.create(lane=3, odd_team=one, even_team=two, final=True)
    second = nights[1].matches.create(lane=1, odd_team=two, even_team=one, date=day(10), postponed=True)
    reopened = nights[1].matches.create(lane=5, even_team=late)
    nights[2].matches.create(lane=1, odd_team=late, even_team=one, forfeited_by=late, final=True)
    whole = "X 9 S8/ F7 -- 72 X X 8/ XX8"
    overridden = {"entry": a, "average_override": 0, "handicap_override": -5}
    came_late, left_hurt = balls("-- -- 72 X X X X X X XXX", Kind.LATE, 2), balls("X|7|2|", Kind.HURT, 8)
    for match, side, position, fields, games in [
        (first, 0, 1, overridden, [balls(whole), GameFact(total=0), GameFact(Kind.VOID, 180)]),
        (first, 0, 2, {"entry": b, "date": day(2), "sitting": 1}, [came_late, left_hurt, GameFact(Kind.ABSENT)]),
        (first, 0, None, {"guest": "+Guest"}, [balls("X|X|", Kind.WALKED_OUT)]),
        (first, 1, 1, {}, [GameFact(Kind.VACANT)] * 3),
        (first, 1, 2, {"entry": c, "finished_by": "Eve"}, [GameFact(Kind.PARTIAL, 158), balls(whole, Kind.SHARED)]),
        (first, 1, 2, {"entry": e, "absentee": c, "turns": [2, 2, 1]}, [None, None, GameFact(Kind.LATE, 90, 3)]),
        (second, 0, 1, {"entry": f, "date": day(10), "postponed_from": 1}, [balls("-|5|7|"), GameFact()]),
        (second, 0, 2, {"entry": g}, []),
        (second, 1, None, {"entry": d}, [None, GameFact(total=99)]),
        (reopened, 1, 1, {"entry": b}, [GameFact(total=150)] * 3),
        (reopened, 1, 2, {}, [GameFact(Kind.VACANT)] * 3),
    ]:  # fmt: skip
        series = match.series.create(side=side, position=position, **fields)
        for number, game in enumerate(games, 1):
            if game:
                series.games.create(number=number, **game._asdict())
    models.Captain.objects.create(team=one, entry=a)
    figures = [{"forfeited": False, "lines": [], "points": "1.5", "team": "-Splits-", "totals": [300]}]
    when = datetime.datetime(2026, 9, 1, 21, 30, 5, 120, tzinfo=datetime.UTC)
    first.signatures.create(team=one, answer="queried", who="=SUM(A1)", when=when, note="+1, surely", figures=figures)
    league.notices.create(text='=No "bowling"\n<b>next</b> week', last_day=day(30))
    models.Handbook.objects.create(league=league, officers="President: Zoë", by_laws='1. Fees\n\nSay """so""" \\ here.')
    league.entries.filter(pk=a.pk).update(shares_phone=True, no_email=True, book_average=0)
    _answer_to_the_association(league, a, f)
    _run_pots(nights[0], [a, b, c, d, e, f, g])
    return league


def _run_pots(night, entries):
    draw = models.PotDraw.objects.create(night=night)
    for seat, entry in enumerate(entries, 1):
        stake = night.pot_entries.create(pot="Brackets", entry=entry, entries=1, handicap=seat - 1)
        draw.seats.create(pot_entry=stake, bracket=1, seat=seat)
    night.jackpots.create(pot="Strike pot", taken=Decimal("20.50"), entry=entries[0], won=15)
    night.pot_payouts.create(entry=entries[5], amount=Decimal("8.25"))


def _answer_to_the_association(league, one, other):
    models.Certification.objects.create(league=league, number="007", secretary="=Pat", card_fee=Decimal("25.50"))
    models.Card.objects.create(entry=one, status="sent", date=day(3))
    models.Card.objects.create(entry=other, status="elsewhere", date=day(1))
    terms = {"highest_average": 0, "minimum_games": 3, "division": "Über 60", "once_a_season": False}
    days = {"first_day": day(1), "last_day": day(30)}
    models.Award.objects.create(name="+75, Over", kind="game over average", threshold=75, **terms, **days)
    models.Award.objects.create(name="Total", threshold=200)
    league.award_marks.create(entry=other, award="Total", week=1, team_number=1, game=2, presented=day(8))
    league.award_marks.create(guest="+Guest", award="800 series", week=1, team_number=7, reported=day(2))
