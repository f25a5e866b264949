"""Planned runs, and replanning after a run deviates from its plan."""

import pytest

from human_perceptron.features.training.state import BetweenRoundsStage, FinishedStage, WorkingStage
from human_perceptron.game.engine import iterate_pending_jobs
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs

INSEPARABLE_CARDS = build_card_inputs((1, "1", "1"), (1, ".2", ".2"), (-1, "1", ".2"), (-1, ".2", "1"))


@pytest.fixture
def game():
    return GameDriver(corrections=6).start_training()


def finish_run(game):
    """Answer exactly until run 1 ends, and return that run."""
    while not isinstance(game.run.stage, FinishedStage):
        game.play_round()
    return game.run


def apply_inexact_ruling(game, line):
    game.submit_answer(game.players[0], verdict="wrong", a="9", b="9", c="9")
    game.try_round_command(c.Reveal)
    assert game.try_round_command(c.Rule, line=line, confirmed=True) is None


def test_new_workshop_plans_six_corrections():
    assert GameDriver(lesson=None).workshop.bag.planned_corrections == 6


@pytest.mark.parametrize("corrections", [2, 6, 12])
def test_planned_run_has_exact_correction_count_and_matches_printed_kit(corrections):
    game = GameDriver(corrections=corrections).start_training()
    kit = game.get_section(HOST, v.KitView)
    assert game.get_section(game.players[0], v.RoundView).planned
    run = finish_run(game)
    assert (run.stage.ending, run.correction_count) == ("separated", corrections)
    played_rounds = [
        (settled_round.round.card_index, settled_round.ruling.line.format_coefficients())
        for settled_round in run.settled_rounds
    ]
    assert [(kit_round.card, kit_round.exact.thread.line) for kit_round in kit.rounds] == played_rounds


def test_run_waits_for_plan_and_bag_change_invalidates_plan_job():
    game = GameDriver(corrections=6)
    game.send(HOST, c.TakeBag("classroom"))
    assert game.try_command(HOST, c.StartRun()) == "planning"
    stale_job = next(iterate_pending_jobs(game.workshop))
    game.send(HOST, c.SetAside(1, aside=True))
    assert stale_job not in iterate_pending_jobs(game.workshop)
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    assert [card.name for card in game.run.config.cards][:2] == ["stool", "office chair"]


def test_host_is_informed_when_no_plan_exists():
    game = GameDriver(corrections=1)
    game.send(HOST, c.TakeBag("classroom"))
    game.send(HOST, c.LayThread(("1", "-1", "0"), "10"))
    game.send(HOST, c.PlanFor(30))
    game.send(HOST, c.FillBag(None, build_card_inputs((1, "9000", "9000"), (-1, "0.01", "0.01"))))
    game.run_pending_jobs()
    analysis = game.get_section(HOST, v.OutlookView)
    assert (analysis.ready, analysis.plan, game.try_command(HOST, c.StartRun())) == (True, None, "no-plan")


def test_forecast_uses_start_line_and_zones_set_by_host():
    game, medians = GameDriver(corrections=6), []
    game.send(HOST, c.TakeBag("classroom"))
    for swap in (False, True):
        game.send(HOST, c.LayThread(("1", "-1", "0"), "0.1", swap))
        game.run_pending_jobs()
        medians.append(game.get_section(HOST, v.OutlookView).forecast.median)
    assert 2 * medians[0].corrections < medians[1].corrections  # Seats are lower than tables.
    assert medians[0].minutes == 2 * medians[0].corrections
    assert game.get_section(PROJECTOR, v.OutlookView) is None


def test_run_follows_shortest_replan_after_inexact_ruling(game):
    nearly_final_line = [
        str(value) for value in finish_run(GameDriver(corrections=6).start_training()).settled_rounds[-1].line
    ]
    apply_inexact_ruling(game, nearly_final_line)
    game.advance_clock(60_000)
    assert (type(game.run.stage), game.try_round_command(c.Draw)) == (BetweenRoundsStage, "planning")
    game.run_pending_jobs()
    assert game.get_section(HOST, v.CourseView) == v.CourseView(1, "replanned", 6, 2)
    assert finish_run(game).correction_count == 2


def test_replan_over_budget_waits_for_host_who_can_undo(game):
    planned_order = game.run.config.plan.order
    apply_inexact_ruling(game, ("-3", "-3", "3"))
    game.run_pending_jobs()
    game.advance_clock(600_000)
    assert (type(game.run.stage), game.get_section(HOST, v.CourseView).status) == (
        BetweenRoundsStage,
        "past-budget",
    )
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    game.try_round_command(c.Rule)
    game.try_round_command(c.Draw)
    assert (
        tuple(settled_round.round.card_index for settled_round in finish_run(game).settled_rounds)
        == planned_order
    )


def test_host_can_continue_replan_over_budget(game):
    apply_inexact_ruling(game, ("-3", "-3", "3"))
    game.run_pending_jobs()
    required_corrections = game.get_section(HOST, v.CourseView).needed
    game.try_round_command(c.Draw)
    assert finish_run(game).correction_count == required_corrections > 6


def test_run_is_replanned_after_skipped_correction(game):
    while game.get_section(HOST, v.KitView).rounds[len(game.run.settled_rounds)].exact.verdict == "own":
        game.play_round()
    game.try_round_command(c.Reveal)
    game.try_round_command(c.Skip)
    game.run_pending_jobs()
    game.advance_clock(6000)
    assert isinstance(game.run.stage, WorkingStage)
    assert finish_run(game).correction_count <= 6


@pytest.mark.parametrize("corrections", [None, 6])
def test_machine_finishes_planned_and_unplanned_runs(corrections):
    game = GameDriver(corrections=corrections).start_training()
    game.play_round()
    game.send(HOST, c.CallMachine(1))
    assert game.try_round_command(c.Write, game.players[0], cell="a", text="1") == "out-of-turn"
    game.run_pending_jobs()
    round_view = game.get_section(PROJECTOR, v.RoundView)
    assert (round_view.stage.ending, round_view.stage.machine.separated, round_view.right) == (
        "machine",
        True,
        8,
    )


def test_machine_reports_failure_on_inseparable_bag():
    game = GameDriver(corrections=6)
    for command in (c.AddCards(INSEPARABLE_CARDS), c.StartRun(budget=1), c.CallMachine(1)):
        game.send(HOST, command)
    game.run_pending_jobs()
    round_view = game.get_section(PROJECTOR, v.RoundView)
    assert (round_view.planned, round_view.stage.machine.separated, round_view.right) == (False, False, 3)
