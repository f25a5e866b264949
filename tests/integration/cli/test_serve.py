"""Tests of the `serve` and `key` commands."""

import asyncio
import os
import pty
import re
import signal
import subprocess
from urllib.request import urlopen

import psutil
import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.frames import Hello
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.journal_builder import fetch_url
from tests.support.servers import CLI_COMMAND, HOST_KEY, ServerProcess
from tests.support.workshop_driver import open_raw_socket, open_workshop_driver


async def test_host_key_is_generated_once_private_and_overridable(tmp_path):
    first_output, second_output = [(await run_cli("key", "--data", tmp_path)).stdout for _ in range(2)]
    assert re.fullmatch(r"[0-9a-f]{32}\n", first_output)
    assert second_output == first_output
    assert (tmp_path / "host-key").stat().st_mode & 0o077 == 0
    assert (await run_cli("key", "--data", tmp_path, key="given")).stdout == "given\n"


async def test_serve_prints_single_use_sign_in_link_to_terminal(tmp_path):
    reader_descriptor, terminal_descriptor = pty.openpty()
    arguments = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
    process = await asyncio.create_subprocess_exec(
        *CLI_COMMAND, *arguments, stdout=terminal_descriptor, stdin=subprocess.DEVNULL
    )
    os.close(terminal_descriptor)
    try:
        output = b""
        while b"Workshops" not in output:
            output += await asyncio.to_thread(os.read, reader_descriptor, 4096)
        url, ticket = re.search(r"(http\S+)/host#(\w+)", output.decode()).groups()
        async with open_raw_socket(url, Hello("desk", "s", token=ticket)) as socket:
            admin_section = socket.hello_reply[1]
        async with open_raw_socket(url, Hello("desk", "other", token=ticket)) as socket:
            assert socket.hello_reply[0].refusal.code == "wrong-key"
        async with open_raw_socket(url, Hello("desk", "s", token=admin_section.token)) as socket:
            assert isinstance(socket.hello_reply[1], v.DeskView)
    finally:
        process.kill()
        await process.wait()
        os.close(reader_descriptor)


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
async def test_serve_pipes_no_secret_and_exits_cleanly_on_signal(server_process, stop_signal):
    with await asyncio.to_thread(urlopen, f"{server_process.url}/healthz") as response:
        assert response.status == 200
    async with open_workshop_driver(server_process.url) as driver:
        player = await driver.add_player()
        server_process.process.send_signal(stop_signal)
        remaining_output, _ = await server_process.process.communicate()
    output = server_process.startup_output + remaining_output.decode() + server_process.log_path.read_text()
    assert server_process.process.returncode == 0
    assert not [
        secret for secret in ("#", HOST_KEY, driver.host_token, player.hello.token) if secret in output
    ]


async def test_serve_rejects_data_directory_or_port_in_use(server_process, tmp_path):
    serve_arguments = ("serve", "--host", "127.0.0.1")
    assert "another server is using" in get_error_line(
        await run_cli(*serve_arguments, "--port", 0, "--data", server_process.data_directory)
    )
    assert f"port {server_process.port}" in get_error_line(
        await run_cli(*serve_arguments, "--port", server_process.port, "--data", tmp_path / "new")
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "99999"], "--port"),
        (["--public-url", "museum.example"], "not an address"),
        (["--what"], "--what"),
        (["--broker", "mqtt://127.0.0.1:1", "--broker-ca", "ca.pem"], "not encrypted"),
    ],
)
async def test_serve_reports_invalid_option_in_one_line(tmp_path, arguments, cause):
    assert cause in get_error_line(
        await run_cli("serve", "--host", "127.0.0.1", "--data", tmp_path, *arguments)
    )


async def test_serve_prints_proxy_target_with_public_url(tmp_path):
    async with ServerProcess(tmp_path, options=["--public-url", "https://museum.example:8443"]) as server:
        [proxy_target_url] = re.findall(r"Proxy to +(\S+)", server.startup_output)
        assert (await fetch_url(f"{proxy_target_url}/healthz"))[0] == 200


async def test_serve_rejects_file_that_is_not_a_journal(tmp_path):
    (tmp_path / "journal.sqlite3").write_text("minutes of the last meeting" * 99)
    result = await run_cli("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert "cannot be opened" in get_error_line(result)


async def test_serve_exits_cleanly_on_ctrl_c_while_worker_is_busy(server_process):
    async with open_workshop_driver(server_process.url, corrections=6) as driver:
        await driver.start_training()
        for change in (c.PlanFor(30), c.LayThread(("1", "-1", "0"), "0.0001")):
            await driver.host.send_command(change)
        workers = psutil.Process(server_process.process.pid).children()
        assert workers
        for process in (*workers, server_process.process):
            process.send_signal(signal.SIGINT)
        assert (await server_process.process.wait(), server_process.get_log_warnings()) == (0, [])
