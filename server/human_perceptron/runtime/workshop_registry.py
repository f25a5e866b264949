"""The workshops in memory. Each is loaded on demand, and unloaded when it has been idle."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice
from typing import Protocol
from weakref import WeakValueDictionary

from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import Journal, StoredWorkshop
from human_perceptron.journal.errors import CorruptJournalError, JournalError, NotOwnerError
from human_perceptron.journal.replay import replay_journal
from human_perceptron.runtime.bot_supervisor import BotSupervisor
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.group_commit import GroupCommitter
from human_perceptron.runtime.ids import LeaseTerm, WorkshopCode
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.timeouts import Timeouts
from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol import limits

log = logging.getLogger(__name__)

# A replay yields to other workshops after each chunk. The sleep releases the GIL to the journal's thread.
_EVENTS_PER_REPLAY_CHUNK = 1000
_REPLAY_SLEEP_SECONDS = 0.001
# A workshop with this many faults within the cooldown period is not loaded. A bug that occurs as soon as the
# workshop loads would otherwise recur at every reconnection.
_MAX_FAULTS = 3
_COOLDOWN_SECONDS = 60
_MAX_FAULT_RECORDS = 1000
# How long one read of another node's workshop is reused.
_REMOTE_READ_CACHE_SECONDS = 2


class FeedPublisher(Protocol):
    """Publishes workshops' live feeds."""

    def get_feed_topic(self, code: WorkshopCode) -> str: ...

    def reconcile_feed(self, session: WorkshopSession, *, keep_feed_topics: bool = False) -> None:
        """Start or stop the feed of `session`. Stopping clears its topics, unless `keep_feed_topics`."""


class WorkshopLimitError(Exception):
    """The server already has the maximum number of workshops in memory."""


class CooldownError(CorruptJournalError):
    """The workshop has failed repeatedly, and is not loaded again until the cooldown ends."""


async def _replay_workshop(stored_workshop: StoredWorkshop) -> Workshop:
    """Return the state after all the events of `stored_workshop`, yielding to the event loop meanwhile."""
    workshop, steps = Workshop(), replay_journal(stored_workshop)
    while last_step := deque(islice(steps, _EVENTS_PER_REPLAY_CHUNK), maxlen=1):
        workshop = last_step[0].after
        await asyncio.sleep(_REPLAY_SLEEP_SECONDS)
    return workshop


