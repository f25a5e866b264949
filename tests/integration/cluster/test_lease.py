"""Node leases while the database is busy or unreachable, and unusable database configurations."""

import asyncio
from time import monotonic

import asyncpg
import pytest
from websockets import ConnectionClosed

from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.postgres import open_postgres
from human_perceptron.net.cluster.lease import LEASE_SECONDS
from perceptron_protocol.frames import Hello
from tests.support.servers import BlackholeProxy, ServerProcess
from tests.support.workshop_driver import open_raw_socket, open_workshop_driver


async def test_slow_reads_do_not_block_lease_renewal(postgres):
    url = postgres.get_url(await postgres.create_database())
    async with open_postgres(url) as journal:
        await journal.acquire_lease("node.1", "print", 60)
        locking_connection = await asyncpg.connect(url)
        await locking_connection.execute("BEGIN; LOCK perceptron.words")
        read_tasks = [asyncio.create_task(journal.load_workshop("BCDFGH")) for _ in range(20)]
        try:
            await asyncio.sleep(0)
            assert await journal.renew_lease(60) == {"node.1"}
        finally:
            await locking_connection.close()
            await asyncio.gather(*read_tasks, return_exceptions=True)


async def test_node_closes_connections_when_lease_expires_without_database(postgres, tmp_path):
    url = postgres.get_url(await postgres.create_database())
    async with BlackholeProxy(postgres.port) as proxy:
        options = ("--database", url.replace(f":{postgres.port}/", f":{proxy.port}/"))
        async with (
            ServerProcess(tmp_path, options=options) as node,
            open_workshop_driver(node.url) as driver,
            open_raw_socket(node.url, Hello("projector", "tab", driver.code, "")) as projector_socket,
        ):
            proxy.drop_traffic()
            start_seconds = monotonic()
            await projector_socket.connection.wait_closed()
            assert monotonic() - start_seconds < LEASE_SECONDS + 1
            proxy.resume_traffic()
            await driver.add_player()
            assert monotonic() - start_seconds < 3 * LEASE_SECONDS


async def test_second_node_without_broker_logs_why_it_refuses_clients(postgres, tmp_path):
    options = ("--database", postgres.get_url(await postgres.create_database()))
    (second_directory := tmp_path / "other").mkdir()
    async with (
        ServerProcess(tmp_path, options=options) as owner,
        ServerProcess(second_directory, options=options) as second_node,
        open_workshop_driver(owner.url) as driver,
        open_raw_socket(second_node.url) as projector_socket,
    ):
        with pytest.raises(ConnectionClosed):
            await projector_socket.exchange_message(Hello("projector", "tab", driver.code, ""))
        [log_line] = second_node.get_log_warnings()
        assert "--broker" in log_line


async def test_non_utf8_database_is_refused(postgres):
    await postgres.run_sql("postgres", "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(JournalError, match=r"LATIN1.*UTF8"):
        async with open_postgres(postgres.get_url("latin")):
            pass


@pytest.mark.parametrize(
    "database_url", ["", "postgresql://host:SECRET@127.0.0.1:99999/x", "postgresql://[::1/x"]
)
async def test_invalid_database_url_is_reported(postgres, monkeypatch, database_url):
    # asyncpg would complete an empty URL from these variables.
    monkeypatch.setenv("PGHOST", "127.0.0.1")
    monkeypatch.setenv("PGPORT", str(postgres.port))
    with pytest.raises(JournalError, match="no address such as"):
        async with open_postgres(database_url):
            pass
