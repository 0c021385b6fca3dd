"""Rows to facts, the season cache, and what each page reads. Nothing here writes."""
