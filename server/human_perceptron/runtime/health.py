"""The health check: whether the journal accepts writes."""

import asyncio
from time import monotonic

from human_perceptron.journal.base import Journal
from human_perceptron.journal.errors import JournalError
from human_perceptron.runtime.metrics import ServerMetrics

# Anybody may request a check, and each probe is a disk sync, so checks share a probe for this long.
_PROBE_CACHE_SECONDS = 1
_PROBE_TIMEOUT_SECONDS = 5


class HealthCheck:
    """Probes with a real write, so that an idle server notices both a failure and the recovery."""

    def __init__(self, journal: Journal, metrics: ServerMetrics) -> None:
        self._journal, self._metrics = journal, metrics
        self._probe_task: asyncio.Task[bool] | None = None
        self._expiry_time = 0.0
        self._failed_commit_count = 0

    async def is_journal_writable(self) -> bool:
        """Return the result of a recent probe, or of a new one. A probe that times out has failed."""
        has_commit_failed = self._metrics.failed_commit_count != self._failed_commit_count
        is_stale = monotonic() >= self._expiry_time or has_commit_failed
        if self._probe_task is None or (self._probe_task.done() and is_stale):
            self._expiry_time = monotonic() + _PROBE_CACHE_SECONDS
            self._failed_commit_count = self._metrics.failed_commit_count
            self._probe_task = asyncio.create_task(self._probe_journal())
        probe = self._probe_task
        await asyncio.wait([probe], timeout=_PROBE_TIMEOUT_SECONDS)
        return probe.done() and probe.result()

    async def _probe_journal(self) -> bool:
        try:
            await self._journal.check_writable()
        except JournalError:
            return False
        return True
