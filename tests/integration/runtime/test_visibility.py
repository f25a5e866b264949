"""Changing a secret changes no byte that is sent to clients who may not see it."""

from copy import copy

import pytest
from msgspec.structs import replace

from human_perceptron.features.bag.records import BagAnalysis
from human_perceptron.game.context import Actor
from human_perceptron.game.events import BagAnalyzed
from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.frames import Hello, Ping
from perceptron_protocol.types import MeasurementSettings
from tests.support.game_driver import HOST, PROJECTOR, GameDriver
from tests.support.workshop_driver import SEED, open_raw_socket, open_workshop_driver

OTHER_SEED = 1  # Draws the same first card as SEED, but a different second card.


async def capture_traffic(url, cell_overrides, seed=SEED):
    """Return the bytes that each role receives while team 1 answers, and on reconnecting afterwards."""
    async with open_workshop_driver(url, team_count=3, seed=seed) as driver:
        insider, rival, _ = [await driver.add_player() for _ in range(3)]
        oracle = await driver.add_oracle()
        await driver.start_training()
        hello_by_role = {
            "host": driver.host.hello,
            "rival": rival.hello,
            "oracle": oracle.hello,
            "projector": Hello("projector", "s", driver.code),
            "visitor": Hello("player", "s", driver.code, "v" * 32),
            "team-mate": insider.hello,
        }
        traffic_by_role = {}
        for role, original_hello in hello_by_role.items():
            hello = replace(original_hello, sender="another page")
            async with open_raw_socket(url, hello) as socket:
                await driver.submit_answer(insider, **cell_overrides)
                await socket.connection.send(encode_frame(Ping()))
                live_bytes = b""
                while b"pong" not in live_bytes:
                    live_bytes += await socket.connection.recv()
            async with open_raw_socket(url) as socket:
                await socket.connection.send(encode_frame(hello))
                reconnect_bytes = await socket.connection.recv()
            await insider.send_command(c.Unseal(1, 1))
            traffic_by_role[role] = (live_bytes + reconnect_bytes).replace(driver.code.encode(), b"CODE")
        return traffic_by_role


@pytest.mark.parametrize(
    "cell_overrides", [{"a": "0.445"}, {"verdict": "own"}, {"pin0": "9", "score": "0.02"}], ids=str
)
async def test_answer_is_not_sent_outside_its_team(server_url, monkeypatch, cell_overrides):
    monkeypatch.setattr(WorkshopSession, "get_time_ms", lambda self: 0)
    exact_traffic = await capture_traffic(server_url, {})
    changed_traffic = await capture_traffic(server_url, cell_overrides)
    assert [role for role in exact_traffic if exact_traffic[role] != changed_traffic[role]] == ["team-mate"]


async def test_future_draws_are_not_sent_to_any_client(server_url, monkeypatch):
    monkeypatch.setattr(WorkshopSession, "get_time_ms", lambda self: 0)
    assert await capture_traffic(server_url, {}) == await capture_traffic(server_url, {}, OTHER_SEED)
    second_cards = []
    for seed in (SEED, OTHER_SEED):
        game = GameDriver(seed=seed).start_training()
        game.play_round()
        second_cards.append(game.run.stage.round.card_index)
    assert second_cards[0] != second_cards[1]


def test_exact_answer_is_sent_only_to_oracle_and_host_before_ruling():
    game = GameDriver()
    oracle = game.add_oracle()
    game.start_training()
    actors = [HOST, oracle, PROJECTOR, Actor("guest", "visitor"), *game.players]

    def list_recipients():
        return [actor for actor in actors if b"0.454" in b"".join(game.render_frames(actor).values())]

    assert list_recipients() == []
    for player in game.players:
        game.submit_answer(player, a="0.546")
    assert list_recipients() == [HOST, oracle]


def test_visitor_receives_only_room_section():
    assert list(GameDriver().start_training().render_frames(Actor("guest", "visitor"))) == ["room"]


async def test_moved_player_stops_receiving_old_team_worksheet(driver):
    former_teammate, _, moved_player = [await driver.add_player() for _ in range(3)]
    await driver.start_training()
    await driver.host.send_command(c.MovePlayer(3, 2))
    await former_teammate.send_command(c.Write(1, 1, "a", "123"))
    await moved_player.send_command(c.Write(1, 1, "b", "4"))
    assert moved_player.find_section(v.SheetView).cells == {"b": "4"}


def get_outsider_frames(game, insiders):
    actors = [HOST, PROJECTOR, *game.players]
    return [game.render_frames(actor) for actor in actors if actor not in insiders]


def test_planned_draw_order_is_sent_only_to_host():
    game = GameDriver(corrections=6)
    game.send(HOST, c.TakeBag("classroom"))
    game.run_pending_jobs()
    plan, snapshots = game.workshop.bag_analysis.plan, []
    for order in (plan.order, (plan.order[0], *plan.order[:0:-1])):
        game_copy = copy(game)
        game_copy.apply_events([BagAnalyzed(BagAnalysis(replace(plan, order=order), None))])
        game_copy.send(HOST, c.StartRun())
        snapshots.append((game_copy.render_frames(HOST), get_outsider_frames(game_copy, [HOST])))
    assert (snapshots[0][0] == snapshots[1][0], snapshots[0][1] == snapshots[1][1]) == (False, True)


def test_measurement_is_hidden_from_other_teams_until_second_measurement():
    snapshots = []
    for height in ("45", "47"):
        game = GameDriver()
        game.send(HOST, c.SetMeasuring(MeasurementSettings("both", overall=False, twice=True, tolerance=10)))
        game.send(HOST, c.Begin("collect"))
        game.send(game.players[0], c.Measure("cm", height, "40", "40", name="stool"))
        frames_after_measuring = get_outsider_frames(game, game.players[:1])
        game.send(game.players[0], c.Index(1, -1, f"0.{height}", "0.16"))
        snapshots.append((frames_after_measuring, get_outsider_frames(game, game.players[:1])))
    assert snapshots[0] == snapshots[1]


def test_guess_is_private_and_object_name_is_hidden_until_reveal():
    snapshots = []
    for label in (1, 0):
        game = GameDriver().start_training()
        for command in (c.EndRun(1), c.Begin("predict")):
            game.send(HOST, command)
        game.send(game.players[0], c.Guess(1, label, 1))
        snapshots.append(get_outsider_frames(game, game.players[:1]))
    assert snapshots[0] == snapshots[1]
    assert game.workshop.prediction.objects[0].card.name.encode() not in b"".join(
        game.render_frames(PROJECTOR).values()
    )
