"""Automated WCAG 2.2 AA checks of every screen."""

import asyncio
import re

from playwright.async_api import expect

from perceptron_protocol import commands as c
from tests.support.browser import actions
from tests.support.browser.accessibility import ZOOMED_VIEWPORT, AccessibilityAudit
from tests.support.browser.actions import (
    LAPTOP,
    click_button,
    expect_heading,
    get_base_url,
    get_button,
    join_workshop,
)
from tests.support.scenarios.all_stages import visit_all_stages
from tests.support.servers import HOST_KEY


async def test_audit_detects_injected_violations(create_page):
    page, audit = await create_page(LAPTOP), AccessibilityAudit()
    await page.set_content("""<html lang=en><title>Faults</title><style>
        html { background: linear-gradient(#0001 1px, transparent 0) white }
        @media (prefers-color-scheme: dark) { p { color: #ddd } }
        @media (max-width: 40em) { button { display: none } }
    </style><p style="width: 500px">Pale</p><input><p><button>Gone</button>""")
    await audit.check_page("page", page)
    assert {violation.split(":")[0] for violation in audit.faults} == {
        "label",
        "in the dark, color-contrast",
        "at 320 px, scrolls sideways, to 508",
        "at 320 px, out of reach",
    }


async def test_every_stage_passes_audit_for_every_role(
    server_process, driver, host_page, projector_page, player_page, create_page, tmp_path
):
    audit, oracle_page = AccessibilityAudit(), None
    async for headings in visit_all_stages(driver, player_page):
        if oracle_page is None:
            oracle_page = await join_workshop(await create_page(), player_page.url)
            await driver.host.send_command(c.AppointOracle(3))
            await expect_heading(oracle_page, "You are the oracle")
            await audit.check_page("oracle, waiting", oracle_page)
        await expect_heading(host_page, headings.host)
        await expect_heading(projector_page, headings.projector)
        await asyncio.gather(
            audit.check_page(f"player, {headings.player}", player_page),
            audit.check_page(f"host, {headings.host}", host_page),
            audit.check_page(f"projector, {headings.projector}", projector_page, ZOOMED_VIEWPORT),
        )
        if headings.projector in ("Is this card", "diverge"):
            await audit.check_page(f"oracle, {headings.projector}", oracle_page)
        if headings.projector == "Now a machine":
            team_report_path = await actions.download_file(player_page, "Save our page", tmp_path)

    report_path = await actions.download_file(host_page, "Report", tmp_path)
    await host_page.goto(f"{get_base_url(server_process.port)}/replay?code={driver.code}")
    await click_button(host_page, "Next round")
    await audit.check_page("replay", host_page, ZOOMED_VIEWPORT)
    for screen_name, path in [("report", report_path), ("team report", team_report_path)]:
        await host_page.goto(path.as_uri())
        await audit.check_page(screen_name, host_page)
    assert not audit.faults, str(audit)


async def test_showroom_measurement_and_dispute_screens_pass_audit(
    driver, host_page, player_page, create_page
):
    audit, rival_page = AccessibilityAudit(), await join_workshop(await create_page(), player_page.url)
    await driver.host.send_command(c.Begin("collect"))
    await host_page.get_by_label("Two teams measure each object").check()
    for page, label in [(player_page, "chair"), (rival_page, "table")]:
        await click_button(page, "Showroom")
        await expect_heading(page, "Pick a piece")
        if page is player_page:
            await audit.check_page("showroom", page)
        await page.get_by_role("button", name=re.compile(r"No\. 1\b")).click()
        await actions.measure_piece(page, actions.drag_with_mouse)
        if page is player_page:
            await audit.check_page("piece measurement", page)
        await click_button(page, "Hand it to the indexer")
        await expect_heading(page, "into a card")
        if page is player_page:
            await audit.check_page("index", page)
        await actions.submit_index_card(page, label)
    await expect_heading(host_page, "Teams differ")
    await audit.check_page("dispute", host_page)
    assert not audit.faults, str(audit)


async def test_join_and_sign_in_screens_pass_audit(server_process, driver, create_page):
    audit, base_url = AccessibilityAudit(), get_base_url(server_process.port)
    player_page, host_page = await create_page(), await create_page(LAPTOP)
    for path, button_name in [("", "Continue"), (driver.code, "Join"), ("check", "Try again")]:
        await player_page.goto(f"{base_url}/{path}")
        await expect(get_button(player_page, button_name)).to_be_visible()
        await audit.check_page(f"/{path}", player_page)

    await host_page.goto(f"{base_url}/host#wrong")
    await expect(host_page.get_by_role("alert")).to_be_visible()
    await audit.check_page("sign-in", host_page)
    await host_page.get_by_label("Host key").fill(HOST_KEY)
    await click_button(host_page, "Sign in")
    await click_button(host_page, "Delete")
    await audit.check_page("workshop list", host_page)
    await click_button(host_page, "Create workshop")
    await expect_heading(host_page, "Let the players in")
    await click_button(host_page, "More")
    await audit.check_page("host lobby", host_page)
    assert not audit.faults, str(audit)


async def test_expanded_host_panels_and_kit_pass_audit(server_process, driver, host_page):
    audit, player = AccessibilityAudit(), await driver.add_player()
    await player.send_command(c.Say("Hello"))
    await click_button(host_page, "Take the classroom bag")
    await expect_heading(host_page, "ready")
    while await (collapsed_summary := host_page.locator("details:not([open]) > summary").first).count():
        await collapsed_summary.click()
    await host_page.get_by_label("Or paste cells").fill(
        "label\theight\tarea\ntable\t0.7\t0.9\nchair\t0.4\t0.2"
    )
    await expect(get_button(host_page, "Add them to the bag")).to_be_visible()
    await click_button(host_page, "A bad ruler")
    await expect(host_page.locator(".dose-table")).to_be_visible()
    await audit.check_page("set-up", host_page)
    await host_page.goto(f"{get_base_url(server_process.port)}/kit?code={driver.code}")
    await expect(get_button(host_page, "Print")).to_be_visible()
    await audit.check_page("kit", host_page)
    assert not audit.faults, str(audit)
