"""Read the sheets of Excel 97-2003 workbooks.

calamine reads xls too, but it allocates every sheet's full rectangle when it opens the file, aborts the
process if that fails, and does not report hidden rows. xlrd loads one sheet at a time.
"""

import io
from contextlib import suppress

import xlrd

from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.limits import MAX_CELLS, MAX_UNPACKED_BYTES
from human_perceptron.spreadsheets.sheet import Sheet

# A password-protected xlsx has the same container format as an xls, with a stream of this name.
_ENCRYPTED_STREAM_NAME = "EncryptedPackage".encode("utf-16-le")
_MAX_LOADED_CELLS = 10 * MAX_CELLS


def read_xls_sheets(data: bytes) -> dict[str, Sheet]:
    """Return the visible worksheets by name."""
    try:
        with xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        ) as workbook:
            return _load_sheets(workbook)
    except SpreadsheetError:
        raise
    except Exception as error:
        # xlrd reports damage with assertions, and with struct, index and decoding errors, as well as its own.
        is_encrypted = str(error) == "Workbook is encrypted" or _ENCRYPTED_STREAM_NAME in data
        raise SpreadsheetError("encrypted" if is_encrypted else "unreadable") from error


def _load_sheets(workbook: xlrd.Book) -> dict[str, Sheet]:
    sheets = {}
    loaded_cell_count = cell_count = text_length = 0
    for sheet_index in range(workbook.nsheets):
        source = workbook.sheet_by_index(sheet_index)
        workbook.unload_sheet(sheet_index)
        # This includes cells that are formatted but empty.
        loaded_cell_count += sum(map(source.row_len, range(source.nrows)))
        if loaded_cell_count > _MAX_LOADED_CELLS:
            raise SpreadsheetError("unpacks_too_large", limit=MAX_CELLS)
        if source.visibility:
            continue
        rows = [_read_row(source, index, workbook.datemode) for index in range(source.nrows)]
        text_length += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
        if cell_count + sum(map(len, rows)) > MAX_CELLS or text_length > MAX_UNPACKED_BYTES:
            sheets[source.name] = Sheet(is_oversized=True)
            continue
        cell_count += sum(map(len, rows))
        hidden_rows = [range(index, index + 1) for index, info in source.rowinfo_map.items() if info.hidden]
        merges = [(left, range(top, bottom)) for top, bottom, left, _ in source.merged_cells]
        sheets[source.name] = Sheet(rows, hidden_rows, merges)
    return sheets


def _read_row(source: xlrd.sheet.Sheet, index: int, date_mode: int) -> list[object]:
    """Return a row's values as calamine would, without the empty cells at its end."""
    values: list[object] = list(source.row_values(index))
    while values and values[-1] == "":
        values.pop()
    for column, cell_type in enumerate(source.row_types(index, 0, len(values))):
        if cell_type == xlrd.XL_CELL_ERROR:
            values[column] = xlrd.error_text_from_code[values[column]]
        elif cell_type == xlrd.XL_CELL_BOOLEAN:
            values[column] = bool(values[column])
        elif cell_type == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                values[column] = xlrd.xldate_as_datetime(values[column], date_mode)
    return values
