"""Every route and call that a stranger can make, about a player who is hidden or deleted.

A new one fails the test until it is listed here, with whether it tells of a player in good standing.
"""

import re
from itertools import chain

import grpc
import pytest

from tests.support.clubs import club_of
from tests.support.friends import deal_in, gather, play_out
from tests.support.grpc_web import SERVICE
from tests.support.processes import SPOONS

NAME = "Wanjiku"
TELLS, SILENT = True, False

ROUTES = {
    "GET /rankings/{period}": TELLS,
    "GET /rankings/{period}/players/{player_id}": TELLS,
    "GET /rankings/{period}/distribution": TELLS,
    "GET /players/{player_id}": TELLS,
    "GET /players/{player_id}/results": TELLS,
    "POST /players/{player_id}/reports": TELLS,
    "GET /names": TELLS,
    "GET /results/{match_id}": TELLS,
    "GET /results/{match_id}/players/{player_id}": TELLS,
    "GET /challenges/{match_id}": TELLS,
    "GET /feed": TELLS,
    "GET /site": SILENT,
    "POST /me/friends": TELLS,
    "DELETE /me/friends/{player_id}": SILENT,
    "GET /me/friends": SILENT,
    "GET /me/answers/{match_id}": SILENT,
    "GET /me/results/{match_id}": SILENT,
    "GET /me/challenges": SILENT,
    "GET /me/days": SILENT,
    "GET /me/data": SILENT,
    "GET /me": SILENT,
    "PATCH /me": SILENT,
    "DELETE /me": SILENT,
    "POST /clubs": SILENT,
    "POST /clubs/by-code": SILENT,
    "PUT /clubs/by-code/members/me": SILENT,
    "GET /clubs/{code}": SILENT,
    "PATCH /clubs/{code}": SILENT,
    "DELETE /clubs/{code}": SILENT,
    "POST /clubs/{code}/code": SILENT,
    "POST /clubs/{code}/key": SILENT,
    "DELETE /clubs/{code}/key": SILENT,
    "PUT /clubs/{code}/members/me": SILENT,
    "DELETE /clubs/{code}/members/me": SILENT,
    "PUT /clubs/{code}/members/{player_id}": SILENT,
    "DELETE /clubs/{code}/members/{player_id}": SILENT,
    "DELETE /clubs/{code}/removed/{player_id}": SILENT,
    "PUT /clubs/{code}/organisers/{player_id}": SILENT,
    "DELETE /clubs/{code}/organisers/{player_id}": SILENT,
    "PUT /clubs/{code}/table": SILENT,
    "DELETE /clubs/{code}/table": SILENT,
    "GET /clubs/{code}/rankings/{period}": SILENT,
    "GET /clubs/{code}/tournaments": SILENT,
    "GET /clubs/{code}/tournaments/{tournament_id}": SILENT,
}
# The game service names nobody to a stranger. A table's code makes its holder a guest.
CALLS = {
    "own": ["GetDaily", "ListUnfinished", "CreateTable"],
    "match_id": ["Watch", "GetReplay", "GetChallenge"],
    "challenge": ["StartMatch"],
    "command": ["Unwatch", "Pass", "Grab", "Acknowledge", "Pause", "Resume", "SkipBreak"],
    "code": [
        "GetTable",
        "ConfigureTable",
        "RemovePerson",
        "LeaveTable",
        "SitOut",
        "StartTable",
        "ChooseFace",
    ],
    "code and match": ["EndMatch"],
    "club": [
        "CreateTournament",
        "GetTournament",
        "WatchTournament",
        "EnterTournament",
        "LeaveTournament",
    ],
    "order": ["DirectTournament"],
    "guest": ["JoinTable"],
}


