"""WebSocket framing (RFC 6455), tested with raw frames that a client library would not send."""

import pytest

from human_perceptron.runtime.timeouts import Timeouts
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.frames import Done, Hello, Ping, Pong, Request
from tests.support.raw_websocket import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    build_frame,
    build_message_frame,
    open_raw_websocket,
)
from tests.support.servers import run_in_process_server
from tests.support.waiting import wait_for_metric
from tests.support.workshop_driver import open_workshop_driver

ADD_TEAM_REQUEST = encode_frame(Request(1, c.AddTeam()))
# Each case has the bytes to send and the expected close code.
INVALID_FRAME_CASES = {
    "unmasked": (build_frame(BINARY, ADD_TEAM_REQUEST, is_masked=False), 1002),
    "reserved bit": (build_frame(BINARY | 0x40, ADD_TEAM_REQUEST), 1002),
    "unknown opcode": (build_frame(3, ADD_TEAM_REQUEST), 1002),
    "continuation without a first fragment": (build_frame(CONTINUATION, ADD_TEAM_REQUEST), 1002),
    "message inside a message": (
        build_frame(BINARY, is_final=False) + build_frame(BINARY, ADD_TEAM_REQUEST),
        1002,
    ),
    "ping in fragments": (build_frame(PING, is_final=False), 1002),
    "long ping": (build_frame(PING, bytes(126)), 1002),
    "close of one byte": (build_frame(CLOSE, b"\x03"), 1002),
    "close with a reserved code": (build_frame(CLOSE, (1005).to_bytes(2)), 1002),
    "close with a reason that is not UTF-8": (build_frame(CLOSE, (1000).to_bytes(2) + b"\xff"), 1007),
    "invalid UTF-8 in a text frame": (build_frame(TEXT, ADD_TEAM_REQUEST), 1007),
    "invalid UTF-8 in a continuation": (
        build_frame(TEXT, b"a", is_final=False) + build_frame(CONTINUATION, b"\xc3"),
        1007,
    ),
    "declared length of one exabyte": (build_frame(BINARY, declared_length=2**60), 1009),
    "a request after the close": (build_frame(CLOSE, (1001).to_bytes(2)), 1001),
}


def build_host_hello(driver):
    return Hello("host", "s", driver.code, driver.host_token)


async def test_invalid_frame_closes_connection_and_later_frames_are_ignored(driver):
    for case, (data, expected_close_code) in INVALID_FRAME_CASES.items():
        async with open_raw_websocket(driver.url, build_host_hello(driver)) as socket:
            socket.write(data + build_frame(BINARY, ADD_TEAM_REQUEST))
            assert await socket.read_close_code() == expected_close_code, case
            await socket.wait_until_closed()
            await wait_for_metric(driver.url, "links", 2)
    await driver.host.send_command(c.Lock(True))
    assert len(driver.host.get_section(v.RosterView).teams) == 2


async def test_ping_between_fragments_is_answered_before_message_completes(driver):
    async with open_raw_websocket(driver.url, build_host_hello(driver)) as socket:
        socket.write(
            build_frame(BINARY, is_final=False)
            + build_frame(CONTINUATION, ADD_TEAM_REQUEST[:5], is_final=False)
            + build_frame(PING, b"there?")
        )
        assert await socket.read_frame() == (PONG, b"there?")
        socket.write(
            build_frame(PONG, b"unasked")
            + build_frame(CONTINUATION, ADD_TEAM_REQUEST[5:], is_final=False)
            + build_frame(CONTINUATION)
        )
        assert (await socket.read_message())[-1] == Done(1)
        # A fragment may end inside a UTF-8 sequence.
        socket.write(build_frame(TEXT, b"\xc3", is_final=False) + build_frame(CONTINUATION, b"\xa9"))
        assert (await socket.read_message())[-1].refusal.code == "malformed"


async def test_frame_sent_one_byte_at_a_time_is_reassembled(driver):
    async with open_raw_websocket(driver.url) as socket:
        for byte in build_message_frame(Ping()):
            socket.write(bytes([byte]))
            await driver.host.send_command(c.Lock(False))
        assert await socket.read_message() == [Pong()]


@pytest.mark.parametrize("failure_mode", ["silence", "half-close", "reset"])
async def test_connection_is_released_when_socket_stops_mid_frame(tmp_path, failure_mode):
    async with (
        run_in_process_server(tmp_path, Timeouts(keepalive_interval_seconds=0.1)) as url,
        open_workshop_driver(url) as driver,
    ):

        def get_online_flags():
            return [member.online for member in driver.host.get_section(v.RosterView).teams[0].members]

        async with open_raw_websocket(url, Hello("player", "s", driver.code, "t" * 32)) as socket:
            socket.write(
                build_message_frame(Request(1, c.Join()))
                + build_message_frame(Request(2, c.Say("unfinished")))[:-1]
            )
            await driver.host.wait_until(lambda: get_online_flags() == [True])
            if failure_mode == "half-close":
                socket.writer.write_eof()
            elif failure_mode == "reset":
                socket.writer.transport.abort()
            await driver.host.wait_until(lambda: get_online_flags() == [False])
            if failure_mode == "silence":
                assert await socket.read_close_code() == 1000
            await wait_for_metric(url, "links", 2)
        assert driver.host.get_section(v.ChatView).messages == ()
