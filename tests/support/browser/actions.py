"""Playwright helpers that operate the pages through their visible labels, as a user does."""

import json
import re
from decimal import Decimal
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.async_api import expect

from human_perceptron.bots.strategies.training import build_worksheet_cells
from human_perceptron.maths.perceptron import Card, Line, compute_next_line

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
KEYPAD_LABELS = {"-": "Minus", ".": "Decimal sign"}

# Any host name except localhost is an insecure origin, like the LAN address that phones use in class.
HOST_NAME = "classroom.test"
_DISABLED_FEATURES = (
    # These would start two more processes for each browser context, for address bar pop-ups.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
    # The flag replaces Playwright's own list, so the relevant entries of that list are repeated here.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,LensOverlay",
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
    "AvoidUnnecessaryBeforeUnloadCheckSync,ThirdPartyStoragePartitioning",
)
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
]


def get_base_url(port):
    return f"http://{HOST_NAME}:{port}"


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def click_button(page, name):
    await get_button(page, name).click()


async def expect_heading(page, text):
    """Wait until the page's main heading contains `text`."""
    await expect(page.get_by_role("heading", level=1)).to_contain_text(text)


async def expect_round(page, round_number):
    await expect(page.locator("header")).to_contain_text(re.compile(rf"Round {round_number}(?!\d)"))


async def join_workshop(page, join_url, name=""):
    """Open `join_url`, join as `name`, and return `page`."""
    await page.goto(join_url)
    await page.get_by_label("Your name").fill(name)
    await click_button(page, "Join")
    await expect(page.locator(".own-name")).to_be_visible()
    return page


async def scan_qr_code(page):
    """Return the text of the invitation's QR code, decoded from a screenshot."""
    image = page.locator(".join-instructions img")
    [barcode] = zxingcpp.read_barcodes(Image.open(BytesIO(await image.screenshot())))
    return barcode.text


async def expect_connection_status(page, status):
    await expect(page.locator(".connection-status")).to_have_text(status)


async def read_seat_token(page, code):
    """Return the player's token for workshop `code`, from the page's local storage."""
    return json.loads(await page.evaluate(f"localStorage.getItem('perceptron:seat:{code}')"))


async def download_file(page, button_name, directory):
    """Click `button_name`, save the download in `directory`, and return its path."""
    async with page.expect_download() as download_info:
        await page.get_by_role("button", name=button_name).click()
    download = await download_info.value
    await download.save_as(path := directory / download.suggested_filename)
    return path


async def read_displayed_line(page):
    """Return the coefficients of the line on the page's first graph, as strings."""
    return (await page.locator(".graph-view svg").first.get_attribute("data-line")).split()


async def compute_page_cells(page):
    """Return the correct worksheet cells for the card and the line that `page` shows."""
    await expect(get_button(page, "Seal our answer")).to_be_visible()
    x, y = map(Decimal, await page.locator(".card-view dd .formatted-number").all_inner_texts())
    card = Card("", 1 if await page.locator(".card-view .label-tag").inner_text() == "table" else -1, x, y)
    line = Line(*map(Decimal, await read_displayed_line(page)))
    return build_worksheet_cells(line, card, compute_next_line(line, card, Decimal("0.1")))


async def tap_keys(page, text):
    """Enter `text` on the on-screen keypad."""
    for key in text:
        await click_button(page, KEYPAD_LABELS.get(key, key))


async def fill_worksheet(page, cells):
    await click_button(page, "Yes, own zone" if cells["verdict"] == "own" else "No, wrong zone")
    if "d" in cells:
        await page.get_by_role("button", name="+1" if cells["d"] == "1" else "−1").click()
    for cell in ("a", "b", "c", "pin0", "pin1"):
        if cell in cells:
            await page.locator(f"#cell-{cell}").fill(cells[cell])


async def submit_answer(page, **overrides):
    """Enter the exact answer, with the cells in `overrides` replaced, and seal it."""
    await fill_worksheet(page, await compute_page_cells(page) | overrides)
    await click_button(page, "Seal our answer")


async def select_option(page, label, option):
    await page.get_by_role("combobox", name=label, exact=True).select_option(label=option)


async def measure_piece(page, drag):
    """Align the ruler with each dimension of the highlighted surface.

    `drag(page, start, end)` moves a handle.
    """
    for dimension in ("height", "width", "depth"):
        await page.get_by_role("button", name=re.compile(f"^{dimension}")).click()
        boxes = [
            await part.bounding_box() for part in await page.locator(".measuring-area > svg .measured").all()
        ]
        left, right = min(box["x"] for box in boxes), max(box["x"] + box["width"] for box in boxes)
        top, bottom = min(box["y"] for box in boxes), max(box["y"] + box["height"] for box in boxes)
        edges = {"height": [None, top], "width": [left, right], "depth": [bottom, top]}[dimension]
        for handle, edge in zip(await page.locator(".tape-handle").all(), edges, strict=True):
            if edge is not None:
                box = await handle.bounding_box()
                x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                await drag(page, (x, y), (edge, y) if dimension == "width" else (x, edge))


async def drag_with_mouse(page, start, end):
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end, steps=3)
    await page.mouse.up()


async def drag_with_touch(page, start, end):
    cdp_session = await page.context.new_cdp_session(page)
    # The browser treats a short drag as a tap, so the touch makes a detour first.
    detour = (end[0] + 30, end[1] + 30)
    for phase, points in [("Start", [start]), ("Move", [detour]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        await cdp_session.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touches})
    await cdp_session.detach()


async def submit_index_card(page, label, **overrides):
    """Choose `label`, enter the two products that the page asks for (or `overrides`), and submit the card."""
    await click_button(page, label)
    for axis, expression in zip(
        "xy", await page.locator(".calculation-row span + span").all_inner_texts(), strict=True
    ):
        left_factor, right_factor = map(Decimal, re.findall(r"[\d.]+", expression))
        await page.locator(f"#index-{axis}").fill(overrides.get(axis, f"{left_factor * right_factor:.2f}"))
    await click_button(page, "Put the card in the bag")
