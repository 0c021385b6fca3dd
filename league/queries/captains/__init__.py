"""What captains and their secretary are shown."""
