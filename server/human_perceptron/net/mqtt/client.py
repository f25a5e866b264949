"""An MQTT client that reconnects automatically, and never makes its callers wait for the broker."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

import aiomqtt

log = logging.getLogger(__name__)
# The library logs every packet. This module reports its failures instead.
_library_log = logging.getLogger(f"{__name__}.packets")
_library_log.disabled = True

ROOT_TOPIC = "perceptron"
_DEFAULT_PORTS_BY_SCHEME = {"mqtt": 1883, "mqtts": 8883}
# Both the keepalive interval and the timeout of each operation.
_TIMEOUT_SECONDS = 5
_RECONNECT_DELAY_SECONDS = 0.25
_DRAIN_TIMEOUT_SECONDS = 0.5
_MAX_OUTBOX_SIZE = 20_000


class BrokerAddress(NamedTuple):
    """How to connect to a broker. Its `repr` omits the credentials, so it is safe to log."""

    host: str
    port: int
    username: str | None
    password: str | None
    tls: ssl.SSLContext | None

    def __repr__(self) -> str:
        return f"{self.host}:{self.port}"

    @classmethod
    def parse_url(cls, url: str, ca_file: str | None = None) -> Self:
        """Parse an mqtt:// or mqtts:// `url`. `ca_file` has certificates to trust instead of the system's.

        Raise ValueError if `url` is invalid, and OSError if `ca_file` cannot be loaded.
        """
        parts = urlsplit(url)
        if (
            parts.scheme not in _DEFAULT_PORTS_BY_SCHEME
            or not parts.hostname
            or parts.path.strip("/")
            or parts.query
            or parts.fragment
        ):
            raise ValueError("url must have the scheme mqtt or mqtts, a host, and no path, query or fragment")
        parts.hostname.encode("idna")  # Raise now for a name that would make every DNS lookup raise.
        tls = ssl.create_default_context(cafile=ca_file) if parts.scheme == "mqtts" else None
        if tls is not None and ca_file is not None:
            # Python 3.13 sets this flag, which rejects an authority without a keyUsage extension, as
            # mosquitto-tls(7) makes it. The chain, the dates and the host name are still verified.
            tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        username, password = (part and unquote(part) for part in (parts.username, parts.password))
        port = parts.port or _DEFAULT_PORTS_BY_SCHEME[parts.scheme]
        return cls(parts.hostname, port, username, password, tls)


class MqttMessage(NamedTuple):
    """A message to publish. If `retain` is true, an empty payload removes the topic's retained message."""

    topic: str
    payload: bytes
    retain: bool = False


class Subscription(NamedTuple):
    """A topic, and the function that receives the payload of each of its messages."""

    topic: str
    on_payload: Callable[[bytes], None]


MessageBuilder = Callable[[], MqttMessage | list[MqttMessage]]


class MqttClient:
    """Publishes from an outbox. Delivery is at most once, and nothing is queued while disconnected."""

    def __init__(self, address: BrokerAddress) -> None:
        self._address = address
        self._outbox: dict[object, MessageBuilder] = {}
        self._outbox_filled, self._outbox_drained = asyncio.Event(), asyncio.Event()
        self.is_connected = False

    def enqueue_message(self, key: object | None, build_message: MessageBuilder) -> None:
        """Publish `build_message()` when it reaches the front of the outbox.

        A later call with the same `key` replaces the entry. Entries whose `key` is None could accumulate
        without limit, so they are dropped when the outbox is full. A list is published consecutively.
        """
        if self.is_connected and (key is not None or len(self._outbox) < _MAX_OUTBOX_SIZE):
            self._outbox[object() if key is None else key] = build_message
            self._outbox_filled.set()
            self._outbox_drained.clear()

    @asynccontextmanager
    async def run_in_background(
        self, on_connect: Callable[[], None], subscription: Subscription | None = None
    ) -> AsyncIterator[None]:
        """Stay connected. On exit, wait briefly for the outbox to drain.

        `on_connect` is called after every connection to the broker, when messages may have been lost.
        """
        task = asyncio.create_task(self._maintain_connection(on_connect, subscription))
        try:
            yield
        finally:
            if self.is_connected:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._outbox_drained.wait(), _DRAIN_TIMEOUT_SECONDS)
            # The library can swallow a cancellation.
            while not task.done():
                task.cancel()
                await asyncio.wait([task], timeout=0.1)

    async def _maintain_connection(
        self, on_connect: Callable[[], None], subscription: Subscription | None
    ) -> None:
        """Reconnect after every failure. An error that repeats while disconnected is logged once."""
        last_error_message = None
        while True:
            try:
                await self._run_connection(on_connect, subscription)
            except* Exception as errors:  # The library does not wrap every socket error in MqttError.
                error = errors.exceptions[0]
                if self.is_connected or str(error) != last_error_message:
                    exc_info = None if isinstance(error, aiomqtt.MqttError | OSError) else error
                    log.warning(
                        "the broker at %r cannot be reached: %s", self._address, error, exc_info=exc_info
                    )
                last_error_message = str(error)
            self.is_connected = False
            self._outbox.clear()
            await asyncio.sleep(_RECONNECT_DELAY_SECONDS)

    async def _run_connection(
        self, on_connect: Callable[[], None], subscription: Subscription | None
    ) -> None:
        """Connect, and then publish and receive until the connection fails."""
        host, port, username, password, tls = self._address
        client = aiomqtt.Client(
            host,
            port,
            username=username,
            password=password,
            tls_context=tls,
            keepalive=_TIMEOUT_SECONDS,
            timeout=_TIMEOUT_SECONDS,
            logger=_library_log,
            # Otherwise each small message would wait 40 ms for the previous one to be acknowledged.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        async with client, asyncio.TaskGroup() as task_group:
            if subscription is not None:
                await client.subscribe(subscription.topic)
            log.info("connected to the broker at %r", self._address)
            self.is_connected = True
            self._outbox_drained.set()
            on_connect()
            task_group.create_task(self._publish_outbox(client))
            async for message in client.messages:
                try:
                    if subscription is not None:
                        subscription.on_payload(message.payload)
                except Exception:
                    log.exception("the handler of a received MQTT message failed")

    async def _publish_outbox(self, client: aiomqtt.Client) -> None:
        task = asyncio.current_task()
        assert task is not None
        # The loops check for cancellation, because the library can swallow it.
        while not task.cancelling():
            await self._outbox_filled.wait()
            self._outbox_filled.clear()
            while self._outbox and not task.cancelling():
                messages = self._outbox.pop(next(iter(self._outbox)))()
                for message in messages if isinstance(messages, list) else [messages]:
                    await client.publish(message.topic, message.payload, retain=message.retain)
            self._outbox_drained.set()
