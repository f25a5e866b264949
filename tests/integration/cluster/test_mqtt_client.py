"""The MQTT client: reconnection, its send queue, and broker addresses."""

import asyncio

import pytest

from human_perceptron.net.mqtt import client as mqtt_client
from human_perceptron.net.mqtt.client import BrokerAddress, MqttClient, MqttMessage, Subscription
from tests.support.services import Mosquitto


@pytest.fixture
async def broker_address():
    async with Mosquitto(is_insecure=True) as mosquitto:
        yield BrokerAddress.parse_url(mosquitto.get_url())


async def test_client_reconnects_after_any_exception(broker_address):
    connect_events, inbox = asyncio.Queue(), asyncio.Queue()
    client = MqttClient(broker_address)
    subscription = Subscription("echo", inbox.put_nowait)
    async with (
        client.run_in_background(lambda: connect_events.put_nowait(None), subscription),
        asyncio.timeout(5),
    ):
        await connect_events.get()
        client.enqueue_message("bad", lambda: MqttMessage("no/#/topic", b""))
        await connect_events.get()
        client.enqueue_message("good", lambda: MqttMessage("echo", b"again"))
        assert await inbox.get() == b"again"


async def test_full_queue_drops_unkeyed_messages_and_keeps_keyed_state(broker_address, monkeypatch):
    monkeypatch.setattr(mqtt_client, "_MAX_OUTBOX_SIZE", 3)
    connected_event, inbox = asyncio.Event(), asyncio.Queue()
    client = MqttClient(broker_address)
    async with client.run_in_background(connected_event.set, Subscription("echo", inbox.put_nowait)):
        await connected_event.wait()
        for _ in range(10):
            client.enqueue_message(None, lambda: MqttMessage("echo", b"event"))
        client.enqueue_message("state", lambda: MqttMessage("echo", b"state"))
        assert [await inbox.get() for _ in range(4)] == [b"event"] * 3 + [b"state"]


def test_invalid_host_name_is_rejected():
    with pytest.raises(ValueError, match="label"):
        BrokerAddress.parse_url("mqtt://broker..test")
