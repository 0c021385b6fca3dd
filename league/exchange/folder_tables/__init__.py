"""The tables of a league folder, each declared in a file of its own. folders.py lists them."""
