"""Dispatch of the messages that a node receives, and supervision of its relay channels.

A channel that misses a message or stays silent is dropped, and its clients reconnect.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from time import monotonic

from human_perceptron.net.cluster import messages as m
from human_perceptron.net.cluster.bus import RelayBus
from human_perceptron.net.cluster.edge_channel import EdgeChannel
from human_perceptron.net.cluster.owner_channel import OwnerChannel
from human_perceptron.net.cluster.relay_client import RelayClient
from human_perceptron.net.transports.polling import PollResult
from human_perceptron.runtime.export_service import ExportService
from human_perceptron.runtime.ids import LeaseTerm
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.router import ConnectionRouter
from human_perceptron.runtime.workshop_registry import WorkshopRegistry

_CHANNEL_TIMEOUT_SECONDS = 4


class ClusterRelay:
    """Serves other nodes' requests, and passes their responses to `client`.

    `handle_poll` is this node's `PollingEndpoint.handle_operation`.
    """

    def __init__(
        self,
        bus: RelayBus,
        client: RelayClient,
        handle_poll: Callable[[str, str, bytes], Awaitable[PollResult]],
        router: ConnectionRouter,
        registry: WorkshopRegistry,
        export_service: ExportService,
        metrics: ServerMetrics,
    ) -> None:
        self._bus = bus
        self._client = client
        self._handle_poll = handle_poll
        self._router = router
        self._registry = registry
        self._export_service = export_service
        self._metrics = metrics
        self._owner_channels_by_id: dict[m.ChannelId, OwnerChannel] = {}
        self._poll_tasks: set[asyncio.Task[None]] = set()

    def run_in_background(self) -> AbstractAsyncContextManager[None]:
        """Receive messages. A reconnection to the broker may have lost some, so it drops every channel."""
        return self._bus.run_in_background(self.drop_all_channels, self._handle_message)

    def drop_expired_terms(self, live_terms: set[LeaseTerm]) -> None:
        """Stop waiting for any term or node that is not in `live_terms`: it will send nothing more."""
        live_nodes = set(map(m.get_node_id, live_terms))
        self._client.fail_polls(reachable_nodes=live_nodes)
        self._bus.discard_fragments(live_nodes)
        for channel in self._client.list_channels():
            if channel.owner_term not in live_terms:
                self._drop_edge_channel(channel)

    def send_heartbeats(self) -> None:
        """Drop the channels that have timed out, and send a batch on the others. Call this every second."""
        cutoff_time = monotonic() - _CHANNEL_TIMEOUT_SECONDS
        for edge_channel in self._client.list_channels():
            if edge_channel.last_receive_time < cutoff_time:
                self._drop_edge_channel(edge_channel)
            else:
                edge_channel.send_heartbeat()
        for owner_channel in list(self._owner_channels_by_id.values()):
            if owner_channel.last_receive_time < cutoff_time:
                self._drop_owner_channel(owner_channel)
            else:
                owner_channel.send_heartbeat()

    def drop_all_channels(self) -> None:
        """Drop every channel, and fail every forwarded poll."""
        for edge_channel in self._client.list_channels():
            self._drop_edge_channel(edge_channel)
        for owner_channel in list(self._owner_channels_by_id.values()):
            self._drop_owner_channel(owner_channel)
        self._client.fail_polls(reachable_nodes=())

    def _drop_edge_channel(self, channel: EdgeChannel) -> None:
        for connection, code in self._client.drop_channel(channel):
            self._router.route_connection(connection, code)

    def _drop_owner_channel(self, channel: OwnerChannel) -> None:
        del self._owner_channels_by_id[channel.channel_id]
        self._bus.send_message(channel.edge_node_id, m.ChannelClosed(channel.channel_id))
        channel.drop_connections()

    def _handle_message(self, message: m.RelayMessage) -> None:
        match message:
            case m.EdgeBatch(channel_id=channel_id):
                if channel_id not in self._owner_channels_by_id:
                    self._owner_channels_by_id[channel_id] = OwnerChannel(
                        channel_id, message.edge_node_id, self._bus, self._router, self._metrics
                    )
                channel = self._owner_channels_by_id[channel_id]
                if message.owner_term != self._registry.lease_term or not channel.receive_batch(message):
                    self._drop_owner_channel(channel)
            case m.OwnerBatch(channel_id=channel_id):
                edge_channel = self._client.find_channel(channel_id)
                if edge_channel is not None and not edge_channel.receive_batch(message):
                    self._drop_edge_channel(edge_channel)
            case m.ChannelClosed(channel_id=channel_id):
                if edge_channel := self._client.find_channel(channel_id):
                    self._drop_edge_channel(edge_channel)
                elif owner_channel := self._owner_channels_by_id.pop(channel_id, None):
                    owner_channel.drop_connections()
            case m.PollRequest():
                task = asyncio.create_task(self._serve_poll(message))
                self._poll_tasks.add(task)
                task.add_done_callback(self._poll_tasks.discard)
            case m.PollResponse():
                self._client.complete_poll(message.call_id, (message.status, message.body))
            case m.WorkshopDeleted(code=code):
                self._registry.unload_deleted_workshop(code)
                self._export_service.clear_cache()

    async def _serve_poll(self, request: m.PollRequest) -> None:
        status, body = await self._handle_poll(request.ticket, request.operation, request.body)
        self._bus.send_message(request.reply_node_id, m.PollResponse(request.call_id, status, body))
