"""Fields and constraints. They hold what happened, never a figure that can be worked out."""

from league.models.accounts import Role, User
from league.models.answers import Answer
from league.models.association import Award, AwardMark, Card, Certification
from league.models.captains import Captain, Signature
from league.models.centre import Centre, Logo
from league.models.history import Change, Topic
from league.models.leagues import Adjustment, League, Team
from league.models.money import CashLine, ExtraCharge, OpeningBalance, Payment
from league.models.notices import Handbook, Letter, Notice
from league.models.people import Bowler, Entry, Place, Rerate
from league.models.pots import BracketSeat, JackpotTakings, PotDraw, PotEntry, PotPayout
from league.models.printing import PrintedPack
from league.models.schedule import LateScores, LeagueNight, Match
from league.models.scores import Game, Sender, Series, Sheet

__all__ = [
    "Adjustment",
    "Answer",
    "Award",
    "AwardMark",
    "Bowler",
    "BracketSeat",
    "Captain",
    "Card",
    "CashLine",
    "Centre",
    "Certification",
    "Change",
    "Entry",
    "ExtraCharge",
    "Game",
    "Handbook",
    "JackpotTakings",
    "LateScores",
    "League",
    "LeagueNight",
    "Letter",
    "Logo",
    "Match",
    "Notice",
    "OpeningBalance",
    "Payment",
    "Place",
    "PotDraw",
    "PotEntry",
    "PotPayout",
    "PrintedPack",
    "Rerate",
    "Role",
    "Sender",
    "Series",
    "Sheet",
    "Signature",
    "Team",
    "Topic",
    "User",
]
