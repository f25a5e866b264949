"""The SQLite journal file: its schema, opening it for writing, and read-only snapshots of it."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from human_perceptron.journal import migrations, text_blocks
from human_perceptron.journal.base import JOURNAL_FORMAT, JournalRow, StoredWorkshop
from human_perceptron.journal.errors import JournalError

T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"HPer")
_EXCLUSIVE_LOCK_TIMEOUT_SECONDS = 1
# Pages are small, because a commit rewrites one page for each workshop that it includes. On macOS, a sync
# reaches the disk only with fullfsync.
_WRITER_PRAGMAS = """
PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 4000;
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
"""
# A workshop is hidden while it is being imported or deleted, each of which can take many transactions.
_SCHEMA = f"""
BEGIN;
CREATE TABLE workshops (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    created INTEGER NOT NULL,
    request TEXT NOT NULL UNIQUE,
    is_hidden INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE rows (
    code TEXT NOT NULL REFERENCES workshops (code) ON DELETE CASCADE,
    sequence INTEGER NOT NULL,
    at INTEGER NOT NULL,
    sender TEXT,
    request INTEGER,
    events TEXT NOT NULL,
    PRIMARY KEY (code, sequence)
) WITHOUT ROWID;
{text_blocks.SCHEMA};
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {JOURNAL_FORMAT};
COMMIT;
"""


def get_wal_path(path: Path) -> Path:
    """Return the path of the write-ahead log of the database at `path`."""
    return path.with_name(f"{path.name}-wal")


def _connect_read_only(path: Path, uri_query: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?{uri_query}", uri=True)


def _read_format(db: sqlite3.Connection, path: Path) -> int | None:
    """Return the format number of `db`, or None if it has no tables.

    Raise JournalError if the file belongs to another program, or this release cannot read its format.
    """
    [(application_id, stored_format, table_count)] = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    )
    if not table_count:
        return None
    if application_id != _APPLICATION_ID:
        raise JournalError(f"{path} is not a Human Perceptron journal")
    migrations.check_format(stored_format, str(path))
    return int(stored_format)


def _run_exclusively(path: Path, operation: Callable[[sqlite3.Connection], None]) -> bool:
    """Run `operation` with an exclusive lock on `path`.

    Return False instead if the file is open elsewhere.
    """
    with closing(sqlite3.connect(path, timeout=_EXCLUSIVE_LOCK_TIMEOUT_SECONDS)) as db:
        try:
            # In WAL mode even an idle connection holds a shared lock on the file.
            db.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {_WRITER_PRAGMAS} BEGIN EXCLUSIVE; COMMIT;")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return False
            raise
        operation(db)
        return True


def _upgrade_file(path: Path, stored_format: int) -> None:
    """Upgrade the file at `path` from `stored_format`, or raise JournalError and leave it unchanged."""
    try:
        is_upgraded = _run_exclusively(path, lambda db: migrations.upgrade_sqlite(db, path))
    except (sqlite3.Error, OSError) as error:
        raise JournalError(
            f"{path} could not be upgraded from format {stored_format} to {JOURNAL_FORMAT}, "
            f"and is unchanged: {error}"
        ) from error
    if not is_upgraded:
        raise JournalError(
            f"{path} has format {stored_format}, and cannot be upgraded to {JOURNAL_FORMAT} while another "
            "program has it open: stop the older server first"
        )


def _delete_hidden_workshops(db: sqlite3.Connection) -> None:
    with db:
        db.execute("DELETE FROM workshops WHERE is_hidden")


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Return a read-write connection to the journal at `path`.

    Create or upgrade the schema first, and clean up after an import or a deletion that was interrupted.
    """
    # Nothing may be written before the format is known, and a read-write connection would checkpoint an
    # existing WAL when it closes.
    with closing(
        _connect_read_only(path, "mode=ro") if get_wal_path(path).exists() else sqlite3.connect(path)
    ) as db:
        stored_format = _read_format(db, path)
        has_hidden_workshops = (
            stored_format == JOURNAL_FORMAT
            and db.execute("SELECT 1 FROM workshops WHERE is_hidden").fetchall()
        )
    if stored_format is not None and stored_format < JOURNAL_FORMAT:
        _upgrade_file(path, stored_format)
    elif has_hidden_workshops:
        # This does nothing if another process has the file open: it may still be importing or deleting them.
        _run_exclusively(path, _delete_hidden_workshops)
    with ExitStack() as cleanup_stack:
        db = cleanup_stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
        db.executescript(_WRITER_PRAGMAS)
        if _read_format(db, path) is None:
            db.executescript(_SCHEMA)
        migrations.remove_sqlite_backup(db, path)
        cleanup_stack.pop_all()
    return db


def read_rows(
    db: sqlite3.Connection, code: str, after_sequence: int = 0, row_limit: int = -1
) -> list[JournalRow]:
    """Return up to `row_limit` rows (all, if it is -1) of the workshop `code` after `after_sequence`."""
    query = "SELECT * FROM rows WHERE code = ? AND sequence > ? ORDER BY sequence LIMIT ?"
    return list(map(JournalRow._make, db.execute(query, [code, after_sequence, row_limit]).fetchall()))


def _read_snapshot(path: Path, read: Callable[[sqlite3.Connection, int], T]) -> T:
    """Return `read(db, stored_format)` from one read transaction, whether or not a server has `path` open.

    No file is written or created.
    """

    def read_in_transaction(uri_query: str) -> T:
        with closing(_connect_read_only(path, uri_query)) as db:
            db.execute("BEGIN")
            if (stored_format := _read_format(db, path)) is None:
                raise JournalError(f"{path} is empty")
            return read(db, stored_format)

    try:
        # Even a reader creates a WAL where there is none, unless it declares the file immutable.
        if not get_wal_path(path).exists():
            result = read_in_transaction("immutable=1")
            if not get_wal_path(path).exists():
                return result
        return read_in_transaction("mode=ro")
    except sqlite3.Error as error:
        raise JournalError(f"{path}: {error}") from error


def _get_visibility_condition(stored_format: int) -> str:
    """Return the SQL condition that excludes hidden workshops, which format 1 does not have."""
    return "true" if stored_format == 1 else "NOT is_hidden"


def read_workshop(path: Path, code: str) -> StoredWorkshop | None:
    """Return the workshop `code` from the journal at `path`, or None, without changing the file."""

    def query_workshop(db: sqlite3.Connection, stored_format: int) -> StoredWorkshop | None:
        query = f"SELECT created FROM workshops WHERE code = ? AND {_get_visibility_condition(stored_format)}"
        workshop_rows, rows = db.execute(query, [code]).fetchall(), read_rows(db, code)
        if stored_format == 1:
            cursor = db.execute("SELECT kind, id, text FROM words WHERE code = ?", [code])
            texts = {(kind, text_id): text for kind, text_id, text in cursor}
        else:
            texts, _ = text_blocks.read_texts(db, code)
        return StoredWorkshop(rows, texts, workshop_rows[0][0]) if rows and workshop_rows else None

    return _read_snapshot(path, query_workshop)


def back_up_journal(path: Path, target_path: Path) -> int:
    """Copy a consistent snapshot of the journal at `path` to `target_path`. Return its workshop count."""

    def write_copy(db: sqlite3.Connection, stored_format: int) -> int:
        with closing(sqlite3.connect(target_path)) as target_db:
            db.backup(target_db)
            query = f"SELECT count(*) FROM workshops WHERE {_get_visibility_condition(stored_format)}"
            return int(target_db.execute(query).fetchone()[0])

    return _read_snapshot(path, write_copy)
