"""The client behind proxies and on networks that block WebSockets, add latency or drop connections."""

import re

import ifaddr
import pytest
from playwright.async_api import expect

from human_perceptron.net.server_address import ServerAddress
from human_perceptron.reports.options import MAX_IMPORT_BYTES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    expect_connection_status,
    expect_heading,
    get_base_url,
    get_button,
    join_workshop,
)
from tests.support.proxies import FilteringProxy, LossyProxy, Nginx, find_free_ports, send_proxy_request
from tests.support.scenarios.smoke import play_smoke_workshop
from tests.support.servers import HOST_KEY, ServerProcess, run_in_process_server
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_workshop_driver


async def count_hellos_by_transport(server):
    """Return the number of hello frames that `server` has received on each transport."""
    _, body = await send_proxy_request(f"{server.url}/metrics", {"Authorization": f"Bearer {HOST_KEY}"})
    return {
        transport: int(count)
        for transport, count in re.findall(r'hellos\w*\{\w+="(\w+)"\} (\d+)', body.decode())
    }


@pytest.mark.parametrize("upgrade_mode", ["refused", "hang"])
async def test_workshop_completes_through_proxy_that_blocks_websockets(
    server_process, driver, create_page, tmp_path, upgrade_mode
):
    async with FilteringProxy(server_process.port, upgrade_mode) as proxy:
        *_, player_page = await play_smoke_workshop(driver, create_page, get_base_url(proxy.port), tmp_path)
        assert await player_page.evaluate("isSecureContext") is False
        # With more dropped polls than pages, at least one page has polled again after a drop.
        await wait_until(lambda: proxy.fault_counts["cuts"] > 3)
        # One hello for each page: no dropped poll caused a reconnection.
        assert (await count_hellos_by_transport(server_process))["polling"] == 3
        upgrade_count = proxy.fault_counts["upgrades"]
        await player_page.reload()
        await expect_connection_status(player_page, "saved")
        assert (proxy.fault_counts["upgrades"] == upgrade_count) == (upgrade_mode == "hang")


@pytest.mark.parametrize("has_public_url", [False, True])
async def test_workshop_completes_through_nginx_with_tls_at_subpath(create_page, tmp_path, has_public_url):
    nginx = Nginx(tmp_path / "nginx")
    options = ["--trusted-proxy", "127.0.0.1", *["--public-url", nginx.base_url] * has_public_url]
    # With `--public-url`, invitations use that URL even if the host connects by another host name.
    host_base_url = (
        nginx.base_url.replace(actions.HOST_NAME, "localhost") if has_public_url else nginx.base_url
    )
    server = ServerProcess(tmp_path, options=options)
    # With `--public-url`, the server does not print its port, so choose the port in advance.
    [server.port] = find_free_ports(1)
    async with (
        server,
        nginx.proxy_to(server.port),
        open_workshop_driver(server.url) as driver,
    ):
        host_page, _, player_page = await play_smoke_workshop(
            driver, create_page, host_base_url, tmp_path, invitation_url=nginx.base_url
        )
        assert not (await count_hellos_by_transport(server)).get("polling")

        # URLs as users type them: without https, without the trailing slash, or with an extra one.
        await player_page.goto(f"{get_base_url(nginx.http_port)}/perceptron")
        await player_page.get_by_label("Workshop code").fill(driver.code)
        await click_button(player_page, "Continue")
        await expect(player_page.locator(".own-name")).to_have_text("Zoë")
        await player_page.goto(f"{nginx.base_url}/{driver.code}/")
        await expect(player_page.locator(".own-name")).to_have_text("Zoë")

        workshop_path = await actions.download_file(host_page, "Whole workshop", tmp_path)
        workshop_path.write_bytes(workshop_path.read_bytes().ljust(MAX_IMPORT_BYTES if has_public_url else 0))
        await host_page.goto(f"{host_base_url}/host#{HOST_KEY}")
        await host_page.get_by_label("Import a workshop").set_input_files(workshop_path)
        await expect_heading(host_page, "few numbers")
        secrets = [
            HOST_KEY,
            driver.host_token,
            driver.code,
            await actions.read_seat_token(player_page, driver.code),
        ]
    assert " POST 201 " in nginx.read_logs()
    assert [secret for secret in secrets if secret in nginx.read_logs()] == []
    assert server.get_log_warnings() == []


