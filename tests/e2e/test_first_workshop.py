"""A first-time host can run a lesson by pressing only the primary button of each screen."""

import re
from typing import get_args

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import LessonName
from tests.support.browser.actions import (
    LAPTOP,
    PROJECTOR,
    click_button,
    expect_heading,
    get_base_url,
    get_button,
)
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import open_workshop_driver


async def test_first_card_takes_four_clicks_without_scrolling(server_process, create_page):
    host_page = await create_page(PROJECTOR)
    for lesson in [*get_args(LessonName), "no lesson"]:
        await host_page.goto(f"{get_base_url(server_process.port)}/host#{HOST_KEY}")
        bag_button_name = "Take the classroom bag" if lesson == "no lesson" else "Skip to training"
        for name in (lesson, "Create workshop", bag_button_name, "Start training"):
            control = host_page.get_by_role("button", name=re.compile(f"^{name}", re.IGNORECASE))
            await expect(control).to_be_in_viewport(ratio=1)
            await control.click()
        await expect(host_page.locator(".card-view")).to_be_in_viewport()


async def test_primary_button_follows_lesson_after_unplanned_activity(server_process, create_page):
    async with open_workshop_driver(server_process.url, lesson="labour") as driver:
        host_page = await create_page(LAPTOP)
        await host_page.goto(
            f"{get_base_url(server_process.port)}/host?code={driver.code}#{driver.host_token}"
        )
        await expect_heading(host_page, "Let the players in")
        await expect(host_page.locator(".primary")).to_have_text("Open the projector")
        await driver.add_player()
        await expect(host_page.locator(".primary")).to_have_text("Go on to the captcha")
        for step in ("the captcha", "the introduction", "training"):
            await click_button(host_page, f"Go on to {step}")
        await expect(host_page.locator(".primary")).to_have_text("Start training")
        await click_button(host_page, "Start training")
        await driver.wait_for_stage(v.Working)
        await driver.host.send_command(c.EndRun(1))
        await expect(host_page.locator(".primary")).to_have_text("Go on to the light trace")

        await click_button(host_page, "More")
        await click_button(host_page, "Conclude")
        await expect(get_button(host_page, "Conclude")).to_have_attribute("aria-current", "step")
        await host_page.reload()
        await click_button(host_page, "Go on to the light trace")
        await expect(host_page.locator(".notes")).to_contain_text("step 5 of 9")


async def test_step_with_two_exercises_proposes_them_in_order(server_process, create_page):
    lesson = """
        title = "Two exercises"
        [training]
        bag = "attic"
        [[agenda]]
        activity = "welcome"
        minutes = 1
        [[agenda]]
        activity = "train"
        minutes = 8
        exercises = ["common-misprint", "blind-oracle"]
    """
    async with open_workshop_driver(server_process.url, lesson_file=lesson) as driver:
        await driver.add_player()
        await driver.host.send_command(c.Begin("train", 1))
        host_page = await create_page(LAPTOP)
        await host_page.goto(
            f"{get_base_url(server_process.port)}/host?code={driver.code}#{driver.host_token}"
        )
        await expect_heading(host_page, "This step proposes")
        for exercise in ("A misprint for every team", "A blind oracle"):
            await expect(host_page.locator(".dose-preview h3")).to_have_text(exercise)
            await host_page.get_by_role("button", name="Arm it").click()
        await expect(host_page.locator(".armed")).to_have_count(2)
        await expect(host_page.locator(".primary")).to_have_text("Start training")
