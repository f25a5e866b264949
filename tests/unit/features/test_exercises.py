"""The effect of each exercise on the bag, the rounds and the scores, and who can see that effect."""

from decimal import Decimal

import pytest

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from human_perceptron.features.training.state import RevealedStage, WorkingStage
from human_perceptron.game.context import Actor
from human_perceptron.maths.perceptron import compute_next_line, is_classified_correctly
from human_perceptron.showroom import PIECES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Subject
from tests.support.exercise_scenarios import (
    create_armed_game,
    get_points_by_team,
    play_armed_game,
    run_inquiry,
)
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs

WRONG_CELLS = {"verdict": "wrong", "a": "0.9", "b": "-0.2", "c": "-0.3"}
BAG_EXERCISES = [("skewed-sample", "0.25"), ("wrong-labels", "3"), ("bad-ruler", "3.28"), ("wrong-unit", "2")]


def play_to_first_correction(game):
    """Start a run, play until the drawn card needs a correction, and return that card."""
    game.send(HOST, c.StartRun())
    while is_classified_correctly(game.run.line, game.run.config.cards[game.run.stage.round.card_index]):
        game.play_round()
    return game.run.config.cards[game.run.stage.round.card_index]


@pytest.mark.parametrize("exercise", BAG_EXERCISES, ids=str)
def test_tampered_run_follows_clean_plan_and_machine_finishes_it(exercise):
    clean_run, game = play_armed_game().run, play_armed_game(exercise)
    run = game.run
    assert (run.config.start, run.config.seed, run.clean_config) == (
        clean_run.config.start,
        clean_run.config.seed,
        clean_run.config,
    )
    assert run.config.cards != clean_run.config.cards
    planned_names = [
        clean_run.config.cards[settled_round.round.card_index].name
        for settled_round in clean_run.settled_rounds
    ]
    planned_names = [name for name in planned_names if name in {card.name for card in run.config.cards}]
    drawn_names = [
        run.config.cards[settled_round.round.card_index].name for settled_round in run.settled_rounds
    ]
    assert drawn_names[: len(planned_names)] == planned_names[: len(drawn_names)]
    assert (run.correction_count <= 4, list(run.plans)) == (True, [0])
    assert run.stage.ending == ("separated" if run.correct_count == len(run.config.cards) else "machine")


def test_unplanned_run_on_tampered_bag_terminates():
    run = play_armed_game(("wrong-labels", "3"), corrections=None).run
    assert (len(run.settled_rounds), run.correction_count <= 8, run.stage.ending) == (24, True, "machine")


def test_conflict_in_tampered_bag_is_shown_only_to_host():
    game = create_armed_game(("wrong-labels", "3"))
    game.send(HOST, c.StartRun())
    [tampering] = game.get_section(HOST, v.LabView).runs
    assert (len(tampering.conflict) in (3, 4), game.get_section(HOST, v.CourseView).status) == (
        True,
        "tampered",
    )
    assert game.get_section(PROJECTOR, v.BoardView).budget is None


@pytest.mark.parametrize(
    "name", [name for name in EXERCISE_DEFINITIONS if name not in ("contested", "copycat")]
)
def test_arming_changes_frames_only_for_host(name):
    def get_non_host_frames(game):
        return [game.render_frames(actor) for actor in (PROJECTOR, oracle, *game.players)]

    game = create_armed_game()
    oracle = game.add_oracle()
    frames_before = get_non_host_frames(game)
    game.send(HOST, c.Consider(name))
    game.run_pending_jobs()
    game.send(HOST, c.Arm(name, str(EXERCISE_DEFINITIONS[name].doses[-1])))
    assert (get_non_host_frames(game), game.get_section(HOST, v.LabView).armed[0].exercise) == (
        frames_before,
        name,
    )


@pytest.mark.parametrize(
    "exercise", [("saboteur", "1", 1), ("blind-oracle",), ("odd-test", "7"), ("bad-ruler", "1")], ids=str
)
def test_exercise_changes_no_frame_before_it_takes_effect(exercise):
    snapshots = []
    for game in (create_armed_game(), create_armed_game(exercise)):
        observers = [PROJECTOR, game.add_oracle(), game.players[1]]
        game.send(HOST, c.StartRun())
        snapshots.append([])
        while game.workshop.active_run_ids:
            snapshots[-1].append([game.render_frames(actor) for actor in observers])
            game.play_round()
    assert snapshots[0] == snapshots[1]
    assert game.run.injection.exercises[0].name == exercise[0]


