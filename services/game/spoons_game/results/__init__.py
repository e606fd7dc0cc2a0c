"""The way to the score service: running totals, and the outbox of finished matches."""
