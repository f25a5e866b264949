"""Complete workshops, played through the user interface only."""

from playwright.async_api import expect

from human_perceptron.bots.client import Client, create_websocket_connector
from perceptron_protocol.commands import CreateWorkshop
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    expect_heading,
    expect_round,
    get_base_url,
    get_button,
    join_workshop,
    select_option,
    submit_answer,
)
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import SEED


async def add_card(host_page, name, label, x, y):
    await host_page.locator("#card-name").fill(name)
    await select_option(host_page, "Label", label)
    await host_page.locator("#card-x").fill(x)
    await host_page.locator("#card-y").fill(y)
    await click_button(host_page, "Add the card")
    await expect(host_page.locator("#card-name")).to_have_value("")


async def test_workshop_completes_through_all_three_outcomes_and_server_crash(server_process, create_page):
    # The UI has no field for the seed, so a protocol client creates the workshop.
    async with Client(create_websocket_connector([server_process.url]), "desk", token=HOST_KEY) as admin:
        code = (await admin.send_command(CreateWorkshop("<b>Year 9</b>", seed=SEED))).code
    host_page = await create_page(LAPTOP)
    await host_page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
    await expect(get_button(host_page, "Open")).to_be_visible()
    assert "#" not in host_page.url
    await click_button(host_page, "Open")
    await expect_heading(host_page, "Fill the bag")
    assert await host_page.evaluate("isSecureContext") is False

    async with host_page.context.expect_page() as new_page_event:
        await host_page.get_by_role("link", name="Open the projector").click()
    # Move the projector to its own context: as a background tab, the host's page would render one frame per
    # second, and each click waits for two frames.
    tab, projector_page = await new_page_event.value, await create_page(PROJECTOR)
    await expect_heading(tab, "Scan")
    await projector_page.goto(tab.url)
    await tab.close()
    await expect(projector_page.locator("header")).to_contain_text("<b>Year 9</b>")
    join_url = await actions.scan_qr_code(projector_page)
    assert join_url == f"{get_base_url(server_process.port)}/{code}"

    team_1_page = await join_workshop(await create_page(reduced_motion="no-preference"), join_url)
    team_2_page = await create_page()
    await team_2_page.goto(get_base_url(server_process.port))
    await team_2_page.get_by_label("Workshop code").fill(f"{code[:3]} {code[3:]}".lower())
    await click_button(team_2_page, "Continue")
    await click_button(team_2_page, "Join")
    await expect_heading(team_2_page, "You are in team 2")
    oracle_page = await join_workshop(await create_page(), join_url, "Delphi")
    await select_option(host_page, "Oracle", "Delphi")
    await expect_heading(oracle_page, "You are the oracle")
    await host_page.get_by_text("Pace", exact=True).click()
    await select_option(host_page, "Next card after", "When I say")
    await click_button(host_page, "Take the classroom bag")
    await click_button(host_page, "Start training")

    pages, round_number = [host_page, projector_page, oracle_page, team_1_page, team_2_page], 0
    while not await get_button(host_page, "Set up another run").is_visible():
        round_number += 1
        for page in (team_1_page, team_2_page):
            await expect_round(page, round_number)
        exact_cells = await actions.compute_page_cells(team_1_page)
        wrong_cells = {"verdict": "wrong", "a": "7", "b": "7", "c": "7"}
        await submit_answer(team_1_page, **wrong_cells if round_number == 2 else {})
        await expect(projector_page.locator(".seal-status .sealed")).to_have_count(1)
        if round_number == 1:
            await server_process.kill_process()
            await expect(team_2_page.get_by_role("status")).to_contain_text("Reconnecting")
            await server_process.start()
        previous_line = await actions.read_displayed_line(projector_page)
        await submit_answer(team_2_page, **wrong_cells if round_number <= 2 else {})
        if round_number <= 2:
            outcome = "The teams diverge" if round_number == 1 else "The teams agree, but they are wrong"
            for page in pages:
                await expect_heading(page, outcome)
            await expect(oracle_page.locator("tr.wrong mark").first).to_be_visible()
            await click_button(
                oracle_page, "Accept the answer of Team 1" if round_number == 1 else "Take the exact answer"
            )
        await expect(
            get_button(host_page, "Draw the next card").or_(get_button(host_page, "Set up another run"))
        ).to_be_visible()
        expected_line = [exact_cells[cell] for cell in "abc"] if "a" in exact_cells else previous_line
        for page in pages:
            await expect(page.locator(".graph-view svg")).to_have_attribute(
                "data-line", " ".join(expected_line)
            )
        if await get_button(host_page, "Draw the next card").is_visible():
            if round_number > 2:
                await expect_heading(projector_page, "The teams agree. The thread")
            await click_button(host_page, "Draw the next card")

    assert round_number == 9  # Six corrections by default, and three clean draws.
    await expect(host_page.locator(".data-table tbody tr").first).to_contain_text("no ruling needed")
    for page in pages:
        await expect_heading(page, "Every card is in its own zone")
    assert await projector_page.evaluate("document.documentElement.scrollHeight <= innerHeight")


