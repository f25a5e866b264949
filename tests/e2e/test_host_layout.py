"""Content on the host's console and the projector stays in the viewport and at a readable size."""

from random import Random

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, Subject
from tests.support.browser.actions import PHONE, PROJECTOR, get_base_url, get_button
from tests.support.workshop_driver import open_workshop_driver

# Returns the zone labels that the line crosses: those whose corners are not all on one side of it.
FIND_CROSSED_LABELS_SCRIPT = """() => {
    const line = document.querySelector(".thread");
    if (!line) return [];
    const [from, to] = [0, line.getTotalLength()].map((length) => line.getPointAtLength(length));
    const getSide = (x, y) => Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
    return [...document.querySelectorAll(".zone-name")].filter((label) => {
        const { x, y, width, height } = label.getBBox();
        const rows = [y + height / 6, y + height * 5 / 6];
        return new Set([x, x + width].flatMap((column) => rows.map((row) => getSide(column, row)))).size > 1;
    }).map((label) => label.textContent);
}"""


async def open_projector(server, driver, create_page):
    projector_page = await create_page(PROJECTOR)
    await projector_page.goto(f"{get_base_url(server.port)}/projector?code={driver.code}")
    return projector_page


async def open_console_on_phone(server, driver, create_page):
    page = await create_page(PHONE)
    await page.goto(f"{get_base_url(server.port)}/host?code={driver.code}#{driver.host_token}")
    return page


async def test_connection_state_and_pause_stay_in_view_on_scrolled_console(
    server_process, driver, create_page
):
    page = await open_console_on_phone(server_process, driver, create_page)
    await driver.host.send_command(c.TakeBag("classroom"))
    await page.locator("#thread-3").tap()
    await driver.host.send_command(c.Pause(True))
    await expect(page.get_by_role("heading", level=1)).not_to_be_in_viewport()
    for selector in (".connection-status", ".status-bar .paused", "#thread-3"):
        await expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    await expect(get_button(page, "Resume")).to_be_in_viewport(ratio=1)


async def test_numbers_of_32_digits_do_not_widen_console(server_process, driver, create_page):
    page = await open_console_on_phone(server_process, driver, create_page)
    player = await driver.add_player()
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.AddCards((CardInput("desk", 1, "0." + "7" * 30, "0.9"),)))
    await expect(page.locator(".card-table")).to_contain_text("7" * 30)
    area_header = await page.get_by_role("columnheader", name="area").bounding_box()
    assert area_header["x"] + area_header["width"] <= PHONE["viewport"]["width"]
    await driver.host.send_command(c.StartRun())
    await driver.host.send_command(c.Say("8" * 32))
    await driver.submit_answer(player, verdict="wrong", a="1" * 32, b="2" * 32, c="3" * 32, pin0="4" * 32)
    await expect(page.locator(".answer-table").first).to_contain_text("1" * 32)
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


async def test_line_never_crosses_zone_label(server_process, driver, create_page):
    projector_page = await open_projector(server_process, driver, create_page)
    await driver.host.send_command(c.TakeBag("classroom"))
    rng = Random(1)
    # The first lines leave a zone that is too thin for a name of full size.
    lines = [("0.1", "1", "0.02"), ("1", "0.1", "-0.05"), ("-1", "1", "-0.9"), ("0", "1", "0.05")]
    lines += [(f"{rng.randint(-9, 9)}", "7", f"{rng.randint(-7, 1)}") for _ in range(12)]
    for line in lines:
        await driver.host.send_command(c.LayThread(line, "0.1"))
        await expect(projector_page.locator(".graph-view svg")).to_have_attribute("data-line", " ".join(line))
        await expect(projector_page.locator(".animating")).to_have_count(0)
        assert await projector_page.locator(".zone-name").count() > 0
        assert await projector_page.evaluate(FIND_CROSSED_LABELS_SCRIPT) == [], line


async def test_axis_and_kit_show_offset_of_narrow_feature(server_process, driver, host_page):
    rows = [(-1, "186", "3"), (-1, "196", "4"), (1, "204", "7"), (1, "210", "9")]
    await driver.host.send_command(
        c.FillBag(Subject("big", "small", "length", "mass"), tuple(CardInput("bird", *row) for row in rows))
    )
    expected_label = "(length − 180) ÷ 100"
    await expect(host_page.locator(".axis-name").last).to_have_text(f"x · {expected_label}")
    await expect(host_page.locator(".card-table thead")).to_contain_text(expected_label)
    await host_page.goto(f"{get_base_url(server_process.port)}/kit?code={driver.code}")
    await expect(host_page.locator(".axis-name").last).to_have_text(f"x · {expected_label}")
    await expect(host_page.locator(".printable-cards li").first).to_contain_text(expected_label)


async def test_accuracy_bars_keep_length_beside_three_cost_columns(server_process, driver, create_page):
    projector_page = await open_projector(server_process, driver, create_page)
    await driver.add_player(), await driver.add_player()
    await driver.host.send_command(c.Begin("match"))
    await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.ready)
    await driver.host.send_command(c.StartMatch())
    await driver.host.send_command(c.JudgeMatch())
    await driver.host.wait_until(lambda: driver.host.get_section(v.MatchView).match.trial)
    await driver.host.send_command(c.ShowTests(20))
    await expect(projector_page.locator(".accuracy th.cost")).to_have_count(3)
    box = await projector_page.locator(".accuracy .meter").first.bounding_box()
    assert box["width"] > 8 * box["height"]


async def test_final_histogram_and_podium_fit_viewport_with_13_teams(server_process, create_page):
    async with open_workshop_driver(server_process.url, team_count=13) as driver:
        projector_page = await open_projector(server_process, driver, create_page)
        players = [await driver.add_player() for _ in range(13)]
        await driver.host.send_command(c.TakeBag("classroom"))
        await driver.host.send_command(c.StartRun(budget=1))
        for index, player in enumerate(players):
            await driver.submit_answer(player, **{"a": f"0.{index}1"} if index < 7 else {})
        await driver.wait_for_stage(v.Revealed)
        await driver.send_round_command(c.Rule)
        await driver.wait_for_stage(v.Finished)
        await expect(projector_page.locator(".histogram").first).to_contain_text("6 answers")
        for selector in (".podium", ".answer-table"):
            await expect(projector_page.locator(selector)).to_be_in_viewport(ratio=1)
