"""Split a client's message that is an array of frames, for either transport."""

from typing import Annotated

import msgspec

from human_perceptron.runtime.connection import Connection

MAX_BATCH_FRAMES = 256
# The first byte of a non-empty MessagePack array: fixarray or array 16.
_ARRAY_PREFIXES = frozenset(bytes([byte]) for byte in (*range(0x91, 0xA0), 0xDC))
_batch_decoder = msgspec.msgpack.Decoder(
    Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1, max_length=MAX_BATCH_FRAMES)]
)


def deliver_message(connection: Connection, message: bytes) -> None:
    """Pass each frame of `message` to `connection`. An invalid array is passed whole, and is then refused."""
    if message[:1] not in _ARRAY_PREFIXES:
        connection.receive_frame(message)
        return
    try:
        frames = [bytes(frame) for frame in _batch_decoder.decode(message)]
    except (msgspec.DecodeError, RecursionError):
        frames = [message]
    for frame in frames:
        connection.receive_frame(frame)
