"""Accessibility checks: axe-core in both themes, and controls that zooming makes unreachable."""

from functools import cache
from pathlib import Path

# Building the client downloads this file, at the version in deno.lock.
AXE_SCRIPT_PATH = Path(__file__).parents[3] / "clients/web/node_modules/axe-core/axe.min.js"
WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
# A page sees zoom as a smaller viewport. These are a 1280×720 window at 200%, and WCAG's narrowest width.
ZOOMED_VIEWPORT, NARROWEST_VIEWPORT = {"width": 640, "height": 360}, {"width": 320, "height": 360}

_FIND_VIOLATIONS_SCRIPT = """async (runOnly) => {
    for (const animation of document.getAnimations()) {
        if (animation.effect.getTiming().iterations < Infinity) animation.finish();
    }
    // Axe skips the contrast check for text over a background image, such as the page's grid.
    const backgrounds = [document.documentElement, document.body];
    backgrounds.forEach(({ style }) => style.backgroundImage = "none");
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    backgrounds.forEach(({ style }) => style.backgroundImage = "");
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html, any, all, none }) =>
        `${id}: ${html.slice(0, 120)} (${[...any, ...all, ...none][0].message})`));
}"""

_RECORD_CONTROLS_SCRIPT = """() => {
    window.controls = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((control) => control.checkVisibility() && !control.closest(".keypad"));
}"""

_FIND_ZOOM_FAULTS_SCRIPT = """() => {
    const root = document.documentElement, faults = [];
    if (root.scrollWidth > root.clientWidth) faults.push(`scrolls sideways, to ${root.scrollWidth}`);
    for (const control of controls.filter((element) => element.isConnected)) {
        const isReachable = ["center", "start", "end"].some((block) => {
            control.scrollIntoView({ block, inline: "center", behavior: "instant" });
            const { x, y, width, height } = control.getClientRects()[0] ?? {};
            const hit = width ? document.elementFromPoint(x + width / 2, y + height / 2) : null;
            // The keypad is shown only while a number field has the focus, so it may cover other controls.
            if (hit?.closest(".keypad") && !control.matches(".number")) return true;
            return hit && (control.closest("label") ?? control).contains(hit);
        });
        if (!isReachable) faults.push(`out of reach: ${control.outerHTML.slice(0, 120)}`);
    }
    scrollTo(0, 0);
    return faults;
}"""


@cache
def _read_axe_script():
    return AXE_SCRIPT_PATH.read_text(encoding="utf-8")


async def find_violations(page):
    """Return axe-core's WCAG 2.2 AA violations in the light theme, and colour violations in the dark."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(f"{_read_axe_script()}; 0")
    light_violations = await page.evaluate(_FIND_VIOLATIONS_SCRIPT, WCAG_22_AA)
    await page.emulate_media(color_scheme="dark")
    dark_violations = await page.evaluate(_FIND_VIOLATIONS_SCRIPT, COLOUR_RULES)
    await page.emulate_media(color_scheme="light")
    return light_violations + [f"in the dark, {violation}" for violation in dark_violations]


async def find_zoom_faults(page, viewport):
    """Resize `page` to `viewport`, and return any horizontal overflow and unreachable controls."""
    original_viewport = page.viewport_size
    await page.evaluate(_RECORD_CONTROLS_SCRIPT)
    await page.set_viewport_size(viewport)
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    faults = await page.evaluate(_FIND_ZOOM_FAULTS_SCRIPT)
    await page.set_viewport_size(original_viewport)
    return [f"at {viewport['width']} px, {fault}" for fault in faults]


class AccessibilityAudit:
    """Collects the faults of many screens, so that one test run reports each of them once.

    `faults` maps each fault to the first screen that had it.
    """

    def __init__(self):
        self.faults = {}

    async def check_page(self, screen_name, page, viewport=NARROWEST_VIEWPORT):
        for fault in await find_violations(page) + await find_zoom_faults(page, viewport):
            self.faults.setdefault(fault, screen_name)

    def __str__(self):
        return "\n".join(f"{screen_name}: {fault}" for fault, screen_name in self.faults.items())
