"""The rules of Spoons and Pig. A move and a time go in, and events come out.

Nothing here reads a clock, a socket or a global random state, so a record always replays the same.
"""
