"""Tests of slip diagnosis.

The generators here are independent of `slips.py`: they alter numbers as a team would write them.
"""

from collections import Counter
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from random import Random
from typing import get_args

import pytest

from human_perceptron.maths.diagnosis import diagnose_slips
from human_perceptron.maths.perceptron import (
    CHAIR,
    TABLE,
    Card,
    Line,
    apply_correction,
    compute_next_line,
    is_classified_correctly,
)
from human_perceptron.maths.slips import SlipName, build_exact_calculation, sample_wrong_answer

SLIP_NAMES = get_args(SlipName)
RESULT_SLIP_NAMES = ("decimal-shift", "dropped-minus", "transposed-digits", "rounded", "one-digit")
RATE = Decimal("0.1")


def parse_line(text):
    return Line(*map(Decimal, text.split()))


START_LINE, PREVIOUS_LINE = parse_line("1 -1 0"), parse_line("0.92 -1.07 -0.1")
STOOL = Card("stool", CHAIR, Decimal("0.5"), Decimal("0.25"))
DESK = Card("desk", TABLE, Decimal("0.75"), Decimal("0.6"))


@pytest.mark.parametrize(
    ("card", "answer", "name", "expected_field"),
    [
        (STOOL, "1.05 -0.975 0.1", "wrong-sign", "d"),
        (STOOL, "0.5 -1.25 -1", "no-rate", "rate"),
        (STOOL, "0.975 -1.05 -0.1", "swapped", "inputs"),
        (STOOL, "0.95 -1.025 0", "constant-forgotten", "inputs"),
        (STOOL, "1 -1 0", "no-correction", "d"),
        (DESK, "1.075 -0.94 0.1", "needless-correction", "d"),
        (DESK, "0.925 -1.06 -0.1", "needless-correction", "d"),
        (STOOL, "-0.05 -0.025 -0.1", "step-only", "start"),
        (STOOL, "0.95 -1.25 -0.1", "decimal-shift", "step"),
        (STOOL, "0.995 -1.0025 -0.01", "decimal-shift", "step"),
        (STOOL, "9.5 -1.025 -0.1", "decimal-shift", "result"),
        (STOOL, "0.95 -0.1025 -0.1", "decimal-shift", "result"),
        (STOOL, "0.95 1.025 -0.1", "dropped-minus", "result"),
        (STOOL, "0.95 -0.975 -0.1", "dropped-minus", "step"),
        (STOOL, "0.59 -1.025 -0.1", "transposed-digits", "result"),
        (STOOL, "0.905 -1.025 -0.1", "transposed-digits", "result"),
        (STOOL, "0.95 -0.125 -0.1", "transposed-digits", "result"),
        (STOOL, "0.95 -1.03 -0.1", "rounded", "result"),
        (STOOL, "0.95 -1.02 -0.1", "rounded", "result"),
        (STOOL, "1 -1 -0.1", "rounded", "result"),
        (STOOL, "0.9 -1 -0.1", "rounded", "result"),
        (STOOL, "0.95 -1.075 -0.1", "one-digit", "result"),
        (STOOL, "0.95 -1.025 -0.107", "one-digit", "result"),
        (STOOL, "0.87 -1.095 -0.2", "old-line", "start"),
    ],
)
def test_diagnosis_names_single_slip_and_first_wrong_field(card, answer, name, expected_field):
    slips, calculation = diagnose_slips(START_LINE, card, RATE, parse_line(answer), PREVIOUS_LINE)
    assert slips == (name,)
    assert calculation.result == parse_line(answer)
    exact_fields = build_exact_calculation(START_LINE, card, RATE)._asdict()
    assert (
        next(field for field, value in calculation._asdict().items() if value != exact_fields[field])
        == expected_field
    )


@pytest.mark.parametrize(
    ("card", "answer", "slips"),
    [
        (STOOL, "1.5 -0.75 1", ("wrong-sign", "no-rate")),
        (STOOL, "0.975 -1.05 0", ("swapped", "constant-forgotten")),
        (STOOL, "1.05 -0.957 0.1", ("wrong-sign", "transposed-digits")),
        (STOOL, "-0.95 -1.052 -0.1", ("dropped-minus", "transposed-digits")),
        (DESK, "1.06 -0.925 0.1", ("needless-correction", "swapped")),
        (STOOL, "0.950 -1.025 -0.10", ()),
        (DESK, "1 -1 0", ()),
        (STOOL, "0.87 -1.095 -0.2", ()),
    ],
)
def test_diagnosis_names_slip_pair_or_nothing(card, answer, slips):
    diagnosis = diagnose_slips(START_LINE, card, RATE, parse_line(answer))
    assert set(diagnosis.slips) == set(slips)
    assert (diagnosis.calculation is None) == (not slips)


