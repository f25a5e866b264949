"""The long-polling transport, for networks that block WebSockets.

A message is kept until the next poll acknowledges it, so nothing is lost if a proxy aborts a poll.
"""

import asyncio
import re
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from human_perceptron.net.http.forwarded import get_request_address
from human_perceptron.net.http.request_parsing import get_bearer_token, read_limited_body
from human_perceptron.net.transports.batches import deliver_message
from human_perceptron.runtime.acceptor import ConnectionAcceptor
from human_perceptron.runtime.connection import ConnectionState
from human_perceptron.runtime.ids import NodeId
from perceptron_protocol import limits
from perceptron_protocol.codec import bundle_frames

# Most proxies wait longer than this for a response.
_MAX_POLL_SECONDS = 20
# A closed transport is kept for this long, so that the client can fetch its final frame.
_LINGER_SECONDS = 5
_NO_STORE_HEADERS = {"Cache-Control": "no-store"}
# The count of messages received and, optionally, a timeout in milliseconds.
_RECEIVE_BODY_PATTERN = re.compile(rb"(\d{1,9})(?: (\d{1,9}))?")
_STANDALONE_NODE_ID = NodeId("0")

# An HTTP status and a body.
PollResult = tuple[int, bytes]
GONE_RESULT: PollResult = 410, b""


class PollForwarder(Protocol):
    """Reaches the polling transports of other nodes of a cluster."""

    @property
    def node_id(self) -> NodeId:
        """The id of this node."""

    async def forward_poll(self, node_id: NodeId, ticket: str, operation: str, body: bytes) -> PollResult:
        """Return the result of `PollingEndpoint.handle_operation` on node `node_id`."""


class PollingTransport:
    """The `Transport` of one polling client. Some time after it closes, it calls `on_expired(ticket)`."""

    transport_name = "polling"

    def __init__(
        self,
        ticket: str,
        client_address: str,
        acceptor: ConnectionAcceptor,
        on_expired: Callable[[str], None],
    ) -> None:
        self.client_address = client_address
        self._ticket = ticket
        self._on_expired = on_expired
        self._unacknowledged_messages: deque[bytes] = deque()
        self._acknowledged_count = 0
        self._waiter: asyncio.Future[None] | None = None
        self.connection = acceptor.accept_connection(self)

    @property
    def is_writable(self) -> bool:
        return not self._unacknowledged_messages

    def _wake_waiter(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    def send_batch(self, frames: Mapping[str | int, bytes]) -> None:
        self._unacknowledged_messages.append(bundle_frames(frames.values()))
        self._wake_waiter()

    def close(self, final_frame: bytes = b"") -> None:
        if final_frame:
            self.send_batch({0: final_frame})
        self._wake_waiter()
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._on_expired, self._ticket)

    def abort(self) -> None:
        self.close()

    async def wait_for_message(self, received_count: int, timeout_seconds: float) -> PollResult:
        """Acknowledge `received_count` messages. Return the next, or 204 after `timeout_seconds`."""
        if received_count == self._acknowledged_count + 1 and self._unacknowledged_messages:
            self._unacknowledged_messages.popleft()
            self._acknowledged_count = received_count
            self.connection.flush_outbox()
        # A poll that acknowledges a message is not charged, because the server sets the rate of those.
        elif not self.connection.consume_rate_limit():
            return 429, b""
        if received_count != self._acknowledged_count:
            return 409, b""
        self._wake_waiter()  # End any earlier poll, which the client has abandoned.
        if not self._unacknowledged_messages and self.connection.state is not ConnectionState.CLOSED:
            self._waiter = asyncio.get_running_loop().create_future()
            await asyncio.wait([self._waiter], timeout=min(timeout_seconds, _MAX_POLL_SECONDS))
        if self._unacknowledged_messages and received_count == self._acknowledged_count:
            return 200, self._unacknowledged_messages[0]
        return GONE_RESULT if self.connection.state is ConnectionState.CLOSED else (204, b"")


class PollingEndpoint:
    """Serves /poll/open, which returns a ticket, and the operations on a ticket: send, receive and close.

    A ticket begins with its node's id, so that any other node of a cluster can forward its requests.
    """

    def __init__(self, acceptor: ConnectionAcceptor, forwarder: PollForwarder | None) -> None:
        self._acceptor, self._forwarder = acceptor, forwarder
        self._node_id = _STANDALONE_NODE_ID if forwarder is None else forwarder.node_id
        self._transports_by_ticket: dict[str, PollingTransport] = {}
        # All transports share this bound method, to save an object for each.
        self._on_transport_expired = self._remove_transport

    def build_route(self) -> Route:
        return Route("/poll/{operation}", self._handle_request, methods=["POST"])

    def close_all_connections(self) -> None:
        """Close every polling connection, which ends the polls that are waiting."""
        for transport in list(self._transports_by_ticket.values()):
            transport.connection.close()

    async def handle_operation(self, ticket: str, operation: str, body: bytes) -> PollResult:
        """Perform "send", "receive" or "close" on the transport of `ticket`, on whichever node has it."""
        node_id = NodeId(ticket.partition(".")[0])
        if node_id != self._node_id and self._forwarder is not None:
            return await self._forwarder.forward_poll(node_id, ticket, operation, body)
        transport = self._transports_by_ticket.get(ticket)
        if transport is None:
            return GONE_RESULT
        if operation == "receive" and (match := _RECEIVE_BODY_PATTERN.fullmatch(body)):
            timeout_seconds = int(match[2]) / 1000 if match[2] else _MAX_POLL_SECONDS
            return await transport.wait_for_message(int(match[1]), timeout_seconds)
        if operation == "send":
            deliver_message(transport.connection, body)
        elif operation == "close":
            transport.connection.close()
        else:
            return 400, b""
        return 204, b""

    def _open_transport(self, client_address: str, first_message: bytes) -> PollResult:
        ticket = f"{self._node_id}.{secrets.token_hex(16)}"
        transport = PollingTransport(ticket, client_address, self._acceptor, self._on_transport_expired)
        self._transports_by_ticket[ticket] = transport
        deliver_message(transport.connection, first_message)
        return 201, ticket.encode()

    def _remove_transport(self, ticket: str) -> None:
        self._transports_by_ticket.pop(ticket, None)

    async def _dispatch_request(self, request: Request) -> PollResult:
        # A page of another origin can send this header only after a CORS preflight, which never succeeds.
        if "Authorization" not in request.headers:
            return 401, b""
        with suppress(ClientDisconnect, TimeoutError):
            async with asyncio.timeout(limits.HELLO_TIMEOUT_SECONDS):
                body = await read_limited_body(request, limits.MAX_MESSAGE_BYTES)
            if body is None:
                return 413, b""
            operation = request.path_params["operation"]
            if operation == "open":
                return self._open_transport(get_request_address(request), body)
            return await self.handle_operation(get_bearer_token(request), operation, body)
        return 408, b""

    async def _handle_request(self, request: Request) -> Response:
        status, body = await self._dispatch_request(request)
        return Response(body, status, _NO_STORE_HEADERS, "application/octet-stream")
