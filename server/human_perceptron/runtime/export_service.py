"""Reports, replays and imports. Each runs in a worker process, on the journal's rows."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from anyio import BrokenWorkerProcess

from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import Journal, WorkshopSummary
from human_perceptron.journal.serialization import encode_workshop
from human_perceptron.reports import jobs
from human_perceptron.reports.options import ExportFile, PreparedImport
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.join_codes import generate_code
from human_perceptron.runtime.process_pool import run_in_process
from perceptron_protocol.http_types import ImportProblem

_IMPORT_TIMEOUT_SECONDS = 120
# All imports share this key in the job queue, so together they get one workshop's share of the workers.
_IMPORT_QUEUE_KEY = "imports"
_MAX_CACHED_JOURNALS = 4


async def store_import(journal: Journal, prepared_import: PreparedImport) -> str:
    """Store the imported workshop under a new code, and return that code."""
    request_key = f"import/{secrets.token_hex(16)}"
    while True:
        summary = WorkshopSummary(generate_code(), prepared_import.title, prepared_import.created_at)
        if await journal.create_from_batches(summary, request_key, prepared_import.batches):
            return summary.code


class ExportService:
    """Reads a workshop's journal for export jobs, and stores validated imports."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # A workshop runs one job at a time, or a whole room's requests would each load its journal.
        self._locks_by_code: WeakValueDictionary[WorkshopCode, asyncio.Lock] = WeakValueDictionary()
        self._cached_journals: deque[tuple[Workshop, bytes]] = deque(maxlen=_MAX_CACHED_JOURNALS)

    def clear_cache(self) -> None:
        """Drop the cached journals, which may include that of a deleted workshop."""
        self._cached_journals.clear()

    async def _load_journal(self, code: WorkshopCode, workshop: Workshop | None) -> bytes | None:
        for cached_workshop, cached_journal in self._cached_journals:
            if cached_workshop is workshop:
                return cached_journal
        if (stored_workshop := await self._journal.load_workshop(code)) is None:
            return None
        serialized_journal = encode_workshop(stored_workshop)
        if workshop is not None:
            self._cached_journals.append((workshop, serialized_journal))
        return serialized_journal

    async def run_export(
        self, code: WorkshopCode, job: Callable[[bytes], ExportFile], workshop: Workshop | None = None
    ) -> ExportFile | None:
        """Return the result of `job` on the serialized journal of `code`, or None if there is none.

        Calls that pass the same `workshop` object share one read of the journal.
        """
        async with self._locks_by_code.setdefault(code, asyncio.Lock()):
            if (serialized_journal := await self._load_journal(code, workshop)) is None:
                return None
            return await run_in_process(partial(job, serialized_journal), "reports", workshop_code=code)

    async def import_workshop(self, data: bytes) -> str | ImportProblem:
        """Validate and store the JSON export `data`, and return the new workshop's code.

        Validation replays the events in a worker, so a file whose replay never ends costs only that worker.
        """
        job = partial(jobs.prepare_import, data)
        try:
            result = await run_in_process(
                job, "reports", workshop_code=_IMPORT_QUEUE_KEY, timeout_seconds=_IMPORT_TIMEOUT_SECONDS
            )
        except TimeoutError:
            return ImportProblem("too_slow", str(_IMPORT_TIMEOUT_SECONDS))
        except BrokenWorkerProcess:
            return ImportProblem("impossible", "BrokenWorkerProcess")
        return result if isinstance(result, ImportProblem) else await store_import(self._journal, result)
