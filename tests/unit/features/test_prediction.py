"""Predicting the labels of objects that the trained line has not seen."""

from collections import Counter
from fractions import Fraction

import pytest

from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Subject
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs


def create_trained_game(*commands):
    """Send `commands` as the host, and return the game after the machine has finished a run."""
    game = GameDriver()
    for command in (*commands, c.StartRun(), c.CallMachine(1)):
        game.send(HOST, command)
    game.run_pending_jobs()
    return game


def get_prediction(game):
    return game.get_section(PROJECTOR, v.PredictionView).prediction


def reveal_all_objects(game):
    """Begin the predictions, reveal every object, and return the final state."""
    game.send(HOST, c.Begin("predict"))
    while current_object := get_prediction(game).current:
        game.send(HOST, c.RevealObject(current_object.object_id))
        game.send(HOST, c.NextObject(current_object.object_id))
    return get_prediction(game)


def test_objects_are_ordered_set_aside_ordinary_odd_black_swan():
    final_state = reveal_all_objects(create_trained_game(c.TakeBag("classroom"), c.SetAside(2, aside=True)))
    kinds = [PIECES[result.unseen.piece].kind for result in final_state.findings[1:]]
    assert (final_state.findings[0].unseen.name, kinds) == (
        "stool",
        ["ordinary"] * 4 + ["odd"] * 3 + ["swan"] * 2,
    )
    assert not {result.unseen.name for result in final_state.findings} & {
        card.name for card in final_state.graph.cards
    }

    a, b, bias = map(Fraction, final_state.thread.line)
    expected_calls = [
        1 if a * Fraction(result.unseen.x) + b * Fraction(result.unseen.y) + bias > 0 else -1
        for result in final_state.findings
    ]
    assert [result.call for result in final_state.findings] == expected_calls
    counts = Counter((result.label, result.call) for result in final_state.findings)
    assert final_state.confusion == tuple(
        tuple(counts[label, call] for call in (1, -1, 0)) for label in (1, -1, 0)
    )
    assert sum(final_state.confusion[2]) == 2


@pytest.mark.parametrize(("chair_height", "height_field"), [("0.45", "height"), ("0.85", "overall_height")])
def test_showroom_pieces_use_same_height_convention_as_bag(chair_height, height_field):
    final_state = reveal_all_objects(
        create_trained_game(c.AddCards(build_card_inputs((1, "0.75", "1"), (-1, chair_height, "0.2"))))
    )
    for result in final_state.findings:
        assert Fraction(result.unseen.x) * 100 == getattr(PIECES[result.unseen.piece], height_field)


def test_object_is_revealed_when_all_present_players_have_guessed():
    game = create_trained_game(c.TakeBag("classroom"))
    first_player, second_player = game.players
    game.absent_seat_ids = {game.get_seat_id(game.add_player())}
    game.send(HOST, c.Begin("predict"))
    assert game.try_command(HOST, c.NextObject(1)) == "out-of-turn"
    for label in (1, 0):
        game.send(first_player, c.Guess(1, label, 1))
    assert (game.get_section(PROJECTOR, v.GuessesView), get_prediction(game).findings) == (
        v.GuessesView(v.Tally(1, 1, per_cent=False)),
        (),
    )
    game.send(second_player, c.Guess(1, -1, 1))
    [result] = get_prediction(game).findings
    assert (result.label_votes, result.call_votes) == ((0, 1, 1), (2, 0, 0))
    assert game.try_command(first_player, c.Guess(1, 1, 1)) == "out-of-turn"
    assert [game.try_command(HOST, c.NextObject(1)) for _ in range(2)] == [None, "out-of-turn"]
    game.send(HOST, c.Begin("conclude"))
    game.send(HOST, c.Begin("predict"))
    assert get_prediction(game).number == 2


def test_custom_subject_predicts_set_aside_cards_in_scale_of_run():
    game = create_trained_game(
        c.FillBag(
            Subject("big", "small", "mm", "g"), build_card_inputs((1, "50", "5000"), (-1, "30", "3000"))
        )
    )
    assert game.try_command(HOST, c.Begin("predict")) == "nothing-to-predict"
    for command in (
        c.AddCards(build_card_inputs((1, "480", "4800"))),
        c.SetAside(3, aside=True),
        c.SetAside(1, aside=True),
    ):
        game.send(HOST, command)
    [result] = reveal_all_objects(game).findings
    assert (result.unseen.x, result.unseen.y) == ("4.8", "0.48")


def test_prediction_and_conclusion_require_finished_run():
    game = GameDriver()
    assert [game.try_command(HOST, c.Begin(activity)) for activity in ("predict", "conclude")] == [
        "not-trained"
    ] * 2
    assert game.start_training().try_command(HOST, c.Begin("predict")) == "run-in-progress"
