"""The listening socket, and the lifecycle of the HTTP server on it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import BaseRoute

from human_perceptron.net.http.forwarded import TrustedProxies
from human_perceptron.net.uvicorn_adapter import ProtocolContext, UvicornServer

# A whole class joins in the same second.
_LISTEN_BACKLOG = 4096


def create_listener(host: str, port: int) -> socket.socket:
    """Return a listening TCP socket. If `host` is "::", it accepts IPv4 too."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server(
        (host, port), family=family, backlog=_LISTEN_BACKLOG, dualstack_ipv6=host == "::"
    )


@asynccontextmanager
async def run_server(
    listener: socket.socket,
    routes: Sequence[BaseRoute],
    context: ProtocolContext,
    services: Sequence[AbstractAsyncContextManager[None]],
    on_shutdown: Callable[[], None],
) -> AsyncIterator[None]:
    """Start `services` in order, and then serve `routes` and WebSockets on `listener`.

    Connections wait in the listener's backlog until the server is up, so clients can connect at once.

    On exit, `services` stop in reverse order before the HTTP server does, so that a slow download cannot
    delay them. `on_shutdown` is called in between, to end requests that would otherwise stay open.
    """

    @asynccontextmanager
    async def provide_request_state(app: Starlette) -> AsyncIterator[dict[str, TrustedProxies]]:
        yield {"trusted_proxies": context.websocket_acceptor.trusted_proxies}

    server = UvicornServer(Starlette(routes=routes, lifespan=provide_request_state), context, _LISTEN_BACKLOG)
    server_task = None
    try:
        async with AsyncExitStack() as stack:
            for service in services:
                await stack.enter_async_context(service)
            server_task = asyncio.create_task(server.serve([listener]))
            yield
    finally:
        on_shutdown()
        server.request_exit()
        if server_task is not None:
            await server_task
