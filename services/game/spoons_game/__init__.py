"""The game service: runs matches of Spoons and streams them to their seats."""
