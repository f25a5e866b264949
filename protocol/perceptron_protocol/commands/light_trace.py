"""Commands that publish and remove light traces: recordings of a player's pointer during one correction."""

from typing import Annotated, Literal

from msgspec import Meta

from perceptron_protocol.types import Id, TaggedStruct

MAX_LIGHT_POINTS = 240
_Coordinate = Annotated[int, Meta(ge=0, le=1000)]
# x, y, hundredths of a second since the previous point, and 1 for a press or else 0.
LightPoint = tuple[_Coordinate, _Coordinate, Annotated[int, Meta(ge=0, le=1000)], Literal[0, 1]]


class ShowLight(TaggedStruct, frozen=True, tag="show-light"):
    """Seated: publish the sender's light trace, replacing any earlier one.

    Each of `points` is x and y (0 to 1000), hundredths of a second since the previous point, and 1 for a
    press or else 0.
    """

    points: Annotated[tuple[LightPoint, ...], Meta(min_length=2, max_length=MAX_LIGHT_POINTS)]


class WithdrawLight(TaggedStruct, frozen=True, tag="withdraw-light"):
    """Seated: remove the sender's published light trace. It is accepted at any time, even during a pause."""


class TakeDownLight(TaggedStruct, frozen=True, tag="take-down-light"):
    """Host: remove the light trace with id `plate`, and block its author from publishing another."""

    plate: Id


LightTraceCommand = ShowLight | WithdrawLight | TakeDownLight
