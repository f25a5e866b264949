"""Any received bytes decode to a valid frame or to a short refusal."""

from typing import get_args

import msgpack
import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from perceptron_protocol import commands as c
from perceptron_protocol.codec import bundle_frames, decode_client_frame, decode_server_message, encode_frame
from perceptron_protocol.frames import ClientFrame, Hello, Ping, Refused, Request
from perceptron_protocol.types import CardInput, Settings

VALID_FRAMES = [
    Hello("player", "sender", "BCDFGH", "t" * 32),
    Ping(1),
    Request(1, c.CreateWorkshop("title", 2, 13)),
    Request(2, c.Write(1, 1, "a", "-1.025")),
    Request(3, c.AddCards((CardInput("a", 1, "1", "2"),))),
    Request(4, c.Configure(Settings(60, 1, None, confirm_moves=True))),
    Request(5, c.ShowLight(((0, 0, 0, 1), (1, 1, 1, 0)))),
]
TAGS = [struct_type.__struct_config__.tag for struct_type in (*get_args(ClientFrame), *get_args(c.Command))]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text()
    | st.binary()
    | st.sampled_from([*TAGS, "🦉" * 2000, msgpack.Timestamp(1), msgpack.ExtType(1, b"")]),
    lambda children: (
        st.lists(children) | st.dictionaries(st.text() | st.binary() | st.integers(0, 1), children)
    ),
    max_leaves=5,
)


@st.composite
def mutate_bytes(draw):
    """Generate a valid frame's encoding with up to three short byte ranges replaced."""
    data = bytearray(encode_frame(draw(st.sampled_from(VALID_FRAMES))))
    for _ in range(draw(st.integers(1, 3))):
        offset = draw(st.integers(0, len(data)))
        data[offset : offset + draw(st.integers(0, 2))] = draw(st.binary(max_size=3))
    return bytes(data)


@st.composite
def mutate_value(draw):
    """Generate a valid frame's encoding with one value replaced or added, at any depth."""
    root = container = msgpack.unpackb(encode_frame(draw(st.sampled_from(VALID_FRAMES))))
    while True:
        key = draw(
            st.sampled_from([*container, "extra"] if isinstance(container, dict) else range(len(container)))
        )
        if (
            key == "extra"
            or not isinstance(container[key], dict | list)
            or not container[key]
            or draw(st.booleans())
        ):
            container[key] = draw(VALUES)
            return msgpack.packb(root)
        container = container[key]


@settings(max_examples=1000)
@given(st.binary() | VALUES.map(msgpack.packb) | mutate_bytes() | mutate_value())
@example(b"\x81\xa4type" + b"\x91" * 1000 + b"\x00")
@example(b"\xc7\x00\xff")
@example(b"\xc7\x00\x80")
def test_any_bytes_decode_to_frame_or_encodable_refusal(message):
    frame = decode_client_frame(message)
    if isinstance(frame, Refused):
        assert (frame.refusal.code, len(encode_frame(frame)) < 1000) == ("malformed", True)
        assert decode_server_message(bundle_frames([encode_frame(frame)])) == [frame]
    else:
        assert decode_client_frame(encode_frame(frame)) == frame
        assert msgspec.json.decode(msgspec.json.encode(frame), type=ClientFrame) == frame
