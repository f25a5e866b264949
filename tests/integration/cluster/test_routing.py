"""A cluster behaves as one server, whichever node a client or the CLI uses."""

import asyncio
import json
from urllib.request import Request, urlopen

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Done, Hello
from perceptron_protocol.frames import Request as RequestFrame
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import assert_refused, open_workshop_driver


async def fetch_body(url, token, body=None):
    def fetch_blocking():
        with urlopen(Request(url, body, {"Authorization": f"Bearer {token}"})) as response:
            return response.read()

    return await asyncio.to_thread(fetch_blocking)


async def test_three_nodes_produce_same_game_as_one(cluster):
    arguments = ("rehearse", "--json", "--seed", 3, "--slip-rate", 0.3, "--teams", 3, "--players", 1)
    single_node_result = json.loads((await run_cli(*arguments)).stdout)
    cluster_result = json.loads(
        (
            await run_cli(
                *arguments, *(argument for url in cluster.urls for argument in ("--url", url)), key=HOST_KEY
            )
        ).stdout
    )
    assert cluster_result == single_node_result | {"code": cluster_result["code"]}
    assert any(round_result["flagged"] for round_result in cluster_result["rounds"])
    assert [" is open" in node.log_path.read_text() for node in cluster.nodes].count(True) == 1


async def test_section_is_relayed_once_per_node_and_encrypted(cluster):
    async def measure_relay_bytes(driver, listener, players):
        """Return the number of bytes relayed for one announcement, and assert that they are encrypted."""
        text = f"{len(players)} " + "x" * 290
        while len(listener.messages):
            await anext(listener.messages)
        await driver.host.send_command(c.Say(text))
        for player in players:
            await player.wait_until(lambda player=player: player.get_section(v.NoticeView).text == text)
        await listener.publish("perceptron/relay/end", b"")
        relayed_bytes = b""
        while (message := await anext(listener.messages)).payload:
            relayed_bytes += message.payload
        assert b"xxxx" not in relayed_bytes
        return len(relayed_bytes)

    async with (
        open_workshop_driver(cluster.urls[0]) as driver,
        cluster.broker.create_client("node") as listener,
    ):
        await listener.subscribe("perceptron/relay/#")
        players = [await driver.add_player(url=url) for url in cluster.urls[1:]]
        bytes_for_2_players = await measure_relay_bytes(driver, listener, players)
        players += [await driver.add_player(url=url) for url in cluster.urls[1:] * 30]
        bytes_for_62_players = await measure_relay_bytes(driver, listener, players)
    assert 600 < bytes_for_2_players < 1500
    assert bytes_for_62_players - bytes_for_2_players < 60 * 20


async def test_polling_downloads_and_uploads_work_through_any_node(cluster):
    owner_url, edge_url, other_url = cluster.urls
    async with open_workshop_driver(owner_url) as driver:
        hello = Hello("player", "phone", driver.code, "t" * 32)
        ticket = (await fetch_body(f"{edge_url}/poll/open", "none", encode_frame(hello))).decode()
        received_count = 0
        await fetch_body(f"{other_url}/poll/send", ticket, encode_frame(RequestFrame(1, c.Join("Zoë"))))
        frames = []
        while Done(1) not in frames:
            frames += decode_server_message(
                await fetch_body(
                    f"{cluster.urls[received_count % 3]}/poll/receive", ticket, str(received_count).encode()
                )
            )
            received_count += 1
        assert v.SeatView(1, "Zoë", 1, waiting=False) in frames

        csv_bytes = b"name,class,height_m,area_m2\na,table,0.7,0.8\nb,chair,0.4,0.2\n"
        assert (
            json.loads(await fetch_body(f"{other_url}/files/{driver.code}", driver.host_token, csv_bytes))[
                "found"
            ]["total"]
            == 2
        )
        await driver.start_training()
        for host_command in (c.EndRun(1), c.Begin("conclude")):
            await driver.host.send_command(host_command)
        assert (
            "Zoë"
            in (await fetch_body(f"{other_url}/exports/{driver.code}?names=true", driver.host_token)).decode()
        )
        assert "Team 1" in (await fetch_body(f"{other_url}/keepsakes/{driver.code}", hello.token)).decode()


