"""Give a table its game, ending, faces and club, and let its host end a match."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    # In the order that starting a table's match locks them, or the two could deadlock.
    for table, column in (
        ("parties", sa.Column("game", sa.Text)),
        ("parties", sa.Column("ending", sa.Text)),
        ("parties", sa.Column("faces", ARRAY(sa.SmallInteger))),
        ("parties", sa.Column("club", sa.Uuid(as_uuid=False))),
        ("parties", sa.Column("organisers", ARRAY(sa.Boolean))),
        ("parties", sa.Column("match_to_end", sa.Uuid(as_uuid=False))),
        ("matches", sa.Column("faces", ARRAY(sa.SmallInteger))),
    ):
        op.add_column(table, column, schema="game")
