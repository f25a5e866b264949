"""Solve exactly for start lines with one decimal place from which given corrections separate a bag.

Each corrected card must be misclassified when it is drawn, and each hull vertex must be classified correctly
at the end. For a fixed (a, b), every such constraint is a lower or an upper bound on c. So the solver
enumerates (a, b) near an approximate start line, and intersects the bounds.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from human_perceptron.maths.integer_bag import IntegerBag, IntegerLine
from human_perceptron.maths.perceptron import CHAIR, TABLE
from human_perceptron.maths.plan_cost import Vector

# The start lines for one sequence of cards are similar, so a few are sufficient.
_MAX_SOLUTION_COUNT = 3
_MAX_SHIFT_TENTHS = 12

# (x, y, n) requires a·x + b·y + n ± c·scale > 0 of a start line in tenths. The sign is + for a lower bound on
# c, and − for an upper bound.
_Constraint = tuple[int, int, int]


class StartLineSolver:
    """Finds start lines for one bag, and counts its `work_units` towards the planner's budget."""

    def __init__(self, bag: IntegerBag) -> None:
        self._bag = bag
        self._tenth = bag.line_scale // 10
        self.work_units = 0

    def find_start_lines(
        self, approximate_start: Vector, end_line: Vector, corrected_indices: Sequence[int]
    ) -> Iterator[IntegerLine]:
        """Yield a few valid start lines near `approximate_start`, which leads to `end_line`."""
        return islice(
            self._iterate_solutions(approximate_start, end_line, corrected_indices), _MAX_SOLUTION_COUNT
        )

    def _iterate_solutions(
        self, approximate_start: Vector, end_line: Vector, corrected_indices: Sequence[int]
    ) -> Iterator[IntegerLine]:
        bag, tenth = self._bag, self._tenth
        displacements = bag.apply_corrections((0, 0, 0), corrected_indices)
        # If a card is corrected more than once, only the draw with its highest margin is a binding
        # constraint.
        max_margin_by_index: dict[int, int] = {}
        for displacement, index in zip(displacements, corrected_indices, strict=False):
            margin = bag.compute_margin(displacement, index)
            max_margin_by_index[index] = max(margin, max_margin_by_index.get(index, margin))
        lower_bounds, upper_bounds = list[_Constraint](), list[_Constraint]()
        for index, margin in max_margin_by_index.items():
            x, y, unit = bag.signed_cards[index]
            (lower_bounds if unit < 0 else upper_bounds).append((-x * tenth, -y * tenth, -margin))
        for label, bounds in ((TABLE, lower_bounds), (CHAIR, upper_bounds)):
            for index in bag.hull_indices_by_label[label]:
                x, y, _ = bag.signed_cards[index]
                bounds.append((x * tenth, y * tenth, bag.compute_margin(displacements[-1], index)))
        constraint_count, scale = len(lower_bounds) + len(upper_bounds), bag.card_scale * tenth
        self.work_units += 3 * constraint_count + 6 * len(corrected_indices)

        for a, b in _iterate_normals(approximate_start, end_line):
            self.work_units += constraint_count + 10
            min_c = -min([a * x + b * y + n for x, y, n in lower_bounds]) // scale + 1
            max_c = (min([a * x + b * y + n for x, y, n in upper_bounds]) - 1) // scale
            if min_c <= max_c:
                yield a * tenth, b * tenth, min(max(round(10 * approximate_start[2]), min_c), max_c) * tenth


def _iterate_normals(approximate_start: Vector, end_line: Vector) -> Iterator[tuple[int, int]]:
    """Yield (a, b) in tenths, moving outwards from `approximate_start` in the direction of `end_line`.

    That direction is the most promising, because every positive multiple of `end_line` separates the bag.
    """
    max_coefficient = max(abs(end_line[0]), abs(end_line[1]))
    is_b_major = abs(end_line[1]) == max_coefficient
    major_axis, minor_axis = (1, 0) if is_b_major else (0, 1)
    centre = round(10 * approximate_start[major_axis])
    max_shift = min(_MAX_SHIFT_TENTHS, 1 + int(3 * max_coefficient))
    for shift in sorted(range(-max_shift, max_shift + 1), key=abs):
        minor_value = (
            10 * approximate_start[minor_axis]
            + (centre + shift - 10 * approximate_start[major_axis])
            * end_line[minor_axis]
            / end_line[major_axis]
        )
        rounded_value = round(minor_value)
        for value in (rounded_value, rounded_value + (1 if minor_value > rounded_value else -1)):
            yield (value, centre + shift) if is_b_major else (centre + shift, value)
