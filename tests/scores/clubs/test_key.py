"""A club's read-only key."""

import uuid

import pytest

from tests.support.clients import daily
from tests.support.clubs import club_of, key_of, refusal

READS = {"get_club_board", "list_tournaments", "get_tournament"}
# These answer a key just as they answer nobody. A new route must be put in one set or the other.
IGNORES = """
    add_friends add_organiser change_club create_club delete_club delete_me find_club get_answers
    get_board get_challenges get_club get_days get_distribution get_feed get_friends get_history
    get_match get_me get_names get_own_answer get_own_data get_own_result get_player get_result
    get_site get_standing join_by_code join_club leave_club make_key offer_table readmit_member
    remove_friend remove_member remove_organiser rename_me rename_member replace_code
    report_player revoke_key withdraw_table
"""


class Keyed:
    async def make(self, site):
        self.site, self.teacher, self.ann, self.bob = site, *(site.player() for _ in range(3))
        self.code = await club_of(site, self.teacher, {"Ann": self.ann, "Bob": self.bob})
        self.result = daily(self.ann.id, "SLLL", playMs=123457)
        await site.record(self.result)
        self.id, self.key = await key_of(site, self.code, self.teacher)
        self.tournament = str(uuid.uuid4())
        await site.sql(
            "INSERT INTO scores.tournaments VALUES ($1, $2, 'spoons', 1, now(), now())",
            *(self.tournament, self.id),
        )
        await site.sql(
            "INSERT INTO scores.tournament_entries VALUES ($1, $2, $3, 0, 1, 550, 4, 1, true, $4)",
            *(self.tournament, self.ann.id, self.id),
            f'[{{"round": 1, "match_id": "{self.result["matchId"]}", "seat": 0}}]',
        )
        return self

    def read(self, path="/rankings/today", key=None, club=None):
        headers = {"spoons-club-key": key or self.key}
        return self.site.request("GET", f"/clubs/{club or self.id}{path}", headers=headers)


@pytest.fixture
async def club(site):
    return await Keyed().make(site)


async def all_that_is_stored(site):
    tables = await site.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'scores'")
    rows = [await site.sql(f"SELECT one::text FROM scores.{name} one") for (name,) in tables]
    return sorted(text for table in rows for (text,) in table)


async def test_it_is_tried_on_every_route(site, club):
    operations = site.scores.api.operations
    assert {one.name for one in operations} == READS | set(IGNORES.split())
    before = await all_that_is_stored(site)
    parts = {"code": club.id, "period": "today", "tournament_id": club.tournament}
    parts |= {"player_id": club.ann.id, "match_id": club.result["matchId"]}
    for one in operations:
        path, body = one.path.format(**parts), one.body and one.body.example
        with_key, without = [
            await site.request(one.method, path, json=body, headers=headers)
            for headers in ({"spoons-club-key": club.key}, {})
        ]
        text = await with_key.text()
        assert club.code not in text, one.name
        if one.name in READS:
            assert (with_key.status, without.status, "Ann" in text) == (200, 401, True), one.name
            assert "no-store" in with_key.headers["Cache-Control"]
        else:
            assert (with_key.status, text) == (without.status, await without.text()), one.name
            assert one.is_read or with_key.status == 401, one.name
    assert await all_that_is_stored(site) == before


async def test_it_is_no_token_of_a_members(site, club):
    bearer = site.player(club.key)
    assert (await site.get("/me", by=bearer))["clubs"] == []
    await site.get(f"/clubs/{club.id}", by=bearer, status=404)
    await site.get(f"/clubs/{club.key}", by=bearer, status=404)


async def test_what_it_reads_leads_to_no_public_record(site, club):
    tournament = f"/tournaments/{club.tournament}"
    sheets = ["/rankings/today?format=csv", "/rankings/this-week?format=excel&by=day"]
    for path in ["/rankings/today", *sheets, tournament, f"{tournament}?format=csv"]:
        text = await (await club.read(path)).text()
        assert "Ann" in text
        for trace in (club.ann.id, club.bob.id, club.result["matchId"], "123457", "player_id"):
            assert trace not in text, path
    board = await (await club.read()).json()
    members = await site.get(f"/clubs/{club.id}/rankings/today", by=club.bob)
    assert members["entries"] == [
        board["entries"][0] | {"player_id": club.ann.id, "play_ms": 123457}
    ]
    assert (board["club_name"], board["not_played"]) == ("Class 4B", [{"name": "Bob"}])


async def test_only_its_digest_is_stored(site, club):
    assert club.key.partition(".")[2] not in "".join(await all_that_is_stored(site))


async def test_only_an_organiser_replaces_or_revokes_it(site, club):
    async def has_key():
        return (await site.get(f"/clubs/{club.id}", by=club.ann))["has_key"]

    path, wrong = f"/clubs/{club.id}/key", (403, "wrong_club_key")
    for method in ("POST", "DELETE"):
        by_member = await site.request(method, path, by=club.ann)
        assert await refusal(by_member) == (403, "not_an_organiser")
    assert (await site.request("POST", f"/clubs/{club.id}/code", by=club.teacher)).ok
    assert (await club.read()).ok

    _, newer = await key_of(site, club.id, club.teacher)
    assert await refusal(await club.read()) == wrong
    assert ((await club.read(key=newer)).ok, await has_key()) == (True, True)
    assert (await site.request("DELETE", path, by=club.teacher)).status == 204
    assert (await refusal(await club.read(key=newer)), await has_key()) == (wrong, False)


async def test_it_opens_only_its_own_club_and_only_whole(site, club):
    other, wrong = await Keyed().make(site), (403, "wrong_club_key")
    forged = f"{other.id}.{club.key.partition('.')[2]}"
    for key in (club.key, forged, other.key[:-1], other.id, other.code, "é"):
        for name in (other.id, other.code):
            assert await refusal(await other.read(key=key, club=name)) == wrong
    assert await refusal(await club.read(club=uuid.uuid4())) == wrong
    assert (await club.read(f"/tournaments/{other.tournament}")).status == 404
    for pasted in (club.key.upper(), f'"{club.key}"', f"<{club.key}>."):
        assert (await club.read(key=pasted, club=club.code)).ok
    await site.request("DELETE", f"/clubs/{club.id}", by=club.teacher)
    assert await refusal(await club.read()) == wrong
