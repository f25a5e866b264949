"""Find the shortest sequence of corrections that separates a bag, starting from the line after a ruling.

The search is breadth-first over lines, with one level for each correction. Each level has a work budget, and
its lines are expanded in order of a heuristic distance from separation. The result is the exact minimum as
long as the budget covers every line. Beyond that, the method is a beam search.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import hypot
from random import Random
from typing import NamedTuple

from human_perceptron.maths.decimals import count_decimal_places
from human_perceptron.maths.draw_order import insert_clean_draws
from human_perceptron.maths.integer_bag import IntegerBag, IntegerLine
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Line
from human_perceptron.maths.separability import is_separable
from human_perceptron.maths.training import SignedCard
from human_perceptron.maths.viewport import compute_viewport

_MAX_CORRECTIONS = 1_000
_MAX_CANDIDATE_CARDS = 256

# A work unit is one dot product of a line and a card, or an operation of similar cost.
_MAX_WORK_UNITS = 5_000_000
_WORK_UNITS_PER_LINE = 12

# A correction translates the line far but barely rotates it, so the heuristic weights direction heavily.
_ROTATION_WEIGHT = 100

# Penalties break ties between sequences of the same length.
_REPEATED_CARD_PENALTY = 1
_CARD_ON_LINE_PENALTY = 3


class CorrectionSequence(NamedTuple):
    """`order` has each round's card index, including clean draws.

    It is empty if the bag is already separated.
    """

    order: tuple[int, ...]
    correction_count: int


# A linked list of the corrections that reach a line: total penalty, last card index, and preceding path.
_Path = tuple[int, int, "_Path | None"]


def find_shortest_sequence(
    cards: Sequence[Card], line: Line, rate: Decimal, seed: int
) -> CorrectionSequence | None:
    """Return the shortest sequence found from `line`, or None if there is none within the search limits.

    Length takes priority over appearance: the line may leave the viewport, and a card may be drawn twice in a
    row.
    """
    if not is_separable(cards):
        return None
    bag = IntegerBag(cards, rate, max(map(count_decimal_places, line)))
    start, rng = bag.to_integer_line(line), Random(seed)
    path = _search_shortest_path(bag, start, _select_candidate_indices(bag, rng))
    if path is None:
        return None
    corrected_indices: list[int] = []
    while path[2] is not None:
        corrected_indices.append(path[1])
        path = path[2]
    order = insert_clean_draws(bag, compute_viewport(cards), start, corrected_indices[::-1], rng)
    return CorrectionSequence(order, len(corrected_indices))


def _search_shortest_path(bag: IntegerBag, start: IntegerLine, indices: list[int]) -> _Path | None:
    """Return the shortest path found from `start` to a separating line, using only the cards at `indices`."""
    step, candidate_cards = bag.step_factor, [(index, *bag.signed_cards[index]) for index in indices]
    moves = [(x, y, unit, step * x, step * y, step * unit, index) for index, x, y, unit in candidate_cards]
    hull_cards = [
        bag.signed_cards[index]
        for hull_indices in bag.hull_indices_by_label.values()
        for index in hull_indices
    ]
    max_margin_change = (
        _MAX_CORRECTIONS * step * max((x * x + y * y + unit * unit for x, y, unit in hull_cards), default=0)
    )
    if any(bag.compute_margin(start, index) <= -max_margin_change for index in indices):
        return None
    estimate_distance = _build_distance_heuristic(bag, hull_cards)
    path_by_line: dict[IntegerLine, _Path] = {start: (0, -1, None)}
    work_units = 0
    for depth in range(_MAX_CORRECTIONS + 1):
        distance_by_line = {line: estimate_distance(line) for line in path_by_line}
        if complete_paths := [
            path_by_line[line] for line, distance in distance_by_line.items() if not distance
        ]:
            return min(complete_paths, key=lambda path: path[0])
        if work_units >= _MAX_WORK_UNITS:
            break
        # A deep search is likely to go deeper still, so later levels get less of the remaining budget.
        level_work_limit = work_units + (_MAX_WORK_UNITS - work_units) // max(4, depth)
        next_level: dict[IntegerLine, _Path] = {}
        for line in sorted(path_by_line, key=distance_by_line.__getitem__):
            a, b, c = line
            penalty, last_index, _ = path = path_by_line[line]
            previous_size = len(next_level)
            for x, y, unit, da, db, dc, index in moves:
                if (margin := a * x + b * y + c * unit) <= 0:
                    next_line = a + da, b + db, c + dc
                    next_penalty = (
                        penalty
                        + _REPEATED_CARD_PENALTY * (index == last_index)
                        + _CARD_ON_LINE_PENALTY * (not margin)
                    )
                    if next_line not in next_level or next_penalty < next_level[next_line][0]:
                        next_level[next_line] = next_penalty, index, path
                    work_units += 4
            work_units += len(moves) + (len(next_level) - previous_size) * (
                len(hull_cards) + _WORK_UNITS_PER_LINE
            )
            if work_units >= level_work_limit:
                break
        path_by_line = next_level
    return None


def _select_candidate_indices(bag: IntegerBag, rng: Random) -> list[int]:
    """Return one card index for each distinct point.

    For a large bag, return only the hull vertices, which are sufficient to separate it, and a random sample.
    """
    distinct_indices = list(
        {signed_card: index for index, signed_card in enumerate(bag.signed_cards)}.values()
    )
    if len(distinct_indices) <= _MAX_CANDIDATE_CARDS:
        return distinct_indices
    return [
        *bag.hull_indices_by_label[TABLE],
        *bag.hull_indices_by_label[CHAIR],
        *rng.sample(distinct_indices, _MAX_CANDIDATE_CARDS // 4),
    ]


def _build_distance_heuristic(
    bag: IntegerBag, hull_cards: list[SignedCard]
) -> Callable[[IntegerLine], float]:
    """Return a function that estimates how far a line is from separating `bag`, and is 0 exactly if it does.

    The estimate is the worst margin among `hull_cards`, plus a term for each tangent that the line's normal
    points away from.
    """
    tangents = bag.tangents if all(bag.hull_indices_by_label.values()) else ()
    weight = _ROTATION_WEIGHT * bag.card_scale
    weighted_tangents = [(weight * x / hypot(x, y), weight * y / hypot(x, y)) for x, y in tangents]

    def estimate_distance(line: IntegerLine) -> float:
        a, b, c = line
        min_margin = min([a * x + b * y + c * unit for x, y, unit in hull_cards], default=1)
        if min_margin > 0:
            return 0
        return 1 - min_margin + sum([max(0, -a * x - b * y) for x, y in weighted_tangents])

    return estimate_distance
