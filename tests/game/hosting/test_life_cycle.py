"""When a match leaves memory, on a fake clock and the site's own Postgres and score service."""

from dataclasses import replace

import pytest

from simulation.fake_clock import FakeClock
from spoons_game.coach.log import log_from_text
from spoons_game.hosting.hosted_match import IDLE_SECONDS
from spoons_game.hosting.life_cycle import TRANSITIONS, Change, Stage
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.play.commands import (
    EndUnfinished,
    Grab,
    PassCard,
    Pause,
    Resume,
    SeatCommand,
    StreamEnded,
)
from spoons_game.play.notices import CloseReason, Score, Snapshot
from spoons_game.play.pausing import PauseReason
from spoons_game.rules.setup import SOUTH, WEST
from spoons_game.storage.checkpoints import Ownership
from tests.support.cards import FOUR_SEVENS
from tests.support.friends import gather
from tests.support.viewer import Page
from tests.support.waiting import eventually


class Replica:
    def __init__(self, site):
        self.site, self.clock = site, FakeClock()
        shared = replace(site.game.registry._shared, clock=self.clock, time_scale=1)
        self.registry = MatchRegistry(shared, 10)

    async def load(self, match_id=None, epoch=0):
        match_id = match_id or (await self.site.player().start()).match_id
        self.hosted = await self.registry.claim(match_id, Ownership(epoch, None, None))
        self.match = self.hosted.live.match
        return self.hosted

    def watch(self, seat=SOUTH):
        return Page(self.hosted.live, self.clock, seat=seat, host=self.hosted)

    def send(self, action):
        return self.hosted.live.handle(SeatCommand(SOUTH, action, self.match.deal.number))

    def play_a_card(self):
        self.clock.advance(2)
        now = self.hosted.live.snapshot(SOUTH)
        assert self.send(PassCard(now.hand[-1], now.pickup))

    def until(self, reached):
        assert self.clock.advance_until(reached, at_most=IDLE_SECONDS)

    async def has_left(self):
        await eventually(lambda: not self.registry.matches)
        ((text,),) = await self.site.sql("SELECT record FROM game.matches")
        return text == self.match.record.to_text()


@pytest.fixture
def replica(site):
    return Replica(site)


def test_a_match_leaves_memory_only_once_it_has_settled_or_is_lost_and_never_comes_back():
    ended = {stage for stage, row in TRANSITIONS.items() if not row}
    ways_out = {why for row in TRANSITIONS.values() for why, new in row.items() if new in ended}
    assert ended == {Stage.UNLOADED, Stage.FINISHED}
    assert ways_out == {Change.SETTLE, Change.FINISH, Change.LOSE}
    assert set(TRANSITIONS[Stage.STOPPING].values()) == ended


async def test_a_paused_match_leaves_after_two_minutes_though_its_page_acknowledges(replica):
    hosted, page = await replica.load(), replica.watch()
    replica.play_a_card()
    replica.send(Pause(PauseReason.REQUESTED))
    replica.clock.advance(IDLE_SECONDS - 1)
    assert hosted.stage is Stage.HOSTED
    replica.clock.advance(1)
    assert await replica.has_left()
    replica.clock.advance(0)
    assert (page.farewell, replica.clock.pending) == (CloseReason.UNLOADED, 0)
    await replica.load(hosted.header.id, epoch=1)
    assert replica.watch().last(Snapshot).hand == page.last(Snapshot).hand


async def test_one_that_nobody_watches_leaves_too(replica):
    await replica.load()
    replica.clock.advance(IDLE_SECONDS)
    assert not replica.registry.matches


@pytest.mark.parametrize("sign_of_life", ["a new stream", "playing on"])
async def test_the_two_minutes_begin_again(replica, sign_of_life):
    hosted, _ = await replica.load(), replica.watch()
    replica.send(Pause(PauseReason.REQUESTED))
    replica.clock.advance(IDLE_SECONDS - 1)
    replica.watch() if sign_of_life == "a new stream" else replica.send(Resume())
    replica.clock.advance(IDLE_SECONDS - 1)
    assert hosted.stage is Stage.HOSTED


@pytest.mark.parametrize("for_good", [False, True])
@pytest.mark.parametrize("comes_back", ["on a new stream", "by a command"])
async def test_a_player_who_is_back_before_the_save_is_through_plays_on_unless_it_is_a_stop(
    replica, for_good, comes_back
):
    hosted, _ = await replica.load(), replica.watch()
    replica.play_a_card()
    hosted.unload(for_good=for_good)
    replica.watch() if comes_back == "on a new stream" else replica.send(None)
    await eventually(lambda: not hosted.saver.waiting)
    assert hosted.stage is (Stage.UNLOADED if for_good else Stage.HOSTED)


async def test_a_stop_waits_for_the_scramble_and_its_losers_reach(replica):
    hosted, _ = await replica.load(), replica.watch()
    replica.match.deal.circle.hands[WEST][:] = FOUR_SEVENS.split()
    replica.play_a_card()
    replica.until(lambda: replica.match.deal.in_scramble)
    hosted.unload(for_good=True)
    assert hosted.saver.waiting is None
    replica.until(lambda: replica.match.results)
    await eventually(lambda: not hosted.saver.waiting)
    assert hosted.stage is Stage.STOPPING
    replica.clock.advance(0.25)
    replica.send(Grab())
    assert await replica.has_left()
    ((log,),) = await replica.site.sql("SELECT log FROM game.matches")
    assert log_from_text(log)[1].late_reach == 250


async def test_a_match_among_friends_leaves_with_its_last_viewer(site, replica):
    host, *_ = people = site.player(), site.player()
    await replica.load((await host.at_table("StartTable", await gather(people))).match_id)
    pages = [replica.watch(seat) for seat in (SOUTH, WEST)]
    replica.clock.advance(20)
    for page in pages:
        assert replica.hosted.stage is Stage.HOSTED
        replica.hosted.live.handle(StreamEnded(page.seat, page))
    replica.until(lambda: replica.hosted.live.standing.at_rest)
    replica.clock.advance(2)
    assert await replica.has_left()


async def test_a_match_that_is_over_leaves_once_its_player_has_been_told_everything(replica):
    hosted, page = await replica.load(), replica.watch()
    replica.play_a_card()
    hosted.live.handle(EndUnfinished())
    assert await replica.has_left()
    assert (page.last(Score), page.farewell) == (
        Score(saved=True, recorded=True),
        CloseReason.FINISHED,
    )
    late = replica.watch()
    assert (late.last(Snapshot).score, late.farewell) == (page.last(Score), CloseReason.FINISHED)


async def test_a_match_that_is_lost_leaves_at_once_and_saves_nothing(replica):
    hosted, page = await replica.load(), replica.watch()
    replica.play_a_card()
    hosted.give_up()
    hosted.unload()
    assert (page.farewell, hosted.saver.waiting) == (CloseReason.UNLOADED, None)
    assert not await replica.has_left()
