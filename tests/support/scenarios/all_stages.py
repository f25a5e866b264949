"""A scenario that visits every activity, and every stage that has a distinct screen."""

from typing import NamedTuple, get_args

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Activity
from tests.support.browser import actions
from tests.support.browser.actions import click_button, expect_heading


class StageCheckpoint(NamedTuple):
    """The text that is expected in the heading of each role's screen."""

    host: str
    player: str
    projector: str


async def _advance_through_stages(driver, player_page, rival, start_training):
    """Advance the workshop, and yield the expected (host, player, projector) headings at each stage."""
    host = driver.host
    yield "Fill the bag", "You are in team 1", "Scan"
    await host.send_command(c.Begin("captcha"))
    await click_button(player_page, "Hold")
    yield "Let them try", "Prove that you are a robot", "prove that you are a robot"
    await host.send_command(c.Begin("introduce"))
    await expect(player_page.locator(".perceptron-diagram")).to_be_visible()
    yield "machine’s run", "This is a perceptron", "This is a perceptron"
    await host.send_command(c.Begin("collect"))
    await player_page.locator("#size-width").fill("4")
    yield "The room is measuring", "Measure a table", "easur"

    await host.send_command(c.Begin("train"))
    await start_training()
    await host.send_command(c.Arm("saboteur", "1", 2))
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "9", "b": "9", "c": "0."})
    yield "teams are at work", "Work it out", "Is this card"
    await click_button(player_page, "Seal our answer")
    yield "teams are at work", "Sealed", "Is this card"
    await driver.submit_answer(rival)
    await driver.wait_for_stage(v.Revealed)
    yield "diverge", "diverge", "diverge"
    await driver.send_round_command(c.Rule)
    yield "The thread", "The thread", "The thread"
    await host.send_command(c.Pause(True))
    yield "Paused", "Paused", "Paused"
    await host.send_command(c.Pause(False))
    await host.send_command(c.EndRun(1))
    yield "stopped", "stopped", "stopped"

    await host.send_command(c.Begin("inquiry"))
    yield "voting", "Was something done", "Was something done"
    await host.send_command(c.CloseBallot(1))
    yield "voting", "Who was it", "Who was it"
    await host.send_command(c.CloseBallot(2))
    await expect(player_page.locator(".graph-view").first).to_be_visible()
    yield "saboteur", "saboteur", "saboteur"
    await host.send_command(c.Begin("chronocyclegraph"))
    await click_button(player_page, "Start")
    await player_page.locator("#cell-a").fill("0.")
    await rival.send_command(c.ShowLight(((0, 0, 0, 1), (400, 1000, 35, 0))))
    yield "Traces appear", "Work out the new line", "The hands"
    await host.send_command(c.Begin("piecework"))
    await host.send_command(c.OpenMarket(60))
    await click_button(player_page, "Take it")
    await player_page.locator("input.number").fill("0.")
    yield "watch the wage", "Do the sum", "Sums for hire"
    await host.send_command(c.CloseMarket())

    await host.send_command(c.Begin("predict"))
    await player_page.get_by_role("group", name="What is it?").get_by_role("button").first.tap()
    yield "guessing", "never seen this", "What is it"
    await host.send_command(c.RevealObject(1))
    yield "line", "line", "line"
    await host.send_command(c.Begin("conclude"))
    await expect(player_page.locator(".perceptron-diagram")).to_be_visible()
    yield "machine’s run", "Now a machine", "Now a machine"
    await host.send_command(c.Begin("bill"))
    yield "The bill for", "The bill for", "The bill for"
    await host.send_command(c.Begin("debrief"))
    yield "few numbers", "few numbers", "few numbers"

    await host.send_command(c.Begin("match"))
    yield "choosing their bags", "Choose up to", "Each team chooses"
    await host.wait_until(lambda: host.get_section(v.MatchView).match.ready)
    await host.send_command(c.StartMatch())
    await actions.fill_worksheet(player_page, {"verdict": "wrong", "a": "0."})
    yield "Each team trains", "", "Each team trains"
    await host.send_command(c.JudgeMatch())
    await host.wait_until(lambda: host.get_section(v.MatchView).match.trial)
    await host.send_command(c.ShowTests(20))
    yield "Which cost more", "Which cost more", "Which cost more"


async def visit_all_stages(driver, player_page, rival_name="", start_training=None):
    """Yield a `StageCheckpoint` at each stage, and assert at the end that every activity was visited.

    `player_page` must hold the first seat. Wherever possible, it is left with unfinished input.
    """
    visited_activities = set()
    async for headings in _advance_through_stages(
        driver, player_page, await driver.add_player(rival_name), start_training or driver.start_training
    ):
        checkpoint = StageCheckpoint(*headings)
        await expect_heading(player_page, checkpoint.player)
        visited_activities.add(driver.host.get_section(v.RoomView).activity)
        yield checkpoint
    assert visited_activities == set(get_args(Activity))
