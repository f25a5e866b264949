"""The host's forms send only what they display, and a run starts with the displayed line, rate and budget."""

from decimal import Decimal
from random import Random

import pytest
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput
from tests.support.browser.actions import (
    LAPTOP,
    click_button,
    expect_heading,
    get_base_url,
    get_button,
    read_displayed_line,
    select_option,
)
from tests.support.servers import HOST_KEY

BUDGET_LABEL = "Stop after this many corrections"

# Reads rendered text and fields only. A collapsed section has no content in the DOM.
READ_FORM_SCRIPT = """() => {
    const getValue = (id) => document.getElementById(id)?.value ?? null;
    const mode = document.querySelector("[aria-label='How the cards are drawn'] [aria-pressed=true]");
    return {
        mode: mode.textContent,
        fields: [0, 1, 2].map((index) => getValue(`thread-${index}`)),
        rate: getValue("thread-3"),
        budget: getValue("budget") ?? document.body.innerText.match(/stops after (\\d+) corr/)?.[1],
    };
}"""


def parse_decimals(texts):
    return [Decimal(text.replace("−", "-")) for text in texts]


async def wait_until_settled(driver, host_page):
    """Wait until the page's commands are answered and it shows the server's plan."""
    await expect(host_page.locator(".connection-status")).to_have_text("saved")
    await driver.host.send_command(c.Lock(False))  # Barrier: the reply follows all earlier updates.
    await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).ready)
    await expect(host_page.get_by_role("main").get_by_text("Planning")).to_have_count(0)


async def toggle_conflict(driver, host_page):
    """Make the bag inseparable with a relabelled copy of its first card, or remove that copy."""
    if await get_button(host_page, "Remove twin").count():
        await click_button(host_page, "Remove twin")
        return
    first_card = driver.host.get_section(v.SetupView).cards[0].reading
    await driver.host.send_command(
        c.AddCards((CardInput("twin", -first_card.label, first_card.x, first_card.y),))
    )
    await expect(get_button(host_page, "Remove twin")).to_be_visible()


async def apply_random_edit(driver, host_page, rng):
    """Use one of the controls that are on the screen, and return a description of the edit."""
    edit_kind = rng.choice(
        ["mode"] * 3 + ["field"] * 4 + ["budget", "collapse", "conflict", "select", "reload"]
    )
    if edit_kind == "mode":
        mode_buttons = host_page.get_by_role("group", name="How the cards are drawn").get_by_role("button")
        await click_button(host_page, mode := rng.choice(await mode_buttons.all_inner_texts()))
        return mode
    if edit_kind == "field" and (fields := await host_page.locator("input[id^=thread-]").all()):
        field, text = rng.choice(fields), rng.choice(["0.2", "0.5", "1"])
        await field.fill(text)
        if is_submitted := rng.random() < 0.3:
            await field.press("Enter")
        return await field.get_attribute("id"), text, is_submitted
    if edit_kind == "budget":
        if not await host_page.get_by_label(BUDGET_LABEL).count():
            await host_page.get_by_text("Budget and teams").click()
        await host_page.get_by_label(BUDGET_LABEL).fill(text := str(rng.randint(1, 5)))
        return edit_kind, text
    if edit_kind == "collapse":
        await host_page.get_by_text("Budget and teams").click()
    elif edit_kind == "conflict":
        await toggle_conflict(driver, host_page)
    elif edit_kind == "select" and await host_page.get_by_label("There is time for").count():
        await select_option(host_page, "There is time for", f"{rng.randint(2, 4)} corrections")
    elif edit_kind == "reload":
        await host_page.reload()
    return edit_kind


