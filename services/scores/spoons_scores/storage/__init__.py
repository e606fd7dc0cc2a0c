"""The `scores` schema in Postgres."""
