"""The `game` schema: matches, which are also the outbox, parties, seeds and replicas."""
