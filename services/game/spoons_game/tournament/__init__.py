"""A club's tournament. It lives in Postgres, and any replica may move it on.

`tournament.py` has its rules. A `Follower` keeps one replica's copy of it, for all who watch there.
"""
