"""Paths that chat apps make of the site's links, and where each should lead."""

MANGLED_LINKS = [
    ("/%23/table/BCDF1230).%0D%0A", "/#/table/BCDF1230"),
    ("/embed.html%23/wall/9d0e-4c52.a1b2/today)", "/embed.html#/wall/9d0e-4c52.a1b2/today"),
    ("/).", "/"),
    ("/%E3%80%82", "/"),
]
