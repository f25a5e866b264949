"""Recovery from process kills, signals, full disks and bugs, under load where that matters."""

import asyncio
import resource
import signal
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from human_perceptron.game.engine import advance_workshop
from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.sqlite import SqliteJournal
from human_perceptron.runtime.timeouts import Timeouts
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.soak import kills, memory
from tests.soak.load import run_workshop_loads, wait_for_all_progress
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.raw_http import fetch_metrics, send_http_request
from tests.support.servers import ServerProcess, run_in_process_server
from tests.support.waiting import wait_for_metric, wait_until
from tests.support.workshop_driver import assert_refused, open_workshop_driver


async def test_random_kills_neither_lose_nor_duplicate_requests(tmp_path):
    _, faults = await kills.run_kill_soak(tmp_path, kill_count=3, workshop_count=2, seed=1)
    assert faults == []


async def test_soak_checks_detect_lost_row_duplicated_row_and_memory_leak(server_url, tmp_path):
    async with run_workshop_loads(server_url, 1) as [load]:
        await wait_for_all_progress([load])
        await load.drain_and_stop()
        stored_workshop = load.read_stored_workshop(tmp_path)
        assert load.find_journal_faults(stored_workshop) + await load.find_state_faults(stored_workshop) == []
        last_chat_row = [row for row in stored_workshop.rows if '"said"' in row.events][-1]
        for rows in (
            [row for row in stored_workshop.rows if row != last_chat_row],
            [*stored_workshop.rows, last_chat_row],
        ):
            assert len(load.find_journal_faults(stored_workshop._replace(rows=rows))) == 1
        load.chat_clients[0].acknowledgements.append((10**6, "said", "never shown"))
        assert len(await load.find_state_faults(stored_workshop)) == 2
    flat_samples, leaking_samples = (
        [(second, 60 + second % 2 + leak_rate * second) for second in range(100)] for leak_rate in (0, 0.03)
    )
    assert (
        memory.compute_growth_mib(flat_samples)
        < memory.MAX_GROWTH_MIB
        < memory.compute_growth_mib(leaking_samples)
    )


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
async def test_stop_signal_under_load_exits_cleanly_and_keeps_acknowledged_requests(
    server_process, stop_signal
):
    async with run_workshop_loads(server_process.url, 2) as loads:
        await wait_for_all_progress(loads)
        server_process.process.send_signal(stop_signal)
        async with asyncio.timeout(10):
            assert await server_process.process.wait() == 0
    assert not (server_process.data_directory / "journal.sqlite3-wal").exists()
    assert [
        load.find_journal_faults(load.read_stored_workshop(server_process.data_directory)) for load in loads
    ] == [[], []]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="resource.prlimit exists only on Linux")
async def test_full_disk_refuses_writes_without_data_loss_and_recovers(tmp_path):
    def set_file_size_limit(max_bytes):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (max_bytes, resource.RLIM_INFINITY))

    async with ServerProcess(tmp_path) as server, open_workshop_driver(server.url) as driver:
        player = await driver.add_player()
        # The next commit is a torn write: only part of a page fits under the limit.
        set_file_size_limit((tmp_path / "journal.sqlite3-wal").stat().st_size + 1000)
        for client, refused_command in [
            (player, c.Say("lost")),
            (driver.host, c.RemovePlayer(1)),
            (driver.admin, c.CreateWorkshop()),
            (driver.admin, c.DeleteWorkshop(driver.code)),
        ]:
            with assert_refused("storage-failed"):
                await client.send_command(refused_command)
        assert (await driver.connect_client("player", player.hello.token)).get_section(v.SeatView).seat == 1
        assert (await fetch_metrics(server.url))["failed_commits_total"] == 2
        assert (await send_http_request(server.url, "/healthz")).status == 503
        set_file_size_limit(resource.RLIM_INFINITY)
        await player.send_command(c.Say("kept"))
        await server.kill_process()
        await server.start()
        host = await driver.connect_client("host", driver.host_token)
        assert [message.text for message in host.get_section(v.ChatView).messages] == ["kept"]
        await driver.admin.send_command(c.ListWorkshops(0))
        assert len(driver.admin.get_section(v.DeskView).workshops) == 1
    log_text = server.log_path.read_text()
    assert (log_text.count("could not be written"), log_text.count("can be written again")) == (1, 1)


