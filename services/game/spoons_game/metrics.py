"""What the game service reports at /metrics."""

import asyncio

from prometheus_client import CollectorRegistry, Gauge, Histogram

from spoons_common.request_times import SECONDS_BUCKETS, request_times
from spoons_game.matches.host import Host
from spoons_game.results.outbox import Outbox

_LATENESS_SAMPLE_SECONDS = 0.1


class Metrics:
    def __init__(self, registry: CollectorRegistry, host: Host, outbox: Outbox) -> None:
        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"spoons_game_{name}", meaning, registry=registry)

        self.request_times = request_times("game", registry)
        self.streams = gauge("streams", "Open Watch streams.")
        gauge("matches", "Matches in memory.").set_function(lambda: len(host.matches))
        gauge("matches_waiting_to_save", "Matches with a save not yet committed.").set_function(
            lambda: sum(hosted.is_waiting_to_save for hosted in host.matches.values())
        )
        gauge(
            "outbox_age_seconds", "How long the oldest undelivered result has waited."
        ).set_function(outbox.age_seconds)
        self._lateness = Histogram(
            "spoons_game_scheduler_lateness_seconds",
            "How late the event loop runs a timer, such as a bot's move.",
            buckets=SECONDS_BUCKETS,
            registry=registry,
        )

    async def sample_lateness(self) -> None:
        """Every timer waits in the same queue, so a sample tells as much as timing them all."""
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LATENESS_SAMPLE_SECONDS
            await asyncio.sleep(_LATENESS_SAMPLE_SECONDS)
            self._lateness.observe(max(0.0, loop.time() - due))
