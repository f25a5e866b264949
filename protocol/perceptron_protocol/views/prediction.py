"""Sections for predicting the labels of objects that were not in the training bag."""

from msgspec import Struct

from perceptron_protocol.ids import TeamId
from perceptron_protocol.types import Label, PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Graph, Tally, Thread


class HeldOutObject(Struct, frozen=True):
    """An object to predict. `name` is empty until it is revealed, because most names imply the label.

    If `stock` is true, `name` is built in and can be translated. `piece` is its showroom number, if any.
    """

    object_id: int
    name: str
    stock: bool
    piece: int | None
    x: str
    y: str


class PredictionResult(Struct, frozen=True):
    """A revealed object (`unseen`), with its true `label`, the line's prediction (`call`) and its `score`.

    `label_votes` and `call_votes` count the players who guessed 1, -1 and 0 for each.
    """

    unseen: HeldOutObject
    label: PredictedLabel
    call: PredictedLabel
    score: str
    label_votes: tuple[int, int, int]
    call_votes: tuple[int, int, int]


class Prediction(Struct, frozen=True):
    """The state of the prediction activity. `team` is set if the line is one team's, from a match.

    `current` is object `number`, from 1, of `count`, or None after the last. It has been revealed if it is
    the last of `findings`, which are the latest results. `confusion` counts all results by true label and
    then by predicted label, each in the order 1, -1, 0.
    """

    graph: Graph
    thread: Thread
    team: TeamId | None
    number: int
    count: int
    current: HeldOutObject | None
    findings: tuple[PredictionResult, ...]
    confusion: tuple[tuple[int, ...], ...]


class PredictionView(TaggedStruct, frozen=True, tag="prediction"):
    """To the room: the prediction activity's state, or None before it has been opened."""

    prediction: Prediction | None


class GuessView(TaggedStruct, frozen=True, tag="guess"):
    """To one seat: its latest guess of an object's true `label` and of the line's prediction (`call`)."""

    object_id: int
    label: PredictedLabel
    call: Label


class GuessesView(TaggedStruct, frozen=True, tag="guesses"):
    """To the room: how many players have guessed on the current object, and how many are awaited."""

    tally: Tally


PredictionSection = PredictionView | GuessView | GuessesView
