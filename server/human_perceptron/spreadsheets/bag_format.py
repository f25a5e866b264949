"""The columns of an exported bag. The headers are part of the file format, so they are never translated.

The x and y columns hold the scaled values that the workshop played with, and the "as read" columns hold the
readings.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.scaling import NO_OFFSETS, Offsets
from human_perceptron.spreadsheets.limits import MAX_DIGITS

NAME_COLUMN, LABEL_COLUMN, X_COLUMN, Y_COLUMN, D_COLUMN, ASIDE_COLUMN, X_READING_COLUMN, Y_READING_COLUMN = (
    range(8)
)

_READING_HEADERS = ("x as read", "y as read")
_SCALING_PATTERN = (
    rf"(?: (?P<sign>[−+]) (?P<offset>[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]{{1,{MAX_DIGITS}}})?)\)?)?"
    rf"(?: (?P<operator>[÷×]) 1(?P<zeros>0{{1,{MAX_DIGITS}}}))?"
)
# A spreadsheet treats text with one of these prefixes as a formula. The last is the escape character.
_FORMULA_PREFIXES = (*"=+-@\t\r", *"\uff1d\uff0b\uff0d\uff20", "'")


def build_export_headers(
    features: tuple[str, str] | None, powers: tuple[int, int], offsets: Offsets = NO_OFFSETS
) -> list[str]:
    """Return the header row of an exported bag. `features` is None for furniture."""
    if features is None:
        return ["name", "label", "height (m)", "area (m²)", "D", "set aside", *_READING_HEADERS]
    scaled_headers = (
        f"{axis}: {format_scaled_name(name, power, offset)}"
        for axis, name, power, offset in zip("xy", features, powers, offsets, strict=True)
    )
    reading_headers = (f"{prefix}: {name}" for prefix, name in zip(_READING_HEADERS, features, strict=True))
    return ["name", "label", *scaled_headers, "D", "set aside", *reading_headers]


def format_scaled_name(name: str, power: int, offset: Decimal) -> str:
    """Return the formula for a scaled feature, such as `(density − 0.995) × 100`."""
    if offset:
        name = f"{name} {'−' if offset > 0 else '+'} {format_decimal(offset.copy_abs())}"
        name = f"({name})" if power else name
    return f"{name} {'÷' if power > 0 else '×'} {10 ** abs(power)}" if power else name


def _parse_scaling(formula: str, name: str) -> tuple[int, Decimal]:
    """Return the power and the offset in a result of `format_scaled_name`."""
    match = re.fullmatch(rf"\(?{re.escape(name)}{_SCALING_PATTERN}", formula)
    if match is None:
        return 0, Decimal(0)
    power = len(match["zeros"] or "") * (1 if match["operator"] == "÷" else -1)
    return power, Decimal(f"{'-' if match['sign'] == '+' else ''}{match['offset'] or 0}")


def parse_export_headers(headers: Sequence[str]) -> tuple[tuple[str, str] | None, tuple[int, int], Offsets]:
    """Return the arguments with which `build_export_headers` produced `headers`, assuming that it did."""
    x, y = (header.partition(": ")[2] for header in headers[X_READING_COLUMN : Y_READING_COLUMN + 1])
    if not x:
        return None, (0, 0), NO_OFFSETS
    x_power, x_offset = _parse_scaling(headers[X_COLUMN].removeprefix("x: "), x)
    y_power, y_offset = _parse_scaling(headers[Y_COLUMN].removeprefix("y: "), y)
    return (x, y), (x_power, y_power), (x_offset, y_offset)


def is_export_layout(headers: Sequence[str]) -> bool:
    """Return whether `headers` begin with the headers of an exported bag."""
    return (
        len(headers) > Y_READING_COLUMN
        and headers[ASIDE_COLUMN] == "set aside"
        and list(headers[: Y_READING_COLUMN + 1]) == build_export_headers(*parse_export_headers(headers))
    )


def escape_formula(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet would otherwise evaluate it as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_PREFIXES) else text


def unescape_formula(cell: str) -> str:
    """Reverse `escape_formula`."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_PREFIXES) else cell
