"""Run tournaments."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for column in (
        sa.Column("club", sa.Uuid(as_uuid=False)),
        sa.Column("opens_at", sa.DateTime(timezone=True)),
        sa.Column("bell_at", sa.DateTime(timezone=True)),
        sa.Column("tally", sa.Text),
    ):
        op.add_column("matches", column, schema="game")
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
        sa.Column("club", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("number", sa.BigInteger, sa.Identity(), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("people", ARRAY(sa.Text), nullable=False),
        sa.Column("tables", ARRAY(sa.Uuid(as_uuid=False)), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("tournaments_by_club", "club", "number"),
        sa.Index("tournaments_on", "club", unique=True, postgresql_where="due_at IS NOT NULL"),
        schema="game",
    )
    op.create_table(
        "tournament_reports",
        sa.Column("club", sa.Uuid(as_uuid=False), primary_key=True),
        sa.Column("replica", sa.Text, primary_key=True),
        sa.Column("report", sa.Text, nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        schema="game",
    )
