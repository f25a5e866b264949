"""The host's agenda: steps that depend on the bag's subject, and navigation with a presentation clicker."""

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, Subject
from tests.support.browser.actions import (
    PROJECTOR,
    click_button,
    expect_connection_status,
    expect_heading,
    get_base_url,
    get_button,
)
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver

BIRD_SUBJECT = Subject("Gentoo", "Adelie", "flipper (mm)", "bill (mm)")
BIRD_CARDS = (
    CardInput("one", 1, "210", "74.5"),
    CardInput("two", 1, "204", "70"),
    CardInput("three", -1, "186", "38"),
    CardInput("four", -1, "196", "41"),
)


@pytest.fixture
async def driver(server_process):
    """A workshop with the classroom lesson."""
    async with open_workshop_driver(server_process.url, lesson="classroom") as workshop_driver:
        yield workshop_driver


def get_activity(driver):
    return driver.host.get_section(v.RoomView).activity


async def press_key(page, key):
    """Press `key` on the host's page, and wait for the reply to any command that it sent."""
    await page.keyboard.press(key)
    await expect_connection_status(page, "saved")


async def assert_key_is_ignored(driver, host_page, key):
    """Press `key` on `host_page`, and assert that the activity, playback and round do not change."""

    def read_state():
        return get_activity(driver), driver.host.get_section(v.PlaybackView), driver.round_view

    await driver.host.send_command(c.Lock(False))  # Barrier: the reply follows all earlier updates.
    expected_state = read_state()
    await press_key(host_page, key)
    await driver.host.send_command(c.Lock(False))
    assert read_state() == expected_state


async def start_run(driver):
    """Start a run that is planned for two corrections."""
    await driver.host.send_command(c.PlanFor(2))
    await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).ready)
    await driver.host.send_command(c.StartRun())


async def test_agenda_skips_steps_that_need_furniture(driver, host_page):
    await driver.host.send_command(c.FillBag(BIRD_SUBJECT, BIRD_CARDS))
    await click_button(host_page, "Go on to the introduction")
    await expect(host_page.locator(".agenda li")).to_have_count(7)
    await expect(host_page.locator(".agenda")).not_to_contain_text("Measure")
    await click_button(host_page, "Go on to training")
    await expect(host_page.locator(".notes")).to_contain_text("step 3 of 7")
    await start_run(driver)
    await driver.host.send_command(c.EndRun(1))
    await expect(get_button(host_page, "Go on to the machine’s run")).to_be_visible()

    await driver.host.send_command(c.AddCards((), aside=(CardInput("five", 1, "207", "60"),)))
    await click_button(host_page, "Go on to predictions")
    await expect(host_page.locator(".notes")).to_contain_text("cards that were set aside")
    await expect(host_page.locator(".notes")).not_to_contain_text("chairs")


async def test_switch_to_furniture_needs_confirmation_and_empties_bag(driver, host_page):
    await driver.host.send_command(c.FillBag(BIRD_SUBJECT, BIRD_CARDS))
    await driver.host.send_command(c.Begin("train"))
    await host_page.get_by_text("Other subjects").click()
    await click_button(host_page, "Back to furniture")
    await expect(host_page.get_by_role("alertdialog")).to_contain_text("empties the bag")
    await click_button(host_page, "Cancel")
    await expect(host_page.locator(".card-table tbody tr")).to_have_count(len(BIRD_CARDS))
    await click_button(host_page, "Back to furniture")
    await click_button(host_page, "Back to furniture")
    await driver.host.wait_until(lambda: driver.host.get_section(v.BagView).graph.subject is None)
    assert driver.host.get_section(v.SetupView).cards == ()
    await expect(host_page.locator(".agenda")).to_contain_text("Measure")


async def test_clicker_steps_and_draws_without_interrupting_work(driver, host_page):
    players = [await driver.add_player(), await driver.add_player()]
    await expect_heading(host_page, "Players are joining")
    await press_key(host_page, "PageDown")
    await expect(host_page.locator(".perceptron-diagram")).to_be_visible()
    for key, expected_step in [("PageDown", "1"), ("ArrowRight", "2"), ("PageUp", "1"), ("ArrowLeft", "0")]:
        await press_key(host_page, key)
        await expect(host_page.get_by_role("slider")).to_have_value(expected_step)
    await assert_key_is_ignored(driver, host_page, "PageUp")
    await driver.host.send_command(c.Pause(True))
    await expect_heading(host_page, "Paused")
    await assert_key_is_ignored(driver, host_page, "PageDown")
    await driver.host.send_command(c.Pause(False))
    await host_page.get_by_text("Messages", exact=True).click()
    await host_page.get_by_label("Message everybody").focus()
    await assert_key_is_ignored(driver, host_page, "ArrowRight")
    await host_page.get_by_label("Message everybody").blur()

    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.Begin("collect"))
    await expect_heading(host_page, "measuring")
    await assert_key_is_ignored(driver, host_page, "PageDown")
    await driver.host.send_command(c.Configure(MANUAL_SETTINGS))
    await driver.host.send_command(c.Begin("train"))
    await start_run(driver)
    await expect_heading(host_page, "at work")
    await assert_key_is_ignored(driver, host_page, "PageDown")
    for player in players:
        await driver.submit_answer(player)
    await expect(get_button(host_page, "Draw the next card")).to_be_visible()
    await assert_key_is_ignored(driver, host_page, "PageUp")
    await press_key(host_page, "PageDown")
    await driver.host.wait_until(lambda: driver.round_view.number == 2)


async def test_clicker_controls_projector_only_in_host_browser(
    server_process, driver, host_page, create_page
):
    await driver.host.send_command(c.TakeBag("classroom"))
    await start_run(driver)
    await driver.host.send_command(c.EndRun(1))
    await driver.host.send_command(c.Begin("debrief"))
    await expect_heading(host_page, "few numbers")
    public_projector_page = await create_page(PROJECTOR)
    host_projector_page = await host_page.context.new_page()
    for projector_page in (public_projector_page, host_projector_page):
        await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
        await expect_heading(projector_page, "few numbers")
    public_sockets = []
    public_projector_page.on("websocket", lambda socket: public_sockets.append(socket))
    await public_projector_page.keyboard.press("PageDown")
    for key, expected_page_index in [("PageDown", 1), ("ArrowDown", 2), ("PageUp", 1)]:
        heading = await host_projector_page.get_by_role("heading", level=1).inner_text()
        await host_projector_page.keyboard.press(key)
        await expect(host_projector_page.get_by_role("heading", level=1)).not_to_have_text(heading)
        await driver.host.send_command(c.Lock(False))  # Barrier: the reply follows all earlier updates.
        assert driver.host.get_section(v.ThemeView).theme == expected_page_index
    assert public_sockets == []
