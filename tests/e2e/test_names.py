"""Long, non-Latin and markup-like names on every screen, and the host's moderation of names."""

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, Subject
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PHONE,
    PROJECTOR,
    click_button,
    expect_heading,
    get_base_url,
    get_button,
    join_workshop,
)
from tests.support.scenarios.all_stages import visit_all_stages
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import open_workshop_driver

MAX_LENGTH_NAME, MAX_LENGTH_TITLE = "W" * limits.MAX_NAME_LENGTH, "W" * limits.MAX_TITLE_LENGTH
MARKUP = "<b id=ran>x</b><img src onerror=ran()>"
EDGE_CASE_NAMES = ["🦉👩‍👩‍👧", "小明", "ليلى بنت محمد", MARKUP, "=1+1", "長" * limits.MAX_NAME_LENGTH]

# Returns a description of any injected markup, of a page that overflows, and of test names that overflow
# their container. Text in an element that clips or scrolls its content is exempt.
FIND_LAYOUT_ERRORS_SCRIPT = """() => {
    const root = document.documentElement, projector = document.querySelector(".projector-layout");
    const errors = document.querySelector("#ran, [onerror]") ? ["markup"] : [];
    if (root.scrollWidth > root.clientWidth) errors.push(`${root.scrollWidth} wide`);
    for (const box of projector ? [root, projector, ...projector.querySelectorAll(".scroll-area")] : []) {
        if (box.scrollHeight > box.clientHeight) errors.push(`${box.scrollHeight} high`);
        if (box.scrollWidth > box.clientWidth) errors.push(`${box.scrollWidth} wide`);
    }
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
        let box = walker.currentNode.parentElement;
        if (!/WWW|長長|<b/.test(walker.currentNode.data) || !box.checkVisibility()) continue;
        while (/inline$|contents/.test(getComputedStyle(box).display)) box = box.parentElement;
        if (getComputedStyle(box).overflowX !== "visible") continue;
        if (box.closest("select, .visually-hidden")) continue;
        range.selectNode(walker.currentNode);
        const container = box.closest("svg, .panel, .card-view, main") ?? root;
        const [text, bounds] = [range, container].map((target) => target.getBoundingClientRect());
        if (text.right > bounds.right + 1 || text.left < bounds.left - 1) {
            errors.push(`text out of ${box.localName}.${box.classList} in .${box.parentElement.classList}`);
        }
    }
    return [...new Set(errors)];
}"""


