"""Events about predictions."""

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.prediction.records import Guess, PredictionResult
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Line
from perceptron_protocol.ids import RunId, SeatId


class PredictionOpened(StoredStruct, frozen=True, tag="prediction-opened"):
    """The objects' ids count up from `first`."""

    run: RunId
    line: Line
    first: int
    objects: tuple[HeldOutObject, ...]


class GuessSubmitted(StoredStruct, frozen=True, tag="guessed"):
    seat: SeatId
    guess: Guess


class ObjectRevealed(StoredStruct, frozen=True, tag="object-revealed"):
    """The current object is revealed. `finding` has the line's prediction and the players' votes."""

    finding: PredictionResult


class NextObjectShown(StoredStruct, frozen=True, tag="object-passed"):
    pass


PredictionEvent = PredictionOpened | GuessSubmitted | ObjectRevealed | NextObjectShown
