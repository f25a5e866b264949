"""The bag slice."""

from decimal import Decimal

from msgspec import Struct

from human_perceptron.features.bag.records import Axes, BagEntry
from human_perceptron.maths.perceptron import PUBLISHED_RATE, PUBLISHED_START, Card, Line

FURNITURE_AXES = Axes(subject=None, powers=(0, 0), decimals=2)


class Bag(Struct, frozen=True):
    """The inputs that the next run will copy.

    With `planned_corrections`, the plan chooses the start line, and `start_line` serves only the forecast.
    """

    axes: Axes = FURNITURE_AXES
    entries: dict[int, BagEntry] = {}
    last_entry_id: int = 0
    start_line: Line = PUBLISHED_START
    rate: Decimal = PUBLISHED_RATE
    planned_corrections: int | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(entry.card for entry in self.entries.values() if not entry.aside)
