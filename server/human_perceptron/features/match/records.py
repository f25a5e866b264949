"""The stored types of a match."""

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.game.stored import PredictedLabel, StoredStruct
from human_perceptron.maths.perceptron import Line


class MatchConfig(StoredStruct, frozen=True):
    """The `start` line and the hidden `test` that all teams share."""

    start: Line
    test: tuple[HeldOutObject, ...]


class MatchResult(StoredStruct, frozen=True):
    """A team's `line`, and its predicted label for each test card (`calls`).

    `exact_right` is how many a run without slips would have classified correctly, and `exact_right_in_time`
    the same for one that was stopped when the team was. `public_points` are shown until the inquiry, if
    `points` include a refund.
    """

    line: Line
    calls: tuple[PredictedLabel, ...]
    exact_right: int
    exact_right_in_time: int
    points: int
    public_points: int | None = None
