"""Create the players, their results and the boards."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_KEY = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", _KEY, primary_key=True),
        sa.Column("generated_name", sa.Text, nullable=False),
        sa.Column("chosen_name", sa.Text),
        sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
        schema="scores",
    )
    op.create_table(
        "deletions",
        sa.Column("player_id", _KEY, primary_key=True),
        sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=False),
        schema="scores",
    )
    op.create_table(
        "results",
        sa.Column("match_id", sa.Uuid, primary_key=True),
        sa.Column("player_id", _KEY, primary_key=True),
        sa.Column("day", sa.Date, comment="A Daily's day. Null for practice."),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("seats", sa.SmallInteger, nullable=False),
        sa.Column("lives", sa.SmallInteger, nullable=False),
        sa.Column("speed", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("play_ms", sa.BigInteger, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column(
            "deals", sa.Text, nullable=False, comment="L lost, S survived, F four of a kind."
        ),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Index("results_history", "player_id", "started_at", "match_id"),
        sa.Index("results_ranked", "player_id", "day", unique=True, postgresql_where="ranked"),
        schema="scores",
    )
    op.create_table(
        "entries",
        sa.Column("period", _KEY, primary_key=True),
        sa.Column("player_id", _KEY, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("play_ms", sa.BigInteger, nullable=False),
        sa.Column("dailies", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Index("entries_in_order", "period", sa.text("(- points)"), "play_ms", "player_id"),
        schema="scores",
    )
    op.create_table(
        "counts",
        sa.Column("period", _KEY, primary_key=True),
        sa.Column("whole_band", sa.Boolean, primary_key=True),
        sa.Column("points", sa.Integer, primary_key=True, comment="A total, or a band's lowest."),
        sa.Column("players", sa.Integer, nullable=False),
        schema="scores",
    )
