"""Tests of what the server's log contains, and of what it must not."""

import sqlite3
import sys
from contextlib import closing

from perceptron_protocol import commands as c
from perceptron_protocol.frames import Hello
from tests.support import fault_injection_server
from tests.support.raw_http import open_http_connection, send_http_request
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.workshop_driver import assert_refused, open_raw_socket, open_workshop_driver


async def test_log_locates_failures_without_secrets_or_personal_data(tmp_path):
    async with (
        ServerProcess(tmp_path, (sys.executable, fault_injection_server.__file__)) as server,
        open_workshop_driver(server.url, title="Private title") as driver,
    ):
        player = await driver.add_player("Private name")
        with assert_refused("server-fault"):
            await player.send_command(c.Say("Private words\x1b[2J"))
        assert (
            await send_http_request(server.url, f"/invitation/{driver.code}", driver.host_token)
        ).status == 500
        for _ in range(20):
            async with open_http_connection(server.url) as raw_connection:
                raw_connection.write(b"Private nonsense\r\n\r\n")
                await raw_connection.wait_until_closed()
        code = (await driver.admin.send_command(c.CreateWorkshop())).code
        with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as db, db:
            db.execute("INSERT INTO text_blocks VALUES (?, 1, 'name', 1, '', ?)", [code, b"Private\xff"])
        async with open_raw_socket(server.url, Hello("projector", "s", code)) as socket:
            assert socket.hello_reply[0].refusal.code == "damaged-workshop"
        await driver.admin.send_command(c.DeleteWorkshop(driver.code))
    log = server.log_path.read_text()
    secrets = (
        "Private",
        driver.code,
        code,
        driver.host_token,
        player.hello.token,
        HOST_KEY,
        "127.0.0.1",
        "\x1b",
    )
    assert [secret for secret in secrets if secret in log] == []
    expected_phrases = (
        "is open",
        "Say failed",
        "in decide_with_faults",
        "KeyError",
        "in _get_invitation",
        "is damaged",
        "was deleted",
    )
    assert [phrase for phrase in expected_phrases if phrase not in log] == []
    assert log.count("Invalid HTTP request") == 1
