"""Text typed offline is stored, and is sent only to the round, seat and team in which it was typed."""

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    click_button,
    expect_connection_status,
    expect_heading,
    expect_round,
    get_base_url,
    join_workshop,
)
from tests.support.proxies import LossyProxy

READ_STORAGE_SCRIPT = "JSON.stringify(localStorage) + JSON.stringify(sessionStorage)"


class SwitchableProxy(LossyProxy):
    """A proxy that closes each new connection while `is_online` is false."""

    is_online = True

    async def _forward_connection(self, reader, writer):
        if self.is_online:
            await super()._forward_connection(reader, writer)


class OfflinePlayer:
    """The player in seat 1 of team 1, who typed in round 1 while offline."""

    def __init__(self, page, proxy, rival, teammate):
        self.page, self.proxy, self.rival, self.teammate = page, proxy, rival, teammate

    async def reopen_tab(self):
        """Close the tab, restore the network, and return a new tab at the same URL."""
        context, url = self.page.context, self.page.url
        await self.page.close()
        self.proxy.is_online = True
        self.page = await context.new_page()
        await self.page.goto(url)
        return self.page

    async def reconnect_tab(self):
        """Restore the network, and return the existing tab."""
        self.proxy.is_online = True
        return self.page


@pytest.fixture
async def offline_player(server_process, driver, create_page):
    """An `OfflinePlayer` with two unsent cells and an unsent chat draft."""
    async with SwitchableProxy(server_process.port) as proxy:
        page = await join_workshop(await create_page(), f"{get_base_url(proxy.port)}/{driver.code}")
        rival, teammate = await driver.add_player(), await driver.add_player()
        await driver.start_training()
        await actions.fill_worksheet(page, {"verdict": "wrong"})
        await expect_connection_status(page, "saved")
        proxy.is_online = False
        await proxy.close_connections()
        await expect_connection_status(page, "offline")
        await page.locator("#cell-a").fill("0.125")
        await page.locator("#cell-b").fill("7")
        await page.get_by_label("Write to your team").fill("unsent message")
        yield OfflinePlayer(page, proxy, rival, teammate)


async def wait_for_cells(client, **expected_cells):
    await client.wait_until(lambda: client.get_section(v.SheetView).cells == expected_cells)


async def test_offline_input_is_sent_after_tab_is_reopened(offline_player):
    assert offline_player.teammate.get_section(v.SheetView).cells == {"verdict": "wrong"}
    page = await offline_player.reopen_tab()
    await wait_for_cells(offline_player.teammate, verdict="wrong", a="0.125", b="7")
    await expect(page.get_by_label("Write to your team")).to_have_value("unsent message")
    await expect_connection_status(page, "saved")

    # An acknowledged cell is not sent again over a teammate's later edit.
    await offline_player.teammate.send_command(c.Write(1, 1, "a", "3"))
    page = await offline_player.reopen_tab()
    await page.locator("#cell-c").fill("1")
    await wait_for_cells(offline_player.teammate, verdict="wrong", a="3", b="7", c="1")


async def test_offline_input_is_sent_after_pause_ends(driver, offline_player):
    await driver.host.send_command(c.Pause(True))
    page = await offline_player.reopen_tab()
    await expect_heading(page, "Paused")
    await expect_connection_status(page, "saved")
    await driver.host.send_command(c.Pause(False))
    await wait_for_cells(offline_player.teammate, verdict="wrong", a="0.125", b="7")


async def test_offline_input_is_not_sent_to_next_round(driver, offline_player):
    await driver.play_round([offline_player.teammate, offline_player.rival])
    page = await offline_player.reopen_tab()
    await expect_round(page, 2)
    await click_button(page, "No, wrong zone")
    await expect(page.locator("#cell-a")).to_have_value("")
    await wait_for_cells(offline_player.teammate, verdict="wrong")


@pytest.mark.parametrize("restore_connection", [OfflinePlayer.reopen_tab, OfflinePlayer.reconnect_tab])
async def test_offline_input_is_not_sent_to_another_team(driver, offline_player, restore_connection):
    await click_button(offline_player.page, "Send")
    await driver.host.send_command(c.MovePlayer(1, 2))
    page = await restore_connection(offline_player)
    await expect(page.locator("header")).to_contain_text("Team 2")
    await click_button(page, "Yes, own zone")
    await wait_for_cells(offline_player.rival, verdict="own")
    assert driver.host.get_section(v.ChatView).messages == ()
    await expect(page.get_by_label("Write to your team")).to_have_value("unsent message")


async def test_rejoining_discards_drafts_and_replaces_token_in_every_tab(driver, offline_player):
    old_token = await actions.read_seat_token(offline_player.page, driver.code)
    assert "unsent message" in await offline_player.page.evaluate(READ_STORAGE_SCRIPT)
    await driver.host.send_command(c.RemovePlayer(1))
    page = await offline_player.reopen_tab()
    other_tab = await page.context.new_page()
    await other_tab.goto(page.url)
    await expect(actions.get_button(other_tab, "Join as a new player")).to_be_visible()

    await click_button(page, "Join as a new player")
    await page.get_by_label("Your name").fill("Next user")
    await click_button(page, "Join")
    await expect(other_tab.locator(".own-name")).to_have_text("Next user")
    stored_text = await page.evaluate(READ_STORAGE_SCRIPT)
    assert [text for text in (old_token, "unsent message", "0.125") if text in stored_text] == []


async def test_expired_drafts_are_removed(server_process, driver, create_page):
    page = await create_page()
    await page.goto(f"{get_base_url(server_process.port)}/{driver.code}")
    await page.get_by_label("Your name").fill("Rare Name")
    await page.reload()
    await expect(page.get_by_label("Your name")).to_have_value("Rare Name")
    await page.clock.set_system_time(await page.evaluate("Date.now()") / 1000 + 9 * 24 * 3600)
    await page.goto(get_base_url(server_process.port))
    assert "Rare Name" not in await page.evaluate(READ_STORAGE_SCRIPT)
