"""What the pages of brackets and pots show."""
