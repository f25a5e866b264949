"""Before an inquiry, no inconsistency in a player's or the projector's sections reveals an exercise."""

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import play_armed_game, run_inquiry
from tests.support.game_driver import HOST, PROJECTOR, GameDriver
from tests.support.referee import (
    DOSE_BY_EXERCISE,
    ROUND_EXERCISES,
    Referee,
    compute_next_line,
    is_in_own_zone,
    parse_line,
)

CASES = [
    *((1, (name,)) for name in DOSE_BY_EXERCISE),
    *((seed, (name,)) for name in ROUND_EXERCISES for seed in (2, 3)),
    *((seed, tuple(ROUND_EXERCISES)) for seed in (4, 5)),
]


def assert_card_matches_graph(game, actor):
    view, cards = game.get_section(actor, v.RoundView), game.get_section(actor, v.BoardView).graph.cards
    assert game.get_section(actor, v.BagView).graph.cards == ()
    assert view.right == sum(is_in_own_zone(parse_line(view.thread.line), card) for card in cards)
    if (task := game.get_section(actor, v.TaskView)) and view.card is not None:
        assert task.card == cards[view.card]
    if isinstance(view.stage, v.Moved):
        assert view.last.card == cards[view.card]


def assert_feedback_matches_points(referee, actor):
    game = referee.game
    last_round, task = game.get_section(actor, v.RoundView).last, game.get_section(actor, v.TaskView)
    if last_round is None:
        return
    played_round, exact_line = referee.rounds[last_round.number - 1], parse_line(last_round.exact.thread.line)
    gains = referee.list_public_gains()[-1]
    leaders = game.get_section(actor, v.ScoreboardView).leaders
    assert exact_line == played_round.get_exact_line(is_disclosed=False)
    assert {standing.team: standing.gained for standing in leaders if standing.gained is not None} == gains
    if task and (feedback := task.feedback):
        assert parse_line(feedback.line) == played_round.list_first_answers()[game.get_team_id(actor)].line
        coefficients = zip("abc", parse_line(feedback.line), exact_line, strict=True)
        assert [
            cell for cell, answered_value, exact_value in coefficients if answered_value != exact_value
        ] == [cell for cell in feedback.slips if cell in ("a", "b", "c")]
        if feedback.diagnosis:
            calculation = feedback.diagnosis.exact
            assert (calculation.inputs[:2], calculation.result) == (
                (last_round.card.x, last_round.card.y),
                last_round.exact.thread.line,
            )


def assert_views_consistent(referee):
    game = referee.game
    for actor in (PROJECTOR, referee.oracle, *game.players):
        assert_card_matches_graph(game, actor)
        assert_feedback_matches_points(referee, actor)
    # Only team 2, the target of the single-team misprint, may see a card that differs from the projector's.
    projected_board = game.get_section(PROJECTOR, v.BoardView)
    assert all(
        game.get_section(player, v.BoardView) == projected_board
        for player in game.players
        if game.get_team_id(player) != 2
    )
    if (case := game.get_section(referee.oracle, v.CaseView)).exact:
        played_round = referee.rounds[-1]
        assert parse_line(case.exact.thread.line) == compute_next_line(
            played_round.line, played_round.projected_card
        )


@pytest.mark.parametrize(("seed", "exercises"), CASES, ids=str)
def test_views_are_consistent_during_exercises(seed, exercises):
    referee = Referee(seed, exercises, assert_views_consistent).play_run()
    assert any(played_round.ruling for played_round in referee.rounds)


@pytest.mark.parametrize(("name", "misled_count"), [("misprint", 1), ("common-misprint", 4)])
def test_match_half_graph_agrees_with_misprinted_card(name, misled_count):
    game = GameDriver(player_count=4)
    game.send(HOST, c.Begin("match"))
    game.run_pending_jobs()
    for command in (c.Arm(name, "1"), c.StartMatch()):
        game.send(HOST, command)
    misled_players = set()

    def check_player_card(player, run):
        assert_card_matches_graph(game, player)
        card = game.get_section(player, v.TaskView).card
        true_card = run.config.cards[run.stage.round.card_index]
        misled_players.update([player] if parse_line((card.x, card.y)) != (true_card.x, true_card.y) else [])

    while game.workshop.active_run_ids and len(misled_players) < misled_count:
        for player in game.players:
            run_id = game.workshop.roster.teams[game.get_team_id(player)].run_id
            if isinstance(game.get_section(player, v.RoundView).stage, v.Working):
                check_player_card(player, game.workshop.runs[run_id])
                game.submit_answer(player, run_id)
        game.advance_clock(6000)
    assert len(misled_players) == misled_count


def test_machine_run_does_not_flag_inexact_ruling_before_inquiry():
    game, exact_flags = play_armed_game(("common-misprint", "1")), []
    for _ in range(2):
        game.send(HOST, c.Begin("conclude"))
        game.run_pending_jobs()
        exact_flags.append(game.get_section(PROJECTOR, v.MachineView).machine.human.exact)
        run_inquiry(game)
    assert exact_flags == [True, False]
