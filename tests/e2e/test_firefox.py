"""One complete round in Firefox. All other browser tests use Chromium."""

import re
from asyncio import to_thread

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import KEYPAD_LABELS, PHONE, PROJECTOR, get_base_url
from tests.support.browser.firefox import open_firefox
from tests.support.workshop_driver import compute_exact_cells, open_workshop_driver

GET_LINE_BOX_SCRIPT = (
    "const {x, y, width, height} = document.querySelector('.thread').getBBox(); return [x, y, width, height]"
)


@pytest.fixture
def open_firefox_tab():
    """A blocking function that opens a URL in a new Firefox tab."""
    with open_firefox() as open_tab:
        yield open_tab


def join_workshop(player_page):
    player_page.type_text("form input", "Émilie")
    player_page.click_button("Join")
    player_page.expect_heading("You are in team 1")


def submit_answer(player_page, cells):
    """Enter cell `a` on the on-screen keypad, type the other `cells` with decimal commas, and seal."""
    player_page.click_button("No, wrong zone")
    player_page.click_button("+1" if cells["d"] == "1" else "−1")
    player_page.click_element("#cell-a")
    for key in cells["a"]:
        player_page.click_button(KEYPAD_LABELS.get(key, key))
    for cell in ("b", "c", "pin0", "pin1"):
        player_page.type_text(f"#cell-{cell}", cells[cell].replace(".", ","))
    player_page.click_button("Seal our answer")


async def test_player_and_projector_complete_round_with_divergence(server_process, open_firefox_tab):
    async with open_workshop_driver(server_process.url) as driver:
        projector_page = await to_thread(
            open_firefox_tab, f"{get_base_url(server_process.port)}/projector?code={driver.code}", PROJECTOR
        )
        await to_thread(projector_page.expect_heading, "Scan")
        player_page = await to_thread(
            open_firefox_tab, f"{get_base_url(server_process.port)}/{driver.code}", PHONE
        )
        await to_thread(join_workshop, player_page)
        assert player_page.run_script("return isSecureContext") is False

        rival = await driver.add_player()
        await driver.start_training()
        await driver.submit_answer(rival, a="7")
        cells = compute_exact_cells(rival)
        await to_thread(submit_answer, player_page, cells)
        await driver.wait_for_stage(v.Revealed)
        for tab in (player_page, projector_page):
            await to_thread(tab.expect_heading, "The teams diverge")
        initial_line_box = projector_page.run_script(GET_LINE_BOX_SCRIPT)

        await driver.send_round_command(c.Rule)
        for tab in (player_page, projector_page):
            await to_thread(tab.expect_heading, "The thread")
            await to_thread(tab.expect_line, [cells[cell] for cell in "abc"])
        await to_thread(
            projector_page.wait_until,
            lambda: projector_page.run_script(GET_LINE_BOX_SCRIPT) != initial_line_box,
            "line did not move",
        )
        assert re.search(
            r"Your answer was exact\.\s+\+50", player_page.run_script("return document.body.innerText")
        )
        assert (
            player_page.run_script("return document.documentElement.scrollWidth")
            <= PHONE["viewport"]["width"]
        )
        assert (
            projector_page.run_script("return document.documentElement.scrollHeight")
            <= PROJECTOR["viewport"]["height"]
        )
