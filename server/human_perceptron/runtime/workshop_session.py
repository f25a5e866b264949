"""A workshop in memory. A request changes it at once, but no client sees the change until it is committed."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from human_perceptron.features.room.state import Roster
from human_perceptron.game.engine import (
    advance_workshop,
    decide,
    evolve,
    find_next_deadline,
    iterate_pending_jobs,
)
from human_perceptron.game.events import Event
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import JournalRow, PersonalData
from human_perceptron.journal.serialization import serialize_events
from human_perceptron.runtime.broadcaster import Broadcaster, Reply
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.connection_limits import ConnectionLimiter
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.job_runner import JobRunner
from human_perceptron.runtime.presence import PresenceTracker
from human_perceptron.runtime.transient_seats import TransientSeats
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol.commands import Join, Point, RetryJobs, Write
from perceptron_protocol.frames import Done, Refused, Request
from perceptron_protocol.ids import (
    SeatId,
)
from perceptron_protocol.refusals import Refusal

log = logging.getLogger(__name__)

# The delay between a failed commit and the next attempt at the automatic steps.
_RETRY_DELAY_SECONDS = 1
# When more than twice this many senders have a recorded request id, this many of them are evicted.
_SENDER_EVICTION_COUNT = 20_000


class CommitBatch(NamedTuple):
    """One workshop's part of a commit: what to write, the resulting state, and the replies to send then."""

    workshop: Workshop
    rows: list[JournalRow]
    personal_data: list[PersonalData]
    replies: list[Reply]