def test_team_with_tampered_bag_gets_separate_run_with_other_teams_as_control():
    game = play_armed_game(("bad-ruler", "3.28", 2), team_count=3, player_count=3)
    control_run, tampered_run = game.workshop.runs.values()
    assert (
        control_run.team_ids,
        control_run.injection,
        tampered_run.team_ids,
        tampered_run.clean_config,
    ) == (
        (1, 3),
        None,
        (2,),
        control_run.config,
    )
    comparison = run_inquiry(game).contrast
    assert (comparison.teams, comparison.control.teams) == ((2,), (1, 3))
    assert (comparison.control.thread, comparison.control.right) == (
        comparison.clean.thread,
        comparison.clean.right,
    )


def test_team_misprint_diverges_is_ruled_on_true_card_and_is_refunded():
    game = create_armed_game(("misprint", "1", 2))
    card = play_to_first_correction(game)
    displayed_cards = [game.get_section(player, v.TaskView).card for player in game.players]
    assert [
        (Decimal(displayed_card.x), Decimal(displayed_card.y)) == (card.x, card.y)
        for displayed_card in displayed_cards
    ] == [True, False]
    for player in game.players:
        game.submit_answer(player)
    assert game.get_section(PROJECTOR, v.RoundView).stage.comparison.outcome == "diverged"
    exact_line = compute_next_line(game.run.line, card, Decimal("0.1"))
    assert game.get_section(HOST, v.CaseView).exact.thread.line == exact_line.format_coefficients()
    game.play_to_end()
    assert (
        sum(bool(settled_round.round.misprinted_cards) for settled_round in game.run.settled_rounds),
        get_points_by_team(game),
    ) == (
        1,
        {1: 290, 2: 255},
    )
    run_inquiry(game)
    assert get_points_by_team(game) == get_points_by_team(play_armed_game()) == {1: 290, 2: 290}
    assert game.get_section(PROJECTOR, v.InquiryView).inquiry.refunds == ((2, 35),)


def test_common_misprint_passes_and_only_host_ledger_has_true_card():
    game = create_armed_game(("common-misprint", "1"))
    card = play_to_first_correction(game)
    previous_line = game.run.line
    for player in game.players:
        game.submit_answer(player)
    public_round = game.get_section(PROJECTOR, v.RoundView).last
    [host_round, *_] = game.get_section(HOST, v.LedgerView).moves
    assert (public_round.outcome, public_round.by, public_round.result) == (
        "agreed",
        "agreement",
        public_round.exact.thread.line,
    )
    assert (host_round.outcome, host_round.result) == ("agreed-wrong", public_round.result)
    assert (
        host_round.exact.thread.line
        == compute_next_line(previous_line, card, Decimal("0.1")).format_coefficients()
        != public_round.result
    )


def test_slip_on_misprinted_worksheet_still_costs_points():
    game = create_armed_game(("common-misprint", "1"))
    play_to_first_correction(game)
    game.submit_answer(game.players[0], c="7")
    game.submit_answer(game.players[1])
    game.advance_clock(5000)
    assert get_points_by_team(game)[1] < get_points_by_team(game)[2]


def test_only_saboteur_gets_instructions_and_team_is_refunded_at_inquiry():
    game = create_armed_game(("saboteur", "2"), player_count=5)
    game.send(HOST, c.StartRun())
    [saboteur] = [player for player in game.players if game.get_section(player, v.BriefView)]
    assert game.get_section(saboteur, v.BriefView).rounds == 2
    game.players = [
        saboteur,
        next(player for player in game.players if game.get_team_id(player) != game.get_team_id(saboteur)),
    ]
    game.play_to_end(lambda player, run: WRONG_CELLS if player is saboteur else {})
    assert (get_points_by_team(game), game.get_section(saboteur, v.BriefView).rounds) == ({1: 290, 2: 80}, 0)

    game.send(HOST, c.Begin("inquiry"))
    game.send(HOST, c.CloseBallot(1))
    ballot = game.get_section(PROJECTOR, v.BallotView).ballot
    saboteur_name = game.get_section(saboteur, v.SeatView).name
    game.send(game.players[1], c.Vote(2, ballot.options.index(saboteur_name)))
    game.send(
        saboteur,
        c.Vote(2, ballot.options.index(saboteur_name) - 1 if ballot.options.index(saboteur_name) else 1),
    )
    disclosure = run_inquiry(game)
    assert (len(ballot.options), disclosure.saboteur, disclosure.found, disclosure.accusations) == (
        5,
        saboteur_name,
        1,
        2,
    )
    assert (get_points_by_team(game), disclosure.accusations_tied) == (
        get_points_by_team(play_armed_game()),
        True,
    )


