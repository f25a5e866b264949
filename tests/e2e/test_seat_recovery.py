"""Seats and input survive reloads, closed tabs, suspended connections and a change of device."""

import asyncio
import re
import time

from msgspec.structs import replace
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.frames import Hello
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    expect_heading,
    expect_round,
    get_base_url,
    get_button,
    join_workshop,
    select_option,
)
from tests.support.scenarios.all_stages import visit_all_stages
from tests.support.servers import BlackholeProxy
from tests.support.workshop_driver import MANUAL_SETTINGS, open_raw_socket

GET_CARET_SCRIPT = "() => [document.activeElement.id, document.activeElement.selectionStart]"


async def capture_page_state(page):
    """Return the page's text without countdowns, its input values and its pressed buttons' labels."""
    await expect(page.get_by_text("One moment…")).to_have_count(0)
    if await page.locator(".keypad").is_visible():
        await click_button(page, "Hide")
    field_values = await page.evaluate(
        "() => [...document.querySelectorAll('input')].map((field) => field.value)"
    )
    pressed_buttons = await page.locator("[aria-pressed=true]").all_inner_texts()
    await actions.expect_connection_status(page, "saved")
    return (
        re.sub(r"\d+ s left|\d+:\d\d", "", await page.locator("main").inner_text()),
        field_values,
        pressed_buttons,
    )


async def test_reload_restores_same_screen_in_every_stage(server_process, driver, player_page, create_page):
    oracle_page = None
    async for headings in visit_all_stages(driver, player_page):
        if oracle_page is None:
            oracle_page = await join_workshop(await create_page(), player_page.url)
            await driver.host.send_command(c.AppointOracle(3))
        expected_state = await capture_page_state(player_page)
        await asyncio.gather(player_page.reload(), oracle_page.reload())
        await expect_heading(player_page, headings.player)
        # Wait for the inputs of any lazily loaded part of the screen.
        await expect(player_page.locator("input")).to_have_count(len(expected_state[1]))
        assert await capture_page_state(player_page) == expected_state
        await expect(oracle_page.locator("header")).to_contain_text("Oracle")
    assert sum(len(team.members) for team in driver.host.find_section(v.RosterView).teams) == 2


async def test_host_link_controls_workshop_from_second_device_in_every_stage(
    driver, host_page, player_page, create_page
):
    await host_page.get_by_text("Host link, for a second device").click()
    field = host_page.get_by_label("Whoever has this link")
    await expect(field).not_to_have_value("")
    host_url, second_page, is_locked = await field.input_value(), await create_page(), False
    async for headings in visit_all_stages(driver, player_page):
        await asyncio.gather(second_page.goto(host_url), host_page.reload())
        for page in (host_page, second_page):
            await expect_heading(page, headings.host)
        is_locked = not is_locked
        await second_page.get_by_label("Lock the room").click()
        await expect(host_page.get_by_label("Lock the room")).to_be_checked(checked=is_locked)
        await second_page.evaluate("localStorage.clear(), sessionStorage.clear()")
        await second_page.goto("about:blank")


async def test_late_player_joins_smallest_team_without_blocking_any_stage(driver, player_page, create_page):
    late_page = await create_page()
    async for headings in visit_all_stages(driver, player_page):
        # Many abandoned seats would be left out of the teams' sizes, so only the latest 15 stay.
        seat_ids = sorted(
            member.seat for team in driver.host.get_section(v.RosterView).teams for member in team.members
        )
        for seat_id in seat_ids[2:-15]:
            await driver.host.send_command(c.RemovePlayer(seat_id))
        size_by_team = {team.team: len(team.members) for team in driver.host.get_section(v.RosterView).teams}
        await join_workshop(late_page, player_page.url)
        await expect(late_page.locator("header b")).to_contain_text(
            f"Team {min(size_by_team, key=size_by_team.get)}"
        )
        # The late player stays present and idle, which must not block the other players.
        await expect_heading(
            late_page, headings.player if headings.player == headings.projector else re.compile(r"\w")
        )
        await late_page.evaluate("localStorage.clear(), sessionStorage.clear()")


async def test_code_entry_restores_seat_and_host_transfers_it_to_new_device(
    server_process, driver, host_page, player_page, create_page
):
    await driver.start_training()
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "0.4"})
    tab = await player_page.context.new_page()
    await tab.goto(get_base_url(server_process.port))
    await tab.get_by_label("Workshop code").fill(driver.code)
    await click_button(tab, "Continue")
    await expect(tab.locator(".own-name")).to_have_text("Vega")

    new_page = await join_workshop(await create_page(), player_page.url, "new phone")
    await host_page.locator("summary", has_text="Vega").click()
    await select_option(host_page, "Hand this seat to a new device", "new phone")
    await click_button(host_page, "Hand it over")
    await expect(new_page.locator(".own-name")).to_have_text("Vega")
    await expect(new_page.locator("#cell-a")).to_have_value("0.4")
    await expect_heading(player_page, "handed to another device")


