"""The owner's end of a relay channel. Each remote client has an ordinary `Connection` here."""

from collections.abc import Mapping
from itertools import count
from time import monotonic

from human_perceptron.net.cluster import messages as m
from human_perceptron.net.cluster.bus import RelayBus
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.ids import NodeId
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.router import ConnectionRouter


class _RelayTransport:
    """The `Transport` of one remote client. It is always writable, because the edge node buffers."""

    __slots__ = ("_channel", "_connection_id")
    transport_name = client_address = ""
    is_writable = True

    def __init__(self, channel: "OwnerChannel", connection_id: m.ConnectionId) -> None:
        self._channel, self._connection_id = channel, connection_id

    def send_batch(self, frames: Mapping[str | int, bytes]) -> None:
        self._channel.enqueue_frames(self._connection_id, frames)

    def close(self, final_frame: bytes = b"") -> None:
        self._channel.enqueue_closure(self._connection_id, final_frame)

    def abort(self) -> None:
        self.close()


class OwnerChannel:
    """Receives the requests of node `edge_node_id`'s clients, and sends back their frames."""

    def __init__(
        self,
        channel_id: m.ChannelId,
        edge_node_id: NodeId,
        bus: RelayBus,
        router: ConnectionRouter,
        metrics: ServerMetrics,
    ) -> None:
        self.channel_id, self.edge_node_id = channel_id, edge_node_id
        self.last_receive_time = monotonic()
        self._bus, self._router, self._metrics = bus, router, metrics
        self._connections_by_id: dict[m.ConnectionId, Connection] = {}
        self._send_sequences, self._receive_sequences = count(1), count(1)
        # The contents of the next `OwnerBatch`.
        self._indices_by_frame: dict[tuple[str | None, bytes], int] = {}
        self._deliveries: list[tuple[m.ConnectionId, list[int]]] = []
        self._closures: list[tuple[m.ConnectionId, bytes]] = []

    def enqueue_frames(self, connection_id: m.ConnectionId, frames: Mapping[str | int, bytes]) -> None:
        indices_by_frame = self._indices_by_frame
        frame_indices = [
            indices_by_frame.setdefault((key if isinstance(key, str) else None, frame), len(indices_by_frame))
            for key, frame in frames.items()
        ]
        self._deliveries.append((connection_id, frame_indices))
        self._bus.schedule_batch(self, self.edge_node_id, self._take_batch)

    def enqueue_closure(self, connection_id: m.ConnectionId, final_frame: bytes) -> None:
        if self._connections_by_id.pop(connection_id, None):
            self._closures.append((connection_id, final_frame))
            self._bus.schedule_batch(self, self.edge_node_id, self._take_batch)

    def send_heartbeat(self) -> None:
        """Schedule a batch, which may be empty."""
        self._bus.schedule_batch(self, self.edge_node_id, self._take_batch)

    def _take_batch(self) -> m.OwnerBatch:
        sequence, frames = next(self._send_sequences), list(self._indices_by_frame)
        batch = m.OwnerBatch(self.channel_id, sequence, frames, self._deliveries, self._closures)
        self._indices_by_frame, self._deliveries, self._closures = {}, [], []
        return batch

    def receive_batch(self, batch: m.EdgeBatch) -> bool:
        """Apply the items of `batch`. Return False instead if an earlier batch is missing."""
        if batch.sequence != next(self._receive_sequences):
            return False
        self.last_receive_time = monotonic()
        connections_by_id = self._connections_by_id
        for item in batch.items:
            match item:
                case m.ConnectionOpened():
                    connection = Connection(_RelayTransport(self, item.connection_id), None, self._metrics)
                    connections_by_id[item.connection_id] = connection
                    connection.set_identity(item.sender, item.actor)
                    self._router.route_connection(connection, item.code, is_relayed=True)
                case m.RequestForwarded() if item.connection_id in connections_by_id:
                    connections_by_id[item.connection_id].receive_frame(item.encoded_request)
                case m.ConnectionClosed() if item.connection_id in connections_by_id:
                    connections_by_id.pop(item.connection_id).handle_remote_disconnect(item.silent_since_ms)
        return True

    def drop_connections(self) -> None:
        """Disconnect every connection, without notifying the edge node."""
        connections_by_id, self._connections_by_id = self._connections_by_id, {}
        for connection in connections_by_id.values():
            connection.handle_disconnect()
