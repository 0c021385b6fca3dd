"""Ready-made pots, as most leagues run them."""

from decimal import Decimal
from fractions import Fraction

from league.rules.pots.terms import Pot, PotKind
from league.rules.settings import Rules

CHECK_THE_LAW = (
    "Check your local law and the center’s policy before you take any money: some places treat pots as gambling."
)

_FIVE = Decimal("5.00")
_PRIZES = (Decimal("25.00"), Decimal("10.00"))

PRESETS = {
    "handicap-brackets": Pot("Handicap brackets", PotKind.BRACKETS, _FIVE, handicap=True, prizes=_PRIZES),
    "scratch-brackets": Pot("Scratch brackets", PotKind.BRACKETS, _FIVE, prizes=_PRIZES),
    "high-game": Pot("High game", PotKind.HIGH_GAME, Decimal("3.00"), handicap=True),
    "high-series": Pot(
        "High series", PotKind.HIGH_SERIES, _FIVE, handicap=True, shares=(Fraction(7, 10), Fraction(3, 10))
    ),
    "strike-pot": Pot("Strike pot", PotKind.JACKPOT),
    "fifty-fifty": Pot("50/50", PotKind.JACKPOT, keep=Fraction(1, 2)),
}


def sweeper_name(week: int) -> str:
    """What the pot is called that holds a sweeper's entry fee and prizes."""
    return f"Week {week} sweeper"


def sweeper_pot(rules: Rules, week: int) -> Pot | None:
    return next((pot for pot in rules.pots if pot.name == sweeper_name(week)), None)
