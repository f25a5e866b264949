"""Events about the objects that teams measure."""

from typing import Literal

from human_perceptron.features.measuring.records import Measurement, MeasurementSettings
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Card
from perceptron_protocol.ids import SeatId, TeamId


class MeasurementSettingsChanged(StoredStruct, frozen=True, tag="measuring-set"):
    measuring: MeasurementSettings


class PieceSelected(StoredStruct, frozen=True, tag="picked"):
    """The showroom `piece` that `seat` is measuring, or None."""

    seat: SeatId
    piece: int | None


class ObjectMeasured(StoredStruct, frozen=True, tag="measured"):
    """A team measured an object. `piece` is its showroom id, or None for a real object."""

    object_id: int
    name: str
    piece: int | None
    team: TeamId
    measurement: Measurement


class MeasurementDiscarded(StoredStruct, frozen=True, tag="measurement-discarded"):
    object_id: int
    team: TeamId


class ObjectIndexed(StoredStruct, frozen=True, tag="indexed"):
    """The team converted its measurement to a `card`."""

    object_id: int
    team: TeamId
    card: Card


class ObjectReviewed(StoredStruct, frozen=True, tag="reviewed"):
    """The outcome of comparing the teams' cards.

    `entry` is the object's id in the bag, and `card` its reading. `aside` records that a dispute removed the
    card from the bag while it was set aside.
    """

    object_id: int
    status: Literal["agreed", "disputed", "settled", "dropped"]
    entry: int | None = None
    card: Card | None = None
    aside: bool = False


MeasuringEvent = (
    MeasurementSettingsChanged
    | PieceSelected
    | ObjectMeasured
    | MeasurementDiscarded
    | ObjectIndexed
    | ObjectReviewed
)
