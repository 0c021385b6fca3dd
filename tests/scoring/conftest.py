from pathlib import Path

# The reference games are other people's data, kept beside the checkout and never in it.
collect_ignore = [] if (Path(__file__).parents[3] / "shared/reference/games").is_dir() else ["test_reference_games.py"]
