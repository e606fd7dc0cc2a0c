"""Keys and fingers. In the Daily's first deal, nothing moves until the player does."""

import base64

import pytest
from playwright.async_api import expect

from spoons_game.play import scheduler
from spoons_game.rules.moves import Pass, Reach
from tests.support.browser import PHONE
from tests.support.proxy import Proxy
from tests.support.staging import moves_by_south, stage
from tests.support.waiting import eventually

# A scramble is over in a second, which is too soon to count on a round trip from the test.
PAUSE_IN_THE_SCRAMBLE = """() => {
    window.statuses = [];
    new MutationObserver(() => {
        if (document.querySelector("#table").dataset.phase !== "scramble") return;
        if (!statuses.length) document.querySelector('[data-action="pause"]').click();
        statuses.push(document.querySelector(".status").textContent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


async def at_the_table(site, browser, **options):
    tab = await browser.open(site.game_url, **options)
    await tab.start()
    return tab


async def next_card(tab, gone):
    await expect(tab(f'#hand [data-card="{gone}"]')).to_have_count(0)
    await expect(tab("#hand [data-new]")).to_have_count(1)


async def settled(tab):
    """A pause is answered only after whatever was sent before it."""
    await tab.keys.press("p")
    await tab.reaches("paused")


async def test_kept_cards_keep_their_keys_and_the_new_one_fills_the_gap(site, browser):
    tab = await at_the_table(site, browser)
    before = await tab.hand()
    await tab.keys.press("2")
    await next_card(tab, before[1])
    after = await tab.hand()
    assert [after[0], *after[2:]] == [before[0], *before[2:]]
    await expect(tab("#hand [data-new]")).to_have_attribute("data-card", after[1])


async def test_a_pass_shows_at_once_and_comes_back_if_it_does_not_count(site, browser):
    tab = await at_the_table(site, browser, script="delete window.WebSocket")
    before, held = await tab.hand(), []
    await tab.page.route("**/Pass", lambda route: held.append(route))
    on_next_frame = await tab.page.evaluate("""() => {
        dispatchEvent(new KeyboardEvent("keydown", { key: "1", code: "Digit1" }));
        return new Promise((done) => requestAnimationFrame(
            () => done(document.querySelectorAll("#hand [data-card]").length)));
    }""")
    assert on_next_frame == 4
    await eventually(lambda: held)
    await held[0].fulfill(headers={"grpc-status": "13", "content-type": "application/grpc-web"})
    await expect(tab("#hand [data-card]")).to_have_count(5)
    assert await tab.hand() == before


async def test_space_just_after_new_game_grabs_and_starts_nothing(site, browser):
    tab = await browser.open(site.game_url, viewport={"width": 600, "height": 300})
    await tab.start("new-game")
    await tab('[aria-label="Pause"]').focus()
    await tab.keys.press("Space")
    await eventually(lambda: moves_by_south(site, Reach))
    assert len(await site.sql("SELECT id FROM game.matches")) == 1
    assert await tab.page.evaluate("scrollY") == 0
    await expect(tab('[data-action="resume"]')).to_have_count(0)


async def test_a_key_held_down_is_one_action(site, browser):
    tab = await at_the_table(site, browser)
    third = (await tab.hand())[2]
    for key in ("3", "Space"):
        await tab.keys.down(key)
        await next_card(tab, third)
        for _ in range(5):
            await tab.keys.down(key)
    await settled(tab)
    assert (moves_by_south(site, Pass), moves_by_south(site, Reach)) == (
        [Pass(0, third)],
        [Reach(0)],
    )


async def test_azertys_top_row_and_the_number_pad_pass_cards(site, browser):
    tab = await at_the_table(site, browser)
    devtools, cards = await tab.devtools(), await tab.hand()
    presses = [
        ("Digit1", "&"),
        ("Digit2", "é"),
        ("Numpad3", "PageDown"),
        ("Numpad4", "4"),
        ("Digit5", "("),
    ]
    for card, (code, key) in zip(cards, presses, strict=True):
        await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": key})
        await next_card(tab, card)
    assert [move.card for move in moves_by_south(site, Pass)] == cards


@pytest.mark.parametrize(("p", "h"), [("\u0437", "\u0440"), ("\u062d", "\u0627")])
async def test_p_and_h_work_on_russian_and_arabic_layouts(site, browser, p, h):
    tab = await at_the_table(site, browser)
    devtools = await tab.devtools()
    await tab("#voice").evaluate("(voice) => voice.replaceChildren()")
    await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyH", "key": h})
    await tab.shows("New", within="#voice")
    await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyP", "key": p})
    await tab.reaches("paused")


async def test_a_second_tap_on_pause_does_not_leave(site, browser):
    tab = await at_the_table(site, browser, **PHONE)
    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))
    button = await tab.centre_of('[data-action="pause"]')
    for _ in range(2):
        await tab.page.touchscreen.tap(**button)
        await tab.reaches("paused")
    assert "#/match/" in await tab.page.evaluate("location.hash")


async def test_pause_in_a_scramble_says_that_it_will_follow(site, browser):
    await site.start_game(time_scale=1)
    tab = await at_the_table(site, browser)
    (hosted,) = site.game.registry.matches.values()
    hosted.live.match.deal.circle.hands[0][:4] = ["7H", "7S", "7D", "7C"]
    await tab.page.evaluate(PAUSE_IN_THE_SCRAMBLE)
    await tab.keys.press("Space")
    await tab.reaches("paused")
    assert "Pausing after this scramble…" in await tab.page.evaluate("statuses")


async def test_a_reload_in_mid_deal_keeps_the_cards_in_their_order(site, browser):
    tab = await at_the_table(site, browser)
    first = (await tab.hand())[0]
    await tab.keys.press("1")
    await next_card(tab, first)
    before = await tab.hand()
    await tab.page.reload()
    await tab.reaches("passing")
    assert await tab.hand() == before


async def test_ctrl_1_and_typing_a_name_make_no_move(site, browser):
    tab = await at_the_table(site, browser)
    await tab.keys.press("Control+1")
    await tab.page.goto(f"{site.game_url}/#/settings")
    await tab("#name").clear()
    await tab("#name").press_sequentially("1 p")
    await expect(tab("#name")).to_have_value("1 p")
    assert moves_by_south(site, Pass | Reach) == []


async def test_a_double_tap_passes_one_card_and_does_not_zoom(site, browser):
    tab = await at_the_table(site, browser, **PHONE)
    devtools, first = await tab.devtools(), (await tab.hand())[0]
    point = await tab.centre_of("#hand button")
    began = await tab.page.evaluate("Date.now() / 1000")
    for after in (0, 0.15):  # The times are the taps' own, however slowly the test sends them.
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points, "timestamp": began + after}
            await devtools.send("Input.dispatchTouchEvent", event)
        await next_card(tab, first)
    await settled(tab)
    assert moves_by_south(site, Pass) == [Pass(0, first)]
    assert await tab.page.evaluate("visualViewport.scale") == 1


async def test_one_thumb_on_a_card_and_the_other_on_a_spoon_both_count(site, browser):
    tab = await at_the_table(site, browser, **PHONE)
    card = await tab.centre_of("#hand button") | {"id": 1}
    spoon = await tab.centre_of("[data-spoon]") | {"id": 2}
    devtools = await tab.devtools()
    for points in ([card], [card, spoon]):  # Neither is ever lifted.
        await devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points}
        )
    await eventually(lambda: moves_by_south(site, Pass) and moves_by_south(site, Reach))


async def test_a_tap_beside_the_spoons_is_no_reach_and_an_early_one_says_why(site, browser):
    await site.start_game(time_scale=1)
    tab = await at_the_table(site, browser, **PHONE)
    await tab.tap(".stock")
    await tab.tap("[data-spoon]")
    await tab.shows("Too early: no four of a kind", within="#voice")
    await settled(tab)
    assert moves_by_south(site, Reach) == [Reach(0)]


# Notes, as a button appears and as it is armed, when that was and where it lay.
WATCH_BUTTON = """(selector) => {
    window.sightings = [];
    new MutationObserver(() => {
        const button = document.querySelector(selector);
        if (!button || button.disabled === sightings.at(-1)?.disabled) return;
        const { x, y } = button.getBoundingClientRect();
        sightings.push({ disabled: button.disabled, at: performance.now(), x, y });
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.mark.parametrize(
    ("moment", "action"), [("about to win", "new-game"), ("deal over", "next-deal")]
)
@pytest.mark.usefixtures("motion")
async def test_a_result_ignores_presses_for_a_second_and_its_buttons_never_shift(
    site, browser, moment, action
):
    await site.start_game(time_scale=1)
    player, selector = site.player(), f'[data-action="{action}"]'
    tab = await browser.open(f"{site.game_url}/#/help", token=player.token, **PHONE)
    await tab.page.evaluate(WATCH_BUTTON, selector)
    await tab.page.goto(await stage(site, player, moment))
    if moment == "about to win":
        await tab.reaches("passing")
        for _ in range(8):
            await tab.keys.press("Space")
        await tab.shows("Rank 1 of 1")
    await expect(tab(selector)).to_be_enabled()
    shown, armed = await tab.page.evaluate("sightings")
    assert (shown["disabled"], armed["at"] - shown["at"] > 500) == (True, True)
    box = await tab(selector).bounding_box()
    assert (box["x"], box["y"]) == (shown["x"], shown["y"])
    assert len(await site.sql("SELECT id FROM game.matches")) == 1


async def test_enter_goes_on_to_the_next_deal_and_the_break_shows_what_happened(
    site, browser, monkeypatch
):
    monkeypatch.setattr(scheduler, "BREAK", 60_000)
    await site.start_game(time_scale=1)
    tab = await at_the_table(site, browser)
    (hosted,) = site.game.registry.matches.values()
    hosted.live.match.deal.circle.hands[0][:4] = ["7H", "7S", "7D", "7C"]
    await tab('[aria-label="Sound"]').click()  # It keeps the focus, and must not take the Enter.
    await tab.keys.press("Space")
    await tab.shows("+250 points", within=".deal-over")
    await expect(tab(".deal-over h2")).to_have_text("You struck first!")
    await expect(tab('.seat [data-mood="hurt"] ~ .seat-name .broken-heart')).to_have_count(1)
    mine, second, _, loser = await tab(".showdown li").all_inner_texts()
    assert ("Four of a kind" in mine, "+0." in second or "+1." in second) == (True, True)
    assert "No spoon" in loser
    await expect(tab('[data-action="next-deal"]')).to_be_enabled()
    async with site.handling("SkipBreak"):
        await tab.keys.press("Enter")
    await expect(tab("#table")).to_have_attribute("data-deal", "2")


async def test_p_pauses_covers_the_hand_and_resumes(site, browser):
    tab = await at_the_table(site, browser)
    await settled(tab)
    await expect(tab("#hand svg")).to_have_count(0)
    await tab.keys.press("p")
    await tab.reaches("passing")
    await expect(tab("#hand svg")).to_have_count(5)


# How much of a picture is paper, red ink and black ink.
COLOURS = """async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt())]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const share = { paper: 0, red: 0, black: 0 };
    for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = data.slice(at, at + 3);
        const kind = Math.min(r, g, b) > 225 ? "paper" : r > 170 && g < 70 ? "red" : r + g + b < 130 && "black";
        if (kind) share[kind] += 4 / data.length;
    }
    return share;
}"""


@pytest.mark.parametrize("forcing", ["auto dark", "forced colours"])
async def test_a_browsers_forced_dark_mode_leaves_the_cards_as_they_are(site, browser, forcing):
    tab = await at_the_table(site, browser, reduced_motion="reduce")
    if forcing == "auto dark":
        await (await tab.devtools()).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    else:
        await tab.page.emulate_media(forced_colors="active", color_scheme="dark")
    for card in await tab.hand():
        picture = await tab(f'[data-card="{card}"] svg').screenshot()
        share = await tab.page.evaluate(COLOURS, base64.b64encode(picture).decode())
        assert share["paper"] > 0.5
        assert share["red" if card[1] in "HD" else "black"] > 0.08
    marks = (
        "(slot) => [getComputedStyle(slot).outlineStyle, getComputedStyle(slot, '::after').content]"
    )
    assert await tab("[data-new] .slot").evaluate(marks) == ["solid", '"New"']


async def test_a_link_too_slow_for_rule_21_is_said_to_be(site, browser):
    async with Proxy(site.game_url, round_trip=0.45) as proxy:
        tab = await browser.open(proxy.url)
        await tab.start()
        await tab.shows("Slow connection")
