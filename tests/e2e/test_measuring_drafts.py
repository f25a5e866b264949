"""Readings and unfinished cards survive a reload, a change of unit and other users' commands."""

import re

from msgspec.structs import replace
from playwright.async_api import expect

from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import click_button, get_button, select_option


async def get_tape_reading(page):
    await expect(page.locator(".tape-reading")).to_have_text(re.compile(r"^\d"))
    return float((await page.locator(".tape-reading").inner_text()).split()[0])


async def measure_object(player, **target):
    await player.send_command(c.Measure("cm", "45", "40", "40", **target))


async def test_tape_reading_survives_reload_unit_change_and_piece_change(driver, player_page):
    await driver.host.send_command(c.Begin("collect"))
    await click_button(player_page, "Showroom")
    chair_button = player_page.get_by_role("button", name="a hooped back of spindles")
    await chair_button.click()
    await player_page.get_by_text("Cannot see the edges?").click()
    for next_action in ("Now the width", "Now the depth", None):
        await click_button(player_page, "Lay the tape on the edges for me")
        if next_action:
            await click_button(player_page, next_action)
    depth_cm = await get_tape_reading(player_page)

    await player_page.reload()
    assert await get_tape_reading(player_page) == depth_cm
    await click_button(player_page, "A little longer")
    assert await get_tape_reading(player_page) == depth_cm + 0.5

    await click_button(player_page, "Put No. 7 back")
    await player_page.get_by_role("button", name="holding a pot plant").click()
    await click_button(player_page, "A little longer")
    await click_button(player_page, "Put No. 1 back")
    await chair_button.click()
    assert await get_tape_reading(player_page) == depth_cm + 0.5

    await click_button(player_page, "inches")
    assert abs(await get_tape_reading(player_page) * 2.54 - depth_cm - 0.5) < 0.6
    line_count = await get_button(player_page, "inches").evaluate("""(button) => {
        const range = new Range();
        range.selectNodeContents(button);
        return range.getClientRects().length;
    }""")
    assert line_count == 1
    await click_button(player_page, "Hand it to the indexer")
    summary = await player_page.locator("form .object-preview .muted").inner_text()
    assert summary.endswith("in inches")
    assert abs(float(summary.split()[0]) * 2.54 - PIECES[7].height) < 1.5


async def test_each_measurement_keeps_its_draft_and_removal_is_reported(driver, player_page):
    _, teammate = await driver.add_player(), await driver.add_player()
    await driver.host.send_command(c.Begin("collect"))
    await click_button(player_page, "Index")
    for name in ("stool", "bench"):
        await measure_object(teammate, name=name)
    for name, height in [("stool", "0.4"), ("bench", "0.5")]:
        await select_option(player_page, "Measurements waiting", name)
        await player_page.locator("#index-x").fill(height)
    await player_page.reload()
    await expect(player_page.locator("#index-x")).to_have_value("0.5")
    await select_option(player_page, "Measurements waiting", "stool")
    await expect(player_page.locator("#index-x")).to_have_value("0.4")

    await player_page.locator("#index-y").fill("0.16")
    await driver.host.send_command(c.DropObject(1))
    await expect(player_page.locator(".measurement-removed")).to_contain_text(
        "“stool” no longer needs your card"
    )
    await expect(player_page.locator("#index-x")).to_have_value("0.5")
    await player_page.locator("#index-x").fill("0.45")
    await player_page.locator("#index-y").fill("0.16")
    await click_button(player_page, "chair")
    await click_button(player_page, "Put the card in the bag")
    await expect(player_page.locator("#index-x")).to_have_count(0)
    await expect(player_page.locator(".measurement-removed")).to_have_count(0)


async def test_new_dispute_does_not_replace_oracle_draft(driver, player_page):
    await driver.host.send_command(c.AppointOracle(1))
    first_player, second_player = await driver.add_player(), await driver.add_player()
    await driver.host.send_command(c.Begin("collect"))
    for name in ("stool", "bench"):
        await measure_object(first_player, name=name)

    async def open_dispute(object_id):
        await measure_object(second_player, object_id=object_id)
        await first_player.send_command(c.Index(object_id, 1, "0.45", "0.16"))
        await second_player.send_command(c.Index(object_id, -1, "0.45", "0.16"))

    await open_dispute(2)
    await player_page.get_by_text("Write a card of your own").click()
    await player_page.locator("#dispute-x").fill("0.4")
    await open_dispute(1)
    await expect(player_page.get_by_text("One more is waiting.")).to_be_visible()
    await expect(player_page.locator("#dispute-x")).to_have_value("0.4")
    await expect(player_page.locator("#dispute-x")).to_be_focused()


async def test_renaming_card_keeps_second_team_draft(driver, player_page):
    rival, teammate = await driver.add_player(), await driver.add_player()
    await driver.host.send_command(c.Begin("collect"))
    await driver.host.send_command(
        c.SetMeasuring(replace(driver.host.get_section(v.SurveyView).measuring, twice=False))
    )
    await measure_object(rival, name="stool")
    await rival.send_command(c.Index(1, -1, "0.45", "0.16"))
    await measure_object(teammate, object_id=1)
    await click_button(player_page, "Index (1)")
    await player_page.locator("#index-x").fill("0.4")

    [entry] = await driver.host.wait_until(lambda: driver.host.get_section(v.SetupView).cards)
    await driver.host.send_command(c.EditCard(entry.id, replace(entry.reading, name="red stool")))
    await driver.host.send_command(c.Say("Renamed"))
    await expect(player_page.locator(".announcement")).to_contain_text("Renamed")
    await expect(player_page.locator("#index-x")).to_have_value("0.4")
    await expect(player_page.locator("#index-x")).to_be_focused()
