"""Erased personal data remains in none of the server's files."""

import asyncio
import re
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from human_perceptron.journal.base import PersonalData, WorkshopSummary
from human_perceptron.journal.sqlite import SqliteJournal
from perceptron_protocol import commands as c
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_workshop_driver


def find_secrets(data_directory):
    """Return each NAME for which `secret-NAME-end` occurs in a file of `data_directory`."""
    contents = b"".join(path.read_bytes() for path in data_directory.iterdir())
    return {name.decode() for name in re.findall(rb"secret-(\w+?)-end", contents)}


@contextmanager
def hold_read_transaction(data_directory):
    """Keep a read transaction open on the journal, as a backup does."""
    with closing(
        sqlite3.connect(f"{(data_directory / 'journal.sqlite3').as_uri()}?mode=ro", uri=True)
    ) as database:
        database.execute("BEGIN")
        database.execute("SELECT * FROM text_blocks").fetchall()
        yield


# For each kind of erasure: a function that requests it, and the secrets that must remain afterwards.
ERASURES = {
    "rename": (
        lambda driver: driver.host.send_command(c.RenamePlayer(1, "Another")),
        {"title", "chat", "other"},
    ),
    "remove": (lambda driver: driver.host.send_command(c.RemovePlayer(1)), {"title", "other"}),
    "delete": (lambda driver: driver.admin.send_command(c.DeleteWorkshop(driver.code)), set()),
}


@pytest.mark.parametrize("has_reader", [False, True], ids=["no reader", "concurrent reader"])
@pytest.mark.parametrize("erasure", ERASURES)
async def test_erased_personal_data_is_removed_from_all_files(server_url, tmp_path, erasure, has_reader):
    request_erasure, expected_secrets = ERASURES[erasure]
    async with (
        open_workshop_driver(server_url, title="secret-title-end") as driver,
        open_workshop_driver(server_url) as other_driver,
    ):
        await (await driver.add_player("secret-name-end")).send_command(c.Say("secret-chat-end"))
        await driver.add_player("secret-other-end")
        assert find_secrets(tmp_path) == {"title", "name", "chat", "other"}
        if has_reader:
            with hold_read_transaction(tmp_path):
                async with asyncio.timeout(4):  # SQLite would wait five seconds for the reader.
                    await request_erasure(driver)
                    await other_driver.add_player()
            await wait_until(lambda: find_secrets(tmp_path) == expected_secrets)
        else:
            await request_erasure(driver)
        assert find_secrets(tmp_path) == expected_secrets


async def test_erasure_interrupted_by_crash_completes_after_restart(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        await driver.add_player("secret-name-end")
        with hold_read_transaction(server_process.data_directory):
            await driver.host.send_command(c.RemovePlayer(1))
            await server_process.kill_process()
        assert find_secrets(server_process.data_directory) == {"name"}
        await server_process.start()
        await wait_until(lambda: not find_secrets(server_process.data_directory))


@pytest.mark.parametrize("seed", [2, 4, 6])
async def test_erasure_leaves_no_copy_in_pages_shared_by_workshops(tmp_path, seed):
    """When SQLite moves a row to another page, it leaves the old bytes, even with `secure_delete`."""
    rng, codes = Random(seed), "ABCDEFGH"
    with closing(SqliteJournal(tmp_path / "journal.sqlite3")) as journal:
        for code in codes:
            await journal.create_workshop(WorkshopSummary(code, "", 0), code, [])
        chat_messages = [
            PersonalData(code, "chat", message_id, 1, f"secret-{code}-end" + "." * rng.randrange(100))
            for message_id, code in enumerate(rng.choices(codes, k=2000))
        ]
        await journal.append_rows([], chat_messages)
        for code in "ACE":
            await journal.delete_workshop(code)
        await journal.append_rows([], [PersonalData(code, "seat", 1, 1, None) for code in "BG"])
        await wait_until(lambda: find_secrets(tmp_path) == set("DFH"))
