"""Benchmark of one, two and three nodes: CPU time per action, relay latency and failover time.

The nodes, the services and the load generator share this machine's cores. Players are spread evenly over the
nodes.
"""

import argparse
import asyncio
import signal
import statistics
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from human_perceptron.app import run_event_loop
from tests.benchmarks.rooms.clients import PerceptronClient
from tests.benchmarks.rooms.load import LoadGenerator, join_rooms, open_rooms
from tests.benchmarks.rooms.usage import ProcessUsage
from tests.support.cluster import open_cluster
from tests.support.services import Mosquitto, Postgres
from tests.support.write_load import run_write_load


@asynccontextmanager
async def open_temporary_cluster(node_count, postgres, broker):
    with tempfile.TemporaryDirectory() as directory:
        async with open_cluster(Path(directory), postgres, broker, node_count) as cluster:
            yield cluster


@asynccontextmanager
async def open_load(owner_nodes, edge_nodes, room_count):
    """Yield a `LoadGenerator` for workshops on `owner_nodes`, whose players connect to `edge_nodes`."""
    rooms = await open_rooms(PerceptronClient, [node.port for node in owner_nodes], room_count)
    await join_rooms(PerceptronClient, [node.port for node in edge_nodes], rooms)
    await asyncio.gather(*(room.host.start_round(room.teams[1][0]) for room in rooms))
    yield LoadGenerator(rooms)
    for room in rooms:
        for connection in room.connections:
            connection.transport.abort()


async def measure_cpu_costs(cluster, options):
    usages_by_component = {
        "nodes": [ProcessUsage(node.process.pid) for node in cluster.nodes],
        "broker": [ProcessUsage(cluster.broker.process.pid)],
        "PostgreSQL": [ProcessUsage(cluster.postgres.process.pid)],
    }

    def read_cpu_seconds():
        return {
            name: sum(usage.get_cpu_seconds() for usage in usages)
            for name, usages in usages_by_component.items()
        }

    def format_costs(start_cpu_seconds, action_count):
        return ", ".join(
            f"{name} {(cpu_seconds - start_cpu_seconds[name]) / action_count * 1e6:.0f}"
            for name, cpu_seconds in read_cpu_seconds().items()
        )

    async with open_load(cluster.nodes, cluster.nodes, options.rooms) as load:
        await load.run_at_rate(options.rate, 2)
        start_cpu_seconds = read_cpu_seconds()
        action_count = await load.run_at_rate(options.rate, options.seconds)
        costs = format_costs(start_cpu_seconds, action_count)
        print(f"{len(cluster.nodes)} nodes, µs of CPU an action: {costs}; {format_latencies(load)}")
        # Under saturation each commit and relay message carries more, so these costs determine capacity.
        start_cpu_seconds, rate = read_cpu_seconds(), await load.run_saturated(options.seconds / 2)
        costs = format_costs(start_cpu_seconds, load.keystroke_count + load.seal_count)
        print(f"  saturated, at {rate:.0f} actions a second: {costs}")


def format_latencies(load):
    return "median {:.1f} ms, p99 {:.1f} ms".format(*load.compute_latency_ms())


async def measure_relay_latency(cluster, options):
    owner, other_node = cluster.nodes
    for room_count, rate in [(1, 20), (options.rooms, options.rate)]:
        for label, edge in [("on the owner", owner), ("through the relay", other_node)]:
            async with open_load([owner], [edge], room_count) as load:
                await load.run_at_rate(rate, options.seconds)
                print(f"{room_count} rooms, {rate} actions a second, {label}: {format_latencies(load)}")


async def measure_failover_seconds(cluster, stop_signal):
    """Stop the owner node, and return the time until each writer has three more acknowledgements.

    Those three writes take 0.1 s even with no failover.
    """
    async with run_write_load(cluster) as (_, wait_for_progress):
        cluster.nodes[0].process.send_signal(stop_signal)
        return await wait_for_progress()


async def main(options):
    async with Postgres() as postgres, Mosquitto() as broker:
        for node_count in (1, 2, 3):
            async with open_temporary_cluster(node_count, postgres, broker) as cluster:
                await measure_cpu_costs(cluster, options)
        async with open_temporary_cluster(2, postgres, broker) as cluster:
            await measure_relay_latency(cluster, options)
        for stop_signal in (signal.SIGTERM, signal.SIGKILL):
            durations = []
            for _ in range(3):
                async with open_temporary_cluster(3, postgres, broker) as cluster:
                    durations.append(await measure_failover_seconds(cluster, stop_signal))
            median_seconds, max_seconds = statistics.median(durations), max(durations)
            print(f"{stop_signal.name}: play resumes in {median_seconds:.2f} s, at worst {max_seconds:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in [("rooms", 120), ("rate", 900), ("seconds", 10)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    run_event_loop(main(parser.parse_args()))
