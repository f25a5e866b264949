"""Exact decimal numbers: parsing typed input, formatting, rounding and scaling."""

import re
from collections.abc import Iterable, Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

# Decimal's operators round to 28 digits. Sums and products made through this context never round.
EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)

# Both `\d` and Decimal accept the decimal digits of every script.
_NUMBER_PATTERN = re.compile(r"([+-]?)\s*(\d+\.?\d*|\.\d+)")
# The signs of European, East Asian and Arabic keyboards, and the direction marks in right-to-left text.
# number-text.ts in the client accepts the same characters.
_ASCII_SIGN_TRANSLATION = str.maketrans(
    dict.fromkeys(",\uff0c\uff0e\u3002\u066b\u060c", ".")
    | dict.fromkeys("−–\uff0d\u30fc", "-")
    | {"\uff0b": "+"}
    | dict.fromkeys("\u061c\u200e\u200f", "")
)


def parse_decimal(text: str) -> Decimal | None:
    """Parse a plain decimal in any script's digits, or return None. A comma is a decimal sign."""
    match = _NUMBER_PATTERN.fullmatch(text.translate(_ASCII_SIGN_TRANSLATION).strip())
    if match is None:
        return None
    return Decimal("".join(match.groups()))


def format_decimal(value: Decimal) -> str:
    """Return the shortest form of `value` without an exponent, so that equal values give equal strings."""
    return f"{EXACT.normalize(value):f}" if value else "0"


def count_decimal_places(value: Decimal) -> int:
    """Return the number of digits after the decimal sign, not counting trailing zeros."""
    return len(format_decimal(value).partition(".")[2])


def round_half_up(value: Decimal, decimal_places: int) -> Decimal:
    """Round `value` to `decimal_places`, with ties away from zero."""
    return EXACT.quantize(value, Decimal(1).scaleb(-decimal_places))


def scale_to_integers(values: Sequence[Decimal]) -> tuple[list[int], int]:
    """Return `values` times the smallest power of ten that makes them all integers, and its exponent."""
    exponent = max(map(count_decimal_places, set(values)), default=0)
    return [int(EXACT.scaleb(value, exponent)) for value in values], exponent


def find_scale_exponent(values: Iterable[Decimal]) -> int:
    """Return the p for which max(abs(values)) / 10**p lies in (0.2, 2], or 0 if every value is 0."""
    max_magnitude = max((value.copy_abs() for value in values), default=Decimal(0))
    if not max_magnitude:
        return 0
    exponent = max_magnitude.adjusted()
    return exponent if EXACT.scaleb(max_magnitude, -exponent) <= 2 else exponent + 1
