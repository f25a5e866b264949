"""Shared options, and their parsers, for commands that take a file of cards, a card, a line or a rate."""

import sys
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from human_perceptron.cli.output import CommandError
from human_perceptron.maths.decimals import format_decimal, parse_decimal

if TYPE_CHECKING:
    from human_perceptron.maths.perceptron import Card, Line
    from human_perceptron.spreadsheets import ImportOptions, ParsedCards

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="Cards, as CSV, TSV, xlsx, xls or ods.")]
XOption = Annotated[
    str | None,
    typer.Option(
        "--x", metavar="COLUMN", help="The first feature's column: its header, or its position from 1."
    ),
]
YOption = Annotated[str | None, typer.Option("--y", metavar="COLUMN", help="The second feature's column.")]
LabelOption = Annotated[str | None, typer.Option("--label", metavar="COLUMN", help="The classes' column.")]
NameOption = Annotated[str | None, typer.Option("--name", metavar="COLUMN", help="The column of card names.")]
DecimalOption = Annotated[
    Literal["point", "comma"] | None,
    typer.Option("--decimal", help="The decimal sign, for values such as 1.250 that could be thousands."),
]
PositiveOption = Annotated[
    str | None,
    typer.Option("--positive", metavar="CLASS", help="The class with D = +1: tables, or the last in order."),
]
NegativeOption = Annotated[
    str | None,
    typer.Option(
        "--negative", metavar="CLASS", help="The class with D = -1. Name both to skip all other rows."
    ),
]
SheetOption = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="The sheet, if several hold a table.")
]
StartOption = Annotated[
    str, typer.Option("--start", metavar="A,B,C", help="The start line, a*x + b*y + c = 0.")
]
RateOption = Annotated[str, typer.Option("--rate", metavar="NUMBER", help="The learning rate.")]


def load_bag(
    path: Path, sheet_name: str | None, import_options: "ImportOptions", *, for_workshop: bool = False
) -> "ParsedCards":
    """Read the cards in `path`, and report on standard error the rows that gave no card.

    With `for_workshop`, read and validate the file as the host's screen does.
    """
    from human_perceptron.spreadsheets import (
        MAX_FILE_BYTES,
        SpreadsheetError,
        check_furniture_sizes,
        parse_cards,
        read_table,
    )

    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        bag = parse_cards(read_table(data, sheet_name), import_options, use_readings=for_workshop)
        if for_workshop:
            check_furniture_sizes(bag)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except SpreadsheetError as error:
        raise CommandError(f"{path}: {error}") from error
    # An exported bag is valid with one label in play, or none, but there is nothing to train on.
    missing_labels = [
        bag.get_class_name(label) for label in (1, -1) if all(card.label != label for card in bag.cards)
    ]
    # A test file, whose classes are known from the training file, may lack one of the two labels.
    if len(missing_labels) > (import_options.get_known_classes() is not None):
        cause = "that is not set aside" if bag.aside_cards else "in the file"
        raise CommandError(f"{path}: there is no card with the label {missing_labels[0]!r} {cause}")
    other_class_count, missing_value_count = bag.skipped.other_class, bag.skipped.missing_value
    if other_class_count + missing_value_count:
        row_count_text = format_count(other_class_count + missing_value_count, "row")
        print(
            f"skipped {row_count_text}: {other_class_count} of other classes, "
            f"{missing_value_count} with missing values",
            file=sys.stderr,
        )
    if bag.ignored.hidden:
        print(f"ignored {format_count(bag.ignored.hidden, 'hidden row')}", file=sys.stderr)
    if bag.ignored.summary:
        row_count_text = format_count(bag.ignored.summary, "row")
        print(f"ignored {row_count_text} of totals, notes or repeated headers", file=sys.stderr)
    return bag


