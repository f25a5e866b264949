"""The reverse captcha: error limits of its trials, and the statistics of the attempts."""

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver
from tests.unit.features.labour_setup import create_game_in_activity


@pytest.mark.parametrize(
    ("command", "expected_error", "has_passed"),
    [
        (c.TryRhythm((510, 490, *[500] * 5)), 20, True),
        (c.TryRhythm((511, 489, *[500] * 5)), 22, False),
        (c.TryLine((-6, *[2] * 19)), 6, True),
        (c.TryLine((*[0] * 19, -7)), 7, False),
        (c.TryHold(1980), 20, True),
        (c.TryHold(2021), 21, False),
    ],
)
def test_trial_passes_up_to_its_error_limit(command, expected_error, has_passed):
    game = create_game_in_activity("captcha")
    game.send(game.players[0], command)
    assert [*game.get_section(game.players[0], v.AttemptsView).trials.values()] == [
        v.TrialAttempt(expected_error, has_passed)
    ]
    assert game.get_section(game.players[1], v.AttemptsView) is None


def test_player_counts_as_robot_after_passing_all_trials_while_seated():
    game = create_game_in_activity("captcha", player_count=3)
    for player, hold_ms in zip(game.players, (2000, 2300), strict=False):
        for command in (c.TryRhythm((300,) * 7), c.TryLine((0,) * 20), c.TryHold(hold_ms), c.TryHold(900)):
            game.send(player, command)
    game.send(game.players[2], c.TryHold(2010))
    counts = game.get_section(PROJECTOR, v.TrialCountsView)
    assert (counts.robots, counts.finished, counts.trials[2]) == (1, 2, v.TrialCount("hold", 3, 2, 0))
    game.send(HOST, c.RemovePlayer(1))
    assert game.get_section(game.players[1], v.CaptchaView).robots == v.Tally(0, 1, per_cent=False)


def test_trial_statistics_report_closest_attempt_not_latest():
    game = GameDriver()
    game.send(HOST, c.Begin("captcha"))
    for hold_ms in (2080, 327):
        game.send(game.players[0], c.TryHold(hold_ms))
    assert game.get_section(HOST, v.TrialCountsView).trials[2].closest == 80
