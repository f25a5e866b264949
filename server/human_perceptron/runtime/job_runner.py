"""Run the jobs that a workshop's state calls for, with timeouts, retries and cancellation."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from human_perceptron.game.engine import JOB_KINDS
from human_perceptron.game.events import Event
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.runtime.process_pool import PoolName, run_in_process
from perceptron_protocol.views import BackgroundJobKind, FailedJob

log = logging.getLogger(__name__)

# The timeout of one attempt at a job.
TIMEOUT_SECONDS = 30
# The delay before each attempt.
ATTEMPT_DELAYS_SECONDS = (0, 1, 2)


@dataclass
class _JobTask:
    """A job's function, and the task that runs it. The task's result is None if the job succeeded."""

    function: BackgroundJob
    task: asyncio.Task[FailedJob | None]

    def get_failure(self) -> FailedJob | None:
        return self.task.result() if self.task.done() else None


class JobRunner:
    """Runs one workshop's jobs, each in its own task.

    `on_result` records a job's event. `on_finished` is called when a job has succeeded or used up its
    attempts, and must lead to a call of `reconcile_jobs`.
    """

    def __init__(
        self,
        workshop_code: str,
        on_result: Callable[[BackgroundJob, Event], None],
        on_finished: Callable[[], None],
    ) -> None:
        self._workshop_code = workshop_code
        self._on_result, self._on_finished = on_result, on_finished
        self._jobs: list[_JobTask] = []
        # Replaced only when its value changes, because the section cache compares by identity.
        self.failed_jobs: tuple[FailedJob, ...] = ()

    def reconcile_jobs(self, required_functions: Iterable[BackgroundJob]) -> None:
        """Start each of `required_functions` that is neither running nor failed. Cancel other jobs."""
        # A successful job is required again if the commit of its event failed.
        previous_jobs = [job for job in self._jobs if not job.task.done() or job.get_failure()]
        self._jobs = [
            next((job for job in previous_jobs if job.function == function), None)
            or _JobTask(function, asyncio.create_task(self._run_job(function, JOB_KINDS[type(function)])))
            for function in required_functions
        ]
        for job in previous_jobs:
            if job not in self._jobs:
                job.task.cancel()
        failed_jobs = tuple(failure for job in self._jobs if (failure := job.get_failure()))
        if failed_jobs != self.failed_jobs:
            self.failed_jobs = failed_jobs

    def clear_failures(self) -> None:
        """Make the next `reconcile_jobs` restart the failed jobs."""
        self._jobs = [job for job in self._jobs if not job.get_failure()]

    async def _run_job(self, function: BackgroundJob, kind: BackgroundJobKind) -> FailedJob | None:
        """Attempt `function` until it succeeds, and return None. Otherwise return its last failure."""
        pool_name: PoolName = "previews" if kind == "preview" else "game"
        failure = None
        for attempt, delay_seconds in enumerate(ATTEMPT_DELAYS_SECONDS, 1):
            await asyncio.sleep(delay_seconds)
            try:
                event = await run_in_process(
                    function, pool_name, workshop_code=self._workshop_code, timeout_seconds=TIMEOUT_SECONDS
                )
                self._on_result(function, event)
            except Exception as error:
                log.exception("%s job failed on attempt %d of %d", kind, attempt, len(ATTEMPT_DELAYS_SECONDS))
                failure = FailedJob(kind, "timeout" if isinstance(error, TimeoutError) else "error")
            else:
                failure = None
                break
        self._on_finished()
        return failure
