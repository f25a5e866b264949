"""The lobby's practice round, which is the published example: its handler and its renderer."""

from decimal import Decimal

from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.training.comparison import COEFFICIENT_CELLS, PIN_CELLS
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.maths.decimals import format_decimal, parse_decimal
from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    Card,
    compute_next_line,
    compute_pins,
    compute_score,
    is_pin_correct,
)
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections
from perceptron_protocol import commands as c
from perceptron_protocol import views as v

PRACTICE_CARD = Card("practice chair", CHAIR, Decimal("0.5"), Decimal("0.25"), stock=True)
PRACTICE_ANSWER = compute_next_line(PUBLISHED_START, PRACTICE_CARD, PUBLISHED_RATE)


def _is_cell_correct(command: c.Practise) -> bool:
    if command.cell == "verdict":
        return command.text == ("own" if PRACTICE_ANSWER == PUBLISHED_START else "wrong")
    value = parse_decimal(command.text)
    if command.cell in PIN_CELLS:
        expected_pin = compute_pins(PRACTICE_ANSWER)[PIN_CELLS.index(command.cell)]
        return value is not None and is_pin_correct(value, expected_pin)
    if command.cell in COEFFICIENT_CELLS:
        return value == PRACTICE_ANSWER[COEFFICIENT_CELLS.index(command.cell)]
    return value == (
        PRACTICE_CARD.label if command.cell == "d" else compute_score(PUBLISHED_START, PRACTICE_CARD)
    )


def handle_practise(context: CommandContext, command: c.Practise) -> list[e.Event]:
    """Refuse a wrong cell. Nothing is recorded."""
    if not _is_cell_correct(command):
        raise RefusalError("not-right", command.cell)
    return []


def render_practice(code: str) -> Sections:
    """Render the practice round. `code` never changes, so this runs once for each workshop."""
    start_thread = converters.build_thread_view(PUBLISHED_START)
    corrected_thread = converters.build_thread_view(PRACTICE_ANSWER)
    # The viewport must include the pin at (1, 1).
    pin_marker = Card("", 1, PUBLISHED_START.a, PUBLISHED_START.a)
    graph = converters.build_graph_view(FURNITURE_AXES, [PRACTICE_CARD], hidden_cards=[pin_marker])
    yield ROOM, v.PracticeView(graph, format_decimal(PUBLISHED_RATE), start_thread, corrected_thread)
