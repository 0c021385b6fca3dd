"""Reading the whole house: the average book, known people, lanes, lineage, cards and awards."""
