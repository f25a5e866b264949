"""Every stage fits the projector's viewport, because that page cannot scroll."""

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import limits
from tests.support.browser.actions import get_base_url
from tests.support.scenarios.full_room import CUSTOM_BAG_AGENDA, FURNITURE_AGENDA, FullRoomScenario
from tests.support.workshop_driver import open_workshop_driver

VIEWPORT_BY_LANGUAGE = {"de": (1280, 720), "fr": (1920, 1080), "es": (1024, 768), "en": (768, 1024)}

FIND_LAYOUT_ERRORS_SCRIPT = """async () => {
    await document.fonts.ready;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const projector = document.querySelector(".projector-layout"), errors = new Set();
    const describeElement = (box) => [box.localName, ...box.classList].join(".");
    const em = parseFloat(getComputedStyle(projector).fontSize);
    const containerSelector =
        ".projector-layout, .scene > *, .fit-to-container, .panel, .card-view, .answer-table, " +
        ".light-trace-gallery, .run-grid > *";
    const scrollables = projector.querySelectorAll(".answer-table, .scroll-area");
    for (const box of [document.documentElement, projector, ...scrollables]) {
        if (box.scrollHeight > box.clientHeight + 1) errors.add(`${describeElement(box)} is too high`);
        if (box.scrollWidth > box.clientWidth + 1) errors.add(`${describeElement(box)} is too wide`);
    }
    for (const box of projector.querySelectorAll(".scene .graph-view, .perceptron-diagram")) {
        if (box.getBoundingClientRect().height < 6 * em) errors.add(`${describeElement(box)} is under 6 em`);
    }
    const walker = document.createTreeWalker(projector, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
        const box = walker.currentNode.parentElement;
        if (!walker.currentNode.data.trim() || box.closest(".visually-hidden, svg")) continue;
        if (!box.checkVisibility({ visibilityProperty: true })) continue;
        const size = parseFloat(getComputedStyle(box).fontSize);
        if (size < 0.4 * em) errors.add(`${describeElement(box)} is too small`);
        // For truncated text, measure the element that clips it.
        range.selectNode(walker.currentNode);
        let measuredNode = range;
        for (let outer = box; outer !== projector; outer = outer.parentElement) {
            const style = getComputedStyle(outer);
            if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") measuredNode = outer;
        }
        const text = measuredNode.getBoundingClientRect();
        for (let container = box; (container = container.parentElement?.closest(containerSelector));) {
            const bounds = container.getBoundingClientRect();
            const overflows = [bounds.top - text.top, text.bottom - bounds.bottom];
            overflows.push(bounds.left - text.left, text.right - bounds.right);
            // The tolerance allows for glyph boxes that are taller than the line height.
            if (Math.max(...overflows) > 0.25 * size) {
                errors.add(`text overflows ${describeElement(container)}`);
            }
        }
    }
    return [...errors];
}"""


async def find_persistent_layout_errors(projector_page):
    """Return the layout errors that remain after five checks.

    A newly loaded image or font shifts the layout one frame before the text is fitted again.
    """
    for _ in range(5):
        if not (errors := await projector_page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT)):
            break
    return errors


@pytest.mark.parametrize(
    ("team_count", "activities", "languages"),
    [
        (2, FURNITURE_AGENDA, ["es"]),
        (2, CUSTOM_BAG_AGENDA, ["fr"]),
        (12, FURNITURE_AGENDA, ["de", "en"]),
        (limits.MAX_MATCH_TEAMS, ("captcha", "match"), ["de"]),
    ],
    ids=["two", "other things", "twelve", "largest match"],
)
async def test_every_stage_fits_projector_with_longest_names(
    server_process, create_page, team_count, activities, languages
):
    errors_by_screen = {}
    async with open_workshop_driver(
        server_process.url, team_count, title="W" * limits.MAX_TITLE_LENGTH
    ) as driver:
        players = [
            await driver.add_player(f"{index}".rjust(limits.MAX_NAME_LENGTH, "W"))
            for index in range(team_count)
        ]
        page_by_language = {}
        for language in languages:
            width, height = VIEWPORT_BY_LANGUAGE[language]
            page_by_language[language] = await create_page(
                {"viewport": {"width": width, "height": height}}, locale=language
            )
            await page_by_language[language].goto(
                f"{get_base_url(server_process.port)}/projector?code={driver.code}"
            )
        scenario = FullRoomScenario(driver, players, "W" * limits.MAX_NAME_LENGTH)
        async for activity, stage in scenario.visit_all_stages(activities):
            # The announcement reduces the available height, and shows when a page has rendered this stage.
            await driver.host.send_command(c.Say(stage_name := f"{activity}: {stage}"))
            for language, projector_page in page_by_language.items():
                await expect(projector_page.locator(".announcement")).to_contain_text(stage_name)
                if errors := await find_persistent_layout_errors(projector_page):
                    errors_by_screen[stage_name, language] = errors
    assert not errors_by_screen, "\n".join(
        f"{stage_name}: {errors}" for stage_name, errors in errors_by_screen.items()
    )
