"""The error for a rejected file: a code with values for the client, and an English message for the CLI."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from perceptron_protocol.http_types import FileProblemCode

ColumnRole = Literal["x", "y", "label", "name"]

_MESSAGE_BY_CODE: dict[FileProblemCode, str] = {
    "too_large": "the file is larger than {limit} MB",
    "too_many_rows": "the file has more than {limit:,} rows",
    "too_many_columns": "the file has more than {limit:,} columns",
    "unpacks_too_large": "the workbook has more than {limit:,} cells, or is too large once unpacked; "
    "copy the columns that you need into a new file",
    "unreadable": "the file is damaged, or is not CSV, TSV, xlsx, xls or ods; save it again as one of these",
    "unsupported_format": "the file's format is {value}, which is not supported; save it as CSV or xlsx",
    "encrypted": "the workbook is encrypted; save a copy without a password",
    "no_rows": "the file is empty, or has no rows below its header",
    "no_columns": "the file needs at least three columns (a label and two numbers), "
    "separated by commas, semicolons, tabs or spaces",
    "bad_quotes": "a quotation mark is misplaced or never closed, or a cell is far too long",
    "extra_cells": "{value} has no column; put quotes around cells that hold the separator, "
    "such as numbers with a decimal comma",
    "above_header": "this looks like a card, but is above the header; keep one table, with its header on top",
    "sheet_needed": "several sheets hold a table; choose one with --sheet: {candidates}",
    "unknown_sheet": "there is no sheet {value}; the sheets are {candidates}",
    "column_needed": "no header says which column is {role}; choose one with --{role}, "
    "by its header or its position from 1: {candidates}",
    "unknown_column": "there is no column {value} for --{role}; the headers are {candidates}",
    "ambiguous_column": "several columns could be {role}: {candidates}; rename one, or choose with --{role}",
    "same_column": "the label and the two features must be three different columns",
    "unknown_unit": "{value} is not a known unit; use m, dm, cm, mm, in or ft, squared for an area",
    "unit_needed": "{value} is too large to be in metres; put the unit in the header, as in 'height (cm)'",
    "one_class": "every card has the label {value}; with only one label there is nothing to tell apart",
    "third_class": "{value} is a third class; correct it, or choose two with --positive and --negative: "
    "{candidates}",
    "unknown_class": "no row has the label {value}; the classes are {candidates}",
    "same_class": "{value} cannot be both the positive and the negative class",
    "empty_class": "every row with the label {value} has a missing value, so only one label is left",
    "missing_value": "the value is missing; fill it in, "
    "or name both classes with --positive and --negative to skip such rows",
    "not_a_number": "{value} is not a number",
    "ambiguous_number": "{value} could have a decimal sign or a thousands separator; "
    "give the decimal sign with --decimal point or --decimal comma",
    "mixed_units": "{value} has a unit that the rest of its column does not share; "
    "write the whole column in one unit",
    "not_a_size": "{value} cannot be a size of furniture",
    "too_many_digits": "{value} has more than {limit} digits before or after the decimal sign",
}
_MAX_TEXT_LENGTH = 80
_MAX_CANDIDATE_COUNT = 30


class SpreadsheetError(Exception):
    """A file cannot be imported. `row` counts from 1, as in a spreadsheet, and `column` is a header.

    Text from the file is truncated, so that the error is always small enough to send and to display.
    """

    def __init__(
        self,
        code: FileProblemCode,
        *,
        row: int | None = None,
        column: str | None = None,
        value: str | None = None,
        candidates: Iterable[str] = (),
        role: ColumnRole | None = None,
        limit: int | None = None,
    ) -> None:
        super().__init__(code)
        self.code = code
        self.row = row
        self.column = column and truncate_text(column)
        self.value = value and truncate_text(value)
        self.candidates = tuple(map(truncate_text, islice(filter(None, candidates), _MAX_CANDIDATE_COUNT)))
        self.role = role
        self.limit = limit

    def __str__(self) -> str:
        cause = _MESSAGE_BY_CODE[self.code].format(
            value=repr(self.value),
            candidates=", ".join(map(repr, self.candidates)),
            role=self.role,
            limit=self.limit,
        )
        parts = (self.row and f"row {self.row}", self.column and f"column {self.column!r}")
        location = ", ".join(part for part in parts if part)
        return f"{location}: {cause}" if location else cause


def truncate_text(text: str, max_length: int = _MAX_TEXT_LENGTH) -> str:
    """Return `text` as a plain str of at most `max_length` characters, ending in an ellipsis if shortened."""
    return str(text) if len(text) <= max_length else text[: max_length - 1] + "…"
