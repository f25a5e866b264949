"""The shared number field: caret position, digits of other writing systems, and long values."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from tests.support.browser import actions
from tests.support.browser.actions import click_button, expect_heading, tap_keys
from tests.support.number_samples import OTHER_SCRIPT_NUMBERS


async def test_tap_on_unfocused_field_moves_caret_to_end(driver, player_page):
    async def assert_tap_moves_caret_to_end(field):
        await field.fill("0.1")
        await field.tap(position={"x": 4, "y": 20})
        await tap_keys(player_page, "6")
        await expect(field).to_have_value("0.16")
        await click_button(player_page, "Hide")
        box = await field.bounding_box()
        between_digits = {"x": box["width"] - 26, "y": 20}
        await field.tap(position=between_digits)
        await tap_keys(player_page, "7")
        await expect(field).to_have_value("0.167")
        # With the focus already there, a click can still place the caret.
        await field.click(position=between_digits)
        assert 0 < await field.evaluate("(field) => field.selectionStart") < len("0.167")

    await driver.host.send_command(c.Begin("chronocyclegraph"))
    await click_button(player_page, "Start")
    await assert_tap_moves_caret_to_end(player_page.locator("#cell-a"))
    await driver.host.send_command(c.Begin("piecework"))
    await driver.host.send_command(c.OpenMarket(60))
    await click_button(player_page, "Take it")
    await assert_tap_moves_caret_to_end(player_page.locator("#piece"))


async def test_non_latin_digits_are_normalised_including_ime_input(driver, player_page):
    await driver.host.send_command(c.Begin("collect"))
    field = player_page.locator("#size-height")
    for input_text, expected in OTHER_SCRIPT_NUMBERS:
        await field.fill(input_text)
        assert (await field.input_value()).removeprefix("+") == expected.replace("-", "−")

    await field.fill("")
    devtools = await player_page.context.new_cdp_session(player_page)
    for composition_text in ("\uff14", "\uff14\uff15"):
        caret = {"selectionStart": len(composition_text), "selectionEnd": len(composition_text)}
        await devtools.send("Input.imeSetComposition", {"text": composition_text, **caret})
        # An update from the server renders the field again, in mid-composition.
        await driver.host.send_command(c.Say(composition_text))
        await expect(player_page.locator(".announcement")).to_contain_text(composition_text)
    await devtools.send("Input.insertText", {"text": composition_text})
    await expect(field).to_have_value("45")


async def test_longest_number_does_not_widen_page(driver, player_page):
    await driver.add_player()
    await driver.start_training()
    await actions.fill_worksheet(
        player_page, {"verdict": "wrong"} | dict.fromkeys(("a", "b", "c", "pin0"), "9" * 32)
    )
    assert await player_page.evaluate("document.documentElement.scrollWidth") == 360


async def test_blank_and_zero_sizes_show_specific_errors(driver, player_page):
    await driver.host.send_command(c.Begin("collect"))
    await expect_heading(player_page, "Measure a table")
    await player_page.get_by_label("Name it").fill("stool")
    for dimension in ("width", "depth"):
        await player_page.locator(f"#size-{dimension}").fill("40")
    for height, expected_message in [("0", "0 is too small."), (" ", "A number is missing.")]:
        await player_page.locator("#size-height").fill(height)
        await click_button(player_page, "Hand it to the indexer")
        await expect(player_page.get_by_role("alert")).to_contain_text(expected_message)
