"""Tests of the integer training loop, against a decimal reference and scikit-learn."""

from decimal import Decimal
from itertools import cycle, islice
from random import Random

import pytest
from sklearn.linear_model import Perceptron

from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    TABLE,
    Card,
    Line,
    compute_next_line,
    compute_score,
    count_correct_cards,
)
from human_perceptron.maths.training import TrainingResult, generate_random_order, train_perceptron

INSEPARABLE_CARDS = [Card("", label, Decimal(1), Decimal(1)) for label in (TABLE, CHAIR)]


def train_reference(cards, start, rate, order):
    """Train with the decimal functions that judge the teams' answers."""
    line = best_line = start
    best_correct_count = count_correct_cards(start, cards)
    draw_count = correction_count = 0
    for index in order:
        if best_correct_count == len(cards):
            break
        draw_count += 1
        if (corrected_line := compute_next_line(line, cards[index], rate)) != line:
            line, correction_count = corrected_line, correction_count + 1
            if (correct_count := count_correct_cards(line, cards)) > best_correct_count:
                best_line, best_correct_count = line, correct_count
    return TrainingResult(
        best_correct_count == len(cards), draw_count, correction_count, line, best_line, best_correct_count
    )


def train_with_scikit_learn(cards, start, order):
    """Return scikit-learn's last line.

    It is exact for cards with two decimal places and a rate of 0.1, because every float is then an integer.
    """
    rows = [[int(100 * cards[index].x), int(100 * cards[index].y), 100] for index in order]
    model = Perceptron(eta0=1, fit_intercept=False, penalty=None, shuffle=False, max_iter=1, tol=None)
    model.fit(
        rows, [cards[index].label for index in order], coef_init=[[float(1000 * value) for value in start]]
    )
    return Line(*(Decimal(value) / 1000 for value in model.coef_[0]))


def test_training_matches_scikit_learn_on_thousand_bags():
    tie_count = separated_count = 0
    for seed in range(1000):
        rng = Random(seed)
        grid_step = rng.choice([1, 10, 50])
        cards = [
            Card("", label, *(Decimal(rng.randrange(0, 201, grid_step)) / 100 for _ in "xy"))
            for label in [TABLE, CHAIR, *rng.choices([TABLE, CHAIR], k=rng.randrange(11))]
        ]
        start = Line(*(Decimal(rng.randint(-10, 10)) / 10 for _ in "abc")) if seed % 2 else PUBLISHED_START
        order = [0, 1, *islice(generate_random_order(len(cards), rng), 100)]
        line = start
        for index in order:
            tie_count += compute_score(line, cards[index]) == 0
            line = compute_next_line(line, cards[index], PUBLISHED_RATE)
        training = train_perceptron(cards, start, PUBLISHED_RATE, order)
        separated_count += training.is_separated
        assert training.line == line == train_with_scikit_learn(cards, start, order), seed
    assert tie_count > 100
    assert 100 < separated_count < 900


@pytest.mark.parametrize(("card_count", "bag_count"), [(2, 40), (9, 100), (300, 12), (2100, 3)])
def test_training_matches_decimal_reference(card_count, bag_count):
    for seed in range(bag_count):
        rng = Random(seed)
        unit = Decimal(10) ** rng.choice([-30, -4, -1, 0, 12])
        spread, gap = rng.choice([2, 30]), rng.choice([0, 1, 3])
        cards = [
            Card("", label, *(round(rng.gauss(label * gap, 1) * spread) * unit for _ in "xy"))
            for label in rng.choices([TABLE, CHAIR], k=card_count)
        ]
        start = Line(*(Decimal(rng.choice(["0", "1", "-1", "0.000001", "-250"])) for _ in "abc"))
        rate = Decimal(rng.choice(["0.1", "0.025", "100"]))
        order = list(islice(generate_random_order(card_count, rng), 200))
        assert train_perceptron(cards, start, rate, order) == train_reference(cards, start, rate, order), seed


def test_bounding_box_filters_keep_small_improvements():
    rng = Random(0)
    cards = [
        Card("", label, Decimal(f"{rng.gauss(label, 0.8):.2f}"), Decimal(f"{rng.gauss(0, 1):.2f}"))
        for label in rng.choices([TABLE, CHAIR], k=2100)
    ]
    for start in (PUBLISHED_START, PUBLISHED_START.swap_zones()):
        arguments = cards, start, Decimal("0.02"), range(600)
        assert train_perceptron(*arguments) == train_reference(*arguments)


def test_training_draws_nothing_if_start_line_separates():
    cards = [Card("", TABLE, Decimal(1), Decimal(0)), Card("", CHAIR, Decimal(0), Decimal(1))]
    training = train_perceptron(cards, PUBLISHED_START, PUBLISHED_RATE, cycle([0, 1]))
    assert training == TrainingResult(True, 0, 0, PUBLISHED_START, PUBLISHED_START, 2)


@pytest.mark.parametrize("limit", [0, 1, 7])
def test_each_limit_stops_training_on_inseparable_bag(limit):
    arguments = INSEPARABLE_CARDS, PUBLISHED_START, PUBLISHED_RATE
    assert train_perceptron(*arguments, cycle([0, 0, 1]), max_draws=limit).draw_count == limit
    assert train_perceptron(*arguments, cycle([0, 0, 1]), max_corrections=limit).correction_count == limit


@pytest.mark.parametrize("limit", ["max_draws", "max_corrections"])
def test_training_consumes_only_drawn_indices(limit):
    order = iter([0, 1] * 5)
    training = train_perceptron(INSEPARABLE_CARDS, PUBLISHED_START, PUBLISHED_RATE, order, **{limit: 3})
    assert training.draw_count + len(list(order)) == 10


@pytest.mark.parametrize("card_count", [1, 2, 7, 8, 9, 200])
def test_random_order_matches_randrange(card_count):
    rng = Random(card_count)
    assert list(islice(generate_random_order(card_count, Random(card_count)), 300)) == [
        rng.randrange(card_count) for _ in range(300)
    ]
