"""The page in Firefox and in WebKit, which Playwright cannot drive as Debian builds them."""

import asyncio
import re
import shutil
import sysconfig
from functools import partial

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from spoons_game.bots.collector import Collector
from spoons_game.rules.cards import has_four_of_a_kind
from tests.support.browser import NEXT_TURN
from tests.support.clients import daily
from tests.support.clubs import club_of
from tests.support.framing import frame_of, site_showing
from tests.support.nginx import start_web
from tests.support.ports import spare_port
from tests.support.proxy import Proxy
from tests.support.waiting import eventually
from tools.programs import path_with


async def firefox(processes, folder, port):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    environment = {"PATH": await asyncio.to_thread(path_with, "geckodriver")}
    ports = ("--port", port, "--websocket-port", spare_port())
    await processes.start("geckodriver", *ports, "--profile-root", folder, env=environment)
    return options


async def oldest_firefox(processes, folder, port):
    path = await asyncio.to_thread(path_with, "firefox-90")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox", path=f"{path.split(':')[0]}/FirefoxApp")
    options.add_argument("-headless")
    options.set_preference("browser.region.network.url", "")
    # Its sandbox is older than system calls that today's C library makes, and kills every tab.
    environment = {"PATH": path, "TMPDIR": str(folder), "MOZ_DISABLE_CONTENT_SANDBOX": "1"}
    await processes.start("geckodriver", "--port", port, env=environment)
    return options


async def webkit(processes, folder, port):
    options = webdriver.WebKitGTKOptions()
    libraries = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    options.binary_location = shutil.which(
        "MiniBrowser", path=f"{libraries}/webkit2gtk-4.1:{libraries}/webkit2gtk-4.0"
    )
    options.add_argument("--automation")
    command = ("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}")
    # With no GPU, WebKitGTK 2.50's compositor thread now and then crashes the page. That thread is
    # its own, and no part of Safari.
    environment = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "TMPDIR": str(folder)}
    await processes.start(*command, env=environment)
    return options


async def started(start_driver, site, processes, folder):
    address = f"http://127.0.0.1:{(port := spare_port())}"
    options = await start_driver(processes, folder, port)
    await eventually(lambda: site.status_of(f"{address}/status"))
    # The browser ends with its driver's process, so it need not be asked to quit.
    return await asyncio.to_thread(webdriver.Remote, address, options=options)


def once_true(driver, script):
    return WebDriverWait(driver, 60, 0.01).until(
        lambda _: driver.execute_script(f"return {script}")
    )


def play_a_daily(driver, url):
    """Gives the token, the match and the points on the page's board."""
    when = partial(once_true, driver)
    driver.get(url)
    play_a_match(driver, "daily")
    points = when("document.querySelector('.board [data-me] td:last-child')?.textContent")
    return when("localStorage['spoons.token']"), when("location.hash.slice(8)"), points


def play_a_match(driver, action):
    when = partial(once_true, driver)

    def press(key):
        webdriver.ActionChains(driver).send_keys(key).perform()

    when(f"document.querySelector('[data-action={action}]')").click()
    collector = Collector()
    while (seen := when(f"({NEXT_TURN})('deal-over')"))["phase"] not in {"deal-over", "over"}:
        cards = seen["cards"]
        grabs = seen["phase"] == "scramble" or has_four_of_a_kind(cards)
        press(" " if grabs else str(cards.index(collector.choose(cards)) + 1))
    # The rest is given away, since winning takes three times as long.
    while when(f"({NEXT_TURN})('over')")["phase"] != "over":
        press("1")


@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    "start_driver", [firefox, pytest.param(oldest_firefox, marks=pytest.mark.slow), webkit]
)
async def test_a_daily_is_played_by_keyboard(site, processes, folder, start_driver):
    await site.start_game(time_scale=8)
    driver = await started(start_driver, site, processes, folder)
    token, match_id, shown = await asyncio.to_thread(play_a_daily, driver, site.game_url)
    result = await site.result_of(match_id, site.player(token))
    assert (result["finished"], f"{result['points']:,}") == (True, shown)


