"""Node, broker and database failures in mid-round: no acknowledged write is lost, duplicated or forked."""

import asyncio
import signal

import pytest

from human_perceptron.net.cluster.lease import LEASE_SECONDS
from tests.support.write_load import run_write_load


async def get_owner_term(cluster):
    """Return the lease term of the node that owns the cluster's only workshop."""
    return (await cluster.run_sql("SELECT owner_term FROM perceptron.workshops"))[0][0]


async def test_another_node_takes_over_when_owner_is_killed(cluster):
    async with run_write_load(cluster) as (_, wait_for_progress):
        await cluster.nodes[0].kill_process()
        await wait_for_progress()


async def test_owner_resumed_after_lease_expiry_writes_nothing(cluster):
    async with run_write_load(cluster) as (writers, wait_for_progress):
        suspended_term = await get_owner_term(cluster)
        cluster.nodes[0].process.send_signal(signal.SIGSTOP)
        await wait_for_progress(writers[1:])
        successor_term = await get_owner_term(cluster)
        cluster.nodes[0].process.send_signal(signal.SIGCONT)
        await wait_for_progress()
        assert suspended_term != successor_term == await get_owner_term(cluster)


async def test_rolling_upgrade_transfers_ownership_before_lease_expiry(cluster):
    async with run_write_load(cluster) as (_, wait_for_progress):
        for node in cluster.nodes:
            node.process.terminate()
            assert await node.process.wait() == 0
            assert len(await cluster.run_sql("SELECT FROM perceptron.leases")) == 2
            await wait_for_progress()
            await node.start()


async def test_players_on_owner_node_continue_during_broker_restart(cluster):
    async with run_write_load(cluster) as (writers, wait_for_progress):
        await cluster.broker.stop()
        await wait_for_progress(writers[:1])
        await cluster.broker.start()


@pytest.mark.parametrize("should_expire_lease", [False, True])
async def test_play_resumes_after_database_restart(cluster, should_expire_lease):
    async with run_write_load(cluster) as _:
        initial_term = await get_owner_term(cluster)
        await cluster.postgres.stop()
        if should_expire_lease:
            # Only elapsed time can expire a lease.
            await asyncio.sleep(LEASE_SECONDS)
        await cluster.postgres.start()
    assert not should_expire_lease or await get_owner_term(cluster) != initial_term


async def test_out_of_sequence_relay_message_resets_channel(cluster):
    """The test duplicates messages, which breaks the sequence in the same way as a lost message."""
    async with (
        run_write_load(cluster) as (_, wait_for_progress),
        cluster.broker.create_client("node") as echo_client,
    ):
        await echo_client.subscribe("perceptron/relay/#")
        for _ in range(12):
            message = await anext(echo_client.messages)
            await echo_client.publish(message.topic.value, message.payload)
        await wait_for_progress()
        assert any("relay channel to node" in node.log_path.read_text() for node in cluster.nodes)
