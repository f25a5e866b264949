"""Scored runs, matches and lesson pacing in the browser."""

import re

from playwright.async_api import expect

from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    click_button,
    expect_heading,
    expect_round,
    get_base_url,
    join_workshop,
    select_option,
    submit_answer,
)
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import open_workshop_driver


async def test_scored_run_shows_diagnosis_podium_and_rematch(
    driver, host_page, projector_page, player_page, create_page
):
    rival_page = await join_workshop(await create_page(), player_page.url)
    teammate_page = await join_workshop(await create_page(), player_page.url, "Mate")
    oracle_page = await join_workshop(await create_page(), player_page.url, "Delphi")
    await select_option(host_page, "Oracle", "Delphi")
    await driver.start_training()

    await expect(player_page.locator(".cell-assignments").first).to_have_text("Zone and D: you")
    await actions.fill_worksheet(player_page, await actions.compute_page_cells(player_page))
    await teammate_page.locator("#cell-b").tap()
    await expect(player_page.locator(".cell:has(#cell-b) .cell-cursor")).to_have_text("Mate")
    await teammate_page.get_by_label("Write to your team").fill("<b>looks right</b>")
    await click_button(teammate_page, "Send")
    for page in (player_page, host_page):
        await expect(page.get_by_role("log")).to_contain_text("Mate <b>looks right</b>")
    await host_page.get_by_label("Message everybody").fill("Mind the signs")
    await click_button(host_page, "Send")
    await expect(rival_page.locator(".announcement")).to_have_text("Host: Mind the signs")
    await click_button(host_page, "Take it down")

    await click_button(player_page, "Seal our answer")
    await submit_answer(rival_page, a="0.04", b="-0.2", c="-1.2")
    await expect(oracle_page.locator(".note summary")).to_have_text("The rate was left out.")
    await expect(oracle_page.locator(".slip-diagnosis mark")).to_have_text("1")
    await expect(rival_page.locator(".slip-diagnosis")).to_have_count(0)
    await click_button(oracle_page, "Take the exact answer")
    await expect(rival_page.locator(".feedback")).to_contain_text("The rate was left out.")
    await expect(projector_page.locator(".leaderboard li")).to_have_text(
        [re.compile("^1Team 150"), re.compile("^2Team 220")]
    )

    for round_number in range(2, 6):
        await click_button(host_page, "Draw the next card")
        for page in (player_page, rival_page):
            await expect_round(page, round_number)
            if round_number == 2 and page is player_page:
                await expect(player_page.locator(".cell-assignments").first).to_have_text("Zone and D: Mate")
            await submit_answer(page)
    await expect(projector_page.locator(".podium li")).to_have_text(
        ["Team 11220 points", "Team 22170 points"]
    )

    await click_button(host_page, "Rematch")
    for page in (player_page, rival_page):
        await expect_round(page, 1)
        await submit_answer(page)
    for _ in range(2):
        await click_button(host_page, "Stop training")
    await expect(projector_page.locator(".other-standings.total")).to_contain_text("Over 2 games")
    await host_page.get_by_text("Pace", exact=True).click()
    await host_page.get_by_label("Keep scores").uncheck()
    await expect(projector_page.locator(".podium")).to_have_count(0)


async def test_match_runs_from_bag_selection_to_result(
    driver, host_page, projector_page, player_page, create_page
):
    rival_page = await join_workshop(await create_page(), player_page.url)
    half_b_page = await join_workshop(await create_page(), player_page.url)
    await click_button(host_page, "More")
    await click_button(host_page, "Match")
    for piece_number in (2, 3, 6, 7):
        await player_page.get_by_role("button", name=re.compile(rf"No\. {piece_number}\b")).tap()
    await expect(half_b_page.locator(".bag-count")).to_have_text("In your bag: 4 of 10")
    await expect(projector_page.locator(".own-bags li").first).to_contain_text("4 cards")
    await click_button(host_page, "Start the match")

    await expect_heading(half_b_page, "You are half B")
    await submit_answer(player_page, verdict="wrong", a="5", b="5", c="5")
    await expect(half_b_page.locator("#cell-a")).to_have_count(0)
    await submit_answer(half_b_page)
    await expect_heading(player_page, "The halves differ")
    await click_button(player_page, "Accept the answer of Half B")
    for run_id, team_pages in [(1, (player_page, half_b_page)), (2, (rival_page,))]:
        round_number = 3 - run_id
        while True:
            round_view = await driver.host.wait_until(
                lambda run_id=run_id, round_number=round_number: (
                    (view := driver.host.get_section(v.RoundView, run_id))
                    and (view.number == round_number or isinstance(view.stage, v.Finished))
                    and view
                )
            )
            if isinstance(round_view.stage, v.Finished):
                break
            for page in team_pages:
                await expect_round(page, round_number)
                await submit_answer(page)
            round_number += 1

    await expect(projector_page.locator(".team-lines .thread")).to_have_count(2)
    await click_button(host_page, "Next test card")
    await expect_heading(player_page, "Test card 1 of 20")
    await expect(projector_page.locator(".graph-view .mark")).to_have_count(1)
    await click_button(host_page, "Show the rest")
    await expect(projector_page.locator(".accuracy tbody tr")).to_have_text(
        [re.compile(r"Team \d\d+%\d+/10\d+/10\d+0$")] * 2
    )
    await expect(player_page.locator(".podium li")).to_have_count(2)
    await expect(player_page.get_by_text("Cards lost")).not_to_contain_text("Time")
    assert await player_page.evaluate("document.documentElement.scrollWidth <= 360")
    await driver.host.send_command(c.Begin("predict"))
    winning_team_id = driver.host.get_section(v.PredictionView).prediction.team
    await expect(projector_page.locator("figcaption")).to_contain_text(
        f"The line of team {winning_team_id}, best in the match"
    )
    await driver.host.send_command(c.Begin("match"))
    await click_button(host_page, "Rematch")
    await expect_heading(rival_page, "Choose up to")


