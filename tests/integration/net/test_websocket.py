"""The WebSocket transport: origin checks, malformed and oversized messages, and the order of frames."""

import msgpack
import pytest
from websockets.exceptions import InvalidStatus

from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Done, Hello, Ping, Pong, Request
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import open_raw_socket, open_workshop_driver


def encode_raw_request(**command):
    """Encode a request with the fields in `command`, without validating them."""
    return msgpack.packb({"type": "request", "id": 1, "command": command})


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", "http://["])
async def test_foreign_origin_is_refused(server_url, origin):
    with pytest.raises(InvalidStatus, match="403"):
        async with open_raw_socket(server_url, origin=origin):
            pass


async def test_own_and_public_origins_are_accepted(tmp_path):
    async with run_in_process_server(tmp_path, public_url="https://Museum.example/perceptron") as url:
        for origin in (url, "https://museum.example"):
            async with open_raw_socket(url, origin=origin) as socket:
                assert await socket.exchange_message(Ping()) == [Pong()]


@pytest.mark.parametrize(
    ("message", "expected_cause"),
    [
        (b"", "MessagePack"),
        (b"\xc1", "MessagePack"),
        (b"\xdd\xff\xff\xff\xff", "MessagePack"),
        (b"\x91" * 5000, "MessagePack"),
        (b"\x81\x90\x01", "MessagePack"),
        (b"\xa2\xff\xfe", "MessagePack"),
        ('{"type": "ping"}', "MessagePack"),
        (msgpack.packb(7), "Expected `object`"),
        (encode_raw_request(type="explode"), "command.type"),
        (encode_raw_request(type="add-team", extra=1), "unknown field"),
        (encode_raw_request(type="add-team", slip_rate=float("nan")), "slip_rate"),
        (encode_raw_request(type="remove-team", team="1"), "team"),
        (encode_raw_request(type="write", run=1, round=1, cell="a", text="1" * 33), "length <= 32"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_malformed_message_is_refused_with_cause_and_has_no_effect(driver, message, expected_cause):
    async with open_raw_socket(driver.url, Hello("host", "s", driver.code, driver.host_token)) as socket:
        refusal = (await socket.send_request(message)).refusal
        assert refusal.code == "malformed"
        assert expected_cause in refusal.about
        assert await socket.send_command(1, c.AddTeam()) == Done(1)
    assert len((await driver.connect_client("projector")).find_section(v.RosterView).teams) == 3


@pytest.mark.parametrize("fragment_count", [1, 50])
async def test_oversized_message_is_refused_and_connection_closed(server_url, fragment_count):
    async with open_raw_socket(server_url) as socket:
        await socket.connection.send([bytes(limits.MAX_MESSAGE_BYTES // fragment_count + 1)] * fragment_count)
        [refusal_frame] = decode_server_message(await socket.connection.recv())
        await socket.connection.wait_closed()
        assert (refusal_frame.refusal.code, socket.connection.close_code) == ("too-large", 1009)


async def test_fragmented_message_is_reassembled(driver):
    async with open_raw_socket(driver.url) as socket:
        await socket.connection.send(
            [bytes([byte]) for byte in encode_frame(Hello("projector", "s", driver.code))]
        )
        assert decode_server_message(await socket.connection.recv())[1].code == driver.code


async def test_hello_must_be_first_and_sent_once(driver):
    hello = Hello("projector", "s", driver.code)
    async with open_raw_socket(driver.url) as socket:
        assert (await socket.send_command(1, c.AddTeam())).refusal.code == "out-of-turn"
        await socket.exchange_message(hello)
        assert (await socket.send_request(hello)).refusal.code == "out-of-turn"


async def test_request_sent_while_workshop_loads_is_handled(tmp_path):
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        pass
    async with run_in_process_server(tmp_path) as url, open_raw_socket(url) as socket:
        await socket.connection.send(encode_frame(Hello("host", "s", driver.code, driver.host_token)))
        assert await socket.send_request(Request(1, c.AddTeam())) == Done(1)
