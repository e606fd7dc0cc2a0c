"""The `game` schema in Postgres: saved matches, which are also the outbox, and daily seeds."""
