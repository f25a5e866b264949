"""Measuring, planning, prediction and the machine run in the browser."""

import re
from decimal import Decimal

from playwright.async_api import expect

from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    PHONE,
    PROJECTOR,
    click_button,
    expect_heading,
    expect_round,
    get_base_url,
    get_button,
    join_workshop,
    select_option,
)


def find_piece(name):
    return next(piece for piece in PIECES.values() if piece.name == name)


async def tap_button(page, name):
    await get_button(page, name).tap()


async def add_showroom_card(page, name, label, drag=actions.drag_with_touch):
    """Measure the piece called `name`, moving the tape with `drag`, and index its card as `label`."""
    await tap_button(page, "Showroom")
    await page.get_by_role("button", name=re.compile(rf"No\. {find_piece(name).number}\b")).tap()
    await actions.measure_piece(page, drag)
    await tap_button(page, "Hand it to the indexer")
    await actions.submit_index_card(page, label)
    await expect_heading(page, "Pick a piece")


async def submit_room_measurement(page, name, sizes):
    """Enter a physical object's `sizes` on the on-screen keypad, and submit them for indexing."""
    await tap_button(page, "Room")
    await page.get_by_label("Name it").fill(name)
    await page.locator("#size-height").tap()
    for size in sizes:
        await actions.tap_keys(page, size)
        await tap_button(page, "Next")
    await tap_button(page, "Hand it to the indexer")


async def open_activity(host_page, activity):
    await host_page.get_by_role("navigation").get_by_role("button", name=activity, exact=True).click()


async def test_workshop_runs_from_empty_bag_to_machine_run_on_touch_screens(
    server_process, driver, player_page, create_page
):
    host_page, projector_page = await create_page(PHONE), await create_page(PROJECTOR)
    await host_page.goto(f"{get_base_url(server_process.port)}/host?code={driver.code}#{driver.host_token}")
    await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
    rival_page = await join_workshop(await create_page(), player_page.url)
    oracle_page = await join_workshop(await create_page(), player_page.url, "Delphi")
    await select_option(host_page, "Oracle", "Delphi")
    await open_activity(host_page, "Measure")

    await add_showroom_card(player_page, "windsor chair", "chair")
    await expect(projector_page.locator(".card-view h2")).to_have_text("Windsor chair")
    [card] = driver.host.get_section(v.BagView).graph.cards
    assert abs(Decimal(card.x) * 100 - find_piece("windsor chair").height) <= 2
    await add_showroom_card(rival_page, "farmhouse table", "table", actions.drag_with_mouse)

    await submit_room_measurement(player_page, "blue stool", ["0.44", "35", "35"])
    await expect(player_page.get_by_role("alertdialog")).to_contain_text("height is unlikely")
    await tap_button(player_page, "Change it")
    await player_page.locator("#size-height").fill("44")
    await tap_button(player_page, "Hand it to the indexer")
    await actions.submit_index_card(player_page, "chair")
    await tap_button(rival_page, "Room")
    await tap_button(rival_page, "inches")
    await submit_room_measurement(rival_page, "front desk", ["29", "47", "24"])
    await actions.submit_index_card(rival_page, "table")
    await expect(player_page.locator(".graph-view .mark")).to_have_count(4)

    await host_page.get_by_label("Two teams measure each object").check()
    await add_showroom_card(player_page, "pouffe", "chair")
    await add_showroom_card(rival_page, "pouffe", "table")
    await expect_heading(projector_page, "Same object, different cards")
    await tap_button(oracle_page, "Accept the card of team 1")
    await host_page.get_by_label("Set Pouffe aside").click()

    await click_button(host_page, "Go on to training")
    await click_button(host_page, "Planned")
    await select_option(host_page, "There is time for", "3 corrections")
    await expect(host_page.get_by_text("reaches it in 3 corrections")).to_be_visible()
    await expect(host_page.locator(".forecast")).to_contain_text("random draws")
    await click_button(host_page, "Start training")
    await expect(projector_page.locator("figcaption")).to_contain_text("Planned draws")
    while not isinstance(driver.round_view.stage, v.Finished):
        for page in (player_page, rival_page):
            await expect_round(page, driver.round_view.number)
            await actions.submit_answer(page)
        if isinstance((await driver.wait_for_stage(v.Moved, v.Finished)).stage, v.Moved):
            await driver.send_round_command(c.Draw)
    assert (driver.round_view.stage.ending, driver.round_view.corrections) == ("separated", 3)

    await click_button(host_page, "Go on to predictions")
    for object_number in range(1, 11):
        for page in (player_page, rival_page, oracle_page):
            await expect(page.locator("figcaption")).to_contain_text(f"Object {object_number} of 10")
            await page.get_by_role("group", name="What is it?").get_by_role("button", name="neither").tap()
            await page.get_by_role("group", name="What will").get_by_role("button", name="table").tap()
            await tap_button(page, "Guess")
        await expect(projector_page.locator(".confusion-matrix")).to_be_visible()
        if object_number == 1:
            await expect(projector_page.locator(".card-view h2")).to_have_text("Pouffe")
        if object_number == 10:
            await expect_heading(projector_page, "It is neither")
            await expect(player_page.locator(".own-guess")).to_contain_text("✓ You said “neither”")
        assert await player_page.evaluate("document.documentElement.scrollWidth <= 360")
        await click_button(host_page, "Next object" if object_number < 10 else "Show the count")
    await expect_heading(player_page, "of 10 unseen objects right")
    assert sum(map(int, await projector_page.locator(".confusion-matrix td").all_inner_texts())) == 10

    await click_button(host_page, "Go on to the machine’s run")
    await host_page.get_by_role("slider").press("End")
    await expect(projector_page.locator(".timing-comparison[data-visible=true]")).to_contain_text(
        re.compile(r"You · .*corrections 3.*second.*machine.* ms")
    )
    assert await actions.read_displayed_line(projector_page) == list(driver.round_view.thread.line)


