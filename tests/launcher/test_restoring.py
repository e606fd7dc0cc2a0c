"""`spoons restore`, and the way back from an upgrade."""

import json
import re

import asyncpg
import pytest
from google.protobuf.json_format import MessageToDict

from spoons_common.errors import CannotRun
from spoons_common.postgres.url import DatabaseUrl
from spoons_common.version import VERSION
from spoons_launcher.backups.archive import Archive
from spoons_launcher.backups.dump import dump
from spoons_launcher.backups.restore import require_known, restore
from spoons_launcher.postgres.server import LocalPostgres
from tests.support.clients import Clients, daily
from tests.support.clubs import club_of
from tests.support.postgres import client_tools_path, sql
from tests.support.processes import SPOONS
from tests.support.release import RELEASE, stored_by
from tests.support.site import Site

VERSIONS = "SELECT * FROM game.alembic_version UNION ALL SELECT * FROM scores.alembic_version"


@pytest.fixture
async def saved(database_url, folder):
    """A backup with one player, of a database that has since gained another."""
    add = "INSERT INTO scores.players VALUES ($1, 'Brave Otter 42')"
    await sql(database_url, add, "first")
    await dump(DatabaseUrl.parse(database_url), folder / "saved.dump")
    await sql(database_url, add, "second")
    return folder / "saved.dump"


async def players_in(url):
    return [one for (one,) in await sql(url, "SELECT id FROM scores.players ORDER BY 1")]


async def restore_over(database_url, path):
    archive = await Archive.checked(path)
    require_known(archive)
    await restore(archive, DatabaseUrl.parse(database_url), path.with_name("aside.dump"))


async def test_a_backup_made_during_play_opens_in_a_new_folder_and_beside_other_schemas(
    site, processes, folder, empty_database_url
):
    teacher, leaver, busy = site.player(), site.player(), site.player()
    await teacher.play()
    practice = (await teacher.play("MODE_PRACTICE")).table.match_id
    await site.record(*(daily(n, "S" * (n % 9) + "LLL", "2026-12-24") for n in range(40)))
    code = await club_of(site, teacher, {"زينب": leaver})
    paused = await leaver.sit_down("MODE_PRACTICE")
    await paused.play_until(lambda: paused.table.deal == 2 and paused.table.pickup == 2)
    await paused.send("Pause")
    await paused.until(lambda: paused.table.pause)
    playing = await busy.sit_down("MODE_PRACTICE")
    await playing.play_until(lambda: playing.table.deal == 2)
    await site.sql("CREATE SCHEMA auth CREATE TABLE users (id int)")

    async def all_of(one):
        seat = await one.player(leaver.token).watch(paused.table.match_id, stay_paused=True)
        replay = await one.player(teacher.token).call("GetReplay", match_id=practice)
        boards = [await one.get(f"/rankings/{period}") for period in ("yesterday", "all-time")]
        return [
            *[board | {"feed_cursor": "starts anew"} for board in boards],
            await one.get(f"/clubs/{code}/rankings/this-week", by=teacher),
            MessageToDict(replay),
            (seat.table.deal, seat.table.pause, list(seat.table.hand), list(seat.table.results)),
        ]

    file, data = folder / "my backup.dump", folder / "new/data"
    await processes.run(SPOONS, "backup", file, "--database-url", site.database_url)
    expected = await all_of(site)
    await sql(empty_database_url, "CREATE SCHEMA auth CREATE TABLE users (name text)")
    await sql(empty_database_url, "INSERT INTO auth.users VALUES ('theirs')")
    for place in (("--data-dir", data), ("--database-url", empty_database_url)):
        assert (
            await processes.run(SPOONS, "restore", file, "--yes", *place) == f"Restored {file}.\n"
        )
    with LocalPostgres(data).running() as built_in:
        for url in (built_in, empty_database_url):
            async with Site(url) as restored:
                await restored.start_scores()
                await restored.start_game()
                assert await all_of(restored) == expected
    assert await sql(empty_database_url, "SELECT * FROM auth.users") == [("theirs",)]


async def test_it_asks_first_and_keeps_what_it_replaces(saved, database_url, processes):
    command = (SPOONS, "restore", saved, "--database-url", database_url)
    assert "Replace all the data" in await processes.run(*command, status=1)
    assert str(saved) in await processes.run(SPOONS, "restore", saved.parent, status=1)
    assert await players_in(database_url) == ["first", "second"]

    said = await processes.run("sh", "-c", 'echo y | "$@"', "sh", *command)
    assert await players_in(database_url) == ["first"]
    aside = re.search(r"What it replaced is in (.*)\.\n", said)[1]
    await restore_over(database_url, saved.with_name(aside.rpartition("/")[2]))
    assert await players_in(database_url) == ["first", "second"]


