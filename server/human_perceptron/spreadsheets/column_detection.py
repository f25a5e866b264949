"""Determine which columns hold the label, the name and the two features."""

import re
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from human_perceptron.spreadsheets.errors import ColumnRole, SpreadsheetError
from human_perceptron.spreadsheets.header_parsing import Meaning, parse_header, split_words
from human_perceptron.spreadsheets.label_detection import count_class_rows, normalize_class
from human_perceptron.spreadsheets.number_parsing import is_missing, is_numeric_cell
from human_perceptron.spreadsheets.options import ImportOptions
from human_perceptron.spreadsheets.reader import DataTable

_SAMPLE_ROW_COUNT = 100
_MAX_LABEL_SPELLINGS = 6


class Feature(NamedTuple):
    """A card's x or y: the product of one or two columns, each multiplied by its unit conversion factor."""

    name: str
    factor_by_column: dict[int, Decimal]


class Features(NamedTuple):
    """Both features. If `are_sizes` is true, they are a height and an area, converted to m and m²."""

    x: Feature
    y: Feature
    are_sizes: bool


def is_matching_header(header: str, name: str) -> bool:
    """Return whether `header` is `name`, ignoring case, accents, punctuation and a unit in parentheses."""
    return (
        split_words(name) in (split_words(header), split_words(header.rpartition(" (")[0]))
        and split_words(name) != []
    )


def find_named_column(table: DataTable, name: str, role: ColumnRole) -> int:
    """Return the column with header `name`, in any spelling or language, or else at position `name`.

    With a leading #, `name` is a position even if a header has the same text.
    """
    headers, parsed_header = list(enumerate(table.headers)), parse_header(name)
    position = int(match[1]) if (match := re.fullmatch(r"#?([0-9]{1,9})", name)) else 0
    position_matches = [position - 1] if 1 <= position <= len(headers) else []
    matching_columns = (
        (position_matches if name.startswith("#") else [])
        or [column for column, text in headers if text and text == name]
        or position_matches
        or [column for column, text in headers if split_words(text) == split_words(name) != []]
        or [column for column, text in headers if is_matching_header(text, name)]
        or (
            _find_columns_by_meaning(table, parsed_header.meaning)
            if parsed_header.meaning and not parsed_header.unit
            else []
        )
    )
    if not matching_columns:
        raise SpreadsheetError("unknown_column", value=name, role=role, candidates=table.headers)
    return _require_single_column(table, matching_columns, role)


def find_label_column(table: DataTable, options: ImportOptions) -> int:
    """Return the label column's index, from `options` or the file's metadata, headers or values."""
    if options.label is not None:
        return find_named_column(table, options.label, "label")
    if table.label_index is not None:
        return table.label_index
    matching_columns = _find_columns_by_meaning(table, "class") or _find_columns_by_meaning(table, "kind")
    if matching_columns:
        return _require_single_column(table, matching_columns, "label")
    name_by_role: dict[ColumnRole, str | None] = {"x": options.x, "y": options.y, "name": options.name}
    chosen_columns = {
        find_named_column(table, name, role) for role, name in name_by_role.items() if name is not None
    }
    columns = [column for column, text in enumerate(table.headers) if text and column not in chosen_columns]
    text_columns = [column for column in columns if _is_text(table, column)]
    if len(text_columns) > 1:
        text_columns = [column for column in text_columns if column != _find_name_header(table)]
    if len(text_columns) == 1 and not (len(table.rows) > 2 and _is_unique(table, text_columns[0])):
        return text_columns[0]
    # The headers are inconclusive, so look for the named or known classes, or for any values that repeat.
    names = (options.positive, options.negative, *(options.get_known_classes() or ()), "table", "chair")
    expected_classes = {normalize_class(name) for name in names if name is not None}
    classes_by_column = {
        column: {normalize_class(cell) for cell in cells}
        for column in columns
        if 0 < len(cells := set(_get_sample_cells(table, column))) <= _MAX_LABEL_SPELLINGS
    }
    repeating_columns = [column for column in text_columns if not _is_unique(table, column)]
    binary_columns = [
        column
        for column in classes_by_column
        if len(table.rows) > 2 and not repeating_columns and len(count_class_rows(table, column)) == 2
    ]
    # By convention, the last column of a data set without a header is its label.
    last_columns = [
        column for column in binary_columns if table.header_row_number is None and column == columns[-1]
    ]
    for matching_columns in (
        [column for column in classes_by_column if classes_by_column[column] <= expected_classes],
        repeating_columns,
        binary_columns,
        last_columns,
        text_columns,
    ):
        if len(matching_columns) == 1:
            return matching_columns[0]
    raise SpreadsheetError("column_needed", role="label", candidates=table.headers)


