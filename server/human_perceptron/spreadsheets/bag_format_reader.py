"""Read an exported bag, which records its positive label, its set-aside cards and its scaling."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from human_perceptron.maths.decimals import EXACT, parse_decimal, round_half_up
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Label
from human_perceptron.spreadsheets import bag_format
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.label_detection import normalize_class
from human_perceptron.spreadsheets.number_parsing import find_decimal_signs, is_missing, parse_cell_number
from human_perceptron.spreadsheets.reader import DataTable
from human_perceptron.spreadsheets.rows import DataRow

_NUMERIC_COLUMNS = (
    bag_format.X_COLUMN,
    bag_format.Y_COLUMN,
    bag_format.X_READING_COLUMN,
    bag_format.Y_READING_COLUMN,
)
# The decimal places that a bag can be rounded to, with the default first.
_PRECISIONS = (2, 1, 3, 4)
_FURNITURE_CLASSES = ("table", "chair")


class ExportedBag(NamedTuple):
    """The fields of `ParsedCards` that an exported file determines. `_asdict` passes them on by name."""

    cards: tuple[Card, ...]
    row_numbers: tuple[int, ...]
    aside_cards: tuple[Card, ...]
    positive: str
    negative: str
    x_name: str
    y_name: str
    is_furniture: bool
    decimal_places: int


def unescape_cells(table: DataTable) -> DataTable:
    """Return `table` without formula escapes. A workbook has none, because its cells are typed."""
    if table.delimiter is None:
        return table
    return replace(
        table,
        rows=tuple(
            DataRow(row_number, tuple(map(bag_format.unescape_formula, cells)))
            for row_number, cells in table.rows
        ),
    )


def _is_aside(row: DataRow) -> bool:
    return row.get_cell(bag_format.ASIDE_COLUMN) not in ("", "0")


def remove_aside_rows(table: DataTable) -> DataTable:
    """Return `table` without the rows that are set aside. Raise SpreadsheetError if none remain."""
    rows = tuple(row for row in table.rows if not _is_aside(row))
    if not rows:
        raise SpreadsheetError("no_rows")
    return replace(table, rows=rows)


def _find_classes(table: DataTable, known_classes: tuple[str, str] | None) -> tuple[str, str] | None:
    """Return the positive and the negative label. If `table` has one label, `known_classes` gives the other.

    The majority of D decides the order, since a row may have been relabelled in a spreadsheet.
    """
    votes: Counter[str] = Counter()
    for row in table.rows:
        d = parse_decimal(row.get_cell(bag_format.D_COLUMN)) or 0
        votes[row.get_cell(bag_format.LABEL_COLUMN)] += (d > 0) - (d < 0)
    if len(votes) == 1 and known_classes is not None:
        [only_label] = votes
        if normalize_class(only_label) == normalize_class(known_classes[0]):
            return only_label, known_classes[1]
        return (
            (known_classes[0], only_label)
            if normalize_class(only_label) == normalize_class(known_classes[1])
            else None
        )
    if len(votes) != 2 or "" in votes:
        return None
    (positive, positive_votes), (negative, negative_votes) = votes.most_common()
    return (positive, negative) if positive_votes > negative_votes else None


def read_exported_bag(
    table: DataTable, use_readings: bool, known_classes: tuple[str, str] | None
) -> ExportedBag | None:
    """Return the cards of an exported bag: as played, or before scaling if `use_readings` is true.

    Return None if the two classes cannot be determined, so that `parse_cards` reports the cause.
    """
    features, powers, offsets = bag_format.parse_export_headers(table.headers)
    classes = _find_classes(table, known_classes if features else _FURNITURE_CLASSES)
    if classes is None:
        return None
    signs = find_decimal_signs(row.get_cell(column) for row in table.rows for column in _NUMERIC_COLUMNS)
    signs = signs or {"," if table.delimiter == ";" else "."}
    sign = signs.pop() if len(signs) == 1 else None

    def parse_number(row: DataRow, column: int) -> Decimal:
        if is_missing(row.get_cell(column)):
            raise SpreadsheetError("missing_value", row=row.number, column=table.headers[column])
        # An export never groups thousands, so a lone separator that is not `sign` is an edit.
        cell_sign = sign if sign and sign in row.get_cell(column) else None
        return parse_cell_number(row.get_cell(column), cell_sign, row.number, table.headers[column])

    def read_axis(row: DataRow, axis: int) -> tuple[Decimal, Decimal | None]:
        """Return the played value, and the reading after scaling but before rounding, if the row has one."""
        played_value = parse_number(row, bag_format.X_COLUMN + axis)
        if not use_readings or not row.get_cell(bag_format.X_READING_COLUMN + axis):
            return played_value, None
        return played_value, EXACT.scaleb(
            EXACT.subtract(parse_number(row, bag_format.X_READING_COLUMN + axis), offsets[axis]),
            -powers[axis],
        )

    values = {row.number: (read_axis(row, 0), read_axis(row, 1)) for row in table.rows}
    decimal_places = _infer_decimal_places([pair for pairs in values.values() for pair in pairs])

    def get_value(row: DataRow, axis: int) -> Decimal:
        played_value, unrounded_value = values[row.number][axis]
        if not use_readings:
            return played_value
        # Use the reading only if it rounds to the played value, which may have been edited since the export.
        value = (
            unrounded_value
            if unrounded_value is not None and round_half_up(unrounded_value, decimal_places) == played_value
            else played_value
        )
        return EXACT.add(EXACT.scaleb(value, powers[axis]), offsets[axis])

    def build_card(row: DataRow) -> Card:
        label: Label = TABLE if row.get_cell(bag_format.LABEL_COLUMN) == classes[0] else CHAIR
        name = str(row.get_cell(bag_format.NAME_COLUMN)) or str(row.number - (table.header_row_number or 0))
        return Card(name, label, get_value(row, 0), get_value(row, 1))

    rows = [row for row in table.rows if not _is_aside(row)]
    scaled_names = (
        table.headers[bag_format.X_COLUMN].removeprefix("x: "),
        table.headers[bag_format.Y_COLUMN].removeprefix("y: "),
    )
    x_name, y_name = features if use_readings and features else scaled_names
    return ExportedBag(
        cards=tuple(map(build_card, rows)),
        row_numbers=tuple(row.number for row in rows),
        aside_cards=tuple(build_card(row) for row in table.rows if _is_aside(row)),
        positive=str(classes[0]),
        negative=str(classes[1]),
        x_name=x_name,
        y_name=y_name,
        is_furniture=features is None and classes == _FURNITURE_CLASSES,
        decimal_places=decimal_places,
    )


def _infer_decimal_places(values: list[tuple[Decimal, Decimal | None]]) -> int:
    """Return the decimal places that reproduce the most played values from their unrounded values."""

    def count_matches(decimal_places: int) -> int:
        return sum(
            round_half_up(played_value if unrounded_value is None else unrounded_value, decimal_places)
            == played_value
            for played_value, unrounded_value in values
        )

    return max(_PRECISIONS, key=count_matches)
