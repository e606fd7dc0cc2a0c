"""Keep each result's game and ending."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name, default in (("game", "spoons"), ("ending", "last-in")):
        column = sa.Column(name, sa.Text, nullable=False, server_default=default)
        op.add_column("results", column, schema="scores")
