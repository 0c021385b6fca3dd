"""A captain's own page, and the staff's pages about captains."""
