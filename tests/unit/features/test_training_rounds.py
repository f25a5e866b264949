"""A training round: answers, comparison, rulings, send-backs, undo, timers and concurrent runs."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from human_perceptron.features.training.state import (
    BetweenRoundsStage,
    FinishedStage,
    RevealedStage,
    WorkingStage,
)
from human_perceptron.game import events as e
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Settings
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs, build_line

START_LINE = build_line("0.5", "-0.1", "-0.2")
# The first card is the stool, a chair at (0.46, 0.1).
FIRST_CORRECTED_LINE = build_line("0.454", "-0.11", "-0.3")
BASE_SETTINGS = Settings(timer=None, oracle_delay=5, draw_delay=6, confirm_moves=False)


@pytest.fixture
def game():
    return GameDriver().start_training()


def seal_divergent_answers(game):
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], b="-1.15")


def change_settings(game, **changes):
    game.send(HOST, c.Configure(replace(BASE_SETTINGS, **changes)))


def test_agreed_answers_update_line_and_next_card_is_drawn_after_delay(game):
    game.submit_answer(game.players[0])
    assert isinstance(game.run.stage, WorkingStage)
    game.submit_answer(game.players[1], a="+0.4540", b="−0,11", c="-.3")
    [settled_round] = game.run.settled_rounds
    assert (settled_round.comparison.outcome, settled_round.ruling.by, game.run.line) == (
        "agreed",
        "agreement",
        FIRST_CORRECTED_LINE,
    )
    game.advance_clock(5999)
    assert isinstance(game.run.stage, BetweenRoundsStage)
    game.advance_clock(1)
    assert isinstance(game.run.stage, WorkingStage)


@pytest.mark.parametrize(
    ("first_cells", "second_cells", "expected_outcome"),
    [
        ({}, {"c": "-0.31"}, "diverged"),
        ({}, {"verdict": "own"}, "diverged"),
        ({}, {"a": "0.908", "b": "-0.22", "c": "-0.6"}, "diverged"),
        ({"c": "0.3"}, {"c": "0.30"}, "agreed-wrong"),
        ({"verdict": "own"}, {"verdict": "own"}, "agreed-wrong"),
    ],
)
def test_automatic_oracle_rules_after_five_seconds(game, first_cells, second_cells, expected_outcome):
    game.submit_answer(game.players[0], **first_cells)
    game.submit_answer(game.players[1], **second_cells)
    game.advance_clock(4999)
    assert (game.run.stage.comparison.outcome, game.run.line) == (expected_outcome, START_LINE)
    game.advance_clock(1)
    assert (game.run.settled_rounds[0].ruling.by, game.run.line) == ("automatic", FIRST_CORRECTED_LINE)


def test_answers_are_compared_with_exact_result_not_majority():
    game = GameDriver(team_count=3, player_count=3).start_training()
    for player, cell_overrides in zip(game.players, [{"a": "1"}, {}, {"a": "1"}], strict=True):
        game.submit_answer(player, **cell_overrides)
    assert game.run.stage.comparison.slips == {1: ("a",), 2: (), 3: ("a",)}
    comparison = game.get_section(PROJECTOR, v.RoundView).stage.comparison
    assert [group.teams for group in comparison.groups] == [(1, 3), (2,)]
    assert comparison.differing == ("a",)
    assert game.get_section(HOST, v.CaseView).slips == (("a",), ())


@pytest.mark.parametrize(
    ("cell_overrides", "expected_slips"),
    [
        ({"pin1": "1.41"}, ()),
        ({"pin1": "1.411"}, ("pin1",)),
        ({"pin0": ""}, ("pin0",)),
        ({"d": "1"}, ("d",)),
    ],
)
def test_slip_in_pin_or_d_is_reported_without_divergence(game, cell_overrides, expected_slips):
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], **cell_overrides)
    assert game.run.settled_rounds[0].comparison.outcome == "agreed"
    assert game.get_section(game.players[1], v.TaskView).feedback.slips == expected_slips


@pytest.mark.parametrize(
    ("cell_overrides", "expected_stage"), [({}, BetweenRoundsStage), ({"a": "9"}, RevealedStage)]
)
def test_single_answer_is_uncompared_and_needs_ruling_if_wrong(game, cell_overrides, expected_stage):
    game.submit_answer(game.players[0], **cell_overrides)
    game.try_round_command(c.Reveal)
    assert isinstance(game.run.stage, expected_stage)
    assert game.get_section(PROJECTOR, v.RoundView).stage.comparison.outcome == "uncompared"


def test_only_host_can_redo_or_skip_unanswered_round(game):
    oracle = game.add_oracle()
    game.try_round_command(c.Reveal)
    game.absent_seat_ids.add(game.get_seat_id(oracle))
    game.advance_clock(3_600_000)
    assert game.run.stage.comparison.outcome == "unanswered"
    assert game.get_section(oracle, v.CaseView).exact is None
    assert [game.try_round_command(command, oracle) for command in (c.Rule, c.Redo, c.Skip)] == [
        "not-allowed"
    ] * 3
    assert game.try_round_command(c.Skip) is None
    assert (game.run.line, game.run.correction_count, len(game.run.settled_rounds)) == (START_LINE, 0, 1)


def test_seal_is_refused_only_for_incomplete_or_unparsable_answer(game):
    player = game.players[0]
    assert game.try_round_command(c.Seal, player) == "incomplete"
    game.fill_worksheet(player, b=" ")
    assert game.try_round_command(c.Seal, player) == "incomplete"
    for invalid_text in ("-", "1e3", "NaN", "1.2.3"):
        for cell in ("b", "pin0"):
            game.fill_worksheet(player, **{cell: invalid_text})
            assert game.try_round_command(c.Seal, player) == "not-a-number"
    game.fill_worksheet(player, b="9" * 32)
    assert game.try_round_command(c.Seal, player) is None


def test_team_can_unseal_until_reveal(game):
    first_player, second_player = game.players
    game.submit_answer(first_player, a="7")
    assert game.try_round_command(c.Write, first_player, cell="a", text="8") == "sealed"
    game.try_round_command(c.Unseal, first_player)
    game.submit_answer(second_player)
    assert isinstance(game.run.stage, WorkingStage)
    game.submit_answer(first_player)
    assert game.run.settled_rounds[0].comparison.outcome == "agreed"
    assert game.try_round_command(c.Unseal, first_player) == "out-of-turn"


def test_command_for_previous_round_is_refused(game):
    stale_round_id = game.run.round_id
    game.play_round()
    assert game.try_command(game.players[0], c.Write(1, stale_round_id, "a", "1")) == "out-of-turn"
    assert game.try_command(HOST, c.Reveal(1, stale_round_id)) == "out-of-turn"


def test_inexact_ruling_needs_confirmation_and_is_shown_with_exact_answer(game):
    oracle = game.add_oracle()
    seal_divergent_answers(game)
    game.advance_clock(3_600_000)
    wrong_line = ("0.454", "-1.15", "-0.3")
    assert game.try_round_command(c.Rule, oracle, line=wrong_line) == "inexact-ruling"
    assert game.try_round_command(c.Rule, oracle, line=wrong_line, confirmed=True) is None
    last_round = game.get_section(game.players[0], v.RoundView).last
    assert (last_round.result, last_round.exact.thread.line, last_round.by) == (
        wrong_line,
        FIRST_CORRECTED_LINE.format_coefficients(),
        "oracle",
    )
    game.advance_clock(6000)
    game.play_round()
    assert game.run.settled_rounds[1].line == build_line(*wrong_line)
    assert game.run.settled_rounds[1].comparison.outcome == "agreed"


def test_typed_ruling_needs_no_confirmation_when_exact(game):
    seal_divergent_answers(game)
    assert game.try_round_command(c.Rule, line=("0,4540", "−.11", "-0.3")) is None


def test_send_back_keeps_card_and_worksheets(game):
    seal_divergent_answers(game)
    previous_run = game.run
    game.try_round_command(c.Redo)
    assert game.run.stage.round.card_index == previous_run.stage.round.card_index
    worksheet = game.get_section(game.players[1], v.SheetView)
    assert (worksheet.cells["b"], worksheet.sealed, worksheet.round) == (
        "-1.15",
        False,
        previous_run.round_id + 1,
    )


def test_confirm_moves_requires_ruling_on_agreed_answers(game):
    oracle = game.add_oracle()
    change_settings(game, confirm_moves=True)
    game.play_round()
    assert (game.run.stage.comparison.outcome, game.run.line) == ("agreed", START_LINE)
    game.try_round_command(c.Rule, oracle)
    assert game.run.line == FIRST_CORRECTED_LINE


def test_undo_reopens_last_ruling_and_keeps_draw_order(game):
    seal_divergent_answers(game)
    game.try_round_command(c.Rule, line=("0.454", "-1.15", "-0.3"), confirmed=True)
    game.try_round_command(c.Draw)
    second_card = game.run.stage.round.card_index
    game.submit_answer(game.players[0])
    undo_command = c.Undo(1, game.run.settled_rounds[-1].id)
    game.send(HOST, undo_command)
    assert game.try_command(HOST, undo_command) == "out-of-turn"
    game.advance_clock(3_600_000)
    assert (game.run.line, game.run.correction_count, game.run.stage.comparison.outcome) == (
        START_LINE,
        0,
        "diverged",
    )
    game.try_round_command(c.Rule)
    game.try_round_command(c.Draw)
    assert (game.run.line, game.run.stage.round.card_index, game.workshop.answers) == (
        FIRST_CORRECTED_LINE,
        second_card,
        {},
    )
    event_types = [type(event) for _, events in game.history for event in events]
    assert (event_types.count(e.RoundRuled), event_types.count(e.RoundUndone)) == (2, 1)


def test_finished_run_can_be_undone(game):
    while not isinstance(game.run.stage, FinishedStage):
        game.play_round()
    assert (game.run.stage.ending, game.run.correct_count, len(game.run.settled_rounds)) == (
        "separated",
        8,
        5,
    )
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    assert (type(game.run.stage), len(game.run.settled_rounds)) == (RevealedStage, 4)


def test_timer_runs_full_duration_excluding_pauses(game):
    game.advance_clock(500_000)
    change_settings(game, timer=60)
    game.submit_answer(game.players[0], a="9")
    game.advance_clock(20_000)
    game.send(HOST, c.Pause(True))
    game.advance_clock(900_000)
    assert game.try_round_command(c.Unseal, game.players[0]) == "paused"
    assert game.try_round_command(c.Write, game.players[1], cell="a", text="0.4") is None
    game.send(HOST, c.Pause(False))
    game.advance_clock(39_999)
    assert isinstance(game.run.stage, WorkingStage)
    game.advance_clock(1)
    assert isinstance(game.run.stage, RevealedStage)


def test_reveal_waits_only_for_teams_with_present_member():
    game = GameDriver(team_count=3, player_count=2).start_training()
    game.absent_seat_ids = {1, 2}
    game.advance_clock(60_000)
    assert isinstance(game.run.stage, WorkingStage)
    game.absent_seat_ids = {2}
    game.submit_answer(game.players[0])
    assert game.run.settled_rounds[0].comparison.outcome == "uncompared"


def test_latecomer_in_empty_team_is_not_awaited_until_next_round():
    game = GameDriver(team_count=3, player_count=2).start_training()
    assert game.get_team_id(game.add_player()) == 3
    game.play_round()
    assert len(game.run.settled_rounds) == 1
    game.play_round()
    assert game.get_section(HOST, v.ProgressView).waiting == (3,)


def test_run_started_without_players_waits_for_all_who_join():
    game = GameDriver(player_count=0).start_training()
    first_player, _ = game.add_player(), game.add_player()
    game.submit_answer(first_player)
    assert game.get_section(HOST, v.ProgressView).waiting == (2,)


def test_any_team_member_can_write_when_no_calculator_is_present():
    game = GameDriver(player_count=3).start_training()
    measurer = game.players[2]
    game.send(HOST, c.AssignJobs(game.get_seat_id(measurer), ("measurer",)))
    assert game.try_round_command(c.Write, measurer, cell="a", text="1") == "not-your-job"
    game.absent_seat_ids = {1}
    assert game.try_round_command(c.Write, measurer, cell="a", text="1") is None


def test_card_exactly_on_line_is_misclassified():
    game = GameDriver()
    game.send(HOST, c.AddCards(build_card_inputs((1, "0.3", "0.1"), (-1, "0.1", "0.3"))))
    game.send(HOST, c.LayThread(("0.1", "0.1", "-0.04"), "0.1"))
    game.send(HOST, c.StartRun())
    assert game.get_section(game.players[0], v.RoundView).stage.close_call
    for player in game.players:
        game.submit_answer(player, verdict="own")
    exact_answer = game.get_section(HOST, v.CaseView).exact
    assert (exact_answer.verdict, exact_answer.score) == ("wrong", "0")


def test_run_on_inseparable_bag_stops_at_budget_with_best_line():
    game = GameDriver()
    game.send(
        HOST, c.AddCards(build_card_inputs((1, "1", "1"), (1, ".2", ".2"), (-1, "1", ".2"), (-1, ".2", "1")))
    )
    assert game.try_command(HOST, c.StartRun()) == "needs-budget"
    game.send(HOST, c.StartRun(budget=9))
    while not isinstance(game.run.stage, FinishedStage):
        game.play_round()
    lines = [game.run.config.start, *(settled_round.ruling.line for settled_round in game.run.settled_rounds)]
    correct_counts = [
        sum(card.label * (a * card.x + b * card.y + bias) > 0 for card in game.run.config.cards)
        for a, b, bias in lines
    ]
    assert (game.run.stage.ending, game.run.correction_count) == ("budget", 9)
    assert (
        game.get_section(PROJECTOR, v.RoundView).thread.line
        == lines[correct_counts.index(max(correct_counts))].format_coefficients()
    )


def test_concurrent_runs_have_separate_bags_lines_and_teams():
    game = GameDriver().start_training(teams=(1,))
    game.send(HOST, c.TakeBag("cafe"))
    assert game.try_command(HOST, c.StartRun(teams=(1, 2))) == "no-free-team"
    game.send(HOST, c.StartRun())
    first_player, second_player = game.players
    assert game.try_round_command(c.Write, first_player, run=2, cell="a", text="1") == "not-allowed"
    game.submit_answer(first_player)
    assert (
        game.get_section(first_player, v.RoundView).thread.line == FIRST_CORRECTED_LINE.format_coefficients()
    )
    assert game.get_section(second_player, v.RoundView).thread.line == ("0.3", "0.1", "-0.1")
    assert game.get_section(second_player, v.BoardView).graph.cards[0].name == "bistro chair"


def test_tampered_card_can_be_shown_to_one_team(game):
    true_card = game.run.config.cards[1]
    game.apply_events([e.CardDrawn(1, 2, 1, shown={2: replace(true_card, x=Decimal("0.64"))})])
    assert [game.get_section(player, v.TaskView).card.x for player in game.players] == ["0.46", "0.64"]
    game.submit_answer(game.players[0])
    game.submit_answer(game.players[1], a="0.436")
    assert game.get_section(HOST, v.CaseView).exact.thread.line == FIRST_CORRECTED_LINE.format_coefficients()


def test_player_frame_size_does_not_grow_with_team_count():
    byte_counts = []
    for team_count in (30, 300):
        game = GameDriver(team_count=team_count, player_count=team_count).start_training()
        for index, player in enumerate(game.players):
            game.submit_answer(player, a=f"1.{index:03}1")
        assert game.get_section(PROJECTOR, v.RoundView).stage.comparison.others == team_count - 12
        byte_counts.append(sum(map(len, game.render_frames(game.players[0]).values())))
    assert byte_counts[1] - byte_counts[0] < 20


def test_command_for_former_team_is_refused_after_player_is_moved(game):
    game.send(HOST, c.MovePlayer(1, 2))
    assert game.try_round_command(c.Write, game.players[0], cell="a", text="111", team=1) == "out-of-turn"
    assert game.try_round_command(c.Seal, game.players[0], team=1) == "out-of-turn"


def test_run_started_during_pause_shows_first_card():
    game = GameDriver()
    game.send(HOST, c.Pause(True))
    assert game.start_training().get_section(PROJECTOR, v.RoundView).card == 1
