"""Tests of the `rehearse` command."""

import asyncio
import json
import socket
from fractions import Fraction
from itertools import pairwise
from typing import get_args

import pytest

from human_perceptron.bots.client import Client, create_websocket_connector
from perceptron_protocol import views as v
from perceptron_protocol.commands import Join
from perceptron_protocol.types import LessonName
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.servers import HOST_KEY, BlackholeProxy


async def run_rehearse(*arguments):
    result = await run_cli("rehearse", "--json", *arguments, key=HOST_KEY)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def compute_exact_line(played_round, rate):
    d = 1 if played_round["card"]["label"] == "table" else -1
    inputs = [Fraction(played_round["card"]["x"]), Fraction(played_round["card"]["y"]), 1]
    pairs = list(zip(map(Fraction, played_round["line"]), inputs, strict=True))
    is_right = d * sum(weight * value for weight, value in pairs) > 0
    return [weight if is_right else weight + value * Fraction(rate) * d for weight, value in pairs]


@pytest.mark.parametrize(("slip_rate", "expected_flags"), [(0, {False}), (0.2, {False, True}), (1, {True})])
async def test_rehearsal_rounds_are_exact_and_slips_are_flagged(slip_rate, expected_flags):
    rehearsal = await run_rehearse("--teams", 4, "--players", 3, "--seed", 3, "--slip-rate", slip_rate)
    assert (rehearsal["separated"], {played_round["flagged"] for played_round in rehearsal["rounds"]}) == (
        True,
        expected_flags,
    )
    assert all(
        played_round["result"] == next_round["line"]
        for played_round, next_round in pairwise(rehearsal["rounds"])
    )
    for played_round in rehearsal["rounds"]:
        assert list(map(Fraction, played_round["result"])) == compute_exact_line(
            played_round, rehearsal["rate"]
        )
        assert list(played_round["answers"]) == ["1", "2", "3", "4"]
        assert played_round["flagged"] == any(
            answer != played_round["result"] for answer in played_round["answers"].values()
        )


async def test_rehearsal_is_deterministic_across_urls_and_server_restart(server_process):
    arguments = ("--seed", 3, "--slip-rate", 0.3)
    baseline_rehearsal = await run_rehearse(*arguments)
    async with (
        BlackholeProxy(server_process.port) as proxy,
        Client(create_websocket_connector([server_process.url]), "desk", token=HOST_KEY) as admin,
    ):
        urls = ("--url", server_process.url, "--url", f"http://127.0.0.1:{proxy.port}/")
        interrupted_task = asyncio.create_task(run_rehearse(*arguments, *urls, "--pace", 0.3))
        [summary] = await admin.wait_until(lambda: admin.find_section(v.DeskView).workshops)
        async with Client(
            create_websocket_connector([server_process.url]), "projector", summary.code
        ) as projector:
            await projector.wait_until(
                lambda: (round_view := projector.find_section(v.RoundView, 1)) and round_view.number >= 2
            )
        await server_process.kill_process()
        assert not interrupted_task.done()
        await server_process.start()
        assert await interrupted_task == baseline_rehearsal | {"code": summary.code}
    assert (await run_rehearse("--seed", 4))["rounds"] != baseline_rehearsal["rounds"]


async def test_rehearse_reports_failures_in_one_line(server_process):
    with socket.socket() as unused_socket:
        unused_socket.bind(("127.0.0.1", 0))
        unreachable_url = f"http://127.0.0.1:{unused_socket.getsockname()[1]}"
        assert "cannot be reached" in get_error_line(
            await run_cli("rehearse", "--url", unreachable_url, key=HOST_KEY)
        )
    assert "refused the host key" in get_error_line(
        await run_cli("rehearse", "--url", server_process.url, key="other")
    )
    assert "--slip-rate" in get_error_line(await run_cli("rehearse", "--slip-rate", "nan"))
    assert "--teams" in get_error_line(await run_cli("rehearse", "--teams", 0))


@pytest.mark.parametrize("lesson", get_args(LessonName))
async def test_rehearsal_completes_every_lesson(lesson):
    rehearsal = await run_rehearse("--lesson", lesson, "--seed", 1, "--teams", 2)
    if lesson == "match":
        assert [0 <= team["right"] <= 20 for team in rehearsal["match"].values()] == [True, True]
    else:
        assert rehearsal["separated"] is True
        assert bool(rehearsal.get("inquiries")) == (lesson in ("classroom", "remote", "bias"))
        assert [prediction["label"] for prediction in rehearsal["predictions"][-2:]] == ["neither", "neither"]


async def test_rehearsal_completes_when_idle_player_joins(server_process):
    async with Client(create_websocket_connector([server_process.url]), "desk", token=HOST_KEY) as admin:
        rehearsal_task = asyncio.create_task(run_rehearse("--url", server_process.url, "--pace", 0.2))
        [summary] = await admin.wait_until(lambda: admin.get_section(v.DeskView).workshops)
        async with (
            Client(create_websocket_connector([server_process.url]), "projector", summary.code) as projector,
            Client(create_websocket_connector([server_process.url]), "player", summary.code) as player,
        ):
            await projector.wait_until(lambda: projector.find_section(v.RoundView, 1))
            await player.send_command(Join())
            assert (await rehearsal_task)["separated"] is True
