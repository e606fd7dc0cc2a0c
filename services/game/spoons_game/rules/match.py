"""A match: deals follow one another until its ending comes, or no person is left in it.

Invariant: replaying the record gives this same match, but for how long a seat is barred once it has
made more fruitless reaches than are recorded.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Self, assert_never

from spoons_game.rules.chance import Chance
from spoons_game.rules.conduct import Conduct, Observer
from spoons_game.rules.deal.deal import Deal, DealResult
from spoons_game.rules.deal.layout import lay_out
from spoons_game.rules.endings import winner_of
from spoons_game.rules.events import DealStarted, Event, GrabBarred, MatchEnded
from spoons_game.rules.moves import (
    Abandon,
    Bell,
    IllegalMove,
    Move,
    NextDeal,
    Pass,
    Reach,
    ShareOut,
)
from spoons_game.rules.record import BadRecord, Record
from spoons_game.rules.setup import SOUTH, Ending, Holder, Millis, Seat, Setup

# For each seat in each deal. Later ones still bar the seat, but add nothing to the record.
FRUITLESS_REACHES_RECORDED = 20
# Both are several times what people who are trying to collect ever take.
MAX_PASSES_IN_A_DEAL = 3000
MAX_PASSES_IN_A_MATCH = 30_000


class Match:
    def __init__(self, setup: Setup, seed: bytes) -> None:
        self.setup = setup
        self.record = Record(setup, seed)
        self.lives = [setup.lives for _ in setup.seats]
        self.results: list[DealResult] = []
        self.conduct: list[dict[Seat, Conduct]] = []  # Of the people, in step with the results.
        self.over = False
        self.winner: Seat | None = None
        self.bell_has_rung = False
        self.deal = self._deal(at=0)
        self._passes = self._passes_before_deal = 0
        self._fruitless_reaches: Counter[Seat] = Counter()

    @classmethod
    def replay(cls, record: Record) -> Self:
        replayed = cls(record.setup, record.seed)
        for _ in replayed.follow(record):
            pass
        return replayed

    def follow(self, record: Record) -> Iterator[tuple[int, list[Event], Millis]]:
        """Makes the record's moves one at a time, and gives each one's number, events and time."""
        for number, (move, at) in enumerate(record.moves(), start=1):
            try:
                events = self._apply(move, at, record_all=True)
            except IllegalMove as error:
                raise BadRecord(f"move {number} is not possible: {error}") from None
            yield number, events, at

    @property
    def seats_in(self) -> list[Seat]:
        return [seat for seat, lives in enumerate(self.lives) if lives]

    @property
    def has_run_too_long(self) -> bool:
        """If so it is to be abandoned, which is what bounds the record."""
        in_deal = self._passes - self._passes_before_deal
        return in_deal >= MAX_PASSES_IN_A_DEAL or self._passes >= MAX_PASSES_IN_A_MATCH

    def apply(self, move: Move, at: Millis) -> list[Event]:
        return self._apply(move, at, record_all=False)

    def _apply(self, move: Move, at: Millis, *, record_all: bool) -> list[Event]:
        if self.over:
            raise IllegalMove("the match is over")
        if at < self.record.last_move_at:
            raise IllegalMove("match time cannot run backward")
        events = self._play(move, at)
        if isinstance(move, Pass):
            self._passes += 1
        elif isinstance(move, Reach) and isinstance(events[0], GrabBarred):
            self._fruitless_reaches[move.seat] += 1
            if self._fruitless_reaches[move.seat] > FRUITLESS_REACHES_RECORDED and not record_all:
                return events
        self.record.append(move, at)
        self._observer.see(events, at)
        if self.deal.result and len(self.results) < self.deal.number:
            events += self._settle(self.deal.result, at)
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
                self.deal = self._deal(at)
                self._passes_before_deal = self._passes
                self._fruitless_reaches.clear()
                return [DealStarted(self.deal.number)]
            case Abandon():
                return self._end()
            case Bell():
                if self.setup.ending is not Ending.BELL or self.bell_has_rung:
                    raise IllegalMove("there is no bell to ring")
                self.bell_has_rung = True
                return [] if self.deal.in_scramble else self._end()
            case _:
                assert_never(move)

    def _deal(self, at: Millis) -> Deal:
        number = len(self.results) + 1
        layout = lay_out(self.record.seed, number, self.setup, self.seats_in)
        deal = Deal(self.record.seed, number, layout, self._dealer(number), at)
        self._observer = Observer(deal, self.setup.seats_of(Holder.PERSON), at)
        return deal

    def _dealer(self, number: int) -> Seat:
        """A dealer sees every card first, which would be unfair where points decide the match."""
        if self.setup.is_classic:
            return self.results[-1].grabs[0].seat if self.results else SOUTH
        seats_in = self.seats_in
        return seats_in[Chance(self.record.seed, f"dealer/{number}").below(len(seats_in))]

    def _settle(self, result: DealResult, at: Millis) -> list[Event]:
        self.results.append(result)
        self.conduct.append(self._observer.conclude(at))
        if self.setup.ending is not Ending.BELL:
            self.lives[result.loser] -= 1
        self.winner = winner_of(self.setup.ending, self.lives, self.results)
        a_person_is_in = any(self.lives[seat] for seat in self.setup.seats_of(Holder.PERSON))
        goes_on = a_person_is_in and self.winner is None and not self.bell_has_rung
        return [] if goes_on else self._end()

    def _end(self) -> list[Event]:
        self.over = True
        return [MatchEnded(self.winner)]
