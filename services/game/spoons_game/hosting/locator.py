"""Finds the replica that has a match. If none has, or its owner is dead, this one takes it."""

import asyncio
from typing import TypeAlias

from spoons_common.background import Background
from spoons_common.postgres.database import DatabaseUnavailable
from spoons_game.hosting.hosted_match import HostedMatch
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.replicas.peer import Peer, PeerUnreachable
from spoons_game.replicas.peers import Peers
from spoons_game.storage.checkpoints import Ownership, SavedMatches

Place: TypeAlias = HostedMatch | Peer

# How long a match that is in some replica's memory waits on a database that hangs.
_PATIENCE_SECONDS = 1.0
_CLAIM_TRIES = 3


class NoSuchMatch(Exception):
    """The match does not exist, or the player has no part in it. A stranger cannot tell which."""


class Locator:
    def __init__(
        self,
        replica_id: str,
        registry: MatchRegistry,
        peers: Peers,
        store: SavedMatches,
        background: Background,
    ) -> None:
        self._replica_id = replica_id
        self._registry = registry
        self._peers = peers
        self._store = store
        self._background = background

    def answering_peer(self, replica_id: str) -> Peer | None:
        """For the owner that a client last saw, with no I/O."""
        peer = self._peers.get(replica_id)
        return peer if peer and peer.is_answering else None

    async def locate(self, match_id: str, player_id: str, *, take_over: bool) -> Place:
        """By the database, which also exposes a copy here that a take-over has made stale.

        A mere command must not take over. If two live replicas could not reach each other, each
        would pull the match back to its last save with every command that came its way.
        """
        for _ in range(_CLAIM_TRIES):
            reading = self._background.shared(self._store.ownership(match_id, player_id))
            await asyncio.wait([reading], timeout=_PATIENCE_SECONDS)
            is_down = not reading.done() or isinstance(reading.exception(), DatabaseUnavailable)
            if is_down and (place := await self._ask_around(match_id)):
                return place
            ownership = await reading
            if ownership is None:
                raise NoSuchMatch
            if place := await self._follow(match_id, ownership, take_over):
                return place
        raise PeerUnreachable("other replicas keep claiming the match")

    async def _follow(self, match_id: str, ownership: Ownership, take_over: bool) -> Place | None:
        if hosted := self._registry.matches.get(match_id):
            if hosted.header.epoch >= ownership.epoch:
                return hosted
            hosted.give_up()
        if ownership.owner and ownership.address and ownership.owner != self._replica_id:
            peer = self._peers.at(ownership.owner, ownership.address)
            if peer.is_dead and not take_over:
                raise PeerUnreachable("the owner is dead")
            if not peer.is_dead and await peer.has_match(match_id):
                return peer
        return await self._registry.claim(match_id, ownership)

    async def _ask_around(self, match_id: str) -> Place | None:
        if hosted := self._registry.matches.get(match_id):
            return hosted
        peers = [peer for peer in self._peers if peer.is_answering]
        answers = await asyncio.gather(
            *(peer.has_match(match_id) for peer in peers), return_exceptions=True
        )
        return next((peer for peer, has in zip(peers, answers, strict=True) if has is True), None)
