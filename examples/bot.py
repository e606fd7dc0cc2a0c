"""A bot that plays today's Daily off the leaderboard, and a tour of the game's protocol.

    python bot.py http://127.0.0.1:8080

With a club's code after the address, it joins that club and plays in its tournament instead.

It needs the `spoons` package, whose generated messages say what each field means. It plays as a
new player, or as the one whose token is in SPOONS_TOKEN, who then has no ranked try that day.
"""

import asyncio
import os
import random
import secrets
import sys
from collections.abc import AsyncIterator
from typing import TypeVar
from urllib.parse import unquote, urljoin

import aiohttp
from google.protobuf.message import Message

from spoons.game.v1 import game_pb2 as game
from spoons.game.v1 import table_pb2 as table
from spoons.game.v1 import tournament_pb2 as tournament

M = TypeVar("M", bound=Message)


class Refused(Exception):
    pass


class Server:
    """gRPC-Web, which every site serves: a POST for each call, and a frame around each message."""

    def __init__(self, http: aiohttp.ClientSession, site: str, token: str) -> None:
        self._http = http
        self._url = f"{site.rstrip('/')}/spoons.game.v1.GameService"
        self._headers = {
            "authorization": f"Bearer {token}",
            "content-type": "application/grpc-web+proto",
        }

    async def stream(self, method: str, request: Message, kind: type[M]) -> AsyncIterator[M]:
        data = request.SerializeToString()
        frame = b"\0" + len(data).to_bytes(4) + data
        url = f"{self._url}/{method}"
        async with self._http.post(url, data=frame, headers=self._headers) as response:
            # The status is in the headers if the call is refused at once, or else in a last frame.
            status = {name.lower(): value for name, value in response.headers.items()}
            while "grpc-status" not in status:
                head = await response.content.readexactly(5)
                body = await response.content.readexactly(int.from_bytes(head[1:]))
                if head[0] & 0x80:
                    status = dict(line.split(":", 1) for line in body.decode().splitlines())
                else:
                    yield kind.FromString(body)
        if int(status["grpc-status"]):
            raise Refused(unquote(status.get("grpc-message", "")).strip())

    async def call(self, method: str, request: Message, kind: type[M]) -> M:
        (reply,) = [one async for one in self.stream(method, request, kind)]
        return reply


async def play(server: Server, match_id: str) -> table.Snapshot:
    """Events come down one stream, and commands go up as calls. Gives the table at the end."""
    seen, last_turn = table.Snapshot(), None
    watch = game.WatchRequest(match_id=match_id)
    async for reply in server.stream("Watch", watch, game.WatchResponse):
        heartbeat = 0
        for event in reply.events:
            heartbeat = event.heartbeat.number or heartbeat
            follow(seen, event)
        # A command names the table that it is about, so that a stale one does no harm. Its echo of
        # a heartbeat says that the player is still there, and shows the server their lag.
        command = game.Command(
            match_id=match_id,
            epoch=seen.epoch,
            deal=seen.deal,
            owner=seen.owner,
            heartbeat=heartbeat,
        )
        turn = (seen.deal, seen.pickup, seen.phase, seen.pause, bool(seen.countdown_ms))
        if turn != last_turn and (move := choose(seen, command)):
            # Every command's response has the same form: a receipt. Its effects come as events.
            await server.call(*move, game.PassResponse)
        elif heartbeat and seen.phase != table.PHASE_OVER:
            await server.call(
                "Acknowledge", game.AcknowledgeRequest(command=command), game.PassResponse
            )
        last_turn = turn
    return seen


def follow(seen: table.Snapshot, event: table.Event) -> None:
    """A snapshot replaces all that was known. Only the viewer's own moves name a card."""
    match event.WhichOneof("kind"):
        case "snapshot":
            seen.CopyFrom(event.snapshot)
        case "card_passed" if event.card_passed.card:
            seen.hand.remove(event.card_passed.card)
        case "card_picked_up" if event.card_picked_up.card:
            seen.hand.append(event.card_picked_up.card)
            seen.pickup = event.card_picked_up.pickup
        case "spoon_taken":
            seen.phase = table.PHASE_SCRAMBLE
            seen.seats[event.spoon_taken.seat].has_spoon = True
        case "score":
            seen.score.CopyFrom(event.score)