def test_added_magnitudes_diagnosis_keeps_exact_step():
    slips, calculation = diagnose_slips(parse_line("0.2 0.1 -0.3"), DESK, RATE, parse_line("0.275 0.16 -0.4"))
    assert (slips, calculation.step.c, calculation.result.c) == (("added-magnitudes",), RATE, Decimal("-0.4"))


def test_unchanged_line_is_no_correction_even_if_old_line_explains_it():
    line = apply_correction(START_LINE, STOOL, RATE)
    assert diagnose_slips(line, STOOL, RATE, line, START_LINE).slips == ("no-correction",)


def test_diagnosis_is_exact_for_long_numbers():
    line = parse_line("1.000000000000000000000000000001 -1 0")
    answer = parse_line("0.950000000000000000000000000007 -1.025 -0.1")
    assert diagnose_slips(line, STOOL, RATE, answer).slips == ("one-digit",)
    assert diagnose_slips(line, STOOL, RATE, parse_line(f"{'9' * 32} 0.{'0' * 29}1 7")).slips == ()


def generate_card(rng):
    x, y = Decimal(rng.randint(30, 130)) / 100, Decimal(rng.randint(10, 200)) / 100
    return Card("card", rng.choice((TABLE, CHAIR)), x, y)


def generate_round(rng, is_correct=False):
    """Return a line a few corrections into a run, a card, and the previous line."""
    while True:
        line = Line(*(Decimal(rng.randint(-15, 15)) / 10 for _ in range(3)))
        for _ in range(rng.randint(1, 4)):
            previous_line, line = line, apply_correction(line, generate_card(rng), RATE)
        card = generate_card(rng)
        if is_classified_correctly(line, card) == is_correct:
            return line, card, previous_line


def apply_writing_slip(value, name, rng):
    characters = list(f"{value:.3f}" if rng.random() < 0.3 else f"{value.normalize():f}")
    digit_indices = [index for index, character in enumerate(characters) if character.isdigit()]
    if name == "one-digit":
        characters[rng.choice(digit_indices)] = rng.choice("0123456789")
    elif len(digit_indices) > 1:
        position = rng.randrange(len(digit_indices) - 1)
        left_index, right_index = digit_indices[position : position + 2]
        characters[left_index], characters[right_index] = characters[right_index], characters[left_index]
    return Decimal("".join(characters))


def apply_slips(names, line, card, previous_line, rng):
    start = previous_line if "old-line" in names else (0, 0, 0) if "step-only" in names else line
    x, y = (card.y, card.x) if "swapped" in names else (card.x, card.y)
    d = 0 if "no-correction" in names else -card.label if "wrong-sign" in names else card.label
    if "needless-correction" in names:
        d = rng.choice((1, -1))
    rate = Decimal(1) if "no-rate" in names else RATE
    step = [value * rate * d for value in (x, y, "constant-forgotten" not in names)]
    result = [value + change for value, change in zip(start, step, strict=True)]
    for name, index in zip(names, rng.sample(range(3), len(names)), strict=True):
        if name == "decimal-shift":
            factor = rng.choice((Decimal(10), Decimal("0.1")))
            result[index] = rng.choice((result[index] * factor, start[index] + step[index] * factor))
        elif name == "dropped-minus":
            result[index] = -result[index]
        elif name == "added-magnitudes" and start[index] < 0 < step[index]:
            result[index] = -(abs(start[index]) + step[index])
        elif name == "rounded":
            unit = Decimal(rng.choice(("0.1", "0.01")))
            mode = rng.choice((ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN))
            for rounded_index in rng.choice((range(3), [index])):
                result[rounded_index] = result[rounded_index].quantize(unit, mode)
        elif name in RESULT_SLIP_NAMES:
            result[index] = apply_writing_slip(result[index], name, rng)
    return Line(*result)


