"""A workshop continues when players disconnect, are removed or join late, and when bots play."""

import asyncio
import time

import pytest
from msgspec.structs import replace

from human_perceptron.runtime import bot_supervisor
from human_perceptron.runtime.presence import PresenceTracker
from human_perceptron.runtime.timeouts import Timeouts
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.servers import BlackholeProxy, run_in_process_server
from tests.support.workshop_driver import MANUAL_SETTINGS, assert_refused, open_workshop_driver

SHORT_TIMEOUTS = Timeouts(presence_seconds=0.3, keepalive_interval_seconds=0.1)


@pytest.fixture
async def short_timeout_driver(tmp_path):
    async with (
        run_in_process_server(tmp_path, SHORT_TIMEOUTS) as url,
        open_workshop_driver(url, team_count=3, settings=replace(MANUAL_SETTINGS, oracle_delay=0)) as driver,
    ):
        yield driver


def test_player_stays_present_for_30_seconds_after_disconnect_or_restart():
    presence = PresenceTracker(Timeouts().presence_seconds * 1000)
    presence.update_online_seats([1, 2, 3], frozenset([2, 3]), now_ms=5000)
    presence.update_present_seats(5000)
    presence.record_departure(2, time_ms=8000)
    for now_ms, expected_seats in [(34_999, {1, 2, 3}), (35_000, {2, 3}), (38_000, {3})]:
        presence.update_online_seats([1, 2, 3], frozenset([3]), now_ms)
        presence.update_present_seats(now_ms)
        assert presence.present_seats == expected_seats


async def test_run_finishes_after_calculator_team_and_oracle_disconnect(short_timeout_driver):
    calculator, remaining_player, sole_team_member, measurer = [
        await short_timeout_driver.add_player() for _ in range(4)
    ]
    oracle = await short_timeout_driver.add_oracle()
    await short_timeout_driver.host.send_command(c.AssignJobs(4, ("measurer",)))
    await short_timeout_driver.start_training()
    for client in (calculator, sole_team_member, oracle):
        await client.__aexit__()
    await measurer.wait_until(
        lambda: measurer.find_section(v.TeamView).team.members[1].may.count("calculator")
    )
    await short_timeout_driver.submit_answer(measurer, a="9")
    await short_timeout_driver.submit_answer(remaining_player)
    assert (await short_timeout_driver.wait_for_stage(v.Moved)).last.by == "automatic"
    await short_timeout_driver.send_round_command(c.Draw)
    assert await short_timeout_driver.play_to_end([measurer, remaining_player]) == "separated"


async def test_round_stays_open_when_unsealed_team_disconnects_first_in_outage(tmp_path):
    async with (
        run_in_process_server(tmp_path, Timeouts(presence_seconds=1, keepalive_interval_seconds=0.1)) as url,
        open_workshop_driver(url) as driver,
    ):
        sealed_player, unsealed_player = await driver.add_player(), await driver.add_player()
        await driver.start_training()
        await driver.submit_answer(sealed_player)
        await unsealed_player.__aexit__()
        await driver.host.wait_until(
            lambda: not driver.host.get_section(v.RosterView).teams[1].members[0].online
        )
        await sealed_player.__aexit__()
        await driver.host.wait_until(lambda: driver.host.get_section(v.RoomView).unattended)
        assert isinstance(driver.round_view.stage, v.Working)


async def test_run_finishes_after_host_removes_player_and_oracle(driver):
    remaining_player, removed_player = await driver.add_player(), await driver.add_player()
    await driver.add_oracle()
    await driver.start_training()
    await driver.host.send_command(c.Configure(replace(MANUAL_SETTINGS, oracle_delay=0)))
    await driver.submit_answer(remaining_player, a="9")
    await driver.host.send_command(c.RemovePlayer(2))
    await driver.wait_for_stage(v.Revealed)
    await driver.host.send_command(c.RemovePlayer(3))
    await driver.wait_for_stage(v.Moved)
    await driver.send_round_command(c.Draw)
    assert await driver.play_to_end([remaining_player]) == "separated"
    with assert_refused("removed"):
        await removed_player.wait_until(lambda: False)
    with assert_refused("removed"):
        await driver.connect_client("player", removed_player.hello.token)


