"""Admission control for worker jobs: which queued job starts next, and when."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple


class QueueLimits(NamedTuple):
    """Maximum numbers of running jobs. A job is short until its holder marks it as long-running."""

    max_short_jobs: int
    max_total_jobs: int
    max_jobs_per_workshop: int


class Slot(NamedTuple):
    """Permission to run one job. Call `release` exactly once."""

    mark_long_running: Callable[[], None]
    release: Callable[[], None]


class JobQueue:
    """Round-robin over workshops, and first in, first out within one.

    A long-running job no longer counts towards `max_short_jobs`. The next job starts in another process,
    and the operating system shares the cores between them.
    """

    def __init__(self, limits: QueueLimits) -> None:
        self._limits = limits
        # The keys are in order of service. A job is represented by the event that admits it.
        self._waiters_by_code: dict[str, deque[asyncio.Event]] = {}
        self._running_counts = Counter[str]()
        self._short_jobs: set[asyncio.Event] = set()

    async def acquire_slot(self, workshop_code: str) -> Slot:
        """Wait until a job of this workshop may start."""
        admission = asyncio.Event()

        def mark_long_running() -> None:
            self._short_jobs.discard(admission)
            self._admit_waiters()

        def release_slot() -> None:
            if admission.is_set():
                self._running_counts -= Counter([workshop_code])
                self._short_jobs.discard(admission)
            else:
                self._waiters_by_code[workshop_code].remove(admission)
            # Requeue this workshop behind those that arrived while its job ran.
            if waiters := self._waiters_by_code.pop(workshop_code, None):
                self._waiters_by_code[workshop_code] = waiters
            self._admit_waiters()

        self._waiters_by_code.setdefault(workshop_code, deque()).append(admission)
        self._admit_waiters()
        try:
            await admission.wait()
        except asyncio.CancelledError:
            release_slot()
            raise
        return Slot(mark_long_running, release_slot)

    def _admit_waiters(self) -> None:
        """Admit jobs while the limits allow, first from the workshop with the fewest running jobs."""
        limits, running_counts = self._limits, self._running_counts
        while (
            len(self._short_jobs) < limits.max_short_jobs and running_counts.total() < limits.max_total_jobs
        ):
            eligible_codes = (
                code for code in self._waiters_by_code if running_counts[code] < limits.max_jobs_per_workshop
            )
            workshop_code = min(eligible_codes, key=running_counts.__getitem__, default=None)
            if workshop_code is None:
                return
            admission = self._waiters_by_code[workshop_code].popleft()
            if not self._waiters_by_code[workshop_code]:
                del self._waiters_by_code[workshop_code]
            running_counts[workshop_code] += 1
            self._short_jobs.add(admission)
            admission.set()
