"""Prepare a table's rows for parsing: remove totals and notes, and move shared units into the headers."""

from collections import Counter
from collections.abc import Collection
from statistics import mode

from msgspec.structs import replace

from human_perceptron.spreadsheets.header_parsing import append_unit, split_words
from human_perceptron.spreadsheets.number_parsing import (
    is_missing,
    is_number,
    is_numeric_cell,
    split_quantity,
)
from human_perceptron.spreadsheets.reader import DataTable
from human_perceptron.spreadsheets.rows import DataRow

_TOTAL_WORDS = {
    *("total", "totals", "subtotal", "sum", "average", "avg", "mean", "median", "minimum", "maximum"),
    *("totaux", "somme", "moyenne", "mediane"),
    *("summe", "gesamt", "insgesamt", "ergebnis", "gesamtergebnis", "mittelwert", "durchschnitt"),
    *("totales", "suma", "media", "promedio", "mediana"),
}
_MAX_TOTAL_TITLE_WORDS = 3
_SAMPLE_ROW_COUNT = 100


def remove_summary_rows(table: DataTable, label_index: int) -> DataTable:
    """Return `table` without totals, averages, repeats of its header, comments and the notes at its end."""
    label_counts = Counter(row.get_cell(label_index) for row in table.rows)
    # A word such as "average" is a class if several rows have it, or if fewer than two classes would be left.
    total_labels = {cell for cell, count in label_counts.items() if count == 1 and _is_total_title(cell)}
    if len(label_counts.keys() - total_labels - {""}) < 2:
        total_labels.clear()

    def is_summary(row: DataRow) -> bool:
        if row.cells == table.headers or row.get_cell(label_index) in total_labels:
            return True
        first_cell = next(filter(None, row.cells))
        if first_cell.startswith("#") and not any(map(is_numeric_cell, row.cells)):
            return label_counts[row.get_cell(label_index)] == 1 or not row.get_cell(label_index)
        return not row.get_cell(label_index) and _is_total_title(first_cell)

    rows = [row for row in table.rows if not is_summary(row)]
    return replace(table, rows=tuple(rows[: _find_footer_index(rows)]) or table.rows)


def _is_total_title(cell: str) -> bool:
    title_words = split_words(cell[:80])
    return len(title_words) <= _MAX_TOTAL_TITLE_WORDS and not _TOTAL_WORDS.isdisjoint(title_words)


def _find_footer_index(rows: list[DataRow]) -> int:
    """Return the index of the first note after the data, or len(rows) if there is none.

    A note has at most two cells, and follows an empty row or starts like `Source: …` or `* estimated`.
    """
    start = len(rows)
    while start > 1 and sum(map(bool, rows[start - 1].cells)) <= 2:
        start -= 1
    for index in range(start, len(rows)):
        cells = list(filter(None, rows[index].cells))
        follows_gap = rows[index].number > rows[index - 1].number + 1
        if (follows_gap and not any(map(is_numeric_cell, cells))) or ":" in cells[0] or cells[0][0] == "*":
            return index
    return len(rows)


def extract_units(table: DataTable, excluded_columns: Collection[int | None]) -> DataTable:
    """Return `table` with each unit that a whole column shares moved from its cells to its header.

    If the header has the unit already, only some of the cells need to have it.
    """
    headers = list(table.headers)
    replacements_by_column: dict[int, dict[str, str]] = {}
    for column, header in enumerate(table.headers):
        if column in excluded_columns or not (unit := _find_commonest_unit(table, column)):
            continue
        cells = {cell for row in table.rows if not is_missing(cell := row.get_cell(column))}
        if append_unit(header, unit) != header and any(map(is_number, cells)):
            continue
        # Cells with another unit, or with no number, stay as they are, so that the error names them.
        headers[column] = append_unit(header, unit)
        replacements_by_column[column] = {
            cell: quantity[0]
            for cell in cells
            if (quantity := split_quantity(cell)) and quantity[1].casefold() == unit.casefold()
        }
    if not replacements_by_column:
        return table
    rows = tuple(
        DataRow(
            row_number,
            tuple(replacements_by_column.get(index, {}).get(cell, cell) for index, cell in enumerate(cells)),
        )
        for row_number, cells in table.rows
    )
    return replace(table, headers=tuple(headers), rows=rows)


def _find_commonest_unit(table: DataTable, column: int) -> str | None:
    quantities = (split_quantity(row.get_cell(column)) for row in table.rows[:_SAMPLE_ROW_COUNT])
    return mode(units) if (units := [quantity[1] for quantity in quantities if quantity]) else None
