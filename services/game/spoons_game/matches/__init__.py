"""Matches in memory: their timers, their pauses, their viewers and their saving."""
