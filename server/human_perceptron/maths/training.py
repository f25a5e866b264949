"""Train a perceptron by the same rule as the teams, quickly and exactly, in integer arithmetic.

The loop also tracks the best line so far (the pocket algorithm), which requires the number of misclassified
cards after every correction. Two techniques make that cheap. All scores are computed at once, in bit fields
of one large integer. In a large bag, bounding boxes of nearby cards give a lower bound first, which rejects
most lines without the exact count.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice, repeat
from operator import itemgetter
from random import Random

from msgspec import Struct

from human_perceptron.maths.decimals import EXACT, count_decimal_places, scale_to_integers
from human_perceptron.maths.perceptron import Card, Line

# A card as D · (x, y, 1), scaled to integers. Its dot product with a line is its margin.
SignedCard = tuple[int, int, int]

_GROUP_SIZE_FACTOR = 8
_MIN_GROUP_COUNT = 32


class TrainingResult(Struct, frozen=True):
    """The outcome of `train_perceptron`.

    `line` is the last line. `best_line` is the earliest line, including the start line, with the most cards
    classified correctly.
    """

    is_separated: bool
    draw_count: int
    correction_count: int
    line: Line
    best_line: Line
    best_correct_count: int


def generate_random_order(card_count: int, rng: Random) -> Iterator[int]:
    """Return endless card indices, equal to those of `rng.randrange` but without a Python call for each."""
    return filter(card_count.__gt__, map(rng.getrandbits, repeat(card_count.bit_length())))


def train_perceptron(
    cards: Sequence[Card],
    start: Line,
    rate: Decimal,
    order: Iterable[int],
    *,
    max_draws: int | None = None,
    max_corrections: int | None = None,
) -> TrainingResult:
    """Draw the cards at the indices in `order` until all are correct, a limit is reached or `order` ends.

    Only the indices that are drawn are consumed from `order`. An endless order that omits some cards needs
    `max_draws`.
    """
    values, card_exponent = scale_to_integers([value for card in cards for value in (card.x, card.y)])
    signed_cards = [
        (card.label * x, card.label * y, card.label * 10**card_exponent)
        for card, x, y in zip(cards, values[::2], values[1::2], strict=True)
    ]
    line_exponent = max(card_exponent + count_decimal_places(rate), *map(count_decimal_places, start))
    step = int(EXACT.scaleb(rate, line_exponent - card_exponent))
    a, b, c = best_coefficients = tuple(int(EXACT.scaleb(value, line_exponent)) for value in start)

    error_filters = _build_filters(signed_cards)
    min_error_count = error_filters[-1].count_certain_errors(a, b, c)
    draw_count = correction_count = 0
    if min_error_count and max_corrections != 0:
        for index in islice(order, max_draws):
            draw_count += 1
            x, y, unit = signed_cards[index]
            if a * x + b * y + c * unit > 0:
                continue
            a, b, c = a + step * x, b + step * y, c + step * unit
            correction_count += 1
            for error_filter in error_filters:
                if (error_count := error_filter.count_certain_errors(a, b, c)) >= min_error_count:
                    break
            else:
                min_error_count, best_coefficients = error_count, (a, b, c)
            if not min_error_count or correction_count == max_corrections:
                break

    line, best_line = (
        Line(*(EXACT.scaleb(value, -line_exponent) for value in coefficients))
        for coefficients in ((a, b, c), best_coefficients)
    )
    return TrainingResult(
        not min_error_count, draw_count, correction_count, line, best_line, len(cards) - min_error_count
    )


class _BoundingBoxFilter:
    """Counts the cards in the groups whose entire bounding box is misclassified.

    That count is a lower bound on the misclassified cards, and is exact for groups of one card. Each group
    has a bit field (a lane) in one large integer, so a few multiplications score all groups. A lane is biased
    to just below its top bit, so that a positive score sets that bit.
    """

    def __init__(self, groups: list[list[SignedCard]], group_size: int) -> None:
        self._group_size = group_size
        self._group_count = len(groups)
        xs = [[card[0] for card in group] for group in groups]
        ys = [[card[1] for card in group] for group in groups]
        self._columns = [list(map(extremum, values)) for values in (xs, ys) for extremum in (min, max)]
        self._columns.append([group[0][2] for group in groups])
        low_x, high_x, low_y, high_y, max_unit = (
            max(map(abs, column), default=0) for column in self._columns
        )
        self._max_magnitudes = max(low_x, high_x), max(low_y, high_y), max_unit
        self._capacity = 0

    def count_certain_errors(self, a: int, b: int, c: int) -> int:
        x, y, unit = self._max_magnitudes
        max_score = abs(a) * x + abs(b) * y + abs(c) * unit
        if max_score >= self._capacity:
            self._pack_lanes(max(max_score, x, y, unit))
        # A box has its highest score at the corner that the signs of a and b select.
        scores: int = a * self._packed_xs[a > 0] + b * self._packed_ys[b > 0] + self._compute_offsets(c)
        return (self._group_count - (scores & self._top_bit_mask).bit_count()) * self._group_size

    def _pack_lanes(self, max_score: int) -> None:
        """Pack the boxes into the narrowest lanes that hold `max_score`.

        A larger score needs another call.
        """
        lane_bytes = max_score.bit_length() // 8 + 1
        top_bit = self._capacity = 1 << 8 * lane_bytes - 1
        ones = int.from_bytes((1).to_bytes(lane_bytes) * self._group_count)
        self._top_bit_mask, biases = ones * top_bit, ones * (top_bit - 1)
        lanes = [
            int.from_bytes(b"".join([(top_bit + value).to_bytes(lane_bytes) for value in column]))
            - self._top_bit_mask
            for column in self._columns
        ]
        self._packed_xs, self._packed_ys, units = lanes[:2], lanes[2:4], lanes[4]
        # Each correction changes c by ±rate, so recent values recur often.
        self._compute_offsets = lru_cache(16)(lambda c: c * units + biases)


def _build_filters(signed_cards: list[SignedCard]) -> list[_BoundingBoxFilter]:
    """Return filters from the coarsest to the exact one.

    Most lines are so much worse than the best that a coarse filter is enough to reject them.
    """
    filters = [_BoundingBoxFilter([[card] for card in signed_cards], 1)]
    group_size = _GROUP_SIZE_FACTOR
    if len(signed_cards) >= group_size * _MIN_GROUP_COUNT:
        card_lists = [
            _sort_spatially([card for card in signed_cards if card[2] * sign > 0]) for sign in (1, -1)
        ]
        while len(signed_cards) >= group_size * _MIN_GROUP_COUNT:
            # Cards that do not fill a group are not counted, which only lowers the bound.
            groups = [
                cards[end - group_size : end]
                for cards in card_lists
                for end in range(group_size, len(cards) + 1, group_size)
            ]
            filters.insert(0, _BoundingBoxFilter(groups, group_size))
            group_size *= _GROUP_SIZE_FACTOR
    return filters


def _sort_spatially(cards: list[SignedCard], axis: int = 0) -> list[SignedCard]:
    """Return `cards` in k-d tree order, in which each aligned run of 2ⁿ has a small bounding box."""
    if len(cards) <= _GROUP_SIZE_FACTOR:
        return cards
    cards = sorted(cards, key=itemgetter(axis))
    split_index = 1 << (len(cards) - 1).bit_length() - 1
    return _sort_spatially(cards[:split_index], 1 - axis) + _sort_spatially(cards[split_index:], 1 - axis)