async def test_round_waits_for_unresponsive_player_until_presence_timeout(short_timeout_driver):
    async with BlackholeProxy(int(short_timeout_driver.url.rpartition(":")[2])) as proxy:
        player = await short_timeout_driver.add_player()
        await short_timeout_driver.add_player(url=f"http://127.0.0.1:{proxy.port}")
        await short_timeout_driver.start_training()
        await short_timeout_driver.fill_worksheet(player)
        proxy.drop_traffic()
        silence_start_seconds = time.monotonic()
        await player.send_command(c.Seal(1, 1))
        assert (await short_timeout_driver.wait_for_stage(v.Moved)).last.outcome == "uncompared"
        assert time.monotonic() - silence_start_seconds >= SHORT_TIMEOUTS.presence_seconds


async def test_latecomer_gets_smallest_team_and_current_state_in_every_stage(driver):
    players = [await driver.add_player(), await driver.add_player()]
    teams_and_stages = []

    async def add_latecomer():
        latecomer = await driver.add_player()
        assert latecomer.find_section(v.RoundView, 1) == driver.round_view
        teams_and_stages.append(
            (latecomer.find_section(v.SeatView).team, driver.round_view and type(driver.round_view.stage))
        )

    await add_latecomer()
    await driver.start_training()
    await add_latecomer()
    await driver.submit_answer(players[0], a="9")
    await driver.submit_answer(players[1])
    await driver.wait_for_stage(v.Revealed)
    await add_latecomer()
    await driver.send_round_command(c.Rule)
    await add_latecomer()
    await driver.send_round_command(c.Draw)
    await driver.play_to_end(players)
    await add_latecomer()
    assert teams_and_stages == [(1, None), (2, v.Working), (1, v.Revealed), (2, v.Moved), (1, v.Finished)]
    for team, activity in zip([2, 1, 2, 1], ["collect", "introduce", "predict", "conclude"], strict=True):
        await driver.host.send_command(c.Begin(activity))
        latecomer = await driver.add_player()
        assert (latecomer.get_section(v.SeatView).team, latecomer.get_section(v.RoomView).activity) == (
            team,
            activity,
        )


async def test_concurrent_players_each_get_one_seat_and_one_answer(server_url):
    async with open_workshop_driver(server_url, team_count=120) as driver:
        players = await asyncio.gather(*(driver.add_player() for _ in range(120)))
        assert len({player.find_section(v.SeatView).team for player in players}) == 120
        await driver.start_training()
        await asyncio.gather(*map(driver.submit_answer, players))
        assert [group.count for group in (await driver.wait_for_stage(v.Moved)).stage.comparison.groups] == [
            120
        ]


async def test_bot_team_resumes_after_restart(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        player = await driver.add_player()
        await driver.host.send_command(c.AddTeam(slip_rate=1))
        await driver.start_training()
        await server_process.kill_process()
        await server_process.start()
        await driver.submit_answer(player)
        comparison = (await driver.wait_for_stage(v.Revealed)).stage.comparison
        assert (comparison.outcome, [group.teams for group in comparison.groups]) == (
            "diverged",
            [(1,), (3,)],
        )


async def test_bot_team_measures_indexes_and_guesses(driver, monkeypatch):
    monkeypatch.setattr(bot_supervisor, "_THINKING_SECONDS", 0)
    for command in (c.AddTeam(slip_rate=0), c.Begin("collect")):
        await driver.host.send_command(command)
    await driver.host.wait_until(lambda: len(driver.host.get_section(v.BagView).graph.cards) == 4)
    await driver.host.send_command(c.Begin("train"))
    await driver.start_training()
    for command in (c.EndRun(1), c.Begin("predict")):
        await driver.host.send_command(command)
    [result] = await driver.host.wait_until(
        lambda: driver.host.get_section(v.PredictionView).prediction.findings
    )
    assert result.call_votes[(1, -1).index(result.call)] == 1


async def test_closed_run_is_removed_from_views_and_another_can_start(driver):
    player = await driver.add_player()
    await driver.start_training()
    await driver.host.send_command(c.EndRun(1))
    await driver.host.send_command(c.CloseRun(1))
    await player.wait_until(lambda: player.find_section(v.RoundView, 1) is None)
    assert (driver.round_view, player.find_section(v.TaskView)) == (None, None)
    await driver.host.send_command(c.StartRun())
    await driver.submit_answer(player)
    assert player.find_section(v.RoundView, 2).last.outcome == "uncompared"
