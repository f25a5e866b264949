"""The stored types of measuring."""

from decimal import Decimal
from typing import Literal

from human_perceptron.game.stored import StoredStruct


class MeasurementSettings(StoredStruct, frozen=True):
    """`overall` means an object's whole height, not its seat's or top's. `tolerance` is in per cent.

    With `twice`, two teams must measure an object before its card enters the bag.
    """

    where: Literal["room", "showroom", "both"]
    overall: bool
    twice: bool
    tolerance: int


class Measurement(StoredStruct, frozen=True):
    """An object's dimensions as a team typed them, in `unit`."""

    unit: Literal["cm", "in"]
    height: Decimal
    width: Decimal
    depth: Decimal
