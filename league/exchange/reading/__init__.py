"""From the bytes of a file, as people save them, to rows of named cells. It knows nothing of the database."""
