"""Tests of the Monte Carlo forecast of correction counts."""

from decimal import Decimal
from random import Random

import pytest

from human_perceptron.maths import forecast as forecast_module
from human_perceptron.maths.forecast import forecast_corrections
from human_perceptron.maths.perceptron import CHAIR, PUBLISHED_RATE, PUBLISHED_START, TABLE, Card, Line
from human_perceptron.maths.training import generate_random_order, train_perceptron


def build_card(label, x, y):
    return Card("", label, Decimal(x).scaleb(-2), Decimal(y).scaleb(-2))


def generate_furniture(card_count):
    rng = Random(card_count)
    tables = [build_card(TABLE, rng.randint(70, 78), rng.randint(50, 160)) for _ in range(card_count // 2)]
    return tables + [
        build_card(CHAIR, rng.randint(75, 100), rng.randint(18, 35)) for _ in range(card_count // 2)
    ]


@pytest.mark.parametrize("card_count", [2, 10, 32, 60])
@pytest.mark.parametrize("rate", [PUBLISHED_RATE, Decimal("0.025")])
def test_forecast_matches_training_with_random_draws(card_count, rate):
    cards, rng = generate_furniture(card_count), Random(0)
    correction_counts = sorted(
        train_perceptron(
            cards, PUBLISHED_START, rate, generate_random_order(card_count, rng)
        ).correction_count
        for _ in range(200)
    )
    p10, median, p90, limit = forecast_corrections(cards, PUBLISHED_START, rate, 0)
    assert correction_counts[4] <= p10 <= correction_counts[44]
    assert correction_counts[65] <= median <= correction_counts[135]
    assert correction_counts[155] <= p90 <= correction_counts[195] < limit


def test_forecast_is_determined_by_seed():
    results = [
        forecast_corrections(generate_furniture(10), PUBLISHED_START, PUBLISHED_RATE, seed)
        for seed in (0, 0, 1, 2, 3)
    ]
    assert results[0] == results[1]
    assert len(set(results)) > 1


@pytest.mark.parametrize("card_count", [0, 10, 60])
def test_forecast_is_zero_for_separated_bag(card_count):
    start = Line(Decimal(0), Decimal(1), Decimal("-0.4"))
    assert forecast_corrections(generate_furniture(card_count), start, PUBLISHED_RATE, 0)[:3] == (0, 0, 0)


@pytest.mark.parametrize("copies", [1, 40])
def test_forecast_counts_correction_for_card_on_line(copies):
    assert forecast_corrections([build_card(TABLE, 50, 50)] * copies, PUBLISHED_START, PUBLISHED_RATE, 0)[
        :3
    ] == (1, 1, 1)


@pytest.mark.parametrize("card_count", [10, 20_000])
def test_forecast_equals_limit_for_distant_start_line(card_count):
    start = Line(Decimal("1e9"), Decimal("-1e9"), Decimal("1e-12"))
    p10, median, p90, limit = forecast_corrections(generate_furniture(card_count), start, PUBLISHED_RATE, 0)
    assert p10 == median == p90 == limit >= 100


def test_forecast_keeps_percentiles_below_limit_when_budget_ends(monkeypatch):
    arguments = generate_furniture(10), PUBLISHED_START, PUBLISHED_RATE, 0
    full_forecast, limits = forecast_corrections(*arguments), set()
    for work_units in range(0, 120_000, 10_000):
        monkeypatch.setattr(forecast_module, "_MAX_WORK_UNITS", work_units)
        *percentiles, limit = forecast_corrections(*arguments)
        assert percentiles == [min(percentile, limit) for percentile in full_forecast[:3]]
        limits.add(limit)
    assert len(limits) > 2


def test_forecast_is_none_for_inseparable_bag():
    assert (
        forecast_corrections(
            [build_card(TABLE, 1, 1), build_card(CHAIR, 1, 1)], PUBLISHED_START, PUBLISHED_RATE, 0
        )
        is None
    )
