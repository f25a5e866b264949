"""Find a table's header among its first rows, and the rows of units or column types below it."""

from collections import Counter
from typing import NamedTuple

from human_perceptron.spreadsheets.bag_format import is_export_layout
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.header_parsing import append_unit, is_unit, parse_header, split_words
from human_perceptron.spreadsheets.limits import HEADER_SEARCH_ROWS
from human_perceptron.spreadsheets.number_parsing import is_missing, is_numeric_cell
from human_perceptron.spreadsheets.rows import DataRow

_UNIT_ROW_TITLES = {"unit", "units", "unite", "unites", "einheit", "einheiten", "unidad", "unidades"}
_MAX_UNIT_LENGTH = 20
# The second and third header rows of Orange's .tab format.
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "t", "time"}
_ORANGE_FLAGS = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}
_YEARS = range(1900, 2101)


class TableLayout(NamedTuple):
    """`header_row` is None if the table has no header. `label_index` is a label column that it declares."""

    headers: tuple[str, ...]
    header_row: DataRow | None
    body: list[DataRow]
    label_index: int | None = None


class _DataProfile:
    """Statistics of a table's first rows: which columns are numeric, and which texts the others contain."""

    def __init__(self, rows: list[DataRow]) -> None:
        self.numeric_indices_by_row = {row.number: _find_numeric_indices(row) for row in rows}
        self._data_rows = [row for row in rows if len(self.numeric_indices_by_row[row.number]) >= 2]
        counts = Counter(
            index for row in self._data_rows for index in self.numeric_indices_by_row[row.number]
        )
        self.numeric_columns = {index for index, count in counts.items() if 2 * count > len(self._data_rows)}
        self._text_counts = Counter(text for row in self._data_rows for text in self._get_texts(row))

    def _get_texts(self, row: DataRow) -> list[tuple[int, str]]:
        numeric_indices = self.numeric_indices_by_row[row.number]
        return [
            (index, cell.casefold())
            for index, cell in enumerate(row.cells)
            if index not in numeric_indices and not is_missing(cell)
        ]

    def has_text_in_numeric_columns(self, row: DataRow) -> bool:
        return sum(index in self.numeric_columns for index, _ in self._get_texts(row)) >= 2

    def is_data(self, row: DataRow) -> bool:
        """Return whether `row` is a card, even one with a missing or mistyped value."""
        texts, number_count = self._get_texts(row), len(self.numeric_indices_by_row[row.number])
        if self.has_text_in_numeric_columns(row):
            return False
        self_match_count = int(number_count >= 2)
        if any(self._text_counts[text] > self_match_count for text in texts):
            return len(row.cells) >= 2
        if number_count < 2:
            return False
        # "x" and "y" are also labels, as in y/n.
        if any(parse_header(text).meaning not in (None, "x", "y") for _, text in texts):
            return False
        return not self._has_column_numbers(row)

    def _has_column_numbers(self, row: DataRow) -> bool:
        """Return whether the numbers in the first row are years, or the 0, 1, 2 that pandas writes."""
        first_row, *other_rows = self._data_rows
        if row is not first_row or not other_rows:
            return False
        indices = self.numeric_indices_by_row[row.number]
        cells = [row.cells[index] for index in indices]
        if any(
            other_row.get_cell(index) == row.cells[index]
            for other_row in other_rows
            for index in indices[-1:]
        ):
            return False
        if len(cells) >= 3 and cells == [str(index) for index in range(len(cells))]:
            return True
        return all(map(_is_year, cells)) and not all(
            _is_year(other_rows[0].get_cell(index)) for index in indices
        )

    def is_unit_row(self, row: DataRow, header: DataRow) -> bool:
        units = _get_units(row, header)
        if not units:
            return set(row.cells) <= {"", "-", "–"}  # A dash marks a column that has no unit.
        if any(map(is_numeric_cell, row.cells)):
            return False
        # A card with the label "m" and missing values has a unit's text, but in the wrong column.
        if self.numeric_columns and self.numeric_columns.isdisjoint(units):
            return False
        return all(
            is_unit(unit) or (index in self.numeric_columns and len(unit) <= _MAX_UNIT_LENGTH)
            for index, unit in units.items()
        )


