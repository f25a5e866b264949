"""The stored types of predictions."""

from typing import Literal

from human_perceptron.game.stored import PredictedLabel, StoredStruct


class Guess(StoredStruct, frozen=True):
    """A player's `label` for an object, and their guess at the label that the line predicts (`call`)."""

    object_id: int
    label: PredictedLabel
    call: Literal[1, -1]


class PredictionResult(StoredStruct, frozen=True):
    """The line's predicted label (`call`), and how many players answered 1, -1 and 0 to each question."""

    call: PredictedLabel
    label_votes: tuple[int, int, int]
    call_votes: tuple[int, int, int]
