"""All the code that depends on uvicorn's internals. Review this module when upgrading uvicorn.

uvicorn keeps a set of open protocols, and calls `shutdown` on each when it stops. `ProtocolSelector` and
`WebSocketTransport` add themselves to that set, and have that method.
"""

import asyncio
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, cast

import uvicorn
from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from human_perceptron.net.http.security_headers import SECURITY_HEADERS
from human_perceptron.net.transports.websocket_handshake import WebSocketAcceptor
from human_perceptron.runtime.pending_connections import PendingConnections
from perceptron_protocol import limits

# How long requests in progress may continue after a shutdown begins.
_SHUTDOWN_GRACE_SECONDS = 2
# This is longer than a proxy keeps an idle connection, so the proxy never sends on one that is closing.
_KEEP_ALIVE_TIMEOUT_SECONDS = 65
_PARSE_CHUNK_BYTES = 8 * 1024
# uvicorn would queue any number of pipelined requests, and browsers send none.
_MAX_PIPELINED_REQUESTS = 16
# What a content security policy accepts as a host and port, without wildcards. It has no syntax for IPv6.
_POLICY_HOST_PATTERN = re.compile(rb"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){0,16}(:\d{1,5})?", re.IGNORECASE)
_CONNECT_DIRECTIVE = b"connect-src 'self'"


class ProtocolContext(NamedTuple):
    """The application's objects that the protocols of all sockets share."""

    pending_connections: PendingConnections
    websocket_acceptor: WebSocketAcceptor


class ProtocolSelector(asyncio.Protocol):
    """A socket's first protocol, which chooses the next from the first bytes received.

    uvicorn's HTTP protocol is expensive to construct, so a socket whose first read is a complete WebSocket
    upgrade request skips it. `uvicorn_arguments` are those that uvicorn passes to every protocol.
    """

    __slots__ = ("_context", "_headers", "_transport", "_uvicorn_arguments")

    def __init__(self, context: ProtocolContext, **uvicorn_arguments: Any) -> None:
        self._context = context
        self._uvicorn_arguments = uvicorn_arguments
        self._headers: list[tuple[bytes, bytes]] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._uvicorn_arguments["server_state"].connections.add(self)
        self._context.pending_connections.add_connection(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._uvicorn_arguments["server_state"].connections.discard(self)
        self._context.pending_connections.remove_connection(self)

    def data_received(self, data: bytes) -> None:
        self.connection_lost(None)  # Deregister this protocol. Its successor registers itself.
        if (
            data.startswith(b"GET /ws ")
            and len(data) <= limits.MAX_HTTP_HEAD_BYTES
            and self._is_upgrade(data)
        ):
            open_protocols = self._uvicorn_arguments["server_state"].connections
            self._context.websocket_acceptor.handle_upgrade(
                self._transport, b"GET /ws", self._headers, open_protocols
            )
        else:
            http_protocol = LimitedHttpProtocol(self._context, **self._uvicorn_arguments)
            self._transport.set_protocol(http_protocol)
            http_protocol.connection_made(self._transport)
            http_protocol.data_received(data)

    def _is_upgrade(self, data: bytes) -> bool:
        """Return whether `data` is a complete upgrade request. Parsing it fills `_headers`."""
        try:
            HttpRequestParser(self).feed_data(data)
        except HttpParserUpgrade:
            return True
        except HttpParserError:
            pass
        return False

    def on_header(self, name: bytes, value: bytes) -> None:
        """Collect one header. `HttpRequestParser` calls this."""
        self._headers.append((name.lower(), value.rstrip()))

    def handle_eviction(self) -> None:
        self._transport.abort()

    # uvicorn calls this when it stops.
    shutdown = handle_eviction


class LimitedHttpProtocol(HttpToolsProtocol):
    """uvicorn's HTTP protocol, which by itself limits neither the size of the headers nor the wait for them.

    This adds those limits and one on pipelining, and passes upgrade requests to the `WebSocketAcceptor`.
    """

    def __init__(self, context: ProtocolContext, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._pending_connections, self._websocket_acceptor = context
        # Bytes received since the last complete headers or body chunk, so that trailers count too.
        self._header_byte_count = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._pending_connections.add_connection(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._pending_connections.remove_connection(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Any byte stops uvicorn's keep-alive timer, even a byte that begins no request.
        if self.cycle is not None and self.cycle.response_complete:
            self._pending_connections.add_connection(self)
        # Parsing in chunks enforces the limits however many bytes arrive in one read.
        while data and not self.transport.is_closing() and self.transport.get_protocol() is self:
            chunk_size = min(_PARSE_CHUNK_BYTES, limits.MAX_HTTP_HEAD_BYTES - self._header_byte_count)
            chunk, data = data[:chunk_size], data[chunk_size:]
            self._header_byte_count += len(chunk)
            super().data_received(chunk)
            if len(self.pipeline) > _MAX_PIPELINED_REQUESTS:
                self.transport.abort()
            elif self._header_byte_count >= limits.MAX_HTTP_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._header_byte_count = 0
        self._pending_connections.remove_connection(self)
        previous_cycle = self.cycle
        super().on_headers_complete()
        if self.cycle is not previous_cycle and self.scope["method"] == "GET":
            self._add_websocket_to_policy()

    def _add_websocket_to_policy(self) -> None:
        """Name this server's WebSocket in the response's policy: Safari 15 does not match ws: to 'self'."""
        public_host = self._websocket_acceptor.public_host
        host = public_host.encode() if public_host else dict(self.headers).get(b"host", b"")
        if _POLICY_HOST_PATTERN.fullmatch(host):
            directive = b"%s ws://%s wss://%s" % (_CONNECT_DIRECTIVE, host, host)
            self.cycle.default_headers = [
                (name, value.replace(_CONNECT_DIRECTIVE, directive))
                for name, value in self.cycle.default_headers
            ]

    def on_body(self, body: bytes) -> None:
        self._header_byte_count = 0
        super().on_body(body)

    def _should_upgrade_to_ws(self) -> bool:
        # uvicorn would refuse, because it is configured with no WebSocket implementation.
        return True

    def handle_websocket_upgrade(self) -> None:
        self.connections.discard(self)
        request_line = b"%s %s" % (self.scope["method"].encode(), self.url)
        self._websocket_acceptor.handle_upgrade(self.transport, request_line, self.headers, self.connections)

    def handle_eviction(self) -> None:
        self.transport.abort()


class UvicornServer(uvicorn.Server):
    """Serves `app` with this module's protocols."""

    def __init__(self, app: ASGIApp, context: ProtocolContext, backlog: int) -> None:
        config = uvicorn.Config(
            app,
            # uvicorn declares a class here, but only calls it.
            http=cast(type[asyncio.Protocol], partial(ProtocolSelector, context)),
            ws="none",
            backlog=backlog,
            headers=SECURITY_HEADERS,
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE_TIMEOUT_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_GRACE_SECONDS + 2,
        )
        super().__init__(config)

    def request_exit(self) -> None:
        """Make `serve` shut down and return."""
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Install no signal handlers, because the CLI command has its own."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Abort connections after the grace period, so that handlers end as on any disconnect.

        uvicorn's own timeout cancels the handlers, and logs a traceback for each.
        """
        timer = asyncio.get_running_loop().call_later(_SHUTDOWN_GRACE_SECONDS, self._abort_http_connections)
        try:
            await super().shutdown(sockets)
        finally:
            timer.cancel()

    def _abort_http_connections(self) -> None:
        for protocol in list(self.server_state.connections):
            if isinstance(protocol, LimitedHttpProtocol):
                protocol.transport.abort()