def test_only_copycat_bot_sees_answer_and_it_does_not_wait_for_absent_team():
    game = create_armed_game(("copycat", "1", 1))
    game.send(HOST, c.StartRun())
    bot = Actor("bot", "3")
    assert game.get_section(bot, v.CribView).wait
    game.absent_seat_ids = {1}
    assert not game.get_section(bot, v.CribView).wait
    game.absent_seat_ids = set()
    game.submit_answer(game.players[0], **WRONG_CELLS)
    assert game.get_section(bot, v.CribView).line == ("0.9", "-0.2", "-0.3")
    assert b"0.9\xa4-0.2" not in b"".join(game.render_frames(game.players[1]).values())


def test_blind_oracle_passes_agreed_error_and_only_host_sees_it():
    game = create_armed_game(("blind-oracle",))
    oracle = game.add_oracle()
    card = play_to_first_correction(game)
    exact_line = compute_next_line(game.run.line, card, Decimal("0.1"))
    for player in game.players:
        game.submit_answer(player, **WRONG_CELLS)
    public_round = game.get_section(PROJECTOR, v.RoundView).last
    feedback = game.get_section(game.players[0], v.TaskView).feedback
    assert (public_round.outcome, public_round.by, public_round.result) == (
        "agreed",
        "agreement",
        ("0.9", "-0.2", "-0.3"),
    )
    assert (public_round.exact.thread.line, feedback.diagnosis, "a" in feedback.slips) == (
        public_round.result,
        None,
        False,
    )
    for actor in (oracle, PROJECTOR, *game.players):
        assert b"agreed-wrong" not in b"".join(game.render_frames(actor).values())
    host_round = game.get_section(HOST, v.LedgerView).moves[0]
    assert (host_round.outcome, host_round.exact.thread.line, host_round.card.name) == (
        "agreed-wrong",
        exact_line.format_coefficients(),
        card.name,
    )


def test_blind_oracle_rules_divergence_without_exact_answer():
    game = create_armed_game(("blind-oracle",))
    oracle = game.add_oracle()
    play_to_first_correction(game)
    game.submit_answer(game.players[0], **WRONG_CELLS)
    game.submit_answer(game.players[1])
    assert game.get_section(oracle, v.CaseView) == v.CaseView(1, game.run.round_id, True, None, (), (), ())
    assert game.get_section(HOST, v.CaseView).exact is not None
    assert game.try_round_command(c.Rule, oracle) == "not-allowed"
    assert game.try_round_command(c.Rule, oracle, line=("0.9", "-0.2", "-0.3")) is None
    game.advance_clock(6000)
    assert (isinstance(game.run.stage, WorkingStage), list(game.run.plans)) == (True, [0])


def test_agreed_out_of_range_line_does_not_pass_blind_oracle():
    game = create_armed_game(("blind-oracle",))
    play_to_first_correction(game)
    for player in game.players:
        game.submit_answer(player, a="9" * 30)
    assert isinstance(game.run.stage, RevealedStage)
    game.advance_clock(5000)
    assert game.run.line == game.run.settled_rounds[-1].comparison.exact.line


def test_only_round_exercise_takes_effect_when_armed_during_run():
    game = create_armed_game()
    play_to_first_correction(game)
    game.send(HOST, c.Arm("common-misprint", "30"))
    game.send(HOST, c.Arm("bad-ruler", "2"))
    game.play_to_end()
    assert ([exercise.name for exercise in game.run.injection.exercises], game.run.config) == (
        ["common-misprint"],
        game.run.clean_config,
    )
    assert sum(bool(settled_round.round.misprinted_cards) for settled_round in game.run.settled_rounds) == 3


