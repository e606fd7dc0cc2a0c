"""Finds faults of accessibility and layout in whatever a tab is showing."""

import os
from pathlib import Path

from tests.support.processes import ROOT

AXE = (ROOT / "frontend/node_modules/axe-core/axe.min.js").read_text()
# Width, height, and the text's size in percent.
SIZES = [
    *((320, 568, percent) for percent in (100, 200)),
    *((360, 740, percent) for percent in (100, 150, 200)),
    *((844, 390, percent) for percent in (100, 200)),
    (390, 844, 100),
    (720, 450, 100),  # A desktop at 200% zoom.
    (1440, 900, 100),
]
TEXT_SIZE_IS = "(percent) => getComputedStyle(document.body).fontSize === `${percent * 16 / 100}px`"
# A wall sizes its type in the frame after the window has changed.
WALL_IS_FITTED = """() => document.querySelector(".fitted")
    && new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"""

VIOLATIONS = """async () => (await axe.run()).violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 100))}`)"""

LAYOUT_FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (one) => one.getBoundingClientRect();
    const name = (one) => one.outerHTML.slice(0, 70);
    const isInUse = (one) => !one.closest("[inert]") && one.checkVisibility();
    const page = document.documentElement;
    const faults = page.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
    for (const one of all("a, button, select, input").filter(isInUse)) {
        if (Math.min(box(one).width, box(one).height) < 43.9) faults.push(`small ${name(one)}`);
    }
    if (!document.querySelector(".table")) return faults;
    if (page.scrollHeight > innerHeight) faults.push("scrolls");
    const isEnlarged = getComputedStyle(page).fontSize !== "16px";
    for (const one of all(".panel, .result-actions, .showdown li")) {
        const mayScroll = one.matches(isEnlarged ? ".panel" : ".result");
        const spills = (!mayScroll && one.scrollHeight > one.clientHeight + 1)
            || one.scrollWidth > one.clientWidth + 1;
        if (spills) faults.push(`spills ${name(one)}`);
    }
    for (const one of all(".chip").filter((one) => one.scrollWidth > one.clientWidth + 1)) {
        faults.push(`cut short ${name(one)}`);
    }
    const parts = all(`.bar > .round, .bar p > *, .seat > .face, .seat-name > *,
        .seat-cards > :not(.ring .dealer), .heap > *, [data-action="grab"], .status > *, .slot`);
    for (const [at, one] of parts.entries()) {
        const a = box(one);
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
            faults.push(`clipped ${name(one)}`);
        }
        for (const other of parts.slice(at + 1)) {
            const b = box(other);
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
        }
    }
    return faults;
}"""


# Text that lies outside the screen or its own box. A name at the table may end in an ellipsis.
TEXT_FAULTS = """() => {
    const faults = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const range = document.createRange();
        range.selectNode(text);
        const a = range.getBoundingClientRect();
        const holder = text.parentElement;
        if (!a.width || !holder.checkVisibility()) continue;
        if (holder.closest(".unseen, svg, .seat-name b, .showdown bdi, .pile, #ranks .name")) continue;
        const fault = (what) => faults.push(`${what}: ${text.data.slice(0, 40)}`);
        if (a.left < -1 || a.right > innerWidth + 1) fault("off the screen");
        const lines = range.getClientRects().length;
        if (lines > 2 && text.length / lines < 3) fault("squeezed");
        const BOXES = ".button, .callout, .status, .bar, .box, .notice, .panel, .tabs a, .tiles div, td, li";
        for (let one = holder.closest(BOXES); one; one = one.parentElement.closest(BOXES)) {
            const b = one.getBoundingClientRect();
            const slack = parseFloat(getComputedStyle(holder).fontSize) / 4;
            const scrolls = getComputedStyle(one).overflowY === "auto";
            const tall = !scrolls && (a.top < b.top - slack || a.bottom > b.bottom + slack);
            const wide = !holder.closest(".calendar") && (a.left < b.left - 1 || a.right > b.right + 1);
            if (tall || wide) fault(`outside ${one.className || one.tagName}`);
        }
    }
    const ruler = new OffscreenCanvas(1, 1).getContext("2d");
    for (const select of document.querySelectorAll("select")) {
        const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
        ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        const cut = [...select.options].find(({ text }) => ruler.measureText(text).width > room + 1);
        if (cut) faults.push(`cut short: ${cut.text}`);
        const label = select.closest(".speed")?.firstElementChild.getBoundingClientRect();
        if (label?.right > select.getBoundingClientRect().right) faults.push(`label of ${select.name}`);
    }
    return faults;
}"""


async def set_text_size(devtools, percent):
    """As the browser's own setting does."""
    sizes = {"standard": 16 * percent // 100, "fixed": 13 * percent // 100}
    await devtools.send("Page.setFontSizes", {"fontSizes": sizes})


async def faults_of(tab, screen, themes=("dark", "light")):
    """At every size. With SCREENSHOTS set to a folder, it saves each there."""
    faults, devtools = [], await tab.devtools()
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE)
    for theme in themes:
        await tab.page.emulate_media(color_scheme=theme)
        faults += [(screen, theme, fault) for fault in await tab.page.evaluate(VIOLATIONS)]
    for width, height, percent in SIZES:
        await tab.page.set_viewport_size({"width": width, "height": height})
        await set_text_size(devtools, percent)
        await tab.page.wait_for_function(TEXT_SIZE_IS, arg=percent)
        await tab.page.evaluate(WALL_IS_FITTED)
        found = await tab.page.evaluate(LAYOUT_FAULTS) + await tab.page.evaluate(TEXT_FAULTS)
        faults += [(screen, f"{width} px", f"{percent}%", fault) for fault in found]
        if folder := os.environ.get("SCREENSHOTS"):
            language = await tab("html").get_attribute("lang")
            name = f"{language}-{width}-{percent}-{screen.replace('/', ' ')}.png"
            # Playwright's own way to take a whole page undoes the text size.
            whole = await tab.page.evaluate("document.documentElement.scrollHeight")
            await tab.page.set_viewport_size({"width": width, "height": whole})
            await tab.page.screenshot(path=Path(folder) / name)
    return faults
