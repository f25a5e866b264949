"""Parse worksheets, and compare the answers with each other and with exact arithmetic."""

from collections.abc import Mapping
from decimal import Decimal

from human_perceptron.features.training.records import Answer, Cell, Comparison, Outcome
from human_perceptron.game.context import RefusalError
from human_perceptron.maths.decimals import parse_decimal
from human_perceptron.maths.perceptron import (
    Card,
    Line,
    apply_correction,
    compute_pins,
    is_classified_correctly,
    is_pin_correct,
)
from perceptron_protocol.ids import WorksheetId

COEFFICIENT_CELLS: tuple[Cell, ...] = ("a", "b", "c")
PIN_CELLS: tuple[Cell, ...] = ("pin0", "pin1")
# Only these cells can cause a divergence. A slip in D or in a pin is only reported.
COMPARED_CELLS: tuple[Cell, ...] = ("verdict", *COEFFICIENT_CELLS)


def parse_answer(cells: Mapping[Cell, str], line: Line) -> Answer:
    """Parse `cells`. Refuse only missing or unreadable values: refusing a wrong one would reveal the slip."""
    if cells.get("verdict") == "own":
        return Answer("own", line)
    if cells.get("verdict") != "wrong":
        raise RefusalError("incomplete", "verdict")

    def parse_optional_cell(cell: Cell) -> Decimal | None:
        text = cells.get(cell, "").strip()
        value = parse_decimal(text)
        if text and value is None:
            raise RefusalError("not-a-number", text)
        return value

    def parse_required_cell(cell: Cell) -> Decimal:
        if (value := parse_optional_cell(cell)) is None:
            raise RefusalError("incomplete", cell)
        return value

    return Answer(
        "wrong",
        Line(*map(parse_required_cell, COEFFICIENT_CELLS)),
        parse_optional_cell("d"),
        (parse_optional_cell("pin0"), parse_optional_cell("pin1")),
    )


def get_compared_values(answer: Answer) -> tuple[object, ...]:
    """Return the values of `COMPARED_CELLS`, in that order."""
    return answer.verdict, *answer.line


def compare_answers(answers: dict[WorksheetId, Answer], line: Line, card: Card, rate: Decimal) -> Comparison:
    """Compare `answers`, by worksheet id, with the exact answer for `card` against `line`."""
    exact_answer = (
        Answer("own", line)
        if is_classified_correctly(line, card)
        else Answer("wrong", apply_correction(line, card, rate))
    )
    return compare_with_reference(answers, exact_answer, card)


def compare_with_reference(
    answers: dict[WorksheetId, Answer], exact_answer: Answer, card: Card
) -> Comparison:
    """Compare `answers` with each other, and list the cells in which each differs from `exact_answer`."""
    exact_pins = compute_pins(exact_answer.line)
    slips: dict[WorksheetId, tuple[Cell, ...]] = {}
    for worksheet_id, answer in answers.items():
        cell_values = zip(
            COMPARED_CELLS, get_compared_values(answer), get_compared_values(exact_answer), strict=True
        )
        wrong_cells = [cell for cell, actual, expected in cell_values if actual != expected]
        if answer.verdict == exact_answer.verdict == "wrong":
            if answer.d not in (None, card.label):
                wrong_cells.append("d")
            for cell, actual_pin, expected_pin in zip(PIN_CELLS, answer.pins, exact_pins, strict=False):
                if actual_pin is None or not is_pin_correct(actual_pin, expected_pin):
                    wrong_cells.append(cell)
        slips[worksheet_id] = tuple(wrong_cells)
    return Comparison(_classify_outcome(answers, exact_answer), exact_answer, answers, slips)


def _classify_outcome(answers: dict[WorksheetId, Answer], exact_answer: Answer) -> Outcome:
    if len(answers) < 2:
        return "uncompared" if answers else "unanswered"
    distinct_answers = set(map(get_compared_values, answers.values()))
    if len(distinct_answers) > 1:
        return "diverged"
    return "agreed" if distinct_answers == {get_compared_values(exact_answer)} else "agreed-wrong"


def group_equal_answers(comparison: Comparison) -> list[list[WorksheetId]]:
    """Return the ids of the worksheets that gave each distinct answer, the largest group first."""
    groups: dict[tuple[object, ...], list[WorksheetId]] = {}
    for worksheet_id, answer in comparison.answers.items():
        groups.setdefault(get_compared_values(answer), []).append(worksheet_id)
    return sorted(groups.values(), key=len, reverse=True)


def are_all_exact(comparison: Comparison) -> bool:
    """Return whether there are answers and none is wrong, so that no ruling is needed."""
    return bool(comparison.slips) and not any(
        cell in COMPARED_CELLS for slips in comparison.slips.values() for cell in slips
    )