def find_name_column(table: DataTable, options: ImportOptions, label_index: int) -> int | None:
    """Return the chosen column, or one with a name's header, or the only text column without repeats."""
    if options.name is not None:
        return find_named_column(table, options.name, "name")
    if (column := _find_name_header(table, label_index)) is not None:
        return column
    unique_columns = [
        column
        for column in range(len(table.headers))
        if column != label_index and _is_text(table, column) and _is_unique(table, column)
    ]
    return unique_columns[0] if len(unique_columns) == 1 else None


def _find_name_header(table: DataTable, label_index: int | None = None) -> int | None:
    matching_columns = _find_columns_by_meaning(table, "name") + _find_columns_by_meaning(table, "identifier")
    return next((column for column in matching_columns if column != label_index), None)


def _find_known_features(table: DataTable, options: ImportOptions, label_index: int) -> list[list[int]]:
    """Return the columns that have the names of the known bag's x and y, or nothing unless both exist."""
    matches = [
        [
            column
            for column, text in enumerate(table.headers)
            if name and column != label_index and is_matching_header(text, name)
        ]
        for name in (options.known_x, options.known_y)
    ]
    return matches if all(len(columns) == 1 for columns in matches) and matches[0] != matches[1] else []


def find_features(
    table: DataTable, options: ImportOptions, label_index: int, has_furniture_classes: bool
) -> Features:
    """Return x and y, from `options`, the headers, or the only two numeric columns.

    If the table has a height but no area, y is the product of two sides, such as width and depth.
    """
    x_candidates = (
        [find_named_column(table, options.x, "x")]
        if options.x is not None
        else _find_columns_by_meaning(table, "x")
    )
    y_candidates = (
        [find_named_column(table, options.y, "y")]
        if options.y is not None
        else _find_columns_by_meaning(table, "y")
    )
    if (
        options.x is None
        and options.y is None
        and (known_features := _find_known_features(table, options, label_index))
    ):
        x_candidates, y_candidates = known_features
        options = replace(options, x=options.known_x, y=options.known_y)
    height_columns = _find_columns_by_meaning(table, "height")
    area_columns = _find_columns_by_meaning(table, "area")
    side_columns = [] if area_columns or options.y is not None else _find_side_columns(table)
    if height_columns and (area_columns or side_columns):
        # In a table that has sizes, columns headed x and y are more likely a position in the room.
        x_candidates, y_candidates = (
            (height_columns if options.x is None else x_candidates),
            (area_columns if options.y is None else y_candidates),
        )
    x_candidates, y_candidates = x_candidates or height_columns, y_candidates or area_columns
    if not x_candidates or not (y_candidates or side_columns):
        # Only one furniture size was found, and the other numeric column could be a width or a price.
        if has_furniture_classes and (height_columns or area_columns):
            raise SpreadsheetError(
                "column_needed", role="y" if x_candidates else "x", candidates=table.headers
            )
        x_candidates, y_candidates = _infer_numeric_columns(
            table, {label_index, find_name_column(table, options, label_index)}, x_candidates, y_candidates
        )
    x_columns = [_require_single_column(table, x_candidates, "x")]
    y_columns = [_require_single_column(table, y_candidates, "y")] if y_candidates else side_columns
    used_columns = [label_index, *x_columns, *y_columns]
    if len(set(used_columns)) < len(used_columns):
        raise SpreadsheetError("same_column", column=table.headers[max(used_columns, key=used_columns.count)])

    headers = {column: parse_header(table.headers[column]) for column in x_columns + y_columns}
    are_sizes = headers[x_columns[0]].meaning == "height" and (
        not y_candidates or headers[y_columns[0]].meaning == "area"
    )
    unknown_unit_columns = [
        column for column, header in headers.items() if header.get_metric_factor() is None
    ]
    if are_sizes and unknown_unit_columns and has_furniture_classes:
        column = unknown_unit_columns[0]
        raise SpreadsheetError(
            "unknown_unit",
            row=table.header_row_number,
            column=table.headers[column],
            value=headers[column].unit,
        )
    if are_sizes and not unknown_unit_columns:
        return Features(
            _build_metric_feature(table, x_columns, "height (m)"),
            _build_metric_feature(table, y_columns, "area (m²)"),
            are_sizes=True,
        )
    return Features(
        _build_unconverted_feature(table, x_columns),
        _build_unconverted_feature(table, y_columns),
        are_sizes=False,
    )


