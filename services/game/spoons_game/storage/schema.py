"""The tables as they are now. `migrations/` builds them, and a test checks that the two agree."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from spoons_common.postgres.migrations import Schema

SCHEMA = Schema("game", Path(__file__).with_name("migrations"))
metadata = sa.MetaData(schema=SCHEMA.name)

daily_seeds = sa.Table(
    "daily_seeds",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("seed", sa.LargeBinary, nullable=False),
    # When a replica last set about the day's par, and the RecordParRequest that came of it.
    sa.Column("par_claimed_at", sa.DateTime(timezone=True)),
    sa.Column("par_matches", sa.LargeBinary),
    sa.Column("par_delivered", sa.Boolean),
)

replicas = sa.Table(
    "replicas",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("address", sa.Text, nullable=False, comment="For gRPC from other replicas."),
    sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
)

# How far a list that the score service keeps has been read and acted on.
cursors = sa.Table(
    "cursors",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("read_until", sa.DateTime(timezone=True), nullable=False),
)

# When a backup last succeeded, and when one last failed. `spoons backup` writes it.
backups = sa.Table(
    "backups",
    metadata,
    sa.Column("succeeded", sa.Boolean, primary_key=True),
    sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
)

# Its earliest row counts. A backup that has never reached the database cannot say that it failed.
backups_expected = sa.Table(
    "backups_expected", metadata, sa.Column("since", sa.DateTime(timezone=True), primary_key=True)
)

matches = sa.Table(
    "matches",
    metadata,
    sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("day", sa.Date, comment="A Daily's day. Null for practice."),
    sa.Column("ranked", sa.Boolean, nullable=False),
    sa.Column("players", ARRAY(sa.Text), nullable=False, comment="By seat. Null for a bot."),
    sa.Column("started_by", sa.Text, nullable=False),
    sa.Column("start_key", sa.Text, comment="The starter's idempotency key."),
    sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("owner", sa.Text, comment="The per-boot id of the replica that loaded it last."),
    sa.Column("epoch", sa.Integer, nullable=False, comment="Every write must name it."),
    sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("finished_at", sa.DateTime(timezone=True)),
    sa.Column("results", sa.LargeBinary, comment="A RecordResultsRequest, once finished."),
    sa.Column("delivered_at", sa.DateTime(timezone=True)),
    sa.Column("party", sa.Text),
    sa.Column("challenge_of", sa.Uuid(as_uuid=False)),
    # Rises with every try at saving, and starts again with each epoch.
    sa.Column("save_number", sa.BigInteger),
    # Why the score service refused a result, until it takes it.
    sa.Column("refusal", sa.Text),
    # The idempotency keys with which a ranked Daily was gone back to.
    sa.Column("resume_keys", ARRAY(sa.Text)),
    # Someone has been erased from `players`, and may still be, or come to be, in `results`.
    sa.Column("needs_pruning", sa.Boolean),
    # Why it is paused, if the pause waits for a press.
    sa.Column("pause", sa.Text),
    # What the record leaves out, for the coach.
    sa.Column("log", sa.Text),
    # Today's Daily, started unranked in place of the day's ranked try.
    sa.Column("forfeits_try", sa.Boolean),
    # The last deal's loser may yet reach, so the owner will save `results` once more.
    sa.Column("provisional", sa.Boolean),
    # The newest of anyone's when it was started. See `rules/erasure.py`.
    sa.Column("latest_deletion", sa.DateTime(timezone=True)),
    # Those that its people picked, in seat order.
    sa.Column("faces", ARRAY(sa.SmallInteger)),
    # For a tournament's match, whose `party` is the tournament's id. See `coach/tally.py`.
    sa.Column("club", sa.Uuid(as_uuid=False)),
    sa.Column("opens_at", sa.DateTime(timezone=True)),
    sa.Column("bell_at", sa.DateTime(timezone=True)),
    sa.Column("tally", sa.Text),
    sa.Index("matches_start_key", "started_by", "start_key", unique=True),
    sa.Index("matches_ranked", "started_by", "day", unique=True, postgresql_where="ranked"),
    sa.Index("matches_unfinished", "started_at", postgresql_where="finished_at IS NULL"),
    sa.Index(
        "matches_outbox",
        "finished_at",
        postgresql_where="finished_at IS NOT NULL AND delivered_at IS NULL",
    ),
    sa.Index("matches_delivered", "finished_at", postgresql_where="delivered_at IS NOT NULL"),
    sa.Index("matches_refused", "id", postgresql_where="refusal IS NOT NULL"),
    sa.Index("matches_to_prune", "id", postgresql_where="needs_pruning"),
    sa.Index(
        "matches_of_friends",
        "players",
        postgresql_where="party IS NOT NULL",
        postgresql_using="gin",
    ),
)

# A row is a `lobby.lobby.Lobby`, with `people`, `seen_at`, `faces` and `organisers` in step.
parties = sa.Table(
    "parties",
    metadata,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("host", sa.Text, nullable=False),
    sa.Column("people", ARRAY(sa.Text), nullable=False),
    sa.Column("seen_at", ARRAY(sa.DateTime(timezone=True)), nullable=False),
    sa.Column("removed", ARRAY(sa.Text), nullable=False),
    sa.Column("bots", sa.SmallInteger, nullable=False),
    sa.Column("speed", sa.Text, nullable=False),
    sa.Column("lives", sa.SmallInteger, nullable=False),
    sa.Column("match_id", sa.Uuid(as_uuid=False)),
    sa.Column("created_by", sa.Text, nullable=False),
    sa.Column("create_key", sa.Text),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("earlier_wins", JSONB),
    sa.Column("sitting_out", ARRAY(sa.Text)),
    # The newest of anyone's when it was created, and by player id when each of its people joined.
    sa.Column("latest_deletion", sa.DateTime(timezone=True)),
    sa.Column("joined_after", JSONB),
    sa.Column("game", sa.Text),
    sa.Column("ending", sa.Text),
    sa.Column("faces", ARRAY(sa.SmallInteger)),
    sa.Column("club", sa.Uuid(as_uuid=False)),
    sa.Column("organisers", ARRAY(sa.Boolean)),
    sa.Column("match_to_end", sa.Uuid(as_uuid=False)),
    sa.Index("parties_create_key", "created_by", "create_key", unique=True),
    sa.Index("parties_by_age", "created_at"),
)

# `state` is a `tournament.tournament.Tournament`, as JSON.
tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("club", sa.Uuid(as_uuid=False), nullable=False),
    sa.Column("number", sa.BigInteger, sa.Identity(), nullable=False),
    # Every write must name it.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    # These follow from the state. `due_at` is null once it is over.
    sa.Column("people", ARRAY(sa.Text), nullable=False),
    sa.Column("tables", ARRAY(sa.Uuid(as_uuid=False)), nullable=False),
    sa.Column("due_at", sa.DateTime(timezone=True)),
    sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("tournaments_by_club", "club", "number"),
    sa.Index("tournaments_on", "club", unique=True, postgresql_where="due_at IS NOT NULL"),
)

# What only one replica can see of a club's tournament: who is watching, and its tables just now.
tournament_reports = sa.Table(
    "tournament_reports",
    metadata,
    sa.Column("club", sa.Uuid(as_uuid=False), primary_key=True),
    sa.Column("replica", sa.Text, primary_key=True),
    sa.Column("report", sa.Text, nullable=False),
    sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
)