async def read_displayed_config(host_page):
    """Return the line, the rate and the budget that the screen shows, and whether the draws are planned."""
    form_state = await host_page.evaluate(READ_FORM_SCRIPT)
    line = parse_decimals(await read_displayed_line(host_page))
    if form_state["mode"] == "My thread":
        assert parse_decimals(form_state["fields"]) == line
    if form_state["mode"] == "Original":
        assert line in ([1, -1, 0], [-1, 1, 0])
    rate = Decimal("0.1" if form_state["mode"] == "Original" else form_state["rate"])
    return (
        line,
        rate,
        int(form_state["budget"]) if form_state["budget"] else None,
        form_state["mode"] == "Planned",
    )


async def get_run_config(driver, run_id):
    """Return the line, the rate and the budget of run `run_id`, and whether its draws are planned."""
    round_view = await driver.host.wait_until(lambda: driver.host.find_section(v.RoundView, run_id))
    board = driver.host.find_section(v.BoardView, run_id)
    return parse_decimals(round_view.thread.line), Decimal(board.rate), board.budget, round_view.planned


async def assert_kit_matches(driver, host_page, kit_page, line, rate, budget):
    kit_url = await host_page.locator(".kit-link").evaluate("(link) => link.href")
    await kit_page.goto("about:blank")
    await kit_page.goto(f"{kit_url}#{driver.host_token}")
    graph = kit_page.locator(".graph-panel.start svg")
    assert parse_decimals((await graph.get_attribute("data-line")).split()) == line
    await expect(kit_page.locator(".printable-worksheet").first).to_contain_text(f"× {rate} ×")
    if budget is not None:
        await expect(kit_page.get_by_text(f"stops after {budget} correction")).to_be_visible()
        assert await kit_page.locator(".answer-key tbody tr", has_text="wrong").count() <= budget


@pytest.mark.parametrize("seed", [1, 2])
async def test_run_and_kit_use_displayed_line_rate_and_budget(driver, host_page, create_page, seed):
    rng, edits = Random(seed), []
    kit_page = await create_page(LAPTOP)
    await click_button(host_page, rng.choice(["Take the classroom bag", "Take the café bag"]))
    for run_id in range(1, 6):
        for _ in range(6):
            await wait_until_settled(driver, host_page)
            edits.append(await apply_random_edit(driver, host_page, rng))
        await wait_until_settled(driver, host_page)
        if await get_button(host_page, "Plan with this rate").count():
            await expect(get_button(host_page, "Start training")).to_be_disabled()
            await click_button(host_page, "Plan with this rate")
            await wait_until_settled(driver, host_page)
        if await host_page.get_by_role("main").get_by_text("No plan was found").count():
            await expect(host_page.locator(".kit-link")).to_have_count(0)
            await click_button(host_page, "My thread")
            await wait_until_settled(driver, host_page)
        expected_config = await read_displayed_config(host_page)
        if await host_page.locator(".kit-link").count():
            await assert_kit_matches(driver, host_page, kit_page, *expected_config[:3])
        await click_button(host_page, "Start training")
        assert await get_run_config(driver, run_id) == expected_config, edits
        await driver.host.send_command(c.EndRun(run_id))
        await click_button(host_page, "Set up another run")
        await expect(get_button(host_page, "Start training")).to_be_visible()


async def test_budget_is_dropped_when_bag_becomes_separable(driver, host_page):
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.PlanFor(6))
    await toggle_conflict(driver, host_page)
    await host_page.get_by_label(BUDGET_LABEL).fill("2.5")
    await expect_heading(host_page, "Give a budget of 1 to 10000")
    await expect(get_button(host_page, "Start training")).to_be_disabled()
    await host_page.get_by_label(BUDGET_LABEL).fill("3")
    await toggle_conflict(driver, host_page)
    await expect(host_page.get_by_text("reaches it in 6 corrections")).to_be_visible()
    await click_button(host_page, "Start training")
    assert (await get_run_config(driver, 1))[2:] == (None, True)


