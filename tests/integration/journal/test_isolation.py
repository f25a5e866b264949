"""Tests that erasing, importing and deleting scale with one workshop, and let the others commit."""

import asyncio
import re
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

from human_perceptron.journal import sqlite
from human_perceptron.journal.backends import open_journal
from human_perceptron.journal.base import JournalRow, PersonalData, StoredWorkshop, WorkshopSummary
from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.serialization import encode_batches
from human_perceptron.journal.sqlite_file import read_workshop
from tests.support.kill_points import run_and_kill
from tests.support.waiting import wait_until

BIG_SUMMARY = WorkshopSummary("BIG", "", 1)


def make_row(code, sequence):
    return JournalRow(code, sequence, 0, None, None, "[]")


def make_workshop(message_count):
    """Return the batches of a workshop with `message_count` rows and messages, and what it loads as."""
    rows = [make_row("BIG", sequence) for sequence in range(1, message_count + 1)]
    messages = [
        PersonalData("BIG", "chat", message_id, message_id % 7, f"secret-{message_id}-end" + "." * 50)
        for message_id in range(message_count)
    ]
    return encode_batches(rows, messages), StoredWorkshop(
        rows, {("chat", item.id): item.text for item in messages}, 1
    )


def find_secrets(data_directory):
    content = b"".join(path.read_bytes() for path in data_directory.iterdir())
    return {match.decode() for match in re.findall(rb"secret-(\w+?)-end", content)}


@pytest.fixture(params=["sqlite", "postgres"])
async def journal(request, tmp_path, postgres):
    database_url = postgres.get_url(await postgres.create_database()) if request.param == "postgres" else None
    async with open_journal(tmp_path, database_url) as opened_journal:
        if database_url:
            await opened_journal.acquire_lease("term", "key", 60)
        await opened_journal.create_workshop(WorkshopSummary("AAA", "", 1), "request", [make_row("AAA", 1)])
        await opened_journal.claim_workshop("AAA")
        yield opened_journal


sqlite_only = pytest.mark.parametrize("journal", ["sqlite"], indirect=True)


async def count_commits_during(journal, coroutine):
    """Return how many commits another workshop makes during `coroutine`. Assert that BIG is never partial."""
    task, first_sequence = asyncio.create_task(coroutine), len((await journal.load_workshop("AAA")).rows) + 1
    commit_count = 0
    while not task.done():
        await journal.append_rows([make_row("AAA", first_sequence + commit_count)], [])
        stored_workshop = await journal.load_workshop("BIG") if commit_count % 4 == 1 else None
        assert (
            stored_workshop is None
            or len(stored_workshop.rows) == len(stored_workshop.personal_data) == 10_000
        )
        commit_count += 1
    task.result()
    return commit_count


async def test_import_is_atomic_and_other_workshops_commit_during_it(journal):
    batches, expected = make_workshop(10_000)
    assert (
        await count_commits_during(journal, journal.create_from_batches(BIG_SUMMARY, "import", batches)) > 3
    )
    assert await journal.load_workshop("BIG") == expected
    assert not await journal.create_from_batches(BIG_SUMMARY, "another import", batches)
    assert await journal.load_workshop("BIG") == expected


@sqlite_only
async def test_other_workshops_commit_during_a_deletion(journal, tmp_path):
    await journal.create_from_batches(BIG_SUMMARY, "import", make_workshop(10_000)[0])
    assert await count_commits_during(journal, journal.delete_workshop("BIG")) > 3
    assert find_secrets(tmp_path) == set()


async def test_failed_import_leaves_nothing(journal, tmp_path):
    batches, _ = make_workshop(100)
    with pytest.raises(JournalError):
        await journal.create_from_batches(BIG_SUMMARY, "import", [*batches, batches[0]])
    assert (
        [summary.code for summary in await journal.list_workshops(0, 5)],
        await journal.load_workshop("BIG"),
    ) == (
        ["AAA"],
        None,
    )
    await wait_until(lambda: not find_secrets(tmp_path))


async def import_and_delete(data_directory):
    async with open_journal(data_directory, None) as journal:
        await journal.create_from_batches(BIG_SUMMARY, "import", make_workshop(1100)[0])
        await journal.delete_workshop("BIG")


async def test_sigkill_during_an_import_or_a_deletion_leaves_all_or_nothing(tmp_path):
    expected, hidden_count = make_workshop(1100)[1], 0
    for line_count in count(24, 3):
        (data_directory := tmp_path / str(line_count)).mkdir()
        if not await run_and_kill(sqlite, line_count, import_and_delete, data_directory):
            break
        path = data_directory / "journal.sqlite3"
        stored_workshop = read_workshop(path, "BIG")
        assert stored_workshop in (None, expected)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            hidden_count += db.execute("SELECT count(*) FROM workshops WHERE is_hidden").fetchone()[0]
        async with open_journal(data_directory, None) as journal:
            assert await journal.load_workshop("BIG") == stored_workshop
            assert bool(find_secrets(data_directory)) == (stored_workshop is not None)
    assert hidden_count > 1


@sqlite_only
async def test_rename_cost_is_independent_of_stored_text_count(journal):
    async def count_rename_instructions():
        instructions = []
        await journal.append_rows([], [PersonalData("AAA", "name", 1, 1, "before")])
        journal._db.set_progress_handler(lambda: instructions.append(None), 1)
        await journal.append_rows([], [PersonalData("AAA", "name", 1, 1, "after")])
        journal._db.set_progress_handler(None, 1)
        return len(instructions)

    baseline_count = await count_rename_instructions()
    await journal.create_from_batches(BIG_SUMMARY, "import", make_workshop(10_000)[0])
    assert await count_rename_instructions() <= 1.2 * baseline_count


@sqlite_only
@pytest.mark.parametrize("seed", range(2))
async def test_random_erasures_keep_other_texts_and_leave_no_stale_copy(journal, tmp_path, seed):
    rng, expected = Random(seed), {}
    for batch_index in range(40):
        changes = []
        for text_id in range(batch_index * 100, batch_index * 100 + 100):
            seat, text = rng.randrange(150), f"secret-{text_id}-end" + "." * rng.randrange(300)
            [kind] = rng.choices(["name", "chat", "seat"], [10, 30, 1])
            changes.append(PersonalData("AAA", kind, text_id if kind == "chat" else seat, seat, text))
            if kind == "seat":
                expected = {key: item for key, item in expected.items() if item.seat != seat}
            else:
                expected[kind, changes[-1].id] = changes[-1]
        await journal.append_rows([], changes)
    assert (await journal.load_workshop("AAA")).personal_data == {
        key: item.text for key, item in expected.items()
    }
    assert find_secrets(tmp_path) <= {item.text.split("-")[1] for item in expected.values()}


async def test_texts_are_only_in_overflow_pages_which_rebalancing_never_copies(tmp_path):
    async with open_journal(tmp_path, None) as journal:
        names = [
            PersonalData("BIG", "name", seat, seat, f"secret-{seat}-end" + "." * 7 * seat)
            for seat in range(300)
        ]
        await journal.create_workshop(BIG_SUMMARY, "request", [], names)
    content, page_size = (tmp_path / "journal.sqlite3").read_bytes(), 1024
    # A b-tree page starts with its type. An overflow page starts with a page number, whose high byte is 0.
    first_bytes = {
        content[match.start() // page_size * page_size] for match in re.finditer(b"secret-", content)
    }
    assert first_bytes == {0}
