"""The WebSocket transport, built on the sans-I/O protocol of `websockets`."""

import asyncio
import logging
from typing import Any

from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from human_perceptron.net.transports.batches import deliver_message
from human_perceptron.runtime.acceptor import ConnectionAcceptor
from human_perceptron.runtime.connection import Connection, FrameBatch
from perceptron_protocol import limits
from perceptron_protocol.codec import bundle_frames, encode_frame
from perceptron_protocol.frames import Refused
from perceptron_protocol.refusals import Refusal

_CLOSE_TIMEOUT_SECONDS = 3
# Past this, the transport is not writable, and the connection keeps only the latest frame of each section.
_MAX_BUFFERED_BYTES = 32 * 1024
# The parser processes all of its input at once. Feeding it in chunks lets the rate limit abort a flood.
_PARSE_CHUNK_BYTES = 4096
_DATA_OPCODES = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)
_TOO_LARGE_REFUSAL = encode_frame(Refused(None, Refusal("too-large", str(limits.MAX_MESSAGE_BYTES))))

# At its debug level the library logs frames, and frames contain tokens.
_library_log = logging.getLogger(f"{__name__}.frames")
_library_log.setLevel(logging.WARNING)


def _build_frame_header(payload_size: int, mask: bytes = b"") -> bytes:
    """Return the bytes of a binary frame that precede its mask, if it has one, and its payload."""
    return Frame(Opcode.BINARY, bytes(payload_size)).serialize(mask=bool(mask))[: -payload_size - len(mask)]


# Headers are precomputed for payloads shorter than this, both unmasked (sent) and masked (received).
_SHORT_PAYLOAD_BYTES = 512
_HEADERS_BY_PAYLOAD_SIZE = {size: _build_frame_header(size) for size in range(1, _SHORT_PAYLOAD_BYTES)}
_MASKED_HEADERS_BY_FRAME_SIZE = {
    len(header := _build_frame_header(size, b"mask")) + 4 + size: header
    for size in range(1, _SHORT_PAYLOAD_BYTES)
}


def _build_frame(payload: bytes) -> bytes:
    header = _HEADERS_BY_PAYLOAD_SIZE.get(len(payload))
    return header + payload if header else Frame(Opcode.BINARY, payload).serialize(mask=False)


class WebSocketTransport(asyncio.Protocol):
    """The asyncio protocol of an upgraded socket, and the `Transport` of its connection.

    The library's parser takes more memory than all the rest of a player's state. It is not created while
    every read is exactly one short binary frame.
    """

    transport_name = "websocket"
    __slots__ = (
        *("_connection", "_fragments", "_is_text", "_open_protocols", "_parser", "_socket"),
        *("client_address", "is_writable"),
    )

    def __init__(
        self,
        socket: asyncio.Transport,
        client_address: str,
        acceptor: ConnectionAcceptor,
        open_protocols: set[Any],
    ) -> None:
        self._socket, self.client_address, self._open_protocols = socket, client_address, open_protocols
        self._parser: ServerProtocol | None = None
        self._fragments: bytearray | None = None
        self._is_text = False
        self.is_writable = True
        open_protocols.add(self)
        socket.set_write_buffer_limits(_MAX_BUFFERED_BYTES)
        self._connection: Connection | None = acceptor.accept_connection(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_protocols.discard(self)
        self._end_connection()

    def pause_writing(self) -> None:
        self.is_writable = False

    def resume_writing(self) -> None:
        self.is_writable = True
        self._socket.resume_reading()
        if self._connection is not None:
            self._connection.flush_outbox()

    def data_received(self, data: bytes) -> None:
        header = _MASKED_HEADERS_BY_FRAME_SIZE.get(len(data))
        if self._parser is None and header and data.startswith(header) and self._connection is not None:
            offset = len(header) + 4  # The payload follows the four bytes of the mask.
            deliver_message(self._connection, apply_mask(data[offset:], data[offset - 4 : offset]))
            return
        for offset in range(0, len(data), _PARSE_CHUNK_BYTES):
            if not self._socket.is_closing():
                self._parse_chunk(data[offset : offset + _PARSE_CHUNK_BYTES])

    def _ensure_parser(self) -> ServerProtocol:
        if self._parser is None:
            self._parser = ServerProtocol(
                state=State.OPEN, max_size=limits.MAX_MESSAGE_BYTES, logger=_library_log
            )
        return self._parser

    def _parse_chunk(self, data: bytes) -> None:
        parser = self._ensure_parser()
        parser.receive_data(data)
        for frame in parser.events_received():
            assert isinstance(frame, Frame)
            # The connection charges for complete messages. Control frames and fragments are charged here.
            if not (frame.fin and frame.opcode in _DATA_OPCODES) and self._connection is not None:
                self._connection.consume_rate_limit()
            if self._socket.is_closing():
                return
            if frame.opcode in _DATA_OPCODES:
                self._handle_data_frame(frame)
        if parser.writes:
            if parser.close_sent is not None and parser.close_sent.code == CloseCode.MESSAGE_TOO_BIG:
                self.send_batch(FrameBatch({0: _TOO_LARGE_REFUSAL}))
            self._write_parser_output(parser)

    def _handle_data_frame(self, frame: Frame) -> None:
        """Join `frame` to any earlier fragments, and deliver the message if it is complete."""
        message = frame.data
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
        if self._fragments is not None or not frame.fin:
            message = self._fragments or bytearray()
            message += frame.data
            self._fragments = None if frame.fin else message
        if not frame.fin or self._connection is None:
            return
        try:
            # RFC 6455 requires this check, and the parser leaves it to its caller.
            if self._is_text:
                str(message, "utf-8")
        except UnicodeDecodeError:
            self._end_connection()
            self._ensure_parser().fail(CloseCode.INVALID_DATA, "text message is not valid UTF-8")
        else:
            deliver_message(self._connection, bytes(message))

    def _write_parser_output(self, parser: ServerProtocol) -> None:
        """Write the control frames that `parser` has queued. Empty output means the end of the stream."""
        for data in parser.data_to_send():
            if not data:
                # Half-close and keep reading: closing with unread data would discard the final frames.
                self._end_connection()
                if not self._socket.is_closing():
                    self._socket.write_eof()
                self._schedule_abort()
            elif not self._socket.is_closing():
                self._socket.write(data)
        if not self.is_writable:
            self._socket.pause_reading()  # Otherwise pongs would accumulate for a client that reads nothing.

    def _end_connection(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.handle_disconnect()

    def _schedule_abort(self) -> None:
        asyncio.get_running_loop().call_later(_CLOSE_TIMEOUT_SECONDS, self._socket.abort)

    def send_batch(self, frames: FrameBatch) -> None:
        if frames.websocket_frame is None:
            frames.websocket_frame = _build_frame(bundle_frames(frames.values()))
        if not self._socket.is_closing():
            self._socket.write(frames.websocket_frame)

    def close(self, final_frame: bytes = b"", code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        parser = self._ensure_parser()
        if parser.state is State.OPEN:
            if final_frame:
                self.send_batch(FrameBatch({0: final_frame}))
            parser.send_close(code)
            self._write_parser_output(parser)
            self._schedule_abort()

    def abort(self) -> None:
        self.close(code=CloseCode.POLICY_VIOLATION)
        self._socket.abort()

    def shutdown(self) -> None:
        """Close with the "service restart" code. The server calls this on `open_protocols` when it stops."""
        self._end_connection()
        self.close(code=CloseCode.SERVICE_RESTART)
        self._socket.abort()
