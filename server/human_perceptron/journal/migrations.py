"""Upgrades a journal of an older format to `JOURNAL_FORMAT`, in one transaction.

Format 2 only adds event types and optional fields, so format 1 rows and exported JSON are valid as they are.
"""

import logging
import os
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from human_perceptron.journal import text_blocks
from human_perceptron.journal.base import JOURNAL_FORMAT, PersonalData
from human_perceptron.journal.errors import JournalError

if TYPE_CHECKING:
    from asyncpg import Connection, Record

log = logging.getLogger(__name__)

_LOCK_TIMEOUT_SECONDS = 10


class Migration(NamedTuple):
    """The step from one format to the next. Each function runs inside the upgrade's transaction.

    `upgrade_postgres` must also make the previous format's statements fail, because a node that was frozen
    during the upgrade can resume. The functions of postgres_functions.sql are replaced after the last step.
    """

    upgrade_sqlite: Callable[[sqlite3.Connection], None]
    upgrade_postgres: "Callable[[Connection[Record]], Awaitable[None]]"


def _upgrade_sqlite_from_1(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE workshops ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0")
    db.execute(text_blocks.SCHEMA)
    for (code,) in db.execute("SELECT code FROM workshops").fetchall():
        text_blocks.write_texts(
            db, map(PersonalData._make, db.execute("SELECT * FROM words WHERE code = ?", [code]))
        )
    db.execute("DROP TABLE words")


async def _upgrade_postgres_from_1(db: "Connection[Record]") -> None:
    # These changes make every statement of a format 1 node fail. That node loads and lists by `created`,
    # deletes by `owner`, and creates with `shelve`. It can no longer insert a lease, without which it can
    # neither claim nor append.
    await db.execute("""
        ALTER TABLE perceptron.workshops RENAME created TO created_at;
        ALTER TABLE perceptron.workshops RENAME owner TO owner_term;
        ALTER TABLE perceptron.journal ADD PRIMARY KEY (format);
        ALTER TABLE perceptron.leases ADD format integer NOT NULL REFERENCES perceptron.journal;
        CREATE INDEX words_by_seat ON perceptron.words (code, seat);
        DROP FUNCTION perceptron.shelve, perceptron.claim, perceptron.put;
    """)


# Keyed by the format that each step upgrades from.
MIGRATIONS = {1: Migration(_upgrade_sqlite_from_1, _upgrade_postgres_from_1)}


def check_format(stored_format: int, subject: str) -> None:
    """Raise JournalError, with a message about `subject`, unless this release can read `stored_format`."""
    if stored_format > JOURNAL_FORMAT:
        raise JournalError(
            f"{subject} has format {stored_format}, and this release reads up to {JOURNAL_FORMAT}: "
            "use a newer one"
        )
    if stored_format != JOURNAL_FORMAT and stored_format not in MIGRATIONS:
        raise JournalError(f"{subject} has format {stored_format}, which no release writes")


def get_backup_path(path: Path) -> Path:
    """Return the path of the copy that is made of the journal at `path` before an upgrade."""
    return path.with_name(f"{path.name}.before-upgrade")


def _write_backup(db: sqlite3.Connection, backup_path: Path) -> None:
    """Copy `db` to `backup_path` atomically, with permissions as restrictive as the journal's."""
    partial_path = backup_path.with_name(f"{backup_path.name}.partial")
    partial_path.unlink(missing_ok=True)
    partial_path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial_path)) as backup_db:
            backup_db.executescript("PRAGMA journal_mode = OFF; PRAGMA fullfsync = ON;")
            db.backup(backup_db)
        os.replace(partial_path, backup_path)
    finally:
        partial_path.unlink(missing_ok=True)


def upgrade_sqlite(db: sqlite3.Connection, path: Path) -> None:
    """Upgrade the file at `path`, to which `db` has exclusive access. Then call `remove_sqlite_backup`."""
    [(stored_format,)] = db.execute("PRAGMA user_version")
    if stored_format >= JOURNAL_FORMAT:
        return
    _write_backup(db, get_backup_path(path))
    with db:
        db.execute("BEGIN")
        for source_format in range(stored_format, JOURNAL_FORMAT):
            MIGRATIONS[source_format].upgrade_sqlite(db)
        db.execute(f"PRAGMA user_version = {JOURNAL_FORMAT}")
        # This table marks the backup as redundant. Without the mark, a backup may come from another file's
        # failed upgrade, and must be kept.
        db.execute("CREATE TABLE IF NOT EXISTS backup_removal_pending (unused)")
    log.info("the journal was upgraded from format %d to %d", stored_format, JOURNAL_FORMAT)


def remove_sqlite_backup(db: sqlite3.Connection, path: Path) -> None:
    """Remove the backup of a committed upgrade, since names could not be erased from it."""
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_removal_pending'").fetchall():
        get_backup_path(path).unlink(missing_ok=True)
        db.execute("DROP TABLE IF EXISTS backup_removal_pending")


async def run_postgres_script(db: "Connection[Record]", file_name: str) -> None:
    """Execute the SQL file `file_name` of this package."""
    await db.execute((files(__package__) / file_name).read_text("utf-8"))


async def _check_no_live_nodes(db: "Connection[Record]", stored_format: int) -> None:
    """Raise JournalError if any node holds an unexpired lease."""
    if node_count := await db.fetchval(
        "SELECT count(*) FROM perceptron.leases WHERE expires > clock_timestamp()"
    ):
        raise JournalError(
            f"it has format {stored_format}, and cannot be upgraded to {JOURNAL_FORMAT} while nodes of "
            f"an older release hold a lease ({node_count} now): stop them all, then start this one"
        )


async def upgrade_postgres(db: "Connection[Record]", stored_format: int) -> None:
    """Upgrade the schema, inside the transaction that `db` has open."""
    # The first check takes no lock, so a refused upgrade does not delay the running nodes.
    await _check_no_live_nodes(db, stored_format)
    await db.execute(f"SET LOCAL lock_timeout = '{_LOCK_TIMEOUT_SECONDS}s'")
    await db.execute("LOCK perceptron.workshops, perceptron.leases")
    await _check_no_live_nodes(db, stored_format)
    await db.execute("DELETE FROM perceptron.leases")
    for source_format in range(stored_format, JOURNAL_FORMAT):
        await MIGRATIONS[source_format].upgrade_postgres(db)
    await run_postgres_script(db, "postgres_functions.sql")
    await db.execute("UPDATE perceptron.journal SET format = $1", JOURNAL_FORMAT)
