"""The `train` command: runs the machine perceptron on the cards in a file."""

import sys
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from human_perceptron.cli import options
from human_perceptron.cli.output import JsonOption, print_json, print_rows

if TYPE_CHECKING:
    from human_perceptron.maths.training import TrainingResult
    from human_perceptron.spreadsheets import ParsedCards


def run_train_command(
    path: options.FileArgument,
    start_text: options.StartOption = "1,-1,0",
    rate_text: options.RateOption = "0.1",
    order: Annotated[
        Literal["file", "random"], typer.Option("--order", help="Cycle through the rows, or draw at random.")
    ] = "file",
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="Makes the random order repeatable.")
    ] = None,
    max_draws: Annotated[
        int, typer.Option("--max-draws", metavar="N", min=0, help="Stop after this many draws.")
    ] = 100_000,
    x_column: options.XOption = None,
    y_column: options.YOption = None,
    label_column: options.LabelOption = None,
    name_column: options.NameOption = None,
    positive_class: options.PositiveOption = None,
    negative_class: options.NegativeOption = None,
    decimal_sign: options.DecimalOption = None,
    sheet_name: options.SheetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the machine perceptron on a file, until every card is right."""
    from human_perceptron.maths.separability import is_separable
    from human_perceptron.maths.training import generate_random_order, train_perceptron
    from human_perceptron.spreadsheets import ImportOptions

    start_line, learning_rate = options.parse_line_option(start_text), options.parse_rate(rate_text)
    import_options = ImportOptions(
        x=x_column,
        y=y_column,
        label=label_column,
        name=name_column,
        positive=positive_class,
        negative=negative_class,
        decimal=decimal_sign,
    )
    bag = options.load_bag(path, sheet_name, import_options)
    card_count = len(bag.cards)
    draw_order = (
        cycle(range(card_count)) if order == "file" else generate_random_order(card_count, Random(seed))
    )
    training = train_perceptron(
        bag.cards, start_line, learning_rate, draw_order, max_draws=min(max_draws, sys.maxsize)
    )
    has_separating_line = training.is_separated or is_separable(bag.cards)
    if not as_json:
        _print_summary(bag, training, has_separating_line)
        return
    print_json(
        {
            "cards": [options.format_card(bag, card) for card in bag.cards],
            **options.describe_omitted_rows(bag),
            "separable": has_separating_line,
            "separated": training.is_separated,
            "draws": training.draw_count,
            "corrections": training.correction_count,
            "line": training.line.format_coefficients(),
            "best_line": training.best_line.format_coefficients(),
        }
    )


def _print_summary(bag: "ParsedCards", training: "TrainingResult", is_separable: bool) -> None:
    best_line_text = ", ".join(training.best_line.format_coefficients())
    if training.is_separated:
        result = "separated: every card is in its own zone"
    elif is_separable:
        result = "not separated yet, though a line exists: raise --max-draws"
    else:
        result = "not separated: no line can separate these cards"
    summary = {
        "Cards": options.describe_label_counts(bag),
        "Features": f"x = {bag.x_name}, y = {bag.y_name}",
        "Result": result,
        "Draws": f"{training.draw_count:,}",
        "Corrections": f"{training.correction_count:,}",
        "Last line": ", ".join(training.line.format_coefficients()),
        "Best line": f"{best_line_text} ({training.best_correct_count:,} of {len(bag.cards):,} right)",
    }
    print_rows(summary.items())
