"""A secretary's steps through a season."""
