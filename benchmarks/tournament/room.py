"""One tournament, from making its club to its podium, with everyone on one address."""

import asyncio
import random
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from benchmarks.tournament.entrant import Entrant, Seen
from examples.bot import Refused, Server
from spoons.game.v1 import tournament_pb2 as pb

_MOST_PRESSES, _PRESS_AGAIN_SECONDS = 20, 3


@dataclass
class Outcome:
    seen: Seen = field(default_factory=Seen)
    grabs_behind: list[float] = field(default_factory=list)
    points_behind: list[float] = field(default_factory=list)
    starts_refused: int = 0
    seconds_before_final: float = 0.0
    standings_are_right: bool = False


class Room:
    def __init__(
        self, http: aiohttp.ClientSession, game_url: str, scores_url: str, arrival_seconds: float
    ) -> None:
        self._http = http
        self._arrival_seconds = arrival_seconds
        self._game_url = game_url
        self._api = f"{scores_url}/api/v1"
        self._outcome = Outcome()
        self._entrants: dict[str, Entrant] = {}

    async def run(self, entrants: int, rounds: int) -> Outcome:
        token = secrets.token_urlsafe()
        club = await self._ask("POST", "/clubs", token, name="Year 9", nickname="Teacher")
        teacher = Server(self._http, self._game_url, token)
        request = pb.CreateTournamentRequest(club_id=club["id"])
        made = await teacher.call("CreateTournament", request, pb.CreateTournamentResponse)

        async def direct(**order: Any) -> None:
            which = {"club_id": club["id"], "tournament_id": made.view.tournament.id}
            request = pb.DirectTournamentRequest(**which | order)
            await teacher.call("DirectTournament", request, pb.DirectTournamentResponse)

        async def start() -> float:
            """A replica that is busy starting other rooms may turn this one away."""
            while True:
                pressed_at = time.monotonic()
                try:
                    await direct(start=True)
                except Refused:
                    self._outcome.starts_refused += 1
                    if self._outcome.starts_refused == _MOST_PRESSES:
                        raise
                    await asyncio.sleep(_PRESS_AGAIN_SECONDS)
                else:
                    return pressed_at

        await direct(settings={"rounds": rounds})
        watch, started_at = pb.WatchTournamentRequest(club_id=club["id"], wall=True), 0.0
        async with asyncio.TaskGroup() as tasks:
            for number in range(entrants):
                tasks.create_task(self._take_part(club["code"], f"Pupil {number}"))
            async for reply in teacher.stream("WatchTournament", watch, pb.WatchTournamentResponse):
                wall = reply.view.tournament
                self._look_at(wall)
                if not started_at and wall.entrant_count == entrants:
                    started_at = await start()
                if wall.stage == pb.STAGE_PODIUM:
                    break
        outcome, own_count = (
            self._outcome,
            {name: one.points for name, one in self._entrants.items()},
        )
        outcome.seconds_before_final = min(outcome.seen.first_deals[0]) - started_at
        outcome.standings_are_right = {one.name: one.points for one in wall.entrants} == own_count
        return outcome

    async def _take_part(self, code: str, name: str) -> None:
        await asyncio.sleep(random.uniform(0, self._arrival_seconds))
        token = secrets.token_urlsafe()
        club = await self._ask("PUT", "/clubs/by-code/members/me", token, code=code, nickname=name)
        self._entrants[name] = entrant = Entrant(
            self._http, self._game_url, token, self._outcome.seen
        )
        server, entry = entrant.server, pb.EnterTournamentRequest(club_id=club["id"])
        await server.call("EnterTournament", entry, pb.EnterTournamentResponse)
        watch, match_id = pb.WatchTournamentRequest(club_id=club["id"]), ""
        async with asyncio.TaskGroup() as tasks:
            async for reply in server.stream("WatchTournament", watch, pb.WatchTournamentResponse):
                part, now = reply.view.part, reply.view.tournament
                if part.match_id not in ("", match_id):
                    match_id = part.match_id
                    tasks.create_task(entrant.play(match_id, _round_of(now), part.table))
                if now.stage == pb.STAGE_PODIUM:
                    break

    def _look_at(self, wall: pb.Tournament) -> None:
        now, outcome, seen = time.monotonic(), self._outcome, self._outcome.seen
        for table in wall.tables:
            key = (_round_of(wall), table.number, table.deal)
            if any(seat.HasField("grab") for seat in table.seats):
                if grabbed_at := seen.grabs.get(key):
                    outcome.grabs_behind.append(now - grabbed_at)
                seen.grabs[key] = 0
        for one in wall.entrants:
            if one.player_id in seen.totals and one.points >= seen.totals[one.player_id][0]:
                outcome.points_behind.append(now - seen.totals.pop(one.player_id)[1])

    async def _ask(self, method: str, path: str, token: str, **body: str) -> Any:
        headers = {"authorization": f"Bearer {token}"}
        async with self._http.request(
            method, self._api + path, json=body, headers=headers
        ) as reply:
            return await reply.json()


def _round_of(tournament: pb.Tournament) -> int:
    return 0 if tournament.stage >= pb.STAGE_FINAL else tournament.round
