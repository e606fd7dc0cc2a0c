"""A club whose members play tournaments through whatever breaks, and the check of their standings."""

import asyncio
import json
from collections import Counter

from spoons.game.v1 import tournament_pb2 as pb
from spoons_game.coach.log import log_from_text
from spoons_game.rules.events import SpoonTaken
from spoons_game.rules.match import Match
from spoons_game.rules.record import Record
from tests.faults.players import PatientPlayer
from tests.support.clients import Clients
from tests.support.clubs import club_of
from tests.support.postgres import sql


class PatientClub:
    def __init__(self, fleet, teacher, pupils):
        self._fleet, self._teacher, self._pupils = fleet, teacher, pupils
        self.podiums = []  # As the wall showed them.
        self.wall = pb.Tournament()

    async def found(self):
        async with Clients(self._fleet.scores[0].url) as site:
            names = {f"Pupil {number}": one for number, one in enumerate(self._pupils)}
            code = await club_of(site, self._teacher, names)
            self._id = (await site.get(f"/clubs/{code}", by=self._teacher))["id"]
        return self

    async def play_one(self, rounds):
        which = (await self._call(self._teacher, "CreateTournament")).tournament.id
        await asyncio.gather(*(self._call(one, "EnterTournament") for one in self._pupils))

        async def watch_the_wall():
            async for view in self._views(self._teacher, which, wall=True):
                self.wall = view.tournament
                if self.wall.stage == pb.STAGE_LOBBY and not any(
                    one.away for one in self.wall.entrants
                ):
                    await self._call(
                        self._teacher, "DirectTournament", tournament_id=which, start=True
                    )
            self.podiums.append(self.wall)

        settings = {
            "rounds": rounds,
            "game": "GAME_PIG" if len(self.podiums) % 2 else "GAME_SPOONS",
        }
        await self._call(self._teacher, "DirectTournament", tournament_id=which, settings=settings)
        await asyncio.gather(
            watch_the_wall(), *(self._take_part(one, which) for one in self._pupils)
        )

    async def _take_part(self, pupil, which):
        match_id, playing = "", None
        async with asyncio.TaskGroup() as tasks:
            async for view in self._views(pupil, which):
                if view.part.match_id != match_id:
                    if playing:
                        playing.cancel()
                    match_id = view.part.match_id
                    playing = match_id and tasks.create_task(pupil.see_through(match_id))

    async def _views(self, player, which, *, wall=False):
        """Up to that tournament's podium, on as many streams as it takes."""
        stream = replies = None

        async def next_view():
            nonlocal stream, replies
            if stream is None:
                stream = player.stream("WatchTournament", club_id=self._id, wall=wall)
                replies = aiter(stream)
            try:
                return (await anext(replies)).view
            except BaseException:
                stream.cancel()
                stream = None
                raise

        while True:
            if (view := await player.keep_trying(next_view)).tournament.id == which:
                yield view
                if view.tournament.stage >= pb.STAGE_PODIUM:
                    stream.cancel()
                    return

    async def _call(self, player, method, **fields):
        return (
            await player.keep_trying(lambda: player.call(method, club_id=self._id, **fields))
        ).view

    async def check(self):
        """Gives how many deals were played too late to count."""
        url, too_late = self._fleet.postgres.url, 0
        for podium in self.podiums:
            ((state,),) = await sql(
                url, "SELECT state FROM game.tournaments WHERE id = $1", podium.id
            )
            rounds, points = json.loads(state)["rounds"], Counter()
            counted = {one["match_id"]: len(one["tally"][2]) for tables in rounds for one in tables}
            stored = (
                "SELECT id::text, players, opens_at, record, log FROM game.matches WHERE party = $1"
            )
            rows = await sql(url, stored, podium.id)
            seats = Counter((row["opens_at"], one) for row in rows for one in row["players"] if one)
            assert max(seats.values()) == 1, "someone had two seats in one round"
            assert len({row["opens_at"] for row in rows}) <= podium.settings.rounds + 1
            for row in (one for one in rows if one["id"] in counted):
                too_late += _add_points(points, row, counted[row["id"]])
            assert podium.stage == pb.STAGE_PODIUM
            assert Counter({one.player_id: one.points for one in podium.entrants}) == points
            kept = "SELECT player_id, rank, points FROM scores.tournament_entries WHERE tournament_id = $1 ORDER BY place"
            shown = [(one.player_id, one.rank, one.points) for one in podium.entrants if one.rank]
            assert list(map(tuple, await sql(url, kept, podium.id))) == shown
        return too_late


def _add_points(points, row, deals):
    """From the record, and without the tallies."""
    record, log = Record.from_text(row["record"]), log_from_text(row["log"])
    match = Match(record.setup, record.seed)
    for _, events, at in match.follow(record):
        for seat in (event.seat for event in events if isinstance(event, SpoonTaken)):
            number, player = match.deal.number, row["players"][seat]
            if (
                player
                and number <= deals
                and not (number in log and log[number].stood_in(seat, at))
            ):
                grab = next(one for one in match.deal.spoons.grabs if one.seat == seat)
                points[player] += 100 + 150 * grab.four_of_a_kind
    return len(match.results) - deals


async def club_in(fleet, http, pupils, time_scale):
    teacher, *others = (PatientPlayer(http, fleet, 255 - n, time_scale) for n in range(pupils + 1))
    return await PatientClub(fleet, teacher, others).found()
