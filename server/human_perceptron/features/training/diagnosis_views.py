"""Explain why an answer is wrong. Diagnoses are computed for display only: no score depends on one."""

from collections import Counter
from decimal import Decimal
from functools import lru_cache

from human_perceptron.features.training.records import Answer, Comparison
from human_perceptron.features.training.round_account import RoundAccount
from human_perceptron.features.training.state import Run
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.diagnosis import diagnose_slips
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.slips import Calculation, build_exact_calculation
from perceptron_protocol import views as v
from perceptron_protocol.ids import WorksheetId


def _build_calculation_view(calculation: Calculation) -> v.Calculation:
    start, inputs, rate, d, step, result = calculation
    return v.Calculation(
        start.format_coefficients(),
        inputs.format_coefficients(),
        format_decimal(rate),
        d,
        step.format_coefficients(),
        result.format_coefficients(),
    )


# Cached, because a round's answers are rendered at each stage, and many teams give the same one.
@lru_cache(maxsize=1024)
def _diagnose_line(
    line: Line, card: Card, rate: Decimal, answer: Line, previous_line: Line | None
) -> v.Diagnosis | None:
    exact_calculation = build_exact_calculation(line, card, rate)
    if answer == exact_calculation.result:
        return None
    slips, slipped_calculation = diagnose_slips(line, card, rate, answer, previous_line)
    return v.Diagnosis(
        slips,
        None if slipped_calculation is None else _build_calculation_view(slipped_calculation),
        _build_calculation_view(exact_calculation),
    )


def diagnose_answer(run: Run, account: RoundAccount, answer: Answer) -> v.Diagnosis | None:
    """Diagnose `answer` against the account's card. Return None if it is exact, or no slip can be named."""
    if not account.is_explainable:
        return None
    round_state = account.round
    earlier_lines = (
        settled_round.line for settled_round in reversed(run.settled_rounds[: round_state.draw_index])
    )
    previous_line = next((line for line in earlier_lines if line != round_state.line), None)
    return _diagnose_line(round_state.line, account.card, run.config.rate, answer.line, previous_line)


def diagnose_worksheet(
    run: Run, account: RoundAccount, attempt: Comparison, worksheet_id: WorksheetId
) -> v.Diagnosis | None:
    """Return None for a worksheet that showed another card than the account's: its error is not a slip."""
    if account.round.get_misprinted_card(worksheet_id) not in (None, account.card):
        return None
    return diagnose_answer(run, account, attempt.answers[worksheet_id])


def rank_slips(counts: Counter[v.SlipName]) -> list[tuple[v.SlipName, int]]:
    """Order slips by their count, then by name."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
