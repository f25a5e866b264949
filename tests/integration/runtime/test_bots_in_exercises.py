"""Bots play the roles that exercises assign to them, over real sockets."""

import asyncio
from contextlib import asynccontextmanager

from msgspec.structs import replace

from human_perceptron.bots import host_bot
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.player_bot import run_player_bot
from human_perceptron.runtime import bot_supervisor
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.workshop_driver import MANUAL_SETTINGS, open_workshop_driver


@asynccontextmanager
async def open_workshop_with_bots(url, bot_count, slip_rate):
    """Yield a driver whose `bot_count` players are bots. On exit, assert that no bot has stopped."""
    async with open_workshop_driver(
        url, settings=replace(MANUAL_SETTINGS, oracle_delay=0, draw_delay=0), corrections=4
    ) as driver:
        bots = [await driver.add_player() for _ in range(bot_count)]
        bot_config = BotConfig(1, slip_rate, 0, frozenset(range(1, bot_count + 1)))
        tasks = [asyncio.create_task(run_player_bot(bot, bot_config)) for bot in bots]
        yield driver
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()


async def play_run_with_exercises(driver, *arm_commands):
    """Send `arm_commands`, wait for a run to finish, and return the outcome of each correction."""
    for command in arm_commands:
        await driver.host.send_command(command)
    await driver.start_training()
    await driver.wait_for_stage(v.Finished)
    return [
        settled_round.outcome
        for settled_round in driver.host.get_section(v.LedgerView, 1).moves
        if settled_round.line != settled_round.result
    ]


async def test_copycat_bot_turns_every_slip_into_agreed_error(server_url, monkeypatch):
    monkeypatch.setattr(bot_supervisor, "_THINKING_SECONDS", 0)
    async with open_workshop_with_bots(server_url, 1, slip_rate=1) as driver:
        assert await play_run_with_exercises(driver, c.Arm("copycat")) == ["agreed-wrong"] * 4


async def test_saboteur_bot_causes_divergences_and_all_bots_vote(server_url):
    async with open_workshop_with_bots(server_url, 4, slip_rate=0) as driver:
        assert await play_run_with_exercises(driver, c.Arm("saboteur", "2")) == [
            "agreed",
            "agreed",
            "diverged",
            "diverged",
        ]
        await driver.host.send_command(c.Begin("inquiry"))
        disclosure = await host_bot.host_inquiry(driver.host, 0)
        incidents = [(incident.outcome, incident.sabotaged) for incident in disclosure.contrast.incidents]
        assert (disclosure.accusations, incidents) == (4, [("diverged", True)] * 2)
