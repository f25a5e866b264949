"""Continuous acknowledged writes during cluster faults, which are then compared with the journal."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from human_perceptron.bots.client import Client, RefusedError, create_websocket_connector
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.cluster import Cluster
from tests.support.workshop_driver import open_workshop_driver


class WriteLoadClient:
    """Writes consecutive integers to a worksheet cell, and records those that the server acknowledged."""

    def __init__(self, client, team):
        self.client, self.team, self.acknowledged_texts = client, team, []
        self._progress = asyncio.Event()

    async def write_continuously(self):
        for value in count():
            try:
                await self.client.send_command(c.Write(1, 1, "score", str(value)))
                self.acknowledged_texts.append(str(value))
                self._progress.set()
            except RefusedError as error:
                if error.refusal.code != "storage-failed":
                    raise
            await asyncio.sleep(0.03)

    async def wait_for_progress(self):
        """Wait for three more acknowledged writes."""
        for _ in range(3):
            self._progress.clear()
            await self._progress.wait()


@asynccontextmanager
async def run_write_load(cluster: Cluster):
    """Keep three teams writing during the block, then assert that the journal has each write exactly once.

    Node 0 owns the workshop, each node serves one writing team, and team 4 has sealed. Yield the
    `WriteLoadClient`s and a function that waits for their progress and returns the seconds that it took.
    """
    async with open_workshop_driver(cluster.urls[0], team_count=4) as driver, AsyncExitStack() as exit_stack:

        async def connect_client(node_index, role, token=None):
            return await exit_stack.enter_async_context(
                Client(
                    create_websocket_connector(cluster.get_rotated_urls(node_index)), role, driver.code, token
                )
            )

        players = [await connect_client(node_index % 3, "player") for node_index in range(4)]
        for player in players:
            await player.send_command(c.Join())
        driver.host = await connect_client(1, "host", driver.host_token)
        await driver.start_training()
        await driver.submit_answer(players[3])
        writers = [WriteLoadClient(player, team) for team, player in enumerate(players[:3], 1)]

        async def wait_for_progress(awaited_writers=writers):
            start_time = time.monotonic()
            await asyncio.gather(*(writer.wait_for_progress() for writer in awaited_writers))
            return time.monotonic() - start_time

        async with asyncio.TaskGroup() as task_group:
            write_tasks = [task_group.create_task(writer.write_continuously()) for writer in writers]
            await wait_for_progress()
            yield writers, wait_for_progress
            await wait_for_progress()
            for task in write_tasks:
                task.cancel()
        for player in players[:3]:
            await driver.submit_answer(player)
        assert (await driver.wait_for_stage(v.Moved)).stage.comparison.groups[0].count == 4
        events = await cluster.read_events(driver.code)
        for writer in writers:
            stored_texts = [
                event["text"]
                for event in events
                if (event["type"], event.get("team"), event.get("cell")) == ("written", writer.team, "score")
            ]
            # One more write may have been in flight when the task was cancelled.
            assert writer.acknowledged_texts in (stored_texts, stored_texts[:-1])
        assert [event["team"] for event in events if event["type"] == "sealed"] == [4, 1, 2, 3]