class WorkshopSession:
    """The `RequestHandler` of one loaded workshop, whose state after replaying `rows` is `workshop`.

    After `request_commit`, the committer calls `take_batch`, and then `confirm_batch` or `roll_back_batch`.
    `on_roster_or_feed_change` is called after a commit that changed the roster or the feed setting.
    """

    def __init__(
        self,
        workshop: Workshop,
        rows: Sequence[JournalRow],
        presence_grace_ms: int,
        request_commit: Callable[["WorkshopSession"], None],
        on_roster_or_feed_change: Callable[["WorkshopSession"], None],
        feed_topic: str | None = None,
    ) -> None:
        self.code = WorkshopCode(rows[-1].code)
        self.is_closed = False
        # In each of these pairs, the second attribute includes the changes that are not yet committed.
        self.committed_workshop = self._workshop = workshop
        self._committed_sequence = self._sequence = rows[-1].sequence
        # By sender: the id of its last request that took effect, for detecting a resent request.
        self._committed_request_ids = {row.sender: row.request or 0 for row in rows}
        self._request_ids = dict(self._committed_request_ids)
        # The workshop's clock resumes from the last row, so that downtime uses up no timer.
        self._clock_origin = time.monotonic() - rows[-1].at / 1000
        self._pending_rows: list[JournalRow] = []
        self._pending_personal_data: list[PersonalData] = []
        self._pending_replies: list[Reply] = []
        self._broadcaster = Broadcaster(SectionCache(self.code, feed_topic), workshop)
        self._connection_limiter = ConnectionLimiter()
        self._presence = PresenceTracker(presence_grace_ms)
        if workshop.is_unattended:
            # Nobody was present when it was unloaded, so no seat gets a grace period that would resume it.
            offline_since_ms = self.get_time_ms() - presence_grace_ms
            self._presence.update_online_seats(workshop.roster.seats, frozenset(), offline_since_ms)
        self._transient_seats = TransientSeats()
        # The roster for which the online seats were last computed. None forces a recomputation.
        self._presence_roster: Roster | None = None
        self._request_commit = request_commit
        self._on_roster_or_feed_change = on_roster_or_feed_change
        self._step_timer: asyncio.TimerHandle | None = None
        self._job_runner = JobRunner(self.code, self._record_job_result, self._request_step)
        self._needs_step = False
        self._request_step()

    def get_time_ms(self) -> int:
        """Return the time on the workshop's clock, which runs only while the workshop is loaded."""
        return int((time.monotonic() - self._clock_origin) * 1000)

    def attach_connection(self, connection: Connection) -> None:
        """Handle the requests of `connection` and send it its sections, unless a limit rejects it."""
        if not self._connection_limiter.admit_connection(connection, self._workshop.roster):
            return
        connection.attach_handler(self)
        self._broadcaster.add_connection(connection, self.get_time_ms())
        if (seat_id := self._find_seat(connection)) is not None:
            self._transient_seats.record_connect(seat_id, self.get_time_ms())
            self._invalidate_presence()

    def detach_connection(self, connection: Connection) -> None:
        self._broadcaster.remove_connection(connection)
        seat_id = self._find_seat(connection)
        self._connection_limiter.remove_connection(connection, has_seat=seat_id is not None)
        if seat_id is not None:
            now_ms, silent_since_ms = self.get_time_ms(), connection.silent_since_ms
            self._presence.record_departure(seat_id, now_ms if silent_since_ms is None else silent_since_ms)
            if not self._connection_limiter.is_connected(connection.actor):
                self._transient_seats.record_disconnect(seat_id, now_ms)
            self._invalidate_presence()

    def add_observer(self, connection: Connection) -> None:
        """Send sections to `connection`. It counts towards no limit, nor keeps the workshop loaded."""
        self._broadcaster.add_connection(connection, self.get_time_ms())

    def remove_observer(self, connection: Connection) -> None:
        self._broadcaster.remove_connection(connection)

    def get_idle_seconds(self) -> float:
        """Return the time since the last person disconnected, or 0 if anybody is connected."""
        return self._connection_limiter.get_idle_seconds()

    def submit_request(self, connection: Connection, request: Request) -> None:
        """Execute `request`, and queue its reply until the next commit."""
        try:
            refusal = self._execute_request(connection, request)
        except Exception:
            log.exception("%s failed", type(request.command).__name__)
            refusal = Refusal("server-fault")
        # A refusal waits for the commit too, because it may depend on a change that is not yet committed.
        reply = Done(request.id) if refusal is None else Refused(request.id, refusal)
        self._pending_replies.append((connection, reply))
        self._request_commit(self)

    def _execute_request(self, connection: Connection, request: Request) -> Refusal | None:
        """Apply `request` to the uncommitted state. A repeat of the sender's last request has no effect."""
        last_request_id = self._request_ids.get(connection.sender, -1)
        if request.id <= last_request_id:
            return None if request.id == last_request_id else Refusal("old-request")
        # Job failures are not part of the journaled state, so this command does not go through `decide`.
        if type(request.command) is RetryJobs and connection.actor.kind == "host":
            self._job_runner.clear_failures()
            self._needs_step = True
            return None
        events = decide(
            self._workshop,
            connection.actor,
            request.command,
            self._presence.present_seats,
            self._transient_seats.seats,
        )
        is_join = type(request.command) is Join
        if (
            self._transient_seats.connect_time_ms_by_seat
            and not is_join
            and (seat_id := self._find_seat(connection))
        ):
            self._transient_seats.end_probation(seat_id)
        if isinstance(events, Refusal):
            return events
        if events:
            now_ms = self.get_time_ms()
            workshop = evolve(self._workshop, events, now_ms)
            self._append_row(workshop, events, now_ms, connection.sender, request.id)
            self._request_ids[connection.sender] = request.id
            if is_join and (seat_id := self._find_seat(connection)):
                self._transient_seats.start_probation(seat_id, now_ms)
            # Most requests are keystrokes, and no automatic step follows from a keystroke.
            self._needs_step |= type(request.command) not in (Write, Point)
        return None

    def _find_seat(self, connection: Connection) -> SeatId | None:
        """Return the id of the seat that `connection` has in the uncommitted roster, if any."""
        return connection.actor.resolve_role(self._workshop.roster)[1]

    def _append_row(
        self, workshop: Workshop, events: list[Event], now_ms: int, sender: str | None, request_id: int | None
    ) -> None:
        """Queue `events` as one journal row, and make `workshop`, their result, the uncommitted state."""
        serialized_events, personal_data = serialize_events(self.code, events)
        self._pending_personal_data += personal_data
        self._workshop = workshop
        self._sequence += 1
        row = JournalRow(self.code, self._sequence, now_ms, sender, request_id, serialized_events)
        self._pending_rows.append(row)

    def _invalidate_presence(self) -> None:
        """Request a step that recomputes the online seats."""
        self._presence_roster = None
        self._request_step()

    def _request_step(self) -> None:
        """Request a commit that begins with `_run_step`."""
        self._needs_step = True
        self._request_commit(self)

    def _schedule_step(self, delay_seconds: float | None) -> None:
        """Cancel the timer and, unless `delay_seconds` is None, request a step after that delay."""
        if self._step_timer is not None:
            self._step_timer.cancel()
        self._step_timer = (
            None
            if delay_seconds is None
            else asyncio.get_running_loop().call_later(delay_seconds, self._request_step)
        )

    def _run_step(self) -> None:
        """Update presence, apply the automatic events, reconcile the jobs, and schedule the next step."""
        now_ms, roster, presence = self.get_time_ms(), self._workshop.roster, self._presence
        if roster is not self._presence_roster:
            self._presence_roster = roster
            online_seats = frozenset(filter(None, map(self._find_seat, self._broadcaster.connections)))
            presence.update_online_seats(roster.seats, online_seats, now_ms)
            self._transient_seats.prune_seats(roster.seats, presence.online_seats, now_ms)
        presence.update_present_seats(now_ms)
        workshop, events = advance_workshop(self._workshop, presence.present_seats, now_ms)
        if events:
            self._append_row(workshop, events, now_ms, None, None)
        self._job_runner.reconcile_jobs(iterate_pending_jobs(workshop))
        deadlines_ms = [
            deadline_ms
            for deadline_ms in (
                find_next_deadline(workshop, presence.present_seats),
                presence.get_next_expiry_time(),
            )
            if deadline_ms is not None
        ]
        self._schedule_step((min(deadlines_ms) - now_ms + 1) / 1000 if deadlines_ms else None)

    def _record_job_result(self, job: BackgroundJob, event: Event) -> None:
        """Append `event`, the result of `job`, unless the workshop no longer requires that job."""
        # The state may have changed since the jobs were last reconciled.
        if job in iterate_pending_jobs(self._workshop):
            now_ms = self.get_time_ms()
            self._append_row(evolve(self._workshop, [event], now_ms), [event], now_ms, None, None)

    def take_batch(self) -> CommitBatch:
        """Run any requested step, then remove and return everything that is pending."""
        if self._needs_step:
            self._needs_step = False
            self._run_step()
        batch = CommitBatch(
            self._workshop, self._pending_rows, self._pending_personal_data, self._pending_replies
        )
        self._pending_rows, self._pending_personal_data, self._pending_replies = [], [], []
        return batch

    def confirm_batch(self, batch: CommitBatch) -> None:
        """Record that `batch` is in the journal, and broadcast its state and its replies."""
        previous_workshop, self.committed_workshop = self.committed_workshop, batch.workshop
        for row in batch.rows:
            self._committed_sequence = row.sequence
            self._committed_request_ids[row.sender] = row.request or 0
        if len(self._committed_request_ids) > 2 * _SENDER_EVICTION_COUNT:
            self._evict_senders()
        self._broadcast_committed_state(batch.replies)
        workshop = batch.workshop
        if (
            workshop.roster is not previous_workshop.roster
            or workshop.is_feed_enabled != previous_workshop.is_feed_enabled
        ):
            self._on_roster_or_feed_change(self)

    def _evict_senders(self) -> None:
        """Drop the request ids of the oldest disconnected senders. Every page load adds a sender."""
        connected_senders = {connection.sender for connection in self._broadcaster.connections}
        disconnected_senders = [
            sender for sender in self._committed_request_ids if sender not in connected_senders
        ]
        for sender in disconnected_senders[:_SENDER_EVICTION_COUNT]:
            del self._committed_request_ids[sender]
            self._request_ids.pop(sender, None)

    def roll_back_batch(self, batch: CommitBatch) -> None:
        """Return to the committed state, because `batch` could not be written, and refuse its requests.

        Requests that arrived during the write were applied on top of `batch`, so they are refused too.
        """
        self._workshop, self._sequence = self.committed_workshop, self._committed_sequence
        self._request_ids = dict(self._committed_request_ids)
        replies = [*batch.replies, *self._pending_replies]
        self._pending_rows, self._pending_personal_data, self._pending_replies = [], [], []
        self._broadcast_committed_state(
            [(connection, self._build_rollback_reply(connection, reply)) for connection, reply in replies]
        )
        self._schedule_step(_RETRY_DELAY_SECONDS)

    def _build_rollback_reply(self, connection: Connection, reply: Done | Refused) -> Done | Refused:
        """Return a "storage-failed" refusal, unless `reply` answers a repeat of a committed request."""
        is_committed = reply.id is not None and self._request_ids.get(connection.sender) == reply.id
        return reply if is_committed else Refused(reply.id, Refusal("storage-failed"))

    def _broadcast_committed_state(self, replies: list[Reply]) -> None:
        self._broadcaster.broadcast_changes(
            self.committed_workshop,
            self._presence.online_seats,
            self._presence.present_seats,
            self._job_runner.failed_jobs,
            replies,
            self.get_time_ms(),
        )

    def close(self) -> None:
        """Close every connection, and discard the uncommitted state. Clients reconnect and resend."""
        self.is_closed = True
        self._schedule_step(None)
        self._job_runner.reconcile_jobs(())
        for connection in list(self._broadcaster.connections):
            connection.close()
