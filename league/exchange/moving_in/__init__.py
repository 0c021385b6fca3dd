"""What only a move from a standing sheet does: find its week, compare its rules, and have the schedule follow on."""
