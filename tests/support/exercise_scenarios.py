"""In-memory games with bias exercises armed."""

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver


def create_armed_game(*exercises, corrections=4, **game_options):
    """Return a game that is ready to start on the classroom bag.

    Each exercise is the arguments of an `Arm`.
    """
    game = GameDriver(corrections=corrections, **game_options)
    game.send(HOST, c.TakeBag("classroom"))
    game.run_pending_jobs()
    for exercise in exercises:
        game.send(HOST, c.Arm(*exercise))
    return game


def play_armed_game(*exercises, **game_options):
    """Return a game with `exercises` armed, after its run has been played to the end."""
    game = create_armed_game(*exercises, **game_options)
    game.send(HOST, c.StartRun())
    game.play_to_end()
    return game


def run_inquiry(game):
    """Begin the inquiry, close every ballot, and return the disclosure that the projector shows."""
    game.send(HOST, c.Begin("inquiry"))
    while ballot := game.get_section(HOST, v.BallotView).ballot:
        game.send(HOST, c.CloseBallot(ballot.id))
    game.run_pending_jobs()
    return game.get_section(PROJECTOR, v.InquiryView).inquiry.disclosure


def get_points_by_team(game):
    return {leader.team: leader.points for leader in game.get_section(PROJECTOR, v.ScoreboardView).leaders}
