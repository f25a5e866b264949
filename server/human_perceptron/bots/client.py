"""A protocol client that behaves like the browser's: it stores sections, reconnects and resends requests."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from itertools import cycle
from typing import Literal, Protocol, Self, TypeVar, cast

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.commands import Command
from perceptron_protocol.frames import Bye, Done, Hello, Ping, Pong, Refused, Request, Reset, ServerFrame
from perceptron_protocol.ids import RunId
from perceptron_protocol.paging import SectionStore
from perceptron_protocol.refusals import Refusal
from perceptron_protocol.views import Section

S = TypeVar("S", bound=Section)
T = TypeVar("T")

# The server pings an idle connection well within this timeout.
_RECEIVE_TIMEOUT_SECONDS = 30
_RETRY_DELAY_SECONDS = 0.2
# A client that has connected before retries after these refusals, for `_REFUSAL_TIMEOUT_SECONDS`. That is
# longer than the cooldown of a workshop that keeps failing.
_TEMPORARY_REFUSALS = ("too-many-guesses", "too-many-onlookers", "server-full", "damaged-workshop")
_REFUSAL_RETRY_DELAY_SECONDS = 2
_REFUSAL_TIMEOUT_SECONDS = 90


class Channel(Protocol):
    """An open connection that carries encoded frames. The method names are those of `websockets`."""

    async def send(self, message: bytes, /) -> None: ...

    async def recv(self) -> bytes | str: ...


Connector = Callable[[], AbstractAsyncContextManager[Channel]]


class ClientError(Exception):
    """The server is unreachable, or it refused a request."""


class RefusedError(ClientError):
    """The server refused a command or the hello. `refusal` has the code."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(f"the server refused: {refusal.code} {refusal.about}".strip())
        self.refusal = refusal


def create_websocket_connector(urls: Sequence[str]) -> Connector:
    """Return a connector that uses the next server in `urls` on each call. `urls` are HTTP base URLs."""
    websocket_urls = cycle(f"ws{url.removeprefix('http').rstrip('/')}/ws" for url in urls)
    return lambda: connect(
        next(websocket_urls),
        compression=None,
        ping_interval=None,
        open_timeout=3,
        close_timeout=1,
        max_size=None,
    )


class Client:
    """A connection to a server that reconnects automatically. Use it with `async with`.

    It raises `ClientError` once the server has been unreachable for `reconnect_timeout_seconds`. `on_change`
    is called after each received message has been applied.
    """

    def __init__(
        self,
        connect: Connector,
        role: Literal["desk", "host", "projector", "player"],
        code: str = "",
        token: str | None = None,
        reconnect_timeout_seconds: float = 60,
    ) -> None:
        self.hello = Hello(
            role, secrets.token_hex(6), code, secrets.token_hex(16) if token is None else token
        )
        self.on_change: Callable[[], None] = lambda: None
        self._connect = connect
        self._reconnect_timeout_seconds = reconnect_timeout_seconds
        self._sections = SectionStore()
        self._channel: Channel | None = None
        self._change_event = asyncio.Event()
        self._request_lock = asyncio.Lock()
        self._last_request_id = 0
        self._pending_request: Request | None = None
        self._reply: Done | Refused | None = None

    async def __aenter__(self) -> Self:
        self._connection_task = asyncio.create_task(self._maintain_connection())
        self._connection_task.add_done_callback(lambda _: self._change_event.set())
        try:
            await self.wait_until(lambda: self._sections)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._connection_task.cancel()
        await asyncio.gather(self._connection_task, return_exceptions=True)

    def find_section(self, section_type: type[S], run: RunId | None = None) -> S | None:
        """Return the latest section of `section_type` (for `run`, if it has one), or None."""
        return cast(S | None, self._sections.get_section(section_type, run))

    def get_section(self, section_type: type[S], run: RunId | None = None) -> S:
        """Return the section as `find_section` does, but raise `KeyError` if the client does not have it."""
        if (section := self.find_section(section_type, run)) is None:
            raise KeyError((section_type, run))
        return section

    async def wait_until(self, predicate: Callable[[], T | None]) -> T:
        """Evaluate `predicate` after each received message, and return its first truthy result.

        If the connection fails permanently first, raise its error.
        """
        while not (value := predicate()):
            if self._connection_task.done():
                self._connection_task.result()
            self._change_event.clear()
            await self._change_event.wait()
        return value

    async def send_command(self, command: Command) -> Done:
        """Send `command`, and return once it has taken effect. Raise `RefusedError` if it is refused.

        The request is resent with the same id after each reconnection, and after a "too-fast" refusal.
        """
        async with self._request_lock:
            self._last_request_id += 1
            while True:
                self._pending_request, self._reply = Request(self._last_request_id, command), None
                if self._channel is not None:
                    with suppress(OSError, WebSocketException):
                        await self._channel.send(encode_frame(self._pending_request))
                reply = await self.wait_until(lambda: self._reply)
                if not isinstance(reply, Refused) or reply.refusal.code != "too-fast":
                    break
                await asyncio.sleep(_RETRY_DELAY_SECONDS)
        if isinstance(reply, Refused):
            raise RefusedError(reply.refusal)
        return reply

    async def _maintain_connection(self) -> None:
        """Connect, send the hello and any pending request, and read messages. Reconnect after a failure."""
        last_receive_time = time.monotonic()
        while True:
            try:
                async with self._connect() as channel:
                    await channel.send(encode_frame(self.hello))
                    self._channel = channel
                    if self._pending_request is not None:
                        await channel.send(encode_frame(self._pending_request))
                    while True:
                        async with asyncio.timeout(_RECEIVE_TIMEOUT_SECONDS):
                            message = await channel.recv()
                        await self._handle_frames(channel, decode_server_message(cast(bytes, message)))
                        last_receive_time = time.monotonic()
            except RefusedError as error:
                self._channel = None
                has_timed_out = time.monotonic() - last_receive_time > _REFUSAL_TIMEOUT_SECONDS
                if not self._sections or error.refusal.code not in _TEMPORARY_REFUSALS or has_timed_out:
                    raise
                await asyncio.sleep(_REFUSAL_RETRY_DELAY_SECONDS)
            except (OSError, EOFError, WebSocketException) as error:
                self._channel = None
                if time.monotonic() - last_receive_time > self._reconnect_timeout_seconds:
                    raise ClientError(f"the server cannot be reached: {error}") from error
                await asyncio.sleep(_RETRY_DELAY_SECONDS)

    async def _handle_frames(self, channel: Channel, frames: list[ServerFrame]) -> None:
        for frame in frames:
            match frame:
                case Reset():
                    self._sections = SectionStore()
                case Done() | Refused():
                    if self._pending_request is not None and frame.id in (self._pending_request.id, None):
                        self._pending_request, self._reply = None, frame
                case Bye():
                    raise RefusedError(frame.refusal)
                case Ping() | Pong():
                    pass
                case _:
                    self._sections.add_section(frame)
        self.on_change()
        self._change_event.set()
        if any(isinstance(frame, Ping) for frame in frames):
            await channel.send(encode_frame(Pong()))
