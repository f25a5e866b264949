"""The measuring slice."""

from typing import Literal

from msgspec import Struct

from human_perceptron.features.measuring.records import Measurement, MeasurementSettings
from human_perceptron.maths.perceptron import Card
from perceptron_protocol.ids import TeamId


class MeasuredObject(Struct, frozen=True):
    """`measurements` wait to be indexed as `cards`; both are by team id. `entry_id` is its id in the bag.

    `card` is the reading that the last review accepted.
    """

    name: str
    piece_id: int | None
    measurements: dict[TeamId, Measurement] = {}
    cards: dict[TeamId, Card] = {}
    status: Literal["waiting", "agreed", "disputed", "settled", "dropped"] = "waiting"
    entry_id: int | None = None
    card: Card | None = None
    is_set_aside: bool = False  # Its card was set aside when a dispute removed it from the bag.


class MeasurementState(Struct, frozen=True):
    """`last_settled_id` is the object whose dispute was settled most recently."""

    settings: MeasurementSettings = MeasurementSettings("both", overall=False, twice=False, tolerance=10)
    objects: dict[int, MeasuredObject] = {}
    last_settled_id: int | None = None
