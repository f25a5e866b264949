"""Ranges of plausible furniture sizes. A size outside them is refused until its sender confirms it."""

from decimal import Decimal

from human_perceptron.game.context import RefusalError
from human_perceptron.maths.perceptron import Card

# In metres, from a child's stool to a banquet table.
_HEIGHT_RANGE = (Decimal("0.12"), Decimal("1.6"))
_SIDE_RANGE = (Decimal("0.15"), Decimal(4))
_AREA_RANGE = (Decimal("0.03"), Decimal(6))


def _require_within_range(name: str, value: Decimal, bounds: tuple[Decimal, Decimal]) -> None:
    if not bounds[0] <= value <= bounds[1]:
        raise RefusalError("implausible", name)


def require_plausible_measurement(height: Decimal, width: Decimal, depth: Decimal) -> None:
    """Refuse the first size, in metres, that is implausible."""
    _require_within_range("height", height, _HEIGHT_RANGE)
    _require_within_range("width", width, _SIDE_RANGE)
    _require_within_range("depth", depth, _SIDE_RANGE)


def require_plausible_card(card: Card) -> None:
    """Refuse a height or an area that is implausible."""
    _require_within_range("x", card.x, _HEIGHT_RANGE)
    _require_within_range("y", card.y, _AREA_RANGE)
