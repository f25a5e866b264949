"""A bag scaled to integers, for searches that evaluate many lines exactly."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from human_perceptron.maths.decimals import EXACT, count_decimal_places, scale_to_integers
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Line
from human_perceptron.maths.separability import (
    Point,
    compute_convex_hull,
    compute_cross_product,
    compute_minkowski_sum,
)
from human_perceptron.maths.training import SignedCard

# A line's coefficients, multiplied by `IntegerBag.line_scale`.
IntegerLine = tuple[int, int, int]


class IntegerBag:
    """Cards and a learning rate as integers.

    Every line that corrections reach from a start line with `decimal_places` is represented exactly. Lines
    are multiplied by `line_scale` and cards by `card_scale`. A correction adds `step_factor` times one of
    `signed_cards` to the line.
    """

    def __init__(self, cards: Sequence[Card], rate: Decimal, decimal_places: int) -> None:
        values, card_exponent = scale_to_integers([value for card in cards for value in (card.x, card.y)])
        self._line_exponent = max(card_exponent + count_decimal_places(rate), decimal_places)
        self.cards = cards
        self.line_scale: int = 10**self._line_exponent
        self.card_scale: int = 10**card_exponent
        self.step_factor = int(EXACT.scaleb(rate, self._line_exponent - card_exponent))
        self.signed_cards: list[SignedCard] = [
            (card.label * x, card.label * y, card.label * self.card_scale)
            for card, x, y in zip(cards, values[::2], values[1::2], strict=True)
        ]

    def to_integer_line(self, line: Line) -> IntegerLine:
        a, b, c = (int(EXACT.scaleb(value, self._line_exponent)) for value in line)
        return a, b, c

    def to_decimal_line(self, integer_line: IntegerLine) -> Line:
        return Line(*(EXACT.scaleb(value, -self._line_exponent) for value in integer_line))

    def compute_margin(self, line: IntegerLine, index: int) -> int:
        """Return the scaled D · score of card `index`: positive if `line` classifies it correctly."""
        x, y, unit = self.signed_cards[index]
        return line[0] * x + line[1] * y + line[2] * unit

    def apply_corrections(self, line: IntegerLine, corrected_indices: Sequence[int]) -> list[IntegerLine]:
        """Return `line`, followed by the line after the correction for each of `corrected_indices`."""
        lines, step = [line], self.step_factor
        a, b, c = line
        for index in corrected_indices:
            x, y, unit = self.signed_cards[index]
            a, b, c = a + step * x, b + step * y, c + step * unit
            lines.append((a, b, c))
        return lines

    @cached_property
    def hull_indices_by_label(self) -> dict[int, list[int]]:
        """For each label, the indices of the cards at the vertices of its convex hull.

        A line that classifies these cards correctly classifies all cards correctly.
        """
        points_by_label: dict[int, dict[Point, int]] = {TABLE: {}, CHAIR: {}}
        for index, (card, (x, y, _)) in enumerate(zip(self.cards, self.signed_cards, strict=True)):
            points_by_label[card.label].setdefault((x, y), index)
        return {
            label: [index_by_point[point] for point in compute_convex_hull(list(index_by_point))]
            for label, index_by_point in points_by_label.items()
        }

    @cached_property
    def tangents(self) -> tuple[Point, Point]:
        """The most clockwise and the most anticlockwise of the vectors from a chair to a table.

        Some c makes (a, b, c) separate the bag exactly when (a, b) has a positive dot product with both. The
        bag must be separable and have both labels.
        """
        tables, chairs = (
            [self.signed_cards[i][:2] for i in self.hull_indices_by_label[label]] for label in (TABLE, CHAIR)
        )
        differences = compute_minkowski_sum(tables, chairs)
        rightmost = leftmost = differences[0]
        for difference in differences:
            if compute_cross_product((0, 0), rightmost, difference) < 0:
                rightmost = difference
            if compute_cross_product((0, 0), leftmost, difference) > 0:
                leftmost = difference
        return rightmost, leftmost
