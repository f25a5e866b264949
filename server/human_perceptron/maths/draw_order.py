"""Mix clean draws into a sequence of corrections, so that the draw order looks random.

A clean draw is a card that the current line classifies correctly, and so causes no correction.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from human_perceptron.maths.integer_bag import IntegerBag, IntegerLine
from human_perceptron.maths.viewport import Viewport, is_close_call

# In a large bag, each clean draw is chosen from a sample of this many cards.
_CLEAN_DRAW_SAMPLE_SIZE = 24


def compute_clean_draw_target(correction_count: int) -> int:
    """Return the number of clean draws that is closest to a third of all draws."""
    return (correction_count + 1) // 2


def insert_clean_draws(
    bag: IntegerBag, viewport: Viewport, start: IntegerLine, corrected_indices: Sequence[int], rng: Random
) -> tuple[int, ...]:
    """Return `corrected_indices` with at most one clean draw before each correction.

    A clean draw never repeats the card before it. It prefers a card that is not a close call, then the least
    drawn card, then the least drawn label. The target count is missed if too few cards are classified
    correctly.
    """
    lines = bag.apply_corrections(start, corrected_indices)
    draw_counts, label_counts = Counter(corrected_indices), Counter[int]()
    clean_index_by_position: dict[int, int] = {}
    for position in _rank_positions(corrected_indices, rng):
        if len(clean_index_by_position) == compute_clean_draw_target(len(corrected_indices)):
            break
        line = bag.to_decimal_line(lines[position])
        previous_index = corrected_indices[position - 1] if position else None
        sample_indices = rng.sample(range(len(bag.cards)), min(len(bag.cards), _CLEAN_DRAW_SAMPLE_SIZE))
        correct_indices = [
            index
            for index in sample_indices
            if index != previous_index and bag.compute_margin(lines[position], index) > 0
        ]
        if correct_indices:
            correct_indices.sort(key=lambda index: (draw_counts[index], label_counts[bag.cards[index].label]))
            clear_indices = (
                index for index in correct_indices if not is_close_call(line, bag.cards[index], viewport)
            )
            chosen_index = clean_index_by_position[position] = next(clear_indices, correct_indices[0])
            draw_counts[chosen_index] += 1
            label_counts[bag.cards[chosen_index].label] += 1
    order = []
    for position, index in enumerate(corrected_indices):
        order += (
            [clean_index_by_position[position], index] if position in clean_index_by_position else [index]
        )
    return tuple(order)


def _rank_positions(corrected_indices: Sequence[int], rng: Random) -> list[int]:
    """Return the positions in `corrected_indices` before which to insert a clean draw, best first.

    Positions between two corrections of the same card come first, then one position from each consecutive
    pair, then the others. The choice within a pair is random, or players would learn that every third draw is
    clean.
    """
    repeat_positions, spread_positions, other_positions = list[int](), list[int](), list[int]()
    for pair_start in range(0, len(corrected_indices), 2):
        pair = range(pair_start, min(pair_start + 2, len(corrected_indices)))
        repeats_in_pair = [
            position
            for position in pair
            if position and corrected_indices[position] == corrected_indices[position - 1]
        ]
        chosen_positions = repeats_in_pair or [rng.choice(pair)]
        (repeat_positions if repeats_in_pair else spread_positions).extend(chosen_positions)
        other_positions.extend(position for position in pair if position not in chosen_positions)
    for positions in (repeat_positions, spread_positions, other_positions):
        rng.shuffle(positions)
    return repeat_positions + spread_positions + other_positions
