"""A WebSocket client that builds frames byte by byte, because no library will send an invalid frame."""

import asyncio
from contextlib import asynccontextmanager

from perceptron_protocol.codec import decode_server_message, encode_frame
from tests.support.raw_http import open_http_connection

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
UPGRADE_HEADERS = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def build_frame(opcode, payload=b"", *, is_final=True, is_masked=True, declared_length=None):
    """Return a frame whose header states `declared_length`, which defaults to the length of `payload`.

    The masking key is all zeros, so masking leaves `payload` unchanged.
    """
    length = len(payload) if declared_length is None else declared_length
    length_code, extended_length_size = (
        (length, 0) if length < 126 else (126, 2) if length < 2**16 else (127, 8)
    )
    header = bytes([is_final << 7 | opcode, is_masked << 7 | length_code]) + (
        length.to_bytes(extended_length_size) if extended_length_size else b""
    )
    return header + bytes(4 * is_masked) + payload


def build_message_frame(client_frame):
    """Return the binary WebSocket frame that carries the protocol frame `client_frame`."""
    return build_frame(BINARY, encode_frame(client_frame))


class RawWebSocket:
    """An upgraded connection that reads one WebSocket frame at a time."""

    def __init__(self, http_connection):
        self.reader, self.writer = http_connection
        self.write, self.wait_until_closed = http_connection.write, http_connection.wait_until_closed

    async def read_frame(self):
        """Return the opcode and payload of the next frame."""
        async with asyncio.timeout(10):
            first_byte, length = await self.reader.readexactly(2)
            if length >= 126:
                length = int.from_bytes(await self.reader.readexactly(2 if length == 126 else 8))
            return first_byte & 15, await self.reader.readexactly(length)

    async def read_message(self):
        """Read one binary frame, and return the protocol frames in it."""
        opcode, payload = await self.read_frame()
        assert opcode == BINARY
        return decode_server_message(payload)

    async def read_close_code(self):
        """Skip to the next close frame, and return its status code."""
        while (opcode_and_payload := await self.read_frame())[0] != CLOSE:
            pass
        return int.from_bytes(opcode_and_payload[1][:2])


@asynccontextmanager
async def open_raw_websocket(url, hello=None):
    """Yield a `RawWebSocket`. If `hello` is given, send it and discard the response."""
    async with open_http_connection(url) as http_connection:
        assert (await http_connection.send_request("/ws", extra_headers=UPGRADE_HEADERS)).status == 101
        websocket = RawWebSocket(http_connection)
        if hello is not None:
            websocket.write(build_message_frame(hello))
            await websocket.read_message()
        yield websocket
