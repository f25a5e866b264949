"""Selection of the journal's backend. Each backend is imported only when it is used, for a quick startup."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from human_perceptron.journal.base import Journal

JOURNAL_FILE_NAME = "journal.sqlite3"


@asynccontextmanager
async def open_journal(data_directory: Path, database_url: str | None) -> "AsyncIterator[Journal]":
    """Open the PostgreSQL journal at `database_url` or, if that is None, the SQLite one in `data_directory`.

    The journal is created if it does not exist.
    """
    if database_url is not None:
        from human_perceptron.journal.postgres import open_postgres

        async with open_postgres(database_url) as postgres_journal:
            yield postgres_journal
        return
    from human_perceptron.journal.sqlite import SqliteJournal

    if not (path := data_directory / JOURNAL_FILE_NAME).exists():
        path.touch(mode=0o600)  # The file will hold players' names.
    with closing(SqliteJournal(path)) as sqlite_journal:
        yield sqlite_journal
