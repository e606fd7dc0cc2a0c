"""Scripted entrants and organisers of a club's tournament."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

from spoons.game.v1 import tournament_pb2 as pb
from tests.support.clubs import club_of


class Room:
    """A club with a tournament's lobby open. Its pupils are members, and have not yet entered."""

    async def open(self, site, pupils, **settings):
        """`pupils` is a number, or else maps nicknames to players."""
        if isinstance(pupils, int):
            pupils = {f"Pupil {n}": site.player(socket=True) for n in range(1, pupils + 1)}
        self.site, self.teacher, self.pupils = site, site.player(), list(pupils.values())
        self.code = await club_of(site, self.teacher, pupils)
        self.club_id = (await site.get(f"/clubs/{self.code}", by=self.teacher))["id"]
        self.id = (await self.call(self.teacher, "CreateTournament")).tournament.id
        await self.direct(settings=settings)
        return self

    async def call(self, player, method, **fields):
        return (await player.call(method, club_id=self.club_id, **fields)).view

    async def direct(self, by=None, **order):
        return await self.call(
            by or self.teacher, "DirectTournament", tournament_id=self.id, **order
        )

    async def enter(self, players=None):
        for player in self.pupils if players is None else players:
            await self.call(player, "EnterTournament")

    async def views(self, player, *, wall=False):
        stream = player.stream("WatchTournament", club_id=self.club_id, wall=wall)
        try:
            async for reply in stream:
                yield reply.view
        finally:
            stream.cancel()

    async def until(self, reached, player=None):
        """The first view of the wall for which that holds."""
        async for view in self.views(player or self.teacher, wall=True):
            if reached(view.tournament):
                return view.tournament
        raise AssertionError("the stream ended")

    async def reaches(self, stage):
        return await self.until(lambda now: now.stage == pb.Stage.Value(f"STAGE_{stage.upper()}"))

    async def play(self, player, thinks=0.0):
        """Takes every seat that it is given. Gives the last view, and each match's last snapshot."""
        matches = {}

        async def sit_down(match_id):
            seat = await player.watch(match_id)
            seat.thinks = thinks
            await seat.play_until(lambda: seat.over)
            seat.leave()
            return seat.table

        async with asyncio.TaskGroup() as tasks:
            async for view in self.views(player):
                if (match_id := view.part.match_id) and match_id not in matches:
                    matches[match_id] = tasks.create_task(sit_down(match_id))
                if view.tournament.stage >= pb.STAGE_PODIUM:
                    break
        return view, [task.result() for task in matches.values()]

    @asynccontextmanager
    async def playing(self, players=None, thinks=0.0):
        """Gives each one's task. Those that are left at the end are cancelled."""
        tasks = [asyncio.create_task(self.play(one, thinks)) for one in players or self.pupils]
        try:
            yield tasks
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def points_by_the_replays(member, match_ids):
    """By nickname, counted from each round's replay without the tournament or the score service."""
    points = Counter()
    for match_id in match_ids:
        replay = await member.call("GetReplay", match_id=match_id)
        for deal in replay.deals:
            steps = (one for one in deal.steps if one.HasField("spoon_taken"))
            by_bots = {one.spoon_taken.seat for one in steps if one.by_stand_in}
            for grab in deal.result.grabs:
                if grab.seat in replay.nicknames and grab.seat not in by_bots:
                    points[replay.nicknames[grab.seat]] += 100 + 150 * grab.four_of_a_kind
    return points
