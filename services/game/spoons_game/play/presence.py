"""Who is at a match, and the one way by which anything is sent to them.

A person is present while their stream is open, or has only just been cut, and their client keeps
speaking. Heartbeats go out on the stream, and their echoes show both lag and silence.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from spoons_game.play import notices
from spoons_game.play.match_time import MatchTime
from spoons_game.play.notices import CloseReason, ServerEvent, Snapshot, Viewer
from spoons_game.play.timers import Timer, Timers
from spoons_game.rules.events import CardPassed, Event, GrabBarred, SpoonTaken
from spoons_game.rules.setup import Seat
from spoons_game.rules.view import SeatView

# The longest between two. One also goes with each of the seat's own moves, which the next move
# echoes, so a player who is passing cards seldom has to make a call just to acknowledge.
HEARTBEAT_SECONDS = 1.5
SILENCE_SECONDS = 3.0
# Time for a page to notice a cut and open a new TLS connection, at a round trip of 300 ms.
GRACE_SECONDS = 1.2
_NUDGE_SECONDS = 0.02
_RECENT = 8  # Heartbeats whose echoes still count, and round trips that are remembered.
_OWN_MOVES = (CardPassed, SpoonTaken)


@dataclass(slots=True)
class Connection:
    view: SeatView
    viewer: Viewer | None  # None once its stream has been cut.
    grace_id: int  # The client's name for the stream, if it asked for grace.
    unsent: list[ServerEvent] | None = None  # An empty list is still a message.
    needs_snapshot: bool = True
    heartbeats: int = 0
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=_RECENT))

    def tell(self, *events: ServerEvent) -> None:
        self.unsent = [*(self.unsent or ()), *events]


class Presence:
    def __init__(self, timers: Timers) -> None:
        self.connections: dict[Seat, Connection] = {}  # A seat has one at most.
        self._timers = timers
        self._dismissed: list[tuple[Viewer, CloseReason]] = []
        # A seat's outlast its streams, so that a new stream does not seem to have no lag.
        self._round_trips: dict[Seat, deque[int]] = defaultdict(lambda: deque(maxlen=_RECENT))

    @property
    def seats(self) -> set[Seat]:
        """Of those who are present, onlookers too."""
        return set(filter(self.is_present, self.connections))

    def is_present(self, seat: Seat) -> bool:
        return self._timers.is_running(Timer.SILENCE, seat)

    def is_held_by(self, seat: Seat, grace_id: int) -> bool:
        return seat in self.connections and self.connections[seat].grace_id == grace_id != 0

    def round_trip_ms(self, seat: Seat) -> int:
        """The lowest recent one, or 0. The others are the link's own plus some queueing."""
        return min(self._round_trips[seat], default=0)

    def join(self, view: SeatView, viewer: Viewer, grace_id: int) -> None:
        """The seat must be free. A heartbeat follows at once, to learn the lag before play."""
        self.connections[view.seat] = Connection(view, viewer, grace_id)
        self._timers.start(Timer.SILENCE, SILENCE_SECONDS, view.seat)
        self._timers.start(Timer.HEARTBEAT, 0, view.seat)

    def hear(self, seat: Seat, heartbeat: int, age_ms: int) -> None:
        """The client has spoken, `age_ms` after that heartbeat reached it."""
        connection = self.connections[seat]
        self._timers.start(Timer.SILENCE, SILENCE_SECONDS, seat)
        beats_ago = connection.heartbeats - heartbeat
        if 0 <= beats_ago < len(connection.sent_at):
            since_sent_ms = round(1000 * (self._timers.now() - connection.sent_at[-1 - beats_ago]))
            self._round_trips[seat].append(max(0, since_sent_ms - age_ms))

    def begin_grace(self, seat: Seat) -> None:
        """Nothing is kept for the next stream, which opens with a snapshot."""
        self.connections[seat].viewer = None
        self._timers.start(Timer.GRACE, GRACE_SECONDS, seat)

    def dismiss(self, seat: Seat, reason: CloseReason) -> None:
        for timer in (Timer.SILENCE, Timer.GRACE, Timer.HEARTBEAT, Timer.NUDGE):
            self._timers.stop(timer, seat)
        if (connection := self.connections.pop(seat, None)) and connection.viewer:
            self._dismissed.append((connection.viewer, reason))

    def beat(self, seat: Seat) -> None:
        connection = self.connections[seat]
        connection.heartbeats += 1
        connection.sent_at.append(self._timers.now())
        round_trip_ms = min(self._round_trips[seat], default=None)
        connection.tell(notices.Heartbeat(connection.heartbeats, round_trip_ms))
        self._timers.start(Timer.HEARTBEAT, HEARTBEAT_SECONDS, seat)

    def tell_all(self, event: ServerEvent) -> None:
        for connection in self.connections.values():
            connection.tell(event)

    def refresh(self, only: Seat | None = None) -> None:
        """The step will end with a snapshot, however many times it asks for one."""
        for seat, connection in self.connections.items():
            connection.needs_snapshot |= only in (None, seat)

    def show(self, events: Sequence[Event], time: MatchTime) -> None:
        """Pass on what one move led to, as far as each seat may see it."""
        first = events[0] if events else None
        for seat, connection in self.connections.items():
            seen: list[ServerEvent] = []
            for event in map(connection.view.sees, events):
                if isinstance(event, notices.MoveEvent):
                    seen.append(event)
                elif isinstance(event, GrabBarred):
                    seen.append(notices.Barred(time.real_ms_until(event.until), event.early_reach))
            if seen:
                connection.tell(*seen)
            if isinstance(first, _OWN_MOVES) and first.seat == seat:
                self.beat(seat)
            if isinstance(first, SpoonTaken):
                # Follow urgent news with an empty message: WebKit may hold a chunk until the next.
                self._timers.start(Timer.NUDGE, _NUDGE_SECONDS, seat)

    def flush(self, snapshot_of: Callable[[Seat], Snapshot]) -> None:
        """For the end of each step. Each stream gets one message at most."""
        while self._dismissed:
            viewer, reason = self._dismissed.pop()
            viewer.close(reason)
        for seat, connection in self.connections.items():
            if connection.needs_snapshot:
                connection.tell(snapshot_of(seat))
            if connection.viewer and connection.unsent is not None:
                connection.viewer.send(connection.unsent)
            connection.unsent, connection.needs_snapshot = None, False
