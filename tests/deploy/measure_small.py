"""`make bench-small`: two classes on the small overlay, at the real speed and on one core."""

import asyncio
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from tests.support.clients import Clients
from tests.support.cluster import ADDRESSES, Cluster
from tests.support.manifests import Manifests, quantity
from tests.support.school import two_classes


def family_of(process):
    return [psutil.Process(process.pid), *process.children()]


def mebibytes(family):
    """What each process has to itself, and once what they share."""
    used = [one.memory_full_info() for one in family]
    return (sum(one.uss for one in used) + max(one.rss - one.uss for one in used)) / 2**20


@pytest.mark.timeout(1200)
async def test_two_classes_fit_the_memory_limits(processes, folder):
    small, peaks = Manifests("small"), Counter()
    cluster = Cluster(small, processes, folder)

    async def watch():
        while True:
            for name, process in cluster.running.items():
                with suppress(psutil.NoSuchProcess):
                    peaks[name] = max(peaks[name], mebibytes(family_of(process)))
            await asyncio.sleep(0.02 if "backup" in cluster.running else 0.5)

    own = psutil.Process()
    first, *others = own.cpu_affinity()
    own.cpu_affinity([first])  # The workloads inherit it.
    async with Clients(f"http://{ADDRESSES['web']}:8080") as site:
        await cluster.start_all(site)
        own.cpu_affinity(others or [first])
        watching = asyncio.create_task(watch())
        await two_classes(site, thinks=0.5)
        assert (await site.get("/rankings/all-time"))["total"] == 30
        late = f"http://{ADDRESSES['game']}:8080", "spoons_game_scheduler_lateness_seconds_bucket"
        on_time = await site.metric(*late, le="0.015") / await site.metric(*late, le="+Inf")
    cluster.running["backup"] = await cluster.back_up()
    assert await cluster.running["backup"].ends() == 0
    watching.cancel()

    print(f"\nTimers within 15 ms: {on_time:.2%}")
    for name in sorted(small.pods.keys() - {"restore"}):  # It runs only while the others do not.
        limit = quantity(small.container(name)["resources"]["limits"]["memory"])
        print(f"| `{name}` | {peaks[name]:.0f} MiB | {limit} MiB |")
        assert 0 < peaks[name] < limit
