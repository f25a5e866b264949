"""The labour activities over real sockets: persistence, bot behaviour and bandwidth."""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from typing import get_args

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.player_bot import run_player_bot
from human_perceptron.bots.strategies.piecework import compute_task_result
from human_perceptron.game.events import BillEvent, CaptchaEvent, LightTraceEvent, PieceworkEvent
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.golden.labour_scenario import play_labour_activities
from tests.integration.runtime.test_lecture import ByteCountingChannel
from tests.support.workshop_driver import open_workshop_driver


@asynccontextmanager
async def run_bots(players, slip_rate):
    """Have a bot control each client in `players` until the context exits."""
    bot_tasks = asyncio.gather(
        *(run_player_bot(player, BotConfig(1, slip_rate, 0, frozenset())) for player in players)
    )
    try:
        yield
    finally:
        bot_tasks.cancel()
        with suppress(asyncio.CancelledError):
            await bot_tasks


async def test_every_labour_event_is_journaled_and_assigned_task_survives_restart(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        first_player, second_player = await driver.add_player(), await driver.add_player()
        await driver.start_training()
        await driver.play_to_end([first_player, second_player])
        await play_labour_activities(driver, first_player, second_player)
        await driver.host.send_command(c.Begin("piecework"))
        await driver.host.send_command(c.OpenMarket(60))
        await second_player.send_command(c.TakeTask(driver.host.get_section(v.MarketView).offer.offer))
        section_types = (v.MarketView, v.PurseView, v.AttemptsView, v.OwnLightView, v.BillView)
        sections_before_kill = [second_player.get_section(section_type) for section_type in section_types]
        await server_process.kill_process()
        with closing(sqlite3.connect(server_process.data_directory / "journal.sqlite3")) as journal:
            stored_tags = {
                event["type"]
                for (events_json,) in journal.execute("select events from rows")
                for event in json.loads(events_json)
            }
        assert stored_tags >= {
            event_type.__struct_config__.tag
            for event_type in get_args(PieceworkEvent | CaptchaEvent | LightTraceEvent | BillEvent)
        }
        await server_process.start()
        reconnected_player = await driver.connect_client("player", second_player.hello.token)
        assert [
            reconnected_player.get_section(section_type) for section_type in section_types
        ] == sections_before_kill
        task = reconnected_player.get_section(v.PurseView).task
        await reconnected_player.send_command(c.HandIn(task.task, str(compute_task_result(task))))
        assert reconnected_player.get_section(v.PurseView).earned == 100


async def test_bots_drive_wage_down_then_hold_back(driver):
    async with run_bots([await driver.add_player() for _ in range(4)], slip_rate=0):
        await driver.host.send_command(c.Begin("piecework"))
        await driver.host.send_command(c.OpenMarket(0.2))
        await driver.host.wait_until(
            lambda: (wages := driver.host.get_section(v.MarketView).wages)[-1] > min(wages) < 85
        )
        await driver.host.send_command(c.CloseMarket())
    statistics = driver.host.get_section(v.MarketView).figures
    assert (statistics.right > 0, statistics.wrong, statistics.held_back >= 200) == (True, 0, True)


async def measure_received_bytes(url, player_count):
    """Return the bytes that an idle player receives: in the captcha, in the light trace, and per offer."""
    async with open_workshop_driver(url, team_count=None, lesson="lecture") as driver:
        host, counting_channel, byte_counts = driver.host, ByteCountingChannel(url), []
        players = await asyncio.gather(*(driver.add_player() for _ in range(player_count - 1)))
        async with (
            Client(counting_channel, "player", driver.code) as idle_player,
            run_bots(players, slip_rate=0.2),
        ):
            await idle_player.send_command(c.Join())
            for commands, is_finished in [
                ([c.Begin("captcha")], lambda: host.get_section(v.TrialCountsView).finished == len(players)),
                ([c.Begin("chronocyclegraph")], lambda: host.get_section(v.PlatesView).count == len(players)),
                (
                    [c.Begin("piecework"), c.OpenMarket(0.6)],
                    lambda: len(host.get_section(v.TradeView).wages) > 3,
                ),
            ]:
                initial_bytes = counting_channel.received_bytes
                for command in commands:
                    await host.send_command(command)
                await host.wait_until(is_finished)
                await idle_player.send_command(c.WithdrawLight())  # The reply follows all earlier frames.
                byte_counts.append(counting_channel.received_bytes - initial_bytes)
            return byte_counts[0], byte_counts[1], byte_counts[2] // len(host.get_section(v.TradeView).wages)


async def test_bytes_per_player_stay_small_with_300_players(server_process):
    captcha_bytes, light_trace_bytes, bytes_per_offer = await measure_received_bytes(server_process.url, 300)
    assert (captcha_bytes < 8000, light_trace_bytes < 1000, bytes_per_offer < 500) == (True, True, True)
