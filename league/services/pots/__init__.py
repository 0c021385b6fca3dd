"""Brackets and pots: setting them up, taking entries, the draw, and paying out."""
