"""Detection of clients that stop responding without closing their connection, as a locked phone does."""

import asyncio
from itertools import cycle

from human_perceptron.runtime.connection import Connection, ConnectionState

# One group of connections is checked at a time, so that pings are spread over the interval.
_GROUP_COUNT = 50
_IDLE_CHECKS_BEFORE_PING = 3
_IDLE_CHECKS_BEFORE_CLOSE = 5


class KeepaliveMonitor:
    """Checks each connection once in every `interval_seconds`.

    With an interval of 5 s, a client is pinged after 10 to 15 s of silence, and closed 10 s later.
    """

    def __init__(self, interval_seconds: float) -> None:
        self._interval_seconds = interval_seconds
        self._groups: list[list[Connection]] = [[] for _ in range(_GROUP_COUNT)]
        self._group_cycle = cycle(self._groups)

    def add_connection(self, connection: Connection) -> None:
        """Check `connection` until it closes."""
        next(self._group_cycle).append(connection)

    async def run_idle_checks(self) -> None:
        """Ping and close idle connections, until cancelled."""
        closed_state = ConnectionState.CLOSED
        for group in cycle(self._groups):
            await asyncio.sleep(self._interval_seconds / _GROUP_COUNT)
            group[:] = [connection for connection in group if connection.state is not closed_state]
            for connection in group:
                idle_check_count = connection.record_idle_check()
                if idle_check_count >= _IDLE_CHECKS_BEFORE_CLOSE:
                    connection.close()
                elif idle_check_count == _IDLE_CHECKS_BEFORE_PING:
                    connection.send_keepalive_ping()