class Scene:
    """One player is on the boards, in a club, at a table, and at both ends of a challenge."""

    async def play(self, site):
        self.site = site
        self.player, friend = player, _ = site.player(), site.player()
        await site.request("PATCH", "/me", by=player, json={"name": NAME})
        theirs = (await friend.play("MODE_PRACTICE")).table.match_id
        self.solo = [
            (await player.play()).table.match_id,
            (await player.play("MODE_PRACTICE", challenge=theirs)).table.match_id,
        ]
        self.table = await gather([friend, player], bots=1, lives=1)
        await play_out(seats := await deal_in([friend, player], self.table))
        self.matches = [*self.solo, theirs, seats[0].table.match_id]
        self.club = await club_of(site, friend, {NAME: player})
        self.club_id = (await site.get(f"/clubs/{self.club}", by=friend))["id"]
        await friend.call("CreateTournament", club_id=self.club_id)
        entered = await player.call("EnterTournament", club_id=self.club_id)
        self.tournament = entered.view.tournament.id
        await site.request("PATCH", f"/clubs/{self.club}", by=friend, json={"open": False})
        return self

    async def tells(self, route):
        """Whether any reply names the player, counts them, or differs from one about nobody."""
        found = False
        for match_id in self.matches if "{match_id}" in route else [""]:
            status, text = await self._ask(route, self.player.id, match_id)
            as_of_nobody, _ = await self._ask(route, "0" * 32, match_id)
            if route == "GET /feed":  # It must name whom a copy is to forget, and no more.
                text = re.sub(r'{"type":"(hidden|deleted)","player_id":"\w+"}', "", text)
            # These two only repeat the id that they were given.
            repeats = route in ("GET /names", "POST /me/friends")
            found |= NAME in text or (self.player.id in text and not repeats)
            found |= status != as_of_nobody or '"total":1' in text
        return found

    async def _ask(self, route, player_id, match_id):
        method, path = route.split()
        path = path.format(
            period="today",
            player_id=player_id,
            match_id=match_id,
            code=self.club,
            tournament_id=self.matches[0],
        )
        body = {"players": [player_id], "about": "name", "name": "Mine", "nickname": "Me"}
        options = {
            "json": body | {"code": self.club if "by-code" in path else self.table},
            "params": {"players": player_id},
        }
        response = await self.site.request(method, path, by=self.site.player(), **options)
        assert response.status in (200, 204, 403, 404), (route, await response.text())
        return response.status, await response.text()

    async def answer(self, method, takes, match_id):
        """As text, whether it is a reply or a refusal."""
        stranger = self.site.player()
        fields = {
            "own": {},
            "match_id": {"match_id": match_id},
            "code and match": {"code": self.table, "match_id": match_id},
            "club": {"club_id": self.club_id},
            "order": {"club_id": self.club_id, "tournament_id": self.tournament, "hold": True},
            "challenge": {"mode": "MODE_PRACTICE", "challenge": match_id},
            "command": {"command": {"match_id": match_id}},
        }.get(takes, {"code": self.table})
        try:
            if method == "Watch":
                return str((await stranger.watch(match_id)).table)
            if method == "WatchTournament":
                return str(await anext(aiter(stranger.stream(method, **fields))))
            return str(await stranger.call(method, **fields))
        except grpc.aio.AioRpcError as refusal:
            return f"{refusal.code().name}: {refusal.details()}"


@pytest.mark.parametrize("action", ["hide", "delete"])
async def test_a_stranger_learns_nothing_of_them(site, processes, action):
    paths = (await site.get("/openapi.json"))["paths"]
    served = {
        f"{one.upper()} {path.removeprefix('/api/v1')}" for path in paths for one in paths[path]
    }
    assert served == ROUTES.keys()
    assert sorted(SERVICE.methods_by_name) == sorted(chain(*CALLS.values()))
    scene = await Scene().play(site)
    assert {route: await scene.tells(route) for route in ROUTES} == ROUTES

    player = scene.player
    await processes.run(SPOONS, "players", action, player.id, "--database-url", site.database_url)
    await site.game.eraser.do_round()

    assert [route for route in ROUTES if await scene.tells(route)] == []
    for takes, methods in CALLS.items():
        # A hidden player may still play with friends, who know them by a generated name.
        for method in methods if (takes, action) != ("guest", "hide") else ():
            for match_id in scene.matches:
                answer = await scene.answer(method, takes, match_id)
                assert player.id not in answer, method
                if action == "delete" and takes == "match_id" and match_id in scene.solo:
                    assert answer.startswith("NOT_FOUND"), method


async def test_a_hidden_player_still_reads_their_own_record_and_no_cache_keeps_it(site):
    player = site.player()
    match_id = (await player.play()).table.match_id
    own = [f"/players/{player.id}{rest}" for rest in ("", "/results")]
    own.append(f"/results/{match_id}/players/{player.id}")
    for path in own:
        gateway = {"authorization": "Bearer a.token.of.something.else"}
        assert (await site.request("GET", path, headers=gateway)).ok
    await site.sql("UPDATE scores.players SET hidden = true")
    for path in own:
        response = await site.request("GET", path, by=player)
        assert (response.status, response.headers["Cache-Control"]) == (200, "private, no-store")
