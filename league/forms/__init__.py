"""Forms: they parse and check what was typed, and write nothing."""
