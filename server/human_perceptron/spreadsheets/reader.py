"""Detect a file's format, and read its header and data rows into a `DataTable`."""

import re
from collections.abc import Iterable
from statistics import mode

from msgspec import Struct

from human_perceptron.spreadsheets.arff_reader import is_arff, split_arff_rows
from human_perceptron.spreadsheets.bag_format import is_export_layout
from human_perceptron.spreadsheets.csv_reader import find_delimiter, split_rows
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.header_detection import find_layout, has_two_numbers
from human_perceptron.spreadsheets.limits import MAX_FILE_BYTES, MAX_ROWS
from human_perceptron.spreadsheets.rows import DataRow, collect_rows
from human_perceptron.spreadsheets.sheet import Sheet

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# Web applications often serve HTML or XML under the extension .xls.
_UNSUPPORTED_FORMAT_PATTERN = re.compile(
    r"""\s*+(?:(?P<HTML><(?:!doctype\ html|html|table|meta)\b)|(?P<XML><\?xml\b)|(?P<PDF>%PDF-)
    |(?P<RTF>\{\\rtf)|(?P<JSON>\[\s*[{\[]|\{\s*"))""",
    re.IGNORECASE | re.VERBOSE,
)
# Code fences, and the rule below a table's header, in text that was copied from Markdown.
_MARKDOWN_MARKUP_PATTERN = re.compile(
    r"^(?:```\w*+|\|?(?: *+:?-{3,}+:? *+\|){2,}+[ :-]*+)(?=\r?$)", re.MULTILINE
)


class DataTable(Struct, frozen=True):
    """The non-empty, visible rows below the header. Text has a `delimiter`, and a workbook a `sheet_name`.

    `header_row_number` is None if the file has no header. `label_index` is a label column that the file
    declares.
    """

    headers: tuple[str, ...]
    rows: tuple[DataRow, ...]
    header_row_number: int | None
    delimiter: str | None = None
    sheet_name: str | None = None
    label_index: int | None = None
    hidden_row_count: int = 0


def read_table(source: bytes | str, sheet_name: str | None = None) -> DataTable:
    """Read a file's bytes, or pasted text. The format is detected from the content."""
    data = source if isinstance(source, bytes) else source.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise SpreadsheetError("too_large", limit=MAX_FILE_BYTES // 2**20)
    if isinstance(source, str):
        return _read_text(data.decode())
    # The libraries behind each format are slow to import, and a server may never need them.
    if data.startswith(_ZIP_SIGNATURE):
        from human_perceptron.spreadsheets.workbook_reader import read_sheets

        return _choose_sheet(read_sheets(data), sheet_name)
    if data.startswith(_OLE_SIGNATURE):
        from human_perceptron.spreadsheets.xls_reader import read_xls_sheets

        return _choose_sheet(read_xls_sheets(data), sheet_name)
    from human_perceptron.spreadsheets.decoding import decode_text

    return _read_text(decode_text(data))


def _read_text(text: str) -> DataTable:
    # Some exports pad cells with NUL, and DOS ends a file with Ctrl-Z.
    text = text.lstrip("\ufeff").replace("\0", " ").removesuffix("\x1a")
    text = _MARKDOWN_MARKUP_PATTERN.sub("", text)
    if match := _UNSUPPORTED_FORMAT_PATTERN.match(text):
        raise SpreadsheetError("unsupported_format", value=match.lastgroup)
    if is_arff(text):
        return _build_table(split_arff_rows(text), delimiter=",")
    delimiter = find_delimiter(text)
    return _build_table(split_rows(text, delimiter), delimiter=delimiter)


def _choose_sheet(sheets: dict[str, Sheet], sheet_name: str | None) -> DataTable:
    """Return the table in `sheet_name`, or else an exported bag, or else the only sheet that has data."""

    def build_table(name: str) -> DataTable:
        sheet = sheets[name]
        return _build_table(
            sheet.iterate_rows(), sheet_name=name, hidden_row_numbers=sheet.get_hidden_row_numbers()
        )

    if sheet_name is not None:
        for name in sheets:
            if name.casefold() == sheet_name.casefold():
                return build_table(name)
        raise SpreadsheetError("unknown_sheet", value=sheet_name, candidates=sheets)
    for name, sheet in sheets.items():
        # An exported workbook also has ledger sheets, which must not count as candidates.
        if not sheet.is_oversized and is_export_layout(next(sheet.iterate_rows(), [])):
            return build_table(name)
    tables: list[DataTable] = []
    error_by_sheet_name: dict[str, SpreadsheetError] = {}
    empty_errors = []
    for name in sheets:
        try:
            tables.append(build_table(name))
        except SpreadsheetError as error:
            if error.code in ("no_rows", "no_columns"):
                empty_errors.append(error)
            else:
                error_by_sheet_name[name] = error
    # Empty sheets and sheets of notes do not make the choice ambiguous.
    numeric_tables = [table for table in tables if any(map(has_two_numbers, table.rows))]
    tables = numeric_tables if numeric_tables or error_by_sheet_name else tables
    if len(tables) + len(error_by_sheet_name) > 1:
        names = {table.sheet_name for table in tables} | set(error_by_sheet_name)
        raise SpreadsheetError("sheet_needed", candidates=(name for name in sheets if name in names))
    if not tables:
        raise [*error_by_sheet_name.values(), *empty_errors, SpreadsheetError("no_rows")][0]
    return tables[0]


def _build_table(
    grid: Iterable[list[str]],
    delimiter: str | None = None,
    sheet_name: str | None = None,
    hidden_row_numbers: frozenset[int] = frozenset(),
) -> DataTable:
    rows, length_by_row_number = collect_rows(grid)
    if not rows:
        raise SpreadsheetError("no_rows")
    headers, header_row, body, label_index = find_layout(rows)
    if len(body) > MAX_ROWS:
        raise SpreadsheetError("too_many_rows", limit=MAX_ROWS)
    if len(headers) < 3:
        raise SpreadsheetError("no_columns")
    visible_rows = tuple(row for row in body if row.number not in hidden_row_numbers)
    if not visible_rows:
        raise SpreadsheetError("no_rows")
    # A spreadsheet pads every row to the same length. A longer row has had a cell split in two.
    if header_row is None:
        expected_length = mode(length_by_row_number[row.number] for row in visible_rows)
        column_count = expected_length
    else:
        expected_length, column_count = length_by_row_number[header_row.number], len(headers)
    for row in visible_rows:
        if len(row.cells) > column_count and length_by_row_number[row.number] > expected_length:
            raise SpreadsheetError("extra_cells", row=row.number, value=row.cells[-1])
    header_row_number = header_row.number if header_row else None
    return DataTable(
        headers,
        visible_rows,
        header_row_number,
        delimiter,
        sheet_name,
        label_index,
        len(body) - len(visible_rows),
    )
