"""Find a start line and a draw order that separate a bag in a given number of corrections.

If the gap between the labels is narrow, a forward search almost never reaches a separating line. So this
randomized search works backwards. Each iteration has four steps.

1. Pick a line that separates the bag: at random, or near the best target so far.
2. Undo corrections one at a time, choosing greedily by `plan_cost` plus noise. This gives a
   sequence of cards and an approximate start line.
3. Solve for nearby start lines with one decimal place for which that sequence is valid: each card is
   misclassified when it is drawn, and all are correct at the end. These constraints are linear in the start
   line, and `StartLineSolver` checks them in integers. Floats only propose and rank.
4. Insert clean draws, and keep the plan if its cost is the lowest so far.
"""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from math import inf
from random import Random
from typing import NamedTuple

from human_perceptron.maths import plan_cost
from human_perceptron.maths.decimals import round_half_up
from human_perceptron.maths.draw_order import compute_clean_draw_target, insert_clean_draws
from human_perceptron.maths.integer_bag import IntegerBag, IntegerLine
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Line
from human_perceptron.maths.separability import is_separable
from human_perceptron.maths.start_line_solver import StartLineSolver
from human_perceptron.maths.viewport import compute_viewport, is_close_call

MAX_CORRECTIONS = 30

# A work unit is one dot product of a line and a card, or an operation of similar cost. Limiting work and not
# time makes a seed give the same plan on every machine.
_MAX_WORK_UNITS = 10_000_000
# The budget for improving on the first plan found, for every six corrections.
_IMPROVEMENT_WORK_UNITS = 550_000
_NORMALIZATION_WORK_UNITS = 12

# Each backward search chooses its corrections among at most this many cards.
_CARD_POOL_SIZE = 12
_MAX_TINY_BAG_SIZE = 3
_MIN_MISCLASSIFIED_AT_START = 3
# Costs of a whole plan, per missing misclassified card, correction of the rarer label, and clean draw.
_EASY_START_COST = 1.5
_LABEL_IMBALANCE_COST = 1.0
_MISSING_CLEAN_DRAW_COST = 6.0


class Plan(NamedTuple):
    """A start line, and the index of each round's card.

    `order` includes clean draws and ends on a correction.
    """

    start: Line
    order: tuple[int, ...]


def find_plan(cards: Sequence[Card], rate: Decimal, correction_count: int, seed: int) -> Plan | None:
    """Return a plan that separates `cards` in exactly `correction_count` corrections.

    Return None if the count is out of range, the bag has one label or is not separable, or the search fails.

    In a plan, both signs of D occur, no drawn card lies on the line or is drawn twice in a row, and the line
    stays visible. A quarter to a half of the draws are clean, usually a third. A bag of two or three cards
    may have fewer.
    """
    if not 1 <= correction_count <= MAX_CORRECTIONS or len({card.label for card in cards}) < 2:
        return None
    if not is_separable(cards):
        return None
    return _PlanSearch(cards, rate, correction_count, Random(seed)).find_best_plan()


class _TargetLine(NamedTuple):
    """The parameters of a separating line from which to search backwards.

    `angle_fraction` is its direction between the bag's tangents, and `gap_fraction` its position between the
    nearest table and the nearest chair. Both run from 0 to 1. `gradient_norm` sets the size of its
    coefficients.
    """

    angle_fraction: float
    gap_fraction: float
    gradient_norm: float


