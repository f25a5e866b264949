"""Handlers that show and remove light traces. The server receives a trace only if its author shows it."""

from human_perceptron.features.light_trace.state import LightTrace, LightTraceState
from human_perceptron.features.piecework.task_generation import list_correction_tasks
from human_perceptron.features.room.state import Roster
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c
from perceptron_protocol.ids import SeatId


def enter_activity(workshop: Workshop) -> list[e.Event]:
    return [e.LightTaskSet(list_correction_tasks(workshop)[0])]


def get_visible_traces(light_traces: LightTraceState, roster: Roster) -> dict[SeatId, LightTrace]:
    """Return the traces of the seats that are still in `roster`, by seat id, oldest first."""
    return {seat_id: trace for seat_id, trace in light_traces.traces.items() if seat_id in roster.seats}


def handle_show_light(context: CommandContext, command: c.ShowLight) -> list[e.Event]:
    context.require_activity("chronocyclegraph")
    light_traces = context.workshop.light_traces
    assert context.seat_id is not None
    if context.seat_id in light_traces.blocked_seats:
        raise RefusalError("not-allowed")
    if (
        context.seat_id in light_traces.traces
        and light_traces.traces[context.seat_id].points == command.points
    ):
        return []
    return [e.LightShown(context.seat_id, light_traces.last_trace_id + 1, command.points)]


def handle_withdraw_light(context: CommandContext, command: c.WithdrawLight) -> list[e.Event]:
    """Remove the sender's trace. Consent can be withdrawn at any time, even during a pause."""
    assert context.seat_id is not None
    return (
        [e.LightRemoved(context.seat_id, by_host=False)]
        if context.seat_id in context.workshop.light_traces.traces
        else []
    )


def handle_take_down_light(context: CommandContext, command: c.TakeDownLight) -> list[e.Event]:
    for seat_id, trace in context.workshop.light_traces.traces.items():
        if trace.id == command.plate:
            return [e.LightRemoved(seat_id, by_host=True)]
    raise RefusalError("gone")