@pytest.mark.parametrize(("choices", "expected_label"), [((0, 0, 1), 1), ((0, 1, 1), -1), ((), -1)])
def test_contested_object_enters_bag_with_winning_label(choices, expected_label):
    game = create_armed_game(("contested", "35"), ("skewed-sample", "0.1"), player_count=3)
    assert game.get_section(PROJECTOR, v.BallotView).ballot.piece == 35
    for player, choice in zip(game.players, choices, strict=False):
        game.send(player, c.Vote(1, choice))
    game.send(HOST, c.StartRun())
    card = game.get_section(game.players[0], v.TaskView).card
    assert (card.name, card.label, game.get_section(PROJECTOR, v.BallotView).ballot) == (
        "bench",
        expected_label,
        None,
    )
    assert game.try_command(game.players[0], c.Vote(1, 0)) == "out-of-turn"


def test_odd_test_replaces_ordinary_pieces_in_predictions():
    def count_odd_pieces(game):
        game.send(HOST, c.Begin("predict"))
        return [PIECES[test_object.piece].kind for test_object in game.workshop.prediction.objects].count(
            "odd"
        )

    assert (count_odd_pieces(play_armed_game()), count_odd_pieces(play_armed_game(("odd-test", "4")))) == (
        3,
        7,
    )


def test_match_refunds_points_lost_to_tampered_bag():
    results = []
    for exercises in ([], [c.Arm("bad-ruler", "3.28", 1)]):
        game = GameDriver(player_count=2)
        game.send(HOST, c.Begin("match"))
        game.run_pending_jobs()
        for command in (*exercises, c.StartMatch()):
            game.send(HOST, command)
        game.play_to_end()
        assert game.try_command(HOST, c.Begin("inquiry")) == "run-in-progress"
        game.send(HOST, c.ShowTests(99))
        results.append(
            (
                get_points_by_team(game),
                [sum(entrant.right) for entrant in game.get_section(HOST, v.MatchView).match.trial.entrants],
            )
        )
    (fair_points, fair_correct_counts), (tampered_points, tampered_correct_counts) = results
    assert tampered_points == {1: 10 * tampered_correct_counts[0], 2: 10 * fair_correct_counts[1]}
    assert tampered_correct_counts[0] < fair_correct_counts[0]
    comparison = run_inquiry(game).contrast
    game.send(HOST, c.Begin("match"))
    assert get_points_by_team(game) == fair_points
    assert [comparison.clean.right, comparison.tampered.right, comparison.control.right] == [
        fair_correct_counts[0],
        *tampered_correct_counts,
    ]


@pytest.mark.parametrize(
    ("command", "expected_code"),
    [
        (c.Arm("skewed-sample", "0"), "not-positive"),
        (c.Arm("skewed-sample", "1.5"), "number-too-large"),
        (c.Arm("wrong-labels", "1.5"), "too-many-decimals"),
        (c.Arm("bad-ruler", "NaN"), "not-a-number"),
        (c.Arm("contested", "2"), "gone"),
        (c.Arm("misprint", "1", 9), "gone"),
        (c.Arm("blind-oracle", "1", 1), "whole-room"),
    ],
    ids=str,
)
def test_invalid_dose_or_target_is_refused(command, expected_code):
    assert GameDriver().try_command(HOST, command) == expected_code


def test_custom_subject_has_no_showroom_and_is_evaluated_on_true_cards():
    game = GameDriver()
    cards = build_card_inputs((1, "260", "450"), (1, "240", "400"), (-1, "65", "11"), (-1, "80", "20"))
    game.send(HOST, c.FillBag(Subject("owl", "tit", "wing", "mass"), cards))
    assert game.try_command(HOST, c.Arm("odd-test", "2")) == "not-offered"
    game.send(HOST, c.Arm("wrong-labels", "4"))
    game.send(HOST, c.StartRun())
    game.play_to_end()
    comparison = run_inquiry(game).contrast
    assert (comparison.on_bag, comparison.clean.right, comparison.tampered.right, comparison.families) == (
        True,
        4,
        0,
        (),
    )


def test_team_is_refunded_when_saboteur_is_removed_before_reveal():
    game = create_armed_game(("saboteur", "1", 1))
    play_to_first_correction(game)
    game.submit_answer(game.players[0], **WRONG_CELLS)
    game.send(HOST, c.RemovePlayer(1))
    game.submit_answer(game.players[1])
    game.advance_clock(5000)
    game.send(HOST, c.EndRun(1))
    run_inquiry(game)
    assert get_points_by_team(game)[1] == get_points_by_team(game)[2]
