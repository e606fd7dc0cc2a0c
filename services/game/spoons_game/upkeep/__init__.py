"""Rounds of work that each replica repeats: erasing, expiring and obeying tables' hosts."""