async def test_refusals_and_deletion_reach_every_node(cluster):
    async with (
        open_workshop_driver(cluster.urls[0]) as driver,
        open_workshop_driver(cluster.urls[1]) as other_driver,
    ):
        removed_player = await driver.add_player(url=cluster.urls[2])
        remaining_player = await driver.add_player(url=cluster.urls[2])
        await driver.host.send_command(c.RemovePlayer(1))
        with assert_refused("removed"):
            await removed_player.wait_until(lambda: False)
        await other_driver.admin.send_command(c.DeleteWorkshop(driver.code))
        for client in (remaining_player, driver.host):
            with assert_refused("unknown-workshop"):
                await client.wait_until(lambda: False)


async def test_workshop_export_round_trips_between_sqlite_and_cluster(cluster, server_process, tmp_path):
    database_options = ("--database", cluster.postgres.get_url(cluster.database))
    export_path = tmp_path / "workshop.json"
    async with open_workshop_driver(server_process.url, title="Été") as driver:
        await driver.add_player("Zoë")
        await driver.start_training()
    await run_cli(
        "export",
        driver.code,
        "--format",
        "json",
        "--names",
        "--data",
        server_process.data_directory,
        "-o",
        export_path,
    )
    imported_code = json.loads(
        (
            await run_cli("import", export_path, "--json", "--data", tmp_path / "unused", *database_options)
        ).stdout
    )["code"]
    async with open_workshop_driver(cluster.urls[1]) as other_driver:
        other_driver.code = imported_code
        projector = await other_driver.connect_client("projector", url=cluster.urls[2])
        assert (projector.get_section(v.RoomView).title, projector.get_section(v.RoundView, 1)) == (
            "Été",
            driver.round_view,
        )
    export_result = await run_cli("export", imported_code, "--format", "json", "--names", *database_options)
    expected_export = json.loads(export_path.read_bytes())
    expected_export["rows"].append({"at": expected_export["rows"][-1]["at"], "events": [{"type": "paused"}]})
    assert json.loads(export_result.stdout) == expected_export
    assert "pg_dump" in get_error_line(await run_cli("backup", tmp_path / "copy", *database_options))
    assert "--database" in get_error_line(
        await run_cli("export", imported_code, "--data", tmp_path / "unused")
    )


async def test_node_with_different_host_key_is_refused(cluster, tmp_path):
    options = ("--port", 0, "--host", "127.0.0.1", "--data", tmp_path, *cluster.nodes[0].options)
    result = await run_cli("serve", *options, key="another key of 16+ characters")
    assert (result.returncode, "another host key" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("option", "url_template", "expected_cause"),
    [
        ("--database", "postgresql://host:SECRET@127.0.0.1:{port}/postgres", "authentication failed"),
        (
            "--database",
            "postgresql://host:SECRET/SECRET@127.0.0.1:{port}/postgres",
            "PostgreSQL cannot be opened",
        ),
        ("--database", "mysql://host:SECRET@127.0.0.1:{port}/postgres", "no address such as"),
        ("--broker", "amqp://node:SECRET@127.0.0.1:{port}", "--broker takes"),
        ("--broker", "mqtt://node:SECRET/SECRET@127.0.0.1:{port}", "--broker takes"),
    ],
)
async def test_invalid_url_error_is_one_line_without_password(
    postgres, tmp_path, option, url_template, expected_cause
):
    options = (
        "--port",
        0,
        "--host",
        "127.0.0.1",
        "--data",
        tmp_path,
        option,
        url_template.format(port=postgres.port),
    )
    error_line = get_error_line(await run_cli("serve", *options))
    assert (expected_cause in error_line, "SECRET" in error_line) == (True, False)


async def test_bot_team_continues_after_ownership_transfer(cluster):
    async with open_workshop_driver(cluster.urls[0]) as driver:
        driver.host = await driver.connect_client("host", driver.host_token, cluster.urls[1])
        # A run waits while no person is present.
        await driver.add_player(url=cluster.urls[1])
        await driver.host.send_command(c.AppointOracle(1))
        await driver.host.send_command(c.AddTeam(0))
        await driver.host.send_command(c.TakeBag("classroom"))
        cluster.nodes[0].process.terminate()
        await cluster.nodes[0].process.wait()
        await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).ready)
        await driver.host.send_command(c.StartRun())
        await driver.wait_for_stage(v.Moved, v.Revealed)
