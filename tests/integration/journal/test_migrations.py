"""Tests that upgrading a format 1 journal is atomic, and locks out the release that wrote it."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count

import asyncpg
import pytest

from human_perceptron.journal import migrations
from human_perceptron.journal.base import JOURNAL_FORMAT
from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.postgres import open_postgres
from human_perceptron.journal.sqlite import SqliteJournal
from human_perceptron.journal.sqlite_file import read_workshop
from tests.support.cli_runner import run_cli
from tests.support.format_1 import (
    TOKENS,
    install_postgres_journal,
    install_sqlite_journal,
    read_golden_workshop,
)
from tests.support.kill_points import open_and_close_journal, run_and_kill

CODE = TOKENS["code"]
FORMAT_1_LEASE_STATEMENT = (
    "INSERT INTO perceptron.leases SELECT 'old', 'key', clock_timestamp() + interval '1 hour'"
)


def query_file(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchall()


def read_file_format(path):
    return query_file(path, "PRAGMA user_version")[0][0]


async def read_database_format(postgres, database_name):
    return (await postgres.run_sql(database_name, "SELECT format FROM perceptron.journal"))[0][0]


async def load_read_only(database_url):
    async with open_postgres(database_url, create=False) as journal:
        return await journal.load_workshop(CODE)


async def test_sqlite_upgrade_survives_sigkill_at_every_line(tmp_path):
    expected, states_after_kill = read_golden_workshop(), set()
    for line_count in count(1):
        path = install_sqlite_journal(tmp_path / str(line_count))
        if not await run_and_kill(migrations, line_count, open_and_close_journal, path.parent, None):
            break
        backup_path = migrations.get_backup_path(path)
        states_after_kill.add((read_file_format(path), backup_path.exists()))
        assert read_workshop(path, CODE) == expected
        if backup_path.exists():
            assert (read_workshop(backup_path, CODE), backup_path.stat().st_mode & 0o077) == (expected, 0)
        SqliteJournal(path).close()
        assert list(path.parent.iterdir()) == [path]
        assert (read_file_format(path), read_workshop(path, CODE)) == (JOURNAL_FORMAT, expected)
    assert states_after_kill == {(1, False), (1, True), (JOURNAL_FORMAT, True), (JOURNAL_FORMAT, False)}


async def test_postgres_upgrade_survives_sigkill_at_every_line(postgres, tmp_path):
    database_name = await install_postgres_journal(postgres)
    url, expected = postgres.get_url(database_name), read_golden_workshop()
    for line_count in count(1):
        if not await run_and_kill(migrations, line_count, open_and_close_journal, tmp_path, url):
            break
        assert (await load_read_only(url), await read_database_format(postgres, database_name)) == (
            expected,
            1,
        )
    assert line_count > 15
    assert (await load_read_only(url), await read_database_format(postgres, database_name)) == (
        expected,
        JOURNAL_FORMAT,
    )


def test_failed_sqlite_upgrade_rolls_back_and_keeps_the_backup(tmp_path):
    path = install_sqlite_journal(tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE text_blocks (conflict)")
    schema = query_file(path, "SELECT sql FROM sqlite_master")
    with pytest.raises(JournalError, match=r"could not be upgraded from format 1 .* already exists"):
        SqliteJournal(path)
    assert (read_file_format(path), query_file(path, "SELECT sql FROM sqlite_master")) == (1, schema)
    # The backup may now be the only copy, so a new journal in the same directory must not remove it.
    for file in set(tmp_path.iterdir()) - {migrations.get_backup_path(path)}:
        file.unlink()
    for _ in range(2):
        SqliteJournal(path).close()
    assert read_workshop(migrations.get_backup_path(path), CODE) == read_golden_workshop()


def test_sqlite_upgrade_is_refused_while_an_idle_server_has_the_file_open(tmp_path):
    path = install_sqlite_journal(tmp_path)
    with closing(sqlite3.connect(path)) as old_server:
        old_server.execute("SELECT * FROM words").fetchall()
        with pytest.raises(JournalError, match="stop the older server"):
            SqliteJournal(path)
        assert old_server.execute("PRAGMA user_version").fetchall() == [(1,)]


async def test_name_erased_after_an_upgrade_is_in_no_file(tmp_path):
    path = install_sqlite_journal(tmp_path)
    assert "Zoë".encode() in path.read_bytes()
    with closing(SqliteJournal(path)) as journal:
        await journal.delete_workshop(CODE)
        assert [file for file in tmp_path.iterdir() if "Zoë".encode() in file.read_bytes()] == []


def test_upgraded_sqlite_schema_equals_a_new_one(tmp_path):
    paths = [install_sqlite_journal(tmp_path), tmp_path / "new"]
    for path in paths:
        SqliteJournal(path).close()
    query = "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, 2"
    assert query_file(paths[0], query) == query_file(paths[1], query)


async def test_concurrent_postgres_upgrades_produce_schema_of_new_database(postgres, tmp_path):
    upgraded_name, new_name = await install_postgres_journal(postgres), await postgres.create_database()
    await asyncio.gather(
        *(
            open_and_close_journal(tmp_path, postgres.get_url(name))
            for name in [new_name, *[upgraded_name] * 3]
        )
    )
    query = """
        SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, is_nullable)
        FROM information_schema.columns WHERE table_schema = 'perceptron'
        UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'perceptron'
        UNION SELECT pg_get_constraintdef(oid) FROM pg_constraint
            WHERE connamespace = 'perceptron'::regnamespace
        UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'perceptron'::regnamespace
        UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
        ORDER BY 1"""
    assert await postgres.run_sql(upgraded_name, query) == await postgres.run_sql(new_name, query)


async def test_postgres_upgrade_is_refused_until_format_1_leases_expire(postgres, tmp_path):
    database_name = await install_postgres_journal(postgres)
    await postgres.run_sql(database_name, FORMAT_1_LEASE_STATEMENT)
    with pytest.raises(JournalError, match=r"hold a lease \(1 now\): stop them all"):
        await open_and_close_journal(tmp_path, postgres.get_url(database_name))
    assert await read_database_format(postgres, database_name) == 1
    await postgres.run_sql(database_name, "UPDATE perceptron.leases SET expires = now()")
    await open_and_close_journal(tmp_path, postgres.get_url(database_name))
    assert await read_database_format(postgres, database_name) == JOURNAL_FORMAT


async def test_format_1_node_that_resumes_after_the_upgrade_can_neither_read_nor_write(postgres, tmp_path):
    database_name = await install_postgres_journal(postgres)
    url = postgres.get_url(database_name)
    format_1_statements = [
        FORMAT_1_LEASE_STATEMENT,
        f"SELECT perceptron.claim('old', '{CODE}')",
        f"SELECT perceptron.append('old', ARRAY['{CODE}'], '[]', '[]')",
        "SELECT perceptron.shelve('BBB', '', 0, 'request', 10, '[]', '[]')",
        f"SELECT created FROM perceptron.workshops WHERE code = '{CODE}'",
        "SELECT code, title, created FROM perceptron.workshops ORDER BY id DESC",
        "DELETE FROM perceptron.workshops WHERE code = 'BBB' RETURNING nullif(owner, 'old')",
    ]
    old_node = await asyncpg.connect(url)
    try:
        for statement in format_1_statements:
            await old_node.fetch(statement)
        await old_node.execute("UPDATE perceptron.leases SET expires = now()")
        await open_and_close_journal(tmp_path, url)
        for statement in format_1_statements:
            with pytest.raises(asyncpg.PostgresError):
                await old_node.fetch(statement)
    finally:
        await old_node.close()


async def test_export_and_backup_read_format_1_without_changing_it(postgres, tmp_path):
    path, database_name = install_sqlite_journal(tmp_path / "data"), await install_postgres_journal(postgres)
    original_bytes = path.read_bytes()
    export_arguments = ("export", CODE, "--format", "json", "--names", "--chat")
    sqlite_export, postgres_export, backup_result = await asyncio.gather(
        run_cli(*export_arguments, "--data", path.parent),
        run_cli(*export_arguments, "--database", postgres.get_url(database_name)),
        run_cli("backup", tmp_path / "copy", "--data", path.parent),
    )
    assert ("ça va ?" in sqlite_export.stdout, postgres_export.stdout) == (True, sqlite_export.stdout)
    assert (backup_result.returncode, read_workshop(tmp_path / "copy", CODE)) == (0, read_golden_workshop())
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], original_bytes)
    assert await read_database_format(postgres, database_name) == 1
