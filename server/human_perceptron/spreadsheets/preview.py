"""Build the preview of an uploaded file, which the host reviews before its cards enter the bag."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from human_perceptron.maths.decimals import format_decimal, round_half_up
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.spreadsheets.card_parser import (
    ParsedCards,
    check_furniture_sizes,
    is_plausible_furniture,
    parse_cards,
)
from human_perceptron.spreadsheets.cleanup import remove_summary_rows
from human_perceptron.spreadsheets.column_detection import find_label_column
from human_perceptron.spreadsheets.errors import SpreadsheetError, truncate_text
from human_perceptron.spreadsheets.header_parsing import split_words
from human_perceptron.spreadsheets.label_detection import count_class_rows, match_classes
from human_perceptron.spreadsheets.options import ImportOptions
from human_perceptron.spreadsheets.reader import read_table
from perceptron_protocol import limits
from perceptron_protocol.http_types import FileAddition, FileCards, FilePreview, FileProblem
from perceptron_protocol.types import CardInput, Subject

_PREVIEW_ROW_COUNT = 5
_MAX_CLASS_COUNT = 50
_ASIDE_CARD_COUNT = 6
# A workshop's bag rejects larger numbers.
_MAX_INTEGER_DIGITS = 15


def build_preview(
    source: bytes | str, sheet_name: str | None, options: ImportOptions, sample_size: int | None, seed: str
) -> FilePreview:
    """Return the first rows of `source`, and either its cards or the problem that prevents parsing them.

    With a `sample_size`, the cards are a random sample that `seed` determines.
    """
    headers: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    classes: tuple[str, ...] = ()
    try:
        table = read_table(source, sheet_name)
        headers = tuple(map(truncate_text, table.headers))
        rows = tuple(
            tuple(map(truncate_text, row.cells[: len(headers)])) for row in table.rows[:_PREVIEW_ROW_COUNT]
        )
        with suppress(SpreadsheetError):  # `parse_cards` raises the same error below.
            label_index = find_label_column(table, options)
            row_count_by_class = count_class_rows(remove_summary_rows(table, label_index), label_index)
            classes = tuple(map(truncate_text, islice(row_count_by_class, _MAX_CLASS_COUNT)))
        bag = parse_cards(table, options, use_readings=True)
        file_cards = _build_file_cards(bag, sample_size, Random(seed))
        addition = _build_addition(bag, file_cards, options, has_header=table.header_row_number is not None)
        return FilePreview(headers, rows, classes, replace(file_cards, addition=addition), None)
    except SpreadsheetError as error:
        return build_error_preview(error, headers, rows, classes)


def build_error_preview(
    error: SpreadsheetError,
    headers: tuple[str, ...] = (),
    rows: tuple[tuple[str, ...], ...] = (),
    classes: tuple[str, ...] = (),
) -> FilePreview:
    """Return a preview that reports `error`, with the parts of the table that could be read."""
    problem = FileProblem(
        error.code, error.row, error.column, error.value, error.candidates, error.role, error.limit
    )
    return FilePreview(headers, rows, classes, None, problem)


def _sample_card_indices(
    cards: Sequence[Card], indices: Sequence[int], sample_size: int, rng: Random
) -> list[int]:
    """Return a sorted sample of `indices`, with the two labels as balanced as `cards` allow."""
    table_indices, chair_indices = (
        [index for index in indices if cards[index].label == label] for label in (TABLE, CHAIR)
    )
    table_count = min(len(table_indices), max(sample_size // 2, sample_size - len(chair_indices)))
    return sorted(
        rng.sample(table_indices, table_count)
        + rng.sample(chair_indices, min(len(chair_indices), sample_size - table_count))
    )


def _build_reading(card: Card) -> CardInput:
    # A file's numbers may exceed the protocol's length limit. Scaling would round the extra digits away.
    x, y = (
        format_decimal(round_half_up(value, limits.MAX_NUMBER_LENGTH - 4 - max(0, value.adjusted())))
        for value in (card.x, card.y)
    )
    return CardInput(truncate_text(card.name, limits.MAX_TITLE_LENGTH), card.label, x, y)


def _build_file_cards(bag: ParsedCards, sample_size: int | None, rng: Random) -> FileCards:
    """Validate `bag`, select its cards or a sample, and set a few of the unselected cards aside.

    If the selection exceeds a bag's capacity, no cards are selected, and `total` tells the client why.
    """
    check_furniture_sizes(bag)
    for row, card in bag.iterate_cards():
        for column, value in ((bag.x_name, card.x), (bag.y_name, card.y)):
            if value.copy_abs() > 10**_MAX_INTEGER_DIGITS:
                raise SpreadsheetError(
                    "too_many_digits",
                    row=row,
                    column=column,
                    value=format_decimal(value),
                    limit=_MAX_INTEGER_DIGITS,
                )
    all_indices = range(len(bag.cards))
    chosen_indices = (
        all_indices if sample_size is None else _sample_card_indices(bag.cards, all_indices, sample_size, rng)
    )
    if len(chosen_indices) > limits.MAX_CARDS:
        chosen_indices = all_indices = range(0)
    remaining_indices = sorted(set(all_indices) - set(chosen_indices))
    free_slot_count = limits.MAX_CARDS - len(chosen_indices)
    aside_cards = bag.aside_cards[:free_slot_count] or [
        bag.cards[index]
        for index in _sample_card_indices(
            bag.cards, remaining_indices, min(_ASIDE_CARD_COUNT, free_slot_count), rng
        )
    ]
    names = (
        truncate_text(name, limits.MAX_NAME_LENGTH)
        for name in (bag.positive, bag.negative, bag.x_name, bag.y_name)
    )
    return FileCards(
        subject=None if bag.is_furniture else Subject(*names),
        cards=tuple(_build_reading(bag.cards[index]) for index in chosen_indices),
        aside=tuple(map(_build_reading, aside_cards)),
        total=len(bag.cards),
        other_class=bag.skipped.other_class,
        missing_value=bag.skipped.missing_value,
        hidden_rows=bag.ignored.hidden,
        summary_rows=bag.ignored.summary,
        decimals=bag.decimal_places,
        addition=None,
    )


def _build_addition(
    bag: ParsedCards, file_cards: FileCards, options: ImportOptions, has_header: bool
) -> FileAddition | None:
    """Return `file_cards` with the known bag's labels and axes, or None if they do not fit that bag."""
    known_classes = options.get_known_classes()
    label_sign = known_classes and match_classes((bag.positive, bag.negative), known_classes)
    if not label_sign:
        return None
    is_transposed = False
    if options.known_x is None or options.known_y is None:
        if not bag.is_furniture and not is_plausible_furniture(bag.cards):
            return None
        has_matching_features = bag.is_furniture or not has_header
    else:
        names = (
            truncate_text(bag.x_name, limits.MAX_NAME_LENGTH),
            truncate_text(bag.y_name, limits.MAX_NAME_LENGTH),
        )
        is_direct = _is_same_feature(names[0], options.known_x) and _is_same_feature(
            names[1], options.known_y
        )
        is_transposed = (
            not is_direct
            and _is_same_feature(names[1], options.known_x)
            and _is_same_feature(names[0], options.known_y)
        )
        has_matching_features = is_direct or is_transposed or not has_header

    def convert_reading(reading: CardInput) -> CardInput:
        x, y = (reading.y, reading.x) if is_transposed else (reading.x, reading.y)
        return CardInput(reading.name, TABLE if reading.label == label_sign else CHAIR, x, y)

    return FileAddition(
        tuple(map(convert_reading, file_cards.cards)),
        tuple(map(convert_reading, file_cards.aside)),
        has_matching_features,
    )


def _is_same_feature(name: str, known_name: str) -> bool:
    return name == known_name or split_words(name) == split_words(known_name) != []