@pytest.mark.parametrize("error_type", [JournalError, OverflowError])
async def test_write_failure_of_one_workshop_does_not_fail_others_in_group_commit(
    tmp_path, monkeypatch, error_type
):
    original_append, shared_commit_flags = SqliteJournal.append_rows, []

    async def append_or_fail(journal, rows, personal_data):
        if failing_driver.code in (codes := {row.code for row in rows}):
            shared_commit_flags.append(len(codes) > 1)
            raise error_type
        await original_append(journal, rows, personal_data)

    async with (
        run_in_process_server(tmp_path) as url,
        open_workshop_driver(url) as failing_driver,
        open_workshop_driver(url) as other_driver,
    ):
        with monkeypatch.context() as patch:
            patch.setattr(SqliteJournal, "append_rows", append_or_fail)
            async with asyncio.timeout(10):
                while not any(shared_commit_flags):
                    requests = (
                        driver.host.send_command(c.AddTeam()) for driver in (failing_driver, other_driver)
                    )
                    failure, reply = await asyncio.gather(*requests, return_exceptions=True)
                    assert (failure.refusal.code, type(reply).__name__) == ("storage-failed", "Done")
        await failing_driver.host.send_command(c.AddTeam())
        assert len(failing_driver.host.get_section(v.RosterView).teams) == 3


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="resource.prlimit exists only on Linux")
async def test_health_check_reports_full_disk_on_idle_server(server_process, tmp_path):
    async def has_health_status(status):
        return (await send_http_request(server_process.url, "/healthz")).status == status

    assert await has_health_status(200)
    wal_size = (tmp_path / "journal.sqlite3-wal").stat().st_size
    for size_limit, expected_status in [(wal_size, 503), (resource.RLIM_INFINITY, 200)]:
        resource.prlimit(
            server_process.process.pid, resource.RLIMIT_FSIZE, (size_limit, resource.RLIM_INFINITY)
        )
        await wait_until(partial(has_health_status, expected_status))


async def test_recurring_bug_unloads_only_its_workshop(tmp_path, monkeypatch):
    def advance_or_fail(workshop, *arguments):
        assert workshop.title != "failing"
        return advance_workshop(workshop, *arguments)

    async with (
        run_in_process_server(tmp_path) as url,
        open_workshop_driver(url, title="failing") as failing_driver,
        open_workshop_driver(url) as other_driver,
    ):
        monkeypatch.setattr("human_perceptron.runtime.workshop_session.advance_workshop", advance_or_fail)
        interrupted_request = asyncio.create_task(failing_driver.host.send_command(c.AddTeam()))
        await other_driver.host.send_command(c.AddTeam())
        await wait_for_metric(url, "faults_total", 3)
        for _ in range(3):
            with assert_refused("damaged-workshop"):
                await failing_driver.connect_client("projector")
        await other_driver.add_player()
        metric_values = await fetch_metrics(url)
        assert (metric_values["faults_total"], metric_values["workshops"]) == (3, 1)
        assert len(other_driver.host.get_section(v.RosterView).teams) == 3
        # The cooldown ends, and the host's client reconnects and resends its request by itself.
        monkeypatch.undo()
        monkeypatch.setattr("human_perceptron.runtime.workshop_registry._COOLDOWN_SECONDS", 0)
        await interrupted_request
        assert len(failing_driver.host.get_section(v.RosterView).teams) == 3


async def test_newer_journal_format_is_refused_unmodified_after_crash(tmp_path):
    def read_journal_files():
        return [(tmp_path / f"journal.sqlite3{suffix}").read_bytes() for suffix in ("", "-wal")]

    async with ServerProcess(tmp_path) as server, open_workshop_driver(server.url):
        with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database:
            database.execute("PRAGMA user_version = 99")
    original_contents = read_journal_files()
    for arguments in (("serve", "--host", "127.0.0.1", "--port", 0), ("backup", tmp_path / "copy")):
        assert "format 99" in get_error_line(await run_cli(*arguments, "--data", tmp_path))
        assert read_journal_files() == original_contents
    assert not (tmp_path / "copy").exists()


async def test_idle_workshop_is_unloaded_with_its_bots_and_reloaded(tmp_path, monkeypatch):
    monkeypatch.setattr("human_perceptron.runtime.bot_supervisor._THINKING_SECONDS", 0)
    async with (
        run_in_process_server(tmp_path, Timeouts(idle_unload_seconds=0.2)) as url,
        open_workshop_driver(url),
        open_workshop_driver(url) as driver,
    ):
        player = await driver.add_player("Ada")
        await driver.host.send_command(c.AddTeam(slip_rate=0))
        await driver.start_training()
        await driver.fill_worksheet(player)
        worksheet = player.get_section(v.SheetView)
        for client in (player, driver.host):
            await client.__aexit__()
        await wait_for_metric(url, "workshops", 1)
        await wait_for_metric(url, "links", 3)
        player = await driver.connect_client("player", player.hello.token)
        driver.host = await driver.connect_client("host", driver.host_token)
        assert (player.get_section(v.SeatView).name, player.get_section(v.SheetView).cells) == (
            "Ada",
            worksheet.cells,
        )
        assert await driver.play_to_end([player]) == "separated"
        assert (await fetch_metrics(url))["links"] == 6
