"""The inquiry compares the run that was played with a simulated clean run."""

from decimal import Decimal

import pytest

from human_perceptron.maths.perceptron import Line, classify_card, is_classified_correctly
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import create_armed_game, play_armed_game, run_inquiry
from tests.support.game_driver import HOST, PROJECTOR


def test_run_comparison_figures_are_consistent():
    game = play_armed_game(("wrong-labels", "3"))
    comparison = run_inquiry(game).contrast
    test_cards = [test_object.card for test_object in game.workshop.inquiries[-1].analyses[1].test]
    clean_line, tampered_line = (
        Line(*map(Decimal, evaluation.thread.line)) for evaluation in (comparison.clean, comparison.tampered)
    )
    assert (tampered_line, len(test_cards), comparison.verdict, sum(comparison.fair)) == (
        game.run.stage.line,
        20,
        "bias",
        40,
    )
    assert not {card.name for card in test_cards} & {card.name for card in game.run.clean_config.cards}
    assert [flip.card.name for flip in comparison.flips] == [
        card.name
        for card in test_cards
        if classify_card(clean_line, card) != classify_card(tampered_line, card)
    ]
    for rows in (comparison.classes, comparison.families):
        assert sum(row.tampered[0] for row in rows) == sum(
            is_classified_correctly(tampered_line, card) for card in test_cards
        )
    labels = [
        (
            comparison.clean.graph.cards[change.clean].label,
            comparison.tampered.graph.cards[change.tampered].label,
        )
        for change in comparison.touched
    ]
    assert [clean_label + tampered_label for clean_label, tampered_label in labels] == [0, 0, 0]


def test_dose_slider_shows_result_of_run_with_that_dose():
    game = play_armed_game(("bad-ruler", "3"))
    slider = run_inquiry(game).contrast.slider
    assert (slider.doses, slider.armed) == (("1.1", "1.25", "1.5", "2", "3", "3.28"), 4)
    game.send(HOST, c.ShowDose(1, "bad-ruler", 3))
    slider_comparison = game.get_section(game.players[0], v.InquiryView).inquiry.disclosure.contrast
    assert (slider_comparison.own, slider_comparison.tampered) == (
        False,
        run_inquiry(play_armed_game(("bad-ruler", "2"))).contrast.tampered,
    )
    assert game.try_command(HOST, c.ShowDose(1, "bad-ruler", 6)) == "gone"


@pytest.mark.parametrize("stop_command", [c.EndRun(1), c.CallMachine(1)])
def test_clean_simulation_stops_early_when_run_did(stop_command):
    game = create_armed_game(("blind-oracle",))
    game.send(HOST, c.StartRun())
    game.play_round()
    game.play_round()
    game.send(HOST, stop_command)
    game.run_pending_jobs()
    comparison = run_inquiry(game).contrast
    assert (comparison.clean, comparison.verdict) == (comparison.tampered, "same")


def test_inquiry_reveals_nothing_before_ballot_closes_and_may_report_no_exercise():
    results = []
    for game in (play_armed_game(), play_armed_game(("blind-oracle",))):
        game.send(HOST, c.Begin("inquiry"))
        game.run_pending_jobs()
        options = game.get_section(PROJECTOR, v.BallotView).ballot.options
        game.send(game.players[0], c.Vote(1, options.index("nothing")))
        frames_before_close = [game.render_frames(actor) for actor in (PROJECTOR, *game.players)]
        assert game.try_command(HOST, c.ShowDose(1)) == "out-of-turn"
        disclosure = run_inquiry(game)
        results.append(
            (frames_before_close, [entry.exercise for entry in disclosure.exercises], disclosure.suspicions)
        )
    assert results == [
        (results[0][0], [], (("nothing", 1),)),
        (results[0][0], ["blind-oracle"], (("nothing", 1),)),
    ]
    assert game.workshop.exercise_setup.armed_exercises == ()


def test_untampered_run_with_budget_equals_clean_simulation_for_any_draw_count():
    game = create_armed_game(corrections=None, seed=7)
    game.send(HOST, c.StartRun(budget=3))
    game.play_to_end()
    comparison = run_inquiry(game).contrast
    assert (len(game.run.settled_rounds) > 3 * 3, comparison.clean) == (True, comparison.tampered)
