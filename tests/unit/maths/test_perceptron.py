"""Tests of the perceptron rule and of pins."""

from decimal import Decimal
from fractions import Fraction

import pytest

from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    TABLE,
    Card,
    Line,
    compute_next_line,
    compute_pins,
    compute_score,
    count_correct_cards,
    is_classified_correctly,
    is_pin_correct,
    round_pin,
)


def build_card(label, x, y):
    return Card("", label, Decimal(x), Decimal(y))


def build_line(*coefficients):
    return Line(*map(Decimal, coefficients))


def test_correction_matches_published_example():
    chair = build_card(CHAIR, "0.5", "0.25")
    corrected_line = compute_next_line(PUBLISHED_START, chair, PUBLISHED_RATE)
    assert corrected_line.format_coefficients() == ("0.95", "-1.025", "-0.1")
    assert [str(round_pin(pin)) for pin in compute_pins(corrected_line)] == ["-0.098", "0.83"]
    assert compute_score(corrected_line, chair) == Decimal("0.11875")
    assert not is_classified_correctly(corrected_line, chair)


def test_correctly_classified_card_leaves_line_unchanged():
    assert (
        compute_next_line(PUBLISHED_START, build_card(TABLE, "0.5", "0.25"), PUBLISHED_RATE)
        == PUBLISHED_START
    )


@pytest.mark.parametrize("label", [TABLE, CHAIR])
def test_card_on_line_is_misclassified(label):
    # In floats, 0.1 + 0.2 - 0.3 is above 0.
    assert not is_classified_correctly(build_line("1", "1", "-0.3"), build_card(label, "0.1", "0.2"))


def test_score_is_not_rounded():
    assert is_classified_correctly(PUBLISHED_START, build_card(TABLE, "1." + "0" * 60 + "1", "1"))


def test_swap_zones_inverts_classes_and_keeps_pins():
    start, cards = build_line("1", "-2", "0.5"), [build_card(TABLE, "1", "0"), build_card(CHAIR, "0", "1")]
    assert (count_correct_cards(start, cards), count_correct_cards(start.swap_zones(), cards)) == (2, 0)
    assert compute_pins(start.swap_zones()) == compute_pins(start) == (Fraction(1, 4), Fraction(3, 4))


def test_pins_are_x_values_for_vertical_line_and_empty_for_degenerate_line():
    assert compute_pins(build_line("2", "0", "-1")) == (Fraction(1, 2), Fraction(1, 2))
    assert compute_pins(build_line("0", "0", "1")) == ()


def test_pin_is_correct_within_one_hundredth():
    verdicts = [is_pin_correct(Decimal(text), Fraction(1, 2)) for text in ("0.489", "0.49", "0.51", "0.511")]
    assert verdicts == [False, True, True, False]
