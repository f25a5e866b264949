"""Parse cells as exact numbers, with any common decimal sign and thousands separator."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from human_perceptron.maths.decimals import count_decimal_places
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.limits import MAX_DIGITS
from perceptron_protocol.http_types import FileProblemCode

_MISSING_VALUES = {
    "",
    "na",
    "n/a",
    "#n/a",
    "n.a.",
    "null",
    "none",
    "?",
    "-",
    "–",
    "—",
    "n/d",
    "#nv",
    "k.a.",
    "k. a.",
}

_NUMBER_PATTERN = re.compile(
    r"""(?P<sign>[+\-−–]?)\ ?(?=[.,]?[0-9])
    (?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[.,\ '’])[0-9]{3}(?:(?P=group)[0-9]{3})*)
    (?:(?!(?P=group))(?P<point>[.,])(?P<decimals>[0-9]*))?
    (?:[eE](?P<exponent>[+-]?[0-9]+))?""",
    re.VERBOSE,
)
_AMBIGUOUS_NUMBER_PATTERN = re.compile(r"[+\-−–]? ?[1-9][0-9]{0,2}([.,])[0-9]{3}")
# A number and a unit, such as 72 mm, 0,5 m², 30", 12 % or $4.
_QUANTITY_PATTERN = re.compile(
    r"""(?P<prefix>[$€£¥])\ ?(?P<amount>.+)
    |(?P<number>[+\-−–]?[0-9.,][0-9.,\ '’]{0,60}?)\ ?
    (?P<unit>(?![²³eE][+-]?[0-9]*$)(?:[^\W\d_]|[%°$€£¥"″”])(?:[^\W\d_]|[./^]|[23]$|\ (?=[^\W\d_])){0,15})""",
    re.VERBOSE,
)


class NumericCell(str):
    """The text of a cell that a workbook stores as a number, so its point is always a decimal sign."""


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING_VALUES


def is_number(cell: str) -> bool:
    return _NUMBER_PATTERN.fullmatch(cell) is not None


def split_quantity(cell: str) -> tuple[str, str] | None:
    """Return the number and the unit of a cell such as `72 mm`, or None if it has another form."""
    match = _QUANTITY_PATTERN.fullmatch(cell)
    if match is None or not is_number(number := match["amount"] or match["number"]):
        return None
    return number, match["prefix"] or match["unit"]


def is_numeric_cell(cell: str) -> bool:
    """Return whether `cell` is a number, with or without a unit."""
    return is_number(cell) or split_quantity(cell) is not None


def find_decimal_signs(cells: Iterable[str]) -> set[str]:
    """Return the decimal signs that the unambiguous numbers among `cells` use, or imply by their grouping."""
    return {
        sign
        for cell in cells
        if not isinstance(cell, NumericCell)
        and not _AMBIGUOUS_NUMBER_PATTERN.fullmatch(cell)
        and (match := _NUMBER_PATTERN.fullmatch(cell))
        and (sign := match["point"] or {".": ",", ",": "."}.get(match["group"]))
    }


def infer_decimal_sign(cells: Sequence[str], other_cells: Iterable[str], delimiter: str | None) -> str | None:
    """Return the decimal sign of a column with values such as 1.250, or None if it cannot be determined.

    `cells` is the column. `other_cells`, from the rest of the table, count only if it has no evidence itself.
    """
    ambiguous_cells = [cell for cell in cells if _is_ambiguous(cell)]
    separators = {cell[-4] for cell in ambiguous_cells}
    if len(separators) != 1:
        return None
    [separator] = separators
    if signs := find_decimal_signs(cells):
        # 1,250 among values such as 0.5 may have been typed by someone who uses a decimal comma.
        has_grouping = any(cell.count(separator) and not _is_ambiguous(cell) for cell in cells)
        return signs.pop() if len(signs) == 1 and (separator in signs or has_grouping) else None
    signs = find_decimal_signs(other_cells)
    if len(signs) == 1 and separator not in signs:
        return signs.pop()
    # 1.250 among values such as 950 is as likely to be 1250, whatever the other columns use.
    if len(signs) > 1 or any(len(cell) == 3 and cell.isdecimal() for cell in cells):
        return None
    if signs:
        return signs.pop()
    # Programs that separate with commas or spaces write decimal points, and use the third decimal.
    is_program_output = delimiter in (",", " ") and not all(cell.endswith("0") for cell in ambiguous_cells)
    return "." if separator == "." and is_program_output else None


def _is_ambiguous(cell: str) -> bool:
    """Return whether the separator in `cell` could be a decimal sign or a thousands separator."""
    return not isinstance(cell, NumericCell) and _AMBIGUOUS_NUMBER_PATTERN.fullmatch(cell) is not None


def parse_cell_number(cell: str, decimal_sign: str | None, row: int, column: str) -> Decimal:
    """Parse `cell` exactly.

    `decimal_sign` resolves a value such as 1.250. `row` and `column` locate an error.
    """
    if _is_ambiguous(cell) and decimal_sign is None:
        raise SpreadsheetError("ambiguous_number", row=row, column=column, value=cell)
    is_grouped = _is_ambiguous(cell) and cell[-4] != decimal_sign
    match = _NUMBER_PATTERN.fullmatch(cell[:-4] + cell[-3:] if is_grouped else cell)
    if match is None:
        code: FileProblemCode = "mixed_units" if split_quantity(cell) else "not_a_number"
        raise SpreadsheetError(code, row=row, column=column, value=cell)
    minus = "" if match["sign"] in ("", "+") else "-"
    integer_part = match["whole"].replace(match["group"], "") if match["group"] else match["whole"]
    exponent = match["exponent"] or "0"
    # Check the text first, because expanding a value such as 1e999999999 would exhaust memory.
    if len(cell) <= 3 * MAX_DIGITS and abs(int(exponent)) <= 3 * MAX_DIGITS:
        value = Decimal(f"{minus}{integer_part or 0}.{match['decimals'] or ''}e{exponent}")
        if is_within_digit_limit(value):
            return value
    raise SpreadsheetError("too_many_digits", row=row, column=column, value=cell, limit=MAX_DIGITS)


def is_within_digit_limit(value: Decimal) -> bool:
    """Return whether `value` has at most MAX_DIGITS digits on each side of the decimal sign."""
    return value.adjusted() < MAX_DIGITS and count_decimal_places(value) <= MAX_DIGITS
