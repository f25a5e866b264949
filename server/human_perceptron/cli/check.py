"""The `check` command: diagnoses a team's answer as the oracle does, for a workshop on paper."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from human_perceptron.cli import options
from human_perceptron.cli.output import JsonOption, print_json, print_rows
from human_perceptron.maths.decimals import format_decimal

if TYPE_CHECKING:
    from human_perceptron.maths.slips import Calculation, SlipName

_SLIP_DESCRIPTIONS: "Mapping[SlipName, str]" = {
    "wrong-sign": "The team used the opposite D: it is +1 for a table and -1 for a chair.",
    "no-rate": "The team left out the rate.",
    "swapped": "The team exchanged x and y.",
    "constant-forgotten": "The team left c unchanged.",
    "no-correction": "The team kept the line, though the card was not in its own zone.",
    "needless-correction": "The team corrected the line, though the card was in its own zone.",
    "step-only": "The team gave the step without adding the line.",
    "decimal-shift": "The team put a decimal point one place off.",
    "dropped-minus": "The team got a sign wrong.",
    "transposed-digits": "The team exchanged two neighbouring digits.",
    "rounded": "The team rounded the result. Lines are never rounded.",
    "one-digit": "The team got a digit wrong.",
    "old-line": "The team started from the previous round's line.",
}


def run_check_command(
    line_text: Annotated[
        str, typer.Option("--line", metavar="A,B,C", help="The line that the round began with.")
    ],
    card_text: Annotated[
        str, typer.Option("--card", metavar="LABEL,X,Y", help="The card drawn: table or chair, x and y.")
    ],
    answer_text: Annotated[
        str,
        typer.Option(
            "--answer", metavar="A,B,C", help="The team's new line, or the same line if they kept it."
        ),
    ],
    rate_text: options.RateOption = "0.1",
    previous_line_text: Annotated[
        str | None,
        typer.Option("--previous-line", metavar="A,B,C", help="The line that the round before began with."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a team's answer to one round, and name its slips."""
    from human_perceptron.maths.diagnosis import diagnose_slips
    from human_perceptron.maths.slips import build_exact_calculation

    round_input = (
        options.parse_line_option(line_text, "--line"),
        options.parse_card(card_text),
        options.parse_rate(rate_text),
    )
    answer_line = options.parse_line_option(answer_text, "--answer")
    previous_line = (
        None
        if previous_line_text is None
        else options.parse_line_option(previous_line_text, "--previous-line")
    )
    exact_calculation = build_exact_calculation(*round_input)
    slips, team_calculation = diagnose_slips(*round_input, answer_line, previous_line)
    is_correct = answer_line == exact_calculation.result
    if as_json:
        print_json(
            {"correct": is_correct, "exact": exact_calculation.result.format_coefficients(), "slips": slips}
        )
        return
    if team_calculation is not None:
        _print_calculations(_format_calculation(exact_calculation), _format_calculation(team_calculation))
        verdict_rows = [("Slip", f"{name}: {_SLIP_DESCRIPTIONS[name]}") for name in slips]
    elif is_correct:
        _print_calculations(_format_calculation(exact_calculation), _format_calculation(exact_calculation))
        verdict_rows = [("Verdict", "correct")]
    else:
        _print_calculations(
            _format_calculation(exact_calculation), {"New line": answer_line.format_coefficients()}
        )
        verdict_rows = [
            ("Verdict", "wrong, and unexplained: no slip or likely pair of slips gives this answer")
        ]
    print()
    print_rows(verdict_rows)


_CellsByTitle = Mapping[str, tuple[str, ...]]


def _format_calculation(calculation: "Calculation") -> _CellsByTitle:
    return {
        "Line": calculation.start.format_coefficients(),
        "x, y, 1": calculation.inputs.format_coefficients(),
        "Rate": (format_decimal(calculation.rate),),
        "D": (f"{calculation.d:+}" if calculation.d else "no correction",),
        "Step": calculation.step.format_coefficients(),
        "New line": calculation.result.format_coefficients(),
    }


def _print_calculations(exact_rows: _CellsByTitle, team_rows: _CellsByTitle) -> None:
    """Print both calculations side by side. Bracket the numbers that differ, and mark the first such row."""
    column_width = max(len(", ".join(cells)) for cells in exact_rows.values()) + 4
    first_different_title = next(
        (title for title, cells in team_rows.items() if cells != exact_rows[title]), None
    )
    rows = [("", f"{'Exact':<{column_width}}Team")]
    for title, cells in exact_rows.items():
        team_text = "?"
        if title in team_rows:
            pairs = zip(team_rows[title], cells, strict=True)
            team_text = ", ".join(
                actual if actual == expected else f"[{actual}]" for actual, expected in pairs
            )
        arrow = "  <- first difference" if title == first_different_title else ""
        rows.append((title, f"{', '.join(cells):<{column_width}}{team_text}{arrow}"))
    print_rows(rows)
