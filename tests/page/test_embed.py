"""`embed.html`, in a frame on another site and by itself."""

from playwright.async_api import expect

from tests.support.browser import Tab, with_keys
from tests.support.clients import daily
from tests.support.clubs import club_of, key_of
from tests.support.framing import frame_of, site_showing
from tests.support.waiting import eventually

NO_STORAGE = """if (window !== top)
    for (const [owner, name] of [[window, "localStorage"], [window, "sessionStorage"], [document, "cookie"]]) {
        const refuse = () => { throw new DOMException("Denied", "SecurityError"); };
        Object.defineProperty(owner, name, { get: refuse, set: refuse });
    }"""
RANKS = "(all) => all.map((one) => [one.dataset.rank, one.dataset.points])"


async def inside(tab):
    """The same tab, with its selectors and waits aimed at the frame."""
    frame = Tab(tab.page)
    frame.page = await (await tab("iframe").element_handle()).content_frame()
    return frame


async def test_helps_line_plays_a_whole_match_on_another_site_with_no_storage(site, browser):
    await site.start_game(time_scale=10)
    line = await (await browser.open(f"{site.game_url}/#/help"))("#embed-game").input_value()
    async with site_showing(f"<input autofocus>{line}") as blog:
        tab = await browser.open(blog, script=NO_STORAGE)
        frame = await inside(tab)
        await frame.shows("Grab a spoon")
        await expect(tab("input")).to_be_focused()
        entries = await tab.page.evaluate("history.length")
        await frame.start("new-game")
        await frame.press("pause")
        await frame.page.get_by_role("link", name="Leave").click()
        await frame.start("new-game")
        first = await frame.match_id()
        await frame.play_briefly()
        (result,) = await eventually(lambda: recorded(site, first))
        await frame.shows(f"{result['points']:,} points", "#result")
        assert (result["finished"], result["ranked"]) == (True, False)
        assert await tab.page.evaluate("history.length") == entries
        assert await tab.page.context.cookies() == []

        async with tab.page.expect_popup() as opened:
            await frame.press("to-the-daily")
        await expect((await opened.value).locator('[data-action="daily"]')).to_be_visible()
        await tab.page.bring_to_front()
        await frame.start("new-game")
        assert await frame.match_id() != first


async def test_the_documented_sandbox_is_enough_to_play_and_to_go_on_to_the_daily(site, browser):
    allowed = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"
    line = frame_of(f"{site.game_url}/embed.html#/play").replace(">", f' sandbox="{allowed}">', 1)
    async with site_showing(line) as blog:
        tab = await browser.open(blog)
        frame = await inside(tab)
        async with tab.page.expect_popup() as opened:
            await frame.press("to-the-daily")
        await expect((await opened.value).locator('[data-action="daily"]')).to_be_visible()
        await tab.page.bring_to_front()
        await frame.start("new-game")
        await frame.play(until="deal-over")


async def recorded(site, match_id):
    reply = await site.request("GET", f"/results/{match_id}")
    return reply.ok and (await reply.json())["results"]


async def test_the_page_itself_cannot_be_framed(site, browser):
    for path in ("/", "/index.html#/settings", "/?embed.html"):
        async with site_showing(frame_of(site.game_url + path)) as blog:
            frame = await inside(await browser.open(blog))
            assert frame.page.url.startswith("chrome-error:")
    refusals = await eventually(lambda: len(browser.faults) == 3 and browser.faults)
    assert all("frame-ancestors" in one for one in refusals)
    refusals.clear()