def load_test_cards(path: Path, bag: "ParsedCards", import_options: "ImportOptions") -> "list[Card]":
    """Return the cards in `path`, with the labels of `bag`, which was read with `import_options`."""
    from msgspec.structs import replace

    from human_perceptron.spreadsheets.label_detection import match_classes

    if not (import_options.positive and import_options.negative):
        import_options = replace(import_options, positive=None, negative=None)
    test_options = replace(
        import_options,
        known_positive=bag.positive,
        known_negative=bag.negative,
        known_x=bag.x_name,
        known_y=bag.y_name,
    )
    test_bag = load_bag(path, None, test_options)
    label_sign = match_classes((test_bag.positive, test_bag.negative), (bag.positive, bag.negative))
    if label_sign is None:
        actual, expected = (
            f"{parsed_bag.positive} and {parsed_bag.negative}" for parsed_bag in (test_bag, bag)
        )
        raise CommandError(f"{path}: its classes are {actual}, not {expected}")
    return [replace(card, label=card.label * label_sign) for card in test_bag.cards]


def format_count(count: int, noun: str) -> str:
    """Return `count` with `noun`, in the plural unless `count` is 1."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_label_counts(bag: "ParsedCards") -> str:
    """Return the number of cards in `bag`, and the number in each class."""
    card_count, positive_count = len(bag.cards), sum(card.label > 0 for card in bag.cards)
    negative_count = card_count - positive_count
    return f"{card_count:,}: {positive_count:,} {bag.positive} (+1), {negative_count:,} {bag.negative} (-1)"


def describe_omitted_rows(bag: "ParsedCards") -> dict[str, dict[str, int]]:
    """Return the JSON keys for the rows that gave no card. `ignored` is present only if any were ignored."""
    from msgspec.structs import asdict

    ignored_counts = asdict(bag.ignored)
    return {"skipped": asdict(bag.skipped)} | (
        {"ignored": ignored_counts} if any(ignored_counts.values()) else {}
    )


def format_card(bag: "ParsedCards", card: "Card") -> dict[str, str]:
    """Return `card` as it appears in every command's JSON output."""
    x, y = format_decimal(card.x), format_decimal(card.y)
    return {"name": card.name, "label": bag.get_class_name(card.label), "x": x, "y": y}


def parse_line_option(text: str, option_name: str = "--start") -> "Line":
    """Parse `text` as a line's three coefficients. Raise CommandError, naming `option_name`, if invalid."""
    from human_perceptron.maths.perceptron import Line

    match [_parse_bounded_number(part) for part in _split_fields(text)]:
        case [Decimal() as a, Decimal() as b, Decimal() as c]:
            return Line(a, b, c)
    raise CommandError(
        f"{option_name} takes three plain numbers, as in {option_name}=1,-1,0, not {text[:80]!r}"
    )


def parse_card(text: str) -> "Card":
    """Parse `text` as a label, x and y. Raise CommandError if it is invalid."""
    from human_perceptron.maths.perceptron import CHAIR, TABLE, Card

    label_text, *number_texts = _split_fields(text)
    match label_text.strip().lower(), [_parse_bounded_number(part) for part in number_texts]:
        case ("table" | "chair") as name, [Decimal() as x, Decimal() as y]:
            return Card(name, TABLE if name == "table" else CHAIR, x, y)
    raise CommandError(
        f"--card takes table or chair and two plain numbers, as in --card=chair,0.5,0.25, not {text[:80]!r}"
    )


def parse_rate(text: str) -> Decimal:
    """Parse `text` as a positive learning rate. Raise CommandError if it is invalid."""
    rate = _parse_bounded_number(text)
    if rate is None or rate <= 0:
        raise CommandError(f"--rate takes a plain number above 0, as in --rate 0.1, not {text[:80]!r}")
    return rate


def _split_fields(text: str) -> list[str]:
    """Split `text` at semicolons if it has any (commas are then decimal signs), or else at commas."""
    return text.strip("()[] ").split(";" if ";" in text else ",")


def _parse_bounded_number(text: str) -> Decimal | None:
    """Return `text` as a number, or None if it is not a number or is out of bounds."""
    from human_perceptron.spreadsheets.number_parsing import is_within_digit_limit

    value = parse_decimal(text)
    return value if value is not None and is_within_digit_limit(value) else None