async def test_two_tabs_share_seat_without_reconnecting(driver, player_page):
    await driver.add_player()
    await driver.start_training()
    second_tab = await player_page.context.new_page()
    sockets = []
    for page in (player_page, second_tab):
        page.on("websocket", lambda socket: sockets.append(socket))
    await second_tab.goto(player_page.url)
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "1", "b": "2"})
    await expect(second_tab.locator("#cell-b")).to_have_value("2")
    await second_tab.locator("#cell-c").fill("3")
    await click_button(second_tab, "Seal our answer")
    await expect_heading(player_page, "Sealed")
    assert len(sockets) == 1
    assert len(driver.host.find_section(v.RosterView).teams[0].members) == 1


async def test_pages_catch_up_on_visibility_change_after_stalled_connection(
    server_process, driver, create_page
):
    players = [await driver.add_player(), await driver.add_player()]
    await driver.start_training()
    async with BlackholeProxy(server_process.port) as proxy:
        player_page = await join_workshop(await create_page(), f"{get_base_url(proxy.port)}/{driver.code}")
        host_page, projector_page = await create_page(LAPTOP), await create_page(PROJECTOR)
        await host_page.goto(f"{get_base_url(proxy.port)}/host?code={driver.code}#{driver.host_token}")
        await projector_page.goto(f"{get_base_url(proxy.port)}/projector?code={driver.code}")
        for page in (player_page, host_page, projector_page):
            await expect(page.locator(".card-view h2")).to_have_text("Stool")
        proxy.drop_traffic()
        for _ in range(2):
            await driver.play_round(players)
        proxy.resume_traffic()
        for page in (player_page, host_page, projector_page):
            assert await actions.read_displayed_line(page) == ["0.5", "-0.1", "-0.2"]
            await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            line = " ".join(driver.round_view.thread.line)
            await expect(page.locator(".graph-view svg")).to_have_attribute("data-line", line, timeout=2000)
        await expect_round(player_page, 3)


async def test_partial_number_focus_and_caret_survive_updates_and_reload(server_process, driver, player_page):
    rival, teammate = await driver.add_player(), await driver.add_player()
    await driver.start_training()
    await actions.fill_worksheet(player_page, {"verdict": "wrong"})
    await player_page.locator("#cell-b").tap()
    await actions.tap_keys(player_page, "-1.5")
    await player_page.keyboard.press("ArrowLeft")
    await teammate.send_command(c.Write(1, 1, "a", "0.95"))
    await driver.submit_answer(rival)
    await driver.host.send_command(c.RenamePlayer(1, "renamed"))
    await expect(player_page.locator(".own-name")).to_have_text("renamed")
    await expect(player_page.locator("#cell-a")).to_have_value("0.95")
    assert await player_page.evaluate(GET_CARET_SCRIPT) == ["cell-b", 3]

    # The next digit is typed while the server is down, so only browser storage has it.
    await server_process.kill_process()
    await actions.tap_keys(player_page, "0")
    await player_page.goto("about:blank")
    await server_process.start()
    await player_page.go_back()
    await player_page.reload()
    await expect(player_page.locator("#cell-b")).to_have_value("−1.05")
    assert await player_page.evaluate(GET_CARET_SCRIPT) == ["cell-b", 4]
    await actions.tap_keys(player_page, "2")
    await teammate.wait_until(lambda: teammate.find_section(v.SheetView).cells["b"] == "−1.025")


async def test_double_click_sends_one_command(driver, host_page):
    await get_button(host_page, "Add a team").dblclick()
    await click_button(host_page, "Take the classroom bag")
    await expect_heading(host_page, "ready")
    await expect(host_page.locator(".roster-panel h3")).to_have_count(3)


async def test_countdown_is_correct_with_ten_minute_clock_skew(server_process, driver, create_page):
    await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, timer=300)))
    await driver.start_training()
    pages = [await create_page(), await create_page(PROJECTOR)]
    for page, minutes in zip(pages, (10, -10), strict=True):
        await page.clock.set_system_time(time.time() + 60 * minutes)
    await join_workshop(pages[0], f"{get_base_url(server_process.port)}/{driver.code}")
    await pages[1].goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")

    async def read_displayed_seconds(page):
        minutes, seconds = re.findall(r"\d+", await page.get_by_role("timer").inner_text())
        return 60 * int(minutes) + int(seconds)

    async def fetch_remaining_seconds():
        async with open_raw_socket(server_process.url, Hello("projector", "s", driver.code)) as socket:
            return (driver.round_view.stage.ends_at - socket.hello_reply[0].clock) / 1000

    for page, minutes in zip(pages, (10, -10), strict=True):
        assert round((await page.evaluate("Date.now()") / 1000 - time.time()) / 60) == minutes
        for _ in range(2):
            max_seconds = await fetch_remaining_seconds()
            displayed_seconds = await read_displayed_seconds(page)
            min_seconds = await fetch_remaining_seconds()
            assert min_seconds - 1 <= displayed_seconds <= max_seconds + 3
            # Simulate a clock correction on the device.
            await page.clock.set_system_time(time.time())


async def test_equivalent_number_formats_compare_equal(driver, player_page):
    rival = await driver.add_player()
    await driver.start_training()
    await actions.submit_answer(player_page, a="-1,025", b="-.5", c="+0.950")
    await driver.submit_answer(rival, a="−1.025", b="−0,50", c=".95")
    [group] = (await driver.wait_for_stage(v.Revealed)).stage.comparison.groups
    assert (group.teams, group.line) == ((1, 2), ("-1.025", "-0.5", "0.95"))
