"""The `spoons` command, and the Postgres that it runs when it is given no other."""