async def test_opened_by_itself_it_neither_reads_nor_changes_the_browsers_player(site, browser):
    own = site.player()
    keys = with_keys(site.game_url, token=own.token, theme="dark", language="sw")
    tab = await browser.open(site.game_url, **keys)
    await tab.keeps_in_its_cookie(own.token)
    await tab.page.goto(f"{site.game_url}/healthz")
    stored, cookies, sent = await tab.stored(), await tab.page.context.cookies(), []
    tab.page.on("request", lambda request: sent.append(str(request.headers)))

    await tab.page.goto(f"{site.game_url}/embed.html#/play")
    await tab.start("new-game")
    await tab.play(until="deal-over")
    await tab(".bar [aria-pressed]").click()
    assert await tab("html").evaluate("(all) => [all.lang, all.dataset.theme]") == ["en", "auto"]
    assert (await own.call("ListUnfinished")).matches == []
    assert any("Bearer" in one for one in sent)
    assert not any(own.token in one or "spoons-token-cookie" in one for one in sent)
    await tab.page.goto(f"{site.game_url}/healthz")
    assert (await tab.stored(), await tab.page.context.cookies()) == (stored, cookies)


async def test_a_public_board_takes_a_theme_and_a_language_and_keeps_up(site, browser):
    kit = site.player()
    await site.record(daily(kit.id, "SSLLL"), daily(2, "SSLLL"), daily(3))
    await site.request("PATCH", "/me", by=kit, json={"name": "<img src=x>"})
    url = f"{site.game_url}/embed.html?theme=dark&lang=sw#/board/this-week"
    async with site_showing(frame_of(url)) as blog:
        device = await browser.device(script=NO_STORAGE)
        await device.clock.install()
        await device.route("**/rankings/*", lambda route: route.continue_())  # With no cache.
        frame = await inside(await browser.open(blog, device))
        await frame.shows("<img src=x>", "#ranks")
        await frame.shows("Wiki ya 52")
        await expect(frame("html")).to_have_attribute("data-theme", "dark")
        assert await frame("#ranks li").evaluate_all(RANKS) == [
            ["1", "200"],
            ["1", "200"],
            ["3", "0"],
        ]
        await site.record(daily(4, "F" * 9))
        await device.clock.run_for(21_000)
        await frame.shows("2,750", "#ranks")
    tab = await browser.open(f"{site.game_url}/embed.html#/board/soon")
    await tab.shows("There is no board for that period")


async def test_an_organiser_makes_a_key_for_a_frame_and_a_wall_and_revokes_it(site, browser):
    teacher, ann = site.player(), site.player()
    code = await club_of(site, teacher, {"Ann": ann, "Bob": site.player()})
    await site.record(daily(ann.id, "SLLL"))
    own = await browser.open(f"{site.game_url}/#/club/{code}/invite", token=teacher.token)
    await own.shows("Whoever has the key can read the members")
    await own.press("make-key")
    line, link = [await own(field).input_value() for field in ("#embed-club", "#wall-link")]
    async with site_showing(line) as blog:
        frame = await inside(await browser.open(blog, script=NO_STORAGE))
        await frame.shows("Ann", "#ranks")
        await frame.shows("Class 4B", "h1")
        assert "Bob" not in await frame("body").inner_text()

    wall = await browser.open(link)
    await wall.shows("Bob", "#not-played")
    assert await wall("#ranks li").evaluate_all(RANKS) == [["1", "100"]]
    assert code not in await wall.page.content()
    assert await wall.stored() == {}

    await own.page.reload()
    await own.shows("It was shown only when it was made")
    await own.press("revoke-key")
    await own.press("confirm")
    await wall.shows("key no longer works")
    await expect(wall("#ranks")).to_have_count(0)


async def test_where_names_are_generated_no_frame_shows_a_club(site, browser):
    await site.start_scores(names="generated")
    teacher = site.player()
    _, key = await key_of(site, await club_of(site, teacher, {"Ann": site.player()}), teacher)
    for view in ("club", "wall"):
        async with site_showing(
            frame_of(f"{site.game_url}/embed.html#/{view}/{key}/today")
        ) as blog:
            await (await inside(await browser.open(blog))).shows("show clubs on other sites")
    await (await browser.open(f"{site.game_url}/embed.html#/wall/{key}")).shows("Ann")
