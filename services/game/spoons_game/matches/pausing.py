"""Whether match time is running. It stands still in a pause, and in the countdown to play."""

import math
from collections.abc import Callable
from enum import Enum, auto

from spoons_game.matches.clock import Clock, Timer
from spoons_game.matches.timeline import Timeline
from spoons_game.rules.table import Millis

# Time to read four cards.
DEALING: Millis = 1200
# Time to get the fingers back in place.
RESUMING: Millis = 3000
# After a pause the first pass waits this long, or pausing to think would win nearly every match.
FIRST_PASS_DELAY: Millis = 1000


class PauseReason(Enum):
    REQUESTED = auto()
    HIDDEN = auto()
    IDLE = auto()
    CONNECTION = auto()  # The only one that ends without a press.


class Pausing:
    """It starts paused, for want of a connection. `changed` hears of each change of state."""

    def __init__(
        self, clock: Clock, timeline: Timeline, changed: Callable[[], None], *, unplayed: bool
    ) -> None:
        self.reason: PauseReason | None = PauseReason.CONNECTION
        self.resuming = False
        self.no_pass_before: Millis = 0
        self._clock = clock
        self._timeline = timeline
        self._changed: Callable[[], None] | None = changed
        self._unplayed = unplayed
        self._in_scramble = False
        self._after_scramble: PauseReason | None = None
        self._countdown: Timer | None = None
        self._countdown_ends = 0.0

    @property
    def running(self) -> bool:
        return self.reason is None and self._countdown is None

    @property
    def countdown_ms(self) -> int:
        if self._countdown is None:
            return 0
        return max(1, math.ceil(1000 * (self._countdown_ends - self._clock.time())))

    def pause(self, reason: PauseReason) -> None:
        if self._in_scramble:
            self._after_scramble = _stronger(self._after_scramble, reason)
        elif (stronger := _stronger(self.reason, reason)) is not self.reason:
            self.reason = stronger
            self._unplayed = False
            self._stand_still()
            self._announce()

    def resume(self) -> None:
        self._after_scramble = None
        if self.reason is not None:
            self.reason = None
            self._count_down(resuming=not self._unplayed)

    def connection_is_back(self) -> None:
        if PauseReason.CONNECTION in (self.reason, self._after_scramble):
            self.resume()

    def deal_started(self) -> None:
        self._count_down(resuming=False)

    def scramble_started(self) -> None:
        self._in_scramble = True

    def deal_ended(self) -> None:
        """Takes up a pause that waited for the scramble. The caller announces the new state."""
        self._in_scramble = False
        self.reason, self._after_scramble = self._after_scramble, None
        if self.reason is not None:
            self._stand_still()

    def close(self) -> None:
        self.reason = self.reason or PauseReason.CONNECTION
        self._stand_still()
        self._changed = None

    def _count_down(self, *, resuming: bool) -> None:
        self._stand_still()
        self._unplayed = False
        self.resuming = resuming
        if resuming:
            self.no_pass_before = self._timeline.now() + FIRST_PASS_DELAY
        seconds = self._timeline.real_seconds(RESUMING if resuming else DEALING)
        self._countdown_ends = self._clock.time() + seconds
        self._countdown = self._clock.call_at(self._countdown_ends, self._run)
        self._announce()

    def _run(self) -> None:
        self._countdown = None
        self.resuming = False
        self._timeline.run()
        self._announce()

    def _stand_still(self) -> None:
        self._timeline.freeze()
        self.resuming = False
        if self._countdown is not None:
            self._countdown.cancel()
            self._countdown = None

    def _announce(self) -> None:
        if self._changed:
            self._changed()


def _stronger(standing: PauseReason | None, new: PauseReason) -> PauseReason:
    """A pause that waits for a press is never turned into one that does not."""
    return new if standing is None or standing is PauseReason.CONNECTION else standing
