"""The match: choosing bags, training in halves, the hidden test set and the results."""

from random import Random
from statistics import median

import pytest

from human_perceptron.features.bag.held_out_objects import list_piece_ids
from human_perceptron.features.match.setup import (
    compute_exact_line,
    generate_match_config,
    sample_balanced_bag,
)
from human_perceptron.features.training.state import FinishedStage, RevealedStage, WorkingStage
from human_perceptron.maths.perceptron import count_correct_cards
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver

WRONG_CELLS = {"verdict": "wrong", "a": "-3", "b": "-3", "c": "3"}


def create_unstarted_match(player_count=4):
    """Return a game whose match is in the phase in which the teams choose their cards."""
    game = GameDriver(player_count=player_count)
    game.send(HOST, c.Begin("match"))
    game.run_pending_jobs()
    return game


@pytest.fixture
def game():
    game = create_unstarted_match()
    game.send(HOST, c.StartMatch())
    return game


def get_match(game):
    return game.get_section(PROJECTOR, v.MatchView).match


def finish_run(game, run_id):
    """Have both halves of the team of `run_id` answer exactly until that run ends."""
    while not isinstance(game.workshop.runs[run_id].stage, FinishedStage):
        for player in game.players[run_id - 1 :: 2]:
            game.submit_answer(player, run_id)
        game.advance_clock(2000)


# Overall heights separate tables from chairs less well than seat and top heights, which are the default.
@pytest.mark.parametrize(("uses_overall_height", "min_accuracy"), [(False, 0.85), (True, 0.8)])
def test_exact_play_on_fair_bags_reaches_high_accuracy_from_poor_start(uses_overall_height, min_accuracy):
    final_accuracies, start_accuracies = [], []
    for seed in range(5):
        config, rng = generate_match_config(seed, 6, uses_overall_height), Random(f"other bags {seed}")
        test_cards = [test_object.card for test_object in config.test]
        final_accuracies += [
            count_correct_cards(
                compute_exact_line(sample_balanced_bag(rng, uses_overall_height), config.start, seed, 6),
                test_cards,
            )
            / 20
            for _ in range(40)
        ]
        start_accuracies.append(count_correct_cards(config.start, test_cards) / 20)
    assert median(final_accuracies) >= min_accuracy
    assert max(start_accuracies) <= 0.7


def test_teams_share_start_line_seed_and_budget_but_not_bag():
    game = create_unstarted_match(player_count=2)
    game.send(HOST, c.Begin("collect"))
    game.send(game.players[0], c.Measure("cm", "45", "40", "40", name="our stool"))
    game.send(game.players[0], c.Index(1, -1, "0.45", "0.16"))
    game.send(HOST, c.Begin("match"))
    assert game.try_command(game.players[1], c.Choose(True, object_id=1)) == "gone"
    game.send(game.players[0], c.Choose(True, object_id=1))
    for piece in list_piece_ids("ordinary", 1)[:10]:
        game.send(game.players[1], c.Choose(True, piece))
    assert game.try_command(game.players[1], c.Choose(True, 7)) == "too-many-cards"
    game.send(HOST, c.StartMatch())
    first_config, second_config = (game.workshop.runs[run_id].config for run_id in (1, 2))
    assert (first_config.start, first_config.seed, first_config.budget) == (
        second_config.start,
        second_config.seed,
        second_config.budget,
    )
    assert (first_config.cards[0].name, len(first_config.cards)) == ("our stool", 4)
    assert [card.label for card in second_config.cards] == [1] * 10 + [-1]


def test_halves_work_separately_and_rule_their_own_divergence(game):
    first_half, rival, second_half, _ = game.players
    game.submit_answer(first_half, 1, **WRONG_CELLS)
    assert (
        game.get_section(second_half, v.SheetView).cells,
        game.get_section(second_half, v.DealView).half,
    ) == ({}, "b")
    game.submit_answer(second_half, 1)
    game.advance_clock(600_000)
    assert isinstance(game.run.stage, RevealedStage)
    wrong_line = ("-3", "-3", "3")
    assert game.try_round_command(c.Rule, rival, line=wrong_line) == "not-allowed"
    assert [
        game.try_round_command(c.Rule, first_half, line=line) for line in (None, ("1", "1", "1"), wrong_line)
    ] == [
        *["not-allowed"] * 2,
        None,
    ]
    assert (game.run.line.format_coefficients(), type(game.workshop.runs[2].stage)) == (
        wrong_line,
        WorkingStage,
    )


