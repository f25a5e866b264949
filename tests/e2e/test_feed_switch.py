"""The host's switch for the MQTT feed."""

import json

import pytest

from tests.support.servers import ServerProcess
from tests.support.services import Mosquitto


@pytest.fixture
async def broker():
    async with Mosquitto() as mosquitto:
        yield mosquitto


@pytest.fixture
async def server_process(tmp_path, broker):
    """A server subprocess that is connected to `broker`."""
    async with ServerProcess(tmp_path, options=broker.server_options) as running_server:
        yield running_server
    assert running_server.get_log_warnings() == []


async def test_feed_switch_publishes_and_clears_displayed_topic(host_page, broker):
    await host_page.get_by_text("Pace", exact=True).click()
    feed_switch = host_page.get_by_label("Live feed for installations")
    await feed_switch.click()
    topic = (await host_page.get_by_text("subscribe to").inner_text()).split()[-1]
    async with broker.create_client() as client:
        await client.subscribe(topic)
        room_payloads = (
            message.payload async for message in client.messages if message.topic.value.endswith("/room")
        )
        assert json.loads(await anext(room_payloads))["paused"] is False
        await feed_switch.click()
        while await anext(room_payloads):
            pass
