"""Find the slips that explain a wrong answer, and the calculation that led to it.

This is a maximum-likelihood search over the slip models in `slips.py`. It applies each slip to the exact
calculation and keeps the candidates whose result equals the answer. If no single slip matches, it tries
pairs. Some pair matches many answers by coincidence, so a pair is accepted only if its probability is
comparable to that of guessing the answer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from human_perceptron.maths.decimals import EXACT, count_decimal_places
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.slips import (
    WRITING_SLIPS,
    Calculation,
    RoundInput,
    SlipCandidate,
    SlipName,
    build_exact_calculation,
    compute_rounding_outcomes,
    compute_writing_outcomes,
    count_padded_decimal_places,
    iterate_method_slips,
    iterate_rounding_slips,
    iterate_writing_slips,
    replace_coefficient,
)

# A pair of slips must have at least this fraction of the probability of guessing the answer.
_MIN_PAIR_LIKELIHOOD_RATIO = 0.25
# The probability that a guess leaves a given coefficient exact, since people guess only part of a line.
_UNCHANGED_COEFFICIENT_PROBABILITY = 0.1
# The maximum significant digits in the error that a slip causes. Checking this first avoids enumerating the
# many outcomes for a long number.
_MAX_ERROR_DIGITS_BY_SLIP: Mapping[SlipName, int] = {"one-digit": 1, "transposed-digits": 2}


class Diagnosis(NamedTuple):
    """The slips that explain an answer, each listed once, and the calculation that contains them.

    Both fields are empty for an exact answer and for an answer that no slip explains.
    """

    slips: tuple[SlipName, ...]
    calculation: Calculation | None


_EMPTY_DIAGNOSIS = Diagnosis((), None)


def diagnose_slips(
    line: Line, card: Card, rate: Decimal, answer: Line, previous_line: Line | None = None
) -> Diagnosis:
    """Return the most probable single slip that produces `answer`, or else the most probable pair.

    An `answer` equal to `line` means that the team judged `card` to be classified correctly. `previous_line`
    is the line at the start of the previous round.
    """
    return _get_cached_search(RoundInput(line, card, rate, previous_line)).diagnose_answer(answer)


class _SlipSearch:
    """The slip candidates for one round, enumerated lazily and shared by all answers to that round."""

    def __init__(self, round_input: RoundInput) -> None:
        self._round_input = round_input
        self._exact_candidate = SlipCandidate(
            (), 1, build_exact_calculation(round_input.line, round_input.card, round_input.rate)
        )
        self._method_candidates = list(iterate_method_slips(self._exact_candidate, round_input))

    def diagnose_answer(self, answer: Line) -> Diagnosis:
        exact_line = self._exact_candidate.calculation.result
        if answer == exact_line:
            return _EMPTY_DIAGNOSIS
        if answer == self._round_input.line:
            return _select_most_probable(
                [candidate for candidate in self._method_candidates if candidate.slips == ("no-correction",)]
            )
        last_digit_units = [EXACT.scaleb(1, -count_decimal_places(value)) for value in answer]
        single_slips = [
            candidate for candidate in self._method_candidates if candidate.calculation.result == answer
        ]
        single_slips += _iterate_final_slips(self._exact_candidate, answer, last_digit_units)
        if single_slips:
            return _select_most_probable(single_slips)
        slip_pairs = [pair for pair in self._method_pairs if pair.calculation.result == answer]
        for first_slip in (*self._first_slips, *self._iterate_first_digit_slips(answer)):
            slip_pairs += _iterate_final_slips(first_slip, answer, last_digit_units)
        return _select_most_probable(
            slip_pairs, _MIN_PAIR_LIKELIHOOD_RATIO * _compute_guess_probability(exact_line, answer)
        )

    @cached_property
    def _method_pairs(self) -> list[SlipCandidate]:
        """Every candidate with two method slips."""
        return [
            pair
            for first_slip in self._method_candidates
            for pair in iterate_method_slips(first_slip, self._round_input)
        ]

    @cached_property
    def _first_slips(self) -> list[SlipCandidate]:
        """Every single-slip candidate except "one-digit", which has too many outcomes to enumerate."""
        names = [name for name in WRITING_SLIPS if name != "one-digit"]
        return [
            *self._method_candidates,
            *iterate_writing_slips(self._exact_candidate, names),
            *iterate_rounding_slips(self._exact_candidate),
        ]

    def _iterate_first_digit_slips(self, answer: Line) -> Iterator[SlipCandidate]:
        """Yield the "one-digit" slips visible in `answer`, if exactly two coefficients are wrong."""
        if len(indices := _find_differing_indices(self._exact_candidate.calculation.result, answer)) == 2:
            for index in indices:
                yield from _iterate_matching_writing_slips(
                    self._exact_candidate, ["one-digit"], index, answer[index]
                )


_get_cached_search = lru_cache(maxsize=32)(_SlipSearch)


def _find_differing_indices(first: Line, second: Line) -> list[int]:
    return [index for index in range(3) if first[index] != second[index]]


def _iterate_final_slips(
    candidate: SlipCandidate, answer: Line, last_digit_units: Sequence[Decimal]
) -> Iterator[SlipCandidate]:
    """Yield `candidate` extended by each writing or rounding slip that turns its result into `answer`.

    `last_digit_units` holds the value of the last decimal digit of each coefficient of `answer`.
    """
    result = candidate.calculation.result
    indices = _find_differing_indices(result, answer)
    if len(indices) == 1:
        yield from _iterate_matching_writing_slips(candidate, WRITING_SLIPS, indices[0], answer[indices[0]])
    # Enumerating the roundings is slow, and each changes a number by less than a unit of its last digit.
    is_within_rounding = all(
        abs(result[index] - answer[index]) < last_digit_units[index] for index in indices
    )
    if indices and is_within_rounding and (share := compute_rounding_outcomes(result).get(answer)):
        yield candidate.add_result_slip("rounded", share, answer)


def _iterate_matching_writing_slips(
    candidate: SlipCandidate, names: Iterable[SlipName], index: int, written_value: Decimal
) -> Iterator[SlipCandidate]:
    """Yield `candidate` extended by each slip in `names` that puts `written_value` at `index`."""
    result = candidate.calculation.result
    decimal_places = count_padded_decimal_places(result)
    error_digit_count = len(EXACT.normalize(EXACT.subtract(written_value, result[index])).as_tuple().digits)
    for name in names:
        if error_digit_count > _MAX_ERROR_DIGITS_BY_SLIP.get(name, error_digit_count):
            continue
        if share := compute_writing_outcomes(name, result[index], decimal_places).get(written_value):
            yield candidate.add_result_slip(name, share, replace_coefficient(result, index, written_value))


def _compute_guess_probability(exact_line: Line, answer: Line) -> float:
    """Return the probability of `answer` among all equally precise lines as close to `exact_line`."""
    errors = list(map(EXACT.subtract, answer, exact_line))
    # Trailing digits that `answer` shares with `exact_line` were not guessed.
    decimal_places = min(max(map(count_decimal_places, answer)), max(map(count_decimal_places, errors)))
    value_probability = 1 / (2 * float(max(map(abs, errors)).scaleb(decimal_places)) + 1)
    return prod(
        value_probability if error else max(value_probability, _UNCHANGED_COEFFICIENT_PROBABILITY)
        for error in errors
    )


def _select_most_probable(candidates: Sequence[SlipCandidate], min_probability: float = 0) -> Diagnosis:
    """Return the set of slips with the highest total probability, with its most probable calculation.

    The diagnosis is empty if there are no `candidates`, or if that total is below `min_probability`.
    """
    probability_by_slips: defaultdict[frozenset[SlipName], float] = defaultdict(float)
    for candidate in candidates:
        probability_by_slips[frozenset(candidate.slips)] += candidate.probability
    if not candidates or max(probability_by_slips.values()) < min_probability:
        return _EMPTY_DIAGNOSIS
    best_candidate = max(
        candidates,
        key=lambda candidate: (probability_by_slips[frozenset(candidate.slips)], candidate.probability),
    )
    return Diagnosis(tuple(dict.fromkeys(best_candidate.slips)), best_candidate.calculation)
