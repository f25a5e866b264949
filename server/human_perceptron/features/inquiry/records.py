"""The stored analysis of a run."""

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.exercises.records import Exercise, RunOutcome
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Line


class DoseOutcome(StoredStruct, frozen=True):
    """The outcome (`played`) that the run would have had with `exercise`, at that dose."""

    exercise: Exercise
    played: RunOutcome


class RunAnalysis(StoredStruct, frozen=True):
    """A run's `own` outcome, the line of its `clean` equivalent, and its outcomes at other doses.

    `test` and `odd` are the evaluation set. `fair` has the correct counts of clean runs with other draw
    orders.
    """

    test: tuple[HeldOutObject, ...]
    odd: tuple[HeldOutObject, ...]
    clean: Line
    own: RunOutcome
    fair: tuple[int, ...]
    variations: tuple[DoseOutcome, ...]
