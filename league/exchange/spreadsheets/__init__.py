"""Readers of people’s own tables. They look up the league’s names, since only those tell a heading from a bowler."""
