"""Events about the bag."""

from decimal import Decimal

from human_perceptron.features.bag.records import Axes, BagAnalysis, BagEntry
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Line


class BagEdited(StoredStruct, frozen=True, tag="bag-edited"):
    """`entries` has the entries that changed, by id. None removes one."""

    axes: Axes
    entries: dict[int, BagEntry | None]


class StartLineSet(StoredStruct, frozen=True, tag="thread-laid"):
    line: Line
    rate: Decimal


class PlanRequested(StoredStruct, frozen=True, tag="plan-asked"):
    """The number of corrections to plan the next run for, or None for random draws."""

    corrections: int | None


class BagAnalyzed(StoredStruct, frozen=True, tag="assessed"):
    """The result of `AnalyzeBagJob`. `outlook` is the analysis."""

    outlook: BagAnalysis


BagEvent = BagEdited | StartLineSet | PlanRequested | BagAnalyzed
