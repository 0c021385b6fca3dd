"""Brackets and pots: side competitions that bowlers pay to enter, decided by the league's own scores."""
