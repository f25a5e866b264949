"""Handlers for the commands of a round: write, seal, reveal, rule, send back, draw and undo."""

from typing import TypeVar

from human_perceptron.features.exercises.effects.round_effects import has_blind_oracle
from human_perceptron.features.room.roster import require_admitted, require_job
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.round_account import build_pending_account
from human_perceptron.features.training.round_steps import (
    build_reveal_event,
    build_ruling_event,
    parse_worksheet,
)
from human_perceptron.features.training.run_handlers import build_draw_or_end_event, is_manual_work_done
from human_perceptron.features.training.state import (
    BetweenRoundsStage,
    RevealedStage,
    Run,
    Stage,
    WorkingStage,
)
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from perceptron_protocol import commands as c
from perceptron_protocol.ids import WorksheetId

StageT = TypeVar("StageT", bound=Stage)


def _require_stage(
    context: CommandContext, command: c.RoundCommand, stage_type: type[StageT]
) -> tuple[Run, StageT]:
    """Return the command's run and its stage.

    Refuse a stale round id, or a stage that is not `stage_type`.
    """
    run = context.workshop.runs.get(command.run)
    if run is None or run.round_id != command.round or not isinstance(run.stage, stage_type):
        raise RefusalError("out-of-turn")
    # Keystrokes that were in flight when the pause began are accepted.
    if (
        context.workshop.paused_at is not None
        and context.role != "host"
        and not isinstance(command, c.Write | c.Point)
    ):
        raise RefusalError("paused")
    return run, run.stage


def _require_worksheet(context: CommandContext, command: c.WorksheetCommand) -> tuple[Run, WorksheetId]:
    """Return the command's run, and the id of the worksheet that the sender may write on."""
    run, _ = _require_stage(context, command, WorkingStage)
    seat_id, team_id = require_job(context, "calculator")
    if command.team not in (None, team_id):
        raise RefusalError("out-of-turn")
    if context.workshop.roster.teams[team_id].run_id != command.run:
        raise RefusalError("not-allowed")
    require_admitted(context)
    return run, context.workshop.roster.get_worksheet_id(seat_id)


def handle_write(context: CommandContext, command: c.Write) -> list[e.Event]:
    _, worksheet_id = _require_worksheet(context, command)
    if worksheet_id in context.workshop.answers:
        raise RefusalError("sealed")
    assert context.seat_id is not None
    return [e.CellWritten(worksheet_id, context.seat_id, command.cell, command.text)]


def handle_point(context: CommandContext, command: c.Point) -> list[e.Event]:
    _, worksheet_id = _require_worksheet(context, command)
    assert context.seat_id is not None
    is_focused = context.workshop.worksheets[worksheet_id].cursors.get(context.seat_id) == command.cell
    return [] if is_focused else [e.CellFocused(worksheet_id, context.seat_id, command.cell)]


def handle_seal(context: CommandContext, command: c.Seal) -> list[e.Event]:
    run, worksheet_id = _require_worksheet(context, command)
    if worksheet_id in context.workshop.answers:
        return []
    return [
        e.WorksheetSealed(worksheet_id, parse_worksheet(run, context.workshop.worksheets[worksheet_id].cells))
    ]


def handle_unseal(context: CommandContext, command: c.Unseal) -> list[e.Event]:
    _, worksheet_id = _require_worksheet(context, command)
    return [e.WorksheetUnsealed(worksheet_id)] if worksheet_id in context.workshop.answers else []


def handle_reveal(context: CommandContext, command: c.Reveal) -> list[e.Event]:
    _, stage = _require_stage(context, command, WorkingStage)
    return [build_reveal_event(context.workshop, command.run, stage)]


def _require_ruling_permission(context: CommandContext, command: c.RoundCommand) -> tuple[Run, RevealedStage]:
    """Return the command's run and its revealed stage, if the sender may settle it.

    The host always may. In a paired run so may its team, and in any other the oracle, if there are answers.
    """
    run, stage = _require_stage(context, command, RevealedStage)
    roster = context.workshop.roster
    if context.seat_id is not None:
        team_id = roster.seats[context.seat_id].team_id
        is_own_run = team_id is not None and roster.teams[team_id].run_id == command.run
        if not (is_own_run if run.config.paired else team_id is None and stage.comparison.answers):
            raise RefusalError("not-allowed")
    return run, stage


def handle_rule(context: CommandContext, command: c.Rule) -> list[e.Event]:
    run, stage = _require_ruling_permission(context, command)
    if not stage.comparison.answers:
        raise RefusalError("out-of-turn")
    if run.config.paired:
        # The team must not learn which line is exact, so it may choose only among its own answers.
        lines = [answer.line for answer in stage.comparison.answers.values()]
        if command.line is None or (chosen_line := validation.parse_line(command.line)) not in lines:
            raise RefusalError("not-allowed")
        return [build_ruling_event(command.run, run, chosen_line, "team")]
    if context.role == "oracle" and has_blind_oracle(run):
        # A request for confirmation would tell a blind oracle that the line is not exact.
        if command.line is None:
            raise RefusalError("not-allowed")
        return [build_ruling_event(command.run, run, validation.parse_line(command.line), "oracle")]
    exact_line = build_pending_account(run, stage.round).attempts[-1].exact.line
    line = exact_line if command.line is None else validation.parse_line(command.line)
    if line != exact_line and not command.confirmed:
        raise RefusalError("inexact-ruling")
    return [build_ruling_event(command.run, run, line, "host" if context.role == "host" else "oracle")]


def handle_redo(context: CommandContext, command: c.Redo) -> list[e.Event]:
    run, _ = _require_ruling_permission(context, command)
    return [e.RoundSentBack(command.run, run.round_id + 1)]


def handle_skip(context: CommandContext, command: c.Skip) -> list[e.Event]:
    run, _ = _require_ruling_permission(context, command)
    return [build_ruling_event(command.run, run, run.line, "skipped")]


def handle_draw(context: CommandContext, command: c.Draw) -> list[e.Event]:
    run, _ = _require_stage(context, command, BetweenRoundsStage)
    if draw_order.get_plan_status(run) == "searching" and not is_manual_work_done(run):
        raise RefusalError("planning")
    return [build_draw_or_end_event(context.workshop, command.run)]


def handle_undo(context: CommandContext, command: c.Undo) -> list[e.Event]:
    context.require_activity("train")
    run = require_entry(context.workshop.runs, command.run)
    if not run.settled_rounds or run.settled_rounds[-1].id != command.round:
        raise RefusalError("out-of-turn")
    return [e.RoundUndone(command.run, run.round_id + 1)]
