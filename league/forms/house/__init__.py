"""Forms for cards, awards and entering averages."""
