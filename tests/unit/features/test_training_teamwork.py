"""Sharing a worksheet within a team: cell assignments, cursors and idle times."""

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, GameDriver


def test_worksheet_parts_are_assigned_to_present_members_and_rotate_each_round():
    game = GameDriver(player_count=6).start_training()
    game.players, assignments = game.players[:2], []
    for _ in range(3):
        assignments.append(game.get_section(game.players[0], v.DealView).parts)
        game.play_round()
    assert list(assignments[0].values()) == [1, 3, 5, 1, 3, 5]
    assert [parts["zone"] for parts in assignments] == [1, 3, 5]
    game.absent_seat_ids = {3}
    assert set(game.get_section(game.players[0], v.DealView).parts.values()) == {1, 5}


def test_cell_cursors_are_visible_only_to_teammates():
    game = GameDriver(player_count=3).start_training()
    game.try_round_command(c.Write, game.players[0], cell="a", text="1")
    game.try_round_command(c.Point, game.players[2], cell="pin0")
    assert game.get_section(game.players[0], v.SheetView).hands == ((1, "a"), (3, "pin0"))
    assert game.get_section(game.players[1], v.SheetView).hands == ()


def test_host_sees_last_write_time_of_each_team():
    game = GameDriver().start_training()
    game.advance_clock(90_000)
    game.try_round_command(c.Write, game.players[1], cell="a", text="1")
    assert game.get_section(HOST, v.QuietView).since == ((1, 0), (2, 90_000))
