"""Points, periods, ranks, streaks and names, with no I/O."""
