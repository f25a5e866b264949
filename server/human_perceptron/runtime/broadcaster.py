"""Fan-out of one workshop's changed sections to its connections."""

from collections.abc import Iterable, KeysView

from human_perceptron.game.workshop import Workshop
from human_perceptron.runtime.connection import Connection, FrameBatch
from human_perceptron.views.audiences import Audience, list_audiences
from human_perceptron.views.section_cache import Frames, SectionCache
from perceptron_protocol.frames import Done, Refused
from perceptron_protocol.ids import SeatId
from perceptron_protocol.views import FailedJob

Reply = tuple[Connection, Done | Refused]


class Broadcaster:
    """Tracks the audiences that each connection subscribes to. It must be given only committed state."""

    def __init__(self, section_cache: SectionCache, workshop: Workshop) -> None:
        self._workshop = workshop
        self._audiences_by_connection: dict[Connection, tuple[Audience, ...]] = {}
        self._connections_by_audience: dict[Audience, list[Connection]] = {}
        self._section_cache = section_cache
        self._section_cache.render_changes(workshop, frozenset(), frozenset())

    @property
    def connections(self) -> KeysView[Connection]:
        return self._audiences_by_connection.keys()

    def add_connection(self, connection: Connection, now_ms: int) -> None:
        """Subscribe `connection`, and send it a reset with every section that it may see."""
        self._audiences_by_connection[connection] = ()
        self._update_subscriptions(connection, now_ms)
        connection.flush_outbox()

    def remove_connection(self, connection: Connection) -> None:
        self._leave_audiences(connection, self._audiences_by_connection.pop(connection, ()))

    def _leave_audiences(self, connection: Connection, audiences: tuple[Audience, ...]) -> None:
        for audience in audiences:
            self._connections_by_audience[audience].remove(connection)

    def _update_subscriptions(self, connection: Connection, now_ms: int) -> bool:
        """If the role, team or runs of `connection` have changed, resubscribe it and buffer a reset.

        Return whether a reset was buffered. Reject a player whose token has been revoked.
        """
        actor = connection.actor
        seat_or_refusal = (
            self._workshop.roster.seat_by_token_hash.get(actor.id) if actor.kind == "guest" else None
        )
        if isinstance(seat_or_refusal, str):
            connection.reject_client(seat_or_refusal)
            return False
        audiences = list_audiences(actor, self._workshop)
        previous_audiences = self._audiences_by_connection[connection]
        if audiences == previous_audiences:
            return False
        self._leave_audiences(connection, previous_audiences)
        self._audiences_by_connection[connection] = audiences
        for audience in audiences:
            self._connections_by_audience.setdefault(audience, []).append(connection)
        connection.buffer_reset(now_ms, self._section_cache.get_frames(audiences))
        return True

    def broadcast_changes(
        self,
        workshop: Workshop,
        online_seats: frozenset[SeatId],
        present_seats: frozenset[SeatId],
        failed_jobs: tuple[FailedJob, ...],
        replies: Iterable[Reply],
        now_ms: int,
    ) -> None:
        """Send each connection at most one message: its changed sections, followed by its `replies`."""
        previous_workshop, self._workshop = self._workshop, workshop
        frames_by_audience = self._section_cache.render_changes(
            workshop, online_seats, present_seats, failed_jobs
        )
        # Starting or closing a run changes the roster too. Subscriptions are updated before anything is sent,
        # so that no connection receives a section of its previous team.
        connections_to_flush = (
            []
            if workshop.roster is previous_workshop.roster
            else [
                connection
                for connection in list(self._audiences_by_connection)
                if self._update_subscriptions(connection, now_ms)
            ]
        )
        batches_by_connection = self._build_batches(frames_by_audience)
        for connection, frame in replies:
            if sections := batches_by_connection.pop(connection, None):
                connection.buffer_sections(sections)
            connection.buffer_reply(frame)
            connections_to_flush.append(connection)
        for connection, sections in batches_by_connection.items():
            connection.send_sections(sections)
        for connection in connections_to_flush:
            connection.flush_outbox()

    def _build_batches(self, frames_by_audience: dict[Audience, Frames]) -> dict[Connection, FrameBatch]:
        """Return each connection's changed sections. Connections with the same sections share one batch."""
        batches_by_connection: dict[Connection, FrameBatch] = {}
        for audience, sections in frames_by_audience.items():
            if not (subscribers := self._connections_by_audience.get(audience)):
                continue
            batch = FrameBatch(sections)
            if not batches_by_connection:
                batches_by_connection = dict.fromkeys(subscribers, batch)
                continue
            # By the id of a base batch: that batch, and its union with `batch`. The reference to the base
            # keeps it alive, so that its id is not reused.
            merges_by_id: dict[int, tuple[FrameBatch | None, FrameBatch]] = {id(None): (None, batch)}
            for connection in subscribers:
                base_batch = batches_by_connection.get(connection)
                if base_batch and id(base_batch) not in merges_by_id:
                    merges_by_id[id(base_batch)] = base_batch, FrameBatch(base_batch | batch)
                batches_by_connection[connection] = merges_by_id[id(base_batch)][1]
        return batches_by_connection
