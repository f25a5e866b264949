"""Soak test of the server's memory, which must not grow as workshops are created and abandoned."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from statistics import linear_regression, median
from time import monotonic

import psutil

from human_perceptron.bots.client import Client, create_websocket_connector
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.host_bot import get_run_ending
from human_perceptron.bots.player_bot import run_player_bot
from perceptron_protocol import commands as c
from perceptron_protocol.frames import Hello
from tests.soak.load import FAST_SETTINGS
from tests.support.raw_http import create_polling_connector, fetch_metrics, send_http_request
from tests.support.servers import ServerProcess
from tests.support.workshop_driver import open_raw_socket, open_workshop_driver

# This is 7 KiB for each of the 300 workshops that follow the default warm-up.
MAX_GROWTH_MIB = 2
_SAMPLE_INTERVAL_SECONDS = 5


async def _play_workshop(url, rng, abandoned_codes, counts):
    """Create and play one workshop, then delete it or add its code to `abandoned_codes`."""
    seed = rng.randrange(10**6)
    async with (
        open_workshop_driver(url, seed=seed, settings=FAST_SETTINGS) as driver,
        AsyncExitStack() as exit_stack,
    ):
        host, players = driver.host, []
        for connect in (create_websocket_connector([url]), create_polling_connector(url)) * 2:
            players.append(await exit_stack.enter_async_context(Client(connect, "player", driver.code)))
            await players[-1].send_command(c.Join(f"Player {rng.random()}"))
            await players[-1].send_command(c.Say(f"Hello {rng.random()}"))
        await driver.connect_client("projector")
        await driver.start_training()
        config = BotConfig(seed, 0.2, 0.3, frozenset(range(1, 5)))
        bot_tasks = [asyncio.create_task(run_player_bot(player, config)) for player in players]
        await host.wait_until(lambda: get_run_ending(host) or driver.round_view.number > 4)
        for task in bot_tasks:
            task.cancel()
        await asyncio.gather(*bot_tasks, return_exceptions=True)
        if rng.random() < 0.25:
            path = f"/exports/{driver.code}?names=1&format={rng.choice(['html', 'csv', 'xlsx', 'json'])}"
            assert (await send_http_request(url, path, driver.host_token)).status == 200
            counts["exported"] += 1
        if rng.random() < 0.1:
            await host.send_command(c.AddTeam(0.2))
        if rng.random() < 0.4:
            await driver.admin.send_command(c.DeleteWorkshop(driver.code))
            counts["deleted"] += 1
        else:
            abandoned_codes.append(driver.code)
    # Simulate a client that returns to an abandoned workshop, or that mistypes a code.
    code = rng.choice(abandoned_codes) if abandoned_codes and rng.random() < 0.2 else f"A{seed}"
    async with open_raw_socket(url, Hello("projector", "s", code)) as socket:
        assert code not in abandoned_codes or socket.hello_reply[1].code == code
    counts["played"] += 1


def compute_growth_mib(samples):
    """Return the growth of the (seconds, MiB) `samples`.

    It is the larger of the linear trend and the difference between the medians of the last and first
    quarters.
    """
    times, sizes = zip(*samples, strict=True)
    quarter_length = max(1, len(sizes) // 4)
    trend = linear_regression(times, sizes).slope * (times[-1] - times[0])
    return max(trend, median(sizes[-quarter_length:]) - median(sizes[:quarter_length]))


async def run_memory_soak(data_directory, minutes, warm_up_minutes, interval_seconds, seed):
    """Start a workshop every `interval_seconds` for `minutes`. Return a summary and a list of faults."""
    samples, abandoned_codes, counts = [], [], Counter()

    async def sample_memory():
        for sample_index in count():
            samples.append((monotonic() - start_time, process.memory_info().rss / 2**20))
            if sample_index % (60 // _SAMPLE_INTERVAL_SECONDS) == 0:
                metric_values = await fetch_metrics(server.url)
                print(
                    f"{samples[-1][0] / 60:3.0f} min {samples[-1][1]:6.1f} MiB "
                    f"{metric_values['workshops']:4.0f} in memory {metric_values['links']:4.0f} connections "
                    f"{process.num_fds():4} files {counts['played']:5} played",
                    flush=True,
                )
            await asyncio.sleep(_SAMPLE_INTERVAL_SECONDS)

    async def play_with_timeout(index):
        async with asyncio.timeout(120):
            await _play_workshop(server.url, Random(f"{seed}/{index}"), abandoned_codes, counts)

    async with ServerProcess(data_directory) as server, asyncio.TaskGroup() as group:
        process, start_time = psutil.Process(server.process.pid), monotonic()
        sampling_task = group.create_task(sample_memory())
        async with asyncio.TaskGroup() as workshop_tasks:
            for index in range(int(minutes * 60 / interval_seconds)):
                workshop_tasks.create_task(play_with_timeout(index))
                await asyncio.sleep(start_time + (index + 1) * interval_seconds - monotonic())
        sampling_task.cancel()
        cpu_fraction = sum(process.cpu_times()[:2]) / (monotonic() - start_time)
    steady_samples = [memory_sample for memory_sample in samples if memory_sample[0] >= warm_up_minutes * 60]
    growth_mib, sizes = compute_growth_mib(steady_samples), [size for _, size in steady_samples]
    unloaded_count = server.log_path.read_text().count("has left memory")
    faults = [f"memory grew by {growth_mib:.1f} MiB after the warm-up"] if growth_mib > MAX_GROWTH_MIB else []
    faults += [] if unloaded_count else ["no idle workshop was unloaded"]
    summary = (
        f"{minutes:g} minutes, {counts['played']} workshops: {counts['deleted']} deleted, "
        f"{counts['exported']} exported, {unloaded_count} unloaded as idle. "
        f"After {warm_up_minutes:g} minutes the server held {min(sizes):.1f} to "
        f"{max(sizes):.1f} MiB, and grew by {growth_mib:.2f} MiB. It used {cpu_fraction:.1%} of a core."
    )
    return summary, faults + server.get_log_warnings()
