"""One module for each kind of table: its columns, bringing its rows into a league, and writing them out."""
