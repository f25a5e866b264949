"""Encode frames as MessagePack, and decode them."""

from collections.abc import Collection

import msgpack
import msgspec

from perceptron_protocol.frames import ClientFrame, Refused, ServerFrame
from perceptron_protocol.refusals import Refusal

_packer = msgpack.Packer()


# msgspec caches the type information of a struct, but recomputes that of a bare union at every call, so the
# frame unions are wrapped in structs.
class _ClientEnvelope(msgspec.Struct, array_like=True):
    """A wrapper for decoding one client frame."""

    frame: ClientFrame


class _ServerEnvelope(msgspec.Struct, array_like=True):
    """A wrapper for decoding the frames of one server message."""

    frames: list[ServerFrame]


def encode_frame(frame: ClientFrame | ServerFrame) -> bytes:
    """Return `frame` as MessagePack."""
    return _packer.pack(msgspec.to_builtins(frame))


def bundle_frames(frames: Collection[bytes]) -> bytes:
    """Return one server message: a MessagePack array of `frames`, which are already encoded."""
    return _packer.pack_array_header(len(frames)) + b"".join(frames)


def decode_client_frame(message: bytes) -> ClientFrame | Refused:
    """Decode the untrusted `message`. If it is malformed, return the `Refused` frame to send back."""
    try:
        unpacked = msgpack.unpackb(message, max_array_len=4096, max_map_len=32, max_bin_len=0, max_ext_len=0)
    except ValueError:
        return Refused(None, Refusal("malformed", "not MessagePack"))
    try:
        return msgspec.convert((unpacked,), _ClientEnvelope).frame
    except msgspec.ValidationError as error:
        request_id = unpacked.get("id") if isinstance(unpacked, dict) else None
        detail = str(error).replace("$[0]", "$")[:200]
        return Refused(request_id if type(request_id) is int else None, Refusal("malformed", detail))


def decode_server_message(message: bytes) -> list[ServerFrame]:
    """Return the frames in a `message` from the server."""
    return msgspec.convert((msgpack.unpackb(message),), _ServerEnvelope).frames
