"""Relay messages that are longer than the broker's packet limit."""

import asyncio
from random import Random

from human_perceptron.net.cluster import messages as m
from human_perceptron.net.cluster.bus import RelayBus
from human_perceptron.net.cluster.relay import ClusterRelay
from human_perceptron.net.cluster.relay_client import RelayClient
from human_perceptron.net.mqtt.client import BrokerAddress
from tests.support.services import Mosquitto
from tests.support.waiting import wait_until

SECRET = bytes(16)


class PacketLimitedMosquitto(Mosquitto):
    """A broker with the default `max_packet_size` of Mosquitto 2.1."""

    def _write_configuration(self):
        super()._write_configuration()
        with (self.directory / "conf").open("a") as configuration:
            configuration.write("max_packet_size 2000000\n")


def build_fragments(sender_cipher, message):
    """Split `message` into packets with `sender_cipher`, and return them decrypted."""
    receiver_cipher = m.MessageCipher(SECRET, "receiver")
    return [
        receiver_cipher.decode_packet(packet.payload)
        for packet in sender_cipher.encode_packets("receiver", message)
    ]


def build_message(seed):
    return m.PollResponse(seed, 200, Random(seed).randbytes(2 * m.FRAGMENT_BYTES))


async def test_five_megabyte_message_passes_through_broker():
    body = Random(1).randbytes(5_000_000)

    async def answer_poll(*_):
        return 200, body

    async with PacketLimitedMosquitto(is_insecure=True) as broker:
        address = BrokerAddress.parse_url(broker.get_url())
        edge_bus, owner_bus = RelayBus("edge", address, SECRET), RelayBus("owner", address, SECRET)
        edge_client = RelayClient(edge_bus)
        unused_dependencies = dict.fromkeys(["router", "registry", "export_service", "metrics"])
        edge = ClusterRelay(edge_bus, edge_client, answer_poll, **unused_dependencies)
        owner = ClusterRelay(owner_bus, RelayClient(owner_bus), answer_poll, **unused_dependencies)
        async with edge.run_in_background(), owner.run_in_background(), asyncio.timeout(10):
            await wait_until(lambda: edge_bus.is_connected and owner_bus.is_connected)
            assert await edge_client.forward_poll("owner", "ticket", "receive", b"0") == (200, body)


def test_interleaved_fragments_of_two_senders_are_reassembled():
    messages, reassembler = [build_message(1), build_message(2)], m.Reassembler()
    first_fragments, second_fragments = (
        build_fragments(m.MessageCipher(SECRET, f"node{message.call_id}"), message) for message in messages
    )
    results = [
        reassembler.add_fragment(fragment)
        for pair in zip(first_fragments, second_fragments, strict=True)
        for fragment in pair
    ]
    assert results == [None] * 4 + messages


def test_incomplete_message_is_discarded_and_next_is_delivered():
    cipher, reassembler = m.MessageCipher(SECRET, "sender"), m.Reassembler()
    first_fragments, second_fragments, third_fragments, complete_fragments = (
        build_fragments(cipher, build_message(seed)) for seed in range(4)
    )
    # The offsets of the first three are consecutive, but they belong to two messages.
    fragments = [
        first_fragments[0],
        *second_fragments[1:],
        third_fragments[0],
        third_fragments[2],
        *complete_fragments,
    ]
    assert [reassembler.add_fragment(fragment) for fragment in fragments] == [None] * 7 + [build_message(3)]


def test_buffer_of_dead_node_is_discarded():
    reassembler = m.Reassembler()
    first_fragment, *remaining_fragments = build_fragments(
        m.MessageCipher(SECRET, "sender"), build_message(1)
    )
    reassembler.add_fragment(first_fragment)
    reassembler.discard_buffers(live_nodes={"receiver"})
    assert [reassembler.add_fragment(fragment) for fragment in remaining_fragments] == [None, None]
