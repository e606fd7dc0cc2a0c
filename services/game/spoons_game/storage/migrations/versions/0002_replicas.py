"""Create the list of replicas."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "replicas",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("address", sa.Text, nullable=False, comment="For gRPC from other replicas."),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        schema="game",
    )