async def firefox_without_cookies(processes, folder, port):
    options = await firefox(processes, folder, port)
    options.set_preference("network.cookie.cookieBehavior", 2)  # It blocks storage too.
    return options


def play_in_the_first_frame(driver, url):
    """Gives what the second frame shows, whether storage threw, the match and its points."""
    when = partial(once_true, driver)
    driver.get(url)
    driver.switch_to.frame(1)
    refused = when("document.documentURI")
    driver.switch_to.default_content()
    driver.switch_to.frame(0)
    play_a_match(driver, "new-game")
    storage = driver.execute_script("try { localStorage.length } catch ({ name }) { return name }")
    points = when("document.querySelector('.framed-points')?.textContent")
    return refused, storage, when("document.querySelector('#table').dataset.matchId"), points


@pytest.mark.timeout(300)
async def test_another_site_frames_a_match_through_nginx_but_not_the_page(site, processes, folder):
    await site.start_game(time_scale=8, scores_url="")
    web = await start_web(site, processes, folder)
    driver = await started(firefox_without_cookies, site, processes, folder)
    async with site_showing(frame_of(f"{web}/embed.html#/play") + frame_of(web)) as blog:
        played = await asyncio.to_thread(play_in_the_first_frame, driver, blog)
    refused, storage, match_id, points = played
    assert (refused.startswith("about:neterror?e=cspBlocked"), storage) == (True, "SecurityError")
    (result,) = (await site.get(f"/results/{match_id}"))["results"]
    assert (result["finished"], points) == (True, f"{result['points']:,} points")


def come_back_to_cleared_storage(driver, link, tokens):
    """The second player is removed and the first deleted. Gives who is listed after each clearing."""
    when = partial(once_true, driver)

    def press(*actions):
        for action in actions:
            when(f"document.querySelector('[data-action={action}]:not(:disabled)')").click()

    def after_a_week_away():
        driver.get(f"{link.url}/healthz")
        driver.execute_script("localStorage.clear()")
        link.refuses_once = b"/browser/players "
        driver.get(f"{link.url}/#/players")
        when("document.querySelector('.player bdi') && !document.body.innerText.includes('…')")
        assert not link.refuses_once
        return when("[...document.querySelectorAll('.player')].map((one) => one.textContent)")

    driver.get(f"{link.url}/healthz")
    keep = (
        "localStorage['spoons.token'] = arguments[0]; localStorage['spoons.others'] = arguments[1]"
    )
    driver.execute_script(keep, tokens[0], ",".join(tokens[1:]))
    driver.get(link.url)
    when("performance.getEntriesByType('resource').some((one) => one.name.endsWith('/players'))")
    everyone = after_a_week_away()
    press("forget", "confirm")
    when("!document.querySelector('[data-action=confirm]')")
    driver.get(f"{link.url}/#/settings")
    press("delete", "confirm")
    when("document.body.innerText.includes('Your data is deleted')")
    return everyone, after_a_week_away()


@pytest.mark.parametrize("start_driver", [pytest.param(firefox, marks=pytest.mark.slow), webkit])
async def test_players_outlive_cleared_storage_unless_they_were_removed_or_deleted(
    site, processes, folder, start_driver
):
    players = {name: site.player() for name in ("Ann", "Bob", "Cat")}
    await club_of(site, site.player(), players)
    await site.record(*(daily(one.id) for one in players.values()))
    driver = await started(start_driver, site, processes, folder)
    async with Proxy(site.game_url) as link:
        tokens = [one.token for one in players.values()]
        everyone, left = await asyncio.to_thread(come_back_to_cleared_storage, driver, link, tokens)
    known = re.compile(r"(Ann|Bob|Cat).*Class 4B.*1-day streak")
    assert [known.fullmatch(row)[1] for row in everyone] == ["Ann", "Bob", "Cat"]
    newcomer, other = left
    assert ("0 matches" in newcomer, known.fullmatch(other)[1]) == (True, "Cat")