def _find_columns_by_meaning(table: DataTable, meaning: Meaning) -> list[int]:
    """Return the columns whose header has `meaning`, preferring "height (cm)" to "height of the box"."""
    headers = {column: parse_header(text) for column, text in enumerate(table.headers)}
    matching_columns = [column for column, header in headers.items() if header.meaning == meaning]
    return [
        column for column in matching_columns if headers[column].get_metric_factor() is not None
    ] or matching_columns


def _require_single_column(table: DataTable, columns: list[int], role: ColumnRole) -> int:
    """Return the only element of `columns`. Raise SpreadsheetError if several columns could have `role`."""
    if len(columns) > 1:
        headers = (table.headers[column] for column in columns)
        raise SpreadsheetError("ambiguous_column", row=table.header_row_number, role=role, candidates=headers)
    return columns[0]


def _find_side_columns(table: DataTable) -> list[int]:
    """Return the width and depth columns, or [] if there is no height. A length can replace either."""
    width_columns = _find_columns_by_meaning(table, "width")
    depth_columns = _find_columns_by_meaning(table, "depth")
    length_columns = _find_columns_by_meaning(table, "length")
    sides = [columns for columns in (width_columns, depth_columns, length_columns) if columns][:2]
    if len(sides) < 2 or not _find_columns_by_meaning(table, "height"):
        return []
    return [_require_single_column(table, columns, "y") for columns in sides]


def _infer_numeric_columns(
    table: DataTable, excluded_columns: set[int | None], x_candidates: list[int], y_candidates: list[int]
) -> tuple[list[int], list[int]]:
    """Fill each empty candidate list from the unused numeric columns, if their count is exactly right."""
    used_columns = {*excluded_columns, *x_candidates, *y_candidates}
    unused_columns = [
        column
        for column, text in enumerate(table.headers)
        if column not in used_columns and text and _is_numeric(table, column)
    ]
    if len(unused_columns) != (not x_candidates) + (not y_candidates):
        raise SpreadsheetError("column_needed", role="y" if x_candidates else "x", candidates=table.headers)
    return x_candidates or unused_columns[:1], y_candidates or unused_columns[-1:]


def _get_sample_cells(table: DataTable, column: int) -> list[str]:
    return [cell for row in table.rows[:_SAMPLE_ROW_COUNT] if not is_missing(cell := row.get_cell(column))]


def _is_numeric(table: DataTable, column: int) -> bool:
    cells = _get_sample_cells(table, column)
    return 2 * sum(map(is_numeric_cell, cells)) > len(cells)


def _is_text(table: DataTable, column: int) -> bool:
    return not _is_numeric(table, column) and any(row.get_cell(column) for row in table.rows)


def _is_unique(table: DataTable, column: int) -> bool:
    """Return whether every row has a value in `column`, and no two have the same."""
    return len({row.get_cell(column).casefold() for row in table.rows} - {""}) == len(table.rows)


def _build_unconverted_feature(table: DataTable, columns: list[int]) -> Feature:
    return Feature(
        " × ".join(table.headers[column] for column in columns), dict.fromkeys(columns, Decimal(1))
    )


def _build_metric_feature(table: DataTable, columns: list[int], name: str) -> Feature:
    """Return a feature `name` that converts `columns` to metres, if any of their headers has a unit."""
    headers = [parse_header(table.headers[column]) for column in columns]
    factors = {
        column: header.get_metric_factor() or Decimal(1)
        for column, header in zip(columns, headers, strict=True)
    }
    if not any(header.unit for header in headers):
        return _build_unconverted_feature(table, columns)
    return Feature(name, factors)
