"""Arming and disarming exercises during a run, and what the inquiry then reports."""

import pytest
from msgspec.structs import replace

from human_perceptron.features.training.state import WorkingStage
from human_perceptron.game.context import Actor
from human_perceptron.game.events import CardDrawn
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import is_classified_correctly
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import create_armed_game, run_inquiry
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs


def play_to_correction(game, correction_number):
    """Play until the round that makes correction `correction_number`, counted from 1, is open."""
    run = game.run
    while run.correction_count + 1 < correction_number or is_classified_correctly(
        run.line, run.config.cards[run.stage.round.card_index]
    ):
        game.play_round()
        game.advance_clock(6000)
        run = game.run


def start_run(*exercises):
    game = create_armed_game(*exercises)
    game.send(HOST, c.StartRun())
    return game


def list_reported_exercises(game):
    """Complete the inquiry, and return the name and dose of each exercise that it reports."""
    return [(entry.exercise, entry.dose) for entry in run_inquiry(game).exercises]


@pytest.mark.parametrize("name", ["misprint", "common-misprint"])
@pytest.mark.parametrize(("correction_number", "expected_dose"), [(4, None), (3, "1")])
def test_only_misprints_that_reached_worksheet_are_reported(name, correction_number, expected_dose):
    game = start_run()
    play_to_correction(game, correction_number)
    game.send(HOST, c.Arm(name, "3"))
    game.play_to_end()
    assert list_reported_exercises(game) == ([(name, expected_dose)] if expected_dose else [])


def test_saboteur_is_not_reported_when_team_already_sealed_last_answer():
    game = start_run()
    play_to_correction(game, 4)
    game.submit_answer(game.players[0])
    game.send(HOST, c.Arm("saboteur", "1", 1))
    game.submit_answer(game.players[1])
    assert (list_reported_exercises(game), len(game.workshop.inquiries[-1].ballots)) == ([], 1)


@pytest.mark.parametrize("command_type", [c.Arm, c.Consider])
def test_empty_team_and_dose_larger_than_bag_are_refused(command_type):
    game = create_armed_game(team_count=3)
    assert game.try_command(HOST, command_type("misprint", team=3)) == "empty-team"
    assert game.try_command(HOST, command_type("wrong-labels", dose="50")) == "more-than-the-bag"
    assert game.try_command(HOST, command_type("wrong-labels", dose="8")) is None


def test_disarmed_misprint_stops_and_rearming_applies_new_dose():
    game = start_run(("misprint", "3", 1))
    play_to_correction(game, 1)
    game.send(HOST, c.Disarm("misprint"))
    play_to_correction(game, 3)
    game.send(HOST, c.Arm("misprint", "1", 2))
    game.play_to_end()
    corrections = [
        settled_round
        for settled_round in game.run.settled_rounds
        if settled_round.ruling.line != settled_round.line
    ]
    assert [list(settled_round.round.misprinted_cards) for settled_round in corrections] == [[1], [], [], [2]]
    assert list_reported_exercises(game) == [("misprint", "2")]


def test_disarming_ends_saboteur_copycat_and_blind_oracle_effects():
    game = start_run(("saboteur", "3", 1), ("copycat", "1", 1), ("blind-oracle",))
    oracle, bot = game.add_oracle(), Actor("bot", "3")
    game.submit_answer(game.players[0], verdict="wrong", a="9", b="9", c="9")
    game.try_round_command(c.Write, bot, cell="verdict", text="own")
    assert game.get_section(bot, v.CribView).line == ("9", "9", "9")
    for name in ("saboteur", "copycat", "blind-oracle"):
        game.send(HOST, c.Disarm(name))
    assert (
        game.get_section(game.players[0], v.BriefView).rounds,
        game.get_section(bot, v.CribView).line,
    ) == (0, None)
    game.try_round_command(c.Reveal)
    assert game.get_section(oracle, v.CaseView).exact is not None
    game.send(HOST, c.EndRun(1))
    assert list_reported_exercises(game) == [("saboteur", "1"), ("copycat", "1")]


