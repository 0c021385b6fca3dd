"""The center's currency sign. It changes only how amounts are worded, and never a figure or a file."""

sign = "$"  # for the whole process; league.queries.centre sets it
