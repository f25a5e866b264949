"""Fixtures for browser tests: Chromium, a page factory, and a page for each role in one workshop."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.browser.actions import (
    CHROMIUM_FLAGS,
    LAPTOP,
    PHONE,
    PROJECTOR,
    expect_heading,
    get_base_url,
    join_workshop,
)
from tests.support.workshop_driver import open_workshop_driver

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
async def browser():
    """One Chromium process for the whole test session."""
    executable_path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if executable_path is None:
        pytest.skip("needs Chromium: install Debian's chromium, or set CHROMIUM to a browser's path")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=executable_path, args=CHROMIUM_FLAGS)


@pytest.fixture
async def create_page(browser):
    """A factory that opens a page in a new browser context, which shares no storage with other pages.

    An uncaught script error or a Content Security Policy violation on any page fails the test.
    """
    contexts, errors = [], []

    async def create_isolated_page(device_profile=PHONE, **context_options):
        context = await browser.new_context(**device_profile | {"reduced_motion": "reduce"} | context_options)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on(
            "console", lambda message: "Security Policy" in message.text and errors.append(message.text)
        )
        contexts.append(context)
        return await context.new_page()

    yield create_isolated_page
    for context in contexts:
        await context.close()
    assert errors == []


@pytest.fixture
async def driver(server_process):
    """A `WorkshopDriver` for a new workshop on `server_process`."""
    async with open_workshop_driver(server_process.url) as workshop_driver:
        yield workshop_driver


@pytest.fixture
async def host_page(server_process, driver, create_page):
    """The host's console, at laptop size."""
    page = await create_page(LAPTOP)
    await page.goto(f"{get_base_url(server_process.port)}/host?code={driver.code}#{driver.host_token}")
    return page


@pytest.fixture
async def player_page(server_process, driver, create_page):
    """The page of the first player (Vega, in team 1), at phone size."""
    return await join_workshop(await create_page(), f"{get_base_url(server_process.port)}/{driver.code}")


@pytest.fixture
async def projector_page(server_process, driver, create_page):
    """The projector's page, showing the lobby, with animations enabled."""
    page = await create_page(PROJECTOR, reduced_motion="no-preference")
    await page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
    await expect_heading(page, "Scan")
    return page
