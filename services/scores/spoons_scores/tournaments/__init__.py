"""The standings of clubs' tournaments, which the game service runs. Only members read them."""
