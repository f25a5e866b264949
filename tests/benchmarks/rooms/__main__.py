"""Benchmark of this server, other frameworks and a minimal baseline under one load: `make bench`.

The servers' runs are interleaved.
"""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from rich.console import Console
from rich.table import Table

from human_perceptron.app import run_event_loop
from tests.benchmarks.rooms.clients import CLIENT_TYPE_BY_SERVER
from tests.benchmarks.rooms.load import ROOM_SIZE, LoadGenerator, join_rooms, open_rooms
from tests.benchmarks.rooms.usage import ProcessUsage, pin_server_core

# The number of rooms that holds the first thousand players.
JOIN_TEST_ROOM_COUNT = 42


@asynccontextmanager
async def open_filled_server(client_type, room_count):
    """Start a server with `room_count` full rooms.

    Yield its `ProcessUsage`, the rooms, its memory in bytes before them, and the milliseconds that the first
    thousand joins took.
    """
    async with AsyncExitStack() as exit_stack:
        # The system's temporary directory may be in memory, where fsync costs nothing.
        data_directory = Path(exit_stack.enter_context(tempfile.TemporaryDirectory(dir="build"))).resolve()
        with pin_server_core():
            pid, port = await exit_stack.enter_async_context(client_type.run_server(data_directory))
        usage = ProcessUsage(pid)
        await usage.wait_until_idle()
        baseline_bytes = usage.get_main_rss_bytes()
        rooms = await open_rooms(client_type, [port], room_count)
        await usage.wait_until_idle()
        gc.disable()
        yield usage, rooms, baseline_bytes, await join_rooms(client_type, [port], rooms) * 1000
    for room in rooms:
        for connection in room.connections:
            connection.transport.abort()
    gc.collect()


async def measure_server(client_type, options):
    join_times_ms = []
    for _ in range(2):
        async with open_filled_server(client_type, JOIN_TEST_ROOM_COUNT) as (*_, join_time_ms):
            join_times_ms.append(join_time_ms)
    async with open_filled_server(client_type, options.rooms) as (usage, rooms, baseline_bytes, join_time_ms):
        await asyncio.gather(*(room.host.start_round(room.teams[1][0]) for room in rooms))
        await usage.wait_until_idle()
        load = LoadGenerator(rooms)
        await load.run_at_rate(options.rate, 2)  # Warm up JIT compilers.
        start_cpu_seconds = usage.get_cpu_seconds()
        action_count = await load.run_at_rate(options.rate, options.seconds)
        results = {"cpu_us_per_action": (usage.get_cpu_seconds() - start_cpu_seconds) / action_count * 1e6}
        results["p50_ms"], results["p99_ms"] = load.compute_latency_ms()
        results["kb_per_connection"] = (
            (usage.get_main_rss_bytes() - baseline_bytes) / 1024 / (options.rooms * ROOM_SIZE)
        )
        results["mb_in_all"] = usage.get_total_rss_bytes() / 2**20
        results["join_1000_ms"] = statistics.median([*join_times_ms, join_time_ms])
        start_cpu_seconds = usage.get_cpu_seconds()
        start_load_cpu_seconds = time.process_time()
        start_time = time.perf_counter()
        results["actions_per_s"] = await load.run_saturated(options.seconds / 5)
        elapsed_seconds = time.perf_counter() - start_time
        # If the load generator is busier than the server, it is the bottleneck, and the server could do more.
        results["server_busy_percent"] = (usage.get_cpu_seconds() - start_cpu_seconds) / elapsed_seconds * 100
        results["load_busy_percent"] = (time.process_time() - start_load_cpu_seconds) / elapsed_seconds * 100
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in [("rooms", 200), ("rate", 1500), ("seconds", 30), ("runs", 3)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument(
        "--only", nargs="+", choices=CLIENT_TYPE_BY_SERVER, default=list(CLIENT_TYPE_BY_SERVER)
    )
    options = parser.parse_args()
    Path("build").mkdir(exist_ok=True)
    results_by_server = {name: [] for name in options.only}
    for run_index in range(options.runs):
        for name, results in results_by_server.items():
            print(f"Run {run_index + 1} of {options.runs}: {name}", flush=True)
            measurement = measure_server(CLIENT_TYPE_BY_SERVER[name], options)
            results.append(run_event_loop(asyncio.wait_for(measurement, 120 + 2 * options.seconds)))
    report = {
        name: {
            metric: round(statistics.median(result[metric] for result in results), 1) for metric in results[0]
        }
        for name, results in results_by_server.items()
    }
    Path("build/bench.json").write_text(json.dumps(report, indent=2) + "\n")
    table = Table("", *report)
    for metric in report[options.only[0]]:
        table.add_row(metric, *(str(medians[metric]) for medians in report.values()))
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
