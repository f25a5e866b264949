"""One client's connection, independent of its transport: its state, its rate limit and its outbox."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Protocol

from human_perceptron.game.context import Actor
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.token_bucket import TokenBucket
from perceptron_protocol import limits
from perceptron_protocol.codec import decode_client_frame, encode_frame
from perceptron_protocol.frames import Bye, Hello, Ping, Pong, Refused, Request, Reset, ServerFrame
from perceptron_protocol.refusals import Refusal, RefusalCode

# The key of a reset frame in a `FrameBatch`.
RESET_KEY = "reset"
# A client that reads its replies has few outstanding. A client that reads nothing is closed past this count.
_MAX_BUFFERED_REPLIES = 256
# A message costs one token plus one per this many bytes, because a long message takes longer to decode.
_BYTES_PER_TOKEN = 2048
_ANONYMOUS_ACTOR = Actor("guest")


class ConnectionState(Enum):
    """The lifecycle of a `Connection`. Only the connection's own methods change its state.

    AWAITING_HELLO --set_identity--> IDENTIFIED --attach_handler--> ATTACHED
                                     IDENTIFIED <--release_handler-- ATTACHED
    any state --close, reject_client or handle_disconnect--> CLOSED
    """

    # Requests are refused.
    AWAITING_HELLO = auto()
    # The actor and the sender are set, and the workshop is being loaded or located. One request may wait.
    # A feed's connection sends no requests, and stays in this state.
    IDENTIFIED = auto()
    # Requests go to the `RequestHandler`.
    ATTACHED = auto()
    # Nothing is received or sent. This state is final.
    CLOSED = auto()


# This state is checked for every frame, and a global is faster to look up than an enum's member.
_CLOSED = ConnectionState.CLOSED


class FrameBatch(dict[str | int, bytes]):
    """Encoded frames that are sent as one message. A section's key is its name, and a reply's is a number.

    Connections that receive the same frames share one batch, so that only the first transport serializes it.
    """

    websocket_frame: bytes | None = None


class Transport(Protocol):
    """Carries a connection's bytes.

    It calls the connection's `flush_outbox` when it becomes writable, and `handle_disconnect` when it ends.
    """

    transport_name: str
    client_address: str

    @property
    def is_writable(self) -> bool: ...

    def send_batch(self, frames: FrameBatch) -> None: ...

    def close(self, final_frame: bytes = b"") -> None:
        """Send `final_frame`, if it is not empty, even if the transport is not writable. Then close."""

    def abort(self) -> None:
        """Close at once, and process nothing more that the client sends."""


class RequestHandler(Protocol):
    """Receives a connection's requests: a workshop session, the admin handler, or a relay channel."""

    def get_time_ms(self) -> int:
        """Return the time on the workshop's clock, or 0 if there is none."""

    def submit_request(self, connection: "Connection", request: Request) -> None: ...

    def detach_connection(self, connection: "Connection") -> None:
        """Forget `connection`, which has closed."""


