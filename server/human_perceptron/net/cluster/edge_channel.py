"""The edge node's end of a relay channel, which carries all its connections to one owner."""

import secrets
from itertools import count
from time import monotonic

import msgspec

from human_perceptron.net.cluster import messages as m
from human_perceptron.net.cluster.bus import RelayBus
from human_perceptron.runtime.connection import RESET_KEY, Connection
from human_perceptron.runtime.ids import LeaseTerm, WorkshopCode
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.frames import Request, Reset

_reset_decoder = msgspec.msgpack.Decoder(Reset)


class _RemoteHandler:
    """The `RequestHandler` of one connection whose workshop is on another node."""

    __slots__ = ("_channel", "_clock_origin", "_has_sent_request", "code", "connection", "connection_id")

    def __init__(
        self,
        channel: "EdgeChannel",
        connection_id: m.ConnectionId,
        connection: Connection,
        code: WorkshopCode,
    ) -> None:
        self._channel = channel
        self.connection_id, self.connection, self.code = connection_id, connection, code
        # The monotonic time at which the workshop's clock read 0. It is None until the first reset frame.
        self._clock_origin: float | None = None
        self._has_sent_request = False

    @property
    def is_unused(self) -> bool:
        """Whether nothing has passed between the client and the owner since the hello."""
        return self._clock_origin is None and not self._has_sent_request

    def synchronize_clock(self, reset_frame: bytes, receive_time: float) -> None:
        """Set the workshop's clock from `reset_frame`, which arrived at the monotonic `receive_time`."""
        self._clock_origin = receive_time - _reset_decoder.decode(reset_frame).clock / 1000

    def get_time_ms(self) -> int:
        return 0 if self._clock_origin is None else int((monotonic() - self._clock_origin) * 1000)

    def submit_request(self, connection: Connection, request: Request) -> None:
        self._has_sent_request = True
        self._channel.enqueue_item(m.RequestForwarded(self.connection_id, encode_frame(request)))

    def detach_connection(self, connection: Connection) -> None:
        if self._channel.handlers_by_id.pop(self.connection_id, None):
            self._channel.enqueue_item(m.ConnectionClosed(self.connection_id, connection.silent_since_ms))


class EdgeChannel:
    """Sends its connections' requests to the holder of `owner_term`, and delivers that node's frames."""

    def __init__(self, bus: RelayBus, owner_term: LeaseTerm) -> None:
        self.channel_id = m.ChannelId(secrets.token_hex(8))
        self.owner_term = owner_term
        self.owner_node_id = m.get_node_id(owner_term)
        self.handlers_by_id: dict[m.ConnectionId, _RemoteHandler] = {}
        self.last_receive_time = monotonic()
        self._bus = bus
        self._pending_items: list[m.EdgeItem] = []
        self._connection_ids = count(1)
        self._send_sequences, self._receive_sequences = count(1), count(1)

    def attach_connection(self, connection: Connection, code: WorkshopCode) -> None:
        connection_id = m.ConnectionId(next(self._connection_ids))
        handler = self.handlers_by_id[connection_id] = _RemoteHandler(self, connection_id, connection, code)
        self.enqueue_item(m.ConnectionOpened(connection_id, code, connection.actor, connection.sender))
        connection.attach_handler(handler)

    def enqueue_item(self, item: m.EdgeItem) -> None:
        self._pending_items.append(item)
        self._bus.schedule_batch(self, self.owner_node_id, self._take_batch)

    def send_heartbeat(self) -> None:
        """Schedule a batch, which may be empty."""
        self._bus.schedule_batch(self, self.owner_node_id, self._take_batch)

    def _take_batch(self) -> m.EdgeBatch:
        items, self._pending_items = self._pending_items, []
        sequence = next(self._send_sequences)
        return m.EdgeBatch(self.channel_id, sequence, self._bus.node_id, self.owner_term, items)

    def receive_batch(self, batch: m.OwnerBatch) -> bool:
        """Deliver `batch` to the connections. Return False instead if an earlier batch is missing."""
        if batch.sequence != next(self._receive_sequences):
            return False
        self.last_receive_time = monotonic()
        for connection_id, frame_indices in batch.deliveries:
            if handler := self.handlers_by_id.get(connection_id):
                for key, frame in map(batch.frames.__getitem__, frame_indices):
                    if key == RESET_KEY:
                        handler.synchronize_clock(frame, self.last_receive_time)
                    handler.connection.buffer_encoded_frame(key, frame)
                handler.connection.flush_outbox()
        for connection_id, final_frame in batch.closures:
            if handler := self.handlers_by_id.pop(connection_id, None):
                handler.connection.close(final_frame)
        return True

    def drop_connections(self) -> list[tuple[Connection, WorkshopCode]]:
        """Close the connections, except those that have sent only a hello. Return those for rerouting."""
        handlers, self.handlers_by_id = list(self.handlers_by_id.values()), {}
        unused_connections = []
        for handler in handlers:
            if handler.is_unused:
                handler.connection.release_handler()
                unused_connections.append((handler.connection, handler.code))
            else:
                handler.connection.close()
        return unused_connections