class _PlanSearch:
    """The state of one search: the best plan so far, its cost, and the work units used."""

    def __init__(self, cards: Sequence[Card], rate: Decimal, correction_count: int, rng: Random) -> None:
        self._bag = bag = IntegerBag(cards, rate, 1)
        self._projection = plan_cost.ViewportProjection(compute_viewport(cards))
        self._solver = StartLineSolver(bag)
        self._rate, self._correction_count, self._rng = float(rate), correction_count, rng
        self._vectors = [
            (x / bag.card_scale, y / bag.card_scale, unit / bag.card_scale) for x, y, unit in bag.signed_cards
        ]
        self._sample_indices = rng.sample(range(len(cards)), min(len(cards), 2 * _CARD_POOL_SIZE))
        self._repeated_card_cost = plan_cost.REPEATED_CARD_COST if len(cards) > correction_count else 0.0
        self._work_units = 0
        self._best_cost = inf
        self._best_plan: Plan | None = None

    def find_best_plan(self) -> Plan | None:
        """Try target lines until a plan has cost 0 or the work limit is reached.

        The first plan found lowers the limit to a budget for improving on that plan.
        """
        rng, best_target, work_limit = self._rng, None, _MAX_WORK_UNITS
        squared_norms = sorted(
            x * x + y * y + 1 for x, y, _ in (self._vectors[i] for i in self._sample_indices)
        )
        # At this gradient norm, one correction moves the line across the whole viewport.
        base_norm = self._rate * squared_norms[len(squared_norms) // 2]
        while (work_units := self._work_units + self._solver.work_units) < work_limit and self._best_cost:
            if best_target is not None and rng.random() < 0.5:
                angle_fraction, gap_fraction = (
                    (value + rng.uniform(-0.15, 0.15)) % 1 for value in best_target[:2]
                )
                target = _TargetLine(
                    angle_fraction, gap_fraction, best_target.gradient_norm * rng.uniform(0.6, 1.25)
                )
            else:
                # Larger coefficients can reach a narrower gap, but corrections move the line less, so the
                # upper bound grows gradually.
                max_norm = (
                    best_target.gradient_norm * 2
                    if best_target
                    else base_norm * 30 + (work_units / 30_000) ** 1.5
                )
                gradient_norm = 1.5 * base_norm * (max_norm / base_norm) ** rng.random()
                angle_fraction = rng.random()
                if rng.random() < 0.3:
                    # Small steps can misclassify cards of both labels only if the line is close to a tangent.
                    angle_fraction = (angle_fraction - 0.5) * min(1, 4 * base_norm / gradient_norm) % 1
                target = _TargetLine(angle_fraction, rng.random(), gradient_norm)
            if self._try_target(target):
                if best_target is None:
                    work_limit = min(
                        work_limit, work_units + _IMPROVEMENT_WORK_UNITS * max(6, self._correction_count) // 6
                    )
                best_target = target
        return self._best_plan

    def _try_target(self, target: _TargetLine) -> bool:
        """Search backwards from `target`, and return whether that improved the best plan."""
        previous_cost = self._best_cost
        end_line, nearest_indices = self._build_separating_line(target)
        if sequence := self._undo_corrections(end_line, nearest_indices):
            approximate_start, corrected_indices = sequence
            for start in self._solver.find_start_lines(approximate_start, end_line, corrected_indices):
                self._evaluate_candidate(start, corrected_indices)
        return self._best_cost < previous_cost

    def _build_separating_line(self, target: _TargetLine) -> tuple[plan_cost.Vector, list[int]]:
        """Return the line that `target` describes, and the index of the nearest card of each label."""
        a, b = self._projection.interpolate_normal(
            self._bag.tangents, target.angle_fraction, target.gradient_norm
        )
        vectors, hull_indices = self._vectors, self._bag.hull_indices_by_label
        (table_projection, table_index), (chair_projection, chair_index) = (
            min([(a * vectors[i][0] + b * vectors[i][1], i) for i in hull_indices[label]])
            for label in (TABLE, CHAIR)
        )
        self._work_units += 60 + 2 * (len(hull_indices[TABLE]) + len(hull_indices[CHAIR]))
        c = target.gap_fraction * (table_projection + chair_projection) - table_projection
        return (a, b, c), [table_index, chair_index]

    def _undo_corrections(
        self, end_line: plan_cost.Vector, nearest_indices: list[int]
    ) -> tuple[plan_cost.Vector, list[int]] | None:
        """Return an approximate start line, and the cards whose corrections lead from it to `end_line`.

        Each step undoes the correction with the lowest cost plus noise, preferring the label that has been
        used less. Return None if no correction can be undone, the cost reaches the best plan's, or several
        corrections all have the same label.
        """
        rate = self._rate
        rng = self._rng
        normalize_line = self._projection.normalize_line
        card_count = len(self._vectors)
        indices = (
            range(card_count)
            if card_count <= _CARD_POOL_SIZE
            else nearest_indices + rng.sample(range(card_count), _CARD_POOL_SIZE - 2)
        )
        pool = [(index, *self._vectors[index]) for index in indices]
        (a, b, c), after = end_line, normalize_line(*end_line)
        if after is None:
            return None
        undone_indices: list[int] = []
        remaining_repeat_count = compute_clean_draw_target(self._correction_count)
        total_cost, label_sum, noise = (
            plan_cost.HIDDEN_PIN_COST * after.hidden_pin_count,
            0.0,
            rng.uniform(0.5, 4),
        )
        for _ in range(self._correction_count):
            candidates = []
            # Consecutive corrections of one card need a clean draw between them, and clean draws are limited.
            excluded_index = undone_indices[-1] if undone_indices and not remaining_repeat_count else None
            self._work_units += 2 * len(pool)
            for index, x, y, sign in pool:
                line = a - rate * x, b - rate * y, c - rate * sign
                if (margin := line[0] * x + line[1] * y + line[2] * sign) >= 0 or index == excluded_index:
                    continue
                self._work_units += _NORMALIZATION_WORK_UNITS
                if before := normalize_line(*line):
                    cost = plan_cost.compute_correction_cost(before, after, margin)
                    cost += self._repeated_card_cost * (index in undone_indices)
                    rank = cost + 0.5 * label_sum * sign + noise * rng.random()
                    candidates.append((rank, cost, index, sign, line, before))
            if not candidates:
                return None
            _, cost, index, sign, (a, b, c), after = min(candidates)
            total_cost, label_sum = total_cost + cost, label_sum + sign
            if total_cost >= self._best_cost:
                return None
            remaining_repeat_count -= undone_indices[-1:] == [index]
            undone_indices.append(index)
        if abs(label_sum) == len(undone_indices) > 1:
            return None
        return (a, b, c), undone_indices[::-1]

    def _evaluate_candidate(self, start: IntegerLine, corrected_indices: list[int]) -> None:
        """Add clean draws to a sequence that separates the bag, and keep it if it is the best so far."""
        bag, correction_count = self._bag, len(corrected_indices)
        self._work_units += 2 * _NORMALIZATION_WORK_UNITS * correction_count + 2 * len(self._sample_indices)
        lines = bag.apply_corrections(start, corrected_indices)
        visible_lines = [
            normalized_line
            for a, b, c in lines
            if (
                normalized_line := self._projection.normalize_line(
                    a / bag.line_scale, b / bag.line_scale, c / bag.line_scale
                )
            )
        ]
        if len(visible_lines) < len(lines):
            return
        cost = plan_cost.HIDDEN_PIN_COST * visible_lines[-1].hidden_pin_count
        cost += self._repeated_card_cost * (correction_count - len(set(corrected_indices)))
        for line, index, (before, after) in zip(
            lines, corrected_indices, pairwise(visible_lines), strict=False
        ):
            cost += plan_cost.compute_correction_cost(
                before, after, bag.compute_margin(line, index) / (bag.line_scale * bag.card_scale)
            )
        misclassified_count = sum(bag.compute_margin(start, index) <= 0 for index in self._sample_indices)
        cost += _EASY_START_COST * max(
            0, min(_MIN_MISCLASSIFIED_AT_START, len(bag.cards) // 2) - misclassified_count
        )
        table_count = sum(bag.cards[index].label == TABLE for index in corrected_indices)
        cost += _LABEL_IMBALANCE_COST * max(
            0, correction_count // 3 - min(table_count, correction_count - table_count)
        )
        if cost >= self._best_cost:
            return

        self._work_units += (100 + 8 * len(self._sample_indices)) * correction_count
        order = insert_clean_draws(bag, self._projection.viewport, start, corrected_indices, self._rng)
        clean_count = len(order) - correction_count
        # A tiny bag seldom has a card that is classified correctly and was not just drawn.
        has_too_few_clean_draws = 3 * clean_count < correction_count and len(bag.cards) > _MAX_TINY_BAG_SIZE
        if has_too_few_clean_draws or any(first == second for first, second in pairwise(order)):
            return
        cost += _MISSING_CLEAN_DRAW_COST * (compute_clean_draw_target(correction_count) - clean_count)
        line_index = 0
        for index in order:
            if bag.compute_margin(lines[line_index], index) < 0:
                line_index += 1
            elif is_close_call(
                bag.to_decimal_line(lines[line_index]), bag.cards[index], self._projection.viewport
            ):
                cost += plan_cost.CLOSE_CALL_COST
        if cost < self._best_cost:
            self._best_cost = cost
            self._best_plan = Plan(
                Line(*(round_half_up(value, 1) for value in bag.to_decimal_line(start))), order
            )
