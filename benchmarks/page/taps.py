"""How soon a tap on a card is painted on a slow phone, side by side with release d43bded.

The two take turns at ten taps of a new match against fast bots, so that any other load on the
machine falls on both alike. Motion and sound are on, and the CPU is slowed four times.
"""

import asyncio
import json
import random
import sys
from dataclasses import dataclass, field
from statistics import median, quantiles

import click
from playwright.async_api import Browser, CDPSession, Page

from benchmarks.local_spoons import new_database, scratch_postgres
from benchmarks.page.sites import built_at, chromium, site
from benchmarks.report import print_table, verdict

BASELINE = "d43bded"
MOST_SHARE = 0.5
SLOWDOWN = 4
ROUNDS = 15
TAPS_A_ROUND = 10
# Never in step with the frames, and longer than a double tap.
SECONDS_BETWEEN_TAPS = (0.4, 0.7)

_EVENT_TIMING = ("EventTiming", "b")

# A tap counts only if the card has left in the very next frame.
_NOTE_TAPS = """
localStorage["spoons.speed"] = "fast";
window.taps = [];
addEventListener("pointerdown", ({ target, pointerType }) => {
    if (pointerType !== "touch") return;
    const slot = target.closest("#hand [data-card]"), card = slot?.dataset.card;
    const isGone = () => slot.dataset.card !== card || slot.querySelector("[data-leaving]");
    requestAnimationFrame(() => taps.push(Boolean(card && isGone())));
}, true);
"""
_CAN_PASS = """() => document.querySelectorAll(
    '#table[data-phase="passing"] #hand [data-card]').length === 5"""
_CENTRES = """(all) => all.map((card) => card.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""


@dataclass
class Side:
    name: str
    page: Page
    devtools: CDPSession
    painted_ms: list[float] = field(default_factory=list)
    taps: int = 0
    busy_seconds: float = 0

    @property
    def ninetieth(self) -> float:
        return quantiles(self.painted_ms, n=10, method="inclusive")[-1]


async def open_side(browser: Browser, name: str, url: str) -> Side:
    phone = await browser.new_context(
        viewport={"width": 390, "height": 844},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
        locale="en-GB",
    )
    await phone.add_init_script(_NOTE_TAPS)
    page = await phone.new_page()
    await page.goto(url)
    devtools = await phone.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    return Side(name, page, devtools)


async def _busy_seconds(side: Side) -> float:
    metrics = (await side.devtools.send("Performance.getMetrics"))["metrics"]
    return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))


def _durations(trace: bytes) -> list[float]:
    """Of each tap in turn: Event Timing, from the finger to the frame on the screen.

    A page is told these only in steps of 8 ms. Each includes a frame that DevTools forces before
    it delivers a touch, so a real finger is answered sooner on both sides.
    """
    events = json.loads(trace)["traceEvents"]
    timed = [one["args"]["data"] for one in events if (one["name"], one["ph"]) == _EVENT_TIMING]
    taps = [one for one in timed if one["type"] == "pointerdown"]
    return [one["duration"] for one in sorted(taps, key=lambda one: one["timeStamp"])]


async def play_round(browser: Browser, side: Side, chance: random.Random) -> None:
    page = side.page
    await page.click('[data-action="new-game"]')
    await page.wait_for_function(_CAN_PASS)
    centres = await page.locator("#hand [data-card]").evaluate_all(_CENTRES)
    await browser.start_tracing(page=page, categories=["devtools.timeline"])
    await side.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await asyncio.sleep(chance.uniform(*SECONDS_BETWEEN_TAPS))
    before = await _busy_seconds(side)
    for _ in range(TAPS_A_ROUND):
        if not await page.evaluate(_CAN_PASS):
            break
        await page.touchscreen.tap(*chance.choice(centres))
        side.taps += 1
        await asyncio.sleep(chance.uniform(*SECONDS_BETWEEN_TAPS))
    side.busy_seconds += await _busy_seconds(side) - before
    await side.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    durations = _durations(await browser.stop_tracing())
    counts = await page.evaluate("taps.splice(0)")
    side.painted_ms += [ms for ms, counted in zip(durations, counts, strict=True) if counted]
    # On the first screen it does nothing while the other has its turn.
    await page.evaluate("location.hash = '#/'")
    await page.wait_for_selector('[data-action="new-game"]')


async def _measure(postgres: str, rounds: int) -> list[Side]:
    released = await asyncio.to_thread(built_at, BASELINE)
    async with (
        site(await new_database(postgres), released) as before,
        site(await new_database(postgres)) as today,
        chromium() as browser,
    ):
        sides = [await open_side(browser, *one) for one in [(BASELINE, before), ("today", today)]]
        for number in range(rounds):
            for side in sides[:: -1 if number % 2 else 1]:
                await play_round(browser, side, random.Random(number))
        return sides


def report(rounds: int = ROUNDS) -> bool:
    """Says whether the target was met."""
    with scratch_postgres() as postgres:
        before, today = asyncio.run(_measure(postgres, rounds))
    print_table(
        ["page", "taps timed", "median", "90th percentile", "CPU a card, with the bots' passes"],
        [
            [
                side.name,
                f"{len(side.painted_ms)} of {side.taps}",
                f"{median(side.painted_ms):.0f} ms",
                f"{side.ninetieth:.0f} ms",
                f"{1000 * side.busy_seconds / side.taps:.0f} ms",
            ]
            for side in (before, today)
        ],
    )
    share = today.ninetieth / before.ninetieth
    is_met = share <= MOST_SHARE
    print(f"A tap takes {share:.2f} of the release's time (target {MOST_SHARE}): {verdict(is_met)}")
    return is_met


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True)
def main(rounds: int) -> None:
    sys.exit(0 if report(rounds) else 1)


if __name__ == "__main__":
    main()
