"""Colour contrast, theme selection, label collisions, and layout with the keypad open."""

import random
from itertools import product

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput
from tests.support.browser import actions
from tests.support.browser.actions import PROJECTOR, click_button, expect_heading, get_base_url, get_button
from tests.support.workshop_driver import open_workshop_driver

BACKGROUND_TOKENS = [
    "page-background",
    "surface",
    "surface-sunken",
    "highlight",
    "positive-zone",
    "negative-zone",
]
# (foreground, background, ratio). WCAG requires 4.5:1 for text and 3:1 for graphics.
MIN_CONTRASTS = [
    *product(["foreground", "foreground-muted", "positive", "negative-foreground"], BACKGROUND_TOKENS, [4.5]),
    *product(["thread"], ["page-background", "surface", "positive-zone", "negative-zone"], [4.5]),
    *product(["border"], ["page-background", "surface"], [3]),
]

GET_CSS_TOKEN_SCRIPT = (
    "(name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()"
)

FIND_LABEL_COLLISIONS_SCRIPT = """() => {
    const getBoxes = (selector) => [...document.querySelectorAll(selector)].map((element) => {
        const { left, right, top, bottom, height } = element.getBoundingClientRect();
        const leading = element.localName === "text" ? height / 6 : 1;
        const name = element.textContent || element.localName;
        return { name, left, right, top: top + leading, bottom: bottom - leading };
    });
    const labels = getBoxes(".labels text"), obstacles = [...labels, ...getBoxes(".pinhead, .ring circle")];
    const [frame] = getBoxes(".grid rect");
    const hasOverlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
    return labels.flatMap((label) => [
        ...obstacles.filter((box) => box !== label && hasOverlap(label, box)).map(({ name }) => name),
        ...label.left < frame.left - 1 || label.right > frame.right + 1 ? ["the frame"] : [],
    ].map((name) => `${label.name} overlaps ${name}`));
}"""

FIND_HIDDEN_EXPRESSION_SCRIPT = """() => {
    const expression = document.activeElement.closest("tr, .calculation-row"), range = new Range();
    range.selectNodeContents(expression);
    const { top, bottom, left, right } = range.getBoundingClientRect();
    const keypad = document.querySelector(".keypad").getBoundingClientRect();
    const frame = (expression.closest(".scroll-area") ?? document.documentElement).getBoundingClientRect();
    return Object.entries({
        above: top < 0,
        below: bottom > innerHeight,
        clipped: left < frame.left - 1 || right > frame.right + 1,
        covered: bottom > keypad.top && left < keypad.right,
    }).flatMap(([problem, isPresent]) => isPresent ? [problem] : []);
}"""


def compute_luminance(colour):
    """Return the WCAG relative luminance of `colour`, given as `#rrggbb`."""
    linear_rgb = [
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in (byte / 255 for byte in bytes.fromhex(colour[1:]))
    ]
    return 0.2126 * linear_rgb[0] + 0.7152 * linear_rgb[1] + 0.0722 * linear_rgb[2]


async def assert_theme(page, theme):
    await expect(page.locator("html")).to_have_css("color-scheme", theme)


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_palette_meets_minimum_contrast(server_process, create_page, theme):
    """Check the palette directly, because axe-core cannot measure the contrast of SVG text."""
    page = await create_page(color_scheme=theme)
    await page.goto(get_base_url(server_process.port))
    await assert_theme(page, theme)
    tokens = {token for *pair, _ in MIN_CONTRASTS for token in pair}
    luminances = {
        token: compute_luminance(await page.evaluate(GET_CSS_TOKEN_SCRIPT, token)) + 0.05 for token in tokens
    }
    assert (luminances["page-background"] > luminances["foreground"]) == (theme == "light")
    for foreground, background, min_ratio in MIN_CONTRASTS:
        assert (
            max(
                luminances[foreground] / luminances[background],
                luminances[background] / luminances[foreground],
            )
            >= min_ratio
        ), (foreground, background)


async def test_projector_theme_is_stored_separately_and_print_is_light(server_process, projector_page):
    await click_button(projector_page, "Light or dark")
    await projector_page.reload()
    await assert_theme(projector_page, "dark")
    await projector_page.emulate_media(media="print")
    await assert_theme(projector_page, "light")
    await projector_page.emulate_media(media="screen")
    await projector_page.goto(get_base_url(server_process.port))
    await expect_heading(projector_page, "Type the code")
    await assert_theme(projector_page, "light")
    await projector_page.emulate_media(color_scheme="dark")
    await assert_theme(projector_page, "dark")


