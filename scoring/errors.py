"""Refusals. Each is worded for a desk clerk, and leaves the game as it was."""


class ScoringError(ValueError):
    """The base of every refusal."""


class IllegalBallError(ScoringError):
    """A ball, or a split mark, that cannot happen at this point of the game."""


class NotationError(ScoringError):
    """Text that does not read as a game."""


class UnfinishedGameError(ScoringError):
    """A final score was asked for with balls still to be thrown."""
