"""Acknowledged requests survive a restart and apply once; storage failures and bugs stay contained."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.frames import Done, Hello
from tests.support.game_driver import GameDriver
from tests.support.servers import HOST_KEY, run_in_process_server
from tests.support.workshop_driver import (
    MANUAL_SETTINGS,
    assert_refused,
    open_raw_socket,
    open_workshop_driver,
)


def execute_sql(data_directory, statement):
    """Commit `statement` on the journal in `data_directory`, bypassing the server, and return its rows."""
    with closing(sqlite3.connect(data_directory / "journal.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def read_journal_bytes(data_directory):
    return b"".join(path.read_bytes() for path in data_directory.glob("journal*"))


async def test_kill_between_two_seals_keeps_first_answer_and_next_draw(server_process):
    reference_game = GameDriver().start_training()
    reference_game.play_round()
    async with open_workshop_driver(server_process.url) as driver:
        first_player, second_player = await driver.add_player("first"), await driver.add_player()
        await driver.start_training()
        await driver.submit_answer(first_player, a="0.445")
        await second_player.send_command(c.Write(1, 1, "score", "0.0"))
        await server_process.kill_process()
        await server_process.start()
        await driver.submit_answer(second_player)
        assert second_player.find_section(v.SheetView).cells["score"] == "0.0"
        groups = (await driver.wait_for_stage(v.Revealed)).stage.comparison.groups
        assert [(group.teams, group.line[0]) for group in groups] == [((1,), "0.445"), ((2,), "0.454")]
        assert driver.host.find_section(v.RosterView).teams[0].members[0].name == "first"
        await driver.send_round_command(c.Rule)
        await driver.send_round_command(c.Draw)
        assert driver.round_view.card == reference_game.run.stage.round.card_index
        assert await driver.play_to_end([first_player, second_player]) == "separated"


async def test_resent_request_applies_once_across_kill(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        host_hello = Hello("host", "tab", driver.code, driver.host_token)
        admin_hello = Hello("desk", "tab", token=HOST_KEY)
        created_codes = set()
        for _ in range(2):
            async with open_raw_socket(server_process.url, host_hello) as socket:
                assert [await socket.send_command(7, c.AddTeam()) for _ in range(2)] == [Done(7), Done(7)]
                assert (await socket.send_command(6, c.AddTeam())).refusal.code == "old-request"
            async with open_raw_socket(server_process.url, admin_hello) as socket:
                created_codes |= {(await socket.send_command(1, c.CreateWorkshop())).code for _ in range(2)}
            await server_process.kill_process()
            await server_process.start()
        assert len((await driver.connect_client("projector")).find_section(v.RosterView).teams) == 3
        assert len(created_codes) == 1


async def test_concurrent_draws_by_two_hosts_draw_one_card(driver):
    players = [await driver.add_player(), await driver.add_player()]
    hosts = [driver.host, await driver.connect_client("host", driver.host_token)]
    await driver.start_training()
    for player in players:
        await driver.submit_answer(player)
    replies = await asyncio.gather(
        *(host.send_command(c.Draw(1, 1)) for host in hosts), return_exceptions=True
    )
    assert sorted(type(reply).__name__ for reply in replies) == ["Done", "RefusedError"]
    assert (await driver.wait_for_stage(v.Working)).number == 2


async def test_downtime_does_not_count_against_round_timer(server_process):
    async with open_workshop_driver(
        server_process.url, settings=replace(MANUAL_SETTINGS, timer=600)
    ) as driver:
        await driver.start_training()
        await driver.host.__aexit__()
        await server_process.kill_process()
        await server_process.start()
        [(last_row_at,)] = execute_sql(server_process.data_directory, "SELECT max(at) FROM rows")
        async with open_raw_socket(server_process.url, Hello("projector", "s", driver.code)) as socket:
            reset, *sections = socket.hello_reply
        [round_view] = [section for section in sections if isinstance(section, v.RoundView)]
        assert round_view.stage.ends_at == last_row_at + 600_000
        assert reset.clock - last_row_at in range(250)  # A restart takes more than 250 ms.


async def test_failed_write_is_refused_unpublished_and_retryable(driver, tmp_path):
    player = await driver.add_player()
    await driver.start_training()
    await player.send_command(c.Write(1, 1, "a", "kept"))
    execute_sql(
        tmp_path, "CREATE TRIGGER full BEFORE INSERT ON rows BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    with assert_refused("storage-failed"):
        await player.send_command(c.Write(1, 1, "a", "lost"))
    assert player.find_section(v.SheetView).cells == {"a": "kept"}
    execute_sql(tmp_path, "DROP TRIGGER full")
    await player.send_command(c.Write(1, 1, "b", "later"))
    assert player.find_section(v.SheetView).cells == {"a": "kept", "b": "later"}
    assert execute_sql(tmp_path, "SELECT count(*) = max(sequence) FROM rows") == [(1,)]


async def test_corrupt_workshop_is_refused_without_affecting_others(tmp_path):
    async with (
        run_in_process_server(tmp_path) as url,
        open_workshop_driver(url) as corrupt_driver,
        open_workshop_driver(url) as intact_driver,
    ):
        pass
    execute_sql(
        tmp_path,
        f"""UPDATE rows SET events = '[{{"type":"unheard-of"}}]' WHERE code = '{corrupt_driver.code}'""",
    )
    async with run_in_process_server(tmp_path) as url:
        async with open_raw_socket(url, Hello("projector", "s", corrupt_driver.code)) as socket:
            assert socket.hello_reply[0].refusal.code == "damaged-workshop"
        async with open_raw_socket(url, Hello("projector", "s", intact_driver.code)) as socket:
            assert socket.hello_reply[1].code == intact_driver.code


async def test_tokens_are_not_stored_and_deletion_erases_names(driver, tmp_path):
    player = await driver.add_player("A Rare Name")
    journal_bytes = read_journal_bytes(tmp_path)
    assert b"A Rare Name" in journal_bytes
    assert not [
        secret
        for secret in (player.hello.token, driver.host_token, HOST_KEY)
        if secret.encode() in journal_bytes
    ]
    await driver.admin.send_command(c.DeleteWorkshop(driver.code))
    assert b"A Rare Name" not in read_journal_bytes(tmp_path)
    assert driver.admin.find_section(v.DeskView).workshops == ()
    with assert_refused("unknown-workshop"):
        await player.wait_until(lambda: False)


async def test_plan_job_interrupted_by_kill_completes_after_restart(server_process):
    async with open_workshop_driver(server_process.url, corrections=6) as driver:
        players = [await driver.add_player(), await driver.add_player()]
        await driver.host.send_command(c.TakeBag("cafe"))
        await server_process.kill_process()
        await server_process.start()
        await driver.host.send_command(c.AddTeam())
        await driver.host.wait_until(lambda: driver.host.get_section(v.OutlookView).plan)
        await driver.host.send_command(c.StartRun())
        assert (await driver.play_to_end(players), driver.round_view.corrections) == ("separated", 6)


@pytest.mark.parametrize(
    "failing_function",
    ["admin.open_workshop", "workshop_session.decide", "workshop_session.advance_workshop"],
)
async def test_bug_fails_one_request_or_connection_but_not_server(tmp_path, monkeypatch, failing_function):
    def raise_once(*_):
        monkeypatch.undo()
        raise RuntimeError("a bug")

    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as driver:
        client, command = (
            (driver.admin, c.CreateWorkshop()) if "admin" in failing_function else (driver.host, c.AddTeam())
        )
        monkeypatch.setattr(f"human_perceptron.runtime.{failing_function}", raise_once)
        if failing_function != "workshop_session.advance_workshop":
            with assert_refused("server-fault"):
                await client.send_command(command)
        await client.send_command(command)
        assert (
            len(driver.admin.get_section(v.DeskView).workshops)
            + len(driver.host.get_section(v.RosterView).teams)
            == 4
        )
