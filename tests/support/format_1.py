"""The format 1 golden journal, installed in either store as the release that wrote it would have."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from human_perceptron.journal.base import JournalRow, StoredWorkshop
from tests.support.services import Postgres

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "golden" / "format-1"
TOKENS = json.loads((FORMAT_1_DIRECTORY / "tokens.json").read_text())


def query_golden_file(query):
    """Return the rows of `query`, without modifying the golden SQLite file."""
    uri = f"{(FORMAT_1_DIRECTORY / 'journal.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        return db.execute(query).fetchall()


def read_golden_workshop():
    """Return the golden journal's only workshop as a `StoredWorkshop`."""
    texts = {
        (kind, text_id): text for kind, text_id, text in query_golden_file("SELECT kind, id, text FROM words")
    }
    [(creation_time,)] = query_golden_file("SELECT created FROM workshops")
    return StoredWorkshop(
        list(map(JournalRow._make, query_golden_file("SELECT * FROM rows"))), texts, creation_time
    )


def install_sqlite_journal(data_directory):
    """Copy the golden journal into `data_directory`, and return the path of the copy."""
    data_directory.mkdir(exist_ok=True)
    return Path(shutil.copy(FORMAT_1_DIRECTORY / "journal.sqlite3", data_directory))


async def install_postgres_journal(postgres: Postgres):
    """Create a format 1 database that holds the golden workshop, and return its name."""
    database_name = await postgres.create_database()
    db = await asyncpg.connect(postgres.get_url(database_name))
    try:
        await db.execute((FORMAT_1_DIRECTORY / "postgres.sql").read_text())
        await db.execute("INSERT INTO perceptron.journal VALUES (1)")
        await db.fetchval(
            "SELECT perceptron.shelve($1, $2, $3, $4, 10, $5, $6)",
            *query_golden_file("SELECT code, title, created, request FROM workshops")[0],
            *(json.dumps(query_golden_file(f"SELECT * FROM {table}")) for table in ("rows", "words")),
        )
    finally:
        await db.close()
    return database_name
