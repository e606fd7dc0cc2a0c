"""The tables as they are now. `migrations/` builds them, and a test checks that the two agree.

`results` is the truth. `entries` and `counts` follow from it, and change in the same transaction.
"""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from spoons_common.postgres.migrations import Schema

SCHEMA = Schema("scores", Path(__file__).with_name("migrations"))
metadata = sa.MetaData(schema=SCHEMA.name)

# Sorts by bytes, which is quick and is the same on every server.
KEY = sa.Text(collation="C")

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", KEY, primary_key=True),
    sa.Column("generated_name", sa.Text, nullable=False),
    sa.Column("chosen_name", sa.Text),
    sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
    # Null once they are kept for good, as everyone who has played is.
    sa.Column("expires_at", sa.DateTime(timezone=True)),
    sa.Index("players_expiring", "expires_at", postgresql_where="expires_at IS NOT NULL"),
)

# Lists name a friend by a number. So deleting this one row takes them off any number of lists.
followed = sa.Table(
    "followed",
    metadata,
    sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
    # Not checked for the oldest rows, some of which name people who have no row in `players`.
    sa.Column("player_id", sa.ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False),
    sa.Index("followed_by_id", "player_id", unique=True),
)

friends = sa.Table(
    "friends",
    metadata,
    sa.Column("player_id", KEY, primary_key=True),
    # One that is no longer in `followed` means nothing, and goes when the list is next added to.
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("place", sa.Integer, nullable=False),
)

clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("code", KEY, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("open", sa.Boolean, nullable=False),
    sa.Column("removed", ARRAY(sa.Text), nullable=False),
    sa.Column("created_on", sa.Date),
    sa.Column("removed_digests", ARRAY(sa.Text), nullable=False, server_default="{}"),
    sa.Column("nicknames_locked", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("key_digest", sa.Text),
    sa.Index("clubs_by_code", "code", unique=True),
    sa.Index("clubs_removing", "removed", postgresql_using="gin"),
)

club_members = sa.Table(
    "club_members",
    metadata,
    sa.Column("club_id", sa.ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("player_id", sa.ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("nickname", sa.Text, nullable=False),
    sa.Column("organiser", sa.Boolean, nullable=False),
    sa.Column("table_code", sa.Text),
    sa.Column("table_offered_at", sa.DateTime(timezone=True)),
    sa.Column("named_by_organiser", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("club_members_by_player", "player_id"),
)

former_codes = sa.Table(
    "former_codes",
    metadata,
    sa.Column("code", KEY, primary_key=True),
    sa.Column("club_id", sa.ForeignKey(clubs.c.id, ondelete="SET NULL")),  # Null once deleted.
    sa.Column("retired_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("former_codes_by_club", "club_id", "retired_at"),
)

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("club_id", sa.ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("rounds", sa.SmallInteger, nullable=False),
    sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("tournaments_by_club", "club_id", "started_at"),
)

tournament_entries = sa.Table(
    "tournament_entries",
    metadata,
    sa.Column(
        "tournament_id", sa.ForeignKey(tournaments.c.id, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("player_id", KEY, primary_key=True),
    sa.Column("club_id", sa.Uuid(as_uuid=False), nullable=False),
    sa.Column("place", sa.SmallInteger, nullable=False),
    sa.Column("rank", sa.SmallInteger, nullable=False),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("deals_survived", sa.SmallInteger, nullable=False),
    sa.Column("four_of_a_kind_grabs", sa.SmallInteger, nullable=False),
    sa.Column("finalist", sa.Boolean, nullable=False),
    sa.Column("matches", JSONB, nullable=False),
    sa.ForeignKeyConstraint(
        ["club_id", "player_id"], list(club_members.primary_key), ondelete="CASCADE"
    ),
    sa.Index("tournament_entries_by_member", "player_id", "club_id"),
)

deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("player_id", KEY, primary_key=True),
    # Later than that of every deletion which committed before it, whatever the clock says.
    sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=False),
    # So that deleting is no way round a moderator: the id is hidden again if it comes back.
    sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
    # Null if the player was kept for good, or hidden.
    sa.Column("expires_at", sa.DateTime(timezone=True)),
    sa.Index("deletions_in_order", "deleted_at", "player_id"),
    sa.Index("deletions_expiring", "expires_at", postgresql_where="expires_at IS NOT NULL"),
)

results = sa.Table(
    "results",
    metadata,
    sa.Column("match_id", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("player_id", KEY, primary_key=True),
    sa.Column("day", sa.Date, comment="A Daily's day. Null for practice."),
    sa.Column("ranked", sa.Boolean, nullable=False),
    sa.Column("seats", sa.SmallInteger, nullable=False),
    sa.Column("lives", sa.SmallInteger, nullable=False),
    sa.Column("speed", sa.Text, nullable=False),
    sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("play_ms", sa.BigInteger, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("deals", sa.Text, nullable=False, comment="L lost, S survived, F four of a kind."),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("seat", sa.SmallInteger, nullable=False, server_default="0"),
    sa.Column("with_friends", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("challenge_of", sa.Uuid(as_uuid=False)),
    # The player's medians, where the game service knew them.
    sa.Column("reaction_ms", sa.BigInteger),
    sa.Column("pass_ms", sa.BigInteger),
    sa.Column("off_board", sa.Text),
    sa.Column("game", sa.Text, nullable=False, server_default="spoons"),
    sa.Column("ending", sa.Text, nullable=False, server_default="last-in"),
    sa.Index("results_off_board", "player_id", "day", postgresql_where="off_board IS NOT NULL"),
    sa.Index("results_answering", "challenge_of", postgresql_where="challenge_of IS NOT NULL"),
    sa.Index("results_history", "player_id", "started_at", "match_id"),
    sa.Index("results_ranked", "player_id", "day", unique=True, postgresql_where="ranked"),
)

NOT_VOIDED = results.c.off_board.is_distinct_from("voided")

# Only open ones: a moderator's answer deletes them.
reports = sa.Table(
    "reports",
    metadata,
    sa.Column("player_id", sa.ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("reporter_id", sa.ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    # `name`, `score` or `both`.
    sa.Column("about", sa.Text, nullable=False),
    sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    # The player's, as the reporter saw it.
    sa.Column("name", sa.Text),
    sa.Index("reports_by_reporter", "reporter_id"),
)

moderations = sa.Table(
    "moderations",
    metadata,
    sa.Column("id", sa.BigInteger, sa.Identity(), primary_key=True),
    sa.Column("player_id", sa.ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("match_id", sa.Uuid(as_uuid=False)),
    sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("moderations_by_player", "player_id"),
)

pars = sa.Table(
    "pars",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("points", sa.Integer, nullable=False),
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("period", KEY),
    sa.Column("player_id", KEY),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("play_ms", sa.BigInteger, nullable=False),
    sa.Column("dailies", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
    # A player's weeks lie together in it, so a club's board is summed from this index alone.
    sa.PrimaryKeyConstraint(
        "player_id",
        "period",
        name="entries_by_player",
        postgresql_include=["points", "play_ms", "dailies", "wins"],
    ),
    # Every column sorts one way, so that one row comparison finds any page.
    sa.Index("entries_in_order", "period", sa.text("(- points)"), "play_ms", "player_id"),
)

counts = sa.Table(
    "counts",
    metadata,
    sa.Column("period", KEY, primary_key=True),
    sa.Column("whole_band", sa.Boolean, primary_key=True),
    sa.Column("points", sa.Integer, primary_key=True, comment="A total, or a band's lowest."),
    sa.Column("players", sa.Integer, nullable=False),
)

# One row. Whoever adds to the feed holds it until they commit, so positions are in that order.
feed_head = sa.Table(
    "feed_head",
    metadata,
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("expired_to", sa.BigInteger, nullable=False),
)

# It holds no name, so that a reader gets only the present one.
feed_events = sa.Table(
    "feed_events",
    metadata,
    sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("player_id", KEY, nullable=False),
    sa.Column("totals", JSONB, nullable=False),  # The figures of an entry, by period.
    sa.Column("at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
    sa.Index("feed_events_by_player", "player_id"),
)
