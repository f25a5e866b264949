"""The rows of a table, with their cells normalized."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS, MAX_ROWS
from human_perceptron.spreadsheets.number_parsing import NumericCell, is_number

_CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_FULL_WIDTH_NUMBER_CHARACTERS = {ord(character) + 0xFEE0: character for character in "0123456789.,+-"}


class DataRow(NamedTuple):
    """A row without its trailing empty cells. `number` counts from 1, as in a spreadsheet."""

    number: int
    cells: tuple[str, ...]

    def get_cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def normalize_cell(cell: str) -> str:
    """Return `cell` as one line, with single spaces, composed accents and no control characters."""
    if isinstance(cell, NumericCell):
        return cell
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL_CHARACTER_PATTERN.sub(" ", cell))
        # East Asian input methods type full-width digits. Those in names stay as they are.
        if is_number(ascii_cell := cell.translate(_FULL_WIDTH_NUMBER_CHARACTERS).strip()):
            cell = ascii_cell
    return " ".join(cell.split())


def collect_rows(grid: Iterable[list[str]]) -> tuple[list[DataRow], dict[int, int]]:
    """Return the non-empty rows, and a map from row number to cell count before trimming."""
    rows: list[DataRow] = []
    length_by_row_number = {}
    for row_number, raw_cells in enumerate(grid, 1):
        if not any(raw_cells):
            continue
        if any(raw_cells[MAX_COLUMNS:]):
            raise SpreadsheetError("too_many_columns", limit=MAX_COLUMNS)
        cells = [cell and normalize_cell(cell) for cell in raw_cells[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(DataRow(row_number, tuple(cells)))
            length_by_row_number[row_number] = len(raw_cells)
        if len(rows) > MAX_ROWS + HEADER_SEARCH_ROWS + 1:
            raise SpreadsheetError("too_many_rows", limit=MAX_ROWS)
    return rows, length_by_row_number
