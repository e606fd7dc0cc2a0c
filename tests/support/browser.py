"""Real Chromium, driven as a player would: by keys and taps, going by what the page shows."""

import re
from contextlib import asynccontextmanager
from functools import lru_cache
from urllib.parse import urljoin

from playwright.async_api import async_playwright, expect

from spoons_game.bots.collector import Collector, patience_without_a_stock
from spoons_game.rules.cards import has_four_of_a_kind
from spoons_game.rules.chance import Chance
from tests.support.player import points_by_the_rules
from tests.support.waiting import eventually
from tools.browser import installed_browser

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=20_000)

# What the player sees, as soon as there is something to do about it.
NEXT_TURN = """(stopAt) => {
    const { phase } = document.querySelector("#table")?.dataset ?? {};
    const cards = [...document.querySelectorAll("#hand [data-card]")].map((c) => c.dataset.card);
    const safe = document.querySelector(".callout.good");
    const grabbing = phase === "scramble" && !safe && cards.length > 0;
    const slots = document.querySelectorAll("#hand button").length;
    const playing = (phase === "passing" && slots > 0 && cards.length === slots) || grabbing;
    return (playing || phase === "over" || phase === stopAt) && { phase, cards, slots };
}"""
# On a busy machine, a tap meant for a card can land after the result has begun to accept presses.
DROP_LATE_TAPS = """() => addEventListener("click", (event) => {
    if (event.pointerType !== "touch" || !document.querySelector("#table[data-phase=over]")) return;
    event.stopPropagation();
    event.preventDefault();
}, true)"""
RECORD_PHASES = """() => {
    window.phases = [];
    const table = document.querySelector("#table");
    new MutationObserver(() => phases.push(table.dataset.phase))
        .observe(table, { attributeFilter: ["data-phase"] });
}"""


@asynccontextmanager
async def launched_chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=installed_browser(),
            # A name for this machine that, unlike localhost, is not a secure context.
            args=["--host-resolver-rules=MAP home.test 127.0.0.1"],
        )
        yield browser
        await browser.close()


def with_keys(url, **keys):
    """The options for a device whose storage starts with these, and can be cleared for good."""
    storage = [{"name": f"spoons.{name}", "value": value} for name, value in keys.items()]
    return {"storage_state": {"origins": [{"origin": url, "localStorage": storage}]}}


class Browser:
    """Opens tabs, and fails the test if any of them throws or breaks its security policy."""

    def __init__(self, chromium):
        self._chromium, self._contexts, self.faults = chromium, [], []
        # With no GPU, moving cards are half of a browser's work. The fixture `motion` turns them on.
        self.defaults = {"locale": "en-GB", "reduced_motion": "reduce"}

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for context in self._contexts:
            await context.close()
        assert not self.faults, self.faults

    async def device(self, token=None, script=None, **options):
        context = await self._chromium.new_context(**self.defaults | options)
        self._contexts.append(context)
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("console", lambda m: "Security Policy" in m.text and self.faults.append(m.text))
        if token:
            await context.add_init_script(
                f"try {{ localStorage['spoons.token'] ??= {token!r} }} catch {{}}"
            )
        if script:
            await context.add_init_script(script)
        return context

    async def open(self, url, device=None, **options):
        page = await (device or await self.device(**options)).new_page()
        tab = Tab(page)
        await page.goto(url)
        return tab


