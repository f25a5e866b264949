"""Run CPU-bound jobs in worker processes. A thread would share the GIL with every workshop's keystrokes."""

import asyncio
import math
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any, Literal, TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from anyio.lowlevel import RunVar

from human_perceptron import features
from human_perceptron.runtime.job_queue import JobQueue, QueueLimits

T = TypeVar("T")

# Each name has its own queue, so previews, uploads and reports never delay a job that a room waits for.
PoolName = Literal["game", "previews", "reports"]

DEFAULT_TIMEOUT_SECONDS = 120
# A job that has run for this long is long-running; see `JobQueue`.
LONG_JOB_SECONDS = 0.25
# Roughly the cost of starting a worker. A cancelled job that is younger is not worth killing yet.
_WORKER_START_SECONDS = 1
# One core is left to the event loop, unless jobs are long-running.
_MAX_SHORT_JOBS = min(4, max(1, (os.cpu_count() or 1) - 1))
POOL_LIMITS: dict[PoolName, QueueLimits] = {
    "game": QueueLimits(_MAX_SHORT_JOBS, _MAX_SHORT_JOBS + 3, max_jobs_per_workshop=2),
    "previews": QueueLimits(_MAX_SHORT_JOBS, _MAX_SHORT_JOBS + 2, max_jobs_per_workshop=2),
    "reports": QueueLimits(_MAX_SHORT_JOBS, _MAX_SHORT_JOBS + 1, max_jobs_per_workshop=1),
}


def _prepare_worker() -> None:
    """Run in a worker, to import the jobs' modules before the first job arrives."""
    # Ctrl-C in a terminal reaches every process. The server handles it, and stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Importing the registry instead would also load every view, which costs each worker about 4 MB.
    for feature in iter_modules(features.__path__, f"{features.__name__}."):
        if feature.ispkg and find_spec(f"{feature.name}.jobs"):
            import_module(f"{feature.name}.jobs")


def _run_with_alarm(job: Callable[[], T], timeout_seconds: float) -> T:
    """Return `job()`. SIGALRM ends the worker if the server is killed before it enforces the timeout."""
    if sys.platform == "win32":
        return job()
    signal.alarm(math.ceil(timeout_seconds) + 5)
    try:
        return job()
    finally:
        signal.alarm(0)


class _WorkerPool:
    """Queues, timeouts and cancellation on top of anyio's worker processes, for one event loop."""

    def __init__(self) -> None:
        # anyio starts workers with `python -m`, which would put the current directory first on sys.path.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._queues_by_pool_name = {pool_name: JobQueue(limits) for pool_name, limits in POOL_LIMITS.items()}
        self._unlimited_capacity = CapacityLimiter(math.inf)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._spare_worker_task: asyncio.Task[None] | None = None

    def _start_task(self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._discard_task)
        return task

    def _discard_task(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            task.exception()  # Mark it as retrieved: the caller may have been cancelled.

    async def _call_worker(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return await to_process.run_sync(
                function, *arguments, cancellable=True, limiter=self._unlimited_capacity
            )
        except KeyboardInterrupt as error:  # SIGINT reached a worker that was still starting.
            raise BrokenWorkerProcess from error

    async def _ensure_idle_worker(self) -> None:
        """Start a worker unless one is idle or a spare is starting.

        Never cancel this: anyio would leak the process.
        """
        if self._spare_worker_task is not None and not self._spare_worker_task.done():
            await asyncio.wait([self._spare_worker_task])
        await self._call_worker(_prepare_worker)

    def _start_spare_worker(self) -> None:
        """Have a worker ready, so that the job after a long-running one does not wait for one to start."""
        if self._spare_worker_task is None or self._spare_worker_task.done():
            self._spare_worker_task = self._start_task(self._call_worker(_prepare_worker))

    async def run_job(
        self, job: Callable[[], T], pool_name: PoolName, workshop_code: str, timeout_seconds: float
    ) -> T:
        """Implement `run_in_process`."""
        loop = asyncio.get_running_loop()
        # A cancelled caller returns at once, but its slot stays taken until its worker is idle or dead.
        slot = await self._queues_by_pool_name[pool_name].acquire_slot(workshop_code)
        task: asyncio.Task[Any] = self._start_task(self._ensure_idle_worker())
        timers: list[asyncio.TimerHandle] = []

        def release_slot(_: object) -> None:
            for timer in timers:
                timer.cancel()
            slot.release()

        try:
            await asyncio.shield(task)
            job_task: asyncio.Task[T] = self._start_task(
                self._call_worker(_run_with_alarm, job, timeout_seconds)
            )
            task = job_task
            earliest_kill_time = loop.time() + _WORKER_START_SECONDS
            timers.append(loop.call_later(LONG_JOB_SECONDS, slot.mark_long_running))
            timers.append(loop.call_later(_WORKER_START_SECONDS, self._start_spare_worker))
            try:
                async with asyncio.timeout(timeout_seconds):
                    return await asyncio.shield(job_task)
            finally:
                timers.append(loop.call_at(earliest_kill_time, job_task.cancel))
        finally:
            task.add_done_callback(release_slot)


_pool = RunVar[_WorkerPool]("worker pool")


async def run_in_process(
    job: Callable[[], T],
    pool_name: PoolName = "game",
    *,
    workshop_code: str = "",
    timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS,
) -> T:
    """Return `job()` from a worker process. `job` and its result must pickle.

    Raise TimeoutError `timeout_seconds` after the job starts, and BrokenWorkerProcess if the worker dies.
    A timeout or a cancellation kills the worker. Jobs are queued fairly by `workshop_code`.
    """
    pool = _pool.get(None)
    if pool is None:
        _pool.set(pool := _WorkerPool())
    return await pool.run_job(job, pool_name, workshop_code, timeout_seconds)
