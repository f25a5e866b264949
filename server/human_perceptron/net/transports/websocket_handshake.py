"""The WebSocket opening handshake, from headers that are already parsed. `websockets` would reparse them."""

import asyncio
import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from websockets.server import ServerProtocol
from websockets.utils import accept_key

from human_perceptron.net.http.forwarded import TrustedProxies, resolve_client_address
from human_perceptron.net.http.security_headers import SECURITY_HEADERS
from human_perceptron.net.transports.websocket import WebSocketTransport
from human_perceptron.runtime.acceptor import ConnectionAcceptor

# 16 bytes in base64.
_KEY_PATTERN = re.compile(rb"[A-Za-z0-9+/]{22}==")
_ACCEPT_RESPONSE_TEMPLATE = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %s\r\n\r\n"
)

# Names are in lower case.
Headers = Sequence[tuple[bytes, bytes]]


def _get_header_values(headers: Headers, header_name: bytes) -> list[str]:
    return [value.decode("latin-1") for name, value in headers if name == header_name]


def _is_same_origin(headers: Headers, public_host: str | None) -> bool:
    """Return whether every Origin header names the request's Host, or `public_host`."""
    allowed_hosts = {host.lower() for host in _get_header_values(headers, b"host")} | {public_host}
    try:
        origins = _get_header_values(headers, b"origin")
        return all(urlsplit(origin).netloc.lower() in allowed_hosts for origin in origins)
    except ValueError:
        return False


def _reject_upgrade(transport: asyncio.Transport, status: HTTPStatus, reason: str) -> None:
    response = ServerProtocol().reject(status, f"{reason}\n")
    response.headers.update(SECURITY_HEADERS)
    # RFC 6455 requires this header when the version is the reason.
    response.headers["Sec-WebSocket-Version"] = "13"
    transport.write(response.serialize())
    transport.close()


class WebSocketAcceptor:
    """Validates upgrade requests. Pages at `public_host` are of this server's origin, whatever the Host."""

    def __init__(
        self,
        connection_acceptor: ConnectionAcceptor,
        public_host: str | None,
        trusted_proxies: TrustedProxies,
    ) -> None:
        self._connection_acceptor = connection_acceptor
        self.public_host = public_host
        self.trusted_proxies = trusted_proxies

    def handle_upgrade(
        self, transport: asyncio.Transport, request_line: bytes, headers: Headers, open_protocols: set[Any]
    ) -> None:
        """Switch `transport` to a `WebSocketTransport`, or send an HTTP error and close it.

        `request_line` has the method and the target. The new protocol is in `open_protocols` until it closes.
        """
        values_by_name = dict(headers)
        key = values_by_name.get(b"sec-websocket-key", b"")
        upgrade = values_by_name.get(b"upgrade", b"").lower()
        version = values_by_name.get(b"sec-websocket-version")
        if request_line.partition(b"?")[0] != b"GET /ws":
            _reject_upgrade(transport, HTTPStatus.NOT_FOUND, "The WebSocket is at /ws.")
        # Browsers always send an Origin. Other clients need none: they hold no visitor's credentials.
        elif b"origin" in values_by_name and not _is_same_origin(headers, self.public_host):
            _reject_upgrade(transport, HTTPStatus.FORBIDDEN, "Pages from another origin may not connect.")
        elif upgrade != b"websocket" or version != b"13" or not _KEY_PATTERN.fullmatch(key):
            _reject_upgrade(
                transport, HTTPStatus.BAD_REQUEST, "A WebSocket needs version 13, and a key of 16 bytes."
            )
        else:
            transport.write(_ACCEPT_RESPONSE_TEMPLATE % accept_key(key.decode()).encode())
            address = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
            if self.trusted_proxies:
                forwarded_headers = _get_header_values(headers, b"x-forwarded-for")
                address = resolve_client_address(address, forwarded_headers, self.trusted_proxies)
            protocol = WebSocketTransport(transport, address, self._connection_acceptor, open_protocols)
            transport.set_protocol(protocol)
