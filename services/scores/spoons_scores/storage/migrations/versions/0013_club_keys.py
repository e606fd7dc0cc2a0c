"""Let a club have a read-only key."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("key_digest", sa.Text), schema="scores")
