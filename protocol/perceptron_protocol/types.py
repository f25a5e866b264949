"""The scalar types and small structs that commands and sections share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from perceptron_protocol import limits
from perceptron_protocol.ids import RunId, SeatId, TeamId

_ID_RANGE = Meta(ge=0, le=2**31)
Id = Annotated[int, _ID_RANGE]
BoundedSeatId = Annotated[SeatId, _ID_RANGE]
BoundedTeamId = Annotated[TeamId, _ID_RANGE]
BoundedRunId = Annotated[RunId, _ID_RANGE]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
# Decimals are sent as text: a float would round them, and a Decimal field would accept NaN.
DecimalText = Annotated[str, Meta(max_length=limits.MAX_NUMBER_LENGTH)]
InputText = Annotated[str, Meta(max_length=1000)]
JoinCode = Annotated[str, Meta(max_length=32)]
# The coefficients a, b, c of the line ax + by + c = 0.
LineText = tuple[DecimalText, DecimalText, DecimalText]

# For furniture, 1 is a table and -1 is a chair.
Label = Literal[1, -1]
PlayerJob = Literal["measurer", "indexer", "calculator"]
# A worksheet's cells: the zone verdict, ax + by + c, the direction d, the new line and its two pins.
Cell = Literal["verdict", "score", "d", "a", "b", "c", "pin0", "pin1"]
# Whether a card is in its own zone, or in the wrong one and so needs a correction.
Verdict = Literal["own", "wrong"]
StockBag = Literal["classroom", "cafe", "attic"]
Activity = Literal[
    "welcome",
    "introduce",
    "collect",
    "train",
    "match",
    "predict",
    "conclude",
    "captcha",
    "piecework",
    "chronocyclegraph",
    "bill",
    "inquiry",
    "debrief",
]
ExerciseName = Literal[
    "skewed-sample",
    "odd-test",
    "wrong-labels",
    "contested",
    "bad-ruler",
    "wrong-unit",
    "misprint",
    "common-misprint",
    "saboteur",
    "copycat",
    "blind-oracle",
]
LessonName = Literal["classroom", "remote", "lecture", "match", "original", "solo", "bias", "labour"]
FurnitureFamily = Literal[
    "chair", "armchair", "stool", "long-seat", "dining-table", "desk", "small-table", "low-table"
]
# The parts of a worksheet that team members take turns on.
WorksheetPart = Literal["zone", "a", "b", "c", "pins", "check"]
LengthUnit = Literal["cm", "in"]
# A label, or 0 for neither class.
PredictedLabel = Literal[1, -1, 0]


class TaggedStruct(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of structs that have a `type` key.

    Each concrete subclass declares the key's value as `tag`.
    """


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's settings for a workshop. Durations are in seconds.

    `timer` is the time limit of a round, or None for no limit. `oracle_delay` is the wait before an automatic
    ruling. `draw_delay` is the wait before the next card is drawn; if it is None, the host draws each card.
    With `confirm_moves`, an agreed answer needs a ruling too. With a `quorum`, the reveal follows soon after
    that percentage of the teams have sealed. `scores` and `chat` enable the scoreboard and team chat.
    """

    timer: Annotated[float, Meta(ge=1, le=3600)] | None
    oracle_delay: Seconds
    draw_delay: Seconds | None
    confirm_moves: bool
    quorum: Annotated[int, Meta(ge=1, le=100)] | None = None
    scores: bool = True
    chat: bool = True


class MeasurementSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's settings for measuring.

    `where` is the source of objects: the real room, the showroom or both. With `overall`, players measure an
    object's total height, not that of its seat or top. With `twice`, two teams measure each object.
    `tolerance` is the percentage by which their values may differ.
    """

    where: Literal["room", "showroom", "both"]
    overall: bool
    twice: bool
    tolerance: Annotated[int, Meta(ge=0, le=100)]


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    """The names of the classes (1 and -1) and of the two features, for a bag that is not furniture."""

    positive: InputText
    negative: InputText
    x: InputText
    y: InputText


class CardInput(Struct, frozen=True, forbid_unknown_fields=True):
    """A card as it was entered, before rescaling and rounding."""

    name: InputText
    label: Label
    x: DecimalText
    y: DecimalText
