"""Offset, scale and round a reading (a card with raw measurements) as it enters a workshop's bag."""

from collections.abc import Collection
from decimal import Decimal
from math import floor

from msgspec.structs import replace

from human_perceptron.maths.decimals import EXACT, find_scale_exponent, round_half_up
from human_perceptron.maths.perceptron import Card

Offsets = tuple[Decimal, Decimal]
NO_OFFSETS: Offsets = (Decimal(0), Decimal(0))

# A scaled feature that spans less than this has under ten distinct values at two decimals.
_NARROW_RANGE = Decimal("0.1")


def _compute_offset(values: Collection[Decimal]) -> Decimal:
    """Return a round number at or below min(values) if their scaled range is narrow, and otherwise 0."""
    value_range = EXACT.subtract(max(values), min(values)) if values else Decimal(0)
    if not value_range or EXACT.scaleb(value_range, -find_scale_exponent(values)) >= _NARROW_RANGE:
        return Decimal(0)
    exponent = value_range.adjusted()
    return EXACT.scaleb(Decimal(floor(EXACT.scaleb(min(values), -exponent))), exponent)


def compute_offsets(readings: Collection[Card]) -> Offsets:
    """Return what to subtract from x and y, so that rounding does not merge the values of a narrow range."""
    return _compute_offset([card.x for card in readings]), _compute_offset([card.y for card in readings])


def compute_powers(readings: Collection[Card], offsets: Offsets = NO_OFFSETS) -> tuple[int, int]:
    """Return the powers of ten that bring x and y, less `offsets`, to about 0–2.

    Callers skip this for furniture, which is not scaled.
    """
    return (
        find_scale_exponent(EXACT.subtract(card.x, offsets[0]) for card in readings),
        find_scale_exponent(EXACT.subtract(card.y, offsets[1]) for card in readings),
    )


def scale_reading(
    reading: Card, powers: tuple[int, int], decimal_places: int, offsets: Offsets = NO_OFFSETS
) -> Card:
    """Subtract each feature's offset, divide by ten to its power, then round once to `decimal_places`."""
    x, y = (
        round_half_up(EXACT.scaleb(EXACT.subtract(value, offset), -power), decimal_places)
        for value, power, offset in zip((reading.x, reading.y), powers, offsets, strict=True)
    )
    return replace(reading, x=x, y=y)
