"""Benchmark of a small workshop's latency while one with 500,000 messages is imported, used and deleted."""

import asyncio
import json
import sys
from time import perf_counter

from human_perceptron.app import run_event_loop
from human_perceptron.runtime.credentials import Credentials
from perceptron_protocol import commands as c
from tests.benchmarks.growth import create_data_directory
from tests.benchmarks.rooms.clients import PerceptronClient
from tests.support.format_1 import FORMAT_1_DIRECTORY
from tests.support.journal_builder import fetch_url
from tests.support.servers import CLI_COMMAND, HOST_KEY, ServerProcess

MESSAGE_COUNT = 500_000
PROBE_INTERVAL_SECONDS = 0.025


def build_export():
    document = json.loads((FORMAT_1_DIRECTORY / "export.json").read_bytes())
    last_time = document["rows"][-1]["at"]
    document["rows"] += (
        {"at": last_time, "events": [{"type": "said", "id": n + 2, "team": 1, "seat": 1, "text": f"m{n}"}]}
        for n in range(MESSAGE_COUNT)
    )
    return json.dumps(document, separators=(",", ":")).encode()


async def measure_stall(label, bystander, operation):
    """Print the longest wait for one of `bystander`'s commits during `operation`, and return its result."""
    start_time, task, latencies = perf_counter(), asyncio.ensure_future(operation), []
    while not task.done():
        sent_time = perf_counter()
        assert (await bystander.send_command(c.Say(f"probe {len(latencies)}")))["type"] == "done"
        latencies.append(perf_counter() - sent_time)
        await asyncio.wait([task], timeout=PROBE_INTERVAL_SECONDS)
    print(
        f"{label}: {perf_counter() - start_time:.2f} s; longest commit wait {max(latencies) * 1e3:.0f} ms",
        flush=True,
    )
    return task.result()


async def open_workshop(port, code, credentials):
    # A hello would time out on a slow machine. This request loads the workshop too, and waits for it.
    await fetch_url(f"http://127.0.0.1:{port}/keepsakes/{code}")
    return await PerceptronClient.connect_client(port, "host", code, credentials.derive_host_token(code))


async def main(server_command):
    export, credentials = build_export(), Credentials(HOST_KEY)
    with create_data_directory() as data_directory:
        async with ServerProcess(data_directory, server_command) as server:
            bystander = await PerceptronClient.create_room(server.port, 1)
            await measure_stall("Nothing", bystander, asyncio.sleep(3))
            upload = fetch_url(f"{server.url}/imports", credentials.admin_token, export)
            _, _, body = await measure_stall(f"Importing {len(export) / 1e6:.0f} MB", bystander, upload)
            code = json.loads(body)["code"]
            host = await measure_stall("Opening it", bystander, open_workshop(server.port, code, credentials))
            for label, command in [
                ("Renaming a player", c.RenamePlayer(1, "Renamed")),
                ("Removing the player who wrote them all", c.RemovePlayer(1)),
            ]:
                assert (await measure_stall(label, bystander, host.send_command(command)))["type"] == "done"
            host.transport.close()
            admin = await PerceptronClient.connect_client(server.port, "desk", token=HOST_KEY)
            await measure_stall(
                "Deleting the workshop", bystander, admin.send_command(c.DeleteWorkshop(code))
            )


if __name__ == "__main__":
    # Any arguments are the command of another release's server, for comparison.
    run_event_loop(main(sys.argv[1:] or CLI_COMMAND))
