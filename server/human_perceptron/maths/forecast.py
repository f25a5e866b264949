"""Estimate by Monte Carlo simulation how many corrections a random draw order needs to separate a bag.

A clean draw does not change the line, so each trial picks uniformly among the misclassified cards. Trials are
generators that advance in stages, under a work budget that is independent of the clock, so a seed gives the
same forecast on every machine.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from random import Random
from typing import NamedTuple

from human_perceptron.maths.decimals import count_decimal_places
from human_perceptron.maths.integer_bag import IntegerBag, IntegerLine
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.separability import is_separable

# All trials reach one limit before any continues, so the percentiles are unbiased wherever the budget ends.
_CORRECTION_LIMITS = (5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1_000, 1_500, 2_000)
_MAX_TRIAL_COUNT = 400
_MIN_TRIAL_COUNT = 40
# The trial count is this divided by the card count, within the two bounds above.
_TOTAL_TRIAL_CARD_COUNT = 8_000
_MAX_PACKED_BAG_SIZE = 32

# A work unit is one dot product of a line and a card, or an operation of similar cost.
_MAX_WORK_UNITS = 10_000_000

# A trial yields the work units of each correction, and ends when the bag is separated.
_Trial = Iterator[int]


class Forecast(NamedTuple):
    """Percentiles of the correction count.

    Trials stop at `limit`, so a value equal to it is a lower bound.
    """

    p10: int
    median: int
    p90: int
    limit: int


def forecast_corrections(cards: Sequence[Card], start: Line, rate: Decimal, seed: int) -> Forecast | None:
    """Return percentiles of the corrections needed from `start`, or None if `cards` are not separable."""
    if not is_separable(cards):
        return None
    bag = IntegerBag(cards, rate, max(map(count_decimal_places, start)))
    is_small = len(cards) <= _MAX_PACKED_BAG_SIZE
    build_factory = _build_packed_trial_factory if is_small else _build_sampling_trial_factory
    start_trial = build_factory(bag, bag.to_integer_line(start), Random(seed))
    trial_count = max(_MIN_TRIAL_COUNT, min(_MAX_TRIAL_COUNT, _TOTAL_TRIAL_CARD_COUNT // max(1, len(cards))))
    running_trials = [start_trial() for _ in range(trial_count)]
    final_counts: list[int] = []
    limit = work_units = 0
    for next_limit in _CORRECTION_LIMITS:
        unfinished_trials, stage_counts = [], []
        for trial in running_trials:
            costs = list(islice(trial, next_limit - limit))
            work_units += sum(costs)
            if limit + len(costs) < next_limit:
                stage_counts.append(limit + len(costs))
                work_units += len(cards) // 4
            else:
                unfinished_trials.append(trial)
            if work_units > _MAX_WORK_UNITS and limit:
                return _compute_percentiles(final_counts, trial_count, limit)
        running_trials, final_counts, limit = unfinished_trials, final_counts + stage_counts, next_limit
        if len(final_counts) > trial_count * 9 // 10:
            break  # The remaining trials cannot change the 90th percentile.
    return _compute_percentiles(final_counts, trial_count, _CORRECTION_LIMITS[-1])


def _compute_percentiles(final_counts: list[int], trial_count: int, limit: int) -> Forecast:
    """Return the percentiles of `final_counts`, with `limit` as the count of each unfinished trial."""
    counts = sorted(final_counts) + [limit] * (trial_count - len(final_counts))
    return Forecast(counts[trial_count // 10], counts[trial_count // 2], counts[trial_count * 9 // 10], limit)


def _build_packed_trial_factory(bag: IntegerBag, start: IntegerLine, rng: Random) -> Callable[[], _Trial]:
    """Return a function that starts a trial on a small bag, with all margins packed into one integer.

    Each card's margin occupies a bit field (a lane), so a correction is a single addition. As in
    `training.py`, a positive margin sets the top bit of its lane. Few patterns of those bits can occur, so
    the possible corrections are cached by pattern.
    """
    indices = range(len(bag.cards))
    start_margins = [bag.compute_margin(start, index) for index in indices]
    margin_changes = [
        [bag.compute_margin(bag.apply_corrections((0, 0, 0), [drawn_index])[1], i) for i in indices]
        for drawn_index in indices
    ]
    max_change = max((abs(change) for row in margin_changes for change in row), default=0)
    lane_width = (
        max(map(abs, start_margins), default=0) + max_change * _CORRECTION_LIMITS[-1]
    ).bit_length() + 2

    def pack_lanes(values: list[int]) -> int:
        return sum(value << lane_width * index for index, value in enumerate(values))

    top_bit = 1 << lane_width - 1
    top_bit_mask = pack_lanes([top_bit] * len(start_margins))
    packed_changes = list(map(pack_lanes, margin_changes))
    packed_start = pack_lanes([top_bit - 1 + margin for margin in start_margins])
    cost = 4 + lane_width * len(start_margins) // 400
    changes_by_pattern: dict[int, list[int]] = {}

    def run_trial() -> _Trial:
        margins, next_random = packed_start, rng.random
        while (correct_bits := margins & top_bit_mask) != top_bit_mask:
            if (possible_changes := changes_by_pattern.get(correct_bits)) is None:
                possible_changes = changes_by_pattern[correct_bits] = [
                    packed_changes[i] for i in indices if not correct_bits >> lane_width * i & top_bit
                ]
            margins += possible_changes[int(next_random() * len(possible_changes))]
            yield cost

    return run_trial


def _build_sampling_trial_factory(bag: IntegerBag, start: IntegerLine, rng: Random) -> Callable[[], _Trial]:
    """Return a function that starts a trial on a large bag, by rejection sampling.

    A few random draws usually find a misclassified card. The whole bag is scanned only if they do not.
    """
    signed_cards, step, card_count = bag.signed_cards, bag.step_factor, len(bag.signed_cards)
    hull_cards = [signed_cards[index] for indices in bag.hull_indices_by_label.values() for index in indices]
    draw_attempts = range(1, card_count // 8)

    def run_trial() -> _Trial:
        (a, b, c), next_random = start, rng.random
        while True:
            for draw_count in draw_attempts:
                x, y, unit = signed_cards[int(next_random() * card_count)]
                if a * x + b * y + c * unit <= 0:
                    cost = 3 * draw_count + 4
                    break
            else:
                if all(a * x + b * y + c * unit > 0 for x, y, unit in hull_cards):
                    return
                x, y, unit = rng.choice(
                    [card for card in signed_cards if a * card[0] + b * card[1] + c * card[2] <= 0]
                )
                cost = 2 * card_count + len(hull_cards)
            a, b, c = a + step * x, b + step * y, c + step * unit
            yield cost

    return run_trial
