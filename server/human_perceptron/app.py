"""The composition root: constructs the server's objects, and runs them.

Each object receives its dependencies through its constructor. The modules for MQTT and PostgreSQL are slow
to import, and are imported only if the server is configured to use them.
"""

import asyncio
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import filelock

from human_perceptron.journal.backends import open_journal
from human_perceptron.journal.base import Journal
from human_perceptron.journal.errors import JournalError
from human_perceptron.net.http.export_routes import ExportEndpoints
from human_perceptron.net.http.lesson_routes import build_lesson_route
from human_perceptron.net.http.monitoring_routes import build_monitoring_routes
from human_perceptron.net.http.routes import build_public_routes
from human_perceptron.net.http.upload_routes import build_upload_route
from human_perceptron.net.server import create_listener, run_server
from human_perceptron.net.server_address import ServerAddress
from human_perceptron.net.transports.polling import PollingEndpoint
from human_perceptron.net.transports.websocket_handshake import WebSocketAcceptor
from human_perceptron.net.uvicorn_adapter import ProtocolContext
from human_perceptron.runtime.acceptor import ConnectionAcceptor
from human_perceptron.runtime.admin import AdminHandler
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.bot_supervisor import BotSupervisor
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.export_service import ExportService
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter
from human_perceptron.runtime.health import HealthCheck
from human_perceptron.runtime.ids import NodeId
from human_perceptron.runtime.keepalive import KeepaliveMonitor
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.pending_connections import PendingConnections
from human_perceptron.runtime.router import ConnectionRouter
from human_perceptron.runtime.timeouts import Timeouts
from human_perceptron.runtime.workshop_registry import WorkshopRegistry

if TYPE_CHECKING:
    from human_perceptron.net.mqtt.client import BrokerAddress

T = TypeVar("T")


class StartupError(OSError):
    """The data directory, the port or the journal is unavailable. The message is written for the operator."""


@asynccontextmanager
async def run_application(
    data_directory: Path,
    credentials: Credentials,
    requested_address: ServerAddress,
    timeouts: Timeouts | None = None,
    database_url: str | None = None,
    broker_address: "BrokerAddress | None" = None,
) -> AsyncIterator[ServerAddress]:
    """Serve the workshops in `data_directory` or, as a node of a cluster, those at `database_url`.

    Yield `requested_address` with the port that was bound. Raise StartupError if the server cannot start.
    """
    async with AsyncExitStack() as stack:
        try:
            if database_url is None:
                # The operating system releases the lock when a process dies, so a crash leaves none behind.
                stack.enter_context(filelock.FileLock(data_directory / "server.lock", blocking=False))
        except filelock.Timeout:
            raise StartupError(f"another server is using {data_directory}: stop it, or give --data") from None
        host, port = requested_address.host, requested_address.port
        try:
            listener = stack.enter_context(create_listener(host, port))
        except OSError as error:
            raise StartupError(f"cannot listen on {host} port {port}: {error.strerror}") from None
        address = requested_address._replace(port=listener.getsockname()[1])
        try:
            journal = await stack.enter_async_context(open_journal(data_directory, database_url))
            server = _build_server(
                journal,
                credentials,
                timeouts or Timeouts(),
                listener,
                address,
                broker_address,
                is_clustered=bool(database_url),
            )
            await stack.enter_async_context(server)
        except JournalError as error:
            raise StartupError(str(error)) from None
        yield address


