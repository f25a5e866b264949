"""Tests of separability and smallest conflicts, against a brute-force reference."""

import math
from collections import Counter
from decimal import Decimal
from itertools import combinations, permutations
from random import Random
from time import process_time

import pytest

from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.maths.separability import find_smallest_conflict, is_separable

LARGE_BAG_SIZE = 20_000


def is_separable_by_brute_force(cards):
    """Try each normal that is parallel or perpendicular to the vector between two cards.

    The shortest segment between two disjoint convex hulls has one of those directions.
    """
    tables, chairs = ([(card.x, card.y) for card in cards if card.label == label] for label in (TABLE, CHAIR))
    if not tables or not chairs:
        return True
    directions = [(x - u, y - v) for (x, y), (u, v) in permutations(tables + chairs, 2)]
    return any(
        min(a * x + b * y for x, y in tables) > max(a * x + b * y for x, y in chairs)
        for dx, dy in directions
        for a, b in ((dx, dy), (-dy, dx))
    )


def test_separability_and_conflicts_match_brute_force_on_small_grids():
    conflict_size_counts = Counter()
    for seed in range(4000):
        rng = Random(seed)
        width, height = rng.choice([(1, 6), (6, 1), (2, 2), (3, 3), (4, 4), (7, 7)])
        cards = [
            Card("", label, Decimal(rng.randrange(width) - 2) / 10, Decimal(rng.randrange(height) - 1))
            for label in rng.choices([TABLE, CHAIR], k=rng.randrange(10))
        ]
        conflict = find_smallest_conflict(cards)
        conflict_size_counts[len(conflict)] += 1
        assert is_separable(cards) == is_separable_by_brute_force(cards) == (not conflict), seed
        if conflict:
            assert not is_separable_by_brute_force([cards[index] for index in conflict]), seed
            assert all(map(is_separable_by_brute_force, combinations(cards, len(conflict) - 1))), seed
    assert set(conflict_size_counts) == {0, 2, 3, 4}
    assert min(conflict_size_counts.values()) > 100


def generate_circle_cards(arc_count):
    """Return cards on the unit circle, in `arc_count` arcs of alternating labels."""
    angles = [2 * math.pi * index / LARGE_BAG_SIZE for index in range(LARGE_BAG_SIZE)]
    return [
        Card(
            "",
            TABLE if index * arc_count // LARGE_BAG_SIZE % 2 else CHAIR,
            *(Decimal(f"{projection(angle):.12f}") for projection in (math.cos, math.sin)),
        )
        for index, angle in enumerate(angles)
    ]


def generate_gaussian_cards(decimal_places):
    rng = Random(0)
    return [
        Card("", label, *(Decimal(f"{rng.gauss(label, 1):.{decimal_places}f}") for _ in "xy"))
        for label in rng.choices([TABLE, CHAIR], k=LARGE_BAG_SIZE)
    ]


@pytest.mark.parametrize(
    ("generate_cards", "argument", "expected"),
    [
        (generate_circle_cards, 2, True),
        (generate_circle_cards, 4, False),
        (generate_circle_cards, LARGE_BAG_SIZE, False),
        (generate_gaussian_cards, 3, False),
        (generate_gaussian_cards, 15, False),
    ],
)
def test_separability_is_fast_for_twenty_thousand_cards(generate_cards, argument, expected):
    cards = generate_cards(argument)
    start_seconds = process_time()
    assert is_separable(cards) == expected
    assert process_time() - start_seconds < 1
    conflict = [cards[index] for index in find_smallest_conflict(cards)]
    assert process_time() - start_seconds < 5
    assert is_separable_by_brute_force(conflict) == expected
    assert expected or all(map(is_separable_by_brute_force, combinations(conflict, len(conflict) - 1)))
