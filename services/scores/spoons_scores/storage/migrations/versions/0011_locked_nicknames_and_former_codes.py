"""Let organisers lock nicknames, and remember the codes that clubs have had."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table, flag in (("clubs", "nicknames_locked"), ("club_members", "named_by_organiser")):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column(table, column, schema="scores")
    op.create_table(
        "former_codes",
        sa.Column("code", sa.Text(collation="C"), primary_key=True),
        sa.Column(
            "club_id", sa.Uuid(as_uuid=False), sa.ForeignKey("scores.clubs.id", ondelete="SET NULL")
        ),
        sa.Column("retired_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("former_codes_by_club", "club_id", "retired_at"),
        schema="scores",
    )
