"""Sections for measuring and indexing.

A showroom piece has a number, and its `name` is empty until it becomes a card, because the name would reveal
the label.
"""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.drawings import Drawing
from perceptron_protocol.ids import TeamId
from perceptron_protocol.types import Label, LengthUnit, MeasurementSettings, TaggedStruct
from perceptron_protocol.views.common import Card


class ListedObject(Struct, frozen=True):
    """An object, and the `teams` that have measured it.

    A "waiting" or "disputed" object is not yet in the bag, and the card of a "settled" one is final.
    """

    object_id: int
    name: str
    piece: int | None
    teams: tuple[int, ...]
    status: Literal["waiting", "disputed", "agreed", "settled"]


class SurveyView(TaggedStruct, frozen=True, tag="survey"):
    """To the room: the measurement settings and the measured objects.

    The showroom's pieces are numbered from 1 to `pieces`. `unindexed` counts the measurements that have no
    card yet.
    """

    measuring: MeasurementSettings
    pieces: int
    objects: tuple[ListedObject, ...]
    unindexed: int


class EaselView(TaggedStruct, frozen=True, tag="easel"):
    """To one seat: the showroom `piece` that it has selected to measure, and its drawing.

    Both may be None.
    """

    piece: int | None
    drawing: Drawing | None


class Measurement(Struct, frozen=True):
    """A team's measurement of an object. `sizes` are height, width and depth, in `unit`.

    `unit_m` is the length of `unit` in metres, and `width_m` and `depth_m` are in metres. The indexer
    calculates the height in metres and the area.
    """

    object_id: int
    name: str
    piece: int | None
    unit: LengthUnit
    sizes: tuple[str, str, str]
    unit_m: str
    width_m: str
    depth_m: str


class TrayView(TaggedStruct, frozen=True, tag="tray"):
    """To one team: its measurements that have not been indexed yet."""

    measurements: tuple[Measurement, ...]


class TeamCard(Struct, frozen=True):
    """The values that one team indexed for an object."""

    team: TeamId
    label: Label
    x: str
    y: str


class Dispute(Struct, frozen=True):
    """An object whose `cards` disagree in the `differing` fields.

    `result` is the card that settled the dispute.
    """

    object_id: int
    name: str
    piece: int | None
    cards: tuple[TeamCard, ...]
    differing: tuple[Literal["label", "x", "y"], ...]
    result: Card | None


class DisputesView(TaggedStruct, frozen=True, tag="disputes"):
    """To the room: the first few `open` disputes, oldest first, and the one that was `settled` last."""

    open: tuple[Dispute, ...]
    settled: Dispute | None


MeasuringSection = SurveyView | EaselView | TrayView | DisputesView
