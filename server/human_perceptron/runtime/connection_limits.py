"""One workshop's limits on connections: for each actor, and for spectators in total."""

import time

from human_perceptron.features.room.state import Roster
from human_perceptron.game.context import Actor
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.token_bucket import TokenBucket
from perceptron_protocol import limits


def _is_spectator(connection: Connection, roster: Roster) -> bool:
    return connection.actor.resolve_role(roster)[0] in ("projector", "visitor")


class ConnectionLimiter:
    """Admits connections to a workshop. Bots are exempt, and are not tracked.

    Spectators have a separate limit, so that they can never lock out a seat or the host.
    """

    def __init__(self) -> None:
        self._connections_by_actor: dict[Actor, list[Connection]] = {}
        # A seat's bucket outlives its connections, or reconnecting would refill it.
        self._buckets_by_actor: dict[Actor, TokenBucket] = {}
        # Connections admitted without a seat. Some may have taken one since `_pruned_roster`.
        self._spectators: set[Connection] = set()
        self._pruned_roster: Roster | None = None
        self._last_disconnect_time = time.monotonic()

    def admit_connection(self, connection: Connection, roster: Roster) -> bool:
        """Return True, or reject `connection` and return False if there are too many spectators.

        An actor at its own limit loses its oldest connection instead. All projectors are one actor, so they
        are exempt from that limit, and share no rate limit.
        """
        actor = connection.actor
        if actor.kind == "bot":
            return True
        if actor.kind != "projector":
            self._close_replaced_connections(connection)
        if _is_spectator(connection, roster):
            if not self._has_spectator_capacity(roster):
                connection.reject_client("too-many-onlookers")
                return False
            self._spectators.add(connection)
        if actor.kind != "projector":
            connection.share_rate_limit(self._buckets_by_actor.setdefault(actor, connection.rate_limit))
        self._connections_by_actor.setdefault(actor, []).append(connection)
        return True

    def _close_replaced_connections(self, new_connection: Connection) -> None:
        """Close the connections of the same actor that `new_connection` replaces."""
        actor = new_connection.actor
        for connection in list(self._connections_by_actor.get(actor, ())):
            # The same page has reconnected before its previous connection timed out.
            if connection.sender == new_connection.sender:
                connection.close()
        if len(self._connections_by_actor.get(actor, ())) >= limits.MAX_CONNECTIONS_PER_SEAT:
            self._connections_by_actor[actor][0].reject_client(
                "too-many-tabs", str(limits.MAX_CONNECTIONS_PER_SEAT)
            )

    def _has_spectator_capacity(self, roster: Roster) -> bool:
        if len(self._spectators) >= limits.MAX_SPECTATORS and roster is not self._pruned_roster:
            self._spectators = {
                connection for connection in self._spectators if _is_spectator(connection, roster)
            }
            self._pruned_roster = roster
        return len(self._spectators) < limits.MAX_SPECTATORS

    def remove_connection(self, connection: Connection, *, has_seat: bool) -> None:
        """Stop counting `connection`. If `has_seat`, keep its actor's rate limit for a reconnection."""
        actor = connection.actor
        if actor.kind == "bot":
            return
        self._connections_by_actor[actor].remove(connection)
        if not self._connections_by_actor[actor]:
            del self._connections_by_actor[actor]
            if not has_seat:
                self._buckets_by_actor.pop(actor, None)
        self._spectators.discard(connection)
        self._last_disconnect_time = time.monotonic()

    def is_connected(self, actor: Actor) -> bool:
        return actor in self._connections_by_actor

    def get_idle_seconds(self) -> float:
        """Return the time since the last connection closed, or 0 if any is open."""
        return 0 if self._connections_by_actor else time.monotonic() - self._last_disconnect_time
