"""Finds faults of accessibility and layout in whatever a tab is showing."""

from tests.support.processes import ROOT

AXE = (ROOT / "frontend/node_modules/axe-core/axe.min.js").read_text()
# The last is a desktop at 200% zoom.
SIZES = [(320, 568), (390, 844), (844, 390), (1440, 900), (720, 450)]

VIOLATIONS = """async () => (await axe.run()).violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 100))}`)"""

LAYOUT_FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (one) => one.getBoundingClientRect();
    const name = (one) => one.outerHTML.slice(0, 70);
    const page = document.documentElement;
    const faults = page.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
    for (const one of all("a, button, select, input").filter((one) => !one.closest("[inert]"))) {
        if (Math.min(box(one).width, box(one).height) < 43.9) faults.push(`small ${name(one)}`);
    }
    if (!document.querySelector(".table")) return faults;
    if (page.scrollHeight > innerHeight) faults.push("scrolls");
    for (const one of all(".panel:not(.result), .result-actions, .showdown li")) {
        const spills = one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
        if (spills) faults.push(`spills ${name(one)}`);
    }
    for (const one of all(".chip").filter((one) => one.scrollWidth > one.clientWidth + 1)) {
        faults.push(`cut short ${name(one)}`);
    }
    const parts = all(`.bar > .round, .bar p > *, .seat > .face, .seat-name, .seat-cards > *,
        .heap > *, .spoons, .status > *, .slot`);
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


async def faults_of(tab, screen):
    """In both themes, and at every size."""
    faults = []
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE)
    for theme in ("light", "dark"):
        await tab.page.emulate_media(color_scheme=theme)
        faults += [(screen, theme, fault) for fault in await tab.page.evaluate(VIOLATIONS)]
    for width, height in SIZES:
        await tab.page.set_viewport_size({"width": width, "height": height})
        faults += [(screen, width, fault) for fault in await tab.page.evaluate(LAYOUT_FAULTS)]
    return faults
