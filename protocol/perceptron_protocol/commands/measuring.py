"""Commands that measure objects and index them, which turns a measurement into a card."""

from perceptron_protocol.types import (
    DecimalText,
    Id,
    InputText,
    Label,
    LengthUnit,
    MeasurementSettings,
    TaggedStruct,
)


class SetMeasuring(TaggedStruct, frozen=True, tag="set-measuring"):
    """Host: replace the measurement settings."""

    measuring: MeasurementSettings


class Pick(TaggedStruct, frozen=True, tag="pick"):
    """Player: select the showroom `piece` to measure, or None to deselect. Its drawing arrives in `easel`."""

    piece: Id | None


class Measure(TaggedStruct, frozen=True, tag="measure"):
    """Player: submit the team's measurement of an object, in `unit`.

    The object is a showroom `piece`, a real object that has an `object_id`, or a new one called `name`. An
    implausible size is refused unless `confirmed` is true.
    """

    unit: LengthUnit
    height: DecimalText
    width: DecimalText
    depth: DecimalText
    piece: Id | None = None
    object_id: Id | None = None
    name: InputText = ""
    confirmed: bool = False


class DiscardMeasurement(TaggedStruct, frozen=True, tag="discard-measurement"):
    """Player: remove the team's measurement of an object before it is indexed.

    Measuring again also replaces it.
    """

    object_id: Id


class Index(TaggedStruct, frozen=True, tag="index"):
    """Player: turn the team's measurement of an object into a card with height `x` in m and area `y` in m².

    Values that are implausible or differ from the measurement are refused unless `confirmed` is true.
    """

    object_id: Id
    label: Label
    x: DecimalText
    y: DecimalText
    confirmed: bool = False


class Settle(TaggedStruct, frozen=True, tag="settle"):
    """Oracle or host: decide the card for an object on which teams disagree.

    Implausible values that no team submitted are refused unless `confirmed` is true.
    """

    object_id: Id
    label: Label
    x: DecimalText
    y: DecimalText
    confirmed: bool = False


class DropObject(TaggedStruct, frozen=True, tag="drop-object"):
    """Oracle or host: discard an object that is not yet in the bag.

    The oracle may drop only a disputed one.
    """

    object_id: Id


MeasuringCommand = SetMeasuring | Pick | Measure | DiscardMeasurement | Index | Settle | DropObject
