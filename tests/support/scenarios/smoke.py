"""A short end-to-end workshop on three browser pages, which may reach the server through a proxy."""

import asyncio

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser import actions
from tests.support.browser.actions import (
    LAPTOP,
    PHONE,
    PROJECTOR,
    click_button,
    expect_connection_status,
    expect_heading,
    expect_round,
)

FURNITURE_CSV = "name;label;height (cm);area (m²)\nPouf;chair;40;0,2\nÉtabli;table;90;1,1\n"
UPLOAD = {"name": "ours.csv", "mimeType": "text/csv", "buffer": FURNITURE_CSV.encode("cp1252")}


async def play_smoke_workshop(driver, create_page, base_url, download_directory, invitation_url=None):
    """Play a workshop through `base_url`, and return the host, projector and player pages.

    The rival team and the teammate are clients of `driver`, which connect directly to the server.
    `invitation_url` is the base URL expected in the QR code, if it differs from `base_url`.
    """
    host_page, projector_page, player_page = [
        await create_page(device, ignore_https_errors=True) for device in (LAPTOP, PROJECTOR, PHONE)
    ]
    await driver.host.send_command(c.PlanFor(2))
    await asyncio.gather(
        host_page.goto(f"{base_url}/host?code={driver.code}#{driver.host_token}"),
        projector_page.goto(f"{base_url}/projector?code={driver.code}"),
    )
    join_url = await actions.scan_qr_code(projector_page)
    assert join_url == f"{invitation_url or base_url}/{driver.code}"
    await expect(projector_page.locator(".address")).to_have_text(
        (invitation_url or base_url).removeprefix("http://")
    )

    async def upload_bag():
        await host_page.get_by_text("Bring a file").click()
        await host_page.locator("input[type=file]").set_input_files(UPLOAD)
        await click_button(host_page, "Put them in the bag")
        await expect_heading(host_page, "The bag is ready")

    await asyncio.gather(actions.join_workshop(player_page, join_url, "Zoë"), upload_bag())
    rival, teammate = await driver.add_player(), await driver.add_player()
    await click_button(host_page, "Start training")

    sent_messages = []
    while isinstance((round_view := await driver.wait_for_stage(v.Working, v.Finished)).stage, v.Working):
        await expect_round(player_page, round_view.number)
        cells = await actions.compute_page_cells(player_page)
        await actions.fill_worksheet(player_page, cells)
        # A chat message is not idempotent, unlike a write or a seal, so it exposes a duplicated request.
        sent_messages.append(f"round {round_view.number}")
        await player_page.get_by_label("Write to your team").fill(sent_messages[-1])
        await click_button(player_page, "Send")
        await expect_connection_status(player_page, "saved")
        # Barrier: the reply follows all committed updates.
        await teammate.send_command(c.Point(1, round_view.round, "a"))
        stored_cells = {
            cell: text.replace("−", "-") for cell, text in teammate.get_section(v.SheetView).cells.items()
        }
        assert stored_cells.items() >= {cell: cells[cell] for cell in cells if cell != "score"}.items()
        await click_button(player_page, "Seal our answer")
        await expect_heading(player_page, "Sealed")
        await driver.submit_answer(rival)
        assert (await driver.wait_for_stage(v.Moved, v.Finished)).last.outcome == "agreed"
        if isinstance(driver.round_view.stage, v.Moved):
            await click_button(host_page, "Draw the next card")
    assert driver.round_view.corrections == 2
    for page in (host_page, projector_page, player_page):
        await expect_heading(page, "Every card is in its own zone")
        await expect(page.locator(".graph-view svg")).to_have_attribute(
            "data-line", " ".join(driver.round_view.thread.line)
        )

    await click_button(host_page, "Go on to predictions")
    for question in ("What is it?", "What will"):
        await player_page.get_by_role("group", name=question).get_by_role("button", name="table").tap()
    await click_button(player_page, "Guess")
    for player in (rival, teammate):
        await player.send_command(
            c.Guess(driver.host.get_section(v.PredictionView).prediction.current.object_id, 1, 1)
        )
    await expect(projector_page.locator(".confusion-matrix")).to_be_visible()

    await host_page.get_by_role("navigation").get_by_role("button", name="Debrief").click()
    await expect_heading(projector_page, "few numbers")
    for path in await asyncio.gather(
        actions.download_file(host_page, "Report", download_directory),
        actions.download_file(player_page, "Save our page", download_directory),
    ):
        assert "Établi" in path.read_text("utf-8")
    assert [message.text for message in driver.host.get_section(v.ChatView).messages] == sent_messages
    assert [len(team.members) for team in driver.host.get_section(v.RosterView).teams] == [2, 1]
    return host_page, projector_page, player_page
