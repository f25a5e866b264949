"""The labour activities in the browser: captcha, light trace, piecework and the bill."""

import re
from decimal import Decimal

import msgpack
from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import click_button, expect_heading, get_button, select_option, tap_keys


async def assert_no_vertical_overflow(projector_page):
    assert await projector_page.locator(".projector-layout").evaluate(
        "root => root.scrollHeight <= root.clientHeight"
    )


async def test_captcha_accepts_touch_and_keyboard_after_bundle_load_failure(
    driver, projector_page, player_page
):
    await player_page.route("**/assets/activities-*", lambda route: route.abort())
    await player_page.reload()
    await driver.host.send_command(c.Begin("captcha"))
    await expect_heading(player_page, "Trying again")
    await player_page.unroute("**/assets/activities-*")

    await get_button(player_page, "Tap here").focus()
    for _ in range(4):
        await player_page.keyboard.press("Space")
        await get_button(player_page, "Tap here").tap()
    await click_button(player_page, "Next trial")
    await player_page.get_by_label("Drawing pad").focus()
    for _ in range(21):
        await player_page.keyboard.press("ArrowRight")
    await expect(player_page.get_by_role("button", name="Line")).to_have_text("Line✗")
    endpoint_boxes = [
        await endpoint.bounding_box() for endpoint in await player_page.locator(".line-input circle").all()
    ]
    start, end = ((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in endpoint_boxes)
    await player_page.mouse.move(*start)
    await player_page.mouse.down()
    await player_page.mouse.move(*end, steps=5)
    await player_page.mouse.up()
    await expect(player_page.get_by_role("button", name="Line")).to_have_text("Line✓")
    await click_button(player_page, "Next trial")
    await get_button(player_page, "Hold here").press("Space")
    await expect_heading(player_page, "Come in anyway")
    await expect(projector_page.locator(".robot-count")).to_have_text("0 of 1 passed as a robot.")
    await assert_no_vertical_overflow(projector_page)


async def test_light_trace_is_not_sent_until_player_shares_it(driver, host_page, projector_page, player_page):
    sent_frames = []
    player_page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda frame: sent_frames.append(msgpack.unpackb(frame))),
    )
    await driver.host.send_command(c.Begin("chronocyclegraph"))
    await player_page.reload()
    await expect(get_button(player_page, "Start")).to_be_visible()
    requested_urls = []
    player_page.on("request", lambda request: requested_urls.append(request.url))
    await click_button(player_page, "Start")
    await click_button(player_page, "Finish")
    await expect(player_page.locator("mark")).to_contain_text("Look again at a, b, c")
    # Dispatch far more pointer events than the maximum number of points in a light trace.
    await player_page.evaluate(
        """() => { for (let n = 0; n < 3000; n++)
        dispatchEvent(new PointerEvent("pointermove", { clientX: n * 37 % 360, clientY: n * 11 % 640 })) }"""
    )
    for cell, text in zip("abc", driver.host.get_section(v.LightTaskView).answer, strict=True):
        await player_page.locator(f"#cell-{cell}").tap()
        await tap_keys(player_page, text)
    await click_button(player_page, "Finish")
    await expect_heading(player_page, "Only you can see it")
    assert requested_urls == []
    path_data = await player_page.locator(".light-core").get_attribute("d")
    await player_page.reload()
    await expect(player_page.locator(".light-core")).to_have_attribute("d", path_data)
    assert {frame["type"] for frame in sent_frames} - {"ping", "pong"} == {"hello"}

    await click_button(player_page, "Show it on the wall")
    await expect(projector_page.locator(".light-core")).to_have_attribute("d", path_data)
    [points] = [frame["command"]["points"] for frame in sent_frames if frame["type"] == "request"]
    assert 200 < len(points) <= c.MAX_LIGHT_POINTS
    await assert_no_vertical_overflow(projector_page)
    await click_button(player_page, "Withdraw it")
    await expect(projector_page.locator("li .light-trace-image")).to_have_count(0)
    await click_button(player_page, "Show it on the wall")
    await click_button(host_page, "Take down Vega’s trace")
    await expect_heading(player_page, "took your trace down")
    await expect(projector_page.locator("li .light-trace-image")).to_have_count(0)


async def test_piecework_task_survives_reload_and_is_paid(driver, host_page, projector_page, player_page):
    await click_button(host_page, "More")
    await click_button(host_page, "Piecework")
    await expect_heading(player_page, "about to open")
    await select_option(host_page, "An offer stands", "20 s")
    await click_button(host_page, "Open the market")
    await click_button(player_page, "Take it")
    left_operand, operator, right_operand, _ = (
        re.sub("[()]", "", await player_page.locator(".task-calculation span").inner_text())
        .replace("−", "-")
        .split()
    )
    answer = str(
        Decimal(left_operand) + Decimal(right_operand)
        if operator == "+"
        else Decimal(left_operand) * Decimal(right_operand)
    )
    await tap_keys(player_page, answer[:2])
    await player_page.reload()
    await tap_keys(player_page, answer[2:])
    await click_button(player_page, "Hand in")
    await expect(player_page.locator(".earnings")).to_have_text("You: 10.0¢ for 1 sum✓ Paid 10.0¢")
    await click_button(host_page, "Close the market")
    for page in (projector_page, player_page):
        await expect(page.get_by_text("10.0¢ of play money bought 1 sum.")).to_be_visible()
    await assert_no_vertical_overflow(projector_page)


async def test_bill_is_shown_on_projector_and_player_page(driver, projector_page, player_page):
    players = [await driver.add_player(), await driver.add_player()]
    await driver.start_training()
    await driver.play_to_end(players)
    await driver.host.send_command(c.Begin("bill"))
    for page in (projector_page, player_page):
        # Two teams judged five cards, and made three corrections of twelve operations.
        await expect(page.locator(".receipt dd")).to_have_text(["10", "36", "24", "12", "82"])
    await assert_no_vertical_overflow(projector_page)
