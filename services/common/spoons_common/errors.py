"""The failure that reaches a person at a terminal."""


class CannotRun(Exception):
    """Something is in the way. The message is one line that says what, and what to do about it."""
