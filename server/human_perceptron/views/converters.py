"""Convert state to the wire types that several sections contain."""

from collections.abc import Sequence

from human_perceptron.features.bag.records import Axes
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import Card, Line, compute_pins, compute_score, round_pin
from human_perceptron.maths.viewport import compute_viewport
from perceptron_protocol import views as v
from perceptron_protocol.types import Subject

_MAX_EXACT_TALLY = 24


def build_card_view(card: Card) -> v.Card:
    return v.Card(card.name, card.stock, card.label, format_decimal(card.x), format_decimal(card.y))


def build_graph_view(axes: Axes, cards: Sequence[Card], hidden_cards: Sequence[Card] = ()) -> v.Graph:
    """Return a graph of `cards`. Its viewport also covers `hidden_cards`, which are not drawn."""
    stored_subject = axes.subject
    subject = (
        None
        if stored_subject is None
        else Subject(stored_subject.positive, stored_subject.negative, stored_subject.x, stored_subject.y)
    )
    left, bottom, right, top = compute_viewport([*cards, *hidden_cards])
    offsets = format_decimal(axes.offsets[0]), format_decimal(axes.offsets[1])
    return v.Graph(
        subject, axes.powers, tuple(map(build_card_view, cards)), (left, bottom, right, top), offsets
    )


def build_thread_view(line: Line) -> v.Thread:
    return v.Thread(
        line.format_coefficients(),
        tuple(format_decimal(round_pin(pin)) for pin in compute_pins(line)),
        not line.b,
    )


def build_exact_answer_view(line: Line, card: Card, result: Line) -> v.ExactAnswer:
    """Describe the exact answer for `card` against `line`. `result` is the line after that round."""
    return v.ExactAnswer(
        "own" if result == line else "wrong",
        format_decimal(compute_score(line, card)),
        build_thread_view(result),
    )


def build_tally_view(done_count: int, waiting_count: int) -> v.Tally:
    """Return exact counts for a small room, and multiples of ten per cent for a large one.

    Rounding limits how often the section changes, and so what each phone is sent.
    """
    if done_count + waiting_count <= _MAX_EXACT_TALLY:
        return v.Tally(done_count, waiting_count, per_cent=False)
    done_percent = done_count * 10 // (done_count + waiting_count) * 10
    return v.Tally(done_percent, 100 - done_percent, per_cent=True)
