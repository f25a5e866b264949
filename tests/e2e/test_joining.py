"""Joining during a round, reclaiming a seat from another device, and sharing a device."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import (
    click_button,
    compute_page_cells,
    expect_heading,
    fill_worksheet,
    get_base_url,
    get_button,
    join_workshop,
    submit_answer,
)


async def test_late_player_sees_round_without_worksheet_until_admitted(
    server_process, driver, host_page, create_page
):
    players = [await driver.add_player() for _ in range(2)]
    await driver.start_training()
    await driver.submit_answer(players[0])
    late_page = await join_workshop(
        await create_page(), f"{get_base_url(server_process.port)}/{driver.code}", "Ada"
    )
    await expect_heading(late_page, "in the middle of a round")
    await expect(late_page.locator(".card-view")).to_be_visible()
    await expect(late_page.locator(".worksheet, .chat")).to_have_count(0)
    await expect(host_page.locator(".admission-requests")).to_have_css("display", "flex")
    await click_button(host_page, "Let in now: Ada")
    await expect(late_page.locator(".worksheet .status-stamp")).to_be_visible()
    await expect(host_page.locator(".admission-requests")).to_have_count(0)


async def test_returning_player_reclaims_seat_and_worksheet_by_name(
    server_process, driver, host_page, player_page, create_page
):
    await driver.add_player("Sam")
    await driver.start_training()
    cells = await compute_page_cells(player_page)
    await fill_worksheet(player_page, cells)
    second_page = await create_page()
    await second_page.goto(f"{get_base_url(server_process.port)}/{driver.code}")
    await click_button(second_page, "I had a seat on another device")
    await click_button(second_page, "Sam Team 2")
    await click_button(host_page, "Refuse request 2")
    await expect(second_page.get_by_role("alert").filter(has_text="did not give you")).to_be_visible()
    await click_button(second_page, "Vega Team 1")
    await second_page.reload()
    await expect(second_page.get_by_text("you are request 3")).to_be_visible()
    await click_button(host_page, "Give the seat of Vega to request 3")
    await expect(second_page.locator("#cell-a")).to_have_value(cells["a"])
    await expect_heading(player_page, "another device")
    assert [len(team.members) for team in driver.host.get_section(v.RosterView).teams] == [1, 1]


async def test_player_renames_and_frees_seat_on_shared_device(driver, player_page):
    await driver.add_player("Sam")
    await player_page.get_by_text("Change name, or leave").click()
    await player_page.get_by_label("Your name").fill("Sam")
    await click_button(player_page, "Change it")
    await expect(player_page.locator(".own-name")).to_have_text("Sam (2)")
    for _ in range(2):
        await click_button(player_page, "Leave this seat")
    await player_page.get_by_label("Your name, if you like").fill("Next")
    await click_button(player_page, "Join")
    await expect(player_page.locator(".own-name")).to_have_text("Next")
    teams = driver.host.get_section(v.RosterView).teams
    assert [[member.name for member in team.members] for team in teams] == [["Next"], ["Sam"]]


async def test_run_waits_for_a_player_and_host_removes_empty_teams(
    server_process, driver, host_page, projector_page, create_page
):
    for _ in range(3):
        await driver.host.send_command(c.AddTeam())
    await driver.start_training()
    await expect_heading(projector_page, "Paused until a player is connected")
    await expect(get_button(host_page, "Pause")).to_be_visible()
    await submit_answer(
        await join_workshop(await create_page(), f"{get_base_url(server_process.port)}/{driver.code}")
    )
    await expect_heading(projector_page, "thread")
    for _ in range(2):
        await click_button(host_page, "Remove absent players and empty teams")
    await expect(host_page.locator(".roster-panel li.team")).to_have_count(2)
