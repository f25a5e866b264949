"""Screenshots of a seeded game for the manual. `make screenshots` writes them to docs/images."""

import os
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageOps
from playwright.async_api import expect

from human_perceptron.bots.strategies.training import build_worksheet_cells, get_round_input
from human_perceptron.maths.perceptron import compute_next_line
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    expect_heading,
    expect_round,
    join_workshop,
)
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import MANUAL_SETTINGS, compute_exact_cells, open_workshop_driver

SEED, MIN_CORRECTION_COUNT = 3, 2
BORDER_COLOUR, GAP_PIXELS = "#26221c", 24


async def capture_screenshot(page):
    await page.evaluate("document.fonts.ready")
    return Image.open(BytesIO(await page.screenshot(animations="disabled"))).convert("RGB")


def join_horizontally(*images):
    """Return one image with `images` side by side, each with a border and centred vertically."""
    bordered_images = [ImageOps.expand(image, 3, BORDER_COLOUR) for image in images]
    height = max(image.height for image in bordered_images)
    canvas = Image.new(
        "RGBA", (sum(image.width + GAP_PIXELS for image in bordered_images) - GAP_PIXELS, height)
    )
    x_offset = 0
    for image in bordered_images:
        canvas.paste(image, (x_offset, (height - image.height) // 2))
        x_offset += image.width + GAP_PIXELS
    return canvas


async def test_divergence_screenshots_are_captured_for_every_role(create_page, tmp_path):
    output_directory = Path(os.environ.get("SCREENSHOTS", tmp_path))
    async with (
        run_in_process_server(tmp_path, public_url="https://example.org") as url,
        open_workshop_driver(
            url, team_count=4, seed=SEED, title="Tables and chairs", lesson="classroom"
        ) as driver,
    ):
        await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, chat=False)))
        player_page = await join_workshop(
            await create_page(viewport={"width": 360, "height": 720}), f"{url}/{driver.code}"
        )
        rivals = [await driver.add_player() for _ in range(3)]
        await driver.add_oracle()
        await driver.host.send_command(c.Begin("train"))
        await driver.start_training()
        while True:
            await expect_round(player_page, driver.round_view.number)
            await rivals[0].wait_until(
                lambda: rivals[0].get_section(v.RoundView, 1).round == driver.round_view.round
            )
            if driver.round_view.corrections >= MIN_CORRECTION_COUNT and "a" in compute_exact_cells(
                rivals[0]
            ):
                break
            await actions.submit_answer(player_page)
            await driver.play_round(rivals)

        await actions.fill_worksheet(player_page, compute_exact_cells(rivals[0]))
        await player_page.locator("#cell-b").tap()
        worksheet_image = await capture_screenshot(player_page)
        await click_button(player_page, "Seal our answer")
        # Team 3 takes the opposite D.
        line, card, rate = get_round_input(rivals[1], driver.round_view)
        wrong_cells = build_worksheet_cells(line, card, compute_next_line(line, card, -rate)) | {
            "d": str(-card.label)
        }
        for player in rivals:
            await driver.submit_answer(player, **wrong_cells if player is rivals[1] else {})

        projector_page, host_page = await create_page(PROJECTOR), await create_page(LAPTOP)
        await projector_page.goto(f"{url}/projector?code={driver.code}")
        await host_page.goto(f"{url}/host?code={driver.code}#{driver.host_token}")
        for page in (projector_page, host_page):
            await expect_heading(page, "The teams diverge")
            await page.wait_for_load_state("networkidle")
        await expect(host_page.get_by_text("opposite D")).to_be_visible()
        team_box, exact_box = [
            await table.bounding_box() for table in await host_page.locator(".slip-diagnosis table").all()
        ]
        assert (
            team_box["x"] + team_box["width"] <= exact_box["x"]
            or team_box["y"] + team_box["height"] <= exact_box["y"]
        )
        await host_page.set_viewport_size({"width": 1600, "height": 900})
        images_by_name = {
            "divergence": [await capture_screenshot(projector_page), worksheet_image],
            "console": [await capture_screenshot(host_page)],
        }
    for name, images in images_by_name.items():
        join_horizontally(*images).save(output_directory / f"{name}.webp", quality=88, method=6)
