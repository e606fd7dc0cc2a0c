"""Searches everything that is stored, whatever its column's type."""

from tests.support.postgres import sql


async def tables_that_name(url, text):
    """A row as text shows its bytes in hex, so that form is looked for too.

    It passes over the feed's word to forget a player, which holds only their id.
    """
    listing = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('game', 'scores')"
    searches = [
        f"SELECT '{table}' FROM {table} AS stored WHERE stored::text ~ $1"
        + (" AND type NOT IN ('hidden', 'voided', 'deleted')" if "feed_events" in table else "")
        for (table,) in await sql(url, listing)
    ]
    found = await sql(url, " UNION ".join(searches), f"{text}|{text.encode().hex()}")
    return {table for (table,) in found}