async def test_workshop_completes_despite_latency_stalls_and_disconnects(
    server_process, driver, create_page, tmp_path
):
    async with LossyProxy(
        server_process.port, seed=4, delay_seconds=0.3, stall_rate=0.04, disconnect_rate=0.08
    ) as lossy_proxy:
        await play_smoke_workshop(driver, create_page, get_base_url(lossy_proxy.port), tmp_path)
    assert min(lossy_proxy.fault_counts["cuts"], lossy_proxy.fault_counts["stalls"]) >= 3


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_player_sees_delivery_state_and_lost_reply_causes_no_duplicate(
    server_process, driver, create_page, transport
):
    async with (
        FilteringProxy(server_process.port) as proxy,
        LossyProxy(proxy.port if transport == "polling" else server_process.port) as lossy_proxy,
    ):
        player_page = await join_workshop(
            await create_page(), f"{get_base_url(lossy_proxy.port)}/{driver.code}"
        )
        await driver.add_player(), await driver.add_player()
        await driver.start_training()
        await actions.fill_worksheet(player_page, await actions.compute_page_cells(player_page))
        await expect_connection_status(player_page, "saved")

        lossy_proxy.is_dropping_responses = True
        await player_page.get_by_label("Write to your team").fill("once")
        await click_button(player_page, "Send")
        await click_button(player_page, "Seal our answer")
        await driver.host.wait_until(lambda: driver.host.get_section(v.ChatView).messages)
        await expect_connection_status(player_page, "sending")
        await expect(get_button(player_page, "Sending…")).to_be_in_viewport()
        await expect(player_page.locator(".sending-indicator")).to_be_in_viewport()
        # A browser fires `offline` when it loses its network, although its sockets stay open.
        await player_page.evaluate("dispatchEvent(new Event('offline'))")
        await expect(player_page.get_by_text("Connection lost")).to_be_in_viewport(timeout=2500)
        await expect_connection_status(player_page, "offline")

        lossy_proxy.is_dropping_responses = False
        await lossy_proxy.close_connections()
        await expect_heading(player_page, "Sealed")
        await expect_connection_status(player_page, "saved")
        await expect(player_page.get_by_role("log").get_by_text("once")).to_have_count(1)


async def test_lost_request_is_resent_while_updates_still_arrive(server_process, driver, create_page):
    async with FilteringProxy(server_process.port) as proxy:
        player_page = await join_workshop(await create_page(), f"{get_base_url(proxy.port)}/{driver.code}")
        await driver.add_player(), await driver.add_player()
        await player_page.route("**/poll/send", lambda route: None, times=1)
        await player_page.get_by_label("Write to your team").fill("again")
        async with player_page.expect_request("**/poll/send"):
            await click_button(player_page, "Send")
        await driver.host.send_command(c.RenamePlayer(3, "Mate"))
        await expect(player_page.locator(".team-members")).to_contain_text("Mate")
        await expect(player_page.get_by_role("log")).to_contain_text("again")


async def test_slow_handshake_does_not_trigger_polling_fallback(server_process, driver, create_page):
    player_page = await create_page()
    async with LossyProxy(server_process.port, delay_seconds=0.8) as lossy_proxy:
        await player_page.goto(f"{get_base_url(lossy_proxy.port)}/{driver.code}")
        await expect(get_button(player_page, "Join")).to_be_visible()
    assert not (await count_hellos_by_transport(server_process)).get("polling")


async def test_projector_retries_failed_bundle_and_invitation_requests(server_process, driver, create_page):
    projector_page = await create_page(PROJECTOR)
    for url_pattern in ("**/assets/projector-*", "**/invitation/*"):
        await projector_page.route(url_pattern, lambda route: route.abort(), times=1)
    await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
    await expect_heading(projector_page, "Trying again")
    assert await actions.scan_qr_code(projector_page) == f"{get_base_url(server_process.port)}/{driver.code}"


async def test_invitation_on_localhost_shows_lan_address(create_page, tmp_path, monkeypatch):
    # The server binds to loopback, but is patched to report that it is bound to all interfaces.
    monkeypatch.setattr(ServerAddress, "_is_wildcard_host", True)
    monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [ifaddr.Adapter("w", "w", [ifaddr.IP("192.0.2.7", 24, "w")])]
    )
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        lan_url = url.replace("localhost", "192.0.2.7")
        page = await create_page(LAPTOP)
        await page.goto(f"{url}/projector?code={driver.code}")
        assert await actions.scan_qr_code(page) == f"{lan_url}/{driver.code}"
        await expect(page.locator(".address")).to_have_text(lan_url.removeprefix("http://"))

        await page.goto(f"{url}/check")
        await expect_heading(page, "The server works. Now try a phone.")
        assert await actions.scan_qr_code(page) == f"{lan_url}/CHECK"


async def assert_check_results(page, *expected_patterns):
    await expect(page.get_by_role("listitem")).to_have_text(
        [re.compile(pattern) for pattern in expected_patterns]
    )


async def test_check_page_passes_then_fails_after_server_stops(server_process, create_page):
    player_page = await create_page()
    await player_page.goto(f"{get_base_url(server_process.port)}/check")
    await player_page.goto(await actions.scan_qr_code(player_page))
    await expect_heading(player_page, "This device can play on this network.")
    await assert_check_results(
        player_page, "✓ The page", r"✓ A WebSocket .* \d+\sms", r"✓ Long polling .* \d+\sms", "✓ .* a seat"
    )
    assert await player_page.evaluate("document.documentElement.scrollWidth") == 360
    await server_process.kill_process()
    await click_button(player_page, "Try again")
    await expect_heading(player_page, "cannot play")


async def test_check_page_reports_blocked_websocket_and_storage(server_process, create_page):
    player_page = await create_page()
    await player_page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException() }")
    async with FilteringProxy(server_process.port) as proxy:
        await player_page.goto(f"{get_base_url(proxy.port)}/check")
        await expect_heading(player_page, "This device can play on this network.")
        await assert_check_results(
            player_page, "✓ The page", "✗ A WebSocket", "✓ Long polling", "✗ .* stores nothing"
        )
        await expect(player_page.get_by_text("will use long polling by itself")).to_be_visible()