async def test_player_joins_with_one_scan_and_one_tap(projector_page, create_page):
    await projector_page.emulate_media(color_scheme="dark")
    player_page = await create_page()
    await player_page.goto(await actions.scan_qr_code(projector_page))
    await expect(get_button(player_page, "Join")).to_be_in_viewport(ratio=1)
    await get_button(player_page, "Join").tap()
    await expect_heading(player_page, "You are in team 1")
    await expect(projector_page.locator(".arrival-list li").first).to_contain_text("Vega")


async def test_graph_labels_do_not_overlap_on_phone(server_process, driver, player_page):
    # Each card lies close to where a pin can be, and no line separates them, so there is always a draw.
    card_values = [(1, "0.95", "0.9"), (-1, "0.98", "0.4"), (1, "0.05", "0.05"), (-1, "0.1", "0.5")]
    await driver.host.send_command(
        c.AddCards(tuple(CardInput("Ladder-back chair", *values) for values in card_values))
    )
    rng = random.Random(1)
    for run_id in range(1, 16):
        line = (f"{rng.randint(-9, 9) / 10 or 1}", "1", f"{-rng.randint(1, 9) / 10}")
        line = tuple(coefficient.removesuffix(".0") for coefficient in line)
        await driver.host.send_command(c.LayThread(line, "0.1"))
        await driver.host.send_command(c.StartRun(budget=5))
        await expect(player_page.locator(".graph-view svg")).to_have_attribute("data-line", " ".join(line))
        await expect(player_page.locator(".ring text")).to_have_count(1)
        await expect(player_page.locator(".animating")).to_have_count(0)
        assert await player_page.evaluate(FIND_LABEL_COLLISIONS_SCRIPT) == [], line
        await driver.host.send_command(c.EndRun(run_id))
        await driver.host.send_command(c.CloseRun(run_id))


@pytest.mark.parametrize(
    ("width", "height", "rate"),
    [(360, 640, "0.1"), (360, 640, "0.05"), (320, 568, "0.1"), (640, 360, "0.1"), (768, 1024, "0.1")],
)
async def test_keypad_covers_no_worksheet_field_or_expression(driver, player_page, width, height, rate):
    await player_page.set_viewport_size({"width": width, "height": height})
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.LayThread(("-0.954", "1.025", "-0.1"), rate))
    await driver.host.send_command(c.StartRun())
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "d": "-1"})
    await player_page.get_by_text("Work out the score").click()
    await player_page.locator("#cell-score").tap()
    for cell in ("score", "a", "b", "c", "pin0", "pin1"):
        await expect(player_page.locator(f"#cell-{cell}")).to_be_focused()
        await player_page.keyboard.type("-1.025")
        assert await player_page.evaluate(FIND_HIDDEN_EXPRESSION_SCRIPT) == [], cell
        await click_button(player_page, "Next")


async def test_answers_of_twelve_teams_are_legible_on_projector(server_process, create_page):
    async with open_workshop_driver(server_process.url, team_count=12) as driver:
        projector_page = await create_page(PROJECTOR)
        await projector_page.goto(f"{get_base_url(server_process.port)}/projector?code={driver.code}")
        players = [await driver.add_player() for _ in range(12)]
        await driver.start_training()
        for index, player in enumerate(players):
            await driver.submit_answer(player, a=f"0.{index}1")
        await driver.wait_for_stage(v.Revealed)
        await driver.send_round_command(c.Rule)
        await expect(projector_page.locator(".leaderboard")).to_be_visible()
        await expect(projector_page.locator(".answer-table .exact")).to_be_in_viewport(ratio=1)
        font_size = await projector_page.locator(".answer-table .formatted-number").first.evaluate(
            "(node) => getComputedStyle(node).fontSize"
        )
        assert float(font_size.removesuffix("px")) >= PROJECTOR["viewport"]["height"] / 50
        for width, height in [(1024, 768), (768, 1024), (1080, 1920)]:
            await projector_page.set_viewport_size({"width": width, "height": height})
            for selector in (".answer-table", ".leaderboard"):
                await expect(projector_page.locator(selector)).to_be_in_viewport(ratio=1)
