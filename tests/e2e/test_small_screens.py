"""Activities on a small screen, and measuring without dragging or without sight."""

import re

import pytest
from playwright.async_api import expect

from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import click_button, get_button

WINDSOR_CHAIR = PIECES[7]
SIZE_BY_DIMENSION = {
    "height": WINDSOR_CHAIR.height,
    "width": WINDSOR_CHAIR.width,
    "depth": WINDSOR_CHAIR.depth,
}

# Returns whether the field's container (worksheet row, expression or label) is visible above the keypad.
IS_ABOVE_KEYPAD_SCRIPT = """field => {
    const { top, bottom } = field.closest("tr, .calculation-row, label").getBoundingClientRect();
    return top >= 0 && bottom <= document.querySelector(".keypad").getBoundingClientRect().top;
}"""


@pytest.fixture
async def measuring_page(driver, player_page):
    """The player's page, with the Windsor chair selected for measuring."""
    await driver.host.send_command(c.Begin("collect"))
    await click_button(player_page, "Showroom")
    await player_page.get_by_role("button", name="a hooped back of spindles").click()
    return player_page


async def get_tape_reading(page):
    return float((await page.locator(".tape-reading").inner_text()).split()[0])


async def test_piece_is_measurable_by_taps_only(measuring_page):
    for dimension, size in SIZE_BY_DIMENSION.items():
        await measuring_page.get_by_role("button", name=re.compile(f"^{dimension}")).tap()
        piece_box = await measuring_page.locator(".measuring-area > svg .measured").first.bounding_box()
        left, top, width, height = (piece_box[side] for side in ("x", "y", "width", "height"))
        edges_by_dimension = {
            "height": [(0.5, 0)],
            "width": [(0, 0.5), (1, 0.5)],
            "depth": [(0.5, 0), (0.5, 1)],
        }
        for x_fraction, y_fraction in edges_by_dimension[dimension]:
            await measuring_page.touchscreen.tap(left + x_fraction * width, top + y_fraction * height)
        await expect(measuring_page.locator(".tape-reading")).not_to_contain_text("?")
        initial_reading = await get_tape_reading(measuring_page)
        assert abs(initial_reading - size) <= 2
        for button_name, expected_offset in [
            ("A little longer", 0.5),
            ("A little shorter", 0),
            ("A little shorter", -0.5),
        ]:
            await get_button(measuring_page, button_name).tap()
            assert await get_tape_reading(measuring_page) == initial_reading + expected_offset


async def test_piece_is_described_and_measurable_by_keyboard(measuring_page):
    await expect(
        measuring_page.get_by_role("img", name=re.compile("spindles.*from the front"))
    ).to_be_visible()
    await measuring_page.get_by_text("Cannot see the edges?").press("Enter")
    for size, next_button_name in zip(
        SIZE_BY_DIMENSION.values(), ("Now the width", "Now the depth", "Hand it"), strict=True
    ):
        await measuring_page.get_by_role("button", name="Lay the tape").press("Enter")
        for tape_handle in await measuring_page.get_by_role("slider").all():
            await expect(tape_handle).to_have_attribute("aria-valuetext", re.compile("on the edge"))
        assert abs(await get_tape_reading(measuring_page) - size) <= 1
        await measuring_page.get_by_role("button", name=next_button_name).press("Enter")
    await expect(measuring_page.locator("form").get_by_role("img", name="spindles")).to_be_visible()


async def test_keypad_covers_no_field_or_expression(driver, player_page):
    await player_page.set_viewport_size({"width": 320, "height": 480})

    async def assert_fields_stay_visible(field_count):
        fields = player_page.locator("input.number")
        await expect(fields).to_have_count(field_count)
        await fields.first.tap()
        for field in await fields.all():
            await expect(field).to_be_focused()
            await get_button(player_page, "4").tap()
            await player_page.wait_for_function(IS_ABOVE_KEYPAD_SCRIPT, arg=await field.element_handle())
            await get_button(player_page, "Next").tap()

    await driver.host.send_command(c.Begin("collect"))
    await player_page.get_by_label("Name it").fill("stool")
    await assert_fields_stay_visible(3)
    await click_button(player_page, "Hand it to the indexer")
    await click_button(player_page, "Keep it")
    await assert_fields_stay_visible(2)

    await driver.host.send_command(c.Begin("chronocyclegraph"))
    await click_button(player_page, "Start")
    await assert_fields_stay_visible(3)

    await driver.host.send_command(c.Begin("piecework"))
    await driver.host.send_command(c.OpenMarket(60))
    await click_button(player_page, "Take it")
    await driver.host.wait_until(lambda: driver.host.get_section(v.TradeView).working)
    await assert_fields_stay_visible(1)
