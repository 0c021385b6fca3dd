"""Naming captains, their links, and their word on the scores."""
