"""Seats that are abandoned right after joining cannot keep other players out."""

import pytest

from human_perceptron.runtime import transient_seats
from human_perceptron.runtime.timeouts import Timeouts
from human_perceptron.runtime.transient_seats import MIN_STAY_MS, TransientSeats
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from tests.support.servers import run_in_process_server
from tests.support.workshop_driver import assert_refused, open_workshop_driver


def get_members_by_name(driver):
    return {
        member.name: member for team in driver.host.get_section(v.RosterView).teams for member in team.members
    }


async def disconnect_player(driver, player, name):
    await player.__aexit__()
    await driver.host.wait_until(
        lambda: name in (members := get_members_by_name(driver)) and not members[name].online
    )


async def test_join_and_close_loop_evicts_only_its_own_seats(driver, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEATS", 5)
    monkeypatch.setattr(transient_seats, "MIN_STAY_MS", 3_600_000)
    active_player = await driver.add_player("active")
    await active_player.send_command(c.Say("hello"))
    await disconnect_player(driver, active_player, "active")
    reloaded_player = await driver.add_player("reloaded")
    await disconnect_player(driver, reloaded_player, "reloaded")
    await driver.connect_client("player", reloaded_player.hello.token)
    first_tab = await driver.add_player("two tabs")
    await driver.connect_client("player", first_tab.hello.token)
    await first_tab.__aexit__()
    for index in range(8):
        await disconnect_player(driver, await driver.add_player(f"script {index}"), f"script {index}")
    for name in ("late 1", "late 2"):
        await driver.add_player(name)
    with assert_refused("too-many-seats"):
        await driver.add_player()
    await driver.host.wait_until(lambda: "late 2" in get_members_by_name(driver))
    assert get_members_by_name(driver).keys() == {"active", "reloaded", "two tabs", "late 1", "late 2"}


@pytest.mark.parametrize(("stay_ms", "expected_seats"), [(MIN_STAY_MS - 1, {1}), (MIN_STAY_MS, set())])
def test_only_short_stay_is_transient_and_reconnection_restarts_it(stay_ms, expected_seats):
    tracker = TransientSeats()
    tracker.start_probation(1, 0)
    tracker.record_disconnect(1, 1)
    tracker.record_connect(1, 60_000)
    tracker.record_disconnect(1, 60_000 + stay_ms)
    assert tracker.seats == expected_seats


async def test_unattended_run_stays_paused_after_restart_until_player_returns(tmp_path):
    async with (
        run_in_process_server(tmp_path, Timeouts(presence_seconds=0)) as url,
        open_workshop_driver(url) as driver,
    ):
        player = await driver.add_player()
        await driver.start_training()
        await player.__aexit__()
        await driver.host.wait_until(lambda: driver.host.get_section(v.RoomView).paused_at is not None)
    async with run_in_process_server(tmp_path) as url, open_workshop_driver(url) as restarted_driver:
        restarted_driver.code = driver.code
        host = await restarted_driver.connect_client("host", driver.host_token)
        await host.send_command(c.AddTeam())
        assert host.get_section(v.RoomView).paused_at is not None
        await restarted_driver.connect_client("player", player.hello.token)
        await host.wait_until(lambda: host.get_section(v.RoomView).paused_at is None)