class Tab:
    def __init__(self, page):
        self.page = page
        self.keys = page.keyboard
        self.answered_on_socket = 0
        page.on("websocket", self._on_socket)

    def _on_socket(self, socket):
        def count(_):
            self.answered_on_socket += 1

        socket.on("framereceived", count)

    async def uses_its_socket(self):
        """Waits until one more command has been answered on it."""
        before = self.answered_on_socket
        await eventually(lambda: self.answered_on_socket > before)

    def __call__(self, selector):
        return self.page.locator(selector)

    async def press(self, action):
        await self(f'[data-action="{action}"]').click()

    async def reaches(self, phase):
        await expect(self("#table")).to_have_attribute("data-phase", re.compile(f"^({phase})$"))

    async def shows(self, text, within="body"):
        await expect(self(within)).to_contain_text(text)

    async def start(self, action="daily"):
        await self.press(action)
        await self.reaches("passing")

    async def hand(self):
        return await self("#hand [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")

    async def set_hidden(self, hidden):
        """Playwright keeps every tab visible, so this tells the page otherwise."""
        await self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    async def centre_of(self, selector, nth=0):
        box = await self(selector).nth(nth).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def devtools(self):
        return await self.page.context.new_cdp_session(self.page)

    async def token(self):
        """Waits for it, since a page with empty storage asks its cookie first."""
        kept = await self.page.wait_for_function("() => localStorage['spoons.token']")
        return await kept.json_value()

    async def stored(self):
        return await self.page.evaluate("({ ...localStorage, ...sessionStorage })")

    async def clear_storage(self):
        """As Safari does after a week away, which leaves only the cookies that a server set.

        The page is closed first, or it would notice as it unloads and ask for its players.
        """
        await self.page.goto(urljoin(self.page.url, "healthz"))
        await self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        for cookie in await self.page.context.cookies():
            if not cookie["httpOnly"]:
                await self.page.context.clear_cookies(name=cookie["name"])

    async def in_its_cookie(self):
        cookies = [one["value"] for one in await self.page.context.cookies() if one["httpOnly"]]
        return [token for value in cookies for token in value.split(":")]

    async def keeps_in_its_cookie(self, *tokens):
        async def does():
            return await self.in_its_cookie() == list(tokens)

        await eventually(does)

    async def match_id(self):
        return await self("#table").get_attribute("data-match-id")

    async def tap(self, selector, nth=0):
        box = await self(selector).evaluate_all(
            "(all, nth) => all[nth]?.getBoundingClientRect().toJSON()", nth
        )
        if box:
            await self.page.touchscreen.tap(
                box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            )

    async def play(self, until="over", *, touch=False, grabs=True):
        # A tap that comes too soon is ignored and made again, which must not tire the collector.
        in_pig = patience_without_a_stock(seats=6, chance=Chance(b"a tab", "patience"))
        collectors = {5: Collector(), 4: Collector(in_pig)}
        choose = lru_cache(maxsize=1)(lambda cards: collectors[len(cards)].choose(cards))
        if touch:
            await self.page.evaluate(DROP_LATE_TAPS)
        while True:
            # Someone who is out of a match among friends waits here for all the rest of it.
            turn = await self.page.wait_for_function(NEXT_TURN, arg=until, timeout=150_000)
            seen = await turn.json_value()
            phase, cards = seen["phase"], seen["cards"]
            if phase in (until, "over"):
                return
            four = has_four_of_a_kind(cards)
            if grabs and (four or phase == "scramble"):
                await (self.tap("[data-spoon], .nose") if touch else self.keys.press("Space"))
            elif len(cards) == seen["slots"]:
                slot = 0 if four else cards.index(choose(tuple(cards)))
                await (self.tap("#hand button", slot) if touch else self.keys.press(str(slot + 1)))

    async def play_briefly(self, *, touch=False):
        """To the end, but trying only in the first deal, since winning takes three times as long."""
        await self.play(until="deal-over", touch=touch)
        await self.play(touch=touch, grabs=False)

    async def check_daily_is_on_the_board(self, site):
        """The points are worked out from the deals, and must be on the page and in the API."""
        player = site.player(await self.token())
        finished = (await player.watch(await self.match_id())).table
        points = points_by_the_rules(finished)
        await self.page.reload()  # Looking took the seat.
        await expect(self("#points")).to_have_attribute("data-points", str(points))
        await expect(self(".board [data-me] td").last).to_have_text(f"{points:,}")
        entry = await site.get(f"/rankings/{finished.day}/players/{player.id}")
        assert entry["points"] == points
        return points
