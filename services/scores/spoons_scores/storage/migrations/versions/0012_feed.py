"""Keep a feed of the changes to the public boards."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "feed_head",
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("expired_to", sa.BigInteger, nullable=False),
        schema="scores",
    )
    # Counting from the time makes a cursor from any earlier database too old for this one.
    op.execute(
        "INSERT INTO scores.feed_head"
        " SELECT micros, micros FROM round(extract(epoch FROM now()) * 1e6) AS micros"
    )
    op.create_table(
        "feed_events",
        sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text(collation="C"), nullable=False),
        sa.Column("totals", JSONB, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Index("feed_events_by_player", "player_id"),
        schema="scores",
    )
