"""Lobbies live in the database alone, so any replica can answer for one, even after a restart."""

from collections.abc import Callable
from datetime import datetime
from itertools import compress

from spoons_common.codes import TABLE_CODE
from spoons_game.lobby.lobby import Lobby, NotInLobby
from spoons_game.results.messages import unpack_results
from spoons_game.rules.erasure import Deletions, begun_after, covers
from spoons_game.rules.setup import Ending, Game, Speed
from spoons_game.storage.lobbies import LobbyRow, LobbyRows, Update
from spoons_game.storage.starts import NewMatch


class LobbyStore:
    def __init__(self, rows: LobbyRows) -> None:
        self._rows = rows

    async def create(
        self,
        host: str,
        key: str | None,
        now: datetime,
        latest_deletion: datetime | None,
        prepare: Callable[[Lobby], None],
    ) -> Lobby:
        """Once for each host and key."""
        origin = {
            "created_by": host,
            "create_key": key,
            "created_at": now,
            "latest_deletion": latest_deletion,
        }
        while True:
            lobby = Lobby(TABLE_CODE.new(), host, {host: now})
            lobby.join(host, now, latest_deletion)
            prepare(lobby)
            if await self._rows.insert({"code": lobby.code, **origin, **_columns(lobby, now)}):
                return lobby
            if key and (row := await self._rows.created_with(host, key)):
                return _lobby(row, now)

    async def get(self, code: str, now: datetime) -> Lobby | None:
        row = await self._rows.get(code)
        return None if row is None else _lobby(row, now)

    async def change(
        self, code: str, now: datetime, change: Callable[[Lobby], NewMatch | None]
    ) -> Lobby:
        """One change at a time. A match that it starts is created in the same transaction."""
        lobby: Lobby | None = None

        def decide(row: LobbyRow) -> Update:
            nonlocal lobby
            lobby = _lobby(row, now)
            starts = change(lobby)
            return Update(_columns(lobby, now), starts)

        await self._rows.update(code, decide)
        if lobby is None:
            raise NotInLobby
        return lobby

    async def erase(self, deletions: Deletions, now: datetime) -> None:
        def decide(row: LobbyRow) -> Update:
            lobby = _lobby(row, now)
            lobby.erase(deletions, now)
            columns = _columns(lobby, row.saved_at)
            if covers(deletions, row.created_by, begun_after(row.latest_deletion, row.created_at)):
                columns |= {"created_by": "", "create_key": None}
            return Update(columns)

        for code in await self._rows.naming_any(deletions):
            await self._rows.update(code, decide)


def _columns(lobby: Lobby, now: datetime) -> dict[str, object]:
    return {
        "host": lobby.host,
        "people": list(lobby.seen_at),
        "seen_at": list(lobby.seen_at.values()),
        "removed": lobby.removed,
        "bots": lobby.bots,
        "speed": lobby.speed.value,
        "lives": lobby.lives,
        "match_id": lobby.match_id,
        "earlier_wins": lobby.earlier_wins,
        "sitting_out": sorted(lobby.sitting_out),
        "joined_after": {
            one: at.isoformat() for one, at in lobby.joined_after.items() if one in lobby.seen_at
        },
        "game": lobby.game.value,
        "ending": lobby.ending and lobby.ending.value,
        "faces": list(map(lobby.faces.get, lobby.seen_at)),
        "club": lobby.club,
        "organisers": [one in lobby.organisers for one in lobby.seen_at],
        "match_to_end": lobby.match_to_end,
        "saved_at": now,
    }


def _lobby(row: LobbyRow, now: datetime) -> Lobby:
    dealt_in = tuple(filter(None, row.players or ()))
    winners = (result.player_id for result in unpack_results(row.results or b"") if result.won)
    lobby = Lobby(
        row.code,
        row.host,
        dict(zip(row.people, row.seen_at, strict=True)),
        row.removed,
        max(0, row.bots),  # Rows of over eight people may have a negative number.
        Speed(row.speed),
        row.lives,
        row.match_id,
        row.in_play,
        dealt_in,
        next((one for one in winners if one in dealt_in), None),
        row.earlier_wins or {},
        set(row.sitting_out or ()),
        begun_after(row.latest_deletion, row.created_at),
        {one: datetime.fromisoformat(at) for one, at in (row.joined_after or {}).items()},
        Game(row.game or Game.SPOONS),
        row.ending and Ending(row.ending),
        dict(zip(row.people, row.faces or (), strict=False)),
        row.club,
        set(compress(row.people, row.organisers or ())),
        row.match_to_end,
    )
    lobby.let_time_pass(now)
    return lobby
