"""Leagues: everything in Scoresheet that is bigger than one game."""

VERSION = "1.2.0"  # as in pyproject.toml
