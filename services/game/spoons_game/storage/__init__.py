"""The `game` schema in Postgres: matches, which are also the outbox, daily seeds and replicas."""
