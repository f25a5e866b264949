"""Convert the rows of a `DataTable` into cards."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, repeat

from msgspec import Struct
from msgspec.structs import replace

from human_perceptron.maths.decimals import EXACT, format_decimal
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Label
from human_perceptron.spreadsheets.bag_format import X_COLUMN, Y_COLUMN, is_export_layout
from human_perceptron.spreadsheets.bag_format_reader import (
    read_exported_bag,
    remove_aside_rows,
    unescape_cells,
)
from human_perceptron.spreadsheets.cleanup import extract_units, remove_summary_rows
from human_perceptron.spreadsheets.column_detection import (
    Feature,
    find_features,
    find_label_column,
    find_name_column,
)
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.header_parsing import parse_header
from human_perceptron.spreadsheets.label_detection import find_classes
from human_perceptron.spreadsheets.number_parsing import infer_decimal_sign, is_missing, parse_cell_number
from human_perceptron.spreadsheets.options import ImportOptions
from human_perceptron.spreadsheets.reader import DataTable
from human_perceptron.spreadsheets.rows import DataRow
from perceptron_protocol.limits import MAX_FURNITURE_SIZE

# If most values in a furniture column exceed these, the column cannot be in metres or square metres.
_MAX_LENGTH_METRES = 10
_MAX_AREA_SQUARE_METRES = 100
_DECIMAL_SIGNS = {"point": ".", "comma": ","}
_SAMPLE_ROW_COUNT = 100


class SkippedRowCounts(Struct, frozen=True):
    """Counts of the data rows that produced no card, by cause. The field names are CLI JSON keys."""

    other_class: int = 0
    missing_value: int = 0


class IgnoredRowCounts(Struct, frozen=True):
    """Counts of the rows that are not data. The field names are CLI JSON keys.

    `hidden` rows are hidden in the workbook. `summary` rows are totals, notes and repeated headers.
    """

    hidden: int = 0
    summary: int = 0


class ParsedCards(Struct, frozen=True, kw_only=True):
    """The cards of a file, with the names of its `positive` and `negative` classes and of its features.

    Furniture is tables (positive) and chairs, with x in m and y in m². `row_numbers` is parallel to `cards`.
    Only an exported bag has `aside_cards` and `decimal_places`.
    """

    cards: tuple[Card, ...]
    row_numbers: tuple[int, ...]
    positive: str
    negative: str
    x_name: str
    y_name: str
    is_furniture: bool
    headers: tuple[str, ...]
    skipped: SkippedRowCounts
    ignored: IgnoredRowCounts = IgnoredRowCounts()
    aside_cards: tuple[Card, ...] = ()
    decimal_places: int | None = None

    def get_class_name(self, label: Label) -> str:
        return self.positive if label == TABLE else self.negative

    def iterate_cards(self) -> Iterator[tuple[int | None, Card]]:
        """Yield each card with its row number, then each card that is set aside with None."""
        return chain(zip(self.row_numbers, self.cards, strict=True), zip(repeat(None), self.aside_cards))


def parse_cards(
    table: DataTable, options: ImportOptions | None = None, *, use_readings: bool = False
) -> ParsedCards:
    """Convert each data row of `table` into a card, or raise SpreadsheetError.

    Rows are skipped only if `options` names both classes. An exported bag gives its cards as they were played
    or, if `use_readings` is true, as they were before the workshop scaled them.
    """
    options = options or ImportOptions()
    known_classes = options.get_known_classes()
    if is_export_layout(table.headers):
        table = unescape_cells(table)
        if not options.selects_data() and (
            exported_bag := read_exported_bag(table, use_readings, known_classes)
        ):
            ignored_counts = IgnoredRowCounts(hidden=table.hidden_row_count)
            return ParsedCards(
                **exported_bag._asdict(),
                headers=table.headers,
                skipped=SkippedRowCounts(),
                ignored=ignored_counts,
            )
        table = remove_aside_rows(table)
        options = replace(
            options, x=options.x or table.headers[X_COLUMN], y=options.y or table.headers[Y_COLUMN]
        )
    label_index = find_label_column(table, options)
    row_count = len(table.rows)
    table = remove_summary_rows(table, label_index)
    name_index = find_name_column(table, options, label_index)
    table = extract_units(table, (label_index, name_index))
    classes = find_classes(table, label_index, options)
    has_furniture_classes = {classes.positive, classes.negative} == {"table", "chair"}
    x, y, are_sizes = find_features(table, options, label_index, has_furniture_classes)
    columns = [*x.factor_by_column, *y.factor_by_column]
    decimal_signs = {column: _find_decimal_sign(table, options, column, columns) for column in columns}

    cards, rows = [], []
    other_class_count = missing_value_count = 0
    for ordinal, row in enumerate(table.rows, 1):
        label = classes.label_by_spelling.get(row.get_cell(label_index))
        missing_columns = [column for column in columns if is_missing(row.get_cell(column))]
        if label is None and row.get_cell(label_index) in classes.label_by_spelling:
            other_class_count += 1
        elif label is None or missing_columns:
            if options.positive is None or options.negative is None:
                column = label_index if label is None else missing_columns[0]
                raise SpreadsheetError("missing_value", row=row.number, column=table.headers[column])
            missing_value_count += 1
        else:
            name = "" if name_index is None else str(row.get_cell(name_index))
            values = (
                _compute_feature_value(table, row, x, decimal_signs),
                _compute_feature_value(table, row, y, decimal_signs),
            )
            cards.append(Card(name or str(ordinal), label, *values))
            rows.append(row)

    for expected_label, name in ((TABLE, classes.positive), (CHAIR, classes.negative)):
        if all(card.label != expected_label for card in cards) and not (known_classes and cards):
            raise SpreadsheetError("empty_class", column=table.headers[label_index], value=name)
    if has_furniture_classes and are_sizes:
        for column in columns:
            _check_metres(table, rows, column, decimal_signs[column])
    is_furniture = has_furniture_classes and are_sizes and classes.positive == "table"
    return ParsedCards(
        cards=tuple(cards),
        row_numbers=tuple(row.number for row in rows),
        positive=classes.positive,
        negative=classes.negative,
        x_name="height (m)" if is_furniture else x.name,
        y_name="area (m²)" if is_furniture else y.name,
        is_furniture=is_furniture,
        headers=tuple(map(str, table.headers)),
        skipped=SkippedRowCounts(other_class_count, missing_value_count),
        ignored=IgnoredRowCounts(table.hidden_row_count, row_count - len(table.rows)),
    )


def check_furniture_sizes(bag: ParsedCards) -> None:
    """Raise SpreadsheetError if `bag` is furniture with a size that a workshop would refuse."""
    if not bag.is_furniture:
        return
    for row, card in bag.iterate_cards():
        for column, size in ((bag.x_name, card.x), (bag.y_name, card.y)):
            if not 0 < size <= MAX_FURNITURE_SIZE:
                raise SpreadsheetError("not_a_size", row=row, column=column, value=format_decimal(size))


def is_plausible_furniture(cards: Sequence[Card]) -> bool:
    """Return whether x and y could be heights in m and areas in m²."""
    return all(0 < card.x <= _MAX_LENGTH_METRES and 0 < card.y <= _MAX_AREA_SQUARE_METRES for card in cards)


def _find_decimal_sign(
    table: DataTable, options: ImportOptions, column: int, feature_columns: list[int]
) -> str | None:
    if options.decimal in _DECIMAL_SIGNS:
        return _DECIMAL_SIGNS[options.decimal]
    other_cells = chain(
        (row.get_cell(other_column) for row in table.rows for other_column in feature_columns),
        (cell for row in table.rows[:_SAMPLE_ROW_COUNT] for cell in row.cells),
    )
    return infer_decimal_sign([row.get_cell(column) for row in table.rows], other_cells, table.delimiter)


def _compute_feature_value(
    table: DataTable, row: DataRow, feature: Feature, decimal_signs: dict[int, str | None]
) -> Decimal:
    product = Decimal(1)
    for column, factor in feature.factor_by_column.items():
        cell_value = parse_cell_number(
            row.get_cell(column), decimal_signs[column], row.number, table.headers[column]
        )
        product = EXACT.multiply(product, EXACT.multiply(cell_value, factor))
    return product


def _check_metres(table: DataTable, rows: Sequence[DataRow], column: int, decimal_sign: str | None) -> None:
    """Raise SpreadsheetError if `column` has no unit and most of its values are too large to be in metres.

    A single outlier is accepted as a card.
    """
    header_text = table.headers[column]
    header = parse_header(header_text)
    if header.unit:
        return
    max_value = _MAX_AREA_SQUARE_METRES if header.meaning == "area" else _MAX_LENGTH_METRES
    implausible_rows = [
        row
        for row in rows
        if parse_cell_number(row.get_cell(column), decimal_sign, row.number, header_text) > max_value
    ]
    if 2 * len(implausible_rows) > len(rows):
        raise SpreadsheetError(
            "unit_needed",
            row=implausible_rows[0].number,
            column=header_text,
            value=implausible_rows[0].get_cell(column),
        )
