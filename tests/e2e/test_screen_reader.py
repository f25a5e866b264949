"""A complete workshop by keyboard and screen reader, and marks that are distinguishable without colour."""

import re
from decimal import Decimal
from io import BytesIO

from PIL import Image, ImageChops, ImageStat

from human_perceptron.bots.strategies.training import build_worksheet_cells
from human_perceptron.maths.perceptron import Card, Line, compute_next_line
from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import LAPTOP, PHONE, expect_heading, get_base_url
from tests.support.browser.screen_reader import ScreenReaderDriver
from tests.support.servers import HOST_KEY

NUMBER_PATTERN = r"−?\d+(?:\.\d+)?"
LABEL_BY_NAME = {"table": 1, "chair": -1}
FIELD_NAME_BY_CELL = {"a": "new a", "b": "new b", "c": "new c", "pin0": "first pin", "pin1": "second pin"}


def parse_number(text):
    return Decimal(re.sub(r"[\s+]", "", text).replace("−", "-"))


def parse_line(text):
    """Return the `Line` of the first equation in `text`."""
    equation = re.search(
        rf"({NUMBER_PATTERN})\sx\s([+−]\s{NUMBER_PATTERN})\sy\s([+−]\s{NUMBER_PATTERN})\s=\s0", text
    )
    return Line(*map(parse_number, equation.groups()))


async def join_by_keyboard(create_page, base_url, code, name):
    player = await ScreenReaderDriver.open_page(
        await create_page(viewport=PHONE["viewport"], is_mobile=False), base_url
    )
    await player.type_text("Workshop code", f"{code}\n")
    await player.type_text("Your name", f"{name}\n")
    await player.wait_for_announcement("You are in team")
    return player


async def align_tape_by_keyboard(player):
    """Move each end of the tape to its edge, guided by the slider's `aria-valuetext`.

    Use the Page keys until the direction reverses, and then the arrow keys.
    """
    for name, outward_direction, inward_direction in [("Start", "Down", "Up"), ("End", "Up", "Down")]:
        if not await player.find_control("slider", f"{name} of the tape").count():
            continue
        handle = await player.focus_control("slider", f"{name} of the tape")
        key_prefix = "Page"
        previous_direction = None
        for _ in range(100):
            if "on the edge" in (value_text := await handle.get_attribute("aria-valuetext")):
                break
            direction = outward_direction if "short of" in value_text else inward_direction
            key_prefix = "Arrow" if previous_direction not in (None, direction) else key_prefix
            previous_direction = direction
            await player.press_key(f"{key_prefix}{direction}")
        else:
            raise AssertionError(f"tape is not on the edge after 100 key presses: {value_text}")


async def index_card_by_keyboard(player, label):
    await player.wait_for_announcement("into a card")
    factor_pairs = re.findall(rf"({NUMBER_PATTERN}) × ({NUMBER_PATTERN})", await player.read_aria_snapshot())
    await player.press_button(label, "Label")
    for feature, (first_factor, second_factor) in zip(("height", "area"), factor_pairs, strict=True):
        await player.type_text(feature, f"{parse_number(first_factor) * parse_number(second_factor):.2f}")
    await player.press_button("Put the card in the bag")


