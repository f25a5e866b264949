"""Tests of the planner and the replanner. Each result is replayed independently, in exact fractions."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from human_perceptron.maths.perceptron import CHAIR, PUBLISHED_START, TABLE, Card, Line
from human_perceptron.maths.planner import find_plan
from human_perceptron.maths.replanner import CorrectionSequence, find_shortest_sequence
from human_perceptron.maths.separability import is_separable
from human_perceptron.maths.viewport import compute_viewport, is_close_call

RATE = Decimal("0.1")


def build_cards(*rows):
    return [Card("", label, Decimal(str(x)), Decimal(str(y))) for label, x, y in rows]


XOR_CARDS = build_cards((TABLE, 0, 0), (TABLE, 1, 1), (CHAIR, 0, 1), (CHAIR, 1, 0))


def generate_furniture(seed, table_count=5, min_table_height=0.7, min_table_area=0.45):
    """Return ten separable cards. Low minimums for the tables leave a narrow gap between the labels."""
    rng = Random(seed)
    ranges = [(TABLE, (min_table_height, 0.8), (min_table_area, 1.6))] * table_count
    ranges += [(CHAIR, (0.7, 1.05), (0.18, 0.55 if min_table_area < 0.45 else 0.35))] * (10 - table_count)
    while True:
        rows = [(label, *(round(rng.uniform(*span), 2) for span in spans)) for label, *spans in ranges]
        if is_separable(cards := build_cards(*rows)):
            return cards


def generate_scattered_cards(seed, card_count, decimal_places=2, low=0, high=2):
    """Return cards on both sides of a random line, with no gap around it."""
    rng = Random(seed)
    while True:
        a, b, middle = rng.uniform(-1, 1), rng.uniform(-1, 1), (low + high) / 2
        points = [[round(rng.uniform(low, high), decimal_places) for _ in "xy"] for _ in range(card_count)]
        rows = [(TABLE if a * (x - middle) + b * (y - middle) > 0.01 else CHAIR, x, y) for x, y in points]
        if len({row[0] for row in rows}) == 2:
            return build_cards(*rows)


def compute_margin(line, card):
    return card.label * (line[0] * Fraction(card.x) + line[1] * Fraction(card.y) + line[2])


def correct_line(line, card, rate):
    step = Fraction(rate) * card.label
    return line[0] + step * Fraction(card.x), line[1] + step * Fraction(card.y), line[2] + step


def is_separating(line, cards):
    return all(compute_margin(line, card) > 0 for card in cards)


def replay_order(cards, start, rate, order):
    """Return each round as (line, card, is_correction), and the last line.

    Assert that only the last line separates `cards`.
    """
    line, rounds = tuple(map(Fraction, start)), []
    for index in order:
        assert not is_separating(line, cards)
        card = cards[index]
        rounds.append((line, card, compute_margin(line, card) <= 0))
        if rounds[-1][2]:
            line = correct_line(line, card, rate)
    assert is_separating(line, cards)
    return rounds, line


def find_and_verify_plan(cards, correction_count=6, rate=RATE, seed=0):
    """Find a plan, assert every guarantee of `find_plan`, and return its rounds."""
    plan = find_plan(cards, rate, correction_count, seed)
    assert plan is not None
    assert all(10 * Fraction(value) % 1 == 0 for value in plan.start)
    rounds, last_line = replay_order(cards, plan.start, rate, plan.order)
    signs = [card.label for _, card, is_correction in rounds if is_correction]
    assert len(signs) == correction_count
    assert len(set(signs)) == min(2, correction_count)
    assert all(compute_margin(line, card) for line, card, _ in rounds)
    assert all(first != second for first, second in pairwise(plan.order))
    assert all(first[2] or second[2] for first, second in pairwise(rounds))
    min_clean_count = correction_count / 3 if len(cards) > 3 else 0
    assert min_clean_count <= len(rounds) - correction_count <= (correction_count + 1) // 2
    left, bottom, right, top = map(Fraction, compute_viewport(cards))
    for a, b, c in [last_line, *(line for line, _, _ in rounds)]:
        corner_scores = [a * x + b * y + c for x in (left, right) for y in (bottom, top)]
        assert min(corner_scores) < 0 < max(corner_scores)
    return rounds


@pytest.mark.parametrize("table_count", [1, 3, 5, 9])
def test_plan_is_valid_for_narrow_gap(table_count):
    for seed in range(5):
        find_and_verify_plan(
            generate_furniture(seed, table_count, min_table_height=0.4, min_table_area=0.15), seed=seed
        )


@pytest.mark.parametrize("correction_count", [1, 2, 3, 4, 5, 7, 12, 19, 30])
def test_plan_is_valid_for_each_correction_count(correction_count):
    find_and_verify_plan(generate_furniture(correction_count), correction_count)


def test_plan_is_valid_for_nearly_collinear_cards():
    find_and_verify_plan(
        build_cards((TABLE, 0.5, 0.2), (TABLE, 1.01, 0.7), (CHAIR, 0.75, 0.44), (CHAIR, 0.95, 0.25))
    )


@pytest.mark.parametrize("rate", ["0.01", "0.05", "0.125", "1", "10"])
def test_plan_is_valid_for_other_rates(rate):
    find_and_verify_plan(generate_furniture(1), rate=Decimal(rate))


@pytest.mark.parametrize(
    ("size", "decimal_places", "low", "high"),
    [(2, 2, 0, 2), (3, 2, 0, 2), (10, 4, -2, 2), (10, 2, -2, -1), (10, 0, 0, 50), (200, 2, 0, 2)],
)
def test_plan_is_valid_for_other_bag_sizes_and_ranges(size, decimal_places, low, high):
    for seed in range(3):
        find_and_verify_plan(generate_scattered_cards(seed, size, decimal_places, low, high))


def test_plan_is_valid_for_collinear_and_duplicate_cards():
    find_and_verify_plan(
        build_cards((TABLE, 0.2, 0), (TABLE, 0.2, 0), (TABLE, 0.4, 0), (CHAIR, 0.6, 0), (CHAIR, 0.9, 0))
    )


def test_long_plan_for_two_cards_may_omit_clean_draws():
    find_and_verify_plan(build_cards((TABLE, 0.75, 0.7), (CHAIR, 0.85, 0.25)), 20)


def test_plan_is_found_for_twenty_thousand_cards():
    cards = generate_scattered_cards(0, 20_000)
    plan = find_plan(cards, RATE, 6, 0)
    rounds, _ = replay_order(cards, plan.start, RATE, plan.order)
    assert sum(is_correction for _, _, is_correction in rounds) == 6


def test_plans_are_legible_and_varied_for_ordinary_furniture():
    pin_visibilities = []
    close_calls = []
    misclassified_counts = []
    distinct_card_counts = []
    correction_patterns = set()
    for seed in range(15):
        cards = generate_furniture(seed)
        rounds, viewport = find_and_verify_plan(cards, seed=seed), compute_viewport(cards)
        assert len(rounds) == 9
        for (a, b, c), card, _ in rounds:
            pin_visibilities += [
                b != 0 and viewport.bottom <= -(a * x + c) / b <= viewport.top for x in (0, 1)
            ]
            line = Line(*(Decimal(value.numerator) / value.denominator for value in (a, b, c)))
            close_calls.append(is_close_call(line, card, viewport))
        misclassified_counts.append(sum(compute_margin(rounds[0][0], card) <= 0 for card in cards))
        distinct_card_counts.append(len({card for _, card, _ in rounds}))
        correction_patterns.add(tuple(is_correction for _, _, is_correction in rounds))
    assert sum(pin_visibilities) > 0.8 * len(pin_visibilities)
    assert sum(close_calls) < 0.1 * len(close_calls)
    assert min(misclassified_counts) >= 2
    assert min(distinct_card_counts) >= 5
    assert len(correction_patterns) > 3


def test_plan_is_determined_by_seed():
    first_plan, same_seed_plan, other_seed_plan = (
        find_plan(generate_furniture(0), RATE, 6, seed) for seed in (1, 1, 2)
    )
    assert first_plan == same_seed_plan != other_seed_plan


@pytest.mark.parametrize("cards", [[], XOR_CARDS, XOR_CARDS[:2], build_cards((TABLE, 1, 1), (CHAIR, 1, 1))])
def test_plan_is_none_for_inseparable_or_single_label_bag(cards):
    assert find_plan(cards, RATE, 6, 0) is None


@pytest.mark.parametrize("correction_count", [0, 31])
def test_plan_is_none_for_correction_count_out_of_range(correction_count):
    assert find_plan(generate_furniture(0), RATE, correction_count, 0) is None


def test_plan_search_terminates_without_solution():
    assert find_plan(generate_furniture(0), Decimal("1e-12"), 6, 0) is None


def find_min_corrections_by_brute_force(cards, start, max_corrections):
    lines = {tuple(map(Fraction, start))}
    for correction_count in range(max_corrections + 1):
        if any(is_separating(line, cards) for line in lines):
            return correction_count
        lines = {
            correct_line(line, card, RATE)
            for line in lines
            for card in cards
            if compute_margin(line, card) <= 0
        }
    return None


def find_and_verify_sequence(cards, start):
    sequence = find_shortest_sequence(cards, start, RATE, 0)
    rounds, _ = replay_order(cards, start, RATE, sequence.order)
    assert sum(is_correction for _, _, is_correction in rounds) == sequence.correction_count
    assert len(rounds) - sequence.correction_count <= (sequence.correction_count + 1) // 2
    return sequence


def test_replanner_matches_brute_force_minimum():
    rng, sequences = Random(0), []
    for seed in range(60):
        cards = generate_scattered_cards(seed, rng.randint(2, 7), low=-1)
        start = Line(*(Decimal(rng.randint(-6 * 10**11, 6 * 10**11)).scaleb(-12) for _ in "abc"))
        sequence = find_and_verify_sequence(cards, start)
        min_corrections = find_min_corrections_by_brute_force(cards, start, 6)
        assert (
            sequence.correction_count > 6
            if min_corrections is None
            else sequence.correction_count == min_corrections
        )
        sequences.append(sequence)
    assert {sequence.correction_count for sequence in sequences} >= set(range(1, 7))
    clean_fraction = 1 - sum(sequence.correction_count for sequence in sequences) / sum(
        len(sequence.order) for sequence in sequences
    )
    assert 0.25 < clean_fraction < 0.4


def test_replanner_needs_fewer_corrections_than_cyclic_order():
    cards, line, correction_count = generate_furniture(0), tuple(map(Fraction, PUBLISHED_START)), 0
    while not is_separating(line, cards):
        for card in cards:
            if compute_margin(line, card) <= 0:
                line, correction_count = correct_line(line, card, RATE), correction_count + 1
    assert 10 < find_and_verify_sequence(cards, PUBLISHED_START).correction_count < correction_count


@pytest.mark.parametrize("size", [200, 2_000])
def test_replanner_separates_large_bag(size):
    points = [(card.x, card.y) for card in generate_scattered_cards(1, size) if abs(card.x - card.y) > 0.2]
    cards = build_cards(*((TABLE if y > x else CHAIR, x, y) for x, y in points))
    find_and_verify_sequence(cards, PUBLISHED_START)


def test_replanner_handles_zero_line_and_single_label():
    find_and_verify_sequence(generate_furniture(0), Line(Decimal(0), Decimal(0), Decimal(0)))
    find_and_verify_sequence(XOR_CARDS[:2], PUBLISHED_START)


def test_replanner_returns_empty_sequence_for_separated_bag():
    assert find_shortest_sequence(
        XOR_CARDS[2:], Line(Decimal(0), Decimal(0), Decimal(-1)), RATE, 0
    ) == CorrectionSequence((), 0)


@pytest.mark.parametrize("size", ["150", "1e9"])
def test_replanner_returns_none_for_distant_line(size):
    assert (
        find_shortest_sequence(
            generate_furniture(0), Line(Decimal(size), -Decimal(size), Decimal(0)), RATE, 0
        )
        is None
    )


def test_replanner_returns_none_for_inseparable_bag():
    assert find_shortest_sequence(XOR_CARDS, PUBLISHED_START, RATE, 0) is None
