"""Lazy loading of the client's bundles."""

import re

from playwright.async_api import expect

from perceptron_protocol import commands as c
from tests.support.browser.actions import click_button, expect_heading, get_base_url, get_button

IMPORT_ACTIVITIES_SCRIPT = """async () => {
    const manifest = JSON.parse(document.getElementById("manifest").textContent);
    await import(`./${manifest.filesByBundle.activities[0]}`);
}"""


async def test_player_page_fetches_only_linked_assets_before_joining(server_process, driver, create_page):
    player_page, requested_urls = await create_page(), []
    player_page.on("request", lambda request: requested_urls.append(request.url))
    response = await player_page.goto(f"{get_base_url(server_process.port)}/{driver.code}")
    await expect(get_button(player_page, "Join")).to_be_visible()
    linked_assets = re.findall(r'(?:href|src)="(assets/[^"]+)"', await response.text())
    assert set(requested_urls) <= {
        response.url,
        *(f"{get_base_url(server_process.port)}/{asset_path}" for asset_path in linked_assets),
    }

    await click_button(player_page, "Join")
    await expect(player_page.locator("link[href*=activities]")).to_be_attached()
    await player_page.evaluate(IMPORT_ACTIVITIES_SCRIPT)
    await player_page.route("**/assets/*", lambda route: route.abort())
    await driver.host.send_command(c.Begin("captcha"))
    await expect_heading(player_page, "Prove that you are a robot")
    assert not [url for url in requested_urls if re.search(r"/(host|projector)[.-]", url)]


async def test_stale_page_reloads_when_bundle_is_missing(driver, player_page):
    await player_page.route("**/assets/activities-*", lambda route: route.fulfill(status=404))
    await player_page.reload()
    async with player_page.expect_event("load"):
        await driver.host.send_command(c.Begin("captcha"))
        await expect_heading(player_page, "Trying again")
    await player_page.unroute("**/assets/activities-*")
    await expect_heading(player_page, "Prove that you are a robot")
