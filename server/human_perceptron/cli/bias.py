"""The `bias` command: measures an exercise's effect on the machine's accuracy, for the cards in a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from human_perceptron.cli import options
from human_perceptron.cli.output import CommandError, JsonOption, print_json, print_rows
from human_perceptron.maths.decimals import parse_decimal

if TYPE_CHECKING:
    from human_perceptron.maths.perceptron import Card

_MAX_CORRECTIONS = 500
_DOSE_DESCRIPTIONS = {
    "skewed-sample": "the share of tables kept, above 0 and at most {max_dose}",
    "wrong-labels": "a whole number of cards, from 0 to {max_dose}",
    "bad-ruler": "a factor above 0 and at most {max_dose}",
    "wrong-unit": "a whole number of cards, from 0 to {max_dose}",
}


def run_bias_command(
    path: options.FileArgument,
    exercise: Annotated[
        Literal["skewed-sample", "wrong-labels", "bad-ruler", "wrong-unit"],
        typer.Option("--exercise", help="What is done to the cards."),
    ],
    dose_text: Annotated[
        str,
        typer.Option(
            "--dose", metavar="D", help="The share of tables kept, a number of cards, or the ruler's factor."
        ),
    ],
    test_path: Annotated[
        Path,
        typer.Option("--test", metavar="FILE", help="Cards to test both lines on. They are not touched."),
    ],
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="Chooses the draws, and the cards that are touched.")
    ] = 0,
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
    """Train on a file as it is and after an exercise, and test both lines."""
    from random import Random

    from human_perceptron.maths import tampering
    from human_perceptron.maths.perceptron import (
        PUBLISHED_RATE,
        PUBLISHED_START,
        classify_card,
        count_correct_cards,
    )
    from human_perceptron.maths.training import generate_random_order, train_perceptron
    from human_perceptron.spreadsheets import ImportOptions
    from human_perceptron.spreadsheets.number_parsing import is_within_digit_limit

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
    dose_value = parse_decimal(dose_text)
    if (
        dose_value is None
        or not is_within_digit_limit(dose_value)
        or tampering.find_dose_problem(exercise, dose_value, len(bag.cards))
    ):
        expected_dose = _DOSE_DESCRIPTIONS[exercise].format(
            max_dose=tampering.get_max_dose(exercise, len(bag.cards))
        )
        raise CommandError(f"--dose for {exercise} is {expected_dose}, not {dose_text[:80]!r}")
    test_cards = options.load_test_cards(test_path, bag, import_options)
    cards_after_exercise = tampering.apply_tampering(bag.cards, exercise, dose_value, seed)
    cards_by_variant: dict[str, list[Card]] = {
        "clean": list(bag.cards),
        "tampered": [card for card in cards_after_exercise if card],
    }
    line_by_variant = {
        variant: train_perceptron(
            cards,
            PUBLISHED_START,
            PUBLISHED_RATE,
            generate_random_order(len(cards), Random(seed)),
            max_corrections=_MAX_CORRECTIONS,
        ).best_line
        for variant, cards in cards_by_variant.items()
    }
    if as_json:
        print_json(
            {
                variant: {
                    "cards": [options.format_card(bag, card) for card in cards_by_variant[variant]],
                    "line": line.format_coefficients(),
                    "accuracy": count_correct_cards(line, test_cards) / len(test_cards),
                }
                for variant, line in line_by_variant.items()
            }
        )
        return

    def format_accuracy(variant: str, cards: "list[Card]") -> str:
        correct_count = count_correct_cards(line_by_variant[variant], cards)
        return f"{correct_count / len(cards):.0%} ({correct_count:,} of {len(cards):,})"

    changed_count = sum(
        before != after for before, after in zip(bag.cards, cards_after_exercise, strict=True)
    )
    flipped_count = sum(
        classify_card(line_by_variant["clean"], card) != classify_card(line_by_variant["tampered"], card)
        for card in test_cards
    )
    test_cards_by_title = {"Accuracy": test_cards} | {
        f"  {bag.get_class_name(card_label)[:10]}": cards
        for card_label in (1, -1)
        if (cards := [card for card in test_cards if card.label == card_label])
    }
    rows = [("", "Clean", "Tampered"), ("Cards", *(f"{len(cards):,}" for cards in cards_by_variant.values()))]
    rows.append(("Best line", *(", ".join(line.format_coefficients()) for line in line_by_variant.values())))
    rows += [
        (title, format_accuracy("clean", cards), format_accuracy("tampered", cards))
        for title, cards in test_cards_by_title.items()
    ]
    column_width = max(len(row[1]) for row in rows) + 4
    print_rows((title, f"{clean:<{column_width}}{tampered}") for title, clean, tampered in rows)
    print_rows(
        [
            ("Touched", f"{changed_count:,} of {options.format_count(len(bag.cards), 'card')}"),
            ("Flipped", f"{flipped_count:,} of {options.format_count(len(test_cards), 'prediction')}"),
        ]
    )
