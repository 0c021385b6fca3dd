"""Writing what the house and the association need: entering averages, cards and awards."""