async def test_published_example_is_entered_and_played_against_bot(host_page, player_page):
    await add_card(host_page, "kitchen chair", "chair", "0,5", "0.254")
    await expect_heading(host_page, "same label")
    await expect(host_page.locator(".card-table")).to_contain_text("from 0.254")
    await add_card(host_page, "twin", "table", "0.5", "0.25")
    await expect_heading(host_page, "No line can separate")
    await expect(host_page.locator(".card-table mark")).to_have_count(2)
    await click_button(host_page, "Edit twin")
    await host_page.locator("#card-x").fill("0.95")
    await host_page.locator("#card-y").fill("0.9")
    await click_button(host_page, "Save the card")
    await expect_heading(host_page, "The bag is ready")
    await click_button(host_page, "Add a bot team")
    await host_page.get_by_text("Pace", exact=True).click()
    await host_page.get_by_label("The oracle confirms every move").check()
    await click_button(host_page, "Start training")

    await expect(player_page.locator(".card-view h2")).to_have_text("kitchen chair")
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "d": "-1", "a": "+0.950", "c": "-.1"})
    await expect(player_page.locator(".correction-table tbody tr").nth(1)).to_have_text("b−1+0.25×0.1×(−1)=")
    await player_page.locator("#cell-b").tap()
    await actions.tap_keys(player_page, "1.029")
    await click_button(player_page, "Erase")
    await actions.tap_keys(player_page, "5-")
    await expect(player_page.locator("#cell-b")).to_have_value("−1.025")
    await click_button(player_page, "Next")
    await click_button(player_page, "Next")
    await actions.tap_keys(player_page, "-.098")
    await player_page.locator("#cell-pin1").fill("0,83")
    await click_button(player_page, "Seal our answer")
    await expect(host_page.locator(".answer-table tr.right")).to_contain_text("Team")
    await click_button(host_page, "Take the exact answer")
    await expect(player_page.locator(".feedback")).to_have_text("✓ Your answer was exact. +50")
    await expect(player_page.locator(".pin text")).to_have_text(["y = −0.098", "y = 0.83"])
    await expect(player_page.locator(".equation")).to_have_text("0.95 x − 1.025 y − 0.1 = 0")


async def test_host_lists_reopens_and_deletes_workshops(server_process, create_page):
    host_page = await create_page(LAPTOP)
    await host_page.goto(f"{get_base_url(server_process.port)}/host")
    await host_page.get_by_label("Host key").fill("a guess")
    await click_button(host_page, "Sign in")
    await expect(host_page.get_by_role("alert")).to_contain_text("not right")
    await host_page.get_by_label("Host key").fill(HOST_KEY)
    await click_button(host_page, "Sign in")
    await host_page.get_by_role("button", name="No lesson").click()
    await click_button(host_page, "Create workshop")
    await click_button(host_page, "Take the classroom bag")
    await expect_heading(host_page, "The bag is ready")
    await host_page.get_by_role("link", name="All workshops").click()
    await click_button(host_page, "Open")
    await expect_heading(host_page, "The bag is ready")
    await host_page.goto(f"{get_base_url(server_process.port)}/host#a-used-link")
    await click_button(host_page, "Delete")
    await click_button(host_page, "Delete")
    await expect_heading(host_page, "create your first workshop")
