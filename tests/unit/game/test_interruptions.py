"""How timers, quorums, pauses, absences and undos interact with each other and with worksheets."""

import pytest
from msgspec.structs import replace

from human_perceptron.features.training.state import RevealedStage, WorkingStage
from human_perceptron.game.context import Actor
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver
from tests.support.workshop_driver import MANUAL_SETTINGS


def start_game(team_count=2, **settings):
    """Start a run with one player per team, and manual pacing except for `settings`."""
    game = GameDriver(team_count=team_count, player_count=team_count)
    game.send(HOST, c.Configure(replace(MANUAL_SETTINGS, **settings)))
    return game.start_training()


def list_cells(game):
    return [game.get_section(player, v.SheetView).cells for player in game.players]


@pytest.mark.parametrize("settings", [{"timer": 60}, {"quorum": 25, "oracle_delay": 30}], ids=str)
def test_complete_worksheet_is_sealed_when_time_expires(settings):
    game = start_game(team_count=4, confirm_moves=True, **settings)
    sealed_player, complete_player, partial_pin_player, incomplete_player = game.players
    game.submit_answer(sealed_player)
    game.fill_worksheet(complete_player)
    game.fill_worksheet(partial_pin_player, pin1="-")
    game.fill_worksheet(incomplete_player, c="")
    game.advance_clock(60_000)
    answers = game.run.stage.comparison.answers
    assert (list(answers), answers[3].pins[1], answers[2]) == ([1, 2, 3], None, answers[1])


@pytest.mark.parametrize("cause", ["switched off", "unsealed"])
def test_countdown_is_cancelled_when_quorum_is_lost(cause):
    game = start_game(quorum=50, oracle_delay=5)
    game.submit_answer(game.players[0])
    assert game.get_section(PROJECTOR, v.RoundView).stage.ends_at == 10_000
    if cause == "unsealed":
        game.try_round_command(c.Unseal, game.players[0])
    else:
        game.send(HOST, c.Configure(replace(MANUAL_SETTINGS, oracle_delay=5)))
    game.advance_clock(60_000)
    assert game.get_section(PROJECTOR, v.RoundView).stage.ends_at is None
    assert isinstance(game.run.stage, WorkingStage)


def test_undo_restores_worksheets_of_both_rounds():
    game = start_game()
    game.submit_answer(game.players[0])
    game.fill_worksheet(game.players[1], c="")
    first_round_cells = list_cells(game)
    for command in (c.Reveal, c.Draw):
        assert game.try_round_command(command) is None
    game.fill_worksheet(game.players[1], b="0.")
    second_round_cells = list_cells(game)
    game.send(HOST, c.Undo(1, 1))
    assert game.try_round_command(c.Redo) is None
    assert list_cells(game) == first_round_cells
    for player in game.players:
        game.submit_answer(player)
    assert game.try_round_command(c.Draw) is None
    assert list_cells(game) == second_round_cells


def test_worksheet_is_not_restored_when_undo_changes_line():
    game = start_game()
    for player in game.players:
        game.submit_answer(player)
    game.try_round_command(c.Draw)
    game.fill_worksheet(game.players[0])
    game.send(HOST, c.Undo(1, 1))
    game.try_round_command(c.Rule, line=("1", "2", "3"), confirmed=True)
    game.try_round_command(c.Draw)
    assert list_cells(game) == [{}, {}]


def test_pause_shifts_agenda_and_idle_clocks():
    game = GameDriver(lesson="lecture")
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    times_before = game.get_section(HOST, v.AgendaView).ends_at, game.workshop.last_write_times[1]
    game.send(HOST, c.Pause(True))
    game.advance_clock(300_000)
    game.send(HOST, c.Pause(False))
    times_after = game.get_section(HOST, v.AgendaView).ends_at, game.workshop.last_write_times[1]
    assert times_after == (times_before[0] + 300_000, times_before[1] + 300_000)


def test_run_pauses_and_keeps_timer_while_no_human_is_present():
    game = GameDriver(player_count=1)
    for command in (c.AddTeam(0), c.Configure(replace(MANUAL_SETTINGS, timer=60))):
        game.send(HOST, command)
    bot = Actor("bot", "2")
    game.start_training().submit_answer(bot)
    game.absent_seat_ids = {1}
    game.advance_clock(20_000)
    game.advance_clock(600_000)
    game.send(HOST, c.Pause(False))
    assert (game.get_section(PROJECTOR, v.RoomView).unattended, game.run.settled_rounds) == (True, ())
    game.absent_seat_ids = set()
    game.advance_clock()
    assert game.get_section(PROJECTOR, v.RoomView).paused_at is None
    assert game.get_section(PROJECTOR, v.RoundView).stage.ends_at == game.now_ms + 40_000


def test_run_without_players_is_unattended_and_host_pause_survives_first_join():
    game = GameDriver(player_count=0).start_training()
    assert game.get_section(HOST, v.RoomView).unattended
    game.send(HOST, c.Pause(True))
    game.add_player()
    room_view = game.get_section(HOST, v.RoomView)
    assert (room_view.paused_at, room_view.unattended) == (0, False)


def test_revealed_round_is_not_ruled_while_no_player_is_present():
    game = start_game(oracle_delay=5)
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], a="9")
    game.absent_seat_ids = {1, 2}
    game.advance_clock(60_000)
    assert isinstance(game.run.stage, RevealedStage)


def test_timer_does_not_reseal_worksheet_of_absent_team():
    game = start_game(timer=60)
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], a="9")
    game.try_round_command(c.Redo)
    game.absent_seat_ids = {2}
    game.advance_clock(60_000)
    assert list(game.run.settled_rounds[0].comparison.answers) == [1]