def _build_server(
    journal: Journal,
    credentials: Credentials,
    timeouts: Timeouts,
    listener: socket.socket,
    address: ServerAddress,
    broker_address: "BrokerAddress | None",
    *,
    is_clustered: bool,
) -> AbstractAsyncContextManager[None]:
    """Construct every object, in order of dependency. Return a context manager that runs them."""
    # These start in order, and stop in reverse order.
    services: list[AbstractAsyncContextManager[None]] = []
    node_id = NodeId(secrets.token_hex(4))

    # Outbound MQTT
    feed_manager = relay_bus = relay_client = relay = None
    if broker_address is not None:
        from human_perceptron.net.mqtt.feed import FeedManager

        feed_manager = FeedManager(broker_address, credentials)
        services.append(feed_manager.run_in_background())
    if broker_address is not None and is_clustered:
        from human_perceptron.net.cluster.bus import RelayBus
        from human_perceptron.net.cluster.relay_client import RelayClient

        relay_bus = RelayBus(node_id, broker_address, credentials.derive_relay_secret())
        relay_client = RelayClient(relay_bus)

    # Workshops
    metrics = ServerMetrics()
    registry = WorkshopRegistry(journal, credentials, metrics, timeouts, BotSupervisor(metrics), feed_manager)
    export_service = ExportService(journal)
    admin_handler = AdminHandler(journal, credentials, registry, export_service, relay_client)

    # Connections
    attempt_limiter = FailedAttemptLimiter()
    authenticator = Authenticator(credentials, attempt_limiter, metrics)
    pending_connections = PendingConnections(timeouts.hello_seconds)
    keepalive = KeepaliveMonitor(timeouts.keepalive_interval_seconds)
    router = ConnectionRouter(registry, attempt_limiter, credentials, relay_client)
    acceptor = ConnectionAcceptor(
        authenticator, attempt_limiter, pending_connections, keepalive, admin_handler, router, metrics
    )

    # HTTP and the transports
    websocket_acceptor = WebSocketAcceptor(acceptor, address.public_host, address.trusted_proxies)
    polling = PollingEndpoint(acceptor, relay_client)
    health_check = HealthCheck(journal, metrics)
    routes = [
        polling.build_route(),
        build_lesson_route(authenticator),
        build_upload_route(authenticator),
        *ExportEndpoints(authenticator, attempt_limiter, registry, export_service).build_routes(),
        *build_monitoring_routes(authenticator, health_check, metrics, registry, pending_connections),
        *build_public_routes(address),
    ]

    # Inbound relay messages, and the lease
    if relay_bus is not None and relay_client is not None:
        from human_perceptron.net.cluster.relay import ClusterRelay

        relay = ClusterRelay(
            relay_bus, relay_client, polling.handle_operation, router, registry, export_service, metrics
        )
        services.append(relay.run_in_background())
    if is_clustered:
        from human_perceptron.journal.postgres import PostgresJournal
        from human_perceptron.net.cluster.lease import LeaseManager

        assert isinstance(journal, PostgresJournal)
        lease_manager = LeaseManager(journal, registry, relay, node_id, credentials.derive_key_fingerprint())
        services.append(lease_manager.hold_lease())

    services.append(registry.run_in_background())
    services.append(_run_connection_tasks(keepalive, pending_connections, admin_handler, router))
    context = ProtocolContext(pending_connections, websocket_acceptor)
    return run_server(listener, routes, context, services, on_shutdown=polling.close_all_connections)


@asynccontextmanager
async def _run_connection_tasks(
    keepalive: KeepaliveMonitor,
    pending_connections: PendingConnections,
    admin_handler: AdminHandler,
    router: ConnectionRouter,
) -> AsyncIterator[None]:
    """Run the loops that serve connections. On exit, cancel them and stop `router`."""
    tasks = [
        asyncio.create_task(keepalive.run_idle_checks()),
        asyncio.create_task(pending_connections.run_timeout_checks()),
        asyncio.create_task(admin_handler.serve_requests()),
    ]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        router.stop_routing()


def run_event_loop(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run `coroutine` to completion. Except on Windows, use uvloop and raise the limit on open files."""
    if sys.platform == "win32":
        return asyncio.run(coroutine)
    import resource

    import uvloop

    # By default macOS allows a process 256 open files, and each client needs one.
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    target_limit = 10_240 if sys.platform == "darwin" else 65_536
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, min(hard_limit, target_limit)), hard_limit))
    return uvloop.run(coroutine)
