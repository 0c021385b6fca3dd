"""Leagues: everything in Scoresheet that is bigger than one game."""
