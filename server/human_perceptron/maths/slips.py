"""Probabilistic models of the mistakes that people make in a round.

Bots sample from these models, and `diagnosis.py` searches them. Each slip has a prior probability and a
model, which lists its possible outcomes with each outcome's share of that prior. A method slip changes a step
of the calculation, a writing slip changes one coefficient of the result, and a rounding slip shortens the
result.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import product
from random import Random
from typing import Literal, NamedTuple

from human_perceptron.maths.decimals import EXACT, count_decimal_places, format_decimal
from human_perceptron.maths.perceptron import Card, Line, is_classified_correctly

SlipName = Literal[
    "wrong-sign",
    "no-rate",
    "swapped",
    "constant-forgotten",
    "no-correction",
    "needless-correction",
    "step-only",
    "decimal-shift",
    "dropped-minus",
    "transposed-digits",
    "rounded",
    "one-digit",
    "old-line",
    "added-magnitudes",
]

# The prior probability of each slip in a round where it can occur. These are estimates, not measurements.
PRIOR_BY_SLIP: Mapping[SlipName, float] = {
    "wrong-sign": 0.12,
    "no-rate": 0.06,
    "swapped": 0.06,
    "constant-forgotten": 0.09,
    "no-correction": 0.08,
    "needless-correction": 0.5,
    "step-only": 0.04,
    "decimal-shift": 0.12,
    "dropped-minus": 0.12,
    "transposed-digits": 0.07,
    "rounded": 0.11,
    "one-digit": 0.08,
    "old-line": 0.05,
    "added-magnitudes": 0.1,
}

_ZERO, _ONE = Decimal(0), Decimal(1)
_ZERO_LINE = Line(_ZERO, _ZERO, _ZERO)
_COEFFICIENT_INDICES = range(3)


class Calculation(NamedTuple):
    """The steps of one worksheet. Without slips, step = inputs · rate · d and result = start + step.

    `inputs` is (x, y, 1). `d` is the card's label, or 0 if the round makes no correction.
    """

    start: Line
    inputs: Line
    rate: Decimal
    d: int
    step: Line
    result: Line


class RoundInput(NamedTuple):
    """What a team is given in a round. `previous_line` is the line at the start of the previous round."""

    line: Line
    card: Card
    rate: Decimal
    previous_line: Line | None


class SlipCandidate(NamedTuple):
    """A calculation, its slips in the order made, and the probability of making exactly those slips."""

    slips: tuple[SlipName, ...]
    probability: float
    calculation: Calculation

    def add_slip(self, name: SlipName, share: float, calculation: Calculation) -> "SlipCandidate":
        """Return a copy with one more slip, whose outcome `calculation` has `share` of the slip's prior."""
        return SlipCandidate((*self.slips, name), self.probability * PRIOR_BY_SLIP[name] * share, calculation)

    def add_result_slip(self, name: SlipName, share: float, result: Line) -> "SlipCandidate":
        """Return a copy with one more slip, which changes only the result."""
        return self.add_slip(name, share, Calculation(*self.calculation[:-1], result))


def build_exact_calculation(line: Line, card: Card, rate: Decimal) -> Calculation:
    return _build_calculation(line, Line(card.x, card.y, _ONE), rate, _compute_d(line, card))


def replace_coefficient(line: Line, index: int, value: Decimal) -> Line:
    coefficients = list(line)
    coefficients[index] = value
    return Line(*coefficients)


def _compute_d(line: Line, card: Card) -> int:
    return 0 if is_classified_correctly(line, card) else card.label


def _build_calculation(start: Line, inputs: Line, rate: Decimal, d: int) -> Calculation:
    factor = EXACT.multiply(rate, d)
    step = Line(*[EXACT.multiply(value, factor) for value in inputs])
    return Calculation(start, inputs, rate, d, step, Line(*map(EXACT.add, start, step)))


def _replace_step(calculation: Calculation, step: Line) -> Calculation:
    start, inputs, rate, d, _, _ = calculation
    return Calculation(start, inputs, rate, d, step, Line(*map(EXACT.add, start, step)))


# Method slips. The arithmetic after the slip is exact.

