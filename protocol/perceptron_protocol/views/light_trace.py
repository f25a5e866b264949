"""Sections for light traces: recordings of a player's pointer during one correction."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import LineText, TaggedStruct
from perceptron_protocol.views.common import Card


class LightTaskView(TaggedStruct, frozen=True, tag="light-task"):
    """To the room: the correction to calculate while the pointer is recorded.

    `answer` is the corrected line, so that a client can check the work without sending it. `most_points` is
    the maximum number of points in a trace.
    """

    line: LineText
    card: Card
    rate: str
    answer: LineText
    most_points: int


class OwnLightView(TaggedStruct, frozen=True, tag="own-light"):
    """To one seat: whether its trace is unpublished, published, or removed by the host."""

    status: Literal["private", "shown", "taken-down"]


class LightTrace(Struct, frozen=True):
    """A published trace. `plate` is its id, and `points` are as in the `show-light` command."""

    plate: int
    points: tuple[tuple[int, int, int, int], ...]


class PlatesView(TaggedStruct, frozen=True, tag="plates"):
    """To watchers: the latest of the `count` published traces, oldest first."""

    plates: tuple[LightTrace, ...]
    count: int


class PlateOwnersView(TaggedStruct, frozen=True, tag="plate-owners"):
    """To the host: the name of the author of each trace in the `plates` section, in the same order."""

    names: tuple[str, ...]


LightTraceSection = LightTaskView | OwnLightView | PlatesView | PlateOwnersView