class WorkshopRegistry:
    """Loads and unloads workshop sessions, runs their commit loop, and starts and stops bots and feeds."""

    def __init__(
        self,
        journal: Journal,
        credentials: Credentials,
        metrics: ServerMetrics,
        timeouts: Timeouts,
        bot_supervisor: BotSupervisor,
        feed_publisher: FeedPublisher | None,
    ) -> None:
        self.sessions_by_code: dict[WorkshopCode, WorkshopSession] = {}
        self._journal, self._credentials, self._metrics = journal, credentials, metrics
        self._presence_grace_ms = round(timeouts.presence_seconds * 1000)
        self._idle_timeout_seconds = timeouts.idle_unload_seconds
        self._bot_supervisor = bot_supervisor
        self._feed_publisher = feed_publisher
        self._committer = GroupCommitter(journal, metrics, self._handle_fault, self._unload_workshop)
        # Loading and deleting hold the lock, so that a workshop is never in memory twice, or after deletion.
        self._locks_by_code: WeakValueDictionary[WorkshopCode, asyncio.Lock] = WeakValueDictionary()
        self._remote_reads_by_code: dict[WorkshopCode, asyncio.Task[Workshop | None]] = {}
        # Each entry has the fault's monotonic time.
        self._faults: deque[tuple[WorkshopCode, float]] = deque(maxlen=_MAX_FAULT_RECORDS)

    @asynccontextmanager
    async def run_in_background(self) -> AsyncIterator[None]:
        """Commit, and unload idle workshops. On exit, finish the pending commit and unload every workshop."""
        commit_task = asyncio.create_task(self._committer.run_commit_loop())
        idle_task = asyncio.create_task(self._unload_idle_workshops())
        try:
            yield
        finally:
            idle_task.cancel()
            self._committer.request_stop()
            await commit_task
            self.unload_all_workshops()

    @property
    def lease_term(self) -> str | None:
        """The term under which this node owns workshops, or None while it may own none."""
        return self._journal.lease_term

    def unload_all_workshops(self) -> None:
        for session in list(self.sessions_by_code.values()):
            self._unload_workshop(session)

    def unload_deleted_workshop(self, code: WorkshopCode) -> None:
        """Unload workshop `code`, which has been or is about to be deleted, and clear its feed."""
        if code in self.sessions_by_code:
            self._unload_workshop(self.sessions_by_code[code], keep_feed_topics=False)

    async def read_committed_state(self, code: WorkshopCode) -> Workshop | None:
        """Return the committed state of workshop `code`, whichever node owns it, or None if there is none."""
        try:
            session = await self.open_session(code)
        except NotOwnerError:
            # A whole room asks at once, so calls within a short time share one read.
            remote_reads = self._remote_reads_by_code
            if code not in remote_reads:
                remote_reads[code] = asyncio.create_task(self._read_remote_workshop(code))
                asyncio.get_running_loop().call_later(_REMOTE_READ_CACHE_SECONDS, remote_reads.pop, code)
            return await asyncio.shield(remote_reads[code])
        return None if session is None else session.committed_workshop

    async def _read_remote_workshop(self, code: WorkshopCode) -> Workshop | None:
        stored_workshop = await self._journal.load_workshop(code)
        return None if stored_workshop is None else await _replay_workshop(stored_workshop)

    async def open_session(self, code: WorkshopCode) -> WorkshopSession | None:
        """Return the session of workshop `code`, loading it if necessary, or None if it does not exist.

        Raise NotOwnerError if another node owns it, WorkshopLimitError, or another JournalError.
        """
        async with self._locks_by_code.setdefault(code, asyncio.Lock()):
            if self.lease_term is None:
                self.unload_all_workshops()
            return self.sessions_by_code.get(code) or await self._load_session(code)

    async def delete_workshop(self, code: WorkshopCode) -> LeaseTerm | None:
        """Unload and delete workshop `code`. Return its owner's term, if that was another node."""
        async with self._locks_by_code.setdefault(code, asyncio.Lock()):
            self.unload_deleted_workshop(code)
            owner_term = await self._journal.delete_workshop(code)
        log.info("workshop %s was deleted", self._credentials.derive_log_tag(code))
        return None if owner_term is None else LeaseTerm(owner_term)

    def _check_cooldown(self, code: WorkshopCode) -> None:
        """Raise CooldownError if workshop `code` has had too many recent faults."""
        cutoff_time = time.monotonic() - _COOLDOWN_SECONDS
        fault_count = sum(
            fault_code == code and fault_time > cutoff_time for fault_code, fault_time in self._faults
        )
        if fault_count >= _MAX_FAULTS:
            raise CooldownError(f"workshop failed {fault_count} times in {_COOLDOWN_SECONDS} s")

    async def _load_session(self, code: WorkshopCode) -> WorkshopSession | None:
        """Claim, replay and register workshop `code`, or return None if it does not exist.

        The caller must hold the workshop's lock.
        """
        self._check_cooldown(code)
        initial_term = self.lease_term
        # A full server still checks for another owner, but leaves an unowned workshop for another node.
        await self._journal.claim_workshop(
            code, take_ownership=len(self.sessions_by_code) < limits.MAX_OPEN_WORKSHOPS
        )
        try:
            stored_workshop = await self._journal.load_workshop(code)
            if stored_workshop is None:
                return None
            if len(self.sessions_by_code) >= limits.MAX_OPEN_WORKSHOPS:
                raise WorkshopLimitError(f"{len(self.sessions_by_code)} workshops are loaded already")
            workshop = await _replay_workshop(stored_workshop)
            if self.lease_term != initial_term:
                raise JournalError(f"lease term {initial_term} expired while the workshop was loading")
            session = WorkshopSession(
                workshop,
                stored_workshop.rows,
                self._presence_grace_ms,
                self._committer.request_commit,
                self._reconcile_bots_and_feed,
                None if self._feed_publisher is None else self._feed_publisher.get_feed_topic(code),
            )
        except Exception as error:
            # Clients keep retrying, so every fault of the workshop itself must count towards the cooldown.
            if isinstance(error, CorruptJournalError) or not isinstance(
                error, JournalError | WorkshopLimitError
            ):
                self._faults.append((code, time.monotonic()))
            raise
        self.sessions_by_code[code] = session
        self._reconcile_bots_and_feed(session)
        log_tag = self._credentials.derive_log_tag(code)
        log.info("workshop %s is open, with %d rows", log_tag, len(stored_workshop.rows))
        return session

    def _reconcile_bots_and_feed(self, session: WorkshopSession, *, keep_feed_topics: bool = False) -> None:
        self._bot_supervisor.reconcile_bots(session)
        if self._feed_publisher is not None:
            self._feed_publisher.reconcile_feed(session, keep_feed_topics=keep_feed_topics)

    def _unload_workshop(self, session: WorkshopSession, *, keep_feed_topics: bool = True) -> None:
        """Close `session`. If `keep_feed_topics` is true, leave its retained MQTT messages.

        They are kept when the workshop still has clients, which will load it again here or on another node.
        """
        del self.sessions_by_code[session.code]
        session.close()
        self._reconcile_bots_and_feed(session, keep_feed_topics=keep_feed_topics)

    def _handle_fault(self, session: WorkshopSession) -> None:
        """Log the exception that is being handled, and unload `session`, which raised it."""
        log_tag = self._credentials.derive_log_tag(session.code)
        log.exception("workshop %s failed, and will be reloaded from the journal", log_tag)
        self._metrics.fault_count += 1
        self._faults.append((session.code, time.monotonic()))
        self._unload_workshop(session)

    async def _unload_idle_workshops(self) -> None:
        while True:
            await asyncio.sleep(self._idle_timeout_seconds / 4)
            for session in list(self.sessions_by_code.values()):
                if session.get_idle_seconds() > self._idle_timeout_seconds:
                    self._unload_workshop(session, keep_feed_topics=False)
                    log_tag = self._credentials.derive_log_tag(session.code)
                    log.info("workshop %s is idle, and has left memory", log_tag)