async def test_tape_works_by_keyboard_and_reading_survives_reload(driver, player_page):
    await driver.host.send_command(c.Begin("collect"))
    await tap_button(player_page, "Showroom")
    await player_page.get_by_role("button", name=re.compile(r"No\. 7\b")).tap()
    tape_handle = player_page.locator(".tape-handle").nth(1)
    for _ in range(200):
        await tape_handle.press("ArrowUp")
        if "on the edge" in await tape_handle.get_attribute("aria-valuetext"):
            break
    reading = player_page.locator(".reading b").first
    reading_text = await reading.inner_text()
    assert abs(float(reading_text.split()[0]) - PIECES[7].height) <= 2
    await player_page.reload()
    await expect(reading).to_have_text(reading_text)


async def test_introduction_playback_is_controlled_by_host_and_player(host_page, player_page):
    await open_activity(host_page, "Introduce")
    await click_button(host_page, "Step forward")
    await expect(player_page.locator(".commentary")).to_contain_text("Draw 1: Art table")
    await expect(player_page.locator(".perceptron-diagram")).to_have_attribute(
        "aria-label", re.compile("sum to 0.374. Output: table")
    )
    await tap_button(player_page, "Step forward")
    await expect(player_page.locator(".commentary")).to_contain_text("Draw 2")
    await expect(host_page.locator(".commentary")).to_contain_text("Draw 1")
    await host_page.get_by_role("slider").fill("6")
    await click_button(host_page, "Play")
    await expect(player_page.locator("figcaption")).to_contain_text("8 of 8 cards")
    assert await player_page.evaluate("document.documentElement.scrollWidth <= 360")


