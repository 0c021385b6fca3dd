"""What reaches across leagues: the average book, the lanes, and awards."""
