"""One game of ten-pin bowling: balls, frames, scores and notation.

Standard library only. Bowlers, handicaps and points belong to `league.rules`.
"""

from scoring.errors import IllegalBallError, NotationError, ScoringError, UnfinishedGameError
from scoring.frame import Ball, Frame, Scoring
from scoring.game import Game, GameScorer, Outlook

__all__ = [
    "Ball",
    "Frame",
    "Game",
    "GameScorer",
    "IllegalBallError",
    "NotationError",
    "Outlook",
    "Scoring",
    "ScoringError",
    "UnfinishedGameError",
]
