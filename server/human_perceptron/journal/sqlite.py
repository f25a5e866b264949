"""The SQLite journal backend."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from human_perceptron.journal.base import JournalRow, PersonalData, StoredWorkshop, WorkshopSummary
from human_perceptron.journal.errors import (
    CorruptJournalError,
    JournalError,
    JournalFullError,
    WriteConflictError,
)
from human_perceptron.journal.serialization import decode_batch
from human_perceptron.journal.sqlite_file import get_wal_path, open_for_writing, read_rows
from human_perceptron.journal.text_blocks import FIRST_BLOCK_KEY, BlockKey, read_texts, write_texts
from perceptron_protocol import limits

T = TypeVar("T")

_ROWS_PER_STATEMENT = 100
# Long reads and deletions go in batches, between which other workshops commit.
_ROWS_PER_BATCH = 1000
_BLOCKS_PER_BATCH = 50
_BUSY_TIMEOUT_MS = 5000
_ERASE_RETRY_INTERVAL_SECONDS = 0.5


class SqliteJournal:
    """A `Journal` in one SQLite file. All statements run on one dedicated thread."""

    lease_term = "sole"  # The data directory is locked, so one server owns every workshop.

    def __init__(self, path: Path) -> None:
        has_leftover_wal = get_wal_path(path).exists()
        try:
            self._db = open_for_writing(path)
        except (sqlite3.Error, OSError) as error:
            raise JournalError(f"{path} cannot be opened: {error}") from error
        self._executor = ThreadPoolExecutor(1, "journal")
        self._erase_retry_task: asyncio.Task[None] | None = None
        self._codes_to_purge: set[str] = set()
        if has_leftover_wal:
            self._truncate_wal()

    def close(self) -> None:
        if self._erase_retry_task is not None:
            self._erase_retry_task.cancel()
        self._executor.shutdown()
        self._db.close()

    async def _run_transaction(self, operation: Callable[[], T]) -> T:
        """Run `operation` in a transaction on the journal's thread. Convert SQLite errors to JournalError."""

        def run_operation() -> T:
            try:
                with self._db:
                    return operation()
            except sqlite3.Error as error:
                error_name = getattr(error, "sqlite_errorname", None)
                if error_name is None:  # A decoding error from Python, whose message quotes the value.
                    raise CorruptJournalError("a stored value does not have its column's type") from error
                is_conflict = error_name in ("SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_FOREIGNKEY")
                is_corrupt = error_name.startswith("SQLITE_CORRUPT")
                raise (
                    WriteConflictError if is_conflict else CorruptJournalError if is_corrupt else JournalError
                )(str(error)) from error

        return await asyncio.get_running_loop().run_in_executor(self._executor, run_operation)

    def _insert_records(self, rows: Sequence[JournalRow], personal_data: Sequence[PersonalData]) -> bool:
        """Insert `rows` and apply `personal_data`. Return True if a stored text was replaced or erased."""
        # Each statement releases the GIL and must reacquire it, so one statement inserts many rows.
        for start_index in range(0, len(rows), _ROWS_PER_STATEMENT):
            batch = rows[start_index : start_index + _ROWS_PER_STATEMENT]
            placeholders = ",".join(["(?,?,?,?,?,?)"] * len(batch))
            self._db.execute(f"INSERT INTO rows VALUES {placeholders}", list(chain.from_iterable(batch)))
        return write_texts(self._db, personal_data)

    async def claim_workshop(self, code: str, *, take_ownership: bool = True) -> None:
        pass

    def _insert_summary(self, summary: WorkshopSummary, request_key: str, *, is_hidden: bool) -> bool:
        """Insert the workshop's entry. Return False if `summary.code` is taken."""
        if self._db.execute("SELECT count(*) FROM workshops").fetchall()[0][0] >= limits.MAX_WORKSHOPS:
            raise JournalFullError(f"there are {limits.MAX_WORKSHOPS} workshops already")
        query = "INSERT OR IGNORE INTO workshops VALUES (NULL,?,?,?,?,?)"
        return self._db.execute(query, [*summary, request_key, is_hidden]).rowcount > 0

    def _set_hidden(self, code: str, is_hidden: bool) -> None:
        self._db.execute("UPDATE workshops SET is_hidden = ? WHERE code = ?", [is_hidden, code]).close()

    async def create_workshop(
        self,
        summary: WorkshopSummary,
        request_key: str,
        rows: Sequence[JournalRow],
        personal_data: Sequence[PersonalData] = (),
    ) -> str | None:
        def insert_workshop() -> str | None:
            for (code,) in self._db.execute(
                "SELECT code FROM workshops WHERE request = ?", [request_key]
            ).fetchall():
                return str(code)
            if not self._insert_summary(summary, request_key, is_hidden=False):
                return None
            self._insert_records(rows, personal_data)
            return summary.code

        return await self._run_transaction(insert_workshop)

    async def create_from_batches(
        self, summary: WorkshopSummary, request_key: str, batches: Sequence[bytes]
    ) -> bool:
        try:
            if not await self._run_transaction(
                lambda: self._insert_summary(summary, request_key, is_hidden=True)
            ):
                return False
            for batch in batches:
                start_time = time.monotonic()
                await self._run_transaction(partial(self._insert_records, *decode_batch(batch, summary.code)))
                # A server in another process polls for the write lock, so leave it free half the time.
                await asyncio.sleep(time.monotonic() - start_time)
            await self._run_transaction(lambda: self._set_hidden(summary.code, False))
        except BaseException:
            self._codes_to_purge.add(summary.code)
            self._schedule_erase_retry()
            raise
        return True

    async def check_writable(self) -> None:
        def write_probe_row() -> None:
            # The row has no workshop, so its foreign key check is deferred until it is deleted.
            self._db.execute("BEGIN")
            self._db.execute("PRAGMA defer_foreign_keys = ON")
            self._db.execute("INSERT INTO rows VALUES ('', 0, 0, NULL, NULL, '')")
            self._db.execute("DELETE FROM rows WHERE code = ''")

        await self._run_transaction(write_probe_row)

    async def append_rows(self, rows: Sequence[JournalRow], personal_data: Sequence[PersonalData]) -> None:
        has_erased = await self._run_transaction(lambda: self._insert_records(rows, personal_data))
        if has_erased and not await self._run_transaction(self._truncate_wal):
            self._schedule_erase_retry()

    async def load_workshop(self, code: str) -> StoredWorkshop | None:
        rows: list[JournalRow] = []
        texts: dict[tuple[str, int], str] = {}

        def read_row_batch() -> bool:
            batch = read_rows(self._db, code, rows[-1].sequence if rows else 0, _ROWS_PER_BATCH)
            rows.extend(batch)
            return len(batch) == _ROWS_PER_BATCH

        def read_creation_time() -> int | None:
            query = "SELECT max(created) FROM workshops WHERE code = ? AND NOT is_hidden"
            [(creation_time,)] = self._db.execute(query, [code])
            return None if creation_time is None else int(creation_time)

        if await self._run_transaction(read_creation_time) is None:
            return None
        while await self._run_transaction(read_row_batch):
            pass
        block_key: BlockKey | None = FIRST_BLOCK_KEY
        while block_key is not None:
            read_batch = partial(read_texts, self._db, code, block_key, _BLOCKS_PER_BATCH)
            text_batch, block_key = await self._run_transaction(read_batch)
            texts |= text_batch
        # A deletion may have begun between two batches.
        creation_time = await self._run_transaction(read_creation_time)
        return StoredWorkshop(rows, texts, creation_time) if rows and creation_time is not None else None

    async def list_workshops(self, offset: int, limit: int) -> list[WorkshopSummary]:
        query = (
            "SELECT code, title, created FROM workshops WHERE NOT is_hidden ORDER BY id DESC LIMIT ? OFFSET ?"
        )
        return await self._run_transaction(
            lambda: list(map(WorkshopSummary._make, self._db.execute(query, [limit, offset])))
        )

    async def delete_workshop(self, code: str) -> None:
        await self._run_transaction(lambda: self._set_hidden(code, True))
        self._codes_to_purge.add(code)
        if not await self._finish_erasing():
            self._schedule_erase_retry()

    def _purge_batch(self, code: str) -> bool:
        """Delete part of the workshop `code`, if it is hidden. Return True if more is left."""
        if not self._db.execute("SELECT 1 FROM workshops WHERE code = ? AND is_hidden", [code]).fetchall():
            return False
        for table, key_columns, batch_size in (
            ("text_blocks", "rowid", _BLOCKS_PER_BATCH),
            ("rows", "(code, sequence)", _ROWS_PER_BATCH),
        ):
            batch_query = f"SELECT {key_columns.strip('()')} FROM {table} WHERE code = ? LIMIT ?"
            cursor = self._db.execute(
                f"DELETE FROM {table} WHERE {key_columns} IN ({batch_query})", [code, batch_size]
            )
            if cursor.rowcount == batch_size:
                return True
        self._db.execute("DELETE FROM workshops WHERE code = ?", [code]).close()
        return False

    def _truncate_wal(self) -> bool:
        """Checkpoint and empty the WAL. Return False if a reader or an error prevents that."""
        # Waiting for a reader, such as a backup, would block every workshop's commits.
        self._db.execute("PRAGMA busy_timeout = 0").close()
        try:
            return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        except sqlite3.Error:
            return False
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT_MS}").close()

    async def _finish_erasing(self) -> bool:
        """Purge hidden workshops, and empty the WAL, which has old copies of pages. Return True if done."""
        with suppress(JournalError):
            for code in list(self._codes_to_purge):
                while await self._run_transaction(partial(self._purge_batch, code)):
                    pass
                self._codes_to_purge.discard(code)
        return await self._run_transaction(self._truncate_wal) and not self._codes_to_purge

    def _schedule_erase_retry(self) -> None:
        """Start a task, unless one is running, that repeats `_finish_erasing` until it succeeds."""

        async def retry_until_erased() -> None:
            is_erased = False
            while not is_erased:
                await asyncio.sleep(_ERASE_RETRY_INTERVAL_SECONDS)
                is_erased = await self._finish_erasing()
            self._erase_retry_task = None

        if self._erase_retry_task is None:
            self._erase_retry_task = asyncio.create_task(retry_until_erased())
