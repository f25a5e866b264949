"""The inquiry, and the exports as used from a browser: reports, workshop files and the replay."""

import json
import re

from playwright.async_api import expect

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    download_file,
    expect_heading,
    expect_round,
    get_base_url,
    get_button,
    submit_answer,
)
from tests.support.exercise_scenarios import run_inquiry
from tests.support.game_driver import HOST
from tests.support.journal_builder import (
    CODE,
    HOST_TOKEN,
    JournalBuilder,
    build_full_workshop,
    get_seat_token,
)
from tests.support.servers import HOST_KEY


async def test_exercise_is_armed_guessed_revealed_and_reported(
    driver, host_page, player_page, projector_page, tmp_path
):
    rival = await driver.add_player()
    for command in (c.TakeBag("classroom"), c.PlanFor(1)):
        await driver.host.send_command(command)
    await host_page.get_by_text("Tamper in secret").click()
    await click_button(host_page, "A skewed sample")
    await expect(host_page.get_by_text("None of these doses would show")).to_be_visible()
    await click_button(host_page, "A bad ruler")
    await expect(host_page.get_by_text("suggested")).to_be_visible()
    await host_page.get_by_label("readings × 3.28").check()
    await click_button(host_page, "Arm it: readings × 3.28")
    await expect(host_page.get_by_role("button", name="Disarm A bad ruler")).to_be_visible()
    await click_button(host_page, "Start training")
    while isinstance((await driver.wait_for_stage(v.Working, v.Finished)).stage, v.Working):
        await expect_round(player_page, driver.round_view.number)
        for page in (player_page, projector_page):
            await expect(page.locator("body")).not_to_contain_text(re.compile("ruler|tamper|armed", re.I))
        await submit_answer(player_page)
        await driver.submit_answer(rival)
        if isinstance((await driver.wait_for_stage(v.Moved, v.Finished)).stage, v.Moved):
            await driver.send_round_command(c.Draw)

    await click_button(host_page, "Go on to the inquiry")
    await click_button(player_page, "A bad ruler")
    await expect(projector_page.get_by_text("1 of 2 players have voted")).to_be_visible()
    await click_button(host_page, "Close the vote")
    await expect_heading(projector_page, "A bad ruler (readings × 3.28)")
    await expect(player_page.get_by_text("✓ You said: A bad ruler")).to_be_visible()
    await expect(projector_page.get_by_text("this is bias, not luck")).to_be_visible()
    graphs = projector_page.locator(".graph-view svg")
    await expect(graphs.last).to_have_attribute("data-line", " ".join(driver.round_view.thread.line))
    await host_page.get_by_role("slider").press("Home")
    await expect(projector_page.get_by_role("heading", name="readings × 1.1")).to_be_visible()
    await expect(graphs.last).not_to_have_attribute("data-line", " ".join(driver.round_view.thread.line))

    await click_button(host_page, "Debrief")
    for heading in ("few numbers", "manual labour", "cannot foresee"):
        await expect_heading(projector_page, heading)
        await click_button(host_page, "Next page")
    await expect(projector_page.get_by_text("A bad ruler: accuracy went from 100%")).to_be_visible()
    await host_page.goto((await download_file(host_page, "Report", tmp_path)).as_uri())
    await expect(host_page.locator("#exercises h3")).to_contain_text("A bad ruler (readings × 3.28)")
    await expect(host_page.locator("#exercises svg")).to_have_count(2)
    await expect(host_page.locator("#labour")).to_contain_text("person-minutes")


async def test_host_downloads_offline_report_and_reimports_workshop(server_process, create_page, tmp_path):
    await build_full_workshop("Été 小明").store_journal(server_process.data_directory)
    host_page = await create_page(LAPTOP)
    await host_page.goto(f"{get_base_url(server_process.port)}/host?code={CODE}#{HOST_TOKEN}")
    report_path = await download_file(host_page, "Report", tmp_path)
    assert (report_path.name, "Zoë" in report_path.read_text("utf-8")) == ("Été-小明-report.html", False)
    await host_page.get_by_label("Include players’ names").check()
    workshop_path = await download_file(host_page, "Whole workshop", tmp_path)
    assert json.loads(workshop_path.read_bytes())["names"]["1"] == "Zoë 🦉"

    await host_page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
    await host_page.get_by_label("Import a workshop").set_input_files(report_path)
    await expect(host_page.get_by_text("is not JSON")).to_be_visible()
    await host_page.get_by_label("Import a workshop").set_input_files(workshop_path)
    await expect(host_page.locator(".host-console")).to_contain_text("Zoë 🦉")
    assert CODE not in host_page.url

    requested_urls, report_page = [], await create_page(LAPTOP)
    report_page.on("request", lambda request: requested_urls.append(request.url))
    await report_page.goto(report_path.as_uri())
    await expect_heading(report_page, "Été 小明")
    assert [url for url in requested_urls if not url.startswith(("data:", "file:"))] == []


