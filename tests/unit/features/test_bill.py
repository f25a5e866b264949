"""The bill, which counts the human work that went into training."""

import pickle

from human_perceptron.features.bill.jobs import _build_bill_job
from human_perceptron.game.context import Actor
from human_perceptron.game.engine import iterate_pending_jobs
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, GameDriver


def test_bill_counts_sealed_answers_and_is_recomputed_after_undo():
    game = GameDriver(player_count=3)
    assert game.try_command(HOST, c.Begin("bill")) == "not-trained"
    first_player, second_player, _ = game.start_training().players
    # Both teams make a correction, and team 2 omits a pin. Team 2 does not answer the next round.
    game.submit_answer(first_player)
    game.advance_clock(54_000)
    game.submit_answer(second_player, pin1="")
    game.advance_clock(6000)
    game.submit_answer(first_player, verdict="own")
    game.advance_clock(55_000)
    game.try_round_command(c.Reveal)
    game.advance_clock(5000)
    game.send(HOST, c.EndRun(1))
    game.send(HOST, c.Begin("bill"))
    job = next(iterate_pending_jobs(game.workshop))
    assert pickle.loads(pickle.dumps(job)) == _build_bill_job(game.workshop)
    game.run_pending_jobs()
    items = game.get_section(second_player, v.BillView).items
    # 300 seconds: two people for two minutes, and one person for one minute.
    assert items == v.BillItems(3, 3, 12, 7, 3, 3, 300, items.microseconds)
    assert items.microseconds > 0

    game.send(HOST, c.Begin("train"))
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    game.send(HOST, c.EndRun(1))
    game.send(HOST, c.Begin("bill"))
    assert game.get_section(second_player, v.BillView).items is None
    game.run_pending_jobs()
    # The reopened round has no ruling, but its answer still counts as work.
    assert game.get_section(second_player, v.BillView).items.answers == 3


def test_bill_excludes_bot_team_even_after_its_removal():
    game = GameDriver()
    game.send(HOST, c.AddTeam(slip_rate=0))
    game.players.append(Actor("bot", "3"))
    game.start_training().play_round()
    game.send(HOST, c.EndRun(1))
    game.send(HOST, c.RemoveTeam(3))
    bill = _build_bill_job(game.workshop)().bill
    assert (len(game.run.settled_rounds[0].comparison.answers), bill.answers, bill.people) == (3, 2, 2)
