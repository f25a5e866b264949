"""The light trace (chronocyclegraph): showing, withdrawing and removing a trace."""

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR
from tests.unit.features.labour_setup import LIGHT_TRACE_POINTS, create_game_in_activity


def test_trace_is_projected_anonymously_until_withdrawn():
    def create_game_with_trace(player_index):
        game = create_game_in_activity("chronocyclegraph", player_count=3)
        frames_before = game.render_frames(game.players[2])
        game.send(game.players[player_index], c.ShowLight(LIGHT_TRACE_POINTS))
        assert game.render_frames(game.players[2]) == frames_before
        return game

    game = create_game_with_trace(0)
    assert game.render_frames(PROJECTOR) == create_game_with_trace(1).render_frames(PROJECTOR)
    assert game.get_section(PROJECTOR, v.PlatesView).plates == (v.LightTrace(1, LIGHT_TRACE_POINTS),)
    assert game.get_section(HOST, v.PlateOwnersView).names == ("Vega",)
    game.send(HOST, c.Pause(True))
    game.send(game.players[0], c.WithdrawLight())
    assert game.get_section(PROJECTOR, v.PlatesView).plates == ()


def test_trace_removed_by_host_blocks_player_until_activity_restarts():
    game = create_game_in_activity("chronocyclegraph", player_count=14)
    for player in game.players:
        game.send(player, c.ShowLight(LIGHT_TRACE_POINTS))
    blocked_player = game.players[-1]
    assert game.try_command(game.players[0], c.TakeDownLight(14)) == "not-allowed"
    game.send(HOST, c.TakeDownLight(14))
    game.send(HOST, c.RemovePlayer(13))
    game.send(blocked_player, c.WithdrawLight())
    assert game.try_command(blocked_player, c.ShowLight(LIGHT_TRACE_POINTS)) == "not-allowed"
    assert [trace.plate for trace in game.get_section(PROJECTOR, v.PlatesView).plates] == list(range(1, 13))
    for activity in ("welcome", "chronocyclegraph"):
        game.send(HOST, c.Begin(activity))
    game.send(blocked_player, c.ShowLight(LIGHT_TRACE_POINTS))
    projected_traces = game.get_section(PROJECTOR, v.PlatesView)
    assert (len(projected_traces.plates), projected_traces.count) == (12, 13)