def measure_diagnosis_accuracy(names, trial_count, rng):
    """Return the fraction of answers diagnosed as exactly `names`, excluding pairs that one slip explains."""
    correct_count = completed_count = 0
    while completed_count < trial_count:
        line, card, previous_line = generate_round(rng, is_correct="needless-correction" in names)
        answer = apply_slips(names, line, card, previous_line, rng)
        slips = diagnose_slips(line, card, RATE, answer, previous_line).slips
        if answer != compute_next_line(line, card, RATE) and (len(names) == 1 or len(slips) != 1):
            completed_count += 1
            correct_count += set(slips) == set(names)
    return correct_count / trial_count


def test_single_slip_diagnosis_is_accurate():
    rng = Random(1)
    accuracies = {name: measure_diagnosis_accuracy([name], 300, rng) for name in SLIP_NAMES}
    assert sum(accuracies.values()) / len(accuracies) >= 0.95, accuracies
    assert min(accuracies.values()) >= 0.7, accuracies


@pytest.mark.parametrize("first_slip", ["wrong-sign", "swapped", "old-line", "needless-correction"])
def test_slip_pair_diagnosis_is_accurate(first_slip):
    rng = Random(2)
    second_slips = ("no-rate", "constant-forgotten", *RESULT_SLIP_NAMES)
    accuracies = {
        second_slip: measure_diagnosis_accuracy([first_slip, second_slip], 30, rng)
        for second_slip in second_slips
    }
    assert sum(accuracies.values()) / len(accuracies) >= 0.8, accuracies


def measure_false_positive_rate(max_error, decimal_places, trial_count, rng):
    """Return the fraction of random answers within `max_error` of the exact line that get a diagnosis."""
    explained_count = 0
    for trial_index in range(trial_count):
        if trial_index % 10 == 0:
            line, card, previous_line = generate_round(rng, is_correct=rng.random() < 0.2)
        exact_line = compute_next_line(line, card, RATE)
        answer = Line(
            *(
                round(value + Decimal(rng.uniform(-max_error, max_error)), decimal_places)
                for value in exact_line
            )
        )
        explained_count += bool(diagnose_slips(line, card, RATE, answer, previous_line).slips)
    return explained_count / trial_count


@pytest.mark.parametrize(
    ("max_error", "decimal_places"), [(2, 1), (2, 2), (2, 3), (0.2, 2), (0.2, 3), (0.05, 3)]
)
def test_random_answers_are_rarely_diagnosed(max_error, decimal_places):
    assert measure_false_positive_rate(max_error, decimal_places, 1000, Random(3)) < 0.02


def test_noise_in_a_and_b_is_rarely_diagnosed_as_slip_pair():
    exact_line = compute_next_line(START_LINE, STOOL, RATE)
    errors = [Decimal(hundredths) / 100 for hundredths in range(-20, 21) if hundredths]
    answers = [
        Line(exact_line.a + a_error, exact_line.b + b_error, exact_line.c)
        for a_error in errors
        for b_error in errors
    ]
    assert sum(
        bool(diagnose_slips(START_LINE, STOOL, RATE, answer).slips) for answer in answers
    ) < 0.02 * len(answers)


def test_sampled_wrong_answers_cover_all_slips_and_are_diagnosed():
    rng, slip_counts = Random(4), Counter()
    for _ in range(1000):
        line, card, previous_line = generate_round(rng, is_correct=rng.random() < 0.2)
        answer = sample_wrong_answer(line, card, RATE, previous_line, rng)
        (name,), calculation = diagnose_slips(line, card, RATE, answer, previous_line)
        assert calculation.result == answer != compute_next_line(line, card, RATE)
        slip_counts[name] += 1
    assert set(slip_counts) == set(SLIP_NAMES)


@pytest.mark.parametrize("line", ["0 0 0", "0 0 1", "0 0 -1"])
def test_sampled_answer_is_wrong_for_degenerate_line_and_card(line):
    line, card = parse_line(line), Card("dot", TABLE, Decimal(0), Decimal(0))
    for seed in range(30):
        assert sample_wrong_answer(line, card, Decimal(1), None, Random(seed)) != compute_next_line(
            line, card, Decimal(1)
        )