@pytest.mark.parametrize("is_separable", [True, False])
async def test_rematch_keeps_line_rate_and_budget(driver, host_page, is_separable):
    await driver.add_player()
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.LayThread(("1", "1", "0"), "0.2"))
    if not is_separable:
        await toggle_conflict(driver, host_page)
    await driver.host.send_command(c.StartRun(budget=3))
    await driver.host.send_command(c.EndRun(1))
    await click_button(host_page, "Rematch")
    await expect_heading(host_page, "at work")
    assert await get_run_config(driver, 2) == ([1, 1, 0], Decimal("0.2"), 3, False)


async def test_values_typed_in_one_mode_do_not_affect_another(driver, host_page):
    await driver.host.send_command(
        c.AddCards((CardInput("desk", 1, "0.75", "1.2"), CardInput("stool", -1, "0.45", "0.1")))
    )
    await click_button(host_page, "My thread")
    await host_page.locator("#thread-0").fill("5")
    await expect(host_page.locator(".kit-link")).to_have_count(0)
    await click_button(host_page, "Original")
    await click_button(host_page, "Start training")
    assert await get_run_config(driver, 1) == ([1, -1, 0], Decimal("0.1"), None, False)
    await driver.host.send_command(c.EndRun(1))
    await click_button(host_page, "Set up another run")
    await click_button(host_page, "My thread")
    await host_page.locator("#thread-3").fill("0")
    await click_button(host_page, "Planned")
    await expect(host_page.get_by_text("reaches it in 6 corrections")).to_be_visible()
    await click_button(host_page, "Start training")
    assert (await get_run_config(driver, 2))[1:] == (Decimal("0.1"), None, True)


async def test_start_confirms_unsaved_card_and_lists_excluded_teams(driver, host_page):
    await click_button(host_page, "Take the classroom bag")
    await host_page.get_by_text("Budget and teams").click()
    await host_page.get_by_label("Team 2").uncheck()
    await host_page.get_by_text("Budget and teams").click()
    await expect(host_page.locator(".run-config-summary")).to_contain_text("Left out: Team 2")
    await host_page.locator("#card-name").fill("Bench")
    await click_button(host_page, "Start training")
    await expect(host_page.get_by_role("alertdialog")).to_contain_text("not saved")
    await click_button(host_page, "Start without it")
    await driver.wait_for_stage(v.Working)
    assert [team.run for team in driver.host.get_section(v.RosterView).teams] == [1, None]


async def test_editing_removed_card_creates_new_card(driver, host_page):
    await driver.host.send_command(c.AddCards((CardInput("desk", 1, "0.75", "1.2"),)))
    await click_button(host_page, "Edit desk")
    await click_button(host_page, "Remove desk")
    await click_button(host_page, "Add the card")
    await expect(get_button(host_page, "Edit desk")).to_be_visible()


async def test_custom_dose_must_be_previewed_before_arming(driver, host_page):
    await driver.host.send_command(c.TakeBag("classroom"))
    await driver.host.send_command(c.Consider("bad-ruler"))
    arm_button = host_page.get_by_role("button", name="Arm it")
    await expect(arm_button).to_be_enabled()
    await host_page.get_by_label("Another dose").fill("1.7")
    await expect(arm_button).to_be_disabled()
    await click_button(host_page, "Try it")
    await expect(arm_button).to_contain_text("1.7")
    await arm_button.click()
    [armed_exercise] = await driver.host.wait_until(lambda: driver.host.get_section(v.LabView).armed)
    assert armed_exercise.dose == "1.7"


async def test_mouse_wheel_keeps_team_count_and_console_shows_lesson_name(server_process, create_page):
    page = await create_page(LAPTOP)
    await page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
    await page.get_by_label("Teams", exact=True).fill("3")
    await page.get_by_label("Teams", exact=True).hover()
    await page.mouse.wheel(0, -120)
    await click_button(page, "Create workshop")
    await expect(page.locator(".roster-panel .team")).to_have_count(3)
    await expect(page.locator(".status-bar .wordmark")).to_have_text("Classroom")
    await page.get_by_role("link", name="All workshops").click()
    await expect(page.locator(".workshops h3")).to_have_text("Classroom")
