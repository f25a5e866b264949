"""The stored form of a run that the computer trained."""

from decimal import Decimal

from human_perceptron.features.bag.records import Axes
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.trace import TrainingTrace
from perceptron_protocol.ids import RunId


class MachineRun(StoredStruct, frozen=True):
    """The computer's training `trace` from the line `start`.

    It trained on the bag of the room's `run` or, if that is None, on a built-in bag.
    """

    axes: Axes
    cards: tuple[Card, ...]
    start: Line
    rate: Decimal
    trace: TrainingTrace
    run: RunId | None
