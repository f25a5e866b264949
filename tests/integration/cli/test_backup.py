"""Tests of the `backup` command."""

import asyncio
import sqlite3
from contextlib import closing

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.soak.load import run_workshop_loads, wait_for_all_progress
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.journal_builder import replay_final_state
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import open_workshop_driver


async def test_backup_under_load_is_consistent_private_and_restorable(server_url, tmp_path):
    (backup_directory := tmp_path / "copy").mkdir()
    async with run_workshop_loads(server_url, 2) as workshops:
        await wait_for_all_progress(workshops)
        rows_before_backup = [workshop.read_stored_workshop(tmp_path).rows for workshop in workshops]
        result = await run_cli("backup", backup_directory, "--data", tmp_path)
        await wait_for_all_progress(workshops)
        assert (result.returncode, result.stdout.split()[-2:]) == (0, ["Workshops", "2"])
        [backup_path] = backup_directory.iterdir()
        assert backup_path.stat().st_mode & 0o077 == 0
        with closing(sqlite3.connect(backup_path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for workshop, earlier_rows in zip(workshops, rows_before_backup, strict=True):
            await workshop.drain_and_stop()
            copied_workshop = workshop.read_stored_workshop(backup_directory)
            assert len(copied_workshop.rows) >= len(earlier_rows)
            assert (
                copied_workshop.rows
                == workshop.read_stored_workshop(tmp_path).rows[: len(copied_workshop.rows)]
            )
            assert (
                sum(kind == "chat" for kind, _ in copied_workshop.personal_data)
                == replay_final_state(copied_workshop).last_message_id
            )
        async with run_in_process_server(backup_directory) as restored_url:
            player = await workshop.driver.connect_client(
                "player", workshop.players[0].hello.token, restored_url
            )
            await player.send_command(c.Say("restored"))
            assert player.get_section(v.ChatView).messages[-2].text in workshop.chat_clients[0].sent_messages
            await player.__aexit__()


async def test_failed_backup_reports_cause_and_changes_no_file(server_url, tmp_path):
    (corrupt_directory := tmp_path / "broken").mkdir()
    (corrupt_directory / "journal.sqlite3").write_text(
        "not a database, but long enough to be taken for one" * 9
    )
    (existing_backup := tmp_path / "earlier").write_text("an earlier copy")
    arguments_by_cause = {
        "no workshops in": (tmp_path / "new", "--data", tmp_path / "nowhere"),
        "no folder": (tmp_path / "no\x1b[2J\nfolder" / "new", "--data", tmp_path),
        "in use": (tmp_path, "--data", tmp_path, "--overwrite"),
        "--overwrite": (existing_backup, "--data", tmp_path),
        "not a database": (existing_backup, "--data", corrupt_directory, "--overwrite"),
    }
    async with open_workshop_driver(server_url) as driver:
        paths_before = set(tmp_path.rglob("*"))
        results = await asyncio.gather(
            *(run_cli("backup", *arguments) for arguments in arguments_by_cause.values())
        )
        for cause, line in zip(arguments_by_cause, map(get_error_line, results), strict=True):
            assert (cause in line, line.isprintable()) == (True, True), line
        assert (set(tmp_path.rglob("*")), existing_backup.read_text()) == (paths_before, "an earlier copy")
        await driver.add_player()
    assert (await run_cli("backup", existing_backup, "--data", tmp_path, "--overwrite")).returncode == 0
    assert existing_backup.read_bytes().startswith(b"SQLite")
