"""Read delimited text: CSV, TSV, space-separated columns and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from human_perceptron.spreadsheets.bag_format import is_export_layout
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.header_parsing import parse_header
from human_perceptron.spreadsheets.limits import HEADER_SEARCH_ROWS
from human_perceptron.spreadsheets.number_parsing import is_number

# In order of preference. The comma is last because it is also a decimal sign, and common in names.
_DELIMITERS = "\t;|,"
_SAMPLE_LINE_COUNT = 2 * HEADER_SEARCH_ROWS
_SAMPLE_LINE_LENGTH = 2000
_DELIMITER_OUTSIDE_NUMBER = re.compile(r"[;|]|,(?![0-9])|(?<![0-9]),")


def find_delimiter(text: str) -> str:
    """Return the delimiter that gives the most rows with two numbers and the most rows of equal length.

    A space stands for any run of spaces and tabs.
    """
    lines = (line.rstrip("\n") for line in io.StringIO(text, newline=None) if line.strip())
    sample = [line[:_SAMPLE_LINE_LENGTH] for line in islice(lines, _SAMPLE_LINE_COUNT)]
    if not sample:
        raise SpreadsheetError("no_rows")
    rows_by_delimiter = {delimiter: _split_sample(sample, delimiter) for delimiter in _DELIMITERS}
    for delimiter, rows in rows_by_delimiter.items():
        if rows and is_export_layout(rows[0]):
            return delimiter
    counts_by_delimiter = {
        delimiter: (_count_numeric_rows(rows), _count_equal_length_rows(rows))
        for delimiter, rows in rows_by_delimiter.items()
    }
    best_delimiter = max(counts_by_delimiter, key=lambda delimiter: sum(counts_by_delimiter[delimiter]))
    # Spaces also occur inside cells, so they delimit only where no other character does.
    spaced_rows = [
        row for row in _split_sample(sample, " ") if not _DELIMITER_OUTSIDE_NUMBER.search(" ".join(row))
    ]
    if _count_numeric_rows(spaced_rows) > 2 * counts_by_delimiter[best_delimiter][0] and not (
        best_delimiter == "\t" and counts_by_delimiter[best_delimiter][1] == len(sample)
    ):
        return " "
    if not any(counts_by_delimiter[best_delimiter]):
        raise SpreadsheetError("no_columns")
    return best_delimiter


def _split_sample(lines: list[str], delimiter: str) -> list[list[str]]:
    """Return the rows of at least three cells. Lines with a quoting error are left out."""
    rows = []
    for line in lines:
        with suppress(SpreadsheetError):
            rows += [row for row in _parse_rows(line, delimiter) if len(row) >= 3]
    return rows


def _count_numeric_rows(rows: list[list[str]]) -> int:
    return sum(sum(is_number(" ".join(cell.split())) for cell in row) >= 2 for row in rows)


def _count_equal_length_rows(rows: list[list[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield every row, including empty ones, so that a row's position is its number in a spreadsheet."""
    rows = _parse_rows(text, delimiter)
    sample = list(islice(rows, _SAMPLE_LINE_COUNT))
    if _has_row_names(text, delimiter, sample):
        sample[0].insert(0, "id")
    column_count = _count_tab_aligned_columns(sample) if delimiter == "\t" else None
    for part in (sample, rows):
        for row in part:
            if column_count and len(cells := list(filter(None, row))) == column_count:
                yield cells
            else:
                yield row


def _has_row_names(text: str, delimiter: str, rows: list[list[str]]) -> bool:
    """Return whether this is the output of R's write.table, which writes no header for the row names."""
    header, body = rows[0], [row for row in rows[1:] if row]
    if not header or not body or any(len(row) != len(header) + 1 or not row[-1] for row in body):
        return False
    row_names = {row[0] for row in body}
    if len(row_names) < len(body) or any(map(is_number, header)):
        return False
    is_numbered = all(name.isdecimal() for name in row_names)
    if text.startswith('"'):
        # With commas, the extra cell could be the second half of a number with a decimal comma.
        return is_numbered or delimiter != ","
    return is_numbered and delimiter != "," and parse_header(header[0]).meaning != "identifier"


def _count_tab_aligned_columns(rows: list[list[str]]) -> int | None:
    """Return the column count if extra tabs align the columns, or None if each tab starts a cell.

    Extra tabs give complete rows different lengths and put their cells at different indices.
    """
    filled_indices = [tuple(index for index, cell in enumerate(row) if cell) for row in rows]
    column_count = max(map(len, filled_indices))
    row_shapes = [(len(row), indices) for row, indices in zip(rows, filled_indices, strict=True)]
    lengths, layouts = zip(*(shape for shape in row_shapes if len(shape[1]) == column_count), strict=True)
    return column_count if len(set(lengths)) > 1 and len(set(layouts)) > 1 else None


def _normalize_quotes(text: str, delimiter: str) -> str:
    """Strip the spaces around quoted cells, and quote cells such as `"Big" desk`, whose quotes are text."""
    if '"' not in text:
        return text
    boundary = rf"{re.escape(delimiter)}\r\n"
    padding = "" if delimiter == " " else " *+"
    pattern = (
        rf"(?<![^{boundary}]){padding}"
        rf'(?:(?P<quoted>"(?:[^"]|"")*+"){padding}(?![^{boundary}])|(?P<text>"[^"{boundary}]*+"[^{boundary}]+))'
    )
    return re.sub(
        pattern, lambda match: match["quoted"] or '"' + match["text"].replace('"', '""') + '"', text
    )


def _parse_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield the rows of `text`. Parsing is strict, because an unclosed quote would consume the later rows."""
    if delimiter == " ":
        text = re.sub(r" (?![^\r\n])", "", re.sub(r"[ \t]+", " ", text))
    lines = io.StringIO(_normalize_quotes(text, delimiter), newline="")
    row_number = 1
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield cells
            row_number += 1
    except csv.Error:
        raise SpreadsheetError("bad_quotes", row=row_number) from None