async def test_invalid_lesson_file_is_reported_and_builtin_lesson_starts(
    server_process, create_page, tmp_path
):
    host_page = await create_page(LAPTOP)
    await host_page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
    lesson_toml = b'title = "Mine"\n[[agenda]]\nactivity = "train"\nminutes = "ten"\n'
    (lesson_path := tmp_path / "mine.toml").write_bytes(lesson_toml)
    await host_page.get_by_label("Load a TOML file").set_input_files(lesson_path)
    await click_button(host_page, "Create workshop")
    await expect(host_page.get_by_role("alert")).to_contain_text("cannot be used: agenda[0].minutes")
    lesson_path.unlink()
    await click_button(host_page, "Create workshop")
    await expect(host_page.get_by_text("That file has changed or moved")).to_be_visible()
    await host_page.get_by_role("button", name="Solo").click()
    await click_button(host_page, "Create workshop")
    await expect(host_page.locator(".notes")).to_contain_text("Two bots will play against you")
    await click_button(host_page, "Skip to training")
    await click_button(host_page, "Start training")
    await expect(host_page.locator(".notes")).to_contain_text("Ahead of time: up to 10 min")


async def test_host_sees_idle_and_absent_players_and_schedule_delay(server_url, create_page, monkeypatch):
    async with open_workshop_driver(server_url, lesson="classroom") as driver:
        _, leaving_player = await driver.add_player(), await driver.add_player()
        await driver.start_training()
        host_page = await create_page(LAPTOP)
        await host_page.goto(f"{server_url}/host?code={driver.code}#{driver.host_token}")
        await leaving_player.__aexit__()
        await expect(host_page.locator(".roster-panel h2")).to_contain_text("1 away")
        await expect(host_page.locator(".inactive-warning")).to_have_count(0)
        original_clock = WorkshopSession.get_time_ms
        monkeypatch.setattr(WorkshopSession, "get_time_ms", lambda self: original_clock(self) + 3_610_000)
        await host_page.reload()
        await expect(host_page.locator(".inactive-warning").first).to_have_text("idle 60 min")
        await expect(host_page.locator(".schedule-status")).to_have_text("33 min behind")


async def test_answers_of_14_teams_are_shown_as_histogram(server_process, create_page):
    async with open_workshop_driver(server_process.url, team_count=14) as driver:
        projector_page = await create_page(LAPTOP)
        await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
        players = [await driver.add_player() for _ in range(14)]
        await driver.start_training()
        for index, player in enumerate(players):
            await driver.submit_answer(player, **{"c": "-0.2"} if index % 3 == 0 else {})
        await expect(projector_page.locator(".histogram")).to_have_text(["9 answers", "5 answers"])


async def test_tied_teams_share_podium_position(server_process, create_page):
    async with open_workshop_driver(server_process.url, team_count=5) as driver:
        projector_page = await create_page(LAPTOP)
        await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
        for _ in range(5):
            await driver.add_player()
        await driver.host.send_command(c.Begin("match"))
        await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
        for command in (c.StartMatch(), c.JudgeMatch(), c.ShowTests(20)):
            await driver.host.send_command(command)
        await expect(projector_page.locator(".podium bdi")).to_have_text(
            ["Team 1, Team 2, Team 3, Team 4, Team 5"]
        )
