"""The part of the plane that a graph shows. Floats are sufficient, because no answer is judged by them."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from human_perceptron.maths.perceptron import Card, Line, compute_score

_MARGIN_FRACTION = 0.12
# The distance from the line, as a fraction of the viewport's size, within which a card is a close call.
CLOSE_CALL_DISTANCE = 0.03


class Viewport(NamedTuple):
    """The bounds of a graph, in feature coordinates."""

    left: float
    bottom: float
    right: float
    top: float


def compute_viewport(cards: Sequence[Card]) -> Viewport:
    """Return a viewport that contains `cards`, the origin and x = 1, with a margin."""
    xs = [0.0, 1.0, *(float(card.x) for card in cards)]
    ys = [0.0, *(float(card.y) for card in cards)]
    if min(ys) == max(ys):
        ys.append(1.0)
    x_margin, y_margin = (max(xs) - min(xs)) * _MARGIN_FRACTION, (max(ys) - min(ys)) * _MARGIN_FRACTION
    return Viewport(
        *(
            round(edge, 6)
            for edge in (min(xs) - x_margin, min(ys) - y_margin, max(xs) + x_margin, max(ys) + y_margin)
        )
    )


def is_close_call(line: Line, card: Card, viewport: Viewport) -> bool:
    """Return whether `card` is too close to `line`, as drawn in `viewport`, to be classified by eye."""
    gradient_norm = hypot(
        float(line.a) * (viewport.right - viewport.left), float(line.b) * (viewport.top - viewport.bottom)
    )
    return abs(float(compute_score(line, card))) <= CLOSE_CALL_DISTANCE * gradient_norm
