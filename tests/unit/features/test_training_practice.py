"""The practice round, which uses the published example."""

import pytest

from perceptron_protocol import commands as c
from tests.support.game_driver import GameDriver


@pytest.mark.parametrize(
    ("cell", "correct_text", "incorrect_text"),
    [
        ("verdict", "wrong", "own"),
        ("score", "0,25", "0.5"),
        ("d", "-1", "1"),
        ("a", "+0.950", "1.05"),
        ("b", "−1,025", "-1.03"),
        ("c", "-.1", ""),
        ("pin0", "-0.1", "0.1"),
        ("pin1", "0.83", "0.85"),
    ],
)
def test_practice_round_checks_cells_against_published_example(cell, correct_text, incorrect_text):
    game = GameDriver()
    assert [
        game.try_command(game.players[0], c.Practise(cell, text)) for text in (correct_text, incorrect_text)
    ] == [
        None,
        "not-right",
    ]
