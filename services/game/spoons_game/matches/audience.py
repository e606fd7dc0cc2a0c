"""Who is watching a match, and what each of them is told."""

from collections.abc import Callable, Sequence

from spoons_game.matches.clock import Clock
from spoons_game.matches.connection import Connection
from spoons_game.matches.news import Barred, Farewell, News, Snapshot, TableEvent, Viewer
from spoons_game.matches.timeline import Timeline
from spoons_game.rules.events import CardPassed, Event, GrabBarred, SpoonTaken
from spoons_game.rules.match import Match
from spoons_game.rules.table import Seat
from spoons_game.rules.view import SeatView

_OWN_MOVES = (CardPassed, SpoonTaken)


class Audience:
    """A seat has one viewer at most."""

    def __init__(self, match: Match, clock: Clock, timeline: Timeline) -> None:
        self._match = match
        self._clock = clock
        self._timeline = timeline
        self._connections: dict[Seat, Connection] = {}

    def __contains__(self, seat: Seat) -> bool:
        return seat in self._connections

    def __len__(self) -> int:
        return len(self._connections)

    def round_trip_ms(self, seat: Seat) -> int:
        """0 until one has been measured."""
        connection = self._connections.get(seat)
        return (connection and connection.round_trip_ms) or 0

    def join(
        self, seat: Seat, viewer: Viewer, opening: Snapshot, on_silence: Callable[[], object]
    ) -> None:
        """The seat must be free."""
        self._connections[seat] = connection = Connection(viewer, self._clock, on_silence)
        viewer.send([opening])
        connection.beat()  # At once, so that the round trip is known before play begins.

    def has(self, seat: Seat, viewer: Viewer) -> bool:
        return seat in self._connections and self._connections[seat].viewer is viewer

    def hear(self, seat: Seat, heartbeat: int, age_ms: int) -> None:
        self._connections[seat].hear(heartbeat, age_ms)

    def tell(self, seat: Seat, news: News) -> None:
        if seat in self._connections:
            self._connections[seat].viewer.send([news])

    def tell_each(self, news_for: Callable[[Seat], News]) -> None:
        for seat in self._connections:
            self.tell(seat, news_for(seat))

    def show(self, events: Sequence[Event]) -> None:
        """Pass on the moves within a deal, each as far as the viewer's seat may see it."""
        for seat, connection in self._connections.items():
            view = SeatView(self._match, seat)
            news: list[News] = []
            for event in map(view.sees, events):
                if isinstance(event, GrabBarred):
                    barred_ms = self._timeline.real_ms_until(event.until)
                    news.append(Barred(barred_ms, event.early_reach))
                elif isinstance(event, TableEvent):
                    news.append(event)
            first = events[0]
            if isinstance(first, _OWN_MOVES) and first.seat == seat:
                connection.beat(after=news)
            elif news:
                connection.viewer.send(news)
            if isinstance(first, SpoonTaken):
                connection.nudge()

    def dismiss(self, seat: Seat, farewell: Farewell) -> None:
        if connection := self._connections.pop(seat, None):
            connection.close(farewell)

    def dismiss_all(self, farewell: Farewell) -> None:
        for seat in list(self._connections):
            self.dismiss(seat, farewell)
