"""The entry point for clients: creates their connections, and authenticates their hellos."""

import logging

from human_perceptron.game.context import Actor
from human_perceptron.runtime.admin import AdminHandler
from human_perceptron.runtime.auth import Authenticator, AuthFailure
from human_perceptron.runtime.connection import Connection, Transport
from human_perceptron.runtime.credentials import hash_token
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.join_codes import normalize_code
from human_perceptron.runtime.keepalive import KeepaliveMonitor
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.pending_connections import PendingConnections
from human_perceptron.runtime.router import ConnectionRouter
from perceptron_protocol import limits
from perceptron_protocol.frames import MIN_PLAYER_TOKEN_LENGTH, PROTOCOL_VERSION, Hello

log = logging.getLogger(__name__)


class ConnectionAcceptor:
    """Takes each connection from its creation to the admin handler or the router, or rejects it."""

    def __init__(
        self,
        authenticator: Authenticator,
        attempt_limiter: FailedAttemptLimiter,
        pending_connections: PendingConnections,
        keepalive: KeepaliveMonitor,
        admin_handler: AdminHandler,
        router: ConnectionRouter,
        metrics: ServerMetrics,
    ) -> None:
        self._authenticator = authenticator
        self._attempt_limiter = attempt_limiter
        self._pending_connections = pending_connections
        self._keepalive = keepalive
        self._admin_handler = admin_handler
        self._router = router
        self._metrics = metrics

    def accept_connection(self, transport: Transport) -> Connection:
        """Return a new connection over `transport`, and start the timeout for its hello."""
        connection = Connection(transport, self._handle_hello, self._metrics)
        self._pending_connections.add_connection(connection)
        return connection

    def _handle_hello(self, connection: Connection, hello: Hello) -> None:
        self._pending_connections.remove_connection(connection)
        self._keepalive.add_connection(connection)
        self._metrics.hellos_by_transport[connection.transport.transport_name] += 1
        code, address = normalize_code(hello.code), connection.transport.client_address
        if hello.version != PROTOCOL_VERSION:
            connection.reject_client("other-protocol", str(PROTOCOL_VERSION))
        elif failure := self._authenticate_hello(address, hello, code):
            connection.reject_client(failure)
        elif hello.role == "desk":
            connection.set_identity(hello.sender)
            self._admin_handler.attach_connection(connection)
        elif hello.role == "player" and len(hello.token) < MIN_PLAYER_TOKEN_LENGTH:
            connection.reject_client(
                "malformed", f"a player's token needs {MIN_PLAYER_TOKEN_LENGTH} characters"
            )
        elif hello.role != "host" and self._metrics.connection_count > limits.MAX_CONNECTIONS:
            connection.reject_client("server-full")
        elif hello.role != "host" and not self._attempt_limiter.begin_attempt(address, code):
            log.warning("a client address has exceeded the rate limit on wrong join codes")
            connection.reject_client("too-many-guesses")
        else:
            actor = Actor("guest", hash_token(hello.token)) if hello.role == "player" else Actor(hello.role)
            # The sender is prefixed with the actor, so that no client can use up another's request ids.
            connection.set_identity(f"{actor.id[:12] or hello.role}/{hello.sender}", actor)
            self._router.route_connection(connection, code)

    def _authenticate_hello(self, address: str, hello: Hello, code: WorkshopCode) -> AuthFailure | None:
        """Check the token of an admin or a host. Players and projectors need only the join code."""
        if hello.role not in ("desk", "host"):
            return None
        workshop_code = code if hello.role == "host" else None
        return self._authenticator.check_credential(
            address, hello.token, workshop_code=workshop_code, sender=hello.sender
        )