async def test_practice_round_guides_player_through_published_example(player_page):
    await tap_button(player_page, "Practise a round while you wait")
    await tap_button(player_page, "Yes, own zone")
    await expect(player_page.locator(".callout")).to_contain_text("Look again")
    await tap_button(player_page, "No, wrong zone")
    await player_page.get_by_role("button", name="−1").tap()
    for cell, text in {"a": "0.95", "b": "-0.975", "c": "-0.1"}.items():
        await player_page.locator(f"#cell-{cell}").fill(text)
    await click_button(player_page, "Check")
    await expect(player_page.locator(".callout")).to_contain_text("Check b")
    await player_page.reload()
    await player_page.locator("#cell-b").fill("-1.025")
    await click_button(player_page, "Check")
    await player_page.locator("#cell-pin0").fill("-0.098")
    await player_page.locator("#cell-pin1").fill("0.83")
    await click_button(player_page, "Check")
    await expect(player_page.locator(".pin text")).to_have_text(["y = −0.098", "y = 0.83"])


async def test_imported_file_labels_and_columns_appear_on_player_graph(host_page, player_page):
    rows = "".join(
        f"{['tit', 'wren', 'owl'][index % 3]};{60 + 90 * (index % 3)},5;{10 + index}\n" for index in range(12)
    )
    upload = {
        "name": "birds.csv",
        "mimeType": "text/csv",
        "buffer": f"bird;wing;mass\n{rows}".encode("utf-16"),
    }
    await host_page.get_by_text("Bring a file").click()
    await host_page.locator("input[type=file]").set_input_files(upload)
    await expect(host_page.locator(".file-import .callout")).to_contain_text(
        "Row 4, column “bird”: “owl” is a third label"
    )
    await select_option(host_page, "Label with D = +1", "owl")
    await select_option(host_page, "Label with D = −1", "tit")
    await expect(host_page.locator(".file-import")).to_contain_text(
        "8 cards: 4 × owl, 4 × tit. 4 rows are skipped"
    )
    await click_button(host_page, "Put them in the bag")
    await expect(player_page.locator(".zone-name")).to_have_text(["owl", "tit"])
    await expect(player_page.locator(".axis-name")).to_have_text(["y · mass ÷ 100", "x · wing ÷ 1,000"])

    await host_page.get_by_label("Or paste cells").fill(
        "Klasse\tHöhe (cm)\tFläche (m²)\nTisch\t75\t0,9\nStuhl\t45\t0,2"
    )
    for _ in range(2):
        await click_button(host_page, "Replace the bag’s 8 cards")
    await expect(player_page.locator(".axis-name")).to_have_text(["y · area (m²)", "x · height (m)"])


async def test_original_mode_lets_host_choose_side_and_machine_finish(driver, host_page, player_page):
    await driver.host.send_command(c.PlanFor(6))
    await click_button(host_page, "Take the classroom bag")
    await click_button(host_page, "Original")
    await click_button(host_page, "tables where x < y")
    await expect(get_button(host_page, "tables where x < y")).to_have_attribute("aria-pressed", "true")
    await click_button(host_page, "Start training")
    await expect(player_page.locator(".equation")).to_have_text("−1 x + 1 y + 0 = 0")
    await expect(player_page.locator("figcaption")).not_to_contain_text("Planned")
    for _ in range(2):
        await click_button(host_page, "Let the machine finish")
    await expect_heading(player_page, "The machine has finished")


async def test_paper_kit_has_cards_worksheets_and_answer_key(driver, host_page):
    await driver.host.send_command(c.PlanFor(6))
    await click_button(host_page, "Take the classroom bag")
    async with host_page.context.expect_page() as new_page_event:
        await host_page.get_by_role("link", name="Print this bag").click()
    kit_page = await new_page_event.value
    rounds = await driver.host.wait_until(lambda: driver.host.get_section(v.KitView).rounds)
    await expect(kit_page.locator(".printable-cards .card-view")).to_have_count(8)
    await expect(kit_page.locator(".printable-worksheet")).to_have_count(len(rounds))
    await expect(kit_page.locator(".answer-key tbody tr").last).to_contain_text(
        rounds[-1].exact.thread.line[1].replace("-", "−")
    )
    page_count = await kit_page.locator(".printed-page").count()
    for paper_format in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await kit_page.pdf(format=paper_format))) == page_count
