"""The match that is filmed: four of a kind, a deal lost, a spoon followed, and a race to win."""

import asyncio
from typing import Any

from playwright.async_api import Page

from benchmarks.page.recording.camera import Camera
from spoons_game.bots.collector import Collector
from spoons_game.rules.cards import has_four_of_a_kind, ranks_of

# In this Daily, South's third card makes four of a kind.
SEED = (10738).to_bytes(4)
# Between two moments, with the seconds to add to each.
SCENES = [
    (("rivals", -0.6), ("struck first", 0.6)),
    (("first spoon gone", -1.2), ("too late", 1.0)),
    (("match point", 0), ("result", 0.5)),
]

_NEXT_TURN = """() => {
    const { phase, deal } = document.querySelector("#table").dataset;
    const cards = [...document.querySelectorAll("#hand [data-card]")].map((at) => at.dataset.card);
    const rivals = [...document.querySelectorAll('.seat:not([data-seat="south"])')];
    const lives = rivals.map((seat) => Number(seat.dataset.lives));
    const isDue = phase === "passing" ? cards.length === 5 : phase !== "dealing";
    return isDue && { phase, deal: Number(deal), cards, lives };
}"""
_HAS_ENDED = """() => /over/.test(document.querySelector("#table").dataset.phase)"""
# Not a real tap, which could land on a panel that has just appeared.
_PRESS = """([selector, nth]) => {
    const control = document.querySelectorAll(selector)[nth];
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
    control.dispatchEvent(new PointerEvent("pointerdown", at));
}"""
# Any sooner, and a press on the same slot is half of a double tap.
_SECONDS_A_CARD = 0.3


class Script:
    def __init__(self, page: Page, camera: Camera) -> None:
        self._page = page
        self._camera = camera

    async def play(self) -> None:
        await self._camera.start()
        await self._page.wait_for_selector("#whose-daily bdi")
        await self._hold("first screen", 1.0)
        await self._page.click('[data-action="daily"]')
        await self._page.wait_for_selector('[data-phase="dealing"]')
        self._camera.mark("dealing", 0.25)
        await self._turn()
        await self._hold("rivals", 0.8)
        for deal in (self._strike_first, self._lose, self._follow):
            await deal()
            await self._next_deal()
        await self._camera.stop()
        while await self._race():
            await self._next_deal()
        await self._hold("result", 2.5)
        await asyncio.sleep(0.5)
        await self._camera.stop()

    async def _strike_first(self) -> None:
        collector = Collector()
        while not has_four_of_a_kind(cards := (await self._turn())["cards"]):
            ranks = ranks_of(cards)
            await self._hold(f"a set of {max(map(ranks.count, ranks))}", 0.6)
            self._camera.mark("a pass", 0.16)
            await self._pass(cards, collector.choose(cards))
        await self._hold("four of a kind", 1.0)
        await self._grab()
        self._camera.mark("the scramble", 0.4)
        await self._page.wait_for_function(_HAS_ENDED)
        self._camera.mark("the last spoon", 0.3)
        await self._hold("struck first", 1.7)

    async def _lose(self) -> None:
        await self._feed_the_bots()
        self._camera.mark("first spoon gone", 0.2)
        await self._page.wait_for_function(_HAS_ENDED)
        await self._hold("never reached", 1.2)
        await self._grab()
        await self._hold("too late", 0.6)

    async def _follow(self) -> None:
        await self._feed_the_bots()
        await asyncio.sleep(0.25)
        await self._grab()
        await self._page.wait_for_function(_HAS_ENDED)
        await self._hold("safe", 1.7)

    async def _race(self) -> bool:
        """Says whether the match goes on."""
        collector = Collector()
        while (turn := await self._turn())["phase"] == "passing":
            if has_four_of_a_kind(turn["cards"]):
                break
            await self._pass(turn["cards"], collector.choose(turn["cards"]))
        is_match_point, is_close = sum(turn["lives"]) == 1, 1 in turn["lives"]
        if is_close:
            await self._camera.start()
        if is_match_point:
            self._camera.moments.pop("match point", None)
            await self._hold("match point", 0.5)
        await self._grab()
        await self._page.wait_for_function(_HAS_ENDED)
        ended = await self._turn()
        if ended["phase"] == "over":
            return False
        if ended["lives"].count(0) > turn["lives"].count(0):
            await self._hold("a rival out", 1.7)
        await self._camera.stop()
        return True

    async def _feed_the_bots(self) -> None:
        """Passes each new card straight on, until a bot has four of a kind."""
        while (turn := await self._turn())["phase"] == "passing":
            new = await self._page.evaluate("document.querySelector('[data-new]')?.dataset.card")
            await self._pass(turn["cards"], new if new in turn["cards"] else turn["cards"][0])

    async def _next_deal(self) -> None:
        deal = (await self._turn())["deal"]
        await self._page.wait_for_selector(f'#table:not([data-deal="{deal}"])')

    async def _turn(self) -> Any:
        return await (await self._page.wait_for_function(_NEXT_TURN, timeout=120_000)).json_value()

    async def _pass(self, cards: list[str], card: str) -> None:
        await self._press("#hand button", cards.index(card))
        await asyncio.sleep(_SECONDS_A_CARD)

    async def _grab(self) -> None:
        await self._press('[data-action="grab"]')

    async def _press(self, selector: str, nth: int = 0) -> None:
        await self._page.evaluate(_PRESS, [selector, nth])

    async def _hold(self, moment: str, seconds: float) -> None:
        """Lets a moment play out, and marks its end."""
        await asyncio.sleep(seconds)
        self._camera.mark(moment)
