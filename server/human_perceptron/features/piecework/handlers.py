"""Handlers that open and close the market, and take, submit or return a task."""

from human_perceptron.features.piecework.auction import INITIAL_WAGE, find_open_market
from human_perceptron.features.piecework.records import MarketTimes
from human_perceptron.features.piecework.state import Market, TaskAssignment
from human_perceptron.features.piecework.task_generation import generate_arithmetic_tasks
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import SeatId

_OFFER_DURATIONS_PER_TASK = 8


def handle_open_market(context: CommandContext, command: c.OpenMarket) -> list[e.Event]:
    context.require_activity("piecework")
    if find_open_market(context.workshop):
        return []
    offer_ms = round(command.seconds * 1000)
    times = MarketTimes(offer_ms, offer_ms // 2, offer_ms * _OFFER_DURATIONS_PER_TASK)
    return [e.MarketOpened(generate_arithmetic_tasks(context.workshop), times, INITIAL_WAGE)]


def handle_close_market(context: CommandContext, command: c.CloseMarket) -> list[e.Event]:
    return [e.MarketClosed()] if find_open_market(context.workshop) else []


def _require_open_market(context: CommandContext) -> tuple[Market, SeatId]:
    context.require_activity("piecework")
    if (market := find_open_market(context.workshop)) is None:
        raise RefusalError("out-of-turn")
    assert context.seat_id is not None
    return market, context.seat_id


def handle_take_task(context: CommandContext, command: c.TakeTask) -> list[e.Event]:
    market, seat_id = _require_open_market(context)
    if seat_id in market.assignments:
        raise RefusalError("one-at-a-time")
    if market.offer is None or market.offer.id != command.offer or market.offer.sold_out_ms is not None:
        raise RefusalError("taken")
    task_index = (
        market.returned_indices[0] if market.returned_indices else market.issued_count % len(market.tasks)
    )
    return [e.TaskTaken(seat_id, market.last_task_id + 1, task_index)]


def _require_assignment(context: CommandContext, task_id: int) -> tuple[Market, SeatId, TaskAssignment]:
    market, seat_id = _require_open_market(context)
    assignment = market.assignments.get(seat_id)
    if assignment is None or assignment.task_id != task_id:
        raise RefusalError("out-of-turn")
    return market, seat_id, assignment


def handle_hand_in(context: CommandContext, command: c.HandIn) -> list[e.Event]:
    market, seat_id, assignment = _require_assignment(context, command.task)
    answer = validation.parse_number(command.text, max_magnitude=10**limits.MAX_NUMBER_LENGTH)
    if answer == market.tasks[assignment.task_index].answer:
        return [e.TaskEnded(seat_id, "right", assignment.wage)]
    return [e.TaskEnded(seat_id, "wrong", 0)]


def handle_give_back(context: CommandContext, command: c.GiveBack) -> list[e.Event]:
    _, seat_id, _ = _require_assignment(context, command.task)
    return [e.TaskEnded(seat_id, "abandoned", 0)]