async def test_team_report_fits_phone_width(server_process, create_page, tmp_path):
    await build_full_workshop().store_journal(server_process.data_directory)
    player_page = await create_page()
    await player_page.goto(get_base_url(server_process.port))
    await player_page.evaluate(f"localStorage.setItem('perceptron:seat:{CODE}', '\"{get_seat_token(2)}\"')")
    await player_page.goto(f"{get_base_url(server_process.port)}/{CODE}")
    await player_page.goto((await download_file(player_page, "Save our page", tmp_path)).as_uri())
    await expect(player_page.locator("header")).to_contain_text("Team 2’s page")
    assert await player_page.locator("#runs .scroll-area").evaluate(
        "box => box.scrollWidth <= box.clientWidth"
    )
    assert await player_page.evaluate("document.documentElement.scrollWidth") == 360


async def test_replay_is_navigable_after_server_stops(server_process, create_page):
    await build_full_workshop().store_journal(server_process.data_directory)
    page, replay_url = await create_page(PROJECTOR), f"{get_base_url(server_process.port)}/replay?code={CODE}"
    await page.goto(replay_url)
    await expect_heading(page, "Open this workshop from your list")
    await page.goto(f"{get_base_url(server_process.port)}/host?code={CODE}#{HOST_TOKEN}")
    await expect(page.get_by_role("link", name="Replay the workshop")).to_be_visible()
    await page.goto(replay_url)
    slider = page.get_by_role("slider")
    await expect(slider).to_have_value("0")
    await server_process.kill_process()
    await expect(page.locator(".join-instructions")).to_have_count(0)
    await expect(page.get_by_role("heading", name="Scan the code")).to_be_hidden()
    for _ in range(4):  # Measuring, training, and two draws.
        await click_button(page, "Next round")
    await expect_round(page, 2)
    await click_button(page, "Previous round")
    await expect_round(page, 1)
    await expect_heading(page, "Is this card")
    await page.keyboard.press("ArrowRight")
    await expect_heading(page, "The teams")
    await click_button(page, "Play")
    await expect_round(page, 2)
    await click_button(page, "Hold")
    for frame_index in range(int(await slider.get_attribute("max")) + 1):
        await slider.fill(str(frame_index))
    await expect_heading(page, "Now a machine")


async def test_inquiry_result_with_many_exercises_fits_projector(server_process, create_page):
    game = JournalBuilder(corrections=4)
    for name in [name for name in EXERCISE_DEFINITIONS if name != "copycat"]:
        game.send(HOST, c.Arm(name, str(EXERCISE_DEFINITIONS[name].doses[-1])))
    game.start_training().play_to_end()
    run_inquiry(game)
    await game.store_journal(server_process.data_directory)
    projector_page = await create_page(PROJECTOR)
    await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={CODE}")
    await expect(projector_page.locator(".vote-summary")).to_have_text(
        re.compile(r"^The saboteur was [^:]+\. Points are now corrected: Team \d \+\d+\.$")
    )
    for selector in (".projector-layout", ".bias-assessment"):
        assert await projector_page.locator(selector).evaluate("box => box.scrollHeight <= box.clientHeight")


async def test_exercise_guess_is_still_shown_after_saboteur_ballot(driver, player_page):
    await driver.add_player()
    await driver.host.send_command(c.Arm("saboteur", "1", 2))
    await driver.start_training()
    for command in (c.EndRun(1), c.Begin("inquiry")):
        await driver.host.send_command(command)
    for ballot_id, option in enumerate(("A saboteur", "Altair"), 1):
        await click_button(player_page, option)
        await expect(get_button(player_page, option)).to_have_attribute("aria-pressed", "true")
        await driver.host.send_command(c.CloseBallot(ballot_id))
    await expect(player_page.get_by_text("You said: A saboteur")).to_be_visible()
