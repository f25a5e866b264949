"""The machine's run in the introduction and the conclusion, and its playback."""

from itertools import pairwise

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS
from human_perceptron.features.training.state import FinishedStage
from human_perceptron.maths.perceptron import PUBLISHED_RATE, count_correct_cards
from human_perceptron.maths.trace import trace_training
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_line


def compute_machine_run(game, activity):
    """Begin `activity`, run the jobs, and return the machine's run as the projector receives it."""
    game.send(HOST, c.Begin(activity))
    game.run_pending_jobs()
    return game.get_section(PROJECTOR, v.MachineView).machine


def test_introduction_run_is_short_complete_and_has_no_card_on_line():
    machine_run = compute_machine_run(GameDriver(), "introduce")
    assert (machine_run.totals, machine_run.human) == (
        v.TrainingTotals(draws=8, corrections=5, separated=True),
        None,
    )
    assert all(step.thread.line == next_step.line for step, next_step in pairwise(machine_run.steps))
    assert {step.call for step in machine_run.steps} == {1, -1}


def test_conclusion_repeats_played_run_with_duration_excluding_pauses():
    game = GameDriver().start_training()
    game.send(HOST, c.Pause(True))
    game.advance_clock(900_000)
    game.send(HOST, c.Pause(False))
    while not isinstance(game.run.stage, FinishedStage):
        game.advance_clock(54_000)
        game.play_round()
    machine_run = compute_machine_run(game, "conclude")
    assert [step.thread.line for step in machine_run.steps] == [
        settled_round.ruling.line.format_coefficients() for settled_round in game.run.settled_rounds
    ]
    assert machine_run.human == v.HumanWork(
        rounds=5, corrections=3, seconds=5 * 60 - 6, exact=True, team=None
    )
    assert machine_run.microseconds > 0


def test_host_playback_position_is_sent_to_players():
    game = GameDriver()
    compute_machine_run(game, "introduce")
    game.advance_clock(1234)
    game.send(HOST, c.Scrub(999, playing=True))
    assert game.get_section(game.players[0], v.PlaybackView) == v.PlaybackView(8, 1234)


def test_long_trace_is_downsampled_but_keeps_final_step():
    _, cards = BUILTIN_BAGS["cafe"]
    training_trace = trace_training(cards, build_line("-30", "-30", "30"), PUBLISHED_RATE, (), seed=1)
    last_step = training_trace.steps[-1]
    assert len(training_trace.steps) <= 121 < training_trace.corrections
    assert (last_step.draw, last_step.corrections, count_correct_cards(last_step.after, cards)) == (
        training_trace.draws,
        training_trace.corrections,
        8,
    )
