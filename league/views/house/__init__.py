"""The pages about the whole house, and about what a league owes its association."""
