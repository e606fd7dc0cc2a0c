"""The spoons in the middle: who may take one, and who has. In Pig, a touch of the nose is one.

Invariants: there is one spoon fewer than seats, and no seat has two.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from spoons_game.rules.chance import Chance
from spoons_game.rules.events import Event, GrabBarred, SpoonTaken
from spoons_game.rules.moves import IllegalMove
from spoons_game.rules.setup import Millis, Seat

# Longer than a bot takes to see a spoon go, so that reaching blindly loses the scramble.
EARLY_REACH_WAIT: Millis = 1500
# Long enough for a beginner who is looking, short enough not to bore those who are done.
SCRAMBLE_LIMIT: Millis = 3000


@dataclass(frozen=True, slots=True)
class Grab:
    seat: Seat
    reaction: Millis  # Since the first spoon went.
    four_of_a_kind: bool = False
    drawn: bool = False


class Spoons:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self.empty_handed = sorted(seats)
        self.grabs: list[Grab] = []
        self.first_gone_at: Millis | None = None
        self.barred_until = dict.fromkeys(self.empty_handed, 0)

    @property
    def left(self) -> int:
        return len(self.empty_handed) - 1

    def reach(self, seat: Seat, at: Millis, *, four_of_a_kind: bool) -> list[Event]:
        if self.first_gone_at is None and not four_of_a_kind:
            return [self._bar(seat, at, early_reach=True)]
        if at < self.barred_until[seat]:
            return [GrabBarred(seat, self.barred_until[seat], early_reach=False)]
        if self.first_gone_at is not None:
            return [self._give(Grab(seat, at - self.first_gone_at, four_of_a_kind))]
        self.first_gone_at = at
        events = [self._give(Grab(seat, 0, four_of_a_kind))]
        # Without this, a blind reach every 1.5 s would often land inside the scramble.
        for other in self.empty_handed:
            if at < self.barred_until[other]:
                events.append(self._bar(other, at, early_reach=False))
        return events

    def share_out(self, at: Millis, draw: Chance) -> list[Event]:
        if self.first_gone_at is None or at < self.first_gone_at + SCRAMBLE_LIMIT:
            raise IllegalMove("spoons are shared out only once the scramble has run its time")
        lucky = draw.shuffled(self.empty_handed)[:-1]
        return [self._give(Grab(seat, at - self.first_gone_at, drawn=True)) for seat in lucky]

    def _give(self, grab: Grab) -> Event:
        self.empty_handed.remove(grab.seat)
        self.grabs.append(grab)
        return SpoonTaken(grab.seat, first=len(self.grabs) == 1)

    def _bar(self, seat: Seat, at: Millis, *, early_reach: bool) -> Event:
        self.barred_until[seat] = at + EARLY_REACH_WAIT
        return GrabBarred(seat, self.barred_until[seat], early_reach)
