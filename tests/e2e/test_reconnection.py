"""Recovery from lost replies, failed handshakes and temporary refusals, and polling from many tabs."""

import re

import pytest
from playwright.async_api import expect

from human_perceptron.runtime import workshop_session
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import click_button, expect_connection_status, get_base_url, join_workshop
from tests.support.proxies import FilteringProxy, LossyProxy
from tests.support.raw_http import fetch_metrics
from tests.support.servers import run_in_process_server
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_workshop_driver

CELLS = {"a": "1", "b": "2", "c": "3", "pin0": "4", "pin1": "5"}


class UpgradeBlocker(LossyProxy):
    """A proxy that refuses the first `refusal_count` WebSocket upgrades, and never drops a poll."""

    def __init__(self, port, refusal_count):
        super().__init__(port)
        self.refusal_count = refusal_count

    async def _forward_connection(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if head.startswith(b"GET /ws ") and self.fault_counts["refusals"] < self.refusal_count:
            self.fault_counts["refusals"] += 1
            return
        await super()._forward_connection(PrefixedReader(head, reader), writer)


class PrefixedReader:
    """A stream reader that returns `prefix` before the data of `reader`."""

    def __init__(self, prefix, reader):
        self._prefix, self._reader = prefix, reader

    async def read(self, size):
        prefix, self._prefix = self._prefix, b""
        return prefix or await self._reader.read(size)


async def count_polling_hellos(server):
    return (await fetch_metrics(server.url)).get("hellos_total:polling", 0)


async def start_worksheet(driver, page):
    """Return the teammate of `page`, once `page` shows the worksheet's number fields."""
    _, teammate = await driver.add_player(), await driver.add_player()
    await driver.start_training()
    await actions.fill_worksheet(page, {"verdict": "wrong"})
    await expect_connection_status(page, "saved")
    return teammate


async def test_cells_are_pipelined_and_resent_without_duplicates(server_process, driver, create_page):
    async with LossyProxy(server_process.port) as lossy_proxy:
        page = await join_workshop(await create_page(), f"{get_base_url(lossy_proxy.port)}/{driver.code}")
        teammate = await start_worksheet(driver, page)
        lossy_proxy.is_dropping_responses = True
        for cell, text in CELLS.items():
            await page.locator(f"#cell-{cell}").fill(text)
        await page.get_by_label("Write to your team").fill("once")
        await click_button(page, "Send")
        await teammate.wait_until(lambda: (chat := teammate.find_section(v.ChatView)) and chat.messages)
        assert teammate.get_section(v.SheetView).cells == {"verdict": "wrong", **CELLS}

        lossy_proxy.is_dropping_responses = False
        await lossy_proxy.close_connections()
        await expect_connection_status(page, "saved")
        await expect(page.get_by_label("Write to your team")).to_have_value("")
        await expect(page.get_by_role("alert").locator(".notice")).to_have_count(0)
        assert [message.text for message in teammate.get_section(v.ChatView).messages] == ["once"]


async def test_refused_cell_is_resent_when_reply_was_lost(server_process, driver, create_page):
    async with LossyProxy(server_process.port) as lossy_proxy:
        page = await join_workshop(await create_page(), f"{get_base_url(lossy_proxy.port)}/{driver.code}")
        teammate = await start_worksheet(driver, page)
        lossy_proxy.is_dropping_responses = True
        await driver.submit_answer(teammate, a="9")
        await page.locator("#cell-a").fill("1")

        async def is_refused():
            return (await fetch_metrics(server_process.url)).get("refusals_total:sealed")

        await wait_until(is_refused)
        await teammate.send_command(c.Unseal(1, 1))
        await page.locator("#cell-b").fill("2")
        await teammate.wait_until(lambda: teammate.get_section(v.SheetView).cells["b"] == "2")
        assert teammate.get_section(v.SheetView).cells["a"] == "9"

        lossy_proxy.is_dropping_responses = False
        await lossy_proxy.close_connections()
        await teammate.wait_until(lambda: teammate.get_section(v.SheetView).cells.get("a") == "1")


@pytest.mark.parametrize(("refusal_count", "expected_polling_hellos"), [(2, 0), (3, 1)])
async def test_polling_starts_only_after_three_failed_handshakes(
    server_process, driver, create_page, refusal_count, expected_polling_hellos
):
    async with UpgradeBlocker(server_process.port, refusal_count) as proxy:
        await join_workshop(await create_page(), f"{get_base_url(proxy.port)}/{driver.code}")
        assert await count_polling_hellos(server_process) == expected_polling_hellos


async def test_failed_poll_is_retried_on_same_connection(server_process, driver, create_page):
    async with FilteringProxy(server_process.port) as proxy:
        page = await create_page()
        await page.route("**/poll/receive", lambda route: route.abort(), times=2)
        await join_workshop(page, f"{get_base_url(proxy.port)}/{driver.code}")
        assert await count_polling_hellos(server_process) == 1


async def test_eight_polling_tabs_hold_three_long_polls_and_all_update(server_process, driver, create_page):
    async with UpgradeBlocker(server_process.port, refusal_count=float("inf")) as proxy:
        tabs = [await join_workshop(await create_page(), f"{get_base_url(proxy.port)}/{driver.code}")]
        teammate = await start_worksheet(driver, tabs[0])
        latest_poll_bodies = {}
        for _ in range(7):
            tabs.append(await tabs[0].context.new_page())
        for tab in tabs:
            tab.on(
                "request",
                lambda request, tab=tab: (
                    request.url.endswith("/receive") and latest_poll_bodies.update({tab: request.post_data})
                ),
            )
        for tab in tabs[1:]:
            await tab.goto(tabs[0].url)
            await expect_connection_status(tab, "saved")
        for tab, cell in ((tabs[-1], "a"), (tabs[0], "b")):
            await tab.locator(f"#cell-{cell}").fill("42")
            await teammate.wait_until(
                lambda cell=cell: teammate.get_section(v.SheetView).cells.get(cell) == "42"
            )
            for other_tab in tabs:
                await expect(other_tab.locator(f"#cell-{cell}")).to_have_value("42")
        # A long poll's body has no timeout.
        assert [body.isdigit() for body in latest_poll_bodies.values()].count(True) == 3
        assert await count_polling_hellos(server_process) == len(tabs)


async def test_page_reconnects_after_workshop_fault_cooldown(tmp_path, create_page, monkeypatch):
    def raise_fault(*_):
        raise AssertionError("injected fault")

    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        page = await join_workshop(await create_page(), f"{url}/{driver.code}", "Sam")
        with monkeypatch.context() as patch:
            patch.setattr(workshop_session, "advance_workshop", raise_fault)
            await page.reload()
            await expect(page.get_by_text(re.compile("damaged"))).to_be_visible()
        monkeypatch.setattr("human_perceptron.runtime.workshop_registry._COOLDOWN_SECONDS", 0)
        await expect_connection_status(page, "saved")
        await expect(page.locator(".own-name")).to_have_text("Sam")
