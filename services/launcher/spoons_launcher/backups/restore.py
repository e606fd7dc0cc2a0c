"""Puts a backup in the data's place, in one transaction."""

import asyncio
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

from spoons_common.errors import CannotRun
from spoons_common.postgres.database import Database
from spoons_common.postgres.url import DatabaseUrl
from spoons_common.version import VERSION
from spoons_launcher.backups import server
from spoons_launcher.backups.archive import Archive
from spoons_launcher.backups.clients import ClientFailed
from spoons_launcher.backups.dump import dump
from spoons_launcher.schemas import SCHEMAS
from spoons_scores.storage.feed_log import START_ANEW

_CHUNK_BYTES = 2**16
# Until a table has statistics, Postgres plans its queries badly.
_ANALYSE = r"""
    SELECT format('ANALYZE %I.%I', schemaname, tablename) FROM pg_tables
    WHERE schemaname = '{}' \gexec
"""


def require_known(archive: Archive) -> None:
    for schema in SCHEMAS:
        version = archive.versions.get(schema.name)
        if schema.predates(version):
            raise CannotRun(
                f"{archive.path} is from a later release than Spoons {VERSION}: its schema"
                f" {schema.name} is at version {version}. Restore it with that release."
            )


async def restore(archive: Archive, url: DatabaseUrl, aside: Path) -> bool:
    """What was there is first backed up to `aside`. False if there was nothing."""
    # Under another name, or a pooler's idle connections of this command would pass for a service.
    async with aclosing(Database(replace(url, application="spoons restore"), 1)) as database:
        had_data = bool(await server.stored_versions(database))
        if await server.is_in_use(database, url.application):
            raise CannotRun(f"Spoons is running on {url.place}: stop it, and then restore.")
        if others := await server.dependants(database, list(archive.versions)):
            raise CannotRun(f"Drop what depends on Spoons's tables first: {', '.join(others)}.")
    if had_data:
        await dump(url, aside)
    try:
        await _load(archive, url)
    except ClientFailed as error:
        raise CannotRun(f"Cannot restore {archive.path}, so nothing changed: {error}.") from None
    return had_data


async def _load(archive: Archive, url: DatabaseUrl) -> None:
    """pg_restore cannot drop what it does not hold, so its script goes through a psql of ours."""
    schemas = [schema for schema in SCHEMAS if schema.name in archive.versions]
    opening = ["BEGIN", "SET LOCAL lock_timeout = '30s'", *(schema.lock for schema in schemas)]
    for schema in schemas:
        opening += [f"DROP SCHEMA IF EXISTS {schema.name} CASCADE", f"CREATE SCHEMA {schema.name}"]
    psql = ("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
    only = [f"--schema={schema.name}" for schema in schemas]
    script = ("pg_restore", *only, "--no-owner", "--no-privileges", "--file=-", str(archive.path))
    async with archive.clients.running(*psql, url=url, stdin=asyncio.subprocess.PIPE) as loading:
        assert loading.stdin is not None
        loading.stdin.write(f"{';'.join(opening)};\n".encode())
        async with archive.clients.running(*script, stdout=asyncio.subprocess.PIPE) as reading:
            assert reading.stdout is not None
            await _pass_on(reading.stdout, loading.stdin)
        # Only now that pg_restore has succeeded. A psql whose input just ends rolls back.
        closing = "".join(_ANALYSE.format(schema.name) for schema in schemas)
        loading.stdin.write(f"{START_ANEW}{closing}COMMIT;\n".encode())
        await loading.stdin.drain()


async def _pass_on(script: asyncio.StreamReader, to: asyncio.StreamWriter) -> None:
    # A newer pg_restore begins with a setting that a Postgres before 17 refuses.
    settings = await script.readuntil(b"SET client_encoding")
    to.write(settings.replace(b"SET transaction_timeout = 0;", b""))
    while chunk := await script.read(_CHUNK_BYTES):
        to.write(chunk)
        await to.drain()
