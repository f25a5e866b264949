"""Time a machine's training run, and record a sample of its draws for display."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from random import Random
from time import perf_counter_ns

from msgspec import Struct

from human_perceptron.maths.perceptron import Card, Line, compute_next_line, count_correct_cards
from human_perceptron.maths.training import generate_random_order, train_perceptron

MAX_TRACE_DRAWS = 100_000
# A trace records every initial draw, then evenly spaced corrections, and the last draw.
_INITIAL_DRAW_COUNT = 30
_MAX_SAMPLED_CORRECTIONS = 90


class TraceStep(Struct, frozen=True, array_like=True):
    """One recorded draw. Journals store this type as an array, so its fields and their order must not change.

    `draw` counts from 1, and `card` is an index into the bag. `corrections` is the total so far, and `right`
    is the number of cards that `after` classifies correctly.
    """

    draw: int
    card: int
    before: Line
    after: Line
    corrections: int
    right: int


class TrainingTrace(Struct, frozen=True):
    """A timed run. Journals store this type, so its field names must not change.

    `draws` and `corrections` are totals for the whole run, of which `steps` is a sample.
    """

    steps: tuple[TraceStep, ...]
    draws: int
    corrections: int
    separated: bool
    nanoseconds: int


def trace_training(
    cards: Sequence[Card], start: Line, rate: Decimal, initial_order: Sequence[int], seed: int
) -> TrainingTrace:
    """Train on the card indices in `initial_order` and then on random draws, and return the trace."""

    def create_draw_order() -> Iterator[int]:
        return chain(initial_order, generate_random_order(len(cards), Random(seed)))

    # The first run is a warm-up, so that the timed run measures a program that is already running.
    train_perceptron(cards, start, rate, create_draw_order(), max_draws=_INITIAL_DRAW_COUNT)
    draw_order, start_ns = create_draw_order(), perf_counter_ns()
    training = train_perceptron(cards, start, rate, draw_order, max_draws=MAX_TRACE_DRAWS)
    nanoseconds = perf_counter_ns() - start_ns

    stride = training.correction_count // _MAX_SAMPLED_CORRECTIONS + 1
    steps, line, correction_count = [], start, 0
    for draw_number, card_index in enumerate(islice(create_draw_order(), training.draw_count), 1):
        before, line = line, compute_next_line(line, cards[card_index], rate)
        correction_count += line != before
        if (
            draw_number <= _INITIAL_DRAW_COUNT
            or draw_number == training.draw_count
            or (line != before and correction_count % stride == 0)
        ):
            steps.append(
                TraceStep(
                    draw_number, card_index, before, line, correction_count, count_correct_cards(line, cards)
                )
            )
    return TrainingTrace(
        tuple(steps), training.draw_count, training.correction_count, training.is_separated, nanoseconds
    )
