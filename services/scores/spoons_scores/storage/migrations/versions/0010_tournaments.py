"""Keep the standings of clubs' tournaments."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0010"
down_revision = "0009"

_MEMBER = ["scores.club_members.club_id", "scores.club_members.player_id"]


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
        sa.Column(
            "club_id",
            sa.Uuid(as_uuid=False),
            sa.ForeignKey("scores.clubs.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rounds", sa.SmallInteger, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("tournaments_by_club", "club_id", "started_at"),
        schema="scores",
    )
    op.create_table(
        "tournament_entries",
        sa.Column(
            "tournament_id",
            sa.Uuid(as_uuid=False),
            sa.ForeignKey("scores.tournaments.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("player_id", sa.Text(collation="C"), primary_key=True),
        sa.Column("club_id", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("place", sa.SmallInteger, nullable=False),
        sa.Column("rank", sa.SmallInteger, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("deals_survived", sa.SmallInteger, nullable=False),
        sa.Column("four_of_a_kind_grabs", sa.SmallInteger, nullable=False),
        sa.Column("finalist", sa.Boolean, nullable=False),
        sa.Column("matches", JSONB, nullable=False),
        sa.ForeignKeyConstraint(["club_id", "player_id"], _MEMBER, ondelete="CASCADE"),
        sa.Index("tournament_entries_by_member", "player_id", "club_id"),
        schema="scores",
    )