async def test_a_file_that_will_not_do_is_named_and_changes_nothing(
    saved, database_url, empty_database_url, processes, folder
):
    whole = saved.read_bytes()
    contents = {
        "empty": (b"", "is empty"),
        "sql": (b"CREATE TABLE x ();", "is not a backup"),
        **{f"cut {n}": (whole[:n], "cut short") for n in (3, 6, 40, len(whole) // 2, -10)},
    }
    for name, (content, _) in contents.items():
        (folder / name).write_bytes(content)
    await sql(empty_database_url, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num")
    other = ("pg_dump", "-Fc", "-f", folder / "foreign", empty_database_url)
    await processes.run(*other, env={"PATH": client_tools_path()})
    await sql(database_url, "UPDATE scores.alembic_version SET version_num = '9999'")
    await dump(DatabaseUrl.parse(database_url), folder / "later")
    causes = {name: cause for name, (_, cause) in contents.items()}
    causes |= {"absent": "No such file", "foreign": "some other database", "later": "later release"}
    for name, cause in causes.items():
        with pytest.raises(CannotRun, match=cause):
            await restore_over(database_url, folder / name)
    assert await players_in(database_url) == ["first", "second"]
    await restore_over(database_url, saved)  # Which is also the way back from a later release.
    assert await players_in(database_url) == ["first"]


async def test_a_restore_that_fails_at_its_last_step_changes_nothing(saved, database_url):
    fail = """CREATE FUNCTION fail() RETURNS event_trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$"""
    await sql(database_url, fail)
    when = "ON ddl_command_start WHEN TAG IN ('CREATE INDEX') EXECUTE FUNCTION fail()"
    await sql(database_url, f"CREATE EVENT TRIGGER failing {when}")
    with pytest.raises(CannotRun, match="nothing changed: No space left"):
        await restore_over(database_url, saved)
    assert await players_in(database_url) == ["first", "second"]


@pytest.mark.parametrize(
    "theirs",
    [
        "VIEW report AS SELECT * FROM scores.players",
        "TABLE report (id text REFERENCES scores.players)",
    ],
)
async def test_it_drops_nothing_of_another_schemas(saved, database_url, theirs):
    await sql(database_url, f"CREATE {theirs}")
    with pytest.raises(CannotRun, match=r"public\.report"):
        await restore_over(database_url, saved)


async def test_it_is_refused_under_a_running_service(saved, database_url):
    async with Site(database_url) as site:
        await site.start_scores()
        with pytest.raises(CannotRun, match="Spoons is running"):
            await restore_over(database_url, saved)
    assert await players_in(database_url) == ["first", "second"]


async def test_an_upgrade_leaves_a_backup_that_goes_back_and_then_one_each_day(processes, folder):
    data = folder / "data"
    with LocalPostgres(data).running() as url:
        connection = await asyncpg.connect(url)
        await connection.execute((stored_by(RELEASE) / "dump.sql").read_text())
        await connection.close()
        before = await sql(url, VERSIONS)
    spoons = await processes.spoons("--port", 0, "--data-dir", data, "--log-format", "json")
    async with Clients(await spoons.ready()) as site:
        assert (await site.get("/site"))["version"] == VERSION
        assert await site.metric(site.game_url, "spoons_build_info", version=VERSION) == 1
    await spoons.prints('"backup saved"')
    first, saved, *rest = [json.loads(x) for x in spoons.output.splitlines() if x.startswith("{")]
    assert first["version"] == VERSION
    assert ("scores", "0008") in [(one.get("schema"), one.get("to")) for one in rest]
    assert (data / "backups").stat().st_mode & 0o077 == 0
    assert len(list(data.glob("backups/spoons-*.dump"))) == 1

    going_back = (SPOONS, "restore", saved["file"], "--yes", "--data-dir", data)
    await processes.run(SPOONS, "backup", folder / "while running.dump", "--data-dir", data)
    assert "Spoons is running" in await processes.run(*going_back, status=1)
    await spoons.stop()
    await processes.run(*going_back)
    with LocalPostgres(data).running() as url:
        assert await sql(url, VERSIONS) == before
        assert await sql(url, "SELECT FROM scores.friend_lists WHERE cardinality(friends) = 99")


async def test_whoever_follows_the_feed_must_start_again_after_a_restore(database_url, folder):
    url = DatabaseUrl.parse(database_url)
    async with Site(database_url) as site:
        await site.start_scores()
        await site.record(daily(1))
        await dump(url, folder / "saved.dump")
        await site.record(daily(2))
        cursor = (await site.get("/feed"))["next_cursor"]
        await site.stop_scores()
        await restore(await Archive.checked(folder / "saved.dump"), url, folder / "aside.dump")
        await site.start_scores()
        await site.record(daily(3), daily(4))
        await site.get("/feed", cursor=cursor, status=410)
