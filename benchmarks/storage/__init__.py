"""Work on a large database as a whole: backing it up, and deleting a player from it."""