async def answer_by_keyboard(player, round_number, should_slip):
    """Seal an answer, with a wrong `c` if `should_slip`, and return the correct cells.

    The card's name comes from the announcement; its position and the line come from the graph's text.
    """
    card_name = (
        await player.wait_for_announcement(
            rf"Round {round_number}\. (.+?) \((table|chair)\): x = {NUMBER_PATTERN}, y = {NUMBER_PATTERN}"
        )
    )[1]
    line = parse_line(await player.read_aria_snapshot("img", "Graph"))
    page_text = await player.read_aria_snapshot()
    card_pattern = (
        rf"{card_name} \((\w+)\): x = ({NUMBER_PATTERN}), y = ({NUMBER_PATTERN})\. "
        r"It (?:lies in the “(\w+)s” zone|is too close)"
    )
    label, x, y, zone = re.search(card_pattern, page_text).groups()
    drawn_card = Card("", LABEL_BY_NAME[label], parse_number(x), parse_number(y))
    cells = build_worksheet_cells(line, drawn_card, compute_next_line(line, drawn_card, Decimal("0.1")))
    assert zone is None or (zone == label) == (cells["verdict"] == "own")

    await player.press_button("Yes, own zone" if cells["verdict"] == "own" else "No, wrong zone")
    if cells["verdict"] == "wrong":
        await player.press_button("+1" if label == "table" else "−1")
        for cell, name in FIELD_NAME_BY_CELL.items():
            await player.type_text(name, "7" if should_slip and cell == "c" else cells[cell])
    await player.press_button("Seal our answer")
    await player.wait_for_announcement("Sealed")
    await player.expect_focus_retained()
    return cells


async def test_workshop_is_playable_by_keyboard_and_accessibility_tree(server_process, driver, create_page):
    base_url = get_base_url(server_process.port)
    host = await ScreenReaderDriver.open_page(await create_page(LAPTOP), f"{base_url}/host")
    await host.type_text("Host key", f"{HOST_KEY}\n")
    await host.press_button("Open")
    await host.wait_for_announcement("Fill the bag")
    player = await join_by_keyboard(create_page, base_url, driver.code, "Ada")
    rival = await driver.add_player()
    oracle = await join_by_keyboard(create_page, base_url, driver.code, "Delphi")
    await host.type_text("Oracle", "Delphi", "combobox")
    await oracle.wait_for_announcement("You are the oracle")

    await host.press_button("Measure")
    await player.wait_for_announcement("Measure a table")
    await player.type_text("Name it", "Blue stool")
    for dimension, length in [("height", "44"), ("width", "35"), ("depth", "35")]:
        await player.type_text(dimension, length)
    await player.press_button("Hand it to the indexer")
    await index_card_by_keyboard(player, "chair")
    await player.press_button("Showroom")
    piece = next(candidate for candidate in PIECES.values() if candidate.name == "farmhouse table")
    await player.press_button(re.compile(rf"No\. {piece.number}\b"))
    await player.wait_for_announcement("tape")
    await align_tape_by_keyboard(player)
    # The collapsed help section follows this button in tab order.
    await player.focus_control("button", "Now the width")
    for key in ("Tab", "Enter"):
        await player.press_key(key)
    for dimension in ("width", "depth"):
        await player.press_button(f"Now the {dimension}")
        await player.press_button("Lay the tape on the edges")
    await player.press_button("Hand it to the indexer")
    await index_card_by_keyboard(player, "table")
    await driver.host.wait_until(lambda: len(driver.host.get_section(v.BagView).graph.cards) == 2)
    assert abs(Decimal(driver.host.get_section(v.BagView).graph.cards[1].x) * 100 - piece.height) <= 1
    for field, text in [("Object", "Desk"), ("height", "0.72"), ("area", "0.4\n")]:
        await host.type_text(field, text)

    await host.press_button("Go on to training")
    await host.press_button("Planned")
    await host.focus_control("combobox", "There is time for")
    await host.press_key("Home")
    await driver.host.wait_until(
        lambda: (plan := driver.host.get_section(v.OutlookView).plan) and plan.corrections == 2
    )
    await host.press_button("Start training")
    has_diverged = False
    while not isinstance((await driver.wait_for_stage(v.Working, v.Finished)).stage, v.Finished):
        cells = await answer_by_keyboard(player, driver.round_view.number, should_slip=not has_diverged)
        await driver.submit_answer(rival)
        if cells["verdict"] == "wrong" and not has_diverged:
            has_diverged = True
            for listener in (player, oracle, host):
                await listener.wait_for_announcement("The teams diverge")
            answers_text = await oracle.read_aria_snapshot("group", "Answers")
            assert re.search(r'row "wrong\s?Team 1.* 7\s?\(differs\)', answers_text), answers_text
            assert re.search(r'row "right\s?Team 2', answers_text), answers_text
            await oracle.press_button("Accept the answer of Team 2")
            await oracle.wait_for_announcement("The oracle has ruled")
            await oracle.expect_focus_retained()
            await player.wait_for_announcement("There was a slip in your answer")
        else:
            await player.wait_for_announcement("Your answer was exact")
        if cells["verdict"] == "wrong":
            new_line = parse_line((await player.wait_for_announcement(r"The line is .*=\s0"))[0])
            assert new_line == Line(*(Decimal(cells[cell]) for cell in "abc"))
        if isinstance((await driver.wait_for_stage(v.Moved, v.Finished)).stage, v.Moved):
            await host.press_button("Draw the next card")
    assert has_diverged
    assert driver.round_view.corrections == 2
    await player.wait_for_announcement("Every card is in its own zone")

    await host.press_button("Go on to predictions")
    for remaining_count in reversed(range(9)):
        await player.wait_for_announcement("never seen this")
        x, y = map(
            parse_number,
            re.findall(rf"[xy] ({NUMBER_PATTERN})", await player.read_aria_snapshot("group", "The card")),
        )
        line = parse_line(await player.read_aria_snapshot("img", "Graph"))
        predicted_label = "table" if line.a * x + line.b * y + line.c > 0 else "chair"
        await player.press_button("neither", "What is it?")
        await player.press_button(predicted_label, "What will the line call it?")
        await player.press_button("Guess")
        await player.wait_for_announcement("Your guess is in")
        await host.press_button("Reveal now")
        await player.wait_for_announcement(f"The line says “{predicted_label}”")
        await host.press_button("Next object" if remaining_count else "Show the count")
    await player.wait_for_announcement("of 9 unseen objects right")
    await host.press_button("Go on to the machine’s run")
    await player.wait_for_announcement("Now a machine")


