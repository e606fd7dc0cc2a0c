"""What people do at a table for friends, before and between its matches."""

import uuid
from collections.abc import Callable
from datetime import timedelta

import structlog

from spoons_common.background import Background
from spoons_common.days import Calendar
from spoons_game.matches.allowance import Allowance
from spoons_game.rules.party import NotAtTable, Party
from spoons_game.storage.new_matches import NewMatch
from spoons_game.storage.parties import Parties

_log = structlog.get_logger()

WRONG_CODES_PER_MINUTE = 30
# A page asks each second, and only one asking in so many is written down.
_FRESH = timedelta(seconds=8)


class NoSuchTable(Exception):
    pass


class Gatherings:
    def __init__(
        self, store: Parties, wrong_codes: Allowance, calendar: Calendar, background: Background
    ) -> None:
        self._store = store
        self._wrong_codes = wrong_codes
        self._calendar = calendar
        self._background = background

    async def create(self, player_id: str, key: str | None) -> Party:
        return await self._background.shielded(self._store.create(player_id, key, self._calendar()))

    async def join(self, code: str, player_id: str, address: object) -> Party:
        """The only call that tells a stranger whether a code exists, so guesses are limited."""
        now = self._calendar()
        party = await self._get(code)
        if party is None:
            self._wrong_codes.spend(address)
            raise NoSuchTable("no table has that code")
        if player_id not in party.seen_at:
            self._wrong_codes.require(address)
        return await self._change(code, lambda party: party.join(player_id, now))

    async def look(self, code: str, player_id: str) -> Party:
        now = self._calendar()
        party = await self._get(code)
        if party is None:
            raise NotAtTable
        if player_id in party.seen_at and now - party.seen_at[player_id] >= _FRESH:
            return await self.act(code, player_id, lambda _: None)
        party.see(player_id, now)
        return party

    async def leave(self, code: str, player_id: str) -> None:
        """Leaving a table that one is not at does nothing, so a repeat is harmless."""
        party = await self._get(code)
        if party and player_id in party.seen_at:
            await self._change(code, lambda party: party.leave(player_id, self._calendar()))

    async def start(self, code: str, player_id: str, after: str | None) -> Party:
        match_id = str(uuid.uuid4())

        def deal_in(party: Party) -> NewMatch | None:
            if (table := party.start(player_id, after, match_id)) is None:
                return None
            people, now = tuple(party.seen_at), self._calendar()
            return NewMatch(player_id, None, table, now, id=match_id, party=code, people=people)

        party = await self.act(code, player_id, deal_in)
        if party.match_id == match_id:
            _log.info("match started", match_id=match_id, people=len(party.seen_at))
        return party

    async def act(
        self, code: str, player_id: str, action: Callable[[Party], NewMatch | None]
    ) -> Party:
        """For someone who is at the table."""

        def as_one_of_the_people(party: Party) -> NewMatch | None:
            party.see(player_id, self._calendar())
            return action(party)

        return await self._change(code, as_one_of_the_people)

    async def _get(self, code: str) -> Party | None:
        return await self._background.shielded(self._store.get(code, self._calendar()))

    async def _change(self, code: str, change: Callable[[Party], NewMatch | None]) -> Party:
        return await self._background.shielded(self._store.change(code, self._calendar(), change))
