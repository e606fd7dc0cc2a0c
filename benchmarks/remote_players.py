"""Modelled friends, who reach a real party match over links with a delay, on a fake clock.

Each knows only the news that has reached it, as a page does, so the match must find its lag out
from heartbeats.
"""

from collections.abc import Callable, Sequence
from functools import partial

from benchmarks.fake_clock import FakeClock
from benchmarks.players import REGULAR, STALL_SECONDS, Stalled
from spoons_game.bots.collector import Collector
from spoons_game.matches.news import Farewell, Heartbeat, News, Snapshot
from spoons_game.matches.party_match import PartyMatch
from spoons_game.rules.cards import Card, has_four_of_a_kind
from spoons_game.rules.chance import Chance
from spoons_game.rules.events import CardPassed, CardPickedUp, SpoonTaken
from spoons_game.rules.layout import HAND_SIZE
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Pass, Reach
from spoons_game.rules.table import Holder, Millis, Seat, Table
from spoons_game.rules.view import Phase


class _Uneven(PartyMatch):
    """For comparison: bots are held back, but people's moves count as they arrive."""

    def _delay_of(self, move: Pass | Reach) -> Millis:
        return 0


def share_lost(
    round_trips: tuple[int, int], bots: int, matches: int, *, evened: bool
) -> tuple[float, int]:
    """Of the deals that either player lost while both were in: the second's share, and how many."""
    table = Table((Holder.PERSON,) * 2 + (Holder.BOT,) * bots)
    losses = []
    for number in range(matches):
        # They change seats each time, since the first deals first.
        second = number % 2
        by_seat = round_trips if second else round_trips[::-1]
        match = Match(table, f"friends/{bots}/{number}".encode())
        _play(match, PartyMatch if evened else _Uneven, by_seat)
        both_in = (deal for deal in match.results if {0, 1} <= deal.hands.keys())
        losses += [deal.loser == second for deal in both_in if deal.loser < 2]
    return sum(losses) / len(losses), len(losses)


def _play(match: Match, kind: type[PartyMatch], round_trips: Sequence[int]) -> None:
    clock = FakeClock()
    live = kind(match, clock, 1, lambda: None)
    for seat, round_trip in enumerate(round_trips):
        live.watch(seat, _Friend(live, clock, seat, round_trip))
    if not clock.advance_until(lambda: not all(match.lives[:2]), at_most=10 * STALL_SECONDS):
        raise Stalled(f"seed {match.record.seed.hex()}")


class _Friend:
    def __init__(self, live: PartyMatch, clock: FakeClock, seat: Seat, round_trip: int) -> None:
        self._live = live
        self._clock = clock
        self._seat = seat
        self._one_way = round_trip / 2000
        self._chance = Chance(live.match.record.seed, f"friend/{seat}")
        self._collector = Collector()
        self._hand: list[Card] = []
        self._deal = self._pickup = 0
        self._saw_a_spoon_go = False

    def send(self, news: Sequence[News]) -> None:
        self._after(self._one_way, partial(self._receive, news))

    def close(self, farewell: Farewell) -> None:
        pass

    def _receive(self, news: Sequence[News]) -> None:
        for item in news:
            match item:
                case Heartbeat():
                    self._after(self._one_way, partial(self._live.hear, self._seat, item.number))
                case Snapshot():
                    self._on_snapshot(item)
                case CardPassed() if item.card:
                    self._hand.remove(item.card)
                case CardPickedUp() if item.card:
                    self._hand.append(item.card)
                    self._pickup = item.number
                    self._on_new_cards()
                case SpoonTaken() if not self._saw_a_spoon_go:
                    self._saw_a_spoon_go = True
                    self._reach_after(REGULAR.pace.reaction_time(self._chance))

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        self._hand, self._pickup = list(snapshot.hand), snapshot.pickup
        self._deal, self._saw_a_spoon_go = snapshot.in_sight.deal, False
        self._collector = Collector()
        waiting = snapshot.pause or snapshot.countdown_ms
        if snapshot.in_sight.phase is Phase.PASSING and not waiting:
            self._on_new_cards()

    def _on_new_cards(self) -> None:
        thinks = REGULAR.pace.pass_time(self._chance)
        if has_four_of_a_kind(self._hand):
            self._reach_after(thinks)
        elif len(self._hand) > HAND_SIZE:
            card = self._collector.choose(self._hand)
            passing = partial(self._live.pass_card, self._seat, self._deal, card, self._pickup)
            self._after(thinks / 1000 + self._one_way, passing)

    def _reach_after(self, thinks: Millis) -> None:
        self._after(thinks / 1000 + self._one_way, partial(self._live.grab, self._seat, self._deal))

    def _after(self, seconds: float, action: Callable[[], object]) -> None:
        self._clock.call_at(self._clock.time() + seconds, action)
