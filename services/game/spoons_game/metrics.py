"""What the game service reports at /metrics."""

import asyncio
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from spoons_common.net.request_times import SECONDS_BUCKETS, request_times
from spoons_game.hosting.admission import SAMPLE_SECONDS, Load
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.results.outbox import Outbox
from spoons_game.storage.backups import Backups
from spoons_game.tournament.tournament import Stage
from spoons_game.tournament.tournaments import Tournaments


class Metrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self._gauge = partial(Gauge, namespace="spoons_game", registry=registry)
        self.request_times = request_times("game", registry)
        self.streams = self._gauge("streams", "Open streams, of matches and of tournaments.")
        self.sockets = self._gauge("sockets", "Open WebSockets for commands.")
        self.failed_saves = Counter(
            "spoons_game_saves_failed", "Tries at saving a match that failed.", registry=registry
        )
        self.forwarded = Counter(
            "spoons_game_forwarded", "Calls passed on to a match's owner.", registry=registry
        )
        self._lateness = Histogram(
            "spoons_game_scheduler_lateness_seconds",
            "How late the event loop runs a timer, such as a bot's move.",
            buckets=SECONDS_BUCKETS,
            registry=registry,
        )

    def observe(
        self, registry: MatchRegistry, load: Load, outbox: Outbox, backups: Backups
    ) -> None:
        matches = self._gauge("matches", "Matches in memory.")
        matches.set_function(lambda: len(registry.matches))
        busy = self._gauge("load_percent", "The load that --max-load limits.")
        busy.set_function(lambda: load.percent)
        unsaved = self._gauge("matches_waiting_to_save", "Matches with a save not yet committed.")
        unsaved.set_function(
            lambda: sum(bool(one.saver.waiting) for one in registry.matches.values())
        )
        age = self._gauge(
            "outbox_age_seconds", "How long the oldest undelivered result has waited."
        )
        age.set_function(outbox.age_seconds)
        refused = self._gauge("results_refused", "Matches with a result that scores has refused.")
        refused.set_function(lambda: len(outbox.refused))
        last = self._gauge(
            "last_backup_timestamp_seconds", "When a backup last ended so, or 0.", ["outcome"]
        )
        last.labels("succeeded").set_function(lambda: backups.succeeded_at)
        last.labels("failed").set_function(lambda: backups.failed_at)
        expected = self._gauge("backups_expected_timestamp_seconds", "Since when they are, or 0.")
        expected.set_function(lambda: backups.expected_since)

    def observe_tournaments(self, tournaments: Tournaments) -> None:
        def at(stage: Stage) -> int:
            latest = (one.reading.tournament for one in tournaments.followers())
            return sum(one.stage is stage for one in latest if one)

        followed = self._gauge("tournaments", "Tournaments that this replica follows.", ["stage"])
        for stage in Stage:
            followed.labels(stage).set_function(partial(at, stage))
        watchers = self._gauge("tournament_watchers", "People who are watching a tournament.")
        watchers.set_function(lambda: sum(one.audience.size for one in tournaments.followers()))

    async def sample_lateness(self, load: Load) -> None:
        """Every timer waits in the same queue, so a sample tells as much as timing them all."""
        loop = asyncio.get_running_loop()
        due = loop.time() + SAMPLE_SECONDS
        await asyncio.sleep(SAMPLE_SECONDS)
        late = max(0.0, loop.time() - due)
        self._lateness.observe(late)
        load.sample(late)
