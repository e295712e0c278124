"""Checks of one screen. With PARLOUR_SHOTS set to a folder, each also saves pictures there."""

import os
from pathlib import Path

from tests.support.vyper import ROOT

PHONE = {"width": 375, "height": 600}
WIDE = {"width": 1440, "height": 900}
LARGE_TEXT = "150%"

FLAWS = """(mustFit) => {
    const flaws = [];
    const root = document.documentElement;
    if (root.scrollWidth > innerWidth) flaws.push("the page is wider than the screen");
    const room = document.querySelector(".room");
    if (mustFit && room && !document.querySelector("main > .welcome") && root.scrollHeight > innerHeight) {
        flaws.push("the room is taller than the screen");
    }
    const within = document.querySelector("dialog[open]") ?? document;
    for (const control of within.querySelectorAll("button:not(.cell), input, select, a.button, [role=timer]")) {
        if (!control.checkVisibility({ visibilityProperty: true })) continue;
        const name = control.ariaLabel ?? control.textContent;
        if (control.closest("dialog") || !control.closest(".controls, .clock, .top")) control.scrollIntoView({ block: "center", inline: "nearest" });
        else if (!mustFit || !room) control.closest(".controls, .clock, .top").scrollIntoView({ block: "center" });
        const box = control.getBoundingClientRect();
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const isUnderAStory = onTop?.closest(".cover") && !onTop.closest(".cover").contains(control);
        if (box.left < 0 || box.right > innerWidth + 1) flaws.push(`${name} is off the side`);
        else if (!control.contains(onTop) && !isUnderAStory) flaws.push(`${name} is hidden by ${onTop?.outerHTML.slice(0, 80)}`);
        const isCut = control.scrollWidth > control.clientWidth + 6 || control.scrollHeight > control.clientHeight + 6;
        if (control.matches("button") && isCut) flaws.push(`the words of ${name} do not fit`);
    }
    for (const part of document.querySelectorAll("html, dialog, .sheet, .cover, .muster")) part.scrollTop = 0;
    return flaws;
}"""
AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 30))))"


def look(page, name, *, must_fit=True):
    """Nothing overflows, and no control is covered or cut off."""
    page.evaluate(SETTLED)
    if folder := os.environ.get("PARLOUR_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, animations="disabled")
    flaws = page.evaluate(FLAWS, must_fit)
    assert not flaws, f"{name}: {flaws}"


def survey(page, name):
    """Looks at the screen in both sizes and both themes, and with large text. axe-core finds nothing serious."""
    if not page.evaluate("() => 'axe' in globalThis"):
        page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text())
    size, is_pictured = page.viewport_size, "PARLOUR_SHOTS" in os.environ
    for label, viewport, text in (("wide", WIDE, ""), ("large", PHONE, LARGE_TEXT), ("phone", PHONE, "")):
        page.set_viewport_size(viewport)
        page.evaluate("(size) => document.documentElement.style.fontSize = size", text)
        for theme in ("dark", "light") if label == "phone" or is_pictured else ("light",):
            page.emulate_media(color_scheme=theme)
            look(page, f"{name}.{label}.{theme}", must_fit=not text)
            if label == "phone":
                violations = page.evaluate(AXE)
                assert not violations, f"{name}, {theme}: {violations}"
    page.set_viewport_size(size)
    page.evaluate(SETTLED)