async def capture_silhouette(locator):
    """Return a 24 × 24 mask of the pixels of `locator` that differ from its background in greyscale."""
    greyscale = Image.open(BytesIO(await locator.screenshot(scale="device"))).convert("L")
    background = Image.new("L", greyscale.size, max(greyscale.getcolors())[1])
    mask = ImageChops.difference(greyscale, background).point(lambda level: 255 * (level > 25))
    return mask.crop(mask.getbbox()).resize((24, 24))


async def has_different_shape(first_locator, second_locator):
    difference = ImageChops.difference(
        await capture_silhouette(first_locator), await capture_silhouette(second_locator)
    )
    return ImageStat.Stat(difference).mean[0] / 255 > 0.09


async def test_result_icons_and_card_marks_differ_in_shape(server_process, driver, create_page):
    projector_page = await create_page(LAPTOP, device_scale_factor=3)
    await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
    wrong_player, right_player = await driver.add_player(), await driver.add_player()
    await driver.start_training()
    await driver.submit_answer(wrong_player, c="7")
    await driver.submit_answer(right_player)
    await driver.wait_for_stage(v.Revealed)
    await driver.send_round_command(c.Rule)
    await expect_heading(projector_page, "The thread moves")
    for scheme in ("light", "dark"):
        await projector_page.emulate_media(color_scheme=scheme)
        result_icons = [
            projector_page.get_by_role("img", name=name, exact=True) for name in ("right", "wrong")
        ]
        assert await has_different_shape(*result_icons)
        table_marks, chair_marks = (
            projector_page.locator(f".graph-view .mark.{label_class}")
            for label_class in ("positive", "negative")
        )
        assert await has_different_shape(table_marks.nth(1), chair_marks.last)
        assert not await has_different_shape(table_marks.nth(1), table_marks.nth(2))
