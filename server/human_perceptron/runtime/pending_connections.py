"""Limits on the age and number of connections that have sent neither a hello nor HTTP request headers.

Anybody can open such a connection, without a code or a token.
"""

import asyncio
from collections import OrderedDict
from time import monotonic
from typing import Protocol

from perceptron_protocol import limits


class Evictable(Protocol):
    """A `Connection`, or the asyncio protocol of a socket that has none."""

    def handle_eviction(self) -> None:
        """Close, because of the timeout or the limit on the number of pending connections."""


class PendingConnections:
    """Evicts a connection after `timeout_seconds`.

    When there are too many it evicts the oldest, because a real client is pending for only a moment.
    """

    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._start_time_by_connection: OrderedDict[Evictable, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._start_time_by_connection)

    def add_connection(self, connection: Evictable) -> None:
        """Start the timeout of `connection`, unless it is already running."""
        self._start_time_by_connection.setdefault(connection, monotonic())
        if len(self._start_time_by_connection) > limits.MAX_PENDING_CONNECTIONS:
            self._evict_oldest_connection()

    def remove_connection(self, connection: Evictable) -> None:
        self._start_time_by_connection.pop(connection, None)

    def _evict_oldest_connection(self) -> None:
        self._start_time_by_connection.popitem(last=False)[0].handle_eviction()

    async def run_timeout_checks(self) -> None:
        """Evict connections that have timed out, until cancelled."""
        while True:
            await asyncio.sleep(self._timeout_seconds / 10)
            cutoff_time = monotonic() - self._timeout_seconds
            while (
                self._start_time_by_connection
                and next(iter(self._start_time_by_connection.values())) < cutoff_time
            ):
                self._evict_oldest_connection()
