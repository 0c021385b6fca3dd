"""What bowlers read, with no sign-in."""
