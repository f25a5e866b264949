"""Import cards from files: `read_table` parses bytes or pasted text, and `parse_cards` converts the result.

The two steps are separate so that the client can show a table, and offer its columns and classes, even if no
cards can be parsed from it yet. Both raise only `SpreadsheetError`.
"""

from human_perceptron.spreadsheets.card_parser import (
    IgnoredRowCounts,
    ParsedCards,
    SkippedRowCounts,
    check_furniture_sizes,
    parse_cards,
)
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.label_detection import count_class_rows
from human_perceptron.spreadsheets.limits import MAX_FILE_BYTES, MAX_ROWS
from human_perceptron.spreadsheets.options import ImportOptions
from human_perceptron.spreadsheets.reader import DataTable, read_table
from human_perceptron.spreadsheets.rows import DataRow

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_ROWS",
    "DataRow",
    "DataTable",
    "IgnoredRowCounts",
    "ImportOptions",
    "ParsedCards",
    "SkippedRowCounts",
    "SpreadsheetError",
    "check_furniture_sizes",
    "count_class_rows",
    "parse_cards",
    "read_table",
]
