"""Sample data and setup that the tests of the captcha and the light trace share."""

from perceptron_protocol import commands as c
from tests.support.game_driver import HOST, GameDriver

LIGHT_TRACE_POINTS = ((0, 0, 0, 1), (1000, 500, 40, 1))


def create_game_in_activity(activity, player_count=2):
    game = GameDriver(player_count=player_count)
    game.send(HOST, c.Begin(activity))
    return game
