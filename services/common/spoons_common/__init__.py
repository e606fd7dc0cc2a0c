"""What both services need: identity, the calendar, the database, listening and logging."""
