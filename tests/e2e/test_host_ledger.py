"""The host's table of the latest rounds."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v


async def test_round_that_was_sent_back_is_marked(driver, host_page):
    first_player, second_player = await driver.add_player(), await driver.add_player()
    await driver.start_training()
    await driver.submit_answer(first_player, a="9")
    await driver.submit_answer(second_player)
    await driver.wait_for_stage(v.Revealed)
    await driver.send_round_command(c.Redo)
    await driver.wait_for_stage(v.Working)
    await driver.submit_answer(first_player)
    await driver.submit_answer(second_player)
    await expect(host_page.get_by_role("cell", name="sent back, then agreed")).to_be_visible()
