"""What this node sends to other nodes on behalf of its clients: connections, polls and deletions."""

import asyncio
import logging
from collections.abc import Container
from itertools import count

from human_perceptron.net.cluster import messages as m
from human_perceptron.net.cluster.bus import RelayBus
from human_perceptron.net.cluster.edge_channel import EdgeChannel
from human_perceptron.net.transports.polling import GONE_RESULT, PollResult
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.ids import LeaseTerm, NodeId, WorkshopCode

log = logging.getLogger(__name__)

_POLL_TIMEOUT_SECONDS = 30
_MAX_NODE_ID_LENGTH = 32


class RelayClient:
    """The cluster's `RemoteRouter` and `PollForwarder`. `ClusterRelay` passes it the responses.

    It depends only on `bus`, so it can be constructed before the router and the polling endpoint that use it.
    """

    def __init__(self, bus: RelayBus) -> None:
        self.node_id = bus.node_id
        self._bus = bus
        self._channels_by_term: dict[LeaseTerm, EdgeChannel] = {}
        self._call_ids = count(1)
        self._polls_by_call_id: dict[int, tuple[NodeId, asyncio.Future[PollResult]]] = {}

    def forward_connection(self, connection: Connection, code: WorkshopCode, owner_term: LeaseTerm) -> None:
        """Attach `connection` to the channel for `owner_term`, which is created if necessary."""
        if owner_term not in self._channels_by_term:
            self._channels_by_term[owner_term] = EdgeChannel(self._bus, owner_term)
        self._channels_by_term[owner_term].attach_connection(connection, code)

    def notify_deletion(self, code: WorkshopCode, owner_term: LeaseTerm) -> None:
        """Tell the owner to unload workshop `code`. If the message is lost, the owner's next write fails."""
        self._bus.send_message(m.get_node_id(owner_term), m.WorkshopDeleted(code))

    def list_channels(self) -> list[EdgeChannel]:
        return list(self._channels_by_term.values())

    def find_channel(self, channel_id: m.ChannelId) -> EdgeChannel | None:
        channels = self._channels_by_term.values()
        return next((channel for channel in channels if channel.channel_id == channel_id), None)

    def drop_channel(self, channel: EdgeChannel) -> list[tuple[Connection, WorkshopCode]]:
        """Close `channel` at both ends, and return the connections that can be routed again."""
        del self._channels_by_term[channel.owner_term]
        self._bus.send_message(channel.owner_node_id, m.ChannelClosed(channel.channel_id))
        if connection_count := len(channel.handlers_by_id):
            log.info(
                "the relay channel to node %s is down, with %d connections",
                channel.owner_node_id,
                connection_count,
            )
        return channel.drop_connections()

    async def forward_poll(self, node_id: NodeId, ticket: str, operation: str, body: bytes) -> PollResult:
        """Perform a long-polling `operation` on node `node_id`. Return 410 if that node does not respond."""
        # `node_id` comes from the client's ticket, and becomes part of an MQTT topic.
        is_valid_node_id = node_id.isascii() and node_id.isalnum() and len(node_id) <= _MAX_NODE_ID_LENGTH
        if not self._bus.is_connected or not is_valid_node_id:
            return GONE_RESULT
        call_id, future = next(self._call_ids), asyncio.get_running_loop().create_future()
        self._polls_by_call_id[call_id] = node_id, future
        self._bus.send_message(node_id, m.PollRequest(call_id, self.node_id, ticket, operation, body))
        try:
            await asyncio.wait([future], timeout=_POLL_TIMEOUT_SECONDS)
            return future.result() if future.done() else GONE_RESULT
        finally:
            self._polls_by_call_id.pop(call_id, None)

    def complete_poll(self, call_id: int, result: PollResult) -> None:
        """Make the `forward_poll` call with `call_id` return `result`, if it is still waiting."""
        if poll := self._polls_by_call_id.pop(call_id, None):
            poll[1].set_result(result)

    def fail_polls(self, reachable_nodes: Container[NodeId]) -> None:
        """Return 410 from every poll that waits for a node that is not in `reachable_nodes`."""
        for call_id, (node_id, _) in list(self._polls_by_call_id.items()):
            if node_id not in reachable_nodes:
                self.complete_poll(call_id, GONE_RESULT)
