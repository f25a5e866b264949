"""The traffic that one player receives in the Lecture lesson does not grow with the player count."""

import asyncio
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from human_perceptron.bots import host_bot
from human_perceptron.bots.client import Client, create_websocket_connector
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.player_bot import run_player_bot
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.workshop_driver import open_workshop_driver


class ByteCountingChannel:
    """A WebSocket connector for `Client`, and its channel, which counts the bytes received."""

    def __init__(self, url):
        self.url, self.received_bytes = url, 0

    @asynccontextmanager
    async def __call__(self):
        async with create_websocket_connector([self.url])() as self.channel:
            yield self

    async def send(self, message):
        await self.channel.send(message)

    async def recv(self):
        message = await self.channel.recv()
        self.received_bytes += len(message)
        return message


async def measure_bytes_per_round(url, player_count):
    """Return the mean bytes per round that one player receives while bots play the lesson."""
    async with open_workshop_driver(url, team_count=None, lesson="lecture") as driver:
        host, counting_channel = driver.host, ByteCountingChannel(url)
        await host.send_command(
            c.Configure(replace(host.get_section(v.ControlsView).settings, oracle_delay=0.1, draw_delay=0))
        )
        async with Client(counting_channel, "player", driver.code) as measured_player:
            await measured_player.send_command(c.Join())
            players = [
                measured_player,
                *await asyncio.gather(*(driver.add_player() for _ in range(player_count - 1))),
            ]
            assert {len(team.members) for team in host.get_section(v.RosterView).teams} == {1}
            bot_seats = frozenset(range(1, player_count + 1))
            # The seals are spread over half a second, so that the seal count is published many times.
            bot_tasks = asyncio.gather(
                *(
                    run_player_bot(player, BotConfig(1, 0.4, index / player_count / 2, bot_seats))
                    for index, player in enumerate(players)
                )
            )
            try:
                initial_bytes = counting_channel.received_bytes
                await host_bot.start_training(host)
                assert (
                    await measured_player.wait_until(lambda: host_bot.get_run_ending(measured_player))
                    == "separated"
                )
                mean_bytes = (counting_channel.received_bytes - initial_bytes) / driver.round_view.number
                assert len(await asyncio.wait_for(play_predictions(host), 60)) == 9
            finally:
                bot_tasks.cancel()
                with suppress(asyncio.CancelledError):
                    await bot_tasks
    return mean_bytes


async def play_predictions(host):
    await host.send_command(c.Begin("predict"))
    return await host_bot.host_prediction(host, 0)


async def test_bytes_per_round_are_similar_for_100_and_300_players(server_process):
    small_room_bytes = await measure_bytes_per_round(server_process.url, 100)
    large_room_bytes = await measure_bytes_per_round(server_process.url, 300)
    # The margin covers larger integers, and a few more answers that are common enough for the histogram.
    assert large_room_bytes < 1.15 * small_room_bytes
