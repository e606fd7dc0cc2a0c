"""Say which seat a result is for, and whether its match was among friends."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # The defaults are true of every earlier result: a person at South, against bots.
    for column in (
        sa.Column("seat", sa.SmallInteger, nullable=False, server_default="0"),
        sa.Column("with_friends", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("results", column, schema="scores")
