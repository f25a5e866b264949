"""Penalties for a planned run that would be hard to follow on the graph.

Floats are sufficient here, because the costs only rank plans.
"""

from math import atan2, cos, pi, sin, sqrt
from typing import NamedTuple

from human_perceptron.maths.separability import Point
from human_perceptron.maths.viewport import CLOSE_CALL_DISTANCE, Viewport

# A line's (a, b, c) as floats.
Vector = tuple[float, float, float]

HIDDEN_PIN_COST = 1.0
CLOSE_CALL_COST = 2.0
SMALL_MOVEMENT_COST = 2.0
REPEATED_CARD_COST = 0.4

# A line must cross this central part of the viewport. Clipping a corner does not count as visible.
_VISIBLE_VIEWPORT_FRACTION = 0.92
# As a fraction of the viewport's size.
_MIN_VISIBLE_MOVEMENT = 0.06


class NormalizedLine(NamedTuple):
    """A line in coordinates in which the viewport is a unit square.

    It has a unit normal and a signed `offset` from the centre. `gradient_norm` is the change in score per
    unit of distance. `hidden_pin_count` counts the pins outside the viewport.
    """

    normal_x: float
    normal_y: float
    offset: float
    gradient_norm: float
    hidden_pin_count: int


class ViewportProjection:
    """Converts lines between feature coordinates and the viewport's unit square."""

    def __init__(self, viewport: Viewport) -> None:
        self.viewport = viewport
        # The viewport's edges are rounded, so its height is 0 if all y values are tiny.
        self.width, self.height = viewport.right - viewport.left, viewport.top - viewport.bottom or 1.0
        self._centre = (viewport.left + viewport.right) / 2, (viewport.bottom + viewport.top) / 2

    def normalize_line(self, a: float, b: float, c: float) -> NormalizedLine | None:
        """Return the line in viewport coordinates, or None if it is not visible or a = b = 0."""
        gradient_x, gradient_y = a * self.width, b * self.height
        offset = a * self._centre[0] + b * self._centre[1] + c
        if 2 * abs(offset) >= _VISIBLE_VIEWPORT_FRACTION * (abs(gradient_x) + abs(gradient_y)):
            return None
        _, bottom, _, top = self.viewport
        # A vertical line's pins are x values, which players would have to be taught, so both count as hidden.
        hidden_pin_count = 2 - (bottom <= -c / b <= top) - (bottom <= -(a + c) / b <= top) if b else 2
        gradient_norm = sqrt(gradient_x * gradient_x + gradient_y * gradient_y)
        return NormalizedLine(
            gradient_x / gradient_norm,
            gradient_y / gradient_norm,
            offset / gradient_norm,
            gradient_norm,
            hidden_pin_count,
        )

    def interpolate_normal(
        self, tangents: tuple[Point, Point], angle_fraction: float, gradient_norm: float
    ) -> tuple[float, float]:
        """Return the (a, b) with `gradient_norm` of a line whose direction lies between the two `tangents`.

        The angle is measured as drawn. `angle_fraction` is 0 at the first tangent and 1 at the second.
        """
        right_angle, left_angle = (atan2(y * self.width, x * self.height) for x, y in tangents)
        # The modulus is centred on the valid range, 0 to pi, so that a rounding error cannot wrap around.
        spread = (left_angle - right_angle + pi / 2) % (2 * pi) - pi / 2
        angle = right_angle + pi / 2 - angle_fraction * (pi - spread)
        return gradient_norm * cos(angle) / self.width, gradient_norm * sin(angle) / self.height


def compute_correction_cost(before: NormalizedLine, after: NormalizedLine, margin: float) -> float:
    """Return the cost of a correction that moves the line from `before` to `after`.

    It penalizes hidden pins, a card whose `margin` is too small to judge by eye, and a barely visible
    movement.
    """
    cost = HIDDEN_PIN_COST * before.hidden_pin_count
    clearance = abs(margin) / (before.gradient_norm * CLOSE_CALL_DISTANCE)
    if clearance <= 1:
        cost += CLOSE_CALL_COST * (1.25 - clearance / 2)
    rotation = abs(before.normal_x - after.normal_x) + abs(before.normal_y - after.normal_y)
    movement = rotation / 2 + abs(before.offset - after.offset)
    if movement < _MIN_VISIBLE_MOVEMENT:
        cost += SMALL_MOVEMENT_COST * (1.25 - movement / _MIN_VISIBLE_MOVEMENT)
    return cost
