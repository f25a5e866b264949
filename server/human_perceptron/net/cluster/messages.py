"""The messages between nodes, and their encryption and fragmentation.

The encryption key is derived from the host key, so the broker need not be trusted.
"""

import os
from collections.abc import Container
from itertools import count
from typing import NewType

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from msgspec import Struct

from human_perceptron.game.context import Actor
from human_perceptron.net.mqtt.client import ROOT_TOPIC, MqttMessage
from human_perceptron.runtime.ids import LeaseTerm, NodeId, WorkshopCode

_NONCE_BYTES = 12
# Mosquitto 2.1 disconnects a client that publishes a packet of more than 2,000,000 bytes.
FRAGMENT_BYTES = 250_000

# One relay channel. The edge node chooses it at random.
ChannelId = NewType("ChannelId", str)
# One client's connection, within its relay channel.
ConnectionId = NewType("ConnectionId", int)


class _RelayStruct(Struct, array_like=True):
    """Tags and field order are the format between nodes, which may run different releases."""


class ConnectionOpened(_RelayStruct, tag="Opened"):
    """The edge node has authenticated a client of workshop `code`."""

    connection_id: ConnectionId
    code: WorkshopCode
    actor: Actor
    sender: str


class RequestForwarded(_RelayStruct, tag="Asked"):
    """A client has sent a request frame."""

    connection_id: ConnectionId
    encoded_request: bytes


class ConnectionClosed(_RelayStruct, tag="Left"):
    """A client has disconnected. `silent_since_ms` is copied from its `Connection` on the edge node."""

    connection_id: ConnectionId
    silent_since_ms: int | None


EdgeItem = ConnectionOpened | RequestForwarded | ConnectionClosed


class EdgeBatch(_RelayStruct, tag="Inward"):
    """A channel's message from the edge node to the owner. `sequence` counts from 1 in each direction."""

    channel_id: ChannelId
    sequence: int
    edge_node_id: NodeId
    owner_term: LeaseTerm
    items: list[EdgeItem]


class OwnerBatch(_RelayStruct, tag="Outward"):
    """A channel's message from the owner to the edge node.

    `frames` has each distinct frame once, with its section's name, or None for a reply. `deliveries` has, for
    each connection, the indices of its frames. `closures` has the connections to close, with their
    final frames.
    """

    channel_id: ChannelId
    sequence: int
    frames: list[tuple[str | None, bytes]]
    deliveries: list[tuple[ConnectionId, list[int]]]
    closures: list[tuple[ConnectionId, bytes]]


class ChannelClosed(_RelayStruct, tag="Cut"):
    """The sender, which may be either end, has dropped the channel."""

    channel_id: ChannelId


class PollRequest(_RelayStruct, tag="Poll"):
    """A long-polling request, forwarded to the node that has the transport of `ticket`."""

    call_id: int
    reply_node_id: NodeId
    ticket: str
    operation: str
    body: bytes


class PollResponse(_RelayStruct, tag="Polled"):
    """The HTTP status and body that answer the `PollRequest` with the same `call_id`."""

    call_id: int
    status: int
    body: bytes


class WorkshopDeleted(_RelayStruct, tag="Deleted"):
    """The sender has deleted a workshop that the recipient owned."""

    code: WorkshopCode


class Fragment(_RelayStruct, tag="Fragment"):
    """A slice of an encoded message that is longer than `FRAGMENT_BYTES`."""

    sender_node_id: NodeId
    message_id: int
    offset: int
    total_bytes: int
    data: bytes


RelayMessage = (
    EdgeBatch | OwnerBatch | ChannelClosed | PollRequest | PollResponse | WorkshopDeleted | Fragment
)
_decoder = msgspec.msgpack.Decoder[RelayMessage](RelayMessage)


def get_node_id(term: LeaseTerm) -> NodeId:
    return NodeId(term.partition(".")[0])


def get_relay_topic(node_id: NodeId) -> str:
    """Return the MQTT topic on which node `node_id` receives."""
    return f"{ROOT_TOPIC}/relay/{node_id}"


class MessageCipher:
    """Encodes and decodes the messages of node `node_id`, with AES-GCM.

    The recipient's id is the associated data, so a packet decrypts only on the node that it was meant for.
    """

    def __init__(self, secret: bytes, node_id: NodeId) -> None:
        self._cipher, self._node_id = AESGCM(secret), node_id
        self._encoder = msgspec.msgpack.Encoder()
        self._message_ids = count(1)

    def encode_packets(self, recipient_id: NodeId, message: RelayMessage) -> list[MqttMessage]:
        """Encrypt `message` for `recipient_id`, in fragments if it is longer than `FRAGMENT_BYTES`."""
        data = self._encoder.encode(message)
        if len(data) <= FRAGMENT_BYTES:
            return [self._encrypt_packet(recipient_id, data)]
        message_id = next(self._message_ids)
        fragments = (
            Fragment(self._node_id, message_id, offset, len(data), data[offset : offset + FRAGMENT_BYTES])
            for offset in range(0, len(data), FRAGMENT_BYTES)
        )
        return [self._encrypt_packet(recipient_id, self._encoder.encode(fragment)) for fragment in fragments]

    def _encrypt_packet(self, recipient_id: NodeId, plaintext: bytes) -> MqttMessage:
        nonce = os.urandom(_NONCE_BYTES)
        ciphertext = self._cipher.encrypt(nonce, plaintext, recipient_id.encode())
        return MqttMessage(get_relay_topic(recipient_id), nonce + ciphertext)

    def decode_packet(self, payload: bytes) -> RelayMessage | None:
        """Return the message in `payload`, or None if it cannot be decrypted or decoded."""
        nonce, ciphertext = payload[:_NONCE_BYTES], payload[_NONCE_BYTES:]
        try:
            return _decoder.decode(self._cipher.decrypt(nonce, ciphertext, self._node_id.encode()))
        except (InvalidTag, ValueError):
            return None


class Reassembler:
    """Joins fragments. A node publishes one message's fragments consecutively, so it needs one buffer."""

    def __init__(self) -> None:
        # Each buffer is stored with the id of its message.
        self._buffers_by_node: dict[NodeId, tuple[int, bytearray]] = {}

    def add_fragment(self, fragment: Fragment) -> RelayMessage | None:
        """Return the message that `fragment` completes. A message with a missing fragment is discarded."""
        node_id = fragment.sender_node_id
        if fragment.offset == 0:
            self._buffers_by_node[node_id] = fragment.message_id, bytearray()
        message_id, buffer = self._buffers_by_node.pop(node_id, (None, bytearray()))
        if (message_id, len(buffer)) != (fragment.message_id, fragment.offset):
            return None
        buffer += fragment.data
        if len(buffer) == fragment.total_bytes:
            return _decoder.decode(buffer)
        self._buffers_by_node[node_id] = fragment.message_id, buffer
        return None

    def discard_buffers(self, live_nodes: Container[NodeId]) -> None:
        """Free the incomplete messages of every sender that is not in `live_nodes`."""
        self._buffers_by_node = {
            node_id: entry for node_id, entry in self._buffers_by_node.items() if node_id in live_nodes
        }
