"""A driver that uses only the keyboard and the accessibility tree, as a screen reader user does."""

import re

from playwright.async_api import expect

MAX_TAB_PRESSES = 80

# A screen reader announces changes inside a live region, but not a region that is inserted with its text.
_RECORD_ANNOUNCEMENTS_SCRIPT = """
window.announcements = [];
new MutationObserver((mutations) => {
    const liveSelector = "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log]";
    const elements = mutations.map(({ target }) =>
        target instanceof Element ? target : target.parentElement);
    const regions = elements.map((element) => element?.closest(liveSelector));
    for (const region of new Set(regions)) {
        if (region?.textContent) announcements.push(region.textContent);
    }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""

# Returns the key that moves the focus towards `control`, or null if it is there. Throws if the focus is not
# visible.
_GET_NEXT_KEY_SCRIPT = """(control, hasTabbed) => {
    const focus = document.activeElement;
    if (hasTabbed && focus !== document.body) {
        const box = focus.closest("label") ?? focus, { x, y, width, height } = focus.getClientRects()[0];
        const hasRing = [box, ...box.children].some((node) =>
            getComputedStyle(node).outlineStyle !== "none") ||
            getComputedStyle(box, "::after").outlineStyle !== "none";
        const isVisible = [0.1, 0.5, 0.9].some((fraction) =>
            box.contains(document.elementFromPoint(x + width / 2, y + height * fraction)));
        if (!hasRing || !isVisible) {
            throw Error(`The focus is not visible on ${focus.outerHTML.slice(0, 200)}`);
        }
    }
    if (focus === control) return null;
    return focus.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""


class ScreenReaderDriver:
    """Operates one page by keyboard, and records its live region announcements."""

    @classmethod
    async def open_page(cls, page, url):
        """Navigate `page` to `url`, and return a driver for it."""
        self = cls()
        self._page = page
        await page.add_init_script(_RECORD_ANNOUNCEMENTS_SCRIPT)
        await page.goto(url)
        return self

    def find_control(self, role, name, group=None):
        """Return the first control with `role` in `group`. `name` is a prefix of its name, or a pattern."""
        scope = self._page.get_by_role("group", name=group) if group else self._page
        pattern = re.compile(f"^{re.escape(name)}") if isinstance(name, str) else name
        return scope.get_by_role(role, name=pattern).first

    async def focus_control(self, role, name, group=None):
        """Move the focus to a control with Tab or Shift+Tab, and return its locator."""
        control = self.find_control(role, name, group)
        await expect(control).to_be_enabled()
        handle = await control.element_handle()
        for tab_count in range(MAX_TAB_PRESSES):
            if (key := await handle.evaluate(_GET_NEXT_KEY_SCRIPT, tab_count > 0)) is None:
                return control
            await self.press_key(key)
        raise AssertionError(f"{MAX_TAB_PRESSES} Tab presses did not focus the {role} {name!r}")

    async def press_key(self, key):
        await self._page.keyboard.press(key)

    async def press_button(self, name, group=None):
        await self.focus_control("button", name, group)
        await self.press_key("Enter")

    async def type_text(self, name, text, role="textbox"):
        """Focus the control `name` and type `text`. In a list of options, typing selects one."""
        await self.focus_control(role, name)
        await self._page.keyboard.type(text)

    async def read_aria_snapshot(self, role="main", name=None):
        region = self._page.get_by_role(role) if name is None else self.find_control(role, name)
        return await region.aria_snapshot()

    async def wait_for_announcement(self, pattern):
        """Wait for an announcement that matches `pattern`, discard the earlier ones, and return the match."""
        script = """(pattern) => {
            const index = announcements.findIndex((text) => RegExp(pattern).test(text));
            return index >= 0 && (announcements.splice(0, index), announcements[0]);
        }"""
        announcement = await (await self._page.wait_for_function(script, arg=pattern)).json_value()
        return re.search(pattern, announcement)

    async def expect_focus_retained(self):
        """Wait until an element other than the body has the focus."""
        await self._page.wait_for_function("() => document.activeElement !== document.body")