def choose(seen: table.Snapshot, command: game.Command) -> tuple[str, Message] | None:
    if seen.phase == table.PHASE_DEAL_OVER:
        return "SkipBreak", game.SkipBreakRequest(command=command)
    is_stopped = seen.pause or seen.countdown_ms or seen.phase == table.PHASE_OVER
    if is_stopped or not seen.hand or seen.seats[seen.viewer].has_spoon:
        return None
    ranks = [card[0] for card in seen.hand]  # A card is a rank and a suit, such as `7H`.
    if seen.phase == table.PHASE_SCRAMBLE or max(map(ranks.count, ranks)) == 4:
        return "Grab", game.GrabRequest(command=command)
    if len(seen.hand) < (4 if seen.no_stock else 5):
        return None
    # Someone else may be keeping the same rank, so now and then it lets its own go.
    is_tired = (
        random.random() < 0.2 if seen.no_stock else seen.pickup % 40 < 3 and seen.pickup >= 40
    )
    pick = max if is_tired else min
    card = pick(seen.hand, key=lambda card: ranks.count(card[0]))
    return "Pass", game.PassRequest(command=command, card=card, pickup=seen.pickup)


async def join_club(http: aiohttp.ClientSession, site: str, token: str, code: str) -> str:
    """Gives the club's id. Clubs belong to the score API, which the page's settings lead to."""
    page = f"{site.rstrip('/')}/"
    async with http.get(f"{page}config.json") as response:
        api = urljoin(page, (await response.json())["scoresUrl"]).rstrip("/") + "/api/v1"
    async with http.put(
        f"{api}/clubs/by-code/members/me",
        json={"code": code, "nickname": f"Robot {random.randrange(1000)}"},
        headers={"authorization": f"Bearer {token}"},
        raise_for_status=False,
    ) as response:
        club = await response.json()
    if not response.ok:
        raise Refused(club["detail"])
    return str(club["id"])


async def play_tournament(server: Server, club_id: str) -> tournament.Entrant:
    """One stream says that it is there, and names each match in which it has a seat."""
    entry = tournament.EnterTournamentRequest(club_id=club_id)
    await server.call("EnterTournament", entry, tournament.EnterTournamentResponse)
    watch, matches = tournament.WatchTournamentRequest(club_id=club_id), {}
    async for reply in server.stream("WatchTournament", watch, tournament.WatchTournamentResponse):
        part, stage = reply.view.part, reply.view.tournament.stage
        if part.match_id and part.match_id not in matches:
            matches[part.match_id] = asyncio.create_task(play(server, part.match_id))
        if stage == tournament.STAGE_PODIUM:
            await asyncio.gather(*matches.values())
            return part.entrant
        if stage == tournament.STAGE_CLOSED or part.removed:
            break
    raise Refused("it is no longer in a tournament")


async def main(site: str, token: str, club_code: str) -> None:
    timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=10)
    async with aiohttp.ClientSession(timeout=timeout, raise_for_status=True) as http:
        server = Server(http, site, token)
        if club_code:
            own = await play_tournament(server, await join_club(http, site, token, club_code))
            print(f"Came in place {own.rank}, with {own.points} points.")
            return
        # Scripts are welcome, but the leaderboard is for people.
        wanted = game.StartMatchRequest(mode=table.MODE_DAILY, unranked=True)
        started = await server.call("StartMatch", wanted, game.StartMatchResponse)
        print(f"Playing match {started.match_id}, unranked.", flush=True)
        end = await play(server, started.match_id)
    won = end.HasField("winner") and end.winner == end.viewer
    print(f"{'Won' if won else 'Lost'} with {end.score.points} points.")


if __name__ == "__main__":
    address = (
        sys.argv[1] if len(sys.argv) > 1 else os.environ.get("SPOONS_URL", "http://127.0.0.1:8080")
    )
    try:
        own_token = os.environ.get("SPOONS_TOKEN") or secrets.token_urlsafe()
        asyncio.run(main(address, own_token, " ".join(sys.argv[2:])))
    except (Refused, aiohttp.ClientError, asyncio.IncompleteReadError) as error:
        # A client that means to last would watch again after UNAVAILABLE, or a broken connection.
        sys.exit(f"The bot has stopped: {error}")
