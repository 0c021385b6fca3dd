"""Readers of people’s own tables. Each has a LAYOUT of columns, and a `read` that makes records of a table."""
