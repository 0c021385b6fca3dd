"""Brackets and pots, for the secretary, the desk and the public."""
