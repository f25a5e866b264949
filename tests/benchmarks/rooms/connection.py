"""A minimal WebSocket client, fast enough that the load generator's core is not the bottleneck."""

import asyncio
import re

from websockets.frames import apply_mask

_MASK = b"\x37\xfa\x21\x3d"
_UPGRADE_REQUEST = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_PING, _PONG, TEXT, BINARY = 0x89, 0x8A, 0x81, 0x82
# Every server forwards text verbatim, so a regex finds a keystroke without decoding its message.
FIRST_KEYSTROKE = 70_000_000
_find_keystroke = re.compile(rb"7\d{7}").search


class BenchmarkConnection(asyncio.Protocol):
    """Base class of the benchmark's clients. Each subclass implements one server's protocol.

    Once `load` is set, keystrokes and seals are reported to it and bypass `handle_message`.
    """

    seal_marker = b"sealed-"

    def __init__(self):
        self.load = self.team = None
        self._buffer, self._is_upgraded = b"", False

    async def open(self, port, path):
        self._path, first_reply = path, self.expect_reply()
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        await first_reply

    def expect_reply(self):
        """Return a new future, which the subclass resolves when the next reply arrives."""
        self.reply_future = asyncio.get_running_loop().create_future()
        return self.reply_future

    def connection_made(self, transport):
        self.transport = transport
        transport.write(_UPGRADE_REQUEST.format(self._path).encode())

    def connection_lost(self, error):
        if not self.reply_future.done():
            self.reply_future.set_exception(error or ConnectionError("the server closed the connection"))

    def send_frame(self, message, first_byte=BINARY):
        size = len(message)
        header = (
            bytes([first_byte, 0x80 + size]) if size < 126 else bytes([first_byte, 0xFE]) + size.to_bytes(2)
        )
        self.transport.write(header + _MASK + apply_mask(message, _MASK))

    def data_received(self, data):
        if self._buffer:
            data = self._buffer + data
        if not self._is_upgraded:
            head, separator, remaining_data = data.partition(b"\r\n\r\n")
            if not separator:
                self._buffer = data
                return
            assert head.startswith(b"HTTP/1.1 101"), head
            self._is_upgraded, data = True, remaining_data
            self.handle_open()
        start, end = 0, len(data)
        while end - start >= 2:
            size, payload_start = data[start + 1], start + 2
            if size >= 126:
                payload_start += 2 if size == 126 else 8
                size = int.from_bytes(data[start + 2 : payload_start])
            if end < payload_start + size:
                break
            first_byte, message = data[start], data[payload_start : payload_start + size]
            start = payload_start + size
            if first_byte == _PING:
                self.send_frame(message, _PONG)
            elif (load := self.load) is None:
                self.handle_message(message)
            else:
                if keystroke := _find_keystroke(message):
                    load.record_keystroke(self, keystroke[0])
                if self.seal_marker in message:
                    load.record_seal(self)
                elif not keystroke:
                    self.handle_message(message)
        self._buffer = data[start:]

    def handle_open(self):
        """Act on the completed WebSocket handshake. The default does nothing."""

    def handle_message(self, message):
        raise NotImplementedError

    def send_keystroke(self, text):
        raise NotImplementedError

    def send_seal(self, is_sealed):
        raise NotImplementedError
