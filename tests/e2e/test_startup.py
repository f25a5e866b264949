"""Page startup: variants of the workshop URL, a deleted workshop, and unsupported browsers."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from tests.support.browser.actions import click_button, expect_heading, get_base_url
from tests.support.locales import LANGUAGES, load_messages


def convert_to_full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


async def test_url_variants_restore_same_seat(server_process, driver, player_page):
    code = driver.code
    for path in (
        f"{code}.",
        f"{code[:3]}%20{code[3:]}",
        code.lower(),
        convert_to_full_width(code),
        f"{code})%E0",
    ):
        await player_page.goto(f"{get_base_url(server_process.port)}/{path}")
        await expect(player_page.locator(".own-name")).to_have_text("Vega")
    await player_page.goto(
        f"{get_base_url(server_process.port)}/projector?code={convert_to_full_width(code.lower())}."
    )
    await expect_heading(player_page, "Scan")


async def test_pasted_link_restores_same_seat(server_process, driver, player_page):
    code = driver.code
    for text in (
        f"https://example.org/perceptron/{code}/?lang=en#top",
        f"192.0.2.7:1958/{code[:3]} {code[3:]}",
        f"Join at http://example.org/{code}. See you there",
        f"http://example.org/projector?lang=fr&code={code}",
        f" {convert_to_full_width(code[:3])}/{code[3:].lower()}。",
    ):
        await player_page.goto(get_base_url(server_process.port))
        await player_page.get_by_label("Workshop code").fill(text)
        await click_button(player_page, "Continue")
        await expect(player_page.locator(".own-name")).to_have_text("Vega")


async def test_home_page_drops_link_to_deleted_workshop(server_process, driver, player_page):
    return_link = player_page.locator(f"a[href='{driver.code}']")
    await player_page.goto(get_base_url(server_process.port))
    await expect(return_link).to_be_visible()
    await driver.admin.send_command(c.DeleteWorkshop(driver.code))
    await return_link.click()
    await expect(player_page.get_by_role("alert")).to_have_text(
        load_messages("en")["refusal.unknown-workshop"]
    )
    await player_page.goto(get_base_url(server_process.port))
    await expect(player_page.get_by_label("Workshop code")).to_be_visible()
    await expect(return_link).to_have_count(0)


async def test_page_without_javascript_shows_localized_notice(server_process, create_page):
    page = await create_page(java_script_enabled=False)
    for language in LANGUAGES:
        await page.goto(f"{get_base_url(server_process.port)}/BCDFGH?lang={language}")
        assert await page.locator("main").inner_text() == load_messages(language)["check.no-script"]


async def test_script_parse_error_shows_localized_notice(server_process, browser):
    # `create_page` cannot be used, because it fails the test on a script error.
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(get_base_url(server_process.port))
        await expect(page.locator("main")).to_have_count(1)
        await expect(page.locator("main")).not_to_contain_text("too old")
        await page.route(
            "**/assets/chunk-*.js",
            lambda route: route.fulfill(body="a ?!= b", content_type="text/javascript"),
        )
        for language in LANGUAGES:
            await page.goto(f"{get_base_url(server_process.port)}/BCDFGH?lang={language}")
            assert await page.locator("main").inner_text() == load_messages(language)["check.startup-failed"]
