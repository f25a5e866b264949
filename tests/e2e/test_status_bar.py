"""The timer, a pause, the host's message and the connection's state stay in view on a 360 × 640 phone."""

from msgspec.structs import replace
from playwright.async_api import expect

from perceptron_protocol import commands as c
from tests.support.browser import actions
from tests.support.browser.actions import click_button, get_base_url, get_button, join_workshop
from tests.support.proxies import LossyProxy
from tests.support.workshop_driver import MANUAL_SETTINGS

SHORT_MESSAGE = "Mind the signs."
LONG_MESSAGE = "Check each sum twice before you seal, and ask if anything is unclear. " * 3

# Returns the selectors whose element is missing, outside the viewport, or covered at its top or bottom edge.
FIND_HIDDEN_SCRIPT = """(selectors) => selectors.filter((selector) => {
    const element = document.querySelector(selector);
    if (!element) return true;
    const { left, width, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
    return !isOnTop(top + 2) || !isOnTop(bottom - 2);
})"""


async def assert_in_view(page, selectors):
    try:
        await page.wait_for_function(
            f"(selectors) => !({FIND_HIDDEN_SCRIPT})(selectors).length", arg=selectors
        )
    finally:
        assert await page.evaluate(FIND_HIDDEN_SCRIPT, selectors) == []


async def assert_status_in_view_at_fields(driver, page, field_ids, has_timer=False):
    """Assert that the status bar is in view with each of `field_ids` focused, at both ends of the page.

    Then assert that a long announcement and a pause do not cover the last field.
    """
    status_selectors = [".connection-status", ".announcement .notice", *(["header [role=timer]"] * has_timer)]
    await driver.host.send_command(c.Say(SHORT_MESSAGE))
    for field_id in field_ids:
        field = page.locator(f"#{field_id}")
        await field.tap()
        await expect(page.locator(".keypad")).to_have_count(int(field_id not in ("message", "object-name")))
        await assert_in_view(page, [*status_selectors, f"#{field_id}"])
        for scroll_y in (0, 10_000):
            await page.evaluate("(y) => scrollTo(0, y)", scroll_y)
            await assert_in_view(page, status_selectors)

    # Scroll the field to just below the status bar, where a taller bar would cover it.
    await field.evaluate("(field) => field.scrollIntoView({ block: 'start' })")
    await driver.host.send_command(c.Say(LONG_MESSAGE))
    await driver.host.send_command(c.Pause(True))
    await expect(page.locator(".announcement")).to_contain_text("Check each sum")
    await assert_in_view(page, [*status_selectors, "header .paused", f"#{field_ids[-1]}"])
    await expect(field).to_be_focused()
    await driver.host.send_command(c.Pause(False))


async def test_status_is_in_view_at_worksheet_chat_and_ruling_fields(driver, player_page, create_page):
    rival, _ = await driver.add_player(), await driver.add_player()
    oracle_page = await join_workshop(await create_page(), player_page.url, "Delphi")
    await driver.host.send_command(c.AppointOracle(4))
    await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, timer=600)))
    await driver.start_training()
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "9", "b": "9", "c": "9"})
    await player_page.get_by_text("Too close to tell?").click()
    field_ids = [f"cell-{name}" for name in ("score", "a", "b", "c", "pin1", "pin0")]
    await assert_status_in_view_at_fields(driver, player_page, field_ids, has_timer=True)
    await assert_status_in_view_at_fields(driver, player_page, ["message"], has_timer=True)
    await expect(oracle_page.get_by_role("timer")).to_contain_text("Reveal in")

    await click_button(player_page, "Seal our answer")
    await driver.submit_answer(rival)
    await oracle_page.get_by_text("Enter a line of your own").click()
    await assert_status_in_view_at_fields(driver, oracle_page, ["ruling-1-a", "ruling-1-c"])


async def test_status_is_in_view_at_activity_fields(driver, player_page):
    await click_button(player_page, "Practise a round while you wait")
    await click_button(player_page, "No, wrong zone")
    await player_page.get_by_role("button", name="−1").click()
    await assert_status_in_view_at_fields(driver, player_page, ["cell-c", "cell-a"])

    await driver.host.send_command(c.Begin("collect"))
    await assert_status_in_view_at_fields(driver, player_page, ["object-name", "size-height", "size-depth"])
    await player_page.get_by_label("Name it").fill("stool")
    for dimension in ("height", "width", "depth"):
        await player_page.locator(f"#size-{dimension}").fill("40")
    await click_button(player_page, "Hand it to the indexer")
    await assert_status_in_view_at_fields(driver, player_page, ["index-y", "index-x"])

    await driver.host.send_command(c.Begin("chronocyclegraph"))
    await click_button(player_page, "Start")
    await assert_status_in_view_at_fields(driver, player_page, ["cell-c", "cell-a"])

    await driver.host.send_command(c.Begin("piecework"))
    await driver.host.send_command(c.OpenMarket(60))
    await click_button(player_page, "Take it")
    await assert_status_in_view_at_fields(driver, player_page, ["piece"], has_timer=True)


async def test_offline_notice_and_refusal_leave_timer_visible(server_process, driver, create_page):
    async with LossyProxy(server_process.port) as lossy_proxy:
        player_page = await join_workshop(
            await create_page(), f"{get_base_url(lossy_proxy.port)}/{driver.code}"
        )
        await driver.add_player()
        await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, timer=600)))
        await driver.start_training()
        await driver.host.send_command(c.Say(SHORT_MESSAGE))
        await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "1", "b": "1"})
        await click_button(player_page, "Seal our answer")
        await expect(player_page.get_by_role("alert")).to_contain_text("Before you seal")
        await expect(player_page.locator("#cell-c")).to_be_focused()
        lossy_proxy.is_dropping_responses = True
        await lossy_proxy.close_connections()
        await expect(player_page.get_by_text("Connection lost")).to_be_visible()
        # Notices ignore the pointer, which would hide them from the hit test.
        await player_page.locator(".notices .notice").evaluate_all(
            "(notices) => notices.forEach(({ style }) => style.pointerEvents = 'auto')"
        )
        await assert_in_view(player_page, [".offline", "[role=timer]", ".announcement .notice", "#cell-c"])


async def test_status_bar_follows_visual_viewport_panned_by_keyboard(player_page):
    """Headless Chromium has no on-screen keyboard, so the test sets `visualViewport.offsetTop` itself."""
    await expect(get_button(player_page, "Practise a round while you wait")).to_be_visible()
    bar_top = await player_page.evaluate("""() => {
        Object.defineProperty(visualViewport, "offsetTop", { value: 250 });
        visualViewport.dispatchEvent(new Event("scroll"));
        return document.querySelector("header").getBoundingClientRect().top;
    }""")
    assert bar_top == 250