def find_layout(rows: list[DataRow]) -> TableLayout:
    """Split non-empty `rows` into header and body. Without a header, columns are named #1, #2 and so on."""
    if is_export_layout(rows[0].cells):
        return TableLayout(rows[0].cells, rows[0], rows[1:])
    profile = _DataProfile(rows[: 2 * HEADER_SEARCH_ROWS])
    first_rows = rows[:HEADER_SEARCH_ROWS]
    data_row_numbers = {row.number for row in first_rows if profile.is_data(row)}
    candidates = [row for row in first_rows if row.number not in data_row_numbers and _can_be_header(row)]
    first_data_number, last_data_number = min(data_row_numbers, default=0), max(data_row_numbers, default=0)
    # A title with two numbers looks like data, so a header may also come after the first such row.
    plausible_headers = [
        row
        for row in candidates
        if row.number < first_data_number
        or _count_known_headers(row) >= 2
        or (row.number < last_data_number and profile.has_text_in_numeric_columns(row))
    ]
    if data_row_numbers and not plausible_headers:
        return _build_headerless_layout(rows, profile, first_data_number)
    header = max(plausible_headers or candidates or first_rows, key=_score_header)
    header_index = rows.index(header)
    headers, body = header.cells, rows[header_index + 1 :]
    label_index = None
    if body and _is_orange_type_row(body[0]):
        del body[0]
        if body and set(body[0].cells) <= _ORANGE_FLAGS:
            flags = body.pop(0).cells[: len(headers)]
            label_index = next((index for index, flag in enumerate(flags) if flag in ("class", "c")), None)
    elif body and profile.is_unit_row(body[0], header):
        units = _get_units(body.pop(0), header)
        headers = tuple(append_unit(text, units.get(index, "")) for index, text in enumerate(headers))
    if len(headers) >= 3:
        _check_titles(rows[:header_index], body)
    return TableLayout(headers, header, body, label_index)


def _build_headerless_layout(
    rows: list[DataRow], profile: _DataProfile, first_data_number: int
) -> TableLayout:
    start_index = next(index for index, row in enumerate(rows) if row.number == first_data_number)
    # An incomplete card directly above the data must cause an error, not be skipped as a title.
    while (
        start_index
        and len((previous_row := rows[start_index - 1]).cells) >= 2
        and previous_row.number + 1 == rows[start_index].number
        and profile.numeric_columns.intersection(profile.numeric_indices_by_row[previous_row.number])
    ):
        start_index -= 1
    body = rows[start_index:]
    column_count = max(len(row.cells) for row in body)
    return TableLayout(tuple(f"#{position}" for position in range(1, column_count + 1)), None, body)


def _find_numeric_indices(row: DataRow) -> tuple[int, ...]:
    return tuple(index for index, cell in enumerate(row.cells) if cell and is_numeric_cell(cell))


def has_two_numbers(row: DataRow) -> bool:
    return len(_find_numeric_indices(row)) >= 2


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdecimal() and int(cell) in _YEARS


def _count_known_headers(row: DataRow) -> int:
    return len({parse_header(cell).meaning for cell in set(row.cells)} - {None})


def _can_be_header(row: DataRow) -> bool:
    filled_count = sum(map(bool, row.cells))
    return filled_count >= 2 and (len(row.cells) >= 3 or _count_known_headers(row) == 2)


def _score_header(row: DataRow) -> int:
    """Score the distinct texts, known headers twice: a title has fewer cells than the header."""
    texts = {cell for cell in row.cells if not is_missing(cell) and not is_numeric_cell(cell)}
    # A title may be a key and its values, such as `Date:`.
    return (
        len(texts)
        + _count_known_headers(row)
        - (row.get_cell(0).endswith(":") and not row.cells[-1].endswith(":"))
    )


def _get_units(row: DataRow, header: DataRow) -> dict[int, str]:
    """Return the cells of `row` that could be units. A cell merged with the header above repeats it."""
    return {
        index: cell.strip("()[]")
        for index, cell in enumerate(row.cells)
        if not is_missing(cell)
        and cell != header.get_cell(index)
        and " ".join(split_words(cell[:_MAX_UNIT_LENGTH])) not in _UNIT_ROW_TITLES
    }


def _is_orange_type_row(row: DataRow) -> bool:
    """Return whether `row` lists Orange column types. A discrete type may be its space-separated values."""
    return sum(cell in ("c", "continuous") for cell in row.cells) >= 2 and all(
        not cell or cell in _ORANGE_TYPES or " " in cell for cell in row.cells
    )


def _check_titles(titles: list[DataRow], body: list[DataRow]) -> None:
    """Raise SpreadsheetError if a row above the header looks like a card.

    That happens if the header was sorted among the data, or if the sheet has a second table.
    """
    numeric_titles = list(filter(has_two_numbers, titles))
    if not numeric_titles:
        return
    shapes = {_find_numeric_indices(row) for row in body[:HEADER_SEARCH_ROWS]}
    for row in numeric_titles:
        if len(numeric_titles) > 2 or _find_numeric_indices(row) in shapes:
            raise SpreadsheetError("above_header", row=row.number)
