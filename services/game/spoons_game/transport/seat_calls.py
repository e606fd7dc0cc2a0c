"""The calls about a seat, as carried out on a match that is in this replica's memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode

from spoons.game.v1 import game_pb2 as pb
from spoons_game.matches.hosted_match import HostedMatch
from spoons_game.matches.live_match import LiveMatch
from spoons_game.matches.locator import NoSuchMatch
from spoons_game.matches.news import Farewell
from spoons_game.matches.pausing import PauseReason
from spoons_game.rules.cards import card
from spoons_game.rules.table import Seat
from spoons_game.transport.feed import Feed
from spoons_game.transport.messages import snapshot_message
from spoons_game.transport.refusals import parsed
from spoons_game.transport.rpc import Outlet, RpcError


def _response(receipt: pb.Receipt) -> bytes:
    """Every command's response is the same on the wire."""
    return pb.PassResponse(receipt=receipt).SerializeToString()


_ACCEPTED = _response(pb.Receipt(verdict=pb.VERDICT_ACCEPTED))
_IGNORED = _response(pb.Receipt(verdict=pb.VERDICT_IGNORED))


@dataclass(frozen=True, slots=True)
class Command:
    """A method whose request has a `command`, and whose response has only a `receipt`."""

    request_type: type[Message]
    act: Callable[[LiveMatch, Seat, Any], bool]

    def obey(self, hosted: HostedMatch, player_id: str, request: Any) -> bytes:
        seat, command = _seat_of(hosted, player_id), request.command
        hosted.count_command(seat)
        if command.epoch != hosted.header.epoch:
            snapshot = snapshot_message(hosted.live.snapshot(seat), hosted.header)
            return _response(pb.Receipt(verdict=pb.VERDICT_OLD_EPOCH, snapshot=snapshot))
        hosted.hear(seat, command.heartbeat, command.heartbeat_age_ms)
        return _ACCEPTED if self.act(hosted.live, seat, request) else _IGNORED


def _pass(live: LiveMatch, seat: Seat, request: pb.PassRequest) -> bool:
    return live.pass_card(seat, request.command.deal, parsed(card, request.card), request.pickup)


def _grab(live: LiveMatch, seat: Seat, request: pb.GrabRequest) -> bool:
    return live.grab(seat, request.command.deal, request.reach)


def _pause(live: LiveMatch, _: Seat, request: pb.PauseRequest) -> bool:
    return live.pause(PauseReason.HIDDEN if request.hidden else PauseReason.REQUESTED)


def _skip_break(live: LiveMatch, _: Seat, request: pb.SkipBreakRequest) -> bool:
    return live.skip_break(request.command.deal)


COMMANDS = {
    "Pass": Command(pb.PassRequest, _pass),
    "Grab": Command(pb.GrabRequest, _grab),
    "Acknowledge": Command(pb.AcknowledgeRequest, lambda *_: True),
    "Pause": Command(pb.PauseRequest, _pause),
    "Resume": Command(pb.ResumeRequest, lambda live, seat, _: live.resume(seat)),
    "SkipBreak": Command(pb.SkipBreakRequest, _skip_break),
}


async def watch(
    hosted: HostedMatch, player_id: str, request: pb.WatchRequest, outlet: Outlet
) -> None:
    await hosted.let_in(player_id)
    seat = _seat_of(hosted, player_id)
    hosted.count_command(seat)
    await outlet.open()
    feed = Feed(hosted.header, outlet)
    hosted.watch(seat, feed, stay_paused=request.stay_paused)
    try:
        farewell = await feed.farewell
    finally:
        hosted.leave(seat, feed)
    if farewell is Farewell.REPLACED:
        raise RpcError(StatusCode.ABORTED, "the match has been opened elsewhere")
    if farewell is Farewell.UNLOADED:
        raise RpcError(StatusCode.UNAVAILABLE, "the match has been put away: watch it again")


def _seat_of(hosted: HostedMatch, player_id: str) -> Seat:
    if (seat := hosted.seats.of(player_id)) is None:
        raise NoSuchMatch
    return seat