_MethodOutcomes = Iterator[tuple[float, Calculation]]


def _use_previous_line(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    if round_input.previous_line is not None and round_input.previous_line != round_input.line:
        # The team may have classified the card by the current line on the graph, or by the previous line.
        for d in (calculation.d, _compute_d(round_input.previous_line, round_input.card)):
            yield 0.5, _build_calculation(round_input.previous_line, calculation.inputs, calculation.rate, d)


def _skip_correction(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    if calculation.d:
        yield 1, _build_calculation(calculation.start, calculation.inputs, calculation.rate, 0)


def _make_needless_correction(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    if not calculation.d:
        # A team that mistakes the card for the other class also uses the opposite D.
        for share, d in ((0.75, round_input.card.label), (0.25, -round_input.card.label)):
            yield share, _build_calculation(calculation.start, calculation.inputs, calculation.rate, d)


def _negate_d(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    yield 1, _build_calculation(calculation.start, calculation.inputs, calculation.rate, -calculation.d)


def _omit_rate(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    yield 1, _build_calculation(calculation.start, calculation.inputs, _ONE, calculation.d)


def _swap_inputs(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    x, y, constant = calculation.inputs
    yield 1, _build_calculation(calculation.start, Line(y, x, constant), calculation.rate, calculation.d)


def _omit_constant(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    inputs = replace_coefficient(calculation.inputs, 2, _ZERO)
    yield 1, _build_calculation(calculation.start, inputs, calculation.rate, calculation.d)


def _omit_start_line(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    if calculation.d:
        yield 1, _build_calculation(_ZERO_LINE, calculation.inputs, calculation.rate, calculation.d)


def _shift_step_decimal_point(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    for exponent in (1, -1):
        shifted_step = Line(*[EXACT.scaleb(value, exponent) for value in calculation.step])
        yield 0.03, _replace_step(calculation, shifted_step)
        for index in _COEFFICIENT_INDICES:
            yield (
                0.08,
                _replace_step(calculation, replace_coefficient(calculation.step, index, shifted_step[index])),
            )


def _negate_step_coefficient(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    for index in _COEFFICIENT_INDICES:
        if not _has_opposite_signs(calculation, index):
            step = replace_coefficient(calculation.step, index, calculation.step[index].copy_negate())
            yield 0.08, _replace_step(calculation, step)


def _has_opposite_signs(calculation: Calculation, index: int) -> bool:
    """Return whether a positive step is added to a negative coefficient."""
    return calculation.start[index] < 0 < calculation.step[index]


def _add_magnitudes(calculation: Calculation, round_input: RoundInput) -> _MethodOutcomes:
    """Model −0.3 + 0.1 = −0.4: the step is correct, but the minus sign is applied to the whole sum."""
    for index in _COEFFICIENT_INDICES:
        if _has_opposite_signs(calculation, index):
            total = EXACT.subtract(calculation.start[index], calculation.step[index])
            yield 0.33, calculation._replace(result=replace_coefficient(calculation.result, index, total))


# In worksheet order, because each model recomputes every step after the one that it changes.
_METHOD_SLIPS: Mapping[SlipName, Callable[[Calculation, RoundInput], _MethodOutcomes]] = {
    "old-line": _use_previous_line,
    "no-correction": _skip_correction,
    "needless-correction": _make_needless_correction,
    "wrong-sign": _negate_d,
    "no-rate": _omit_rate,
    "swapped": _swap_inputs,
    "constant-forgotten": _omit_constant,
    "step-only": _omit_start_line,
    "decimal-shift": _shift_step_decimal_point,
    "dropped-minus": _negate_step_coefficient,
    "added-magnitudes": _add_magnitudes,
}


def iterate_method_slips(candidate: SlipCandidate, round_input: RoundInput) -> Iterator[SlipCandidate]:
    """Yield `candidate` extended by each method slip that is no earlier on the worksheet than its last slip.

    Slips that leave the result unchanged are omitted.
    """
    names = list(_METHOD_SLIPS)
    first_index = names.index(candidate.slips[-1]) if candidate.slips else 0
    for name in names[first_index:]:
        for share, calculation in _METHOD_SLIPS[name](candidate.calculation, round_input):
            if calculation.result != candidate.calculation.result:
                yield candidate.add_slip(name, share, calculation)


# Writing slips. Each changes one coefficient of a line that is written to `decimal_places`.

_WritingOutcomes = Iterable[tuple[float, Decimal]]

# Most people omit trailing zeros, so slips in those digits have a lower weight.
_TRAILING_ZERO_WEIGHT = 0.2


def _shift_decimal_point(value: Decimal, decimal_places: int) -> _WritingOutcomes:
    # The remaining share of "decimal-shift" and of "dropped-minus" belongs to their method slips.
    return [(0.23, EXACT.scaleb(value, exponent)) for exponent in (1, -1)]


def _negate_value(value: Decimal, decimal_places: int) -> _WritingOutcomes:
    return [(0.76, value.copy_negate())]


def _transpose_digits(value: Decimal, decimal_places: int) -> _WritingOutcomes:
    text, unpadded_length = f"{value or _ZERO:.{decimal_places}f}", len(format_decimal(value))
    # A transposition such as 0.3 to 3.0 is better explained as "decimal-shift".
    shifted_values = [shifted_value for _, shifted_value in _shift_decimal_point(value, decimal_places)]
    outcomes = []
    for left_index in range(text.startswith("-"), len(text) - 1):
        right_index = left_index + 1 + (text[left_index + 1] == ".")
        if text[left_index] not in (".", text[right_index]):
            written_value = Decimal(
                text[:left_index]
                + text[right_index]
                + text[left_index + 1 : right_index]
                + text[left_index]
                + text[right_index + 1 :]
            )
            if written_value not in shifted_values:
                outcomes.append(
                    (1 if right_index < unpadded_length else _TRAILING_ZERO_WEIGHT, written_value)
                )
    return _normalize_weights(outcomes)


def _replace_one_digit(value: Decimal, decimal_places: int) -> _WritingOutcomes:
    text, unpadded_length = f"{value or _ZERO:.{decimal_places}f}", len(format_decimal(value))
    return _normalize_weights(
        [
            (
                1 if index < unpadded_length else _TRAILING_ZERO_WEIGHT,
                Decimal(text[:index] + replacement + text[index + 1 :]),
            )
            for index, digit in enumerate(text)
            if digit.isdigit()
            for replacement in "0123456789"
            if replacement != digit
        ]
    )


def _normalize_weights(outcomes: list[tuple[float, Decimal]]) -> _WritingOutcomes:
    """Scale the weights of `outcomes` down so that they sum to at most 1."""
    total_weight = max(1, sum(weight for weight, _ in outcomes))
    return [(weight / total_weight, value) for weight, value in outcomes]


WRITING_SLIPS: Mapping[SlipName, Callable[[Decimal, int], _WritingOutcomes]] = {
    "decimal-shift": _shift_decimal_point,
    "dropped-minus": _negate_value,
    "transposed-digits": _transpose_digits,
    "one-digit": _replace_one_digit,
}


@lru_cache(maxsize=256)
def compute_writing_outcomes(name: SlipName, value: Decimal, decimal_places: int) -> Mapping[Decimal, float]:
    """Map each value that slip `name` can produce from `value` to its share of the slip's prior.

    The shares are divided by three, because the slip can affect any of the three coefficients.
    """
    return {
        written_value: share / 3
        for share, written_value in WRITING_SLIPS[name](value, decimal_places)
        if written_value != value
    }


def count_padded_decimal_places(line: Line) -> int:
    """Return the decimal places of `line` when padded with zeros: at least the published example's three."""
    return max(3, *map(count_decimal_places, line))


def iterate_writing_slips(candidate: SlipCandidate, names: Iterable[SlipName]) -> Iterator[SlipCandidate]:
    """Yield `candidate` extended by each outcome of the writing slips in `names`, for each coefficient."""
    result = candidate.calculation.result
    decimal_places = count_padded_decimal_places(result)
    for name, index in product(names, _COEFFICIENT_INDICES):
        for written_value, share in compute_writing_outcomes(name, result[index], decimal_places).items():
            yield candidate.add_result_slip(name, share, replace_coefficient(result, index, written_value))


# Rounding slips. Each rounds all coefficients or just one.

_SHARE_BY_FRACTION_DIGITS = {0: 0.02, 1: 0.33, 2: 0.48, 3: 0.08, 4: 0.02, 5: 0.01}
_SHARE_BY_SIGNIFICANT_DIGITS = {2: 0.03, 3: 0.03}
# A tie may round either way in each coefficient, as it does with half-to-even and with calculators.
_NEAREST_MODES = ((0.65, ROUND_HALF_UP), (0.35, ROUND_HALF_DOWN))
_TRUNCATION_MODES = ((1.0, ROUND_DOWN),)
_ALL_COEFFICIENTS_SHARE = 0.6


@lru_cache(maxsize=64)
def compute_rounding_outcomes(line: Line) -> Mapping[Line, float]:
    """Map each line that rounding or truncating `line` can produce to its share of the slip's prior."""
    precisions = [
        (share, [decimal_places] * 3) for decimal_places, share in _SHARE_BY_FRACTION_DIGITS.items()
    ]
    for digit_count, share in _SHARE_BY_SIGNIFICANT_DIGITS.items():
        precisions.append((share, [max(0, digit_count - 1 - value.adjusted()) for value in line]))
    exact_decimal_places = list(map(count_decimal_places, line))
    share_by_line: defaultdict[Line, float] = defaultdict(float)
    for (share, decimal_places), (mode_share, modes) in product(
        precisions, ((0.75, _NEAREST_MODES), (0.25, _TRUNCATION_MODES))
    ):
        coefficient_outcomes = [{value: 1.0} for value in line]
        rounded_indices = [
            index for index in _COEFFICIENT_INDICES if decimal_places[index] < exact_decimal_places[index]
        ]
        for index in rounded_indices:
            coefficient_outcomes[index] = _round_with_modes(line[index], decimal_places[index], modes)
            for value, value_share in coefficient_outcomes[index].items():
                share_by_line[replace_coefficient(line, index, value)] += (
                    share * mode_share * value_share * (1 - _ALL_COEFFICIENTS_SHARE) / len(rounded_indices)
                )
        if rounded_indices:
            for a, b, c in product(*coefficient_outcomes):
                share_by_line[Line(a, b, c)] += (
                    share
                    * mode_share
                    * coefficient_outcomes[0][a]
                    * coefficient_outcomes[1][b]
                    * coefficient_outcomes[2][c]
                    * _ALL_COEFFICIENTS_SHARE
                )
    return dict(share_by_line)


def _round_with_modes(
    value: Decimal, decimal_places: int, modes: Iterable[tuple[float, str]]
) -> dict[Decimal, float]:
    """Map each result of rounding `value` to the total share of the `modes` that produce it."""
    unit = _ONE.scaleb(-decimal_places)
    share_by_value: dict[Decimal, float] = {}
    for share, mode in modes:
        rounded_value = value.quantize(unit, mode, EXACT)
        share_by_value[rounded_value] = share_by_value.get(rounded_value, 0) + share
    return share_by_value


def iterate_rounding_slips(candidate: SlipCandidate) -> Iterator[SlipCandidate]:
    """Yield `candidate` extended by each way of rounding its result."""
    for result, share in compute_rounding_outcomes(candidate.calculation.result).items():
        yield candidate.add_result_slip("rounded", share, result)


def sample_wrong_answer(
    line: Line, card: Card, rate: Decimal, previous_line: Line | None, rng: Random
) -> Line:
    """Return the answer of a team that makes one random slip. It never equals the exact answer."""
    exact_candidate = SlipCandidate((), 1, build_exact_calculation(line, card, rate))
    candidates = list(iterate_method_slips(exact_candidate, RoundInput(line, card, rate, previous_line)))
    # A team that makes no correction writes no numbers, so only method slips are possible.
    if exact_candidate.calculation.d:
        candidates += [
            *iterate_writing_slips(exact_candidate, WRITING_SLIPS),
            *iterate_rounding_slips(exact_candidate),
        ]
    return rng.choices(candidates, [candidate.probability for candidate in candidates])[0].calculation.result
