"""Events about light traces."""

from human_perceptron.features.light_trace.records import LightPoints
from human_perceptron.features.training.records import CorrectionTask
from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import SeatId


class LightTaskSet(StoredStruct, frozen=True, tag="light-task-set"):
    """Sets the correction to work on, and lets the seats whose trace the host removed show another."""

    task: CorrectionTask


class LightShown(StoredStruct, frozen=True, tag="light-shown"):
    """`plate` is the trace's id.

    `points` are stored apart from the journal's rows, so that they can be erased.
    """

    seat: SeatId
    plate: int
    points: LightPoints


class LightRemoved(StoredStruct, frozen=True, tag="light-removed"):
    seat: SeatId
    by_host: bool


LightTraceEvent = LightTaskSet | LightShown | LightRemoved
