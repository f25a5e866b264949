"""Tests of the `export` and `import` commands."""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack
from subprocess import PIPE

import pytest

from human_perceptron.runtime.credentials import Credentials
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.journal_builder import CODE, JournalBuilder, build_full_workshop, get_seat_token
from tests.support.servers import CLI_COMMAND, HOST_KEY
from tests.support.workshop_driver import WorkshopDriver, open_workshop_driver


async def test_export_leaves_data_directory_unchanged_and_its_bag_is_trainable(tmp_path):
    data_directory, workbook_path = tmp_path / "da ta?#", tmp_path / "tables.xlsx"
    data_directory.mkdir()
    game = build_full_workshop()
    await game.store_journal(data_directory)
    original_contents = {path: path.read_bytes() for path in data_directory.iterdir()}
    assert (
        await run_cli("export", "bcd fgh", "--format", "xlsx", "--data", data_directory, "-o", workbook_path)
    ).returncode == 0
    assert {path: path.read_bytes() for path in data_directory.iterdir()} == original_contents
    train_output = json.loads((await run_cli("train", workbook_path, "--json")).stdout)
    assert [float(card["y"]) for card in train_output["cards"]] == [
        float(card.y) for card in game.workshop.bag.cards
    ]


async def test_export_includes_latest_change_of_running_server(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        await driver.host.send_command(c.TakeBag("cafe"))
        result = await run_cli(
            "export",
            driver.code,
            "--format",
            "csv",
            "--table",
            "bag",
            "--data",
            server_process.data_directory,
        )
    assert "Bistro chair,chair,0.46,0.16" in result.stdout


async def test_workshop_imported_into_running_server_can_be_resumed(server_url, tmp_path):
    source_directory, export_path = tmp_path / "origin", tmp_path / "workshop.json"
    source_directory.mkdir()
    game = JournalBuilder().start_training()
    game.submit_answer(game.players[1])
    await game.store_journal(source_directory)
    await run_cli(
        "export", CODE, "--format", "json", "--names", "--data", source_directory, "-o", export_path
    )
    code = (await run_cli("import", export_path, "--data", tmp_path)).stdout.split()[1]
    async with AsyncExitStack() as clients:
        driver = WorkshopDriver(server_url, clients)
        driver.code = code
        driver.host = await driver.connect_client("host", Credentials(HOST_KEY).derive_host_token(code))
        former_player = await driver.connect_client("player", get_seat_token(1))
        assert former_player.find_section(v.SeatView) is None
        await former_player.send_command(c.Join())
        await driver.host.send_command(c.HandOver(1, 3))
        await former_player.wait_until(lambda: former_player.get_section(v.SeatView).name == "Zoë 🦉")
        await driver.host.send_command(c.Pause(False))
        await driver.submit_answer(former_player)
        assert (await driver.wait_for_stage(v.Moved)).last.outcome == "agreed"


async def test_export_and_import_failures_print_one_line_and_create_no_file(tmp_path):
    missing_path, export_path = tmp_path / "nowhere", tmp_path / "file.json"
    await JournalBuilder().store_journal(tmp_path)
    export_path.write_text('{"format": "human-perceptron workshop", "version": 99}')
    for arguments, cause in [
        (("export", CODE, "--data", missing_path), "no workshops"),
        (("export", "XXXXXX", "--data", tmp_path, "-o", missing_path), "no workshop 'XXXXXX'"),
        (("export", CODE, "--data", tmp_path, "--language", "../x"), "no language"),
        (("export", CODE, "--data", tmp_path, "-o", tmp_path / "journal.sqlite3"), "journal itself"),
        (("import", export_path, "--data", missing_path), "format 99"),
    ]:
        assert cause in get_error_line(await run_cli(*arguments))
    assert not missing_path.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_export_refuses_to_write_xlsx_to_terminal():
    pty_descriptors = os.openpty()
    process = await asyncio.create_subprocess_exec(
        *CLI_COMMAND, "export", CODE, "--format", "xlsx", stdout=pty_descriptors[1], stderr=PIPE
    )
    assert b"give -o FILE" in (await process.communicate())[1]
    for descriptor in pty_descriptors:
        os.close(descriptor)


async def test_server_starts_without_importing_report_libraries():
    script = "import sys, human_perceptron.app; print(*sys.modules)"
    module_names = set((await run_cli("-c", script, program=[sys.executable])).stdout.split())
    assert module_names & {"starlette", "jinja2", "babel", "xlsxwriter"} == {"starlette"}
