"""One sheet of a workbook in any format: its cell values, hidden rows and merged cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.limits import MAX_CELLS, MAX_COLUMNS
from human_perceptron.spreadsheets.number_parsing import NumericCell


class Sheet(Struct):
    """A sheet's contents, indexed from 0. Each of `merges` is a merged range's column index and row indices.

    If `is_oversized` is true, the sheet exceeds a limit and was not loaded.
    """

    rows: Sequence[Sequence[object]] = ()
    hidden_rows: list[range] = []
    merges: list[tuple[int, range]] = []
    is_oversized: bool = False

    def get_hidden_row_numbers(self) -> frozenset[int]:
        """Return the numbers, from 1, of the rows that the spreadsheet does not show."""
        return frozenset(index + 1 for indices in self.hidden_rows for index in self._clip_indices(indices))

    def iterate_rows(self) -> Iterator[list[str]]:
        """Yield each row as text, from row 1. A merged cell is repeated in each row that it spans."""
        if (
            self.is_oversized
            or sum(len(self._clip_indices(indices)) for _, indices in self.merges) > MAX_CELLS
        ):
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS)
        merged_values: dict[int, dict[int, object]] = defaultdict(dict)
        for column, indices in self.merges:
            indices = self._clip_indices(indices)
            if indices and column < min(len(self.rows[indices[0]]), MAX_COLUMNS):
                for index in indices[1:]:
                    merged_values[index][column] = self.rows[indices[0]][column]
        for index, values in enumerate(self.rows):
            cells = list(map(_format_cell, values))
            # A row that holds nothing but the lower part of merged cells stays empty.
            if index in merged_values and any(cells):
                for column, value in merged_values[index].items():
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = _format_cell(value)
            yield cells

    def _clip_indices(self, indices: range) -> range:
        return range(max(indices.start, 0), min(indices.stop, len(self.rows)))


def _format_cell(value: object) -> str:
    if isinstance(value, float):
        # Spreadsheets accept and display 15 significant digits. Further digits are floating-point error.
        return NumericCell(f"{value:.15g}")
    return str(value)