def test_run_returns_to_plan_when_disarmed_exercise_had_no_effect():
    game = start_run()
    for command in (c.Arm("blind-oracle"), c.Disarm("blind-oracle")):
        game.send(HOST, command)
    assert (game.get_section(HOST, v.CourseView).status, game.get_section(HOST, v.LabView).runs) == (
        "on-plan",
        (),
    )


def test_inquiry_also_refunds_earlier_runs_with_same_exercise():
    totals = []
    for exercises in ([], [("misprint", "1", 1)]):
        game = start_run(*exercises)
        game.play_to_end()
        game.send(HOST, c.Rematch())
        game.run_pending_jobs()
        assert isinstance(game.workshop.runs[2].stage, WorkingStage)
        game.play_to_end()
        standings = game.get_section(PROJECTOR, v.ScoreboardView).overall
        public_total = next(standing.total for standing in standings if standing.team == 1)
        run_inquiry(game)
        totals.append(
            {
                standing.team: standing.total
                for standing in game.get_section(PROJECTOR, v.ScoreboardView).overall
            }
        )
    assert totals[0] == totals[1]
    assert game.get_section(PROJECTOR, v.InquiryView).inquiry.refunds == ((1, totals[1][1] - public_total),)


def test_preview_on_inseparable_bag_simulates_bounded_round_count():
    game = GameDriver()
    corner_cards = build_card_inputs(
        (1, "0.4", "0.4"), (1, "0.8", "0.8"), (-1, "0.4", "0.8"), (-1, "0.8", "0.4")
    )
    for command in (c.FillBag(None, corner_cards), c.Consider("common-misprint")):
        game.send(HOST, command)
    game.run_pending_jobs()
    assert max(estimate.rounds for estimate in game.get_section(HOST, v.LabView).preview.prospects) <= 24


def test_saboteur_who_unseals_is_reported():
    game = start_run()
    game.submit_answer(game.players[1])
    game.send(HOST, c.Arm("saboteur", "1", 2))
    game.try_round_command(c.Unseal, game.players[1])
    game.send(HOST, c.EndRun(1))
    assert list_reported_exercises(game) == [("saboteur", "1")]


def test_misprint_answered_only_by_latecomer_is_reported():
    game = create_armed_game(("misprint", "1", 2))
    for command in (c.MovePlayer(2, 1), c.StartRun()):
        game.send(HOST, command)
    assert game.run.stage.round.misprinted_cards
    game.submit_answer(game.add_player())
    game.try_round_command(c.Reveal)
    game.send(HOST, c.EndRun(1))
    assert list_reported_exercises(game) == [("misprint", "1")]


def test_run_changed_after_its_inquiry_gets_new_inquiry():
    game = start_run()
    game.play_to_end()
    assert run_inquiry(game).contrast.rounds == (0, 0, 0)
    for command in (c.Begin("train"), c.Undo(1, game.run.settled_rounds[-1].id)):
        game.send(HOST, command)
    game.try_round_command(c.Redo)
    game.play_to_end(lambda player, run: {"a": "9"} if player is game.players[0] else {})
    assert run_inquiry(game).contrast.rounds == (1, 0, 0)


def test_common_misprint_in_match_does_not_count_as_slip_cost():
    game = GameDriver()
    game.send(HOST, c.Begin("match"))
    game.run_pending_jobs()
    for command in (c.Arm("common-misprint", "3"), c.StartMatch()):
        game.send(HOST, command)
    game.play_to_end()
    game.send(HOST, c.ShowTests(99))
    assert [
        entrant.slip_cost for entrant in game.get_section(PROJECTOR, v.MatchView).match.trial.entrants
    ] == [0, 0]


def test_common_misprint_stored_in_format_1_keeps_its_meaning():
    game = start_run(("common-misprint", "2"))
    rows = [
        [replace(event, misprint=None) if isinstance(event, CardDrawn) else event for event in row]
        for _, row in game.history
    ]
    game.workshop = Workshop()
    for events in rows:
        game.apply_events(events)
    for player in game.players:
        game.submit_answer(player)
    assert game.get_section(PROJECTOR, v.RoundView).stage.comparison.outcome == "agreed-wrong"
    game.play_to_end()
    assert list_reported_exercises(game) == [("common-misprint", "2")]
