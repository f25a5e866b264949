"""Workshops' live MQTT feeds, for installations. A feed receives the same sections as a projector."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple

from human_perceptron.game.context import Actor
from human_perceptron.net.mqtt import feed_payloads
from human_perceptron.net.mqtt.client import ROOT_TOPIC, BrokerAddress, MqttClient, MqttMessage
from human_perceptron.runtime.connection import RESET_KEY, Connection
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol import views as v
from perceptron_protocol.codec import bundle_frames, decode_server_message

_FEED_SECTION_PREFIXES = ("room", "scoreboard", "board/", "round/")
_DIVERGENT_OUTCOMES = ("diverged", "agreed-wrong")
# An empty message, which clears its topic, is kept for republishing after a reconnection, unless there are
# more retained topics than this.
_MAX_RETAINED_TOPICS = 10_000
# A connection that has failed silently is detected within this time.
_FAILURE_DETECTION_SECONDS = 15


class _LastPublishedRounds(NamedTuple):
    """The ids of a run's latest rounds whose divergence, and whose ruling, need not be published again."""

    divergence_round_id: int
    ruling_round_id: int


class _FeedTransport:
    """A `Transport` that converts one workshop's sections to MQTT messages under `base_topic`."""

    transport_name = client_address = ""
    is_writable = True

    def __init__(self, base_topic: str, publish_message: Callable[[MqttMessage], None]) -> None:
        self._base_topic, self._publish_message = base_topic, publish_message
        self._sections_by_name: dict[str | int, object] = {}
        self._retained_by_subtopic: dict[str, bytes] = {}
        self._last_rounds_by_run: dict[int, _LastPublishedRounds] = {}

    def send_batch(self, frames: Mapping[str | int, bytes]) -> None:
        if RESET_KEY in frames:
            self._sections_by_name = {}
        feed_frames = {
            key: frame for key, frame in frames.items() if str(key).startswith(_FEED_SECTION_PREFIXES)
        }
        if not feed_frames:
            return
        self._sections_by_name |= zip(
            feed_frames, decode_server_message(bundle_frames(feed_frames.values())), strict=True
        )
        # After a reset, every subtopic that is not set below is removed.
        payloads_by_subtopic = dict.fromkeys(self._retained_by_subtopic, b"") if RESET_KEY in frames else {}
        # Only the changed sections are converted, because a match has a run for every team. A run's payloads
        # depend on both its board and its round.
        for name in dict.fromkeys(str(key).replace("board/", "round/") for key in feed_frames):
            section = self._sections_by_name.get(name)
            if isinstance(section, v.RoomView):
                payloads_by_subtopic["room"] = feed_payloads.encode_room(section)
            elif isinstance(section, v.ScoreboardView):
                payloads_by_subtopic["scores"] = feed_payloads.encode_scores(section)
            elif isinstance(section, v.RoundView) and isinstance(
                board := self._sections_by_name[f"board/{section.run}"], v.BoardView
            ):
                for subtopic, payload in feed_payloads.encode_run_state(board, section):
                    payloads_by_subtopic[f"run/{section.run}/{subtopic}"] = payload
                for subtopic, payload in self._take_new_events(section):
                    self._publish_message(MqttMessage(f"{self._base_topic}/{subtopic}", payload))
        self._publish_retained_payloads(payloads_by_subtopic)

    def _take_new_events(self, round_view: v.RoundView) -> list[tuple[str, bytes]]:
        """Return the subtopic and payload of each unpublished divergence or ruling, and mark it published."""
        stage, last_round = round_view.stage, round_view.last
        # Rounds that were settled before the feed first saw this run are not published.
        divergence_round_id, ruling_round_id = (
            self._last_rounds_by_run.get(round_view.run) or ((last_round and last_round.round) or 0,) * 2
        )
        comparison = getattr(stage, "comparison", None)
        events = []
        # With no delays, no section ever shows the reveal, so the divergence is known only from the ruling.
        if last_round is not None and last_round.round > ruling_round_id:
            if last_round.outcome in _DIVERGENT_OUTCOMES and last_round.round > divergence_round_id:
                # A revealed stage's comparison belongs to the current round, not to `last_round`.
                last_comparison = None if isinstance(stage, v.Revealed) else comparison
                payload = feed_payloads.encode_divergence(
                    round_view, last_round.number, last_round.outcome, last_comparison
                )
                events.append(("divergence", payload))
            events.append(("ruling", feed_payloads.encode_ruling(round_view, last_round)))
            ruling_round_id = last_round.round
        if (
            isinstance(stage, v.Revealed)
            and stage.comparison.outcome in _DIVERGENT_OUTCOMES
            and round_view.round > divergence_round_id
        ):
            payload = feed_payloads.encode_divergence(
                round_view, round_view.number, stage.comparison.outcome, comparison
            )
            events.append(("divergence", payload))
            divergence_round_id = round_view.round
        self._last_rounds_by_run[round_view.run] = _LastPublishedRounds(divergence_round_id, ruling_round_id)
        return [(f"run/{round_view.run}/{subtopic}", payload) for subtopic, payload in events]

    def _publish_retained_payloads(self, payloads_by_subtopic: dict[str, bytes]) -> None:
        """Publish the payloads that have changed, as retained messages.

        An empty payload removes a retained message from the broker, even one that an earlier server left.
        """
        for subtopic, payload in payloads_by_subtopic.items():
            if payload != self._retained_by_subtopic.get(subtopic):
                self._retained_by_subtopic[subtopic] = payload
                self._publish_message(MqttMessage(f"{self._base_topic}/{subtopic}", payload, retain=True))

    def clear_topics(self) -> None:
        """Remove all of this feed's retained messages from the broker."""
        self._publish_retained_payloads(dict.fromkeys(self._retained_by_subtopic, b""))

    def close(self, final_frame: bytes = b"") -> None:
        pass

    def abort(self) -> None:
        pass


