"""Delivery of relay messages between nodes, through the MQTT broker."""

import logging
from collections.abc import Callable, Container
from contextlib import AbstractAsyncContextManager

from human_perceptron.net.cluster.messages import (
    Fragment,
    MessageCipher,
    Reassembler,
    RelayMessage,
    get_relay_topic,
)
from human_perceptron.net.mqtt.client import BrokerAddress, MqttClient, Subscription
from human_perceptron.runtime.ids import NodeId

log = logging.getLogger(__name__)


class RelayBus:
    """Encrypts, fragments and publishes the messages of node `node_id`. Delivery is at most once."""

    def __init__(self, node_id: NodeId, broker_address: BrokerAddress, secret: bytes) -> None:
        self.node_id = node_id
        self._mqtt_client = MqttClient(broker_address)
        self._cipher = MessageCipher(secret, node_id)
        self._reassembler = Reassembler()

    @property
    def is_connected(self) -> bool:
        return self._mqtt_client.is_connected

    def send_message(self, recipient_id: NodeId, message: RelayMessage) -> None:
        self._mqtt_client.enqueue_message(None, lambda: self._cipher.encode_packets(recipient_id, message))

    def schedule_batch(
        self, channel: object, recipient_id: NodeId, take_batch: Callable[[], RelayMessage]
    ) -> None:
        """Send `take_batch()` when the broker is ready. Until then, calls for one `channel` coalesce."""
        self._mqtt_client.enqueue_message(
            channel, lambda: self._cipher.encode_packets(recipient_id, take_batch())
        )

    def discard_fragments(self, live_nodes: Container[NodeId]) -> None:
        """Free the incomplete messages of every sender that is not in `live_nodes`."""
        self._reassembler.discard_buffers(live_nodes)

    def run_in_background(
        self, on_connect: Callable[[], None], on_message: Callable[[RelayMessage], None]
    ) -> AbstractAsyncContextManager[None]:
        """Stay connected, and pass each complete message to `on_message`.

        `on_connect` is called after every connection to the broker, when messages may have been lost.
        """

        def handle_packet(payload: bytes) -> None:
            message = self._cipher.decode_packet(payload)
            if message is None:
                log.warning(
                    "a relay message could not be decoded: its sender has another host key or release"
                )
            elif isinstance(message, Fragment):
                message = self._reassembler.add_fragment(message)
            if message is not None:
                on_message(message)

        subscription = Subscription(get_relay_topic(self.node_id), handle_packet)
        return self._mqtt_client.run_in_background(on_connect, subscription)
