"""Tests of parsing, formatting, rounding and scaling exact decimals."""

from decimal import Decimal

import pytest

from human_perceptron.maths.decimals import (
    count_decimal_places,
    find_scale_exponent,
    format_decimal,
    parse_decimal,
    round_half_up,
    scale_to_integers,
)
from tests.support.number_samples import OTHER_SCRIPT_NUMBERS, SPACED_NUMBERS


@pytest.mark.parametrize(
    ("text", "expected"),
    [("-1,025", "-1.025"), ("−1.025", "-1.025"), ("-.5", "-0.5"), ("+0.950", "0.95"), (" – 2, ", "-2")],
)
def test_parse_decimal_accepts_signs_commas_and_spaces(text, expected):
    assert parse_decimal(text) == Decimal(expected)


@pytest.mark.parametrize(("text", "expected"), SPACED_NUMBERS)
def test_parse_decimal_ignores_spaces_beside_signs_and_direction_marks(text, expected):
    assert format_decimal(parse_decimal(text)) == expected


@pytest.mark.parametrize(("text", "expected"), OTHER_SCRIPT_NUMBERS)
def test_parse_decimal_accepts_digits_and_signs_of_other_scripts(text, expected):
    assert format_decimal(parse_decimal(text)) == expected


@pytest.mark.parametrize(
    "text", ["2²", "①", "\uff11\uff0e\uff12\uff0e\uff13", "\u0661\u066c\u0660\u0660\u0660"]
)
def test_parse_decimal_rejects_superscripts_and_thousands_separators(text):
    assert parse_decimal(text) is None


@pytest.mark.parametrize("text", ["", "-", ".", "1e3", "NaN", "inf", "1.2.3", "1,000.5", "--1", "1_0", "½"])
def test_parse_decimal_rejects_malformed_text(text):
    assert parse_decimal(text) is None


@pytest.mark.parametrize(
    ("value", "expected_text", "decimal_places"),
    [("0.950", "0.95", 2), ("-0.00", "0", 0), ("1E+2", "100", 0), ("1E-9", "0.000000001", 9)],
)
def test_format_decimal_is_canonical(value, expected_text, decimal_places):
    assert (format_decimal(Decimal(value)), count_decimal_places(Decimal(value))) == (
        expected_text,
        decimal_places,
    )


def test_long_numbers_keep_full_precision():
    text = "1." + "0" * 40 + "1"
    assert format_decimal(parse_decimal(text)) == text
    assert scale_to_integers([Decimal(text)]) == ([10**41 + 1], 41)


@pytest.mark.parametrize(("value", "expected"), [("0.125", "0.13"), ("-0.125", "-0.13"), ("0.1249", "0.12")])
def test_round_half_up_rounds_ties_away_from_zero(value, expected):
    assert round_half_up(Decimal(value), 2) == Decimal(expected)


def test_scale_to_integers_uses_smallest_exponent():
    assert scale_to_integers([Decimal("0.500"), Decimal("-1.25"), Decimal(30)]) == ([50, -125, 3000], 2)
    assert scale_to_integers([]) == ([], 0)


@pytest.mark.parametrize(
    ("largest", "expected_exponent"),
    [("2", 0), ("2.01", 1), ("0.2", -1), ("0.21", 0), ("-6300", 4), ("0", 0)],
)
def test_scale_exponent_brings_largest_value_near_one(largest, expected_exponent):
    assert find_scale_exponent([Decimal(0), Decimal(largest)]) == expected_exponent