class _PublisherThread:
    """The feeds' MQTT client, on its own thread and event loop. On Windows it cannot use the server's loop.

    It republishes the retained messages after a reconnection. The public methods are called on the server's
    thread, and the private methods on its own.
    """

    def __init__(self, address: BrokerAddress) -> None:
        self._loop = asyncio.SelectorEventLoop()
        self._client = MqttClient(address)
        self._retained_by_topic: dict[str, MqttMessage] = {}
        self._stop_requested = asyncio.Event()

    def publish_message(self, message: MqttMessage) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._enqueue_message, message)

    def _enqueue_message(self, message: MqttMessage) -> None:
        if message.retain:
            self._retained_by_topic[message.topic] = message
            if not message.payload and len(self._retained_by_topic) > _MAX_RETAINED_TOPICS:
                del self._retained_by_topic[message.topic]
            elif not message.payload and self._client.is_connected:
                self._loop.call_later(_FAILURE_DETECTION_SECONDS, self._forget_removal, message)
        self._client.enqueue_message(message.topic if message.retain else None, lambda: message)

    def _forget_removal(self, message: MqttMessage) -> None:
        """Stop keeping the empty `message`, which has been delivered if the connection is still up."""
        if self._client.is_connected and self._retained_by_topic.get(message.topic) is message:
            del self._retained_by_topic[message.topic]

    def forget_topics(self, base_topic: str) -> None:
        """Never republish the retained messages under `base_topic`. They stay on the broker."""

        def discard_messages() -> None:
            self._retained_by_topic = {
                topic: message
                for topic, message in self._retained_by_topic.items()
                if not topic.startswith(base_topic)
            }

        self._loop.call_soon_threadsafe(discard_messages)

    def _republish_retained_messages(self) -> None:
        for message in list(self._retained_by_topic.values()):
            self._enqueue_message(message)

    async def _run_until_stopped(self) -> None:
        async with self._client.run_in_background(self._republish_retained_messages):
            await self._stop_requested.wait()

    @asynccontextmanager
    async def run_in_background(self) -> AsyncIterator[None]:
        thread_task = asyncio.create_task(
            asyncio.to_thread(self._loop.run_until_complete, self._run_until_stopped())
        )
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._stop_requested.set)
            await thread_task
            self._loop.close()


class FeedManager:
    """The `FeedPublisher`. It observes each loaded workshop whose feed is switched on."""

    def __init__(self, address: BrokerAddress, credentials: Credentials) -> None:
        self._credentials = credentials
        self._publisher = _PublisherThread(address)
        self._feeds_by_code: dict[WorkshopCode, tuple[Connection, _FeedTransport]] = {}

    def run_in_background(self) -> AbstractAsyncContextManager[None]:
        return self._publisher.run_in_background()

    def get_feed_topic(self, code: WorkshopCode) -> str:
        return f"{ROOT_TOPIC}/feed/{self._credentials.derive_feed_id(code)}"

    def reconcile_feed(self, session: WorkshopSession, *, keep_feed_topics: bool = False) -> None:
        """Start or stop the feed of `session`, to match its committed setting. A closed session has no feed.

        With `keep_feed_topics`, a feed that stops leaves its retained messages for the workshop's next owner.
        """
        is_enabled = session.committed_workshop.is_feed_enabled and not session.is_closed
        if is_enabled and session.code not in self._feeds_by_code:
            transport = _FeedTransport(self.get_feed_topic(session.code), self._publisher.publish_message)
            # A feed is not a client, so it is left out of the server's metrics.
            connection = Connection(transport, None, ServerMetrics())
            connection.set_identity("", Actor("projector"))
            self._feeds_by_code[session.code] = connection, transport
            session.add_observer(connection)
        elif not is_enabled and session.code in self._feeds_by_code:
            connection, transport = self._feeds_by_code.pop(session.code)
            session.remove_observer(connection)
            if keep_feed_topics:
                self._publisher.forget_topics(self.get_feed_topic(session.code))
            else:
                transport.clear_topics()
