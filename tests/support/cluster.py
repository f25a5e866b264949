"""A cluster of server processes that share one database and one broker."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

from tests.support.servers import ServerProcess
from tests.support.services import Mosquitto, Postgres, find_free_port


class Cluster:
    """The running `nodes` of a cluster, with access to their database."""

    def __init__(self, postgres, database, broker, nodes):
        self.postgres, self.database, self.broker, self.nodes = postgres, database, broker, nodes

    @property
    def urls(self):
        return [node.url for node in self.nodes]

    def get_rotated_urls(self, first_index):
        """Return the node URLs from `first_index` on, for a client that fails over to the next node."""
        return self.urls[first_index:] + self.urls[:first_index]

    async def run_sql(self, statement):
        return await self.postgres.run_sql(self.database, statement)

    async def read_events(self, code):
        """Return the stored events of workshop `code` as dicts, and assert that no row is missing."""
        rows = await self.run_sql(
            f"SELECT sequence, events FROM perceptron.rows WHERE code = '{code}' ORDER BY 1"
        )
        assert [sequence for sequence, _ in rows] == list(range(1, len(rows) + 1))
        return [event for _, events in rows for event in json.loads(events)]


@asynccontextmanager
async def open_cluster(directory, postgres: Postgres, broker: Mosquitto, node_count=3):
    """Start `node_count` nodes on a new database, and yield the `Cluster`."""
    database = await postgres.create_database()
    nodes = []
    for index in range(node_count):
        (node_directory := directory / f"node-{index}").mkdir()
        nodes.append(
            ServerProcess(
                node_directory, options=("--database", postgres.get_url(database), *broker.server_options)
            )
        )
        nodes[-1].port = find_free_port()
    async with AsyncExitStack() as exit_stack:
        await asyncio.gather(*map(exit_stack.enter_async_context, nodes))
        yield Cluster(postgres, database, broker, nodes)
