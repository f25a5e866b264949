"""The decoder refuses a command whose fields are outside their declared bounds."""

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol.codec import decode_client_frame, encode_frame
from perceptron_protocol.frames import Request
from tests.unit.features.labour_setup import LIGHT_TRACE_POINTS


@pytest.mark.parametrize(
    "command",
    [
        c.ShowLight(LIGHT_TRACE_POINTS * 121),
        c.ShowLight(((1001, 0, 0, 0),) * 2),
        c.TryRhythm((0,) * 7),
        c.TryLine(()),
        c.OpenMarket(0),
    ],
)
def test_out_of_bounds_command_is_refused_by_decoder(command):
    assert decode_client_frame(encode_frame(Request(1, command))).refusal.code == "malformed"
