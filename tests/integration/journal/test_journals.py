"""Tests that the SQLite and PostgreSQL backends both satisfy the `Journal` interface."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from human_perceptron.journal.backends import open_journal
from human_perceptron.journal.base import JournalRow, PersonalData, StoredWorkshop, WorkshopSummary
from human_perceptron.journal.errors import (
    CorruptJournalError,
    JournalError,
    JournalFullError,
    NotOwnerError,
    WriteConflictError,
)
from human_perceptron.journal.postgres import open_postgres
from human_perceptron.journal.sqlite import SqliteJournal
from perceptron_protocol import limits
from tests.support.journal_builder import replay_final_state


def make_row(sequence, code="AAA"):
    return JournalRow(code, sequence, 0, None, None, "[]")


@pytest.fixture(params=["sqlite", "postgres"])
async def journal(request, tmp_path, postgres):
    database_url = postgres.get_url(await postgres.create_database()) if request.param == "postgres" else None
    async with open_journal(tmp_path, database_url) as opened_journal:
        if database_url:
            await opened_journal.acquire_lease("first", "key", 60)
        await opened_journal.create_workshop(WorkshopSummary("AAA", "title", 1), "request", [make_row(1)])
        await opened_journal.claim_workshop("AAA")
        yield opened_journal


async def test_load_returns_rows_and_unerased_personal_data(journal):
    rows = [make_row(sequence) for sequence in range(1, 2400)]
    personal_data = [
        PersonalData("AAA", kind, seat, seat, "text") for kind in ("name", "chat") for seat in (1, 2, 3)
    ]
    await journal.append_rows(rows[1:], personal_data)
    changes = [("name", 1, None), ("name", 2, "renamed"), ("seat", 3, None)]
    await journal.append_rows(
        [], [PersonalData("AAA", kind, seat, seat, text) for kind, seat, text in changes]
    )
    assert await journal.load_workshop("AAA") == StoredWorkshop(
        rows, {("name", 2): "renamed", ("chat", 1): "text", ("chat", 2): "text"}, 1
    )
    assert await journal.load_workshop("BBB") is None


async def test_append_with_taken_sequence_fails_and_writes_nothing(journal):
    with pytest.raises(WriteConflictError):
        await journal.append_rows(
            [*map(make_row, range(2, 300)), make_row(1)], [PersonalData("AAA", "name", 1, 1, "name")]
        )
    assert await journal.load_workshop("AAA") == StoredWorkshop([make_row(1)], {}, 1)


async def test_create_rejects_taken_code_and_is_idempotent_for_a_request(journal):
    assert (
        await journal.create_workshop(WorkshopSummary("AAA", "other", 2), "other request", [make_row(1)])
        is None
    )
    assert (
        await journal.create_workshop(WorkshopSummary("BBB", "title", 2), "request", [make_row(1, "BBB")])
        == "AAA"
    )
    assert await journal.list_workshops(0, 10) == [WorkshopSummary("AAA", "title", 1)]


async def test_special_characters_round_trip(journal):
    text = "\\ \" ' $1 ; 🦉 \u2028 \\u0000"
    stored_row = JournalRow("BBB", 1, 2**45, text, 2**31, text)
    await journal.create_workshop(
        WorkshopSummary("BBB", text, 2**33), text, [stored_row], [PersonalData("BBB", "chat", 1, 1, text)]
    )
    assert await journal.load_workshop("BBB") == StoredWorkshop([stored_row], {("chat", 1): text}, 2**33)
    assert [summary.title for summary in await journal.list_workshops(0, 5)] == [text, "title"]


async def test_deleted_workshop_cannot_be_loaded_or_appended_to(journal):
    await journal.append_rows([make_row(2)], [PersonalData("AAA", "name", 1, 1, "name")])
    await journal.delete_workshop("AAA")
    with pytest.raises(WriteConflictError):
        await journal.append_rows([make_row(3)], [])
    assert (await journal.load_workshop("AAA"), await journal.list_workshops(0, 5)) == (None, [])


async def test_create_fails_at_workshop_limit(journal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKSHOPS", 1)
    with pytest.raises(JournalFullError):
        await journal.create_workshop(WorkshopSummary("BBB", "title", 2), "another", [make_row(1, "BBB")])
    assert await journal.load_workshop("BBB") is None


async def test_postgres_rejects_append_after_lease_expiry(postgres):
    database_name = await postgres.create_database()
    async with (
        open_postgres(postgres.get_url(database_name)) as first_node,
        open_postgres(postgres.get_url(database_name)) as second_node,
    ):
        for term, node in (("first", first_node), ("second", second_node)):
            await node.acquire_lease(term, "key", 60)
        await first_node.create_workshop(WorkshopSummary("AAA", "title", 1), "request", [make_row(1)])
        await second_node.claim_workshop("AAA", take_ownership=False)
        await first_node.claim_workshop("AAA")
        with pytest.raises(NotOwnerError, match="first"):
            await second_node.claim_workshop("AAA", take_ownership=False)
        with pytest.raises(NotOwnerError, match="first"):
            await second_node.claim_workshop("AAA")
        with pytest.raises(WriteConflictError):
            await second_node.append_rows([make_row(2)], [])
        # The lease expires in the database, while it is still valid by the first node's clock.
        await postgres.run_sql(
            database_name, "UPDATE perceptron.leases SET expires = now() WHERE term = 'first'"
        )
        for _ in ("before another claims it", "and after"):
            with pytest.raises(WriteConflictError, match="lease"):
                await first_node.append_rows([make_row(2)], [])
            await second_node.claim_workshop("AAA")
        await second_node.append_rows([make_row(2)], [])
        assert (await first_node.renew_lease(60), first_node.lease_term) == ({"second"}, None)


async def test_concurrent_claims_agree_on_one_owner(postgres):
    url, barrier = postgres.get_url(await postgres.create_database()), asyncio.Barrier(5)

    async def start_node_and_claim(term):
        async with open_postgres(url) as node:
            await node.acquire_lease(term, "key", 60)
            await node.create_workshop(WorkshopSummary("AAA", "title", 1), "request", [make_row(1)])
            await barrier.wait()
            try:
                await node.claim_workshop("AAA")
            except NotOwnerError as error:
                return error.owner_term
            return term

    assert len(set(await asyncio.gather(*map(start_node_and_claim, "abcde")))) == 1


async def test_postgres_rejects_newer_format(postgres):
    database_name = await postgres.create_database()
    async with open_postgres(postgres.get_url(database_name)):
        await postgres.run_sql(database_name, "UPDATE perceptron.journal SET format = 99")
    with pytest.raises(JournalError, match="format 99"):
        async with open_postgres(postgres.get_url(database_name)):
            pass


def test_replay_reports_missing_row_as_corruption():
    with pytest.raises(CorruptJournalError, match="row 2"):
        replay_final_state(StoredWorkshop([make_row(1), make_row(3)], {}))


@pytest.mark.parametrize(
    ("statement", "expected_message"),
    [
        ("PRAGMA user_version = 99", "format 99"),
        ("PRAGMA application_id = 1", "not a Human Perceptron journal"),
    ],
)
def test_sqlite_rejects_unknown_format_without_changing_file(tmp_path, statement, expected_message):
    path = tmp_path / "journal"
    SqliteJournal(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)
    original_bytes = path.read_bytes()
    with pytest.raises(JournalError, match=expected_message):
        SqliteJournal(path)
    assert path.read_bytes() == original_bytes
