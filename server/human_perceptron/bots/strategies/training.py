"""The player bot's strategy for a training round: it fills in and seals the worksheet."""

import asyncio
from decimal import Decimal
from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import Card, Line, compute_next_line, compute_pins, round_pin
from human_perceptron.maths.slips import sample_wrong_answer
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import Cell


def build_worksheet_cells(line: Line, card: Card, answer: Line) -> dict[Cell, str]:
    """Return the worksheet cells of a team that is shown `line` and `card`, and answers with `answer`."""
    if answer == line:
        return {"verdict": "own"}
    cells: dict[Cell, str] = {"verdict": "wrong", "d": str(card.label)}
    cells["a"], cells["b"], cells["c"] = answer.format_coefficients()
    if pin_texts := [format_decimal(round_pin(pin)) for pin in compute_pins(answer)]:
        cells["pin0"], cells["pin1"] = pin_texts
    return cells


def find_open_round(client: Client) -> v.RoundView | None:
    """Return the round that the client's team can work on and has not sealed, or None."""
    team_view, worksheet = client.find_section(v.TeamView), client.find_section(v.SheetView)
    room = client.find_section(v.RoomView)
    if (
        team_view is None
        or worksheet is None
        or worksheet.sealed
        or room is None
        or room.paused_at is not None
    ):
        return None
    round_view = client.find_section(v.RoundView, team_view.team.run)
    return round_view if round_view is not None and isinstance(round_view.stage, v.Working) else None


def get_round_input(client: Client, round_view: v.RoundView) -> tuple[Line, Card, Decimal]:
    """Return the line, card and learning rate as they are shown to the client's team."""
    task_view, board = client.get_section(v.TaskView), client.get_section(v.BoardView, round_view.run)
    assert task_view.card is not None
    card = Card(
        task_view.card.name, task_view.card.label, Decimal(task_view.card.x), Decimal(task_view.card.y)
    )
    return Line(*map(Decimal, round_view.thread.line)), card, Decimal(board.rate)


async def answer_round(client: Client, round_view: v.RoundView, config: BotConfig) -> None:
    """Write this bot's share of the cells, and return once the worksheet is sealed or the round is over.

    The bots of a worksheet seed their generators identically, so they make the same slip.
    """
    seat_view = client.get_section(v.SeatView)
    line, card, rate = get_round_input(client, round_view)
    answer = compute_next_line(line, card, rate)
    assignment = client.get_section(v.DealView)
    rng = Random(f"{config.seed}/{seat_view.team}/{assignment.half}/{round_view.run}/{round_view.round}")
    if rng.random() < config.slip_rate:
        previous_line = Line(*map(Decimal, round_view.traces[0])) if round_view.traces else None
        answer = sample_wrong_answer(line, card, rate, previous_line, rng)

    def is_round_closed() -> bool:
        latest_round = find_open_round(client)
        return latest_round is None or (latest_round.run, latest_round.round) != (
            round_view.run,
            round_view.round,
        )

    def is_waiting_to_copy() -> bool:
        copy_view = client.find_section(v.CribView)
        return copy_view is not None and copy_view.wait and not is_round_closed()

    await client.wait_until(lambda: not is_waiting_to_copy())
    if (
        (copy_view := client.find_section(v.CribView))
        and copy_view.line
        and copy_view.round == round_view.round
    ):
        answer = Line(*map(Decimal, copy_view.line))
    cells = build_worksheet_cells(line, card, answer)

    def is_worksheet_filled() -> bool:
        worksheet = client.find_section(v.SheetView)
        return worksheet is not None and all(map(worksheet.cells.get, cells))

    # The cells are divided among the worksheet's bots, and the first bot seals.
    bot_seat_ids = [seat_id for seat_id in assignment.seats if seat_id in config.bot_seat_ids]
    assigned_cells = list(cells.items())[bot_seat_ids.index(seat_view.seat) :: len(bot_seat_ids)]
    # A bot that has been made the saboteur adds 0.01 to one coefficient.
    sabotage_brief = client.find_section(v.BriefView)
    should_sabotage = sabotage_brief is not None and round_view.corrections < sabotage_brief.rounds
    for cell, text in assigned_cells:
        if should_sabotage and cell in ("a", "b", "c"):
            text, should_sabotage = format_decimal(Decimal(text) + Decimal("0.01")), False
        await asyncio.sleep(config.thinking_seconds / len(assigned_cells))
        await client.send_command(c.Write(round_view.run, round_view.round, cell, text, team=seat_view.team))
    if seat_view.seat == bot_seat_ids[0]:
        await client.wait_until(lambda: is_round_closed() or is_worksheet_filled())
        if not is_round_closed():
            await client.send_command(c.Seal(round_view.run, round_view.round, team=seat_view.team))
    else:
        await client.wait_until(is_round_closed)
