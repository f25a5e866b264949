"""The piecework market: offers, wages, task assignment, timers and privacy."""

from decimal import Decimal

import pytest

from human_perceptron.bots.strategies.piecework import compute_task_result
from human_perceptron.features.piecework.auction import MAX_OFFERS
from human_perceptron.game.engine import find_next_deadline
from human_perceptron.journal.base import JournalRow, StoredWorkshop
from human_perceptron.journal.serialization import serialize_events
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs
from tests.support.journal_builder import replay_final_state


def open_market(game):
    """Begin piecework with an offer every 6 seconds, and return `game`."""
    game.send(HOST, c.Begin("piecework"))
    game.send(HOST, c.OpenMarket(6))
    return game


@pytest.fixture
def game():
    return open_market(GameDriver())


def get_market(game):
    return game.get_section(PROJECTOR, v.MarketView)


def take_task(game, player):
    """Have `player` accept the current offer, and return the assigned task."""
    game.send(player, c.TakeTask(game.workshop.market.offer.id))
    return game.get_section(player, v.PurseView).task


def hand_in_task(game, player, task, error=0):
    """Submit the exact result of `task` plus `error`, and return the player's earnings section."""
    game.send(player, c.HandIn(task.task, str(compute_task_result(task) + error)))
    return game.get_section(player, v.PurseView)


def test_wage_falls_when_offers_are_taken_and_rises_when_they_are_not(game):
    worker = game.players[0]
    for _ in range(2):
        task = take_task(game, worker)
        game.advance_clock(3000)
        hand_in_task(game, worker, task)
    game.advance_clock(3001)
    task = take_task(game, worker)
    game.advance_clock(4000)
    hand_in_task(game, worker, task)
    for delay_ms in (2000, 6000, 6000, 5999):
        game.advance_clock(delay_ms)
    game.send(HOST, c.CloseMarket())
    assert get_market(game).wages == (100, 90, 81, 81, 94, 109, 126)
    # 27.1 cents for 10 s on tasks, in a market of 33 s.
    assert get_market(game).figures == v.MarketStatistics(
        100, 126, 81, 126, 271, 3, 0, 0, 1, 97_560, 29_564, 18_000
    )


def test_task_has_one_worker_and_worker_has_one_task(game):
    first_player, second_player = game.players
    take_task(game, first_player)
    assert game.try_command(second_player, c.TakeTask(1)) == "taken"
    game.advance_clock(3000)
    assert game.try_command(second_player, c.TakeTask(1)) == "taken"
    assert game.try_command(first_player, c.TakeTask(2)) == "one-at-a-time"
    assert game.try_command(second_player, c.HandIn(1, "0")) == "out-of-turn"
    assert game.try_command(first_player, c.HandIn(1, "x")) == "not-a-number"
    assert game.try_command(first_player, c.CloseMarket()) == "not-allowed"


@pytest.mark.parametrize("failure", ["wrong", "given back", "late", "removed"])
def test_failed_task_is_unpaid_and_reassigned_to_next_worker(game, failure):
    first_player, second_player = game.players
    task = take_task(game, first_player)
    if failure == "wrong":
        assert Decimal(hand_in_task(game, first_player, task, error=1).last.answer) == compute_task_result(
            task
        )
    elif failure == "given back":
        game.send(first_player, c.GiveBack(task.task))
    elif failure == "removed":
        game.send(HOST, c.RemovePlayer(1))
    game.advance_clock(48_000 if failure == "late" else 3000)
    reassigned_task = take_task(game, second_player)
    assert (reassigned_task.left, reassigned_task.sign, reassigned_task.right) == (
        task.left,
        task.sign,
        task.right,
    )
    assert (
        hand_in_task(game, second_player, reassigned_task).earned,
        game.get_section(HOST, v.TradeView).paid,
    ) == (
        90,
        90,
    )
    game.advance_clock(3000)
    next_task = take_task(game, second_player)
    assert (next_task.left, next_task.right) != (task.left, task.right)


def test_busy_or_absent_players_do_not_count_as_holding_back(game):
    game.send(HOST, c.AddTeam(slip_rate=0.5))
    game.absent_seat_ids = {2}
    take_task(game, game.players[0])
    game.advance_clock(3000)
    game.advance_clock(30_000)
    assert (get_market(game).wages, get_market(game).offer) == ((100, 90), None)
    assert find_next_deadline(game.workshop, game.present_seat_ids) == 48_000
    assert take_task(game, game.add_player()).wage == 90


@pytest.mark.parametrize(("taker_count", "expected_wage"), [(1, 115), (2, 100), (4, 90)])
def test_large_room_gets_several_tasks_per_offer_so_one_taker_cannot_lower_wage(taker_count, expected_wage):
    game = open_market(GameDriver(player_count=32))
    for player in game.players[:taker_count]:
        take_task(game, player)
    game.advance_clock(6000)
    assert get_market(game).wages == (100, expected_wage)


def test_pause_stops_all_market_timers(game):
    game.advance_clock(1000)
    task = take_task(game, game.players[0])
    game.send(HOST, c.Pause(True))
    game.advance_clock(100_000)
    assert game.try_command(game.players[0], c.HandIn(task.task, "0")) == "paused"
    game.send(HOST, c.Pause(False))
    assert find_next_deadline(game.workshop, game.present_seat_ids) == 103_000
    game.advance_clock(1000)
    hand_in_task(game, game.players[0], task)
    game.send(HOST, c.CloseMarket())
    assert (get_market(game).figures.hourly, get_market(game).figures.hourly_waiting) == (360_000, 180_000)


def test_idle_market_reaches_max_wage_and_closes(game):
    for _ in range(MAX_OFFERS):
        game.advance_clock(6000)
    assert (get_market(game).figures.last, find_next_deadline(game.workshop, game.present_seat_ids)) == (
        1000,
        None,
    )


def test_activity_switch_closes_market_and_next_market_keeps_history_and_replays(game):
    player = game.players[0]
    task = take_task(game, player)
    game.advance_clock(3000)
    game.send(HOST, c.Begin("welcome"))
    assert get_market(game).figures.last == 90
    open_market(game)
    trade = game.get_section(PROJECTOR, v.TradeView)
    assert (trade.wages, trade.before) == ((100,), (100, 90))
    assert game.try_command(player, c.TakeTask(1)) == "taken"
    assert take_task(game, player).task != task.task
    rows = [
        JournalRow("C", sequence, at_ms, None, None, serialize_events("C", events)[0])
        for sequence, (at_ms, events) in enumerate(game.history, 1)
    ]
    assert replay_final_state(StoredWorkshop(rows, {})) == game.workshop


def test_tasks_are_generated_from_bag_cards():
    game = GameDriver()
    game.send(HOST, c.AddCards(build_card_inputs((1, "0.77", "0.66"), (-1, "0.33", "0.22"))))
    products = {
        (str(task.left), str(task.answer))
        for task in open_market(game).workshop.market.tasks
        if task.sign == "×"
    }
    assert products == {("0.77", "0.077"), ("0.66", "0.066"), ("0.33", "-0.033"), ("0.22", "-0.022")}


def test_other_players_cannot_see_who_worked_or_how_accurately():
    def get_observer_frames(worker_index, error):
        game = open_market(GameDriver(team_count=3, player_count=3))
        hand_in_task(game, game.players[worker_index], take_task(game, game.players[worker_index]), error)
        return game.render_frames(game.players[2]), game.render_frames(PROJECTOR)

    assert get_observer_frames(0, 0) == get_observer_frames(1, 0)
    assert get_observer_frames(0, 0)[0] == get_observer_frames(0, 1)[0]
