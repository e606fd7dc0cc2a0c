"""Create the tables for friends, and let a match belong to one or answer a challenge."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0003"
down_revision = "0002"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("matches", sa.Column("party", sa.Text), schema="game")
    op.add_column("matches", sa.Column("challenge_of", sa.Uuid), schema="game")
    op.create_table(
        "parties",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("people", ARRAY(sa.Text), nullable=False),
        sa.Column("seen_at", ARRAY(_MOMENT), nullable=False),
        sa.Column("removed", ARRAY(sa.Text), nullable=False),
        sa.Column("bots", sa.SmallInteger, nullable=False),
        sa.Column("speed", sa.Text, nullable=False),
        sa.Column("lives", sa.SmallInteger, nullable=False),
        sa.Column("match_id", sa.Uuid),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("create_key", sa.Text),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("saved_at", _MOMENT, nullable=False),
        sa.Index("parties_create_key", "created_by", "create_key", unique=True),
        sa.Index("parties_by_age", "created_at"),
        schema="game",
    )
