"""One viewer's link to a seat: heartbeats go out, and their echoes show lag and silence."""

from collections import deque
from collections.abc import Callable, Sequence

from spoons_game.matches.clock import Clock, Watchdog
from spoons_game.matches.news import Farewell, Heartbeat, News, Viewer

# The longest between two. One also goes with each of the seat's own moves, which the next move
# echoes, so a player who is passing cards seldom has to make a call just to acknowledge.
HEARTBEAT_SECONDS = 1.5
SILENCE_SECONDS = 3.0
_NUDGE_SECONDS = 0.02
_RECENT = 8  # Heartbeats whose echoes still count, and round trips that are remembered.


class Connection:
    __slots__ = (
        "_clock",
        "_heartbeats",
        "_nudge",
        "_pulse",
        "_round_trips",
        "_sent_at",
        "_silence",
        "viewer",
    )

    def __init__(self, viewer: Viewer, clock: Clock, on_silence: Callable[[], object]) -> None:
        self.viewer = viewer
        self._clock = clock
        self._heartbeats = 0
        self._sent_at: deque[float] = deque(maxlen=_RECENT)
        self._round_trips: deque[int] = deque(maxlen=_RECENT)
        self._pulse = Watchdog(clock, HEARTBEAT_SECONDS, self.beat)
        self._silence = Watchdog(clock, SILENCE_SECONDS, on_silence)
        self._nudge = Watchdog(clock, _NUDGE_SECONDS, lambda: viewer.send([]))
        self._silence.feed()

    @property
    def round_trip_ms(self) -> int | None:
        """The lowest recent one: the others are the link's own plus some queueing."""
        return min(self._round_trips, default=None)

    def nudge(self) -> None:
        """Follow urgent news with an empty message: WebKit may hold a chunk until the next."""
        self._nudge.feed()

    def hear(self, heartbeat: int, age_ms: int) -> None:
        """The client has spoken, `age_ms` after that heartbeat reached it."""
        self._silence.feed()
        beats_ago = self._heartbeats - heartbeat
        if 0 <= beats_ago < len(self._sent_at):
            since_sent_ms = round(1000 * (self._clock.time() - self._sent_at[-1 - beats_ago]))
            self._round_trips.append(max(0, since_sent_ms - age_ms))

    def close(self, farewell: Farewell) -> None:
        self._pulse.close()
        self._silence.close()
        self._nudge.close()
        self.viewer.close(farewell)

    def beat(self, after: Sequence[News] = ()) -> None:
        self._heartbeats += 1
        self._sent_at.append(self._clock.time())
        self._pulse.feed()
        self.viewer.send([*after, Heartbeat(self._heartbeats, self.round_trip_ms)])
