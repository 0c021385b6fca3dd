"""The parts of `serve`: the worker processes, and what the front process does for itself."""
