"""The runtime's configurable timeouts."""

from typing import NamedTuple

from perceptron_protocol import limits


class Timeouts(NamedTuple):
    """Timeouts and intervals, in seconds. The defaults are the production values, which tests shorten."""

    # How long a disconnected seat still counts as present.
    presence_seconds: float = 30
    # The interval between two idle checks of one connection.
    keepalive_interval_seconds: float = 5
    # How long a new connection has to send its hello, or its HTTP request headers.
    hello_seconds: float = limits.HELLO_TIMEOUT_SECONDS
    # How long a workshop with no connections stays in memory.
    idle_unload_seconds: float = 300
