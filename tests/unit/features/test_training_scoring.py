"""Points and rankings in training, slip diagnoses, and the quorum."""

import pytest
from msgspec.structs import replace

from human_perceptron.features.training.state import FinishedStage, RevealedStage, WorkingStage
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver


@pytest.fixture
def game():
    return GameDriver().start_training()


def change_settings(game, **changes):
    game.send(HOST, c.Configure(replace(game.get_section(HOST, v.ControlsView).settings, **changes)))


def list_standings(game):
    return [
        (standing.team, standing.rank, standing.points, standing.gained)
        for standing in game.get_section(PROJECTOR, v.ScoreboardView).leaders
    ]


def advance_to_next_round(game):
    """Advance the clock past the automatic ruling (5 s), then past the next draw (6 s)."""
    game.advance_clock(5000)
    game.advance_clock(6000)


@pytest.mark.parametrize(
    ("cell_overrides", "expected_points"),
    [({"pin0": "9"}, 45), ({"a": "9", "pin0": "", "pin1": ""}, 30), ({"verdict": "own"}, 0)],
)
def test_verdict_coefficients_and_pins_earn_points_only_after_ruling(game, cell_overrides, expected_points):
    change_settings(game, confirm_moves=True)
    game.submit_answer(game.players[0], **cell_overrides)
    game.submit_answer(game.players[1])
    assert list_standings(game) == []
    advance_to_next_round(game)
    assert list_standings(game) == [(2, 1, 50, 50), (1, 2, expected_points, expected_points)]


def test_streak_grows_until_slip_and_missed_round_is_not_wrong(game):
    first_player, second_player = game.players
    game.play_round()
    game.submit_answer(first_player)
    game.try_round_command(c.Reveal)
    assert list_standings(game) == [(1, 1, 105, 55), (2, 2, 50, None)]
    assert game.get_section(second_player, v.TaskView).feedback is None
    game.try_round_command(c.Draw)
    game.submit_answer(first_player, verdict="wrong", a="1", b="1", c="1")
    game.submit_answer(second_player)
    advance_to_next_round(game)
    game.play_round()
    assert list_standings(game) == [(1, 1, 115, 10), (2, 2, 85, 20)]


def test_speed_only_breaks_ties(game):
    game.submit_answer(game.players[1])
    game.advance_clock(1000)
    game.submit_answer(game.players[0])
    assert list_standings(game) == [(2, 1, 50, 50), (1, 2, 50, 50)]
    game.try_round_command(c.Draw)
    game.submit_answer(game.players[1], pin0="9")
    game.advance_clock(500_000)
    game.submit_answer(game.players[0])
    assert [team for team, *_ in list_standings(game)] == [1, 2]


def test_undo_removes_points_of_round(game):
    game.play_round()
    first_round_standings = list_standings(game)
    game.play_round()
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    assert list_standings(game) == first_round_standings


def test_rematch_keeps_seats_and_accumulates_points():
    game = GameDriver(corrections=2).start_training()
    original_seats = game.workshop.roster.seats
    assert game.try_command(HOST, c.Rematch()) == "out-of-turn"
    while not isinstance(game.run.stage, FinishedStage):
        game.play_round()
    first_game_points = list_standings(game)[0][2]
    assert [game.try_command(HOST, c.Rematch()) for _ in range(2)] == [None, "out-of-turn"]
    game.run_pending_jobs()
    for player in game.players:
        game.submit_answer(player, run=2)
    scores = game.get_section(PROJECTOR, v.ScoreboardView)
    assert (scores.games, game.workshop.roster.seats) == (2, original_seats)
    assert scores.overall[0].total == first_game_points + scores.leaders[0].points


def test_host_can_disable_scores(game):
    game.play_round()
    change_settings(game, scores=False)
    assert (list_standings(game), game.get_section(game.players[0], v.ScoreView).standing) == ([], None)


def test_diagnosis_reaches_oracle_at_reveal_and_team_after_ruling(game):
    oracle = game.add_oracle()
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], a="0.546", b="-0.09", c="-0.1")
    first_diagnosis, second_diagnosis = game.get_section(oracle, v.CaseView).diagnoses
    assert (first_diagnosis, second_diagnosis.slips, second_diagnosis.theirs.d, second_diagnosis.exact.d) == (
        None,
        ("wrong-sign",),
        1,
        -1,
    )
    assert game.get_section(game.players[1], v.TaskView).feedback is None
    game.try_round_command(c.Rule, oracle)
    assert game.get_section(game.players[1], v.TaskView).feedback.diagnosis == second_diagnosis


def test_diagnosis_detects_old_line_and_leaves_random_answer_unexplained(game):
    game.play_round()
    card = game.run.config.cards[game.run.stage.round.card_index]
    stale_coefficients = [
        coefficient + value * card.label / 10
        for coefficient, value in zip(game.run.config.start, (card.x, card.y, card.x**0), strict=True)
    ]
    game.submit_answer(game.players[0], **dict(zip("abc", map(str, stale_coefficients), strict=True)))
    game.submit_answer(game.players[1], a="3.17", b="-8.2", c="5.55")
    assert [diagnosis.slips for diagnosis in game.get_section(HOST, v.CaseView).diagnoses] == [
        ("old-line",),
        (),
    ]


def test_quorum_triggers_reveal_after_grace_period():
    game = GameDriver(team_count=5, player_count=5).start_training()
    change_settings(game, quorum=80)
    for player in game.players[:3]:
        game.submit_answer(player, a="9")
    game.advance_clock(600_000)
    game.submit_answer(game.players[3])
    game.advance_clock(9999)
    assert isinstance(game.run.stage, WorkingStage)
    game.advance_clock(1)
    assert isinstance(game.run.stage, RevealedStage)


def test_corrected_answer_after_send_back_earns_no_points(game):
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], verdict="own")
    game.try_round_command(c.Redo)
    game.play_round()
    assert list_standings(game) == [(1, 1, 50, 50), (2, 2, 0, 0)]


def test_timer_set_during_round_does_not_change_speed_ranking(game):
    game.advance_clock(20_000)
    game.submit_answer(game.players[1])
    game.advance_clock(20_000)
    change_settings(game, timer=60)
    game.advance_clock(5000)
    game.submit_answer(game.players[0])
    assert [team for team, *_ in list_standings(game)] == [2, 1]