def test_slip_made_by_both_halves_stands_and_is_not_reported(game):
    for player in game.players[::2]:
        game.submit_answer(player, 1, **WRONG_CELLS)
    assert game.run.line.format_coefficients() == ("-3", "-3", "3")
    for actor in (HOST, PROJECTOR, game.players[0]):
        assert b"agreed-wrong" not in b"".join(game.render_frames(actor).values())
    round_view = game.get_section(game.players[0], v.RoundView)
    assert (round_view.last.exact, game.get_section(game.players[0], v.TaskView).feedback) == (None, None)


def test_held_out_set_is_hidden_until_shown_and_losses_are_split_between_data_and_slips(game):
    for player in game.players[::2]:
        game.submit_answer(player, 1, **WRONG_CELLS)
    game.advance_clock(2000)
    finish_run(game, 1)
    assert get_match(game).phase == "training"
    finish_run(game, 2)
    assert (get_match(game).phase, get_match(game).trial.graph.cards) == ("testing", ())
    game.send(HOST, c.ShowTests(19))
    assert (
        len(get_match(game).trial.graph.cards),
        game.get_section(PROJECTOR, v.ScoreboardView).leaders,
    ) == (
        19,
        (),
    )
    game.send(HOST, c.ShowTests(20))

    test_cards = [test_object.card for test_object in game.workshop.match.config.test]
    slipped_entrant, exact_entrant = get_match(game).trial.entrants
    assert exact_entrant.slip_cost == 0 < slipped_entrant.slip_cost
    for entrant in (slipped_entrant, exact_entrant):
        line = game.workshop.runs[entrant.team].settled_rounds[-1].ruling.line
        assert entrant.right == tuple(
            count_correct_cards(line, (card for card in test_cards if card.label == label))
            for label in (1, -1)
        )
        assert entrant.data_cost + entrant.slip_cost == 20 - sum(entrant.right)
    assert [standing.team for standing in game.get_section(PROJECTOR, v.ScoreboardView).leaders] == [2, 1]

    game.send(HOST, c.Rematch())
    game.run_pending_jobs()
    assert (get_match(game).phase, game.workshop.runs) == ("choosing", {})
    assert [test_object.card for test_object in game.workshop.match.config.test] != test_cards


def test_early_judging_counts_as_time_cost_not_slip_cost(game):
    for command in (c.JudgeMatch(), c.ShowTests(20)):
        game.send(HOST, command)
    for entrant in get_match(game).trial.entrants:
        assert (entrant.slip_cost, entrant.data_cost + entrant.time_cost) == (0, 20 - sum(entrant.right))
        assert entrant.time_cost > 0


def test_halves_are_stable_across_roster_changes_and_absent_players_are_assigned_last():
    game = create_unstarted_match(player_count=8)
    game.absent_seat_ids = {3, 7}
    game.send(HOST, c.StartMatch())

    def get_halves():
        return [game.workshop.roster.seats_by_worksheet.get(worksheet_id) for worksheet_id in (1, -1)]

    assert get_halves() == [[1, 3], [5, 7]]
    game.send(HOST, c.RemovePlayer(1))
    game.send(HOST, c.MovePlayer(2, 1))
    assert get_halves() == [[2, 3], [5, 7]]


def test_half_without_calculator_can_answer():
    game = create_unstarted_match()
    game.send(HOST, c.AssignJobs(3, ()))
    game.send(HOST, c.StartMatch())
    game.submit_answer(game.players[2])
    assert "calculator" in game.get_section(game.players[2], v.TeamView).team.members[1].may


def test_match_survives_activity_switch_and_predictions_use_winner(game):
    finish_run(game, 1)
    game.send(HOST, c.Pause(True))
    game.send(HOST, c.EndRun(2))
    assert game.try_command(HOST, c.Begin("predict")) == "run-in-progress"
    for command in (c.Pause(False), c.ShowTests(10), c.Begin("predict"), c.Begin("match"), c.ShowTests(20)):
        game.send(HOST, command)
    winner = game.get_section(PROJECTOR, v.ScoreboardView).leaders[0].team
    prediction = game.get_section(PROJECTOR, v.PredictionView).prediction
    assert (winner, prediction.team, prediction.thread) == (1, 1, get_match(game).trial.entrants[0].thread)


def test_run_ends_when_team_never_corrects():
    game = create_unstarted_match(player_count=1)
    game.send(HOST, c.StartMatch())
    while get_match(game).phase == "training":
        game.submit_answer(game.players[0], verdict="own")
        game.advance_clock(2000)
    assert len(game.run.settled_rounds) == 30


def test_removed_team_cannot_win():
    game = GameDriver(team_count=3, player_count=3)
    game.send(HOST, c.Begin("match"))
    game.run_pending_jobs()
    for command in (c.StartMatch(), c.JudgeMatch(), c.ShowTests(99), c.RemoveTeam(1), c.Begin("predict")):
        game.send(HOST, command)
    assert game.get_section(HOST, v.PredictionView).prediction.team == 2