@pytest.mark.parametrize(
    "subject", [None, Subject(MAX_LENGTH_NAME, MARKUP, "長" * 40, "ليلى")], ids=["furniture", "other"]
)
async def test_edge_case_names_do_not_break_any_layout(server_process, create_page, tmp_path, subject):
    async with open_workshop_driver(server_process.url, title=MAX_LENGTH_TITLE) as driver:
        base_url, errors_by_screen = get_base_url(server_process.port), {}
        host_page, projector_page = await create_page(LAPTOP), await create_page(PROJECTOR)
        await host_page.goto(f"{base_url}/host?code={driver.code}#{driver.host_token}")
        await projector_page.goto(f"{base_url}/projector?code={driver.code}")
        player_page = await join_workshop(await create_page(), f"{base_url}/{driver.code}", MAX_LENGTH_NAME)
        oracle_page = None

        async def collect_layout_errors(screen_name, **page_by_role):
            for role, page in page_by_role.items():
                if errors := await page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT):
                    errors_by_screen[screen_name, role] = errors

        async def fill_bag_and_start_run():
            cards = [
                CardInput(
                    f"{name} {MAX_LENGTH_TITLE}"[:80],
                    (-1, 1)[index % 2],
                    f"0.{3 + 4 * (index % 2)}{index}",
                    f"0.{1 + index % 2}{index}",
                )
                for index, name in enumerate(EDGE_CASE_NAMES)
            ]
            await driver.host.send_command(
                c.FillBag(subject, tuple(cards), (CardInput(MAX_LENGTH_TITLE, 1, "0.8", "0.9"),))
            )
            await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).ready)
            await expect_heading(host_page, "ready")
            await collect_layout_errors(
                "set-up", host=host_page, projector=projector_page, player=player_page
            )
            await driver.host.send_command(c.StartRun())

        async for headings in visit_all_stages(driver, player_page, MAX_LENGTH_NAME, fill_bag_and_start_run):
            if oracle_page is None:
                oracle_page = await join_workshop(await create_page(), player_page.url, MAX_LENGTH_NAME)
                await driver.host.send_command(c.AppointOracle(3))
                players = [await driver.add_player(name) for name in (*EDGE_CASE_NAMES, *EDGE_CASE_NAMES)]
                await players[0].send_command(c.Say("W" * limits.MAX_CHAT_MESSAGE_LENGTH))
                await players[0].send_command(c.Say(MARKUP))
                for name in EDGE_CASE_NAMES:
                    for page in (host_page, projector_page):
                        await expect(page.locator("bdi", has_text=name).first).to_have_text(name)
            await expect_heading(host_page, headings.host)
            await expect_heading(projector_page, headings.projector)
            await collect_layout_errors(
                headings.projector,
                host=host_page,
                projector=projector_page,
                player=player_page,
                oracle=oracle_page,
            )
            if subject and headings.projector == "few numbers":
                break  # A match is always about furniture.

        await host_page.get_by_label("Include players’ names").check()
        await host_page.goto((await actions.download_file(host_page, "Report", tmp_path)).as_uri())
        await expect(host_page.locator("#people")).to_contain_text(MARKUP)
        await expect(host_page.locator("#ran, [onerror]")).to_have_count(0)
        await collect_layout_errors("report", host=host_page)
        await host_page.set_viewport_size(PHONE["viewport"])
        await collect_layout_errors("narrow report", host=host_page)
        await host_page.set_viewport_size(LAPTOP["viewport"])
        for path, selector in [
            (f"kit?code={driver.code}", ".printed-page"),
            (f"host#{HOST_KEY}", "text=Open"),
        ]:
            await host_page.goto(f"{base_url}/{path}")
            await host_page.wait_for_selector(selector)
            await collect_layout_errors(path[:4], host=host_page)
        await player_page.evaluate("localStorage.clear()")
        await player_page.reload()
        await expect_heading(player_page, MAX_LENGTH_TITLE)
        await collect_layout_errors("join page", player=player_page)
    assert not errors_by_screen, "\n".join(
        f"{screen_name}: {errors}" for screen_name, errors in errors_by_screen.items()
    )


async def test_invisible_name_is_refused_and_empty_name_gets_default(server_process, driver, create_page):
    player_page = await create_page()
    await player_page.goto(f"{get_base_url(server_process.port)}/{driver.code}")
    await player_page.get_by_label("Your name").fill("\u3164\u200b")
    await click_button(player_page, "Join")
    await expect(player_page.get_by_role("alert")).not_to_be_empty()
    assert not driver.host.get_section(v.RosterView).teams[0].members
    await player_page.get_by_label("Your name").fill("")
    await click_button(player_page, "Join")
    await expect(player_page.locator(".own-name")).to_have_text("Vega")


async def test_host_renames_and_removes_card(driver, host_page):
    await driver.host.send_command(
        c.AddCards((CardInput("rude", 1, "0.7", "0.9"), CardInput("ruder", -1, "0.4", "0.2")))
    )
    await click_button(host_page, "Edit rude")
    await host_page.locator("#card-name").fill("desk")
    await click_button(host_page, "Save the card")
    await click_button(host_page, "Remove ruder")
    await expect(get_button(host_page, "Remove ruder")).to_have_count(0)
    await driver.host.wait_until(
        lambda: [card.name for card in driver.host.get_section(v.BagView).graph.cards] == ["desk"]
    )
