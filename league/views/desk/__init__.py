"""Entering scores, and the screens that show them live."""
