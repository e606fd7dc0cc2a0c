"""Keeps this replica's matches in line with their lobbies, which any replica may change."""

from spoons_game.hosting.registry import MatchRegistry
from spoons_game.play.commands import EndUnfinished
from spoons_game.storage.lobbies import LobbyRows

ROUND_SECONDS = 1.0


async def reconcile(rows: LobbyRows, registry: MatchRegistry) -> None:
    """One query for them all. A match that is in a scramble is left for the next round."""
    in_play = [
        (hosted.header.lobby, hosted)
        for hosted in registry.matches.values()
        if hosted.header.lobby and not (hosted.header.round or hosted.live.standing.is_over)
    ]
    orders = await rows.orders([code for code, _ in in_play]) if in_play else {}
    for code, hosted in in_play:
        if code in orders and hosted is registry.matches.get(hosted.header.id):
            if orders[code].match_to_end == hosted.header.id:
                hosted.live.handle(EndUnfinished())
            hosted.send_away(orders[code].removed)
