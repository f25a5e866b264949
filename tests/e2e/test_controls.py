"""The host's controls for players and runs, and the rendering of the graph."""

import re

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Subject
from tests.support.browser import actions
from tests.support.browser.actions import click_button, expect_heading, get_button, select_option
from tests.support.game_driver import build_card_inputs


async def test_host_renames_reassigns_moves_and_removes_player(driver, host_page, player_page):
    await driver.add_player()
    await host_page.locator("summary", has_text="Vega").click()
    await host_page.get_by_label("Name", exact=True).fill("<i>Lyra")
    await click_button(host_page, "Rename")
    await expect(player_page.locator(".own-name")).to_have_text("<i>Lyra")
    await host_page.get_by_label("calculator").uncheck()
    await expect(player_page.locator(".team-members")).to_contain_text("measurer, indexer.")
    await select_option(host_page, "Place", "Team 2")
    await driver.start_training()
    await expect_heading(player_page, "Check your calculators’ work")
    await expect(player_page.locator("header")).to_contain_text("Team 2")
    await expect(get_button(player_page, "No, wrong zone")).to_be_disabled()
    await host_page.locator("summary", has_text="<i>Lyra").click()
    await click_button(host_page, "Remove player")
    await click_button(host_page, "Remove player")
    await expect_heading(player_page, "removed you")


async def test_host_sets_line_and_timer_pauses_reveals_and_undoes(driver, host_page, player_page):
    await click_button(host_page, "Take the classroom bag")
    await expect(host_page.locator("#thread-0")).to_have_value("0.5")
    await click_button(host_page, "Swap the zones")
    await expect(host_page.locator("#thread-0")).to_have_value("−0.5")
    await host_page.locator("#thread-3").fill("0,2")
    await click_button(host_page, "Start training")
    await actions.fill_worksheet(player_page, {"verdict": "wrong"})
    await expect(player_page.locator(".correction-table tbody tr").first).to_have_text("a−0.5+0.46×0.2×D=")

    await host_page.get_by_text("Pace", exact=True).click()
    await select_option(host_page, "Timer for each round", "5 minutes")
    await click_button(host_page, "Pause")
    await expect_heading(player_page, "Paused")
    await expect(player_page.get_by_role("timer")).to_have_text(re.compile(r"Reveal in [45]:\d\d"))
    await click_button(host_page, "Resume")
    await actions.fill_worksheet(player_page, {"verdict": "wrong"})
    await click_button(player_page, "Seal our answer")
    await expect(player_page.get_by_role("alert")).to_contain_text("Before you seal")
    await click_button(host_page, "Reveal now")
    await expect_heading(player_page, "Nobody sealed")
    assert await player_page.get_by_role("alert").inner_text() == ""
    await click_button(host_page, "Redo the round")
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "1", "b": "2"})
    await click_button(player_page, "Seal our answer")
    await expect(player_page.get_by_role("alert")).to_have_text("Before you seal, fill in new c.")
    await expect(player_page.locator("#cell-c")).to_be_focused()
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "c": "3"})
    await click_button(player_page, "Seal our answer")

    await expect_heading(host_page, "uncompared")
    await host_page.get_by_text("Enter a line of your own").click()
    for cell in "abc":
        await host_page.locator(f"#ruling-1-{cell}").fill("0.7")
    await click_button(host_page, "Rule")
    await click_button(host_page, "Rule it anyway")
    await expect(player_page.locator(".equation")).to_have_text("0.7 x + 0.7 y + 0.7 = 0")
    await expect(host_page.locator(".data-table mark")).to_contain_text("exact: −0.5")
    await click_button(host_page, "Undo the last ruling")
    await click_button(host_page, "Undo the last ruling")
    await expect(player_page.locator(".equation")).to_have_text("−0.5 x + 0.1 y + 0.2 = 0")
    await click_button(host_page, "Send it back")
    await expect(get_button(player_page, "Seal our answer")).to_be_visible()


async def test_line_animates_and_leaves_previous_position_visible(driver, projector_page):
    players = [await driver.add_player(), await driver.add_player()]
    await driver.start_training()
    await projector_page.wait_for_selector(".ring")
    await projector_page.evaluate("""() => {
        window.pathValues = new Set();
        const line = document.querySelector(".thread");
        new MutationObserver(() => pathValues.add(line.getAttribute("d"))).observe(line, {attributes: true});
    }""")
    for player in players:
        await driver.submit_answer(player)
    await projector_page.wait_for_function("() => pathValues.size > 3")
    await expect(projector_page.locator(".previous-line")).to_have_count(1)


@pytest.mark.parametrize(
    ("line", "expected_zones", "expected_pins", "offscreen_marker_count"),
    [
        (("2", "0", "-1"), ["tables", "chairs"], ["x = 0.5", "x = 0.5"], 0),
        (("0", "0", "-1"), ["chairs"], [], 0),
        (("1", "1", "-5"), ["chairs"], ["y = 5 ↑", "y = 4 ↑"], 1),
    ],
)
async def test_graph_renders_vertical_degenerate_and_offscreen_lines(
    driver, projector_page, line, expected_zones, expected_pins, offscreen_marker_count
):
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.LayThread(line, "0.1"))
    await expect(projector_page.locator(".pin text")).to_have_text(expected_pins)
    await expect(projector_page.locator(".zone-name")).to_have_text(expected_zones)
    await expect(projector_page.locator(".offscreen-arrow")).to_have_count(offscreen_marker_count)


async def test_card_near_line_offers_zoom_and_score_field(driver, player_page):
    await driver.host.send_command(c.AddCards(build_card_inputs((1, "0.3", "0.31"), (-1, "0.81", "0.8"))))
    await driver.host.send_command(c.StartRun())
    await expect(player_page.locator("#cell-score")).to_be_visible()
    await click_button(player_page, "Close call: zoom in")
    await expect(player_page.locator(".graph-view .mark")).to_have_count(1)
    await expect(player_page.locator(".thread")).to_have_count(1)


async def test_custom_subject_labels_zones_and_axis_scaling(driver, host_page, projector_page):
    await host_page.get_by_text("Other subjects").click()
    for field_name, text in zip(
        Subject.__struct_fields__, ["Gentoo", "Adelie", "bill (mm)", "mass (t)"], strict=True
    ):
        await host_page.locator(f"#subject-{field_name}").fill(text)
    await click_button(host_page, "Use these names")
    await driver.host.wait_until(lambda: driver.host.find_section(v.BagView).graph.subject)
    await driver.host.send_command(c.AddCards(build_card_inputs((1, "47", "0.005"), (-1, "39", "0.0037"))))
    await expect(projector_page.locator(".axis-name")).to_have_text(
        ["y · mass (t) × 100", "x · (bill (mm) − 39) ÷ 10"]
    )
    await expect(projector_page.locator(".zone-name")).to_have_text(["Gentoo", "Adelie"])


async def test_projector_shows_two_concurrent_runs(driver, host_page, projector_page):
    await click_button(host_page, "Take the classroom bag")
    await host_page.get_by_text("Budget and teams").click()
    await host_page.get_by_label("Team 2").uncheck()
    await click_button(host_page, "Start training")
    await host_page.get_by_text("Start a run for the teams").click()
    await click_button(host_page, "Start training")
    await expect(projector_page.locator(".run-name")).to_have_text(["Team 1 · Round 1", "Team 2 · Round 1"])
