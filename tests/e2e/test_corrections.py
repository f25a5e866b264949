"""Correcting measurements, answers and scores, and access to work from an earlier activity."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import (
    click_button,
    download_file,
    expect_heading,
    get_button,
    read_seat_token,
    select_option,
    submit_answer,
    submit_index_card,
)

ROOM_TAB_LABEL = "Room"


async def submit_room_measurement(page, name, unit, *sizes):
    """Submit a physical object's `sizes` (height, width, depth) in `unit` for indexing."""
    await click_button(page, ROOM_TAB_LABEL)
    await page.locator("#object-name").fill(name)
    for dimension, size in zip(("height", "width", "depth"), sizes, strict=True):
        await page.locator(f"#size-{dimension}").fill(size)
    await click_button(page, unit)
    await click_button(page, "Hand it to the indexer")
    await expect(page.locator(".object-preview h2")).to_have_text(name)


async def test_pending_measurements_prompt_host_and_can_be_corrected_or_discarded(
    driver, host_page, player_page
):
    await driver.host.send_command(c.Begin("collect"))
    await submit_room_measurement(player_page, "stool", "inches", "45", "40", "40")
    await submit_room_measurement(player_page, "desk", "cm", "72", "60", "60")
    await click_button(host_page, "Go on to training")
    await expect(host_page.get_by_role("alertdialog")).to_contain_text("2 measurements")
    await click_button(host_page, "Cancel")

    stool_group, desk_group = (
        player_page.locator(".measurement-list").get_by_role("group", name=name) for name in ("stool", "desk")
    )
    for _ in range(2):
        await click_button(desk_group, "Discard")
    await click_button(stool_group, "Correct the sizes")
    await click_button(stool_group, "cm")
    await click_button(stool_group, "Save the sizes")
    await expect(player_page.locator(".object-preview")).to_contain_text("45 high, 40 wide, 40 deep, in cm")
    await submit_index_card(player_page, "chair")
    await expect(player_page.locator(".measurement-list")).to_have_count(0)
    await click_button(host_page, "Go on to training")
    await driver.host.wait_until(lambda: driver.host.get_section(v.RoomView).activity == "train")
    assert [(entry.card.name, entry.card.x) for entry in driver.host.get_section(v.SetupView).cards] == [
        ("stool", "0.45")
    ]


async def test_host_card_outliers_need_confirmation_and_dispute_keeps_agreed_label(driver, host_page):
    await driver.host.send_command(c.Begin("collect"))
    for height, target in (("45", {"name": "stool"}), ("60", {"object_id": 1})):
        player = await driver.add_player()
        await player.send_command(c.Measure("cm", height, "40", "40", **target))
        await player.send_command(c.Index(1, -1, f"0.{height}", "0.16"))
    await host_page.locator(".dispute summary").click()
    for selector, text in (("#dispute-x", "46"), ("#dispute-y", "0.16")):
        await host_page.locator(selector).fill(text)
    await host_page.locator("#dispute-y").press("Enter")
    await click_button(host_page, "Change it")
    await host_page.locator("#dispute-x").fill("0.46")
    await host_page.locator("#dispute-y").press("Enter")
    await expect(host_page.locator(".dispute")).to_have_count(0)

    for selector, text in (("#card-name", "tower"), ("#card-x", "90"), ("#card-y", "1")):
        await host_page.locator(selector).fill(text)
    await select_option(host_page, "Label", "table")
    await host_page.locator("#card-name").press("Enter")
    await click_button(host_page, "Keep it")
    await driver.host.wait_until(lambda: len(driver.host.get_section(v.SetupView).cards) == 2)
    cards = [(entry.card.label, entry.card.x) for entry in driver.host.get_section(v.SetupView).cards]
    assert cards == [(-1, "0.46"), (1, "90")]


async def test_send_back_is_shown_to_every_role_and_only_first_answer_scores(
    driver, host_page, projector_page, player_page
):
    rival = await driver.add_player()
    await driver.start_training()
    await submit_answer(player_page, c="-0.4")
    await driver.submit_answer(rival)
    await click_button(host_page, "Send it back")
    await expect_heading(player_page, "Sent back.")
    await submit_answer(player_page)
    await driver.submit_answer(rival)
    feedback = player_page.locator(".feedback")
    await expect(feedback.get_by_role("heading")).to_contain_text("slip in your first answer. +40")
    await expect(feedback).to_contain_text("your answer was exact. Only a team’s first answer earns points.")
    await expect(feedback.locator(".slip-diagnosis th").first).to_have_text("Perhaps")
    for page in (projector_page, host_page):
        await expect(page.get_by_text("This round was sent back")).to_be_visible()


async def test_common_misprint_is_on_every_screen_and_inquiry_refunds_points(
    driver, projector_page, player_page
):
    rival = await driver.add_player()
    for command in (c.Arm("common-misprint"), c.Arm("saboteur", "1", 2)):
        await driver.host.send_command(command)
    await driver.start_training()
    await expect(player_page.locator(".card-view")).to_be_visible()
    await expect(projector_page.locator(".card-view dd .formatted-number")).to_have_text(
        await player_page.locator(".card-view dd .formatted-number").all_inner_texts()
    )
    await submit_answer(player_page)
    await driver.submit_answer(rival, a="9")
    await driver.wait_for_stage(v.Revealed)
    await driver.send_round_command(c.Rule)
    await expect(player_page.locator(".feedback h2")).to_contain_text("Your answer was exact. +50")
    await expect(projector_page.locator(".leaderboard li b")).to_have_text(["50", "40"])
    for command in (c.EndRun(1), c.Begin("inquiry"), c.CloseBallot(1), c.CloseBallot(2)):
        await driver.host.send_command(command)
    await expect(projector_page.locator(".vote-summary")).to_contain_text(
        "Points are now corrected: Team 2 +10."
    )


async def test_light_trace_withdrawal_and_team_report_work_in_later_activity(driver, player_page, tmp_path):
    await driver.start_training()
    for command in (c.EndRun(1), c.Begin("chronocyclegraph")):
        await driver.host.send_command(command)
    seat_client = await driver.connect_client("player", await read_seat_token(player_page, driver.code))
    await seat_client.send_command(c.ShowLight(((0, 0, 0, 1), (9, 9, 9, 0))))
    await driver.host.send_command(c.Begin("predict"))
    await click_button(player_page, "Withdraw it")
    await expect(get_button(player_page, "Withdraw it")).to_have_count(0)
    assert seat_client.get_section(v.OwnLightView).status == "private"
    await player_page.get_by_text("Take it home").click()
    assert "Team 1" in (await download_file(player_page, "Save our page", tmp_path)).read_text()