class Connection:
    """Decodes a client's frames, and buffers the frames for that client.

    The outbox keeps only the latest frame of each section, so a slow client delays nobody. Other classes may
    read the public attributes, and change them only through methods. `on_hello` must call `set_identity` or
    `reject_client`. It is None if no hello will come, and then the creator calls `set_identity`.
    """

    __slots__ = (
        *("_handler", "_idle_check_count", "_metrics", "_on_hello", "_outbox", "_reply_count"),
        *("_waiting_request", "actor", "rate_limit", "sender", "silent_since_ms", "state", "transport"),
    )

    def __init__(
        self,
        transport: Transport,
        on_hello: Callable[["Connection", Hello], None] | None,
        metrics: ServerMetrics,
    ) -> None:
        metrics.connection_count += 1
        self._metrics = metrics
        self._on_hello = on_hello
        self._handler: RequestHandler | None = None  # It is set exactly while the state is ATTACHED.
        self._outbox: FrameBatch | None = None
        self._reply_count = 0
        self._waiting_request: Request | None = None
        self._idle_check_count = 0
        self.state = ConnectionState.AWAITING_HELLO
        self.transport = transport
        self.rate_limit = TokenBucket(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self.actor = _ANONYMOUS_ACTOR
        # Identifies one page load of one actor, across reconnections. Request ids are unique within a sender.
        self.sender = ""
        # When the unanswered keepalive ping was sent, on the workshop's clock.
        self.silent_since_ms: int | None = None

    # State transitions

    def _change_state(self, expected_state: ConnectionState, new_state: ConnectionState) -> None:
        assert self.state is expected_state, f"cannot change from {self.state.name} to {new_state.name}"
        self.state = new_state

    def set_identity(self, sender: str, actor: Actor = _ANONYMOUS_ACTOR) -> None:
        """Record who the authenticated client is. An admin is in no workshop, so it has no `actor`."""
        self._change_state(ConnectionState.AWAITING_HELLO, ConnectionState.IDENTIFIED)
        self.sender, self.actor = sender, actor

    def attach_handler(self, handler: RequestHandler) -> None:
        """Send requests to `handler` from now on, starting with any that is waiting."""
        self._change_state(ConnectionState.IDENTIFIED, ConnectionState.ATTACHED)
        self._handler = handler
        request, self._waiting_request = self._waiting_request, None
        if request is not None:
            handler.submit_request(self, request)

    def release_handler(self) -> None:
        """Drop the handler without notifying it, so that the connection can be routed again."""
        self._change_state(ConnectionState.ATTACHED, ConnectionState.IDENTIFIED)
        self._handler = None

    def handle_disconnect(self) -> None:
        """Enter CLOSED and detach from the handler, without touching the transport. This is idempotent."""
        self._metrics.connection_count -= self.state is not _CLOSED
        self.state = _CLOSED
        handler, self._handler = self._handler, None
        if handler is not None:
            handler.detach_connection(self)

    def handle_remote_disconnect(self, silent_since_ms: int | None) -> None:
        """Handle a disconnect on the edge node, which runs the keepalive and reports `silent_since_ms`."""
        self.silent_since_ms = silent_since_ms
        self.handle_disconnect()

    def close(self, final_frame: bytes = b"") -> None:
        """Close the connection and its transport. Unless `final_frame` is a bye, the client reconnects."""
        if self.state is not _CLOSED:
            self.handle_disconnect()
            self.transport.close(final_frame)

    def reject_client(self, code: RefusalCode, detail: str = "") -> None:
        """Close with a bye frame that tells the client the reason."""
        if self.state is not _CLOSED:
            self._metrics.refusals_by_code[code] += 1
            self.close(encode_frame(Bye(Refusal(code, detail))))

    def handle_eviction(self) -> None:
        """Close a connection that has sent no hello. `PendingConnections` calls this."""
        self.close()

    # Receiving

    def share_rate_limit(self, bucket: TokenBucket) -> None:
        """Charge messages to `bucket`, which the actor's other connections use too."""
        self.rate_limit = bucket

    def consume_rate_limit(self, token_count: int = 1) -> bool:
        """Return False if the bucket is empty. Abort if the client does not slow down when it is refused."""
        if self.rate_limit.consume_tokens(token_count):
            return True
        if self.rate_limit.rejected_token_count > limits.MESSAGE_BURST and self.state is not _CLOSED:
            self.handle_disconnect()
            self.transport.abort()
        return False

    def receive_frame(self, encoded_frame: bytes) -> None:
        """Decode one frame from the client, and dispatch it according to the state."""
        if self.state is _CLOSED:
            return
        frame = decode_client_frame(encoded_frame)
        # A pong is accepted over the limit, because the server asked for it. It still counts towards a flood.
        token_count = 1 + len(encoded_frame) // _BYTES_PER_TOKEN
        if not self.consume_rate_limit(token_count) and type(frame) is not Pong:
            if type(frame) is Request:
                self.send_frame(Refused(frame.id, Refusal("too-fast", str(limits.MESSAGES_PER_SECOND))))
            return
        if self._handler is not None:
            self._idle_check_count, self.silent_since_ms = 0, None
        match frame:
            case Request() if self._handler is not None:
                self._metrics.request_count += 1
                self._handler.submit_request(self, frame)
            case Request() if self.state is ConnectionState.IDENTIFIED and self._waiting_request is None:
                self._waiting_request = frame
            case Request():
                self.send_frame(Refused(frame.id, Refusal("out-of-turn")))
            case Hello() if self._on_hello is not None:
                on_hello, self._on_hello = self._on_hello, None
                on_hello(self, frame)
            case Hello():
                self.send_frame(Refused(None, Refusal("out-of-turn")))
            case Ping():
                self.send_frame(Pong(self._handler.get_time_ms() if self._handler else None))
            case Refused():  # `decode_client_frame` returns this for a malformed frame.
                self.send_frame(frame)

    # Keepalive

    def record_idle_check(self) -> int:
        """Return the number of calls, this one included, since a frame last arrived in the ATTACHED state."""
        self._idle_check_count += 1
        return self._idle_check_count

    def send_keepalive_ping(self) -> None:
        """Ping an attached client, and record the time in `silent_since_ms`."""
        if self._handler is not None:
            self.silent_since_ms = self._handler.get_time_ms()
            self.send_frame(Ping(self.silent_since_ms))

    # Sending

    def send_sections(self, sections: FrameBatch) -> None:
        """Send `sections` after anything in the outbox, or buffer them if the transport is not writable."""
        if self._outbox is None and self.transport.is_writable and self.state is not _CLOSED:
            self.transport.send_batch(sections)
        else:
            self.buffer_sections(sections)
            self.flush_outbox()

    def buffer_sections(self, sections: Mapping[Any, bytes]) -> None:
        """Add `sections` to the outbox, replacing older frames of the same sections."""
        if self._outbox is None:
            self._outbox = FrameBatch(sections)
        else:
            self._outbox.update(sections)

    def buffer_reset(self, now_ms: int, sections: Mapping[str, bytes]) -> None:
        """Add a reset frame to the outbox, and then `sections`, which are all that the client may see."""
        self.buffer_encoded_frame(RESET_KEY, encode_frame(Reset(now_ms)))
        self.buffer_sections(sections)

    def buffer_reply(self, frame: ServerFrame) -> None:
        """Add `frame` to the outbox. Unlike a section, it is never replaced by a later frame."""
        if type(frame) is Refused:
            self._metrics.refusals_by_code[frame.refusal.code] += 1
        self.buffer_encoded_frame(None, encode_frame(frame))

    def buffer_encoded_frame(self, key: str | None, frame: bytes) -> None:
        """Add `frame` to the outbox. `key` is a section's name, `RESET_KEY`, or None for a reply.

        A reset discards the buffered sections, and keeps the buffered replies.
        """
        if self._outbox is None:
            self._outbox = FrameBatch()
        elif key == RESET_KEY:
            replies = [entry for entry in self._outbox.items() if type(entry[0]) is int]
            self._outbox = FrameBatch([(RESET_KEY, frame), *replies])
        if key is not None:
            self._outbox[key] = frame
            return
        self._reply_count += 1
        self._outbox[self._reply_count] = frame
        if self._reply_count > _MAX_BUFFERED_REPLIES and not self.transport.is_writable:
            self.close()

    def send_frame(self, frame: ServerFrame) -> None:
        """Add `frame` to the outbox as a reply, and flush."""
        self.buffer_reply(frame)
        self.flush_outbox()

    def flush_outbox(self) -> None:
        """Send the outbox as one message, if the transport is writable."""
        if self._outbox and self.transport.is_writable and self.state is not _CLOSED:
            outbox, self._outbox, self._reply_count = self._outbox, None, 0
            self.transport.send_batch(outbox)
