"""The commit loop, which writes the pending rows of all workshops in one transaction."""

import asyncio
import logging
import time
from collections.abc import Callable

from human_perceptron.journal.base import Journal
from human_perceptron.journal.errors import JournalError, UnknownCommitOutcomeError, WriteConflictError
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.workshop_session import CommitBatch, WorkshopSession

log = logging.getLogger(__name__)

# A disk sync costs the same for one row as for fifty, so a busy server waits between commits to collect more
# rows. There is no delay after a commit of one workshop.
_DELAY_PER_WORKSHOP_SECONDS = 0.002
_MAX_DELAY_SECONDS = 0.008


class GroupCommitter:
    """Commits sessions' batches, and reports each outcome to its session.

    Both callbacks must unload the session. `on_fault` is called in an `except` block, for a session that
    raised. `on_stale` is called for a session whose state may differ from the journal's.
    """

    def __init__(
        self,
        journal: Journal,
        metrics: ServerMetrics,
        on_fault: Callable[[WorkshopSession], None],
        on_stale: Callable[[WorkshopSession], None],
    ) -> None:
        self._journal = journal
        self._metrics = metrics
        self._on_fault, self._on_stale = on_fault, on_stale
        self._has_last_write_failed = False
        self._pending_sessions: dict[WorkshopSession, None] = {}  # An ordered set.
        self._commit_requested = asyncio.Event()
        self._is_stopping = False

    def request_commit(self, session: WorkshopSession) -> None:
        """Include `session` in the next commit."""
        self._pending_sessions[session] = None
        self._commit_requested.set()

    def request_stop(self) -> None:
        """Make `run_commit_loop` return after it has committed the pending sessions."""
        self._is_stopping = True
        self._commit_requested.set()

    async def run_commit_loop(self) -> None:
        is_final_commit = False
        while not is_final_commit:
            await self._commit_requested.wait()
            is_final_commit = self._is_stopping
            if not is_final_commit:
                self._commit_requested.clear()
            sessions, self._pending_sessions = self._pending_sessions, {}
            await self._commit_sessions([session for session in sessions if not session.is_closed])
            if len(sessions) > 1:
                delay_seconds = _DELAY_PER_WORKSHOP_SECONDS * (len(sessions) - 1)
                await asyncio.sleep(min(_MAX_DELAY_SECONDS, delay_seconds))

    async def _commit_sessions(self, sessions: list[WorkshopSession]) -> None:
        batches: dict[WorkshopSession, CommitBatch] = {}
        for session in sessions:
            try:
                batches[session] = session.take_batch()
            except Exception:
                self._on_fault(session)
        batches_with_rows = {session: batch for session, batch in batches.items() if batch.rows}
        errors_by_session = await self._write_batches(batches_with_rows) if batches_with_rows else {}
        for session, batch in batches.items():
            if session.is_closed:
                continue
            # Without a lease, even a reply that needed no write could be out of date.
            if (
                isinstance(errors_by_session.get(session), WriteConflictError)
                or self._journal.lease_term is None
            ):
                self._on_stale(session)
                continue
            try:
                if session in errors_by_session:
                    session.roll_back_batch(batch)
                else:
                    session.confirm_batch(batch)
            except Exception:
                self._on_fault(session)

    async def _write_batches(
        self, batches: dict[WorkshopSession, CommitBatch]
    ) -> dict[WorkshopSession, Exception]:
        """Append `batches` in one transaction, and return the error of each session whose write failed.

        If the transaction certainly failed, retry each batch alone, so that one does not fail the others.
        """
        rows = [row for batch in batches.values() for row in batch.rows]
        start_time = time.monotonic()
        try:
            personal_data = [entry for batch in batches.values() for entry in batch.personal_data]
            await self._journal.append_rows(rows, personal_data)
        except Exception as error:
            if (
                len(batches) > 1
                and not isinstance(error, UnknownCommitOutcomeError)
                and self._journal.lease_term is not None
            ):
                errors_by_session: dict[WorkshopSession, Exception] = {}
                for session, batch in batches.items():
                    errors_by_session |= await self._write_batches({session: batch})
                return errors_by_session
            if isinstance(error, JournalError):
                log.error("the journal could not be written: %s", error)
            else:
                log.exception("a commit of %d rows failed", len(rows))
            self._metrics.failed_commit_count += 1
            self._has_last_write_failed = True
            return dict.fromkeys(batches, error)
        self._metrics.record_commit(len(rows), time.monotonic() - start_time)
        if self._has_last_write_failed:
            self._has_last_write_failed = False
            log.warning("the journal can be written again")
        return {}
