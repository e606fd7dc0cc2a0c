"""A match: deals follow one another until one seat is left, or no person is.

Invariant: the record holds every move that was applied, and replaying it gives this same match.
"""

from collections.abc import Iterator
from typing import Self, assert_never

from spoons_game.rules.deal import Deal, DealResult
from spoons_game.rules.events import DealStarted, Event, MatchEnded
from spoons_game.rules.layout import lay_out
from spoons_game.rules.moves import Abandon, IllegalMove, Move, NextDeal, Pass, Reach, ShareOut
from spoons_game.rules.record import BadRecord, Record
from spoons_game.rules.table import SOUTH, Holder, Millis, Seat, Table


class Match:
    def __init__(self, table: Table, seed: bytes) -> None:
        self.table = table
        self.record = Record(table, seed)
        self.lives = [table.lives for _ in table.seats]
        self.results: list[DealResult] = []
        self.over = False
        self.deal = self._deal(dealer=SOUTH, at=0)

    @classmethod
    def replay(cls, record: Record) -> Self:
        replayed = cls(record.table, record.seed)
        for _ in replayed.follow(record):
            pass
        return replayed

    def follow(self, record: Record) -> Iterator[tuple[int, list[Event], Millis]]:
        """Makes the record's moves one at a time, and gives each one's number, events and time."""
        for number, (move, at) in enumerate(record.moves(), start=1):
            try:
                events = self.apply(move, at)
            except IllegalMove as error:
                raise BadRecord(f"move {number} is not possible: {error}") from None
            yield number, events, at

    @property
    def seats_in(self) -> list[Seat]:
        return [seat for seat, lives in enumerate(self.lives) if lives]

    @property
    def winner(self) -> Seat | None:
        seats_in = self.seats_in
        return seats_in[0] if len(seats_in) == 1 else None

    def apply(self, move: Move, at: Millis) -> list[Event]:
        if self.over:
            raise IllegalMove("the match is over")
        if at < self.record.last_move_at:
            raise IllegalMove("match time cannot run backward")
        events = self._play(move, at)
        self.record.append(move, at)
        if self.deal.result and len(self.results) < self.deal.number:
            events += self._settle(self.deal.result)
        return events

    def _play(self, move: Move, at: Millis) -> list[Event]:
        match move:
            case Pass():
                return self.deal.pass_card(move.seat, move.card)
            case Reach():
                return self.deal.reach(move.seat, at)
            case ShareOut():
                return self.deal.share_out(at)
            case NextDeal():
                if self.deal.result is None:
                    raise IllegalMove("the deal is not over")
                self.deal = self._deal(dealer=self.deal.result.grabs[0].seat, at=at)
                return [DealStarted(self.deal.number)]
            case Abandon():
                return self._end()
            case _:
                assert_never(move)

    def _deal(self, dealer: Seat, at: Millis) -> Deal:
        number = len(self.results) + 1
        layout = lay_out(self.record.seed, number, self.table.seats, self.seats_in)
        return Deal(self.record.seed, number, layout, dealer, at)

    def _settle(self, result: DealResult) -> list[Event]:
        self.results.append(result)
        self.lives[result.loser] -= 1
        a_person_is_in = any(self.lives[seat] for seat in self.table.seats_of(Holder.PERSON))
        return [] if a_person_is_in and self.winner is None else self._end()

    def _end(self) -> list[Event]:
        self.over = True
        return [MatchEnded(self.winner)]
